/*
 * Solves the game with replacement, from two players upwards. A round that nobody leaves
 * leads back to the same number of players, so each number needs a fixed point. Policy
 * iteration finds it: choose the calls for the present chances, then solve the linear
 * equations for the chances that those calls give.
 */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/hilo/game.h"

#define CONVERGED 1e-13
#define MOST_PASSES 200

/* wins[x] = settled[x] + the sum of repeats[x][y] * wins[y], for each seat. */
typedef struct {
    size_t levels;
    size_t seats;
    double *settled; /* by card and seat */
    double *repeats; /* by card and next card */
    double *exits;   /* by card: the chance that the round does not repeat */
} equations;

static void set_equation(equations *system, const talus_hilo_work *work,
                         const talus_hilo_rules *rules, unsigned card)
{
    const talus_hilo_fate fate = work->fate;
    const double alike = fate.all_higher + fate.all_lower;
    const double stay_repeats[] = {alike, alike, 1};
    const double stay_exits[] = {fate.split, fate.split, 0};
    const double lose_repeats[] = {fate.all_higher, fate.all_lower, 0};
    const double lose_exits[] = {fate.split + fate.all_lower,
                                 fate.split + fate.all_higher, 1};
    const double *repeats = rules->no_winner ? lose_repeats : stay_repeats;
    const double *exits = rules->no_winner ? lose_exits : stay_exits;
    const size_t x = card - 1;
    system->exits[x] = 0;
    for (unsigned next = 1; next <= rules->levels; next++) {
        const talus_hilo_outcome outcome = talus_hilo_compare(card, next, rules);
        system->repeats[x * system->levels + next - 1] = repeats[outcome] / rules->levels;
        system->exits[x] += exits[outcome] / rules->levels;
    }
    memcpy(system->settled + x * system->seats, work->settled,
           system->seats * sizeof(double));
}

static void add_multiple(double *sum, const double *more, double times, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sum[i] += times * more[i];
    }
}

/*
 * Leaves the chances in `settled`, by the elimination of Grassmann, Taksar and Heyman
 * (1985), which never subtracts. False if no round ever ends.
 */
static bool eliminate(equations *system)
{
    const size_t levels = system->levels;
    const size_t seats = system->seats;
    double leaving[TALUS_HILO_MAX_LEVELS];
    for (size_t x = levels; x-- > 0;) {
        const double *row = system->repeats + x * levels;
        leaving[x] = system->exits[x];
        for (size_t y = 0; y < x; y++) {
            leaving[x] += row[y];
        }
        if (leaving[x] == 0) {
            return false;
        }
        for (size_t y = 0; y < x; y++) {
            const double share = system->repeats[y * levels + x] / leaving[x];
            if (share > 0) {
                add_multiple(system->repeats + y * levels, row, share, x);
                add_multiple(system->settled + y * seats, system->settled + x * seats,
                             share, seats);
                system->exits[y] += share * system->exits[x];
            }
        }
    }
    for (size_t x = 0; x < levels; x++) {
        double *wins = system->settled + x * seats;
        for (size_t y = 0; y < x; y++) {
            add_multiple(wins, system->settled + y * seats,
                         system->repeats[x * levels + y], seats);
        }
        for (size_t seat = 0; seat < seats; seat++) {
            wins[seat] /= leaving[x];
        }
    }
    return true;
}

/* Returns the most that one round of the chosen calls changes a chance, over the largest.
 */
static double choose_calls(equations *system, talus_hilo_game *game,
                           talus_hilo_work *work, unsigned players)
{
    const talus_hilo_setup *setup = &game->setup;
    const talus_hilo_deck deck = talus_hilo_deck_replaced(&setup->rules);
    const size_t slot = talus_hilo_slot(setup->play, players);
    double residual = 0;
    double largest = DBL_MIN;
    for (unsigned card = 1; card <= setup->rules.levels; card++) {
        talus_hilo_outlook *outlook = &game->outlooks[card - 1];
        const size_t first = talus_hilo_row(game, 0, card) + slot;
        talus_hilo_look_ahead(outlook, game, &deck, card,
                              (talus_hilo_span){players, players});
        if (players == 1) {
            continue;
        }
        talus_hilo_solve_round(work, outlook, setup->play, players);
        set_equation(system, work, &setup->rules, card);
        for (size_t seat = 0; seat < system->seats; seat++) {
            const talus_hilo_stake stake = {work->settled[seat], work->fate};
            const double win = talus_hilo_worth(stake, outlook, slot + seat);
            residual = fmax(residual, fabs(win - game->wins[first + seat]));
            largest = fmax(largest, fmax(win, game->wins[first + seat]));
        }
        if (setup->play == TALUS_HILO_AT_ONCE) {
            game->calls[first] = work->call_higher;
        }
    }
    return residual / largest;
}

/* `step` is the distance between the cards' chances in `wins`. */
static void store_wins(talus_hilo_game *game, unsigned players, const double *wins,
                       size_t step)
{
    const talus_hilo_play play = game->setup.play;
    for (unsigned card = 1; card <= game->setup.rules.levels; card++) {
        memcpy(game->wins + talus_hilo_row(game, 0, card) +
                   talus_hilo_slot(play, players),
               wins + (card - 1) * step, talus_hilo_seats(play, players) * sizeof *wins);
    }
}

static void solve_players(equations *system, talus_hilo_game *game, talus_hilo_work *work,
                          unsigned players)
{
    const double *lots = game->lots + talus_hilo_slot(game->setup.play, players);
    system->seats = talus_hilo_seats(game->setup.play, players);
    store_wins(game, players, lots, 0);
    double residual = choose_calls(system, game, work, players);
    for (int pass = 0; pass < MOST_PASSES && players > 1; pass++) {
        game->is_endless[players] = !eliminate(system);
        if (residual <= CONVERGED) {
            break;
        }
        if (game->is_endless[players]) {
            store_wins(game, players, lots, 0);
        } else {
            store_wins(game, players, system->settled, system->seats);
        }
        residual = choose_calls(system, game, work, players);
    }
    game->residual = fmax(game->residual, residual);
}

talus_status talus_hilo_solve_replaced(talus_hilo_game *game, talus_hilo_work *work,
                                       talus_ctx *ctx)
{
    const talus_hilo_setup *setup = &game->setup;
    const size_t levels = setup->rules.levels;
    const size_t seats = talus_hilo_seats(setup->play, setup->players);
    double *memory = calloc(levels * (seats + levels + 1), sizeof *memory);
    if (!memory) {
        return talus_fail_memory(ctx, "the equations of the game");
    }
    equations system = {.levels = levels,
                        .settled = memory,
                        .repeats = memory + levels * seats,
                        .exits = memory + levels * (seats + levels)};
    for (size_t row = 0; row < levels * TALUS_HILO_OUTCOMES; row++) {
        game->outlooks[row / TALUS_HILO_OUTCOMES].rows[row % TALUS_HILO_OUTCOMES] =
            game->outlook_rows + row * game->width;
    }
    talus_status status = TALUS_OK;
    for (unsigned players = 1; status == TALUS_OK && players <= setup->players;
         players++) {
        solve_players(&system, game, work, players);
        talus_progress(ctx, "solving",
                       (double)talus_hilo_slot(setup->play, players + 1) /
                           (double)game->width);
        status = talus_poll(ctx);
    }
    free(memory);
    return status;
}

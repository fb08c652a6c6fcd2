/* Counts the winners of many games. Game i has stream i, whatever the threads. */
#include <stdatomic.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/hilo/playout.h"
#include "math/statistics.h"

#define GAMES_AT_A_TIME 64

typedef struct trial {
    /* Plays one game, and returns the winner: one of `seats`, or any other number. */
    unsigned (*play)(talus_hilo_playout *playout, const struct trial *self);
    unsigned seats;
    talus_hilo_turn turn;
    bool your_move; /* you call higher, or you take the bet */
    talus_hilo_bet bet;
} trial;

/* Clopper and Pearson's interval, which keeps its confidence even when wins are rare. */
static talus_hilo_chance estimate(uint64_t wins, talus_hilo_sampling sampling)
{
    const double won = (double)wins;
    const double lost = (double)(sampling.games - wins);
    const double tail = (1 - sampling.confidence) / 2;
    return (talus_hilo_chance){
        .value = won / (won + lost),
        .low = won > 0 ? talus_beta_quantile(tail, won, lost + 1) : 0,
        .high = lost > 0 ? talus_beta_quantile(1 - tail, won + 1, lost) : 1,
    };
}

typedef struct {
    const talus_hilo_game *game;
    const trial *kind;
    talus_hilo_sampling sampling;
    const talus_ctx *ctx;
    _Atomic uint64_t next_game;
    _Atomic uint64_t wins[TALUS_HILO_MAX_SEATS];
    atomic_bool lacks_memory;
} series;

static void play_games(size_t thread, void *state)
{
    series *all = state;
    const trial *kind = all->kind;
    const uint64_t games = all->sampling.games;
    talus_hilo_playout playout = {
        .game = all->game,
        .work = talus_hilo_work_new(all->game->setup.play, kind->turn.players)};
    if (!playout.work) {
        all->lacks_memory = true;
        return;
    }
    uint64_t first = 0;
    while ((first = atomic_fetch_add(&all->next_game, GAMES_AT_A_TIME)) < games &&
           !talus_cancelled(all->ctx)) {
        for (uint64_t i = first; i < first + GAMES_AT_A_TIME && i < games; i++) {
            talus_rng_init(&playout.rng, all->sampling.seed, i);
            playout.deck = all->game->deck;
            const unsigned winner = kind->play(&playout, kind);
            if (winner < kind->seats) {
                all->wins[winner]++;
            }
        }
        if (thread == 0) {
            talus_progress(all->ctx, "playing games", (double)first / (double)games);
        }
    }
    talus_hilo_work_free(playout.work);
}

static talus_status sample(talus_hilo_chance *chances, const talus_hilo_game *game,
                           const trial *kind, talus_hilo_sampling sampling,
                           talus_ctx *ctx)
{
    if (sampling.games < 1 || sampling.games > TALUS_HILO_MAX_GAMES ||
        !(sampling.confidence > 0 && sampling.confidence < 1)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "sample 1 to %d games, with a confidence between 0 and 1",
                          TALUS_HILO_MAX_GAMES);
    }
    series all = {.game = game, .kind = kind, .sampling = sampling, .ctx = ctx};
    talus_run_team(play_games, &all, (size_t)talus_thread_count(ctx));
    TALUS_TRY(all.lacks_memory ? talus_fail_memory(ctx, "the simulation")
                               : talus_poll(ctx));
    for (unsigned seat = 0; seat < kind->seats; seat++) {
        chances[seat] = estimate(all.wins[seat], sampling);
    }
    return TALUS_OK;
}

static unsigned play_whole_game(talus_hilo_playout *playout, const trial *self)
{
    talus_hilo_turn turn = self->turn;
    turn.card = talus_hilo_draw(playout);
    return talus_hilo_play_out(playout, turn, TALUS_HILO_TIE);
}

talus_status talus_hilo_simulate(talus_hilo_chance *chances, const talus_hilo_game *game,
                                 unsigned players, talus_hilo_sampling sampling,
                                 talus_ctx *ctx)
{
    const trial kind = {.play = play_whole_game,
                        .seats = talus_hilo_seats(game->setup.play, players),
                        .turn.players = players};
    TALUS_TRY(talus_hilo_players_check(game, players, ctx));
    return sample(chances, game, &kind, sampling, ctx);
}

static unsigned play_after_call(talus_hilo_playout *playout, const trial *self)
{
    talus_hilo_deck_take(&playout->deck, self->turn.card);
    const unsigned winner = talus_hilo_play_out(
        playout, self->turn, self->your_move ? TALUS_HILO_UP : TALUS_HILO_DOWN);
    return winner == self->turn.higher + self->turn.lower ? 0 : TALUS_HILO_NOBODY;
}

talus_status talus_hilo_simulate_call(talus_hilo_chance *chance,
                                      const talus_hilo_game *game, talus_hilo_turn turn,
                                      bool calls_higher, talus_hilo_sampling sampling,
                                      talus_ctx *ctx)
{
    const trial kind = {
        .play = play_after_call, .seats = 1, .turn = turn, .your_move = calls_higher};
    talus_hilo_deck deck;
    TALUS_TRY(talus_hilo_game_turn_check(&deck, game, turn, ctx));
    return sample(chance, game, &kind, sampling, ctx);
}

/* Spread guesses take the levels in order from a random one. */
static unsigned play_with_bet(talus_hilo_playout *playout, const trial *self)
{
    const talus_hilo_setup *setup = &playout->game->setup;
    talus_rng *rng = &playout->rng;
    const unsigned levels = setup->rules.levels;
    const unsigned bettors = self->bet.others + self->your_move;
    const unsigned card = talus_hilo_draw(playout);
    const uint64_t your_place = talus_rng_below(rng, bettors);
    const uint64_t start = talus_rng_below(rng, levels);
    unsigned right = 0;
    bool you_are_right = false;
    for (unsigned place = 0; place < bettors; place++) {
        const uint64_t guess = self->bet.spread_guesses ? (start + place) % levels
                                                        : talus_rng_below(rng, levels);
        right += guess + 1 == card;
        you_are_right = you_are_right || (guess + 1 == card && place == your_place);
    }
    if (self->your_move) {
        return you_are_right ? (unsigned)talus_rng_below(rng, right) : TALUS_HILO_NOBODY;
    }
    if (right > 0 && !self->bet.separate_prizes) {
        return TALUS_HILO_NOBODY;
    }
    const talus_hilo_turn turn = {.card = card, .players = self->turn.players};
    const uint64_t seat =
        talus_rng_below(rng, talus_hilo_seats(setup->play, turn.players));
    return talus_hilo_play_out(playout, turn, TALUS_HILO_TIE) == seat ? 0
                                                                      : TALUS_HILO_NOBODY;
}

talus_status talus_hilo_simulate_bet(talus_hilo_chance *chance,
                                     const talus_hilo_game *game, unsigned players,
                                     talus_hilo_bet bet, bool you_bet,
                                     talus_hilo_sampling sampling, talus_ctx *ctx)
{
    if (bet.others >= players) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%u others cannot take the bet in a class of %u", bet.others,
                          players);
    }
    const trial kind = {.play = play_with_bet,
                        .seats = 1,
                        .turn.players = players - bet.others,
                        .your_move = you_bet,
                        .bet = bet};
    TALUS_TRY(talus_hilo_players_check(game, kind.turn.players, ctx));
    return sample(chance, game, &kind, sampling, ctx);
}

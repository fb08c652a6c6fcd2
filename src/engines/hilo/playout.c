#include "engines/hilo/playout.h"

/* A game this long is taken to be endless. */
#define MOST_ROUNDS 100000

unsigned talus_hilo_draw(talus_hilo_playout *playout)
{
    uint64_t place = talus_rng_below(&playout->rng, playout->deck.total);
    unsigned card = 1;
    for (; place >= playout->deck.left[card - 1]; card++) {
        place -= playout->deck.left[card - 1];
    }
    talus_hilo_deck_take(&playout->deck, card);
    return card;
}

static bool toss(talus_hilo_playout *playout, double chance)
{
    return chance >= 1 || (chance > 0 && talus_rng_unit(&playout->rng) < chance);
}

static void call_in_turn(talus_hilo_playout *playout, const talus_hilo_outlook *outlook,
                         talus_hilo_turn turn, unsigned called)
{
    talus_hilo_work *work = playout->work;
    talus_hilo_solve_in_turn(work, outlook, turn.players);
    unsigned higher = 0;
    for (unsigned seat = 0; seat < turn.players; seat++) {
        if (seat >= called) {
            work->called_higher[seat] =
                toss(playout, work->choices[talus_hilo_node(seat, higher)].call_higher);
        }
        higher += work->called_higher[seat];
    }
}

/* With replacement the equilibrium is on record, and need not be found again. */
static double rival_chance(const talus_hilo_playout *playout,
                           const talus_hilo_outlook *outlook, talus_hilo_turn turn)
{
    const talus_hilo_game *game = playout->game;
    if (game->setup.play == TALUS_HILO_AT_ONCE && !playout->deck.is_finite) {
        return game->calls[talus_hilo_row(game, 0, turn.card) + turn.players - 1];
    }
    return talus_hilo_rival_chance(playout->work, outlook, game->setup.play,
                                   turn.players);
}

static void call_at_once(talus_hilo_playout *playout, const talus_hilo_outlook *outlook,
                         talus_hilo_turn turn, unsigned called, unsigned you)
{
    talus_hilo_work *work = playout->work;
    const talus_hilo_play play = playout->game->setup.play;
    const double chance = rival_chance(playout, outlook, turn);
    unsigned your_seat = TALUS_HILO_NOBODY;
    talus_hilo_turn view = {.players = turn.players};
    for (unsigned seat = called; seat < turn.players; seat++) {
        if (work->alive[seat] == you && play != TALUS_HILO_AT_ONCE) {
            your_seat = seat;
            continue;
        }
        work->called_higher[seat] = toss(playout, chance);
        if (play == TALUS_HILO_REPLY_LAST) {
            view.higher += work->called_higher[seat];
            view.lower += !work->called_higher[seat];
        }
    }
    if (your_seat != TALUS_HILO_NOBODY) {
        work->called_higher[your_seat] =
            toss(playout, talus_hilo_reply(work, outlook, view, chance).call_higher);
    }
}

/* Keeps those who were right, in their order, and returns their number. */
static unsigned keep_right(talus_hilo_work *work, unsigned players,
                           talus_hilo_outcome outcome)
{
    unsigned kept = 0;
    for (unsigned seat = 0; seat < players && outcome != TALUS_HILO_TIE; seat++) {
        if (work->called_higher[seat] == (outcome == TALUS_HILO_UP)) {
            work->alive[kept++] = work->alive[seat];
        }
    }
    return kept;
}

static bool is_in(const talus_hilo_work *work, unsigned players, unsigned you)
{
    unsigned seat = 0;
    while (seat < players && work->alive[seat] < you) {
        seat++;
    }
    return seat < players && work->alive[seat] == you;
}

unsigned talus_hilo_play_out(talus_hilo_playout *playout, talus_hilo_turn turn,
                             talus_hilo_outcome first_call)
{
    const talus_hilo_game *game = playout->game;
    const talus_hilo_setup *setup = &game->setup;
    const bool has_crowd = talus_hilo_has_crowd(setup);
    talus_hilo_work *work = playout->work;
    const unsigned you = turn.higher + turn.lower;
    for (unsigned seat = 0; seat < turn.players; seat++) {
        work->alive[seat] = seat;
        work->called_higher[seat] =
            seat < turn.higher || (seat == you && first_call == TALUS_HILO_UP);
    }
    unsigned called = you + (first_call != TALUS_HILO_TIE);
    for (int round = 0; round < MOST_ROUNDS; round++, called = 0) {
        const bool is_endless =
            called == 0 && !playout->deck.is_finite && game->is_endless[turn.players];
        if (turn.players == 1 || playout->deck.total == 0 || is_endless) {
            break;
        }
        const talus_hilo_outlook *outlook =
            talus_hilo_outlook_for(work, game, &playout->deck, turn.card, turn.players);
        if (setup->play == TALUS_HILO_IN_TURN) {
            call_in_turn(playout, outlook, turn, called);
        } else {
            call_at_once(playout, outlook, turn, called, you);
        }
        const unsigned next = talus_hilo_draw(playout);
        const unsigned right = keep_right(
            work, turn.players, talus_hilo_compare(turn.card, next, &setup->rules));
        turn.card = next;
        turn.players = right > 0 || setup->rules.no_winner ? right : turn.players;
        if (turn.players == 0 || (has_crowd && !is_in(work, turn.players, you))) {
            return TALUS_HILO_NOBODY;
        }
    }
    return work->alive[talus_rng_below(&playout->rng, turn.players)];
}

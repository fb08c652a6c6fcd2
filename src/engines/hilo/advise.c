/* Questions put to a solved game. */
#include <math.h>

#include "base/context.h"
#include "engines/hilo/game.h"

static talus_hilo_chance exactly(double chance)
{
    return (talus_hilo_chance){chance, chance, chance};
}

talus_status talus_hilo_chances(talus_hilo_chance *chances, const talus_hilo_game *game,
                                unsigned players, talus_hilo_sampling sampling,
                                talus_ctx *ctx)
{
    if (!game->is_exact && players > 1) {
        return talus_hilo_simulate(chances, game, players, sampling, ctx);
    }
    TALUS_TRY(talus_hilo_players_check(game, players, ctx));
    const talus_hilo_deck *deck = &game->deck;
    const size_t subset = talus_hilo_subset(game, deck);
    const size_t slot = talus_hilo_slot(game->setup.play, players);
    for (unsigned seat = 0; seat < talus_hilo_seats(game->setup.play, players); seat++) {
        double sum = 0;
        for (unsigned card = 1; card <= game->setup.rules.levels; card++) {
            if (deck->left[card - 1] > 0) {
                sum += deck->left[card - 1] *
                       talus_hilo_wins_after(game, deck, subset, card)[slot + seat];
            }
        }
        chances[seat] = exactly(sum / deck->total);
    }
    return TALUS_OK;
}

static talus_hilo_choice choose(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                                talus_hilo_play play, talus_hilo_turn turn)
{
    if (play == TALUS_HILO_IN_TURN) {
        talus_hilo_solve_in_turn(work, outlook, turn.players);
        return work->choices[talus_hilo_node(turn.higher + turn.lower, turn.higher)];
    }
    const double chance = talus_hilo_rival_chance(work, outlook, play, turn.players);
    talus_hilo_choice choice = talus_hilo_reply(work, outlook, turn, chance);
    if (play == TALUS_HILO_AT_ONCE && turn.higher + turn.lower == 0) {
        choice.call_higher = chance;
    }
    return choice;
}

/* The samples overrule the call only when their intervals part. */
static talus_status sample_calls(talus_hilo_advice *advice, const talus_hilo_game *game,
                                 talus_hilo_turn turn, talus_hilo_sampling sampling,
                                 talus_ctx *ctx)
{
    talus_status status =
        talus_hilo_simulate_call(&advice->win_if_higher, game, turn, true, sampling, ctx);
    TALUS_THEN(status, talus_hilo_simulate_call(&advice->win_if_lower, game, turn, false,
                                                sampling, ctx));
    if (advice->win_if_higher.low > advice->win_if_lower.high) {
        advice->call_higher = 1;
    } else if (advice->win_if_lower.low > advice->win_if_higher.high) {
        advice->call_higher = 0;
    }
    return status;
}

talus_status talus_hilo_advise(talus_hilo_advice *advice, const talus_hilo_game *game,
                               talus_hilo_turn turn, talus_hilo_sampling sampling,
                               talus_ctx *ctx)
{
    talus_hilo_deck deck;
    TALUS_TRY(talus_hilo_game_turn_check(&deck, game, turn, ctx));
    talus_hilo_work *work = talus_hilo_work_new(game->setup.play, turn.players);
    if (!work) {
        return talus_fail_memory(ctx, "a round");
    }
    const talus_hilo_outlook *outlook =
        talus_hilo_outlook_for(work, game, &deck, turn.card, turn.players);
    const talus_hilo_choice choice = choose(work, outlook, game->setup.play, turn);
    talus_hilo_advice found = {
        .odds = outlook->odds,
        .call_higher = choice.call_higher,
        .win_if_higher = exactly(game->is_exact ? choice.if_higher : NAN),
        .win_if_lower = exactly(game->is_exact ? choice.if_lower : NAN),
    };
    talus_hilo_work_free(work);
    talus_status status = TALUS_OK;
    if (!game->is_exact && sampling.games > 0) {
        status = sample_calls(&found, game, turn, sampling, ctx);
    }
    if (status == TALUS_OK) {
        *advice = found;
    }
    return status;
}

talus_status talus_hilo_play_round(talus_hilo_round *round, double *calls,
                                   const talus_hilo_game *game, unsigned card,
                                   unsigned players, talus_ctx *ctx)
{
    const talus_hilo_play play = game->setup.play;
    talus_hilo_deck deck;
    TALUS_TRY(talus_hilo_game_turn_check(
        &deck, game, (talus_hilo_turn){.card = card, .players = players}, ctx));
    talus_hilo_work *work = talus_hilo_work_new(play, players);
    if (!work) {
        return talus_fail_memory(ctx, "a round");
    }
    const talus_hilo_outlook *outlook =
        talus_hilo_outlook_for(work, game, &deck, card, players);
    talus_hilo_solve_round(work, outlook, play, players);
    const unsigned seats = talus_hilo_seats(play, players);
    double wins = 0;
    for (unsigned seat = 0; seat < seats; seat++) {
        wins += talus_hilo_worth((talus_hilo_stake){work->settled[seat], work->fate},
                                 outlook, talus_hilo_slot(play, players) + seat);
    }
    *round = (talus_hilo_round){.odds = outlook->odds,
                                .call_higher = work->call_higher,
                                .win = game->is_exact ? wins / seats : NAN};
    for (size_t node = 0; calls && node < talus_hilo_node(seats, 0); node++) {
        calls[node] = work->choices[node].call_higher;
    }
    talus_hilo_work_free(work);
    return TALUS_OK;
}

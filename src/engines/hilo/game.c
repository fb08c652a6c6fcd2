/* Sizes a game, chooses how to solve it, and checks what is asked of it. */
#include "engines/hilo/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"

/* A deck is small if its subsets need no more than these: about 130 MB, and seconds. */
#define MOST_SUBSET_SLOTS 1.6e7
#define MOST_SUBSET_STEPS 3e8

static talus_status check_crowd(const talus_hilo_crowd *crowd, talus_ctx *ctx)
{
    double total = 0;
    bool is_sound = true;
    for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
        is_sound = is_sound && crowd->shares[style] >= 0;
        total += crowd->shares[style];
    }
    for (size_t i = 0; i < TALUS_HILO_MAX_LEVELS; i++) {
        is_sound = is_sound && crowd->higher[i] >= 0 && crowd->lower[i] >= 0 &&
                   isfinite(crowd->higher[i] + crowd->lower[i]);
    }
    if (!is_sound || fabs(total - 1) > 1e-9) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a crowd needs shares that add up to 1, and no count below 0");
    }
    return TALUS_OK;
}

talus_status talus_hilo_setup_check(const talus_hilo_setup *setup, talus_ctx *ctx)
{
    const bool in_turn = setup->play == TALUS_HILO_IN_TURN;
    const unsigned most = in_turn ? TALUS_HILO_MAX_SEATS : TALUS_HILO_MAX_PLAYERS;
    if (setup->players < 1 || setup->players > most) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "cannot solve for %u players%s; the most is %u", setup->players,
                          in_turn ? " who call in turn" : "", most);
    }
    const talus_status status = talus_hilo_rules_check(&setup->rules, ctx);
    if (status != TALUS_OK || !talus_hilo_has_crowd(setup)) {
        return status;
    }
    return check_crowd(&setup->crowd, ctx);
}

static void choose_method(talus_hilo_game *game)
{
    const talus_hilo_setup *setup = &game->setup;
    game->subsets = 1;
    /* If someone must win and all play alike, each has 1/m whatever is left in the deck.
     */
    game->is_exact = !game->deck.is_finite ||
                     (setup->play == TALUS_HILO_AT_ONCE && !setup->rules.no_winner);
    if (game->is_exact) {
        return;
    }
    double rows = setup->rules.levels;
    for (unsigned i = 0; i < setup->rules.levels; i++) {
        rows *= game->deck.left[i] + 1;
    }
    /* For each slot: a step for each next card, and for each count of calls or root. */
    const double steps = setup->rules.levels +
                         setup->players * (setup->play == TALUS_HILO_AT_ONCE ? 5.0 : 0.5);
    const double slots = rows * (double)game->width;
    game->is_exact = slots <= MOST_SUBSET_SLOTS && slots * steps <= MOST_SUBSET_STEPS;
    for (unsigned i = 0; game->is_exact && i < setup->rules.levels; i++) {
        game->strides[i] = game->subsets;
        game->subsets *= game->deck.left[i] + 1U;
    }
}

static talus_status solve(talus_hilo_game *game, talus_ctx *ctx)
{
    const talus_hilo_setup *setup = &game->setup;
    const size_t card_slots = setup->rules.levels * game->width;
    const size_t slots = game->subsets * card_slots;
    const size_t call_slots = setup->play == TALUS_HILO_AT_ONCE ? slots : 1;
    const size_t outlook_slots = TALUS_HILO_OUTCOMES * card_slots;
    TALUS_TRY(talus_check_memory(
        (double)((slots + call_slots + outlook_slots) * sizeof(double)), "this game",
        ctx));
    game->wins = calloc(slots, sizeof *game->wins);
    game->calls = calloc(call_slots, sizeof *game->calls);
    game->outlook_rows = calloc(outlook_slots, sizeof *game->outlook_rows);
    game->lots = calloc(game->width, sizeof *game->lots);
    game->is_endless = calloc(setup->players + 1, sizeof *game->is_endless);
    talus_hilo_work *work = talus_hilo_work_new(setup->play, setup->players);
    talus_status status = TALUS_OK;
    if (game->wins && game->calls && game->outlook_rows && game->lots &&
        game->is_endless && work) {
        for (unsigned players = 1; players <= setup->players; players++) {
            for (unsigned seat = 0; seat < talus_hilo_seats(setup->play, players);
                 seat++) {
                game->lots[talus_hilo_slot(setup->play, players) + seat] = 1.0 / players;
            }
        }
        status = game->subsets > 1 ? talus_hilo_solve_subsets(game, work, ctx)
                                   : talus_hilo_solve_replaced(game, work, ctx);
    } else {
        status = talus_fail_memory(ctx, "the game");
    }
    talus_hilo_work_free(work);
    return status;
}

talus_status talus_hilo_game_new(talus_hilo_game **game, const talus_hilo_setup *setup,
                                 talus_ctx *ctx)
{
    TALUS_TRY(talus_hilo_setup_check(setup, ctx));
    talus_hilo_game *solved = calloc(1, sizeof *solved);
    if (!solved) {
        return talus_fail_memory(ctx, "the game");
    }
    solved->setup = *setup;
    solved->deck = talus_hilo_deck_after(&setup->rules, &setup->seen);
    solved->width = talus_hilo_slot(setup->play, setup->players + 1);
    choose_method(solved);
    talus_status status = solve(solved, ctx);
    if (status != TALUS_OK) {
        talus_hilo_game_free(solved);
        return status;
    }
    *game = solved;
    return TALUS_OK;
}

void talus_hilo_game_free(talus_hilo_game *game)
{
    if (!game) {
        return;
    }
    free(game->wins);
    free(game->calls);
    free(game->lots);
    free(game->is_endless);
    free(game->outlook_rows);
    free(game);
}

bool talus_hilo_is_exact(const talus_hilo_game *game)
{
    return game->is_exact;
}

double talus_hilo_residual(const talus_hilo_game *game)
{
    return game->residual;
}

static talus_status gain_on_first_card(double *gain, const talus_hilo_game *game,
                                       talus_ctx *ctx)
{
    const talus_hilo_setup *setup = &game->setup;
    talus_hilo_work *work = talus_hilo_work_new(setup->play, setup->players);
    talus_status status = work ? TALUS_OK : talus_fail_memory(ctx, "a round");
    *gain = 0;
    for (unsigned card = 1; status == TALUS_OK && card <= setup->rules.levels; card++) {
        talus_hilo_deck deck = game->deck;
        if (deck.left[card - 1] == 0 || deck.total < 2) {
            continue;
        }
        talus_hilo_deck_take(&deck, card);
        const talus_hilo_outlook *outlook =
            talus_hilo_outlook_for(work, game, &deck, card, setup->players);
        for (talus_hilo_turn turn = {.players = 2}; turn.players <= setup->players;
             turn.players++) {
            const double chance =
                talus_hilo_rival_chance(work, outlook, setup->play, turn.players);
            const talus_hilo_choice reply = talus_hilo_reply(work, outlook, turn, chance);
            *gain =
                fmax(*gain, fmax(reply.if_higher, reply.if_lower) - 1.0 / turn.players);
        }
        status = talus_poll(ctx);
    }
    talus_hilo_work_free(work);
    return status;
}

talus_status talus_hilo_deviation_gain(double *gain, const talus_hilo_game *game,
                                       talus_ctx *ctx)
{
    if (game->setup.play != TALUS_HILO_AT_ONCE || !game->is_exact) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a deviator's gain needs an exact game of calls made at once");
    }
    if (game->deck.is_finite && game->subsets == 1) {
        return gain_on_first_card(gain, game, ctx);
    }
    talus_hilo_game *deviator = calloc(1, sizeof *deviator);
    if (!deviator) {
        return talus_fail_memory(ctx, "the deviator's game");
    }
    deviator->setup = game->setup;
    deviator->setup.play = TALUS_HILO_REPLY;
    deviator->deck = game->deck;
    deviator->width = game->width;
    deviator->subsets = game->subsets;
    memcpy(deviator->strides, game->strides, sizeof game->strides);
    deviator->rivals = game;
    const talus_status status = solve(deviator, ctx);
    if (status == TALUS_OK) {
        *gain = 0;
        for (size_t i = 0; i < talus_hilo_row(game, game->subsets, 1); i++) {
            *gain = fmax(*gain, deviator->wins[i] - game->wins[i]);
        }
    }
    talus_hilo_game_free(deviator);
    return status;
}

talus_status talus_hilo_players_check(const talus_hilo_game *game, unsigned players,
                                      talus_ctx *ctx)
{
    if (players < 1 || players > game->setup.players) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the game was solved for 1 to %u players, not %u",
                          game->setup.players, players);
    }
    if (game->deck.total == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "every card of the deck has been seen");
    }
    return talus_poll(ctx);
}

talus_status talus_hilo_game_turn_check(talus_hilo_deck *deck,
                                        const talus_hilo_game *game, talus_hilo_turn turn,
                                        talus_ctx *ctx)
{
    TALUS_TRY(
        talus_hilo_turn_check(deck, turn, &game->setup.rules, &game->setup.seen, ctx));
    return talus_hilo_players_check(game, turn.players, ctx);
}

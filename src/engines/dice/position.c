/* From a position as someone tells it to a state of the game. */
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"
#include "engines/dice/move_text.h"

static talus_status refuse_if(bool is_wrong, const char *why, talus_ctx *ctx)
{
    return is_wrong ? talus_fail(ctx, TALUS_ERR_INPUT, "%s", why) : TALUS_OK;
}

static talus_status check_score(const talus_dice_rules *rules, int32_t score,
                                int32_t lowest, talus_ctx *ctx)
{
    if (score < lowest || score > TALUS_DICE_MAX_SCORE) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a score must be from %d to %s, and not %d", (int)lowest,
                          talus_count_format(TALUS_DICE_MAX_SCORE).text, (int)score);
    }
    if (talus_dice_pushes_luck(rules) && score % rules->unit != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "every score in this game is a multiple of %d, and %d is not",
                          (int)rules->unit, (int)score);
    }
    return TALUS_OK;
}

static talus_status set_standing(talus_dice_standing *standing,
                                 const talus_dice_rules *rules,
                                 const talus_dice_position *told, talus_ctx *ctx)
{
    const talus_dice_settings *game = &rules->game;
    TALUS_TRY(check_score(rules, told->me, game->lowest_score, ctx));
    TALUS_TRY(check_score(rules, told->them, game->lowest_score, ctx));
    TALUS_TRY(refuse_if(game->players == 1 &&
                            (told->them || told->is_second || told->their_busts),
                        "there is no other player in a game for one", ctx));
    TALUS_TRY(refuse_if(told->they_held && !talus_dice_shares(rules),
                        "only with shared dice for two can the other player have held",
                        ctx));
    if (game->rounds > 0 && told->round >= (unsigned)game->rounds) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the game has only %d round%s",
                          (int)game->rounds, talus_plural((uint64_t)game->rounds));
    }
    TALUS_TRY(refuse_if(told->my_busts >= (unsigned)game->penalty_after ||
                            told->their_busts >= (unsigned)game->penalty_after,
                        game->penalty
                            ? "the count of lost turns starts again with each penalty"
                            : "lost turns are counted only in a game with a penalty",
                        ctx));
    const bool is_answered =
        game->ending == TALUS_DICE_LAST_TURN || game->ending == TALUS_DICE_FINISH_ROUND;
    const bool is_last = is_answered && told->them >= game->goal && told->them > told->me;
    const bool is_tie_break = game->tie == TALUS_DICE_TIE_PLAY_ON &&
                              told->me == told->them && told->me >= game->goal;
    const bool may_pass_goal =
        is_tie_break ||
        (is_last && (told->me < game->goal || game->tie == TALUS_DICE_TIE_PLAY_ON));
    if (game->goal > 0 && talus_dice_most(told->me, told->them) >= game->goal &&
        !may_pass_goal) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "a score of %s has reached the goal of %s already",
            talus_count_format((uint64_t)talus_dice_most(told->me, told->them)).text,
            talus_count_format((uint64_t)game->goal).text);
    }
    const uint8_t mover = (told->is_second || is_last) && !talus_dice_shares(rules);
    *standing =
        (talus_dice_standing){.round = told->round,
                              .mover = mover,
                              .is_last_turn = is_last || (is_tie_break && mover == 1)};
    standing->scores[mover] = told->me;
    standing->scores[!mover] = told->them;
    standing->busts[mover] = (uint8_t)told->my_busts;
    standing->busts[!mover] = (uint8_t)told->their_busts;
    return TALUS_OK;
}

static talus_status set_sheet(talus_dice_state *state, const talus_dice_position *told,
                              talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    const talus_dice_rulebook *book = talus_dice_book(rules);
    talus_dice_sheet *sheet = &state->sheets[0];
    TALUS_TRY(
        talus_dice_read_used(&sheet->used, rules, told->used ? told->used : "", ctx));
    state->standing.round = talus_bit_count(sheet->used);
    TALUS_TRY(
        refuse_if(state->standing.round == rules->box_count + (size_t)rules->game.tiles,
                  "with none left, the game is over", ctx));
    TALUS_TRY(refuse_if(
        told->has_extra && (book->alike_box < 0 || !(sheet->used >> book->alike_box & 1)),
        "an extra is earned only once the box for all alike is filled", ctx));
    TALUS_TRY(refuse_if(told->upper < 0 ||
                            (told->upper > 0 && !(sheet->used & book->upper_boxes)),
                        "upper points need an upper box to be filled", ctx));
    sheet->has_extra = told->has_extra && rules->game.extra > 0;
    sheet->upper = (uint16_t)talus_dice_least(told->upper, rules->game.bonus_at);
    const int32_t bonus = told->upper >= rules->game.bonus_at ? rules->game.bonus : 0;
    TALUS_TRY(refuse_if(told->me > 0 && rules->family == TALUS_DICE_TILES,
                        "a game of tiles has no score until it ends", ctx));
    TALUS_TRY(refuse_if(
        told->me > 0 && told->me < told->upper + bonus,
        "my score must include the upper points, and the bonus once it is earned", ctx));
    state->standing.scores[0] = talus_dice_most(told->me, told->upper + bonus);
    return TALUS_OK;
}

static talus_status land(talus_dice_state *state, const char *text, talus_ctx *ctx)
{
    const talus_dice_standing before = state->standing;
    talus_dice_throw thrown;
    TALUS_TRY(talus_dice_throw_parse(&thrown, state, text, ctx));
    talus_dice_land(state, &thrown);
    return refuse_if(state->standing.round != before.round ||
                         state->standing.mover != before.mover,
                     "that throw ends the turn, so there is nothing to choose", ctx);
}

static talus_status land_all(talus_dice_state *state, const char *text, talus_ctx *ctx)
{
    char copy[TALUS_DICE_LONGEST_TEXT + 1];
    TALUS_TRY(refuse_if(strlen(text) >= sizeof copy, "that is too many throws", ctx));
    snprintf(copy, sizeof copy, "%s", text);
    for (char *rest = copy; rest;) {
        const char *thrown = talus_pigs_next_item(&rest, ";");
        state->throw_due |= *thrown != '\0';
        TALUS_TRY(*thrown ? land(state, thrown, ctx) : TALUS_OK);
    }
    return TALUS_OK;
}

/* The number of dice shown tells how many were thrown. */
static talus_status land_some(talus_dice_state *state, const char *text, talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    talus_dice_throw thrown;
    TALUS_TRY(talus_dice_read_faces(&thrown, rules, text, ctx));
    const bool may_be_fewer =
        rules->family == TALUS_DICE_SET_ASIDE
            ? thrown.count > 0 && thrown.count < state->dice
            : rules->family == TALUS_DICE_TILES && thrown.count == 1 &&
                  talus_dice_allows_one_die(rules, state->sheets[0].used);
    state->dice = may_be_fewer ? thrown.count : state->dice;
    return land(state, text, ctx);
}

static talus_status set_turn(talus_dice_state *state, const talus_dice_position *told,
                             talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    const talus_dice_family family = rules->family;
    const bool has_dice = told->dice && *told->dice;
    TALUS_TRY(check_score(rules, told->turn, 0, ctx));
    TALUS_TRY(
        refuse_if(told->turn > 0 && family == TALUS_DICE_BAG,
                  "what is left in the bag matters, so give the turn's throws in place "
                  "of its points, with \";\" between them",
                  ctx));
    TALUS_TRY(refuse_if(told->turn > 0 && family != TALUS_DICE_ROLL_OR_HOLD &&
                            family != TALUS_DICE_SET_ASIDE,
                        "no points are at stake between throws in this game", ctx));
    TALUS_TRY(refuse_if(has_dice && family == TALUS_DICE_HOW_MANY,
                        "in this game the choice comes before the throw", ctx));
    TALUS_TRY(refuse_if(
        told->dice_left > 0 && (family != TALUS_DICE_SET_ASIDE || has_dice),
        "the number left to throw is for a game of groups, in place of a throw", ctx));
    TALUS_TRY(refuse_if(told->dice_left > state->dice,
                        "the game has fewer dice than that", ctx));
    TALUS_TRY(refuse_if(told->turn > 0 && family == TALUS_DICE_SET_ASIDE && !has_dice &&
                            told->dice_left == 0,
                        "give the throw, or how many are left to throw", ctx));
    TALUS_TRY(refuse_if(told->rolls > 0 && family != TALUS_DICE_BOXES,
                        "which roll it is matters only in a game of boxes", ctx));
    TALUS_TRY(refuse_if(
        family == TALUS_DICE_BOXES &&
            (told->rolls > (unsigned)rules->game.rolls || (told->rolls && !has_dice)),
        has_dice ? "a turn has fewer rolls than that" : "give the dice as they lie",
        ctx));
    state->dice = told->dice_left > 0 ? told->dice_left : state->dice;
    state->turn = told->turn;
    state->rolls =
        family == TALUS_DICE_BOXES ? told->rolls - (told->rolls > 0) : told->turn > 0;
    state->seated = told->they_held ? 2 : 0;
    if (has_dice) {
        return (family == TALUS_DICE_BAG || family == TALUS_DICE_ROLL_OR_HOLD
                    ? land_all
                    : land_some)(state, told->dice, ctx);
    }
    state->throw_due &= told->turn < talus_dice_least_bank(rules);
    return refuse_if(told->they_held && state->throw_due,
                     "the other player cannot have held before there were points to hold",
                     ctx);
}

talus_status talus_dice_state_at(talus_dice_state *state, const talus_dice_rules *rules,
                                 const talus_dice_position *position, talus_ctx *ctx)
{
    talus_dice_state made = {.rules = rules, .seats = (unsigned)rules->game.players};
    TALUS_TRY(set_standing(&made.standing, rules, position, ctx));
    if (talus_dice_pushes_luck(rules)) {
        TALUS_TRY(refuse_if(position->used || position->upper || position->has_extra,
                            "this game has no boxes or tiles", ctx));
    } else {
        TALUS_TRY(set_sheet(&made, position, ctx));
    }
    talus_dice_begin_turn(&made);
    TALUS_TRY(set_turn(&made, position, ctx));
    *state = made;
    return TALUS_OK;
}

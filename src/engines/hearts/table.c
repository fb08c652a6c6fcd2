#include "engines/hearts/table.h"

#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/hearts/knowledge.h"
#include "engines/hearts/result.h"

static void lead_from(talus_hearts_table *table, unsigned seat)
{
    table->common.phase = TALUS_HEARTS_PLAY;
    table->common.first_leader = table->common.turn = table->state.turn = seat;
}

static void begin_play(talus_hearts_table *table)
{
    talus_hearts_exchange(&table->state, table->passes, table->common.pass_offset);
    const uint64_t *hands = table->state.hands;
    if ((hands[0] | hands[1] | hands[2] | hands[3]) & TWO_OF_CLUBS) {
        lead_from(table, table->state.turn);
    } else {
        table->common.phase = TALUS_HEARTS_LEAD;
    }
}

static void begin_passing(talus_hearts_table *table)
{
    table->common.phase = TALUS_HEARTS_PASS;
    if (!table->common.pass_offset) {
        begin_play(table);
    }
}

void talus_hearts_table_init(talus_hearts_table *table, const talus_hearts_rules *rules,
                             const talus_hearts_score totals[SEATS], unsigned hands_done,
                             talus_rng *rng)
{
    *table = (talus_hearts_table){
        .common.rules = *rules,
        .common.hands_done = hands_done,
        .common.phase = TALUS_HEARTS_DEAL,
        .common.pass_offset = talus_hearts_pass_offset(hands_done, rules),
        .is_real = !rng,
        .shooter = -1,
    };
    memcpy(table->common.totals, totals, sizeof table->common.totals);
    talus_hearts_state_init(&table->state, rules);
    if (rng) {
        talus_hearts_shuffle(table->state.hands, rng);
        begin_passing(table);
    }
}

void talus_hearts_table_view(talus_hearts_view *view, const talus_hearts_table *table,
                             unsigned seat)
{
    *view = table->common;
    view->seat = seat;
    view->hand = table->state.hands[seat];
    view->passed = table->passes[seat];
    if (view->phase >= TALUS_HEARTS_LEAD) {
        view->received = table->passes[(seat + SEATS - view->pass_offset) % SEATS];
    }
}

static talus_status check_count(uint64_t cards, unsigned wanted, const char *what,
                                talus_ctx *ctx)
{
    if (cards & ~ALL_CARDS || talus_bit_count(cards) != wanted) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s is %u card%s, not %u", what, wanted,
                          talus_plural(wanted), talus_bit_count(cards & ALL_CARDS));
    }
    return TALUS_OK;
}

static talus_status take_deal(talus_hearts_table *table, uint64_t cards, talus_ctx *ctx)
{
    const talus_status status = check_count(cards, RANKS, "a hand", ctx);
    if (status == TALUS_OK) {
        table->state.hands[0] = cards;
        begin_passing(table);
    }
    return status;
}

static talus_status take_pass(talus_hearts_table *table, uint64_t cards, talus_ctx *ctx)
{
    const unsigned seat = table->common.turn;
    TALUS_TRY(check_count(cards, PASSED, "a pass", ctx));
    const uint64_t strays = cards & ~table->state.hands[seat];
    if (strays) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s is not in the hand",
                          talus_hearts_cards_format(nth_card(strays, 0)).text);
    }
    table->passes[seat] = cards;
    if (table->is_real) {
        table->common.phase = TALUS_HEARTS_RECEIVE;
    } else if (++table->common.turn == SEATS) {
        begin_play(table);
    }
    return TALUS_OK;
}

static talus_status take_gift(talus_hearts_table *table, uint64_t cards, talus_ctx *ctx)
{
    TALUS_TRY(check_count(cards, PASSED, "a pass", ctx));
    const uint64_t own = cards & table->state.hands[0];
    if (own) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s was dealt to you, so nobody passed it to you",
                          talus_hearts_cards_format(nth_card(own, 0)).text);
    }
    table->passes[SEATS - table->common.pass_offset] = cards;
    begin_play(table);
    return TALUS_OK;
}

/* With hidden hands, a card is legal if some deal allows it. */
static talus_status check_history(const talus_hearts_table *table, talus_ctx *ctx)
{
    talus_hearts_view view;
    talus_hearts_knowledge knowledge;
    talus_hearts_table_view(&view, table, 0);
    return talus_hearts_deduce(&knowledge, &view, ctx);
}

static talus_status take_leader(talus_hearts_table *table, uint64_t seat, talus_ctx *ctx)
{
    if (seat == 0 || seat >= SEATS) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "you do not hold 2C, so left, across or right leads");
    }
    lead_from(table, (unsigned)seat);
    return check_history(table, ctx);
}

static talus_status take_moon(talus_hearts_table *table, uint64_t way, talus_ctx *ctx)
{
    if (way != TALUS_HEARTS_MOON_SELF && way != TALUS_HEARTS_MOON_OTHERS) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the moon goes to self or others");
    }
    table->shooter = talus_hearts_score_hand(
        table->scores, table->state.taken, (talus_hearts_moon)way, &table->common.rules);
    table->common.phase = TALUS_HEARTS_OVER;
    return TALUS_OK;
}

static talus_status take_card(talus_hearts_table *table, uint64_t cards, talus_ctx *ctx)
{
    talus_hearts_view *common = &table->common;
    talus_hearts_state *state = &table->state;
    talus_status status = check_count(cards, 1, "a play", ctx);
    if (status == TALUS_OK && (!table->is_real || state->turn == 0)) {
        status = talus_hearts_check_card(state, state->hands[state->turn],
                                         talus_lowest_bit(cards), ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    common->played[common->played_count++] = (talus_hearts_card)talus_lowest_bit(cards);
    play_card(state, talus_lowest_bit(cards));
    common->turn = state->turn;
    common->phase = common->played_count < DECK ? TALUS_HEARTS_PLAY : TALUS_HEARTS_MOON;
    status = table->is_real ? check_history(table, ctx) : TALUS_OK;
    if (status != TALUS_OK || common->phase == TALUS_HEARTS_PLAY) {
        return status;
    }
    const int shooter = talus_hearts_shooter(state->taken, &common->rules);
    if (shooter >= 0 && common->rules.moon == TALUS_HEARTS_MOON_CHOICE) {
        common->turn = (unsigned)shooter;
        return TALUS_OK;
    }
    return take_moon(table, TALUS_HEARTS_MOON_OTHERS, ctx);
}

talus_status talus_hearts_table_move(talus_hearts_table *table, talus_hearts_move move,
                                     talus_ctx *ctx)
{
    if (move & RESULT_MARK && table->is_real &&
        table->common.phase != TALUS_HEARTS_OVER) {
        table->common.phase = TALUS_HEARTS_OVER;
        return talus_hearts_result_score(table->scores, move, &table->common.rules, ctx);
    }
    switch (table->common.phase) {
    case TALUS_HEARTS_DEAL:
        return take_deal(table, move, ctx);
    case TALUS_HEARTS_PASS:
        return take_pass(table, move, ctx);
    case TALUS_HEARTS_RECEIVE:
        return take_gift(table, move, ctx);
    case TALUS_HEARTS_LEAD:
        return take_leader(table, move, ctx);
    case TALUS_HEARTS_PLAY:
        return take_card(table, move, ctx);
    case TALUS_HEARTS_MOON:
        return take_moon(table, move, ctx);
    default:
        return talus_fail(ctx, TALUS_ERR_INPUT, "the game is over");
    }
}

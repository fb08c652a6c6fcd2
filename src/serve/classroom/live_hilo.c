/* Higher or Lower with a whole class, by the usual rules of `talus hilo`. */
#include <stdio.h>
#include <talus/hilo.h>

#include "base/context.h"

#include "serve/classroom/live.h"

enum {
    HIGHER,
    LOWER,
    LEVELS = 13
};

static const talus_hilo_rules rules = {.levels = LEVELS};

static talus_short_text card_name(unsigned card)
{
    talus_short_text name;
    snprintf(name.text, sizeof name.text, "%s",
             talus_hilo_card_format(card, &rules).text);
    return name;
}

static talus_short_text deal(const talus_pigs_rules *dice, uint64_t bits)
{
    (void)dice;
    return card_name((unsigned)(bits % LEVELS) + 1);
}

static talus_status settle(talus_live_round *round, talus_short_text *draw,
                           const talus_live_game *game, const talus_pigs_rules *dice,
                           talus_ctx *ctx)
{
    (void)game;
    (void)dice;
    unsigned card = 0;
    TALUS_TRY(talus_hilo_card_parse(&card, draw->text, &rules, ctx));
    *draw = card_name(card);
    const int right_call = card > round->stake ? HIGHER : LOWER;
    size_t playing = 0;
    size_t right = 0;
    for (size_t i = 0; i < round->seat_count; i++) {
        playing += round->seats[i].plays;
        right += card != round->stake && round->seats[i].call == right_call;
    }
    /* When all are wrong, nobody leaves. */
    for (size_t i = 0; i < round->seat_count && right > 0; i++) {
        round->seats[i].plays = round->seats[i].call == right_call;
    }
    round->stake = card;
    round->asks = true;
    round->is_over = (right > 0 ? right : playing) <= 1;
    return TALUS_OK;
}

typedef struct {
    talus_report *report;
    talus_hilo_game *equilibrium;
    talus_report_table *table;
    talus_live_bars bars;
    talus_buffer calls; /* as `hilo fit` reads them */
    unsigned call_count;
    unsigned crowded_rounds; /* in which leaving the larger side would have paid */
    unsigned rounds;
} review;

/* What one of the larger side stood to win, there and on the other side. */
static talus_status weigh_sides(talus_value chances[2], review *found,
                                talus_hilo_turn calls, talus_ctx *ctx)
{
    const bool is_higher = calls.higher > calls.lower;
    *(is_higher ? &calls.higher : &calls.lower) -= 1;
    talus_hilo_advice advice;
    TALUS_TRY(talus_hilo_advise(&advice, found->equilibrium, calls,
                                (talus_hilo_sampling){0}, ctx));
    const double with = (is_higher ? advice.win_if_higher : advice.win_if_lower).value;
    const double against = (is_higher ? advice.win_if_lower : advice.win_if_higher).value;
    chances[0] = talus_percent(with, 1);
    chances[1] = talus_percent(against, 1);
    found->crowded_rounds += against > with + 1e-9;
    return TALUS_OK;
}

static talus_status review_round(review *found, const json_t *round, talus_ctx *ctx)
{
    talus_hilo_turn calls = {.card = (unsigned)talus_row_int(round, "stake"),
                             .higher = (unsigned)talus_row_int(round, "firsts"),
                             .lower = (unsigned)talus_row_int(round, "seconds")};
    calls.players = calls.higher + calls.lower;
    if (calls.players < 2) {
        return TALUS_OK;
    }
    talus_hilo_round best;
    TALUS_TRY(talus_hilo_play_round(&best, NULL, found->equilibrium, calls.card,
                                    calls.players, ctx));
    talus_value chances[2] = {talus_none(), talus_none()};
    if (calls.higher != calls.lower) {
        TALUS_TRY(weigh_sides(chances, found, calls, ctx));
    }
    const double share = (double)calls.higher / calls.players;
    talus_add_row(found->table, talus_text(card_name(calls.card).text),
                  talus_int(calls.higher), talus_int(calls.lower),
                  talus_percent(share, 0), talus_percent(best.call_higher, 0), chances[0],
                  chances[1], talus_text(talus_row_text(round, "draw")));
    talus_live_bars_add(
        &found->bars, talus_arena_text(&found->report->arena, card_name(calls.card).text),
        share, best.call_higher);
    talus_buffer_printf(&found->calls, "%u,%u,%u\n", calls.card, calls.higher,
                        calls.lower);
    found->call_count += calls.players;
    found->rounds++;
    return TALUS_OK;
}

static talus_status weigh_best_reply(talus_report *report, const review *found,
                                     unsigned players, talus_ctx *ctx)
{
    talus_hilo_setup setup = {
        .rules = rules, .play = TALUS_HILO_REPLY, .players = players};
    TALUS_TRY(talus_hilo_crowd_fit(&setup.crowd, found->calls.bytes, found->calls.length,
                                   &rules, ctx));
    talus_hilo_game *game = NULL;
    talus_hilo_chance chance = {0};
    talus_status status = talus_hilo_game_new(&game, &setup, ctx);
    TALUS_THEN(status,
               talus_hilo_chances(&chance, game, players, (talus_hilo_sampling){0}, ctx));
    talus_hilo_game_free(game);
    talus_report_answer(
        report,
        "Avoiding the crowd gave the better chance on %u of %u card%s. Against a class "
        "that calls like this, the best calls win about %.*f%% of games; an even "
        "share is %.*f%%.",
        found->crowded_rounds, found->rounds, talus_plural(found->rounds), players > 30,
        100 * chance.value, players > 30, 100.0 / players);
    talus_report_fact(report, "best_reply_wins", NULL, talus_real(chance.value));
    talus_report_fact(report, "even_share", NULL, talus_real(1.0 / players));
    talus_report_note(report,
                      "The equilibrium is the share of higher calls that leaves nobody a "
                      "better call. The two chances of winning the whole game are for "
                      "one of the larger side: as they called, and had they alone "
                      "switched. Both suppose that all play their best afterwards.");
    talus_report_note(
        report,
        "The class's habits are estimated from %u calls, so the first figure is a "
        "rough guide. Only those who called are counted, and each card is taken to "
        "be shuffled back.",
        found->call_count);
    return status;
}

static talus_status review_game(talus_report *report, const json_t *rounds,
                                const talus_live_game *game, const talus_pigs_rules *dice,
                                talus_ctx *ctx)
{
    (void)game;
    (void)dice;
    static const talus_column columns[] = {{"card", "Card"},
                                           {"higher", "Higher"},
                                           {"lower", "Lower"},
                                           {"called_higher", "Called higher"},
                                           {"equilibrium", "Equilibrium"},
                                           {"win_with_crowd", "Wins with the crowd"},
                                           {"win_against_crowd", "Wins against it"},
                                           {"next", "Next card"}};
    const json_int_t starters = talus_row_int(json_array_get(rounds, 0), "playing");
    const talus_hilo_setup setup = {.rules = rules,
                                    .players = starters > 2 ? (unsigned)starters : 2};
    review found = {.report = report,
                    .table = talus_report_add_table(report, "rounds", "Card by card",
                                                    columns, TALUS_COUNT(columns))};
    talus_buffer_add_text(&found.calls, "level,higher,lower\n");
    talus_status status = talus_hilo_game_new(&found.equilibrium, &setup, ctx);
    for (size_t i = 0; i < json_array_size(rounds); i++) {
        TALUS_THEN(status, review_round(&found, json_array_get(rounds, i), ctx));
    }
    talus_live_bars_plot(report, &found.bars, "How many called higher",
                         "The card that showed, round by round", "Equilibrium");
    if (found.rounds > 0) {
        TALUS_THEN(status, weigh_best_reply(report, &found, setup.players, ctx));
    } else {
        talus_report_answer(report,
                            "Too few calls were made to compare with the equilibrium.");
    }
    talus_hilo_game_free(found.equilibrium);
    talus_buffer_clear(&found.calls);
    return status;
}

const talus_live_game talus_live_hilo = {
    .name = "hilo",
    .title = "Higher or Lower",
    .calls = {[HIGHER] = "higher", [LOWER] = "lower"},
    .least_players = 2,
    .legs = 1,
    .deal = deal,
    .settle = settle,
    .review = review_game,
};

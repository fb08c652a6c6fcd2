#include "commands/hearts/hearts.h"

#include "base/big.h"
#include "base/bits.h"
#include "base/text.h"

static talus_value share_of_deals(talus_report *report, uint64_t part, uint64_t whole)
{
    mpq_t share;
    mpq_init(share);
    talus_big_set_u64(mpq_numref(share), part);
    talus_big_set_u64(mpq_denref(share), whole);
    mpq_canonicalize(share);
    const talus_value value = talus_report_fraction(report, share);
    mpq_clear(share);
    return value;
}

static void report_styles(talus_report *report, const talus_hearts_reading *reading)
{
    static const talus_column columns[] = {{"player", "Player"},
                                           {"careful", "Careful"},
                                           {"simple", "One trick at a time"},
                                           {"erratic", "Unreadable"}};
    talus_report_table *table = talus_report_add_table(
        report, "styles", "How each seems to play", columns, TALUS_COUNT(columns));
    for (unsigned who = 0; who < SEATS - 1; who++) {
        const double *chance = reading->chance[who];
        talus_add_row(table, talus_text(talus_hearts_seat_names[1 + who]),
                      talus_percent(chance[TALUS_HEARTS_CAREFUL], 0),
                      talus_percent(chance[TALUS_HEARTS_SIMPLE], 0),
                      talus_percent(chance[TALUS_HEARTS_ERRATIC], 0));
    }
}

talus_status talus_hearts_report_odds(talus_hearts_odds *odds, talus_report *report,
                                      const talus_hearts_position *position,
                                      const talus_hearts_model *model, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"card", "Card"},
                                           {"left", "Left"},
                                           {"across", "Across"},
                                           {"right", "Right"},
                                           {"left_exact", "Left, exactly"},
                                           {"across_exact", "Across"},
                                           {"right_exact", "Right"}};
    talus_hearts_reading before;
    talus_hearts_reading now;
    if (position->game) {
        TALUS_TRY(talus_hearts_game_reading(&before, position->game, 0, model, ctx));
    }
    TALUS_TRY(talus_hearts_card_odds_knowing(
        odds, &now, &position->view, position->game ? &before : NULL, model, ctx));
    const size_t width = model ? SEATS : TALUS_COUNT(columns);
    talus_report_fact(report, "deals", "Deals that fit",
                      talus_report_count(report, odds->deals));
    talus_report_table *table =
        talus_report_add_table(report, "odds", "Who holds each card", columns, width);
    for (talus_hearts_cards rest = odds->unseen; rest; rest &= rest - 1) {
        const talus_hearts_card card = (talus_hearts_card)talus_lowest_bit(rest);
        const talus_hearts_text name = talus_hearts_card_format(card);
        talus_value cells[TALUS_COUNT(columns)] = {talus_text(name.text)};
        for (unsigned who = 0; who < SEATS - 1; who++) {
            cells[1 + who] = talus_percent(odds->chance[card][who], 1);
            cells[SEATS + who] =
                share_of_deals(report, odds->deals_with[card][who], odds->deals);
        }
        talus_add_cells(table, cells, width);
    }
    if (model && talus_hearts_model_has_network(model)) {
        report_styles(report, &now);
    }
    talus_hearts_plot_odds(report, odds);
    return TALUS_OK;
}

/* Of the queen of spades, or once she is seen, of the last card in the table. */
static void report_answer(talus_report *report, const talus_hearts_odds *odds)
{
    enum {
        QUEEN = 58
    };
    if (!odds->unseen) {
        talus_report_answer(report, "The others hold no more cards.");
        return;
    }
    const talus_hearts_card card =
        odds->unseen >> QUEEN & 1 ? QUEEN
                                  : (talus_hearts_card)talus_highest_bit(odds->unseen);
    const double *chance = odds->chance[card];
    const unsigned unseen = talus_bit_count(odds->unseen);
    talus_report_answer(report,
                        "Of %u unseen card%s, %s is with left %.1f%%, across %.1f%% and "
                        "right %.1f%% of the time.",
                        unseen, talus_plural(unseen), talus_hearts_card_format(card).text,
                        100 * chance[0], 100 * chance[1], 100 * chance[2]);
}

static talus_status run_odds(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hearts_position position;
    talus_hearts_odds odds;
    const talus_hearts_model *model = NULL;
    talus_status status = talus_hearts_arg_position(&position, report, call, false, ctx);
    if (status == TALUS_OK && !talus_arg_given(call, "uniform")) {
        status = talus_hearts_arg_model(&model, report, call, &position.view.rules, ctx);
    }
    TALUS_THEN(status, talus_hearts_report_odds(&odds, report, &position, model, ctx));
    if (status == TALUS_OK) {
        report_answer(report, &odds);
        talus_report_note(
            report, "%s",
            model ? "Estimated: each deal that fits is weighted by how the others passed "
                    "and played, as far as their play so far lets them be read."
                  : "Exact: every deal that fits the voids, the hand sizes and the "
                    "passed cards counts alike.");
        if (model) {
            talus_report_hint(report, "--uniform counts the deals alike, exactly.");
        }
    }
    return status;
}

static const talus_param params[] = {
    TALUS_HEARTS_POSITION_PARAMS,
    TALUS_HEARTS_UNIFORM_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
};

const talus_command talus_command_hearts_odds = {
    .name = "hearts odds",
    .summary = "Who holds each card that you cannot see",
    .example = "talus hearts odds --hand '5C 9C 3D JD KD 4H 8H QH 2S 6S 7S TS AS' "
               "--played '2C KC AC'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_odds,
};

#include "commands/hearts/hearts.h"

static void report_moon(talus_report *report, const talus_hearts_cards taken[SEATS],
                        const talus_hearts_rules *rules)
{
    static const talus_column columns[] = {{"way", "Way"},
                                           {"shooter", "The shooter"},
                                           {"others", "Each other player"},
                                           {"re", NULL},
                                           {"im", NULL},
                                           {"others_re", NULL},
                                           {"others_im", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "ways", "The moon", columns, TALUS_COUNT(columns));
    for (talus_hearts_moon way = TALUS_HEARTS_MOON_SELF; way <= TALUS_HEARTS_MOON_OTHERS;
         way++) {
        if (rules->moon == way || rules->moon == TALUS_HEARTS_MOON_CHOICE) {
            talus_hearts_score scores[SEATS];
            talus_hearts_score_hand(scores, taken, way, rules);
            talus_add_row(
                table, talus_text(talus_hearts_move_format(way, TALUS_HEARTS_MOON).text),
                talus_hearts_score_value(report, scores[0], rules),
                talus_hearts_score_value(report, scores[1], rules),
                talus_int(scores[0].re), talus_int(scores[0].im), talus_int(scores[1].re),
                talus_int(scores[1].im));
        }
    }
}

/* Each card that counts, with what it would score alone. */
static void report_reason(talus_report *report, talus_hearts_cards cards,
                          const talus_hearts_rules *rules)
{
    static const talus_column columns[] = {{"cards", "Cards"}, {"effect", "Effect"}};
    static const talus_hearts_cards ten = UINT64_C(1) << 8;
    static const talus_hearts_cards suits[] = {
        UINT64_C(0xFFFF) << 32, UINT64_C(0xFFFF) << 48, UINT64_C(0xFFFF) << 16};
    talus_report_table *table = NULL;
    for (size_t i = 0; i <= TALUS_COUNT(suits); i++) {
        const bool is_ten = i == TALUS_COUNT(suits);
        talus_hearts_cards counted =
            is_ten && rules->scoring == TALUS_HEARTS_COMPLEX ? cards & ten : 0;
        talus_hearts_score sum = {0};
        for (talus_hearts_cards rest = is_ten ? 0 : cards & suits[i]; rest;
             rest &= rest - 1) {
            const talus_hearts_cards alone[SEATS] = {rest & (0 - rest)};
            talus_hearts_score scores[SEATS];
            talus_hearts_score_hand(scores, alone, TALUS_HEARTS_MOON_OTHERS, rules);
            counted |= scores[0].re || scores[0].im ? alone[0] : 0;
            sum = (talus_hearts_score){sum.re + scores[0].re, sum.im + scores[0].im};
        }
        if (counted) {
            table = table ? table
                          : talus_report_add_table(report, "parts", "What counts",
                                                   columns, TALUS_COUNT(columns));
            talus_add_row(table, talus_text(talus_hearts_cards_format(counted).text),
                          is_ten ? talus_text("times 2i")
                                 : talus_hearts_score_value(report, sum, rules));
        }
    }
}

static talus_status run_score(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hearts_rules rules;
    talus_hearts_cards taken[SEATS] = {0};
    TALUS_TRY(talus_hearts_arg_rules(&rules, call, ctx));
    TALUS_TRY(talus_blame(
        call, "cards",
        talus_hearts_cards_parse(&taken[0], talus_arg_text(call, "cards"), ctx)));
    talus_hearts_score scores[SEATS];
    const bool is_moon =
        talus_hearts_score_hand(scores, taken, TALUS_HEARTS_MOON_OTHERS, &rules) == 0;
    const talus_hearts_text own = talus_hearts_score_format(scores[0], &rules);
    if (is_moon) {
        talus_report_answer(report,
                            "These cards shoot the moon: the shooter scores %s, and each "
                            "other player %s%s.",
                            own.text, talus_hearts_score_format(scores[1], &rules).text,
                            rules.moon == TALUS_HEARTS_MOON_CHOICE
                                ? ", unless the shooter takes it from his own total"
                                : "");
    } else {
        talus_report_answer(report, "These cards score %s.", own.text);
    }
    talus_report_fact(report, "re", NULL, talus_int(scores[0].re));
    talus_report_fact(report, "im", NULL, talus_int(scores[0].im));
    talus_report_fact(report, "size",
                      rules.scoring == TALUS_HEARTS_COMPLEX && !is_moon ? "Magnitude"
                                                                        : NULL,
                      talus_fixed(talus_hearts_size(scores[0], &rules), 2));
    talus_report_fact(report, "moon", NULL, talus_bool(is_moon));
    report_reason(report, taken[0], &rules);
    if (is_moon) {
        report_moon(report, taken, &rules);
    }
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "cards",
        .help = "The cards that one player took in a hand",
        .type = TALUS_PARAM_TEXT,
        .value_name = "CARDS",
        .max = 1000,
        .positional = true,
        .required = true,
        .joined = true,
    },
};

const talus_command talus_command_hearts_score = {
    .name = "hearts score",
    .summary = "The score of the cards that one player took",
    .example = "talus hearts score QS JD 2H 5H 9H JH KH AH",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_score,
};

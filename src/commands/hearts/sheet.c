/* A score sheet for four people, with no cards entered and no advice. */
#include "commands/hearts/hearts.h"

#include <string.h>

#include "base/letters.h"

enum {
    LONGEST_NAME = 40 /* bytes */
};

static talus_status read_names(const char *names[SEATS], talus_report *report,
                               talus_call *call, talus_ctx *ctx)
{
    const char *text = talus_arg_text(call, "names");
    for (unsigned seat = 0; seat < SEATS; seat++) {
        text += strspn(text, " ");
        const size_t span = strcspn(text, ",");
        size_t length = span;
        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }
        if (length == 0 || length > LONGEST_NAME || (seat + 1 < SEATS) != !!text[span]) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "give four short names, clockwise and parted by commas");
        }
        names[seat] = talus_arena_printf(&report->arena, "%.*s", (int)length, text);
        text += span + (seat + 1 < SEATS);
    }
    return TALUS_OK;
}

static talus_status enter_hands(talus_hearts_game *game, const talus_input *input,
                                talus_arena *arena, talus_ctx *ctx)
{
    if (memchr(input->bytes, '\0', input->size)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a sheet is text in UTF-8, and this is not");
    }
    const char *text = input->bytes + talus_bom_length(input->bytes, input->size);
    unsigned hand = talus_hearts_game_start(game).hands_done;
    for (const char *line = talus_hearts_next_line(&text, arena); line;
         line = talus_hearts_next_line(&text, arena)) {
        const talus_status status = talus_hearts_game_enter_result(game, line, ctx);
        hand++;
        if (status != TALUS_OK) {
            talus_place_message(ctx, "hand %u", hand);
            return status;
        }
    }
    return TALUS_OK;
}

static void report_players(talus_report *report, const talus_hearts_game *game,
                           const talus_hearts_view *view, const char *const *names)
{
    static const talus_column plain[] = {{"name", "Player"}, {"last_hand", "Last hand"},
                                         {"total", "Total"}, {"size", NULL},
                                         {"re", NULL},       {"im", NULL},
                                         {"winner", NULL}};
    static const talus_column on_the_plane[] = {
        {"name", "Player"}, {"last_hand", "Last hand"},
        {"total", "Total"}, {"size", "Magnitude"},
        {"re", NULL},       {"im", NULL},
        {"winner", NULL}};
    talus_report_table *table = talus_report_add_table(
        report, "players", "Players",
        view->rules.scoring == TALUS_HEARTS_COMPLEX ? on_the_plane : plain,
        TALUS_COUNT(plain));
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const talus_hearts_score total = view->totals[seat];
        talus_add_row(
            table, talus_text(names[seat]), talus_hearts_last_score(report, game, seat),
            talus_hearts_score_value(report, total, &view->rules),
            talus_fixed(talus_hearts_size(total, &view->rules), 1), talus_int(total.re),
            talus_int(total.im), talus_bool(talus_hearts_game_winners(game) >> seat & 1));
    }
}

static talus_status run_sheet(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *names[SEATS];
    talus_hearts_game *game = NULL;
    TALUS_TRY(talus_blame(call, "names", read_names(names, report, call, ctx)));
    TALUS_TRY(talus_hearts_arg_table(&game, report, call, 0, true, ctx));
    const talus_input *hands = talus_arg_file(call, "hands", 0);
    if (hands) {
        TALUS_TRY(
            talus_blame(call, "hands", enter_hands(game, hands, &report->arena, ctx)));
    }
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    const bool is_over = view.phase == TALUS_HEARTS_OVER;
    talus_report_answer(report, "%s", talus_hearts_standing_of(report, game, names));
    talus_report_fact(report, "over", NULL, talus_bool(is_over));
    talus_report_fact(report, "hand_number", is_over ? NULL : "Next hand",
                      is_over ? talus_none() : talus_int(view.hands_done + 1));
    talus_report_fact(report, "pass", is_over ? NULL : "Its pass",
                      is_over
                          ? talus_none()
                          : talus_text(talus_hearts_direction_names[view.pass_offset]));
    report_players(report, game, &view, names);
    talus_hearts_report_totals(report, game, names);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "hands",
        .help =
            "What each player took, a hand to a line or parted by ';'; or a file of that",
        .type = TALUS_PARAM_TEXT,
        .value_name = "HANDS",
        .max = 200000,
        .positional = true,
        .or_file = true,
    },
    {
        .name = "names",
        .help = "The four players, clockwise",
        .type = TALUS_PARAM_TEXT,
        .default_text = "North,East,South,West",
        .value_name = "A,B,C,D",
        .max = 1000,
    },
    TALUS_HEARTS_JOIN_PARAMS,
};

const talus_command talus_command_hearts_sheet = {
    .name = "hearts sheet",
    .summary = "Keep the score of four people, with no advice",
    .details = "For each hand, give each player's number of hearts and any of QS, JD and "
               "TC. After a moon that leaves a choice, add \", self\" or \", others\". "
               "Plain Hearts also takes points.",
    .example = "talus hearts sheet '3 QS, 5 JD, 5 TC, 0; 0, 9 QS TC, 4, JD'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_sheet,
};

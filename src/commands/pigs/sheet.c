/* A blank recording sheet, to print or to fill in, whose headings the reader knows. */
#include <string.h>

#include "base/letters.h"
#include "commands/pigs/charts.h"
#include "commands/pigs/verbs.h"

#define USUAL_TEAMS 8
#define MOST_TEAMS 400

/* The rows have only their first cell filled: a team's name, or the number of a roll. */
static void add_blank_table(talus_report *report, const talus_call *call, const char *key,
                            const char *title, const talus_column *columns, size_t count)
{
    talus_report_table *table =
        talus_report_add_table(report, key, title, columns, count);
    const bool is_log = strcmp(key, "rolls") == 0;
    const size_t teams = talus_arg_count(call, "team");
    const size_t rows = is_log      ? (size_t)talus_arg_int(call, "rolls")
                        : teams > 0 ? teams
                                    : USUAL_TEAMS;
    for (size_t row = 0; row < rows; row++) {
        talus_value cells[TALUS_PIGS_MAX_OUTCOMES + 1] = {
            is_log      ? talus_int((int64_t)row + 1)
            : teams > 0 ? talus_text(talus_arg_text_at(call, "team", row))
                        : talus_report_text(report, "Team %zu", row + 1)};
        talus_add_cells(table, cells, count);
    }
}

/* A heading is its own key, since a spreadsheet shows the keys. */
static talus_column heading(const char *title)
{
    return (talus_column){title, title};
}

static size_t list_positions(talus_column *columns, const talus_pigs_rules *rules)
{
    size_t count = 0;
    for (size_t face = 0; face < rules->face_count; face++) {
        if (!rules->faces[face].together ||
            rules->faces[face].value.effect != TALUS_PIGS_REROLL) {
            columns[count++] = heading(rules->faces[face].title);
        }
    }
    return count;
}

static size_t list_scores(talus_column *columns, talus_report *report,
                          const talus_pigs_rules *rules)
{
    size_t count = 0;
    for (size_t i = 0; i < rules->outcome_count; i++) {
        const talus_pigs_outcome outcome = rules->outcomes[i];
        if (outcome.effect != TALUS_PIGS_REROLL) {
            columns[count++] = heading(
                outcome.effect == TALUS_PIGS_SCORE
                    ? talus_arena_printf(&report->arena, "%u point%s", outcome.points,
                                         talus_plural(outcome.points))
                : outcome.effect == TALUS_PIGS_BUST ? rules->bust_title
                                                    : "Lose everything");
        }
    }
    return count;
}

static talus_status run_sheet(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    if (talus_arg_count(call, "team") > MOST_TEAMS) {
        return talus_blame(call, "team",
                           talus_fail(ctx, TALUS_ERR_LIMIT,
                                      "a sheet may list at most %d teams", MOST_TEAMS));
    }
    talus_pigs_rules *rules = NULL;
    TALUS_TRY(talus_pigs_input_rules(&rules, report, call, ctx));
    const char *title = talus_arg_text(call, "title");
    const char *layout = talus_arg_text(call, "layout");
    talus_column columns[TALUS_PIGS_MAX_OUTCOMES + 1] = {heading("Team")};
    talus_report_answer(report, "%s%s", title ? title : rules->title,
                        title ? "" : ": our rolls");
    if (strcmp(layout, "positions") == 0) {
        talus_report_note(report,
                          "Make a mark for each %s, under the way that it landed. Then "
                          "write the number of marks in each box.",
                          rules->piece);
        add_blank_table(report, call, "positions", "Chart I", columns,
                        1 + list_positions(columns + 1, rules));
    } else if (strcmp(layout, "scores") == 0) {
        talus_report_note(report, "Make a mark for each roll, under what it scored. Then "
                                  "write the number of marks in each box.");
        add_blank_table(report, call, "scores", "Chart II", columns,
                        1 + list_scores(columns + 1, report, rules));
    } else {
        const char *names = "";
        for (size_t i = 0, count = list_positions(columns, rules); i < count; i++) {
            names = talus_arena_printf(&report->arena, "%s%s%s", names,
                                       i == 0          ? ""
                                       : i + 1 < count ? ", "
                                                       : " or ",
                                       columns[i].label);
        }
        talus_report_note(report, "For each roll, write how each %s landed: %s.",
                          rules->piece, names);
        columns[0] = heading("Roll");
        for (unsigned die = 1; die <= rules->dice; die++) {
            columns[die] = heading(talus_arena_printf(&report->arena, "%c%s %u",
                                                      talus_to_upper(rules->piece[0]),
                                                      rules->piece + 1, die));
        }
        columns[rules->dice + 1] = heading("Team");
        add_blank_table(report, call, "rolls", "Log", columns, rules->dice + 2U);
    }
    return TALUS_OK;
}

static const char *const layouts[] = {"positions", "scores", "rolls", NULL};

static const talus_param params[] = {
    {
        .name = "layout",
        .help = "A chart of positions or of scores, with a row for each team, or a log "
                "of rolls",
        .type = TALUS_PARAM_CHOICE,
        .choices = layouts,
        .default_text = "positions",
    },
    {
        .name = "team",
        .help = "A team's name, for its row of a chart",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
        .max = 300,
        .repeated = true,
    },
    {
        .name = "rolls",
        .help = "The rows of a log",
        .type = TALUS_PARAM_INT,
        .default_text = "25",
        .min = 1,
        .max = 10000,
    },
    {
        .name = "title",
        .help = "The heading of the page",
        .type = TALUS_PARAM_TEXT,
        .max = 200,
    },
    {
        .name = "rules",
        .help = "The game: a built-in one or a rule file",
        .type = TALUS_PARAM_CHOICE_OR_FILE,
        .choices = talus_pigs_rule_choices,
        .default_text = "worksheet",
    },
};

const talus_command talus_command_pigs_sheet = {
    .name = "pigs sheet",
    .summary =
        "A blank recording sheet: a page to print, or CSV to fill in and read back",
    .example = "talus pigs sheet --team Red --team Blue --output sheet.csv",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .format = TALUS_FORMAT_HTML,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_sheet,
};

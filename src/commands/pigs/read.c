/* The reading of a tally by itself, even of one that the other verbs refuse. */
#include <string.h>

#include "commands/pigs/charts.h"
#include "commands/pigs/verbs.h"

/* Returns whether a doubt is open. */
static bool add_choices(talus_report *report, const talus_pigs_input *input,
                        talus_pigs_reading reading)
{
    static const talus_column columns[] = {{"label", "Either"},
                                           {"summary", "That gives"},
                                           {"option", NULL},
                                           {"values", NULL},
                                           {"arguments", "With"}};
    const talus_pigs_doubt *doubt = NULL;
    for (size_t i = reading.doubt_count; i-- > 0;) {
        doubt = reading.doubts[i].is_open ? &reading.doubts[i] : doubt;
    }
    talus_report_table *table =
        talus_report_add_table(report, "choices", doubt ? "The rival readings" : NULL,
                               columns, TALUS_COUNT(columns));
    for (size_t i = 0; doubt && i < doubt->choice_count; i++) {
        const talus_pigs_rival_reading *rival = &doubt->choices[i];
        const char *values = "";
        for (size_t value = 0; value < rival->value_count; value++) {
            values = talus_arena_printf(
                &report->arena, "%s%s%s", values, value > 0 ? "\n" : "",
                talus_pigs_setting_value(report, input, doubt->file,
                                         rival->values[value]));
        }
        talus_add_row(table,
                      talus_report_text(report, "%c%s", rival->label[0] - 'a' + 'A',
                                        rival->label + 1),
                      talus_text(rival->summary),
                      talus_text(talus_pigs_setting_name(rival->setting)),
                      talus_text(values),
                      talus_text(talus_pigs_rival_options(report, input, doubt, i)));
    }
    return doubt != NULL;
}

/* What a front end needs to offer corrections. */
static void add_menus(talus_report *report, const talus_pigs_rules *rules,
                      talus_pigs_reading reading)
{
    static const talus_column unknown[] = {{"name", "Name"}, {"nearest", "May mean"}};
    talus_report_table *table = talus_report_add_table(
        report, "unknown", reading.unknown_count > 0 ? "Unknown names" : NULL, unknown,
        TALUS_COUNT(unknown));
    for (size_t i = 0; i < reading.unknown_count; i++) {
        talus_add_row(table, talus_text(reading.unknowns[i].name),
                      talus_text(reading.unknowns[i].nearest));
    }
    table = talus_report_add_table(report, "known_positions", NULL,
                                   &(talus_column){"title", "Position"}, 1);
    for (size_t i = 0; i < rules->face_count; i++) {
        talus_add_row(table, talus_text(rules->faces[i].title));
    }
    static const talus_column roles[] = {{"role", "Role"}, {"meaning", "Meaning"}};
    static const char *const meanings[] = {"how often each came up",
                                           "percentages, or shares of 1",
                                           "a sum of other counts",
                                           "not to be counted",
                                           "the names of teams",
                                           "the names of what was counted",
                                           "a log: one landing or roll in each cell",
                                           "a log: the points of one roll in each cell"};
    table = talus_report_add_table(report, "roles", NULL, roles, TALUS_COUNT(roles));
    for (size_t i = 0; i < TALUS_COUNT(meanings); i++) {
        talus_add_row(table, talus_text(talus_pigs_role_name((talus_pigs_role)i)),
                      talus_text(meanings[i]));
    }
    static const talus_column sheets[] = {
        {"file", "File"}, {"name", "Sheet"}, {"hidden", "Hidden"}, {"used", "Used"}};
    table = talus_report_add_table(report, "sheets", NULL, sheets, TALUS_COUNT(sheets));
    for (size_t i = 0; i < reading.part_count; i++) {
        const talus_pigs_part *part = &reading.parts[i];
        if (part->table == 0) {
            talus_add_row(table, talus_text(part->file), talus_text(part->name),
                          talus_bool(strncmp(part->reason, "hidden", 6) == 0),
                          talus_bool(part->is_counted));
        }
    }
}

static void show_counts(talus_report *report, const talus_pigs_input *input)
{
    const talus_pigs_estimate *estimate = &input->estimate;
    const bool is_counted = estimate->has_posterior;
    const bool of_rolls = estimate->rolls * input->rules->dice > estimate->pigs;
    if (is_counted) {
        talus_report_answer(
            report, "%s %s were counted.",
            talus_count_format((uint64_t)(of_rolls ? estimate->rolls : estimate->pigs))
                .text,
            of_rolls ? "rolls" : input->rules->pieces);
        talus_pigs_show_counts(report, input->rules, &input->tally->counts);
    } else {
        talus_report_answer(report, "The tally gives shares, and no counts.");
    }
    talus_pigs_show_teams(report, input->tally);
    talus_pigs_add_remarks(report, input);
    talus_report_fact(report, "pigs", NULL,
                      is_counted ? talus_int((int64_t)estimate->pigs) : talus_none());
    talus_report_fact(report, "rolls", NULL,
                      is_counted ? talus_int((int64_t)estimate->rolls) : talus_none());
}

static talus_status run_read(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    if (talus_arg_count(call, "file") == 0) {
        return talus_blame(call, "file",
                           talus_fail(ctx, TALUS_ERR_USAGE, "give a tally to read"));
    }
    talus_pigs_input input;
    const talus_status status = talus_pigs_input_read(&input, report, call, ctx);
    TALUS_TRY(input.is_refused ? TALUS_OK : status);
    const talus_pigs_reading reading = talus_pigs_tally_reading(input.tally);
    talus_pigs_add_reading(report, &input,
                           reading.part_count > 0 ? "How it was read" : NULL);
    const bool is_doubtful = add_choices(report, &input, reading);
    add_menus(report, input.rules, reading);
    if (status == TALUS_OK) {
        show_counts(report, &input);
    } else {
        talus_report_answer(report, "%s.", ctx->message);
    }
    talus_report_hint(
        report,
        "To correct it: --role \"NAME=ROLE\" or --role \"column 3=ROLE\", where ROLE is "
        "counts, shares, total, ignore, "
        "team, positions, rolls or scores; --alias \"NAME=POSITION\"; --sheet NAME.");
    talus_report_fact(report, "status", NULL,
                      talus_text(status == TALUS_OK ? "read"
                                 : is_doubtful      ? "doubtful"
                                                    : "refused"));
    return TALUS_OK;
}

const talus_command talus_command_pigs_read = {
    .name = "pigs read",
    .summary = "What each row and column of a tally was taken for, and why",
    .details =
        "It also shows a tally that the other verbs refuse, with the ways to read it.",
    .example = "talus pigs read examples/team-charts.csv",
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_read,
};

/* Telling the user how the tallies were read, and what is doubtful about them. */
#include <string.h>

#include "commands/pigs/input.h"
#include "commands/pigs/solving.h"

#define MOST_NAMED 8 /* parts, in the note; the table has the rest */

/* In so few rolls in 100 does a turn end, the game is hardly one of chance. */
#define LEAST_RISK 0.02

const char *talus_pigs_setting_name(talus_pigs_setting setting)
{
    static const char *const names[] = {[TALUS_PIGS_SET_SHEET] = "sheet",
                                        [TALUS_PIGS_SET_ROLE] = "role",
                                        [TALUS_PIGS_SET_ALIAS] = "alias"};
    return names[setting];
}

const char *talus_pigs_setting_value(talus_report *report, const talus_pigs_input *input,
                                     const char *file, const char *value)
{
    return talus_arg_count(input->call, "file") > 1 && !input->hides_files
               ? talus_arena_printf(&report->arena, "%s:%s", file, value)
               : value;
}

const char *talus_pigs_rival_options(talus_report *report, const talus_pigs_input *input,
                                     const talus_pigs_doubt *doubt, size_t choice)
{
    const talus_pigs_rival_reading *rival = &doubt->choices[choice];
    const char *text = "";
    for (size_t i = 0; i < rival->value_count; i++) {
        text = talus_arena_printf(
            &report->arena, "%s%s%s \"%s\"", text, i > 0 ? " " : "",
            talus_arg_title(input->call, talus_pigs_setting_name(rival->setting)).text,
            talus_pigs_setting_value(report, input, doubt->file, rival->values[i]));
    }
    return text;
}

void talus_pigs_add_reading(talus_report *report, const talus_pigs_input *input,
                            const char *title)
{
    const talus_pigs_reading reading =
        input->tally ? talus_pigs_tally_reading(input->tally) : (talus_pigs_reading){0};
    const size_t files = talus_arg_count(input->call, "file");
    const talus_column columns[] = {{"file", files > 1 ? "File" : NULL},
                                    {"sheet", NULL},
                                    {"table", NULL},
                                    {"part", NULL},
                                    {"place", "Place"},
                                    {"name", "Name"},
                                    {"role", "Role"},
                                    {"counted", NULL},
                                    {"reason", "Why"},
                                    {"target", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "reading", title, columns, TALUS_COUNT(columns));
    for (size_t i = 0; files > 0 && i < reading.part_count; i++) {
        const talus_pigs_part *part = &reading.parts[i];
        talus_add_row(table, talus_text(part->file), talus_text(part->sheet),
                      talus_int((int64_t)part->table), talus_text(part->kind),
                      talus_text(part->place), talus_text(part->name),
                      talus_text(talus_pigs_role_name(part->role)),
                      talus_bool(part->is_counted), talus_text(part->reason),
                      talus_text(talus_pigs_setting_value(report, input, part->file,
                                                          part->target)));
    }
}

/* The file's name, unless the page is to be handed out. */
static const char *file_title(talus_report *report, const talus_pigs_input *input,
                              const char *file)
{
    const size_t count = talus_arg_count(input->call, "file");
    size_t index = 0;
    while (index + 1 < count &&
           strcmp(talus_arg_file(input->call, "file", index)->name, file) != 0) {
        index++;
    }
    return !input->hides_files ? file
           : count == 1        ? "our tally"
                        : talus_arena_printf(&report->arena, "tally %zu", index + 1);
}

static bool is_blend(const talus_pigs_input *input)
{
    return input->estimate.model == TALUS_PIGS_MODEL_PAIRS &&
           !talus_arg_given(input->call, "model") &&
           talus_pigs_tally_spare_dice(input->tally) > 0;
}

static const char *amount(talus_report *report, double count, const char *one,
                          const char *many)
{
    return talus_arena_printf(&report->arena, "%s %s",
                              talus_count_format((uint64_t)count).text,
                              count == 1 ? one : many);
}

static void describe_source(talus_report *report, const talus_pigs_input *input)
{
    const talus_pigs_estimate *estimate = &input->estimate;
    const talus_pigs_rules *rules = input->rules;
    talus_arena *arena = &report->arena;
    const size_t files = talus_arg_count(input->call, "file");
    const char *origin =
        files == 0
            ? "published by John C. Kern II (Journal of Statistics Education, 2006)"
        : files == 1
            ? talus_arena_printf(
                  arena, "in %s",
                  file_title(report, input, talus_arg_file(input->call, "file", 0)->name))
            : talus_arena_printf(arena, "in %zu %s", files,
                                 input->hides_files ? "tallies" : "files");
    const char *rolls = amount(report, estimate->rolls, "roll", "rolls");
    const bool pairs = estimate->model == TALUS_PIGS_MODEL_PAIRS;
    if (is_blend(input)) {
        talus_report_note(report,
                          "The chances come from the %s and the %s %s: the single %s "
                          "stand for the rolls that they would make.",
                          rolls,
                          amount(report, talus_pigs_tally_spare_dice(input->tally),
                                 rules->piece, rules->pieces),
                          origin, rules->pieces);
        return;
    }
    talus_report_note(
        report, "The chances come from the %s %s, by the %s model: %s.%s",
        !estimate->has_posterior ? "percentages"
        : pairs                  ? rolls
                : amount(report, estimate->pigs, rules->piece, rules->pieces),
        origin, pairs ? "pairs" : "singles",
        pairs ? "whole rolls come as they were recorded"
              : talus_arena_printf(arena, "each %s lands independently", rules->piece),
        estimate->has_posterior ? ""
                                : " Percentages do not tell how many rolls were made, so "
                                  "no interval can be given.");
}

/* The tables that were counted, or the parts with numbers that were not; "" if none. */
static const char *list_parts(talus_report *report, talus_pigs_reading reading,
                              bool is_counted)
{
    const char *text = "";
    size_t count = 0;
    for (size_t i = 0; i < reading.part_count; i++) {
        const talus_pigs_part *part = &reading.parts[i];
        const bool is_table = strcmp(part->kind, "table") == 0;
        const bool is_data =
            part->role == TALUS_PIGS_ROLE_TEAM || part->role == TALUS_PIGS_ROLE_POSITIONS;
        if (part->is_counted != is_counted ||
            (is_counted ? !is_table : !part->has_numbers || is_data) ||
            ++count > MOST_NAMED) {
            continue;
        }
        const char *name = *part->name
                               ? talus_arena_printf(&report->arena, "%s \"%.40s\"",
                                                    part->kind, part->name)
                               : part->place;
        text =
            talus_arena_printf(&report->arena, is_counted ? "%s%s%.0s%s" : "%s%s%s (%s)",
                               text, count > 1 ? ", " : "", name, part->reason);
    }
    return count > MOST_NAMED ? talus_arena_printf(&report->arena, "%s, and more", text)
                              : text;
}

/* The sentence that ends a caution which offers no reading of its own. */
static const char *how_to_correct(talus_report *report, const talus_pigs_input *input)
{
    return input->hides_files || talus_arg_count(input->call, "file") == 0
               ? ""
               : talus_arena_printf(
                     &report->arena,
                     " If the tally was misread, correct it with %s or %s.",
                     talus_arg_title(input->call, "role").text,
                     talus_arg_title(input->call, "alias").text);
}

static void add_doubt(talus_report *report, const talus_pigs_input *input,
                      const talus_pigs_doubt *doubt)
{
    const char *rest = doubt->choice_count < 2 ? how_to_correct(report, input) : "";
    for (size_t i = 0; i < doubt->choice_count; i++) {
        const talus_pigs_rival_reading *rival = &doubt->choices[i];
        rest =
            i == 0
                ? talus_arena_printf(&report->arena, " The choice made: %s (%s).%s",
                                     rival->label, rival->summary, rest)
                : talus_arena_printf(&report->arena, "%s To %s (%s), give %s.", rest,
                                     rival->label, rival->summary,
                                     talus_pigs_rival_options(report, input, doubt, i));
    }
    talus_report_caution(report, "In %s, %s.%s", file_title(report, input, doubt->file),
                         doubt->text, rest);
}

void talus_pigs_add_remarks(talus_report *report, const talus_pigs_input *input)
{
    const talus_pigs_tally *tally = input->tally;
    const talus_pigs_reading reading = talus_pigs_tally_reading(tally);
    for (size_t i = 0; i < reading.doubt_count; i++) {
        add_doubt(report, input, &reading.doubts[i]);
    }
    if (talus_pigs_tally_oddity(tally)) {
        talus_report_caution(report, "%s%s", talus_pigs_tally_oddity(tally),
                             how_to_correct(report, input));
    }
    const double risk = input->game.bust + input->game.lose_everything;
    talus_pigs_estimate own;
    talus_ctx unused = {0};
    /* Rules whose own weights make a turn that safe mean it so. */
    if (risk < LEAST_RISK &&
        (input->rules->counts ||
         (talus_pigs_estimate_init(&own, input->rules, NULL, TALUS_PIGS_MODEL_WEIGHTS, 0,
                                   &unused) == TALUS_OK &&
          own.game.bust + own.game.lose_everything >= LEAST_RISK))) {
        talus_report_caution(report,
                             "By these counts a turn can hardly be lost: the chance of a "
                             "%s is %.2f%%. A count may be missing.%s",
                             input->rules->bust_title, 100 * risk,
                             how_to_correct(report, input));
    }
    if (talus_arg_count(input->call, "file") > 0) {
        const char *left_out = list_parts(report, reading, false);
        talus_report_note(report, "Counted: %s. Left out: %s.",
                          list_parts(report, reading, true),
                          *left_out ? left_out : "nothing");
    }
    for (size_t i = 0; i < tally->remark_count; i++) {
        const char *remark = tally->remarks[i];
        for (size_t file = 0;
             input->hides_files && file < talus_arg_count(input->call, "file"); file++) {
            const char *name = talus_arg_file(input->call, "file", file)->name;
            const char *start = talus_arena_printf(&report->arena, "In %s,", name);
            if (strncmp(remark, start, strlen(start)) == 0) {
                remark = talus_arena_printf(&report->arena, "In %s,%s",
                                            file_title(report, input, name),
                                            remark + strlen(start));
            }
        }
        talus_report_note(report, "%s", remark);
    }
}

/* What the chosen model does with the data. */
static void add_model_notes(talus_report *report, const talus_pigs_input *input)
{
    const talus_pigs_rules *rules = input->rules;
    const talus_pigs_estimate *estimate = &input->estimate;
    const bool pairs = estimate->model == TALUS_PIGS_MODEL_PAIRS;
    if (pairs && input->tally->counts.mixed > 0) {
        talus_report_note(
            report,
            "Mixed rolls with no score noted were shared out among their likely scores.");
    }
    if (!estimate->has_posterior) {
        return;
    }
    const double spare = talus_pigs_tally_spare_dice(input->tally) / rules->dice;
    const double used = pairs ? estimate->rolls + (is_blend(input) ? spare : 0)
                              : estimate->pigs / rules->dice;
    if (talus_arg_given(input->call, "model") &&
        (pairs ? spare > 0 : estimate->rolls > used - spare + 0.5)) {
        talus_report_note(
            report, "This model leaves out the %s; without %s, all the data is used.",
            pairs ? talus_arena_printf(&report->arena, "single %s", rules->pieces)
                  : "rolls that have only a score",
            talus_arg_title(input->call, "model").text);
    }
    if (used < 100) {
        talus_report_note(report, "Fewer than 100 rolls give only a rough guide.");
    }
    if (rules->outcomes[0].effect == TALUS_PIGS_LOSE_EVERYTHING &&
        input->game.lose_everything * used < 0.5) {
        talus_report_note(report, "No roll that loses everything was counted, so that "
                                  "risk is probably underestimated.");
    }
}

void talus_pigs_input_show_reading(talus_report *report, const talus_pigs_input *input)
{
    if (input->tally) {
        describe_source(report, input);
        talus_pigs_add_remarks(report, input);
        add_model_notes(report, input);
    } else {
        talus_report_note(report, "The chances are those of the rules of %s.",
                          input->rules->title);
        static const char *const idle[] = {"model", "prior", "alias"};
        for (size_t i = 0; i < TALUS_COUNT(idle); i++) {
            talus_pigs_remark_idle(report, input->call, idle[i], "without a tally");
        }
    }
    talus_pigs_add_reading(report, input, NULL);
}

void talus_pigs_input_describe(talus_report *report, const talus_pigs_input *input)
{
    static const char *const models[] = {[TALUS_PIGS_MODEL_SINGLES] = "singles",
                                         [TALUS_PIGS_MODEL_PAIRS] = "pairs",
                                         [TALUS_PIGS_MODEL_WEIGHTS] = "weights"};
    talus_pigs_input_show_reading(report, input);
    talus_report_fact(
        report, "model", NULL,
        talus_text(is_blend(input) ? "both" : models[input->estimate.model]));
    talus_report_fact(report, "goal", NULL, talus_int(input->game.goal));
}

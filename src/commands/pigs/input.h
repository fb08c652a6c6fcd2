/* What every pigs verb starts from: the rules, the tally, and the game that they give. */
#ifndef TALUS_COMMANDS_PIGS_INPUT_H
#define TALUS_COMMANDS_PIGS_INPUT_H

#include <talus/pigs.h>

#include "commands/command.h"

extern const char *const talus_pigs_model_choices[];

/* The parameters of a command that takes tallies, to be listed among its own. */
#define TALUS_PIGS_TALLY_PARAMS                                                          \
    {.name = "file",                                                                     \
     .help =                                                                             \
         "Tallies or logs of rolls, to be pooled; without any, the rules' own chances",  \
     .type = TALUS_PARAM_FILE,                                                           \
     .positional = true,                                                                 \
     .repeated = true},                                                                  \
        {.name = "model",                                                                \
         .help = "Take chances only from single pigs, or only from pairs; by default "   \
                 "from both",                                                            \
         .type = TALUS_PARAM_CHOICE,                                                     \
         .choices = talus_pigs_model_choices},                                           \
        {.name = "prior",                                                                \
         .help = "Imaginary observations, spread evenly; 0 gives plain frequencies",     \
         .type = TALUS_PARAM_REAL,                                                       \
         .value_name = "W",                                                              \
         .default_text = "1",                                                            \
         .max = 1000000000},                                                             \
        {.name = "sheet",                                                                \
         .help = "Read only this sheet of a workbook, by its name or number",            \
         .type = TALUS_PARAM_TEXT,                                                       \
         .value_name = "NAME",                                                           \
         .max = 1000,                                                                    \
         .repeated = true},                                                              \
        {.name = "role",                                                                 \
         .help = "Say what a row, column or table is, such as \"Class=ignore\" or "      \
                 "\"column 3=counts\"",                                                  \
         .type = TALUS_PARAM_TEXT,                                                       \
         .value_name = "WHAT=ROLE",                                                      \
         .max = 1000,                                                                    \
         .repeated = true},                                                              \
    {                                                                                    \
        .name = "alias",                                                                 \
        .help = "Give a position another name, such as \"Haxe=Trotter\"",                \
        .type = TALUS_PARAM_TEXT, .value_name = "NAME=POSITION", .max = 1000,            \
        .repeated = true                                                                 \
    }

/* For `.shared`: those, and --rules, --goal and --position. */
extern const talus_param_list talus_pigs_input_params;

typedef struct {
    const talus_call *call;
    const talus_pigs_rules *rules;
    const talus_pigs_tally *tally; /* NULL when the rules' own weights are used */
    talus_pigs_estimate estimate;
    talus_pigs_game game; /* with --goal; not yet put through talus_pigs_game_check */
    bool is_refused;      /* after a failure: the files were at fault, not the options */
    bool hides_files;     /* set it for a page that is handed out */
} talus_pigs_input;

/* Reads the shared parameters. What `input` points to lasts as long as the report. */
TALUS_MUST_CHECK talus_status talus_pigs_input_read(talus_pigs_input *input,
                                                    talus_report *report,
                                                    talus_call *call, talus_ctx *ctx);

/* The same for TALUS_PIGS_TALLY_PARAMS alone, under rules that outlast the report. */
TALUS_MUST_CHECK talus_status talus_pigs_input_load(talus_pigs_input *input,
                                                    const talus_pigs_rules *rules,
                                                    talus_report *report,
                                                    talus_call *call, talus_ctx *ctx);

/* The names of the built-in rules, and the rules that the argument `rules` gives. */
extern const char *const talus_pigs_rule_choices[];
TALUS_MUST_CHECK talus_status talus_pigs_input_rules(talus_pigs_rules **rules,
                                                     talus_report *report,
                                                     talus_call *call, talus_ctx *ctx);

/* The chances under another prior, from the same data. */
TALUS_MUST_CHECK talus_status talus_pigs_input_estimate(talus_pigs_estimate *estimate,
                                                        const talus_pigs_input *input,
                                                        double prior, talus_ctx *ctx);

/* Adds the cautions, the notes on what was counted and left out, and the table `reading`.
 */
void talus_pigs_input_show_reading(talus_report *report, const talus_pigs_input *input);

/* That, and the facts `model` and `goal`. Call it last, so that the answer comes first.
 */
void talus_pigs_input_describe(talus_report *report, const talus_pigs_input *input);

/* Parts of the above, for `pigs read`. */

/* "sheet", "role" or "alias". */
const char *talus_pigs_setting_name(talus_pigs_setting setting);

/* A setting's value as it must be given: after the file's name, if there are several. */
const char *talus_pigs_setting_value(talus_report *report, const talus_pigs_input *input,
                                     const char *file, const char *value);

/* The options that pick a reading: --role "row 2=ignore" --role "row 3=ignore". */
const char *talus_pigs_rival_options(talus_report *report, const talus_pigs_input *input,
                                     const talus_pigs_doubt *doubt, size_t choice);

void talus_pigs_add_reading(talus_report *report, const talus_pigs_input *input,
                            const char *title);
void talus_pigs_add_remarks(talus_report *report, const talus_pigs_input *input);

#endif

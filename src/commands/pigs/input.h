/* What every pigs verb starts from: the rules, the tally, and the game that they give. */
#ifndef TALUS_COMMANDS_PIGS_INPUT_H
#define TALUS_COMMANDS_PIGS_INPUT_H

#include <talus/pigs.h>

#include "commands/command.h"

/* For `.shared`: FILE..., --rules, --goal, --model, --prior and --position. */
extern const talus_param_list talus_pigs_input_params;

typedef struct {
    const talus_pigs_rules *rules;
    const talus_pigs_tally *tally; /* NULL when the rules' own weights are used */
    talus_pigs_estimate estimate;
    talus_pigs_game game; /* with --goal; not yet put through talus_pigs_game_check */
    const char *source;   /* a sentence on where the chances came from */
} talus_pigs_input;

/* Reads the shared parameters. What `input` points to lasts as long as the report. */
TALUS_MUST_CHECK talus_status talus_pigs_input_read(talus_pigs_input *input,
                                                    talus_report *report,
                                                    talus_call *call, talus_ctx *ctx);

/*
 * Adds the note on where the chances came from, any remarks on the files, and the facts
 * `model` and `goal`. Call it last, so that the answer comes first.
 */
void talus_pigs_input_describe(talus_report *report, const talus_pigs_input *input);

#endif

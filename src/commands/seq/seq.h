/* What the `seq` commands share. */
#ifndef TALUS_COMMANDS_SEQ_H
#define TALUS_COMMANDS_SEQ_H

#include <talus/seq.h>

#include "commands/command.h"
#include "system/file.h"

extern const talus_command talus_command_seq_guess;
extern const talus_command talus_command_seq_lookup;
extern const talus_command talus_command_seq_import;
extern const talus_command talus_command_seq_prove;

/* TERMS and --column. */
extern const talus_param_list talus_seq_terms_params;

/* The caller clears the terms. With a NULL `denominator`, they must be whole. */
TALUS_MUST_CHECK talus_status talus_seq_arg_terms(talus_seq_terms *terms,
                                                  mpz_ptr denominator, talus_call *call,
                                                  talus_ctx *ctx);

/* Says what was read, and from which column if there was a choice. */
void talus_seq_report_terms(talus_report *report, const talus_seq_terms *terms);

/* Adds the plot `terms`. `fitted` is 0 if no rule was found. */
void talus_seq_plot_guess(talus_report *report, const talus_seq_guess *guess,
                          const talus_seq_terms *terms, mpz_srcptr denominator,
                          size_t fitted);

#define TALUS_SEQ_COPY_PARAM                                                             \
    {                                                                                    \
        .name = "copy",                                                                  \
        .help = "The installed copy, if not ~/.local/share/talus/oeis.txt",              \
        .type = TALUS_PARAM_PATH, .value_name = "FILE"                                   \
    }

/* Where the copy is or would be; NULL if the user has no home. The report owns it. */
const char *talus_seq_copy_path(talus_report *report, const talus_call *call);

/* Returns `status`, with the path put before a message about the contents. */
talus_status talus_seq_reading_end(talus_reading *reading, talus_status status,
                                   talus_ctx *ctx);

#endif

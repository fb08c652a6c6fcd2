/* Whether a file that is about to be written over holds something of the user's. */
#ifndef TALUS_COMMANDS_CONTENTS_H
#define TALUS_COMMANDS_CONTENTS_H

#include "render/render.h"

/* How the files that talus keeps for its users begin. */
#define TALUS_HEARTS_RECORD_MARK "talus-hearts-record"
#define TALUS_HEARTS_WEIGHTS_MARK "talus-hearts-weights"
#define TALUS_OEIS_COPY_MARK "[talus OEIS copy"

/* What is to be written. */
typedef struct {
    talus_format format;
    const char *mark; /* optional: one of the above, if it is a newer file of that kind */
    const char *opening; /* optional: its first bytes, once they are known */
} talus_successor;

/*
 * INPUT if the file is a tally, a log, a record or the like. Anything else may go, such
 * as an earlier output of talus.
 */
TALUS_MUST_CHECK talus_status talus_check_contents(const char *path,
                                                   talus_successor successor,
                                                   talus_ctx *ctx);

#endif

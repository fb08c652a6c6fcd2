/* Whole numbers separated by white space, as in every official input and output. */
#ifndef TALUS_OLYMPIAD_READER_H
#define TALUS_OLYMPIAD_READER_H

#include <gmp.h>

#include "base/context.h"

/* After the first failure every read gives its least value, so callers check once. */
typedef struct {
    const char *start;
    const char *at;
    const char *end;
    talus_status status;
    talus_ctx *ctx;
} talus_olympiad_reader;

/* Skips a byte-order mark, refuses UTF-16, and polls for cancellation. */
talus_olympiad_reader talus_olympiad_reader_begin(const char *text, size_t size,
                                                  talus_ctx *ctx);

/* Skips white space, and says whether that was all. */
bool talus_olympiad_reader_is_done(talus_olympiad_reader *reader);

/* `what` names the number in a message, as in "a cut". */
int64_t talus_olympiad_reader_int(talus_olympiad_reader *reader, const char *what,
                                  int64_t min, int64_t max);

/* A number from 1, of at most 1,000 digits. */
void talus_olympiad_reader_big(mpz_t value, talus_olympiad_reader *reader,
                               const char *what);

/* Fails with a message that starts with the current line. */
void talus_olympiad_reader_fail(talus_olympiad_reader *reader, talus_status status,
                                const char *format, ...) TALUS_PRINTF(3, 4);

/* Fails, quoting the next word as not being `what`. */
void talus_olympiad_reader_expected(talus_olympiad_reader *reader, talus_status status,
                                    const char *what);

/* Fails if anything follows `last`. Returns the final status. */
TALUS_MUST_CHECK talus_status talus_olympiad_reader_end(talus_olympiad_reader *reader,
                                                        const char *last);

#endif

/* What a user's text asks for: a pattern, and perhaps how to perform it. */
#ifndef TALUS_JUGGLE_SCRIPT_H
#define TALUS_JUGGLE_SCRIPT_H

#include "engines/juggle/pattern.h"

typedef struct {
    const char *title;     /* NULL for a bare pattern */
    const char *siteswap;  /* as written */
    const char *hands;     /* NULL for the usual ones */
    const char *ignored;   /* settings that have no effect, each followed by ", " */
    double beats_a_second; /* each number is 0 unless it was given */
    double dwell;
    double gravity;
    unsigned beats;
    talus_juggle_pattern pattern;
} talus_juggle_script;

#define TALUS_JUGGLE_SLOWEST 0.5 /* beats a second */
#define TALUS_JUGGLE_FASTEST 20.0
#define TALUS_JUGGLE_SHORTEST_DWELL 0.05
#define TALUS_JUGGLE_LONGEST_DWELL 1.95

/* tricks.c */
talus_juggle_tricks talus_juggle_load_tricks(talus_arena *arena);

/* names.c */

/* Sets `pattern` from `siteswap`. If that names a trick, the trick's settings follow. */
TALUS_MUST_CHECK talus_status talus_juggle_read_name(talus_juggle_script *script,
                                                     bool in_routine, talus_arena *arena,
                                                     talus_ctx *ctx);

/* script.c */

/* Alone, "mm" is the siteswap of two 22s; in a routine it is Mills Mess. */
TALUS_MUST_CHECK talus_status talus_juggle_read(talus_juggle_script *script,
                                                const char *text, bool in_routine,
                                                talus_arena *arena, talus_ctx *ctx);

/* The same, but INPUT unless the pattern is valid. Messages name the text. */
TALUS_MUST_CHECK talus_status talus_juggle_read_valid(talus_juggle_script *script,
                                                      const char *text, bool in_routine,
                                                      talus_arena *arena, talus_ctx *ctx);

/* INPUT unless a transition can join the two. */
TALUS_MUST_CHECK talus_status talus_juggle_check_joinable(const talus_juggle_script *a,
                                                          const talus_juggle_script *b,
                                                          talus_ctx *ctx);

/* A copy of `length` bytes without the spaces round them. */
const char *talus_juggle_trim(talus_arena *arena, const char *text, size_t length);

/* Reads a decimal such as -2.5, whatever the locale, and moves `*text` past it. */
bool talus_juggle_read_decimal(double *number, const char **text);

#endif

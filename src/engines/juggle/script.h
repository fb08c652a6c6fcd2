/* What a user's text asks for: a pattern, and perhaps how to perform it. */
#ifndef TALUS_JUGGLE_SCRIPT_H
#define TALUS_JUGGLE_SCRIPT_H

#include "engines/juggle/pattern.h"
#include "engines/juggle/xml.h"

typedef struct talus_juggle_setting {
    const char *key; /* as Juggling Lab spells it today */
    const char *value;
    bool is_ignored;
    const struct talus_juggle_setting *earlier;
} talus_juggle_setting;

/* Settings stay text until a performance reads them, so none stands in a check's way. */
typedef struct {
    const char *title;    /* NULL for a bare pattern */
    const char *siteswap; /* as written */
    const char *hands;    /* NULL for the usual ones */
    const talus_juggle_setting *settings;
    double beats_a_second; /* these two are a trick's own, or 0 */
    unsigned beats;
    talus_juggle_pattern pattern;
    const talus_juggle_xml *jml; /* a <pattern>, in place of all the above but settings */
} talus_juggle_script;

#define TALUS_JUGGLE_SLOWEST 0.01 /* beats a second */
#define TALUS_JUGGLE_FASTEST 1000.0
#define TALUS_JUGGLE_SHORTEST_DWELL 0.05
#define TALUS_JUGGLE_LONGEST_DWELL 1.95

/* tricks.c */
talus_juggle_tricks talus_juggle_load_tricks(talus_arena *arena);

/* names.c */

/* Sets `pattern` from `siteswap`. If that names a trick, the trick's settings follow. */
TALUS_MUST_CHECK talus_status talus_juggle_read_name(talus_juggle_script *script,
                                                     bool in_routine, talus_arena *arena,
                                                     talus_ctx *ctx);

/* hand_siteswap.c */

/* The script's pattern as its `hss` deals it out to hands; without one, as it is. */
TALUS_MUST_CHECK talus_status talus_juggle_deal_to_hands(
    talus_juggle_pattern *dealt, const talus_juggle_script *script, talus_ctx *ctx);

/* link.c */

/* The settings in a link to Juggling Lab's animator, decoded; NULL if it is not one. */
const char *talus_juggle_open_link(const char *text, talus_arena *arena);

/* The JML that a link's `jml` holds, compressed and in base 64. */
TALUS_MUST_CHECK talus_status talus_juggle_unpack_jml(const char **jml,
                                                      const char *packed,
                                                      talus_arena *arena, talus_ctx *ctx);

/* library.c */

/* Whether it starts as XML does, and so is no passing pattern. */
bool talus_juggle_is_jml(const char *text);

/* The one pattern of a JML text: its <pattern> or else NULL, and its settings. */
TALUS_MUST_CHECK talus_status talus_juggle_open_jml(const talus_juggle_xml **pattern,
                                                    const char **settings,
                                                    const char *text, talus_arena *arena,
                                                    talus_ctx *ctx);

/* script.c */

/* Reads the settings, and any JML, but not yet the siteswap. */
TALUS_MUST_CHECK talus_status talus_juggle_read_settings(talus_juggle_script *script,
                                                         const char *text,
                                                         talus_arena *arena,
                                                         talus_ctx *ctx);

/* The same and the siteswap. Alone "mm" is two 22s; in a routine it is Mills Mess. */
TALUS_MUST_CHECK talus_status talus_juggle_read(talus_juggle_script *script,
                                                const char *text, bool in_routine,
                                                talus_arena *arena, talus_ctx *ctx);

/* The same, but INPUT unless the pattern is valid. Messages name the text. */
TALUS_MUST_CHECK talus_status talus_juggle_read_valid(talus_juggle_script *script,
                                                      const char *text, bool in_routine,
                                                      talus_arena *arena, talus_ctx *ctx);

/* Adds each "key=value" between semicolons to `settings`, whatever its key. */
void talus_juggle_split_settings(const talus_juggle_setting **settings, const char *text,
                                 talus_arena *arena);

/* The last value given; NULL if there is none, or it is empty. */
const char *talus_juggle_setting_text(const talus_juggle_setting *settings,
                                      const char *key);

/* Each leaves its output alone if the setting is not given. */
TALUS_MUST_CHECK talus_status
talus_juggle_setting_number(double *number, const talus_juggle_setting *settings,
                            const char *key, double least, double most, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_juggle_setting_truth(
    bool *truth, const talus_juggle_setting *settings, const char *key, talus_ctx *ctx);

/* INPUT unless a transition can join the two. */
TALUS_MUST_CHECK talus_status talus_juggle_check_joinable(const talus_juggle_script *a,
                                                          const talus_juggle_script *b,
                                                          talus_ctx *ctx);

/* A copy of `length` bytes without the spaces round them. */
const char *talus_juggle_trim(talus_arena *arena, const char *text, size_t length);

/* Reads a decimal such as -2.5, whatever the locale, and moves `*text` past it. */
bool talus_juggle_read_decimal(double *number, const char **text);

/* Whether `text`, in any letter case, starts with the small letters `start`. */
bool talus_juggle_starts_as(const char *text, const char *start);

/* Moves past any of `letters`, and white space. */
void talus_juggle_skip(const char **text, const char *letters);

#endif

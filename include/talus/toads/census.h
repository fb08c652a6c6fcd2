/*
 * Counts every Toads and Frogs board up to a length by its outcome, exactly.
 *
 * No move changes the number of toads or of frogs, so the boards fall into classes that
 * are counted apart. A class is the unit of a checkpoint, a thread and a machine.
 */
#ifndef TALUS_TOADS_CENSUS_H
#define TALUS_TOADS_CENSUS_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_TOADS_CENSUS_MAX_LENGTH 32
#define TALUS_TOADS_CENSUS_MAX_CLASSES 289

typedef struct {
    uint64_t zero;     /* whoever moves first loses */
    uint64_t positive; /* Toads win, whoever starts */
    uint64_t negative; /* Frogs win, whoever starts */
    uint64_t fuzzy;    /* whoever moves first wins */
} talus_toads_tally;

/* A census, finished or not. Plain data, so it may be copied or sent. */
typedef struct {
    unsigned length;
    /* Classes are numbered from the largest. Numbers that no class has are `true`. */
    bool counted[TALUS_TOADS_CENSUS_MAX_CLASSES];
    /* By length, from 1, over the classes counted so far. */
    talus_toads_tally lengths[TALUS_TOADS_CENSUS_MAX_LENGTH + 1];
} talus_toads_census;

/* The share of one class in a census. */
typedef struct {
    size_t number;
    talus_toads_tally lengths[TALUS_TOADS_CENSUS_MAX_LENGTH + 1];
} talus_toads_census_part;

/*
 * For saving a census as it goes, or sharing it out. Each is optional. These and the
 * context's `on_progress` run one at a time, and may read or add to the census.
 */
typedef struct {
    /* The number of a class to count, or TALUS_TOADS_CENSUS_MAX_CLASSES for no more. */
    size_t (*next_class)(void *user);
    /* Called once `part` is in the census. A failure ends the run. */
    talus_status (*on_counted)(void *user, const talus_toads_census_part *part,
                               talus_ctx *ctx);
    void *user;
} talus_toads_census_hooks;

/* Starts a census with nothing counted. Errors: LIMIT (length outside 1..MAX_LENGTH). */
TALUS_API TALUS_MUST_CHECK talus_status
talus_toads_census_init(talus_toads_census *census, unsigned length, talus_ctx *ctx);

/*
 * Sets the memory that a run will use, and its threads: those of the context, or as many
 * as fit in its memory. Errors: LIMIT (even one does not fit), MEMORY. Takes no time.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_census_plan(uint64_t *bytes,
                                                                unsigned *threads,
                                                                unsigned length,
                                                                talus_ctx *ctx);

/*
 * Counts the classes that are left. `hooks` may be NULL. After a failure the census
 * holds the classes that were finished, and another run carries on from them.
 *
 * Errors: LIMIT, MEMORY, CANCELLED, and those of `on_counted`.
 * Cost: time grows as 3^length, and memory a little slower.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_census_run(
    talus_toads_census *census, const talus_toads_census_hooks *hooks, talus_ctx *ctx);

/* Adds a class counted elsewhere for the same length, unless the census has it. */
TALUS_API void talus_toads_census_add(talus_toads_census *census,
                                      const talus_toads_census_part *part);

/* The share of the longest boards that is counted: exactly 1 when the census is done. */
TALUS_API double talus_toads_census_progress(const talus_toads_census *census);

/* Sets `text` to a checkpoint in JSON, for the caller to free. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_toads_census_format(char **text, const talus_toads_census *census, talus_ctx *ctx);

/* Reads a checkpoint. Errors: INPUT (not one, a newer version, or sums that are off). */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_census_parse(
    talus_toads_census *census, const char *text, size_t size, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif

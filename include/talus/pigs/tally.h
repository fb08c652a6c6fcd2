/* Counts of how the pigs landed, pooled from charts and logs (docs/tallies.md). */
#ifndef TALUS_PIGS_TALLY_H
#define TALUS_PIGS_TALLY_H

#include <talus/pigs/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_COUNT 1e15
#define TALUS_PIGS_MAX_TEAMS 1000 /* past this, teams are pooled but not listed */

/* Whole numbers, unless `only_shares`. Indices are those of the rules. */
typedef struct {
    double faces[TALUS_PIGS_MAX_FACES];       /* Chart I: single pigs */
    double outcomes[TALUS_PIGS_MAX_OUTCOMES]; /* Chart II: whole rolls */
    double mixed; /* more rolls, known only to be of unlike faces that both score */
    /* The rolls of two dice whose faces are both known, as [first][second]. */
    double pairs[TALUS_PIGS_MAX_FACES][TALUS_PIGS_MAX_FACES];
    bool only_shares; /* from percentages, so the size of the sample is unknown */
} talus_pigs_counts;

typedef struct {
    const char *name;
    double faces[TALUS_PIGS_MAX_FACES];
    double rolls;
} talus_pigs_team;

/* Made only by the library, and to be read only. */
typedef struct {
    const talus_pigs_rules *rules;
    talus_pigs_counts counts;
    const talus_pigs_team *teams; /* in order of first appearance */
    size_t team_count;
    const char *const *remarks; /* sentences on what was checked, assumed or left out */
    size_t remark_count;
} talus_pigs_tally;

/* An empty tally, to be freed before `rules` are. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_tally_new(
    talus_pigs_tally **tally, const talus_pigs_rules *rules, talus_ctx *ctx);

TALUS_API void talus_pigs_tally_free(talus_pigs_tally *tally);

/*
 * Adds a file's charts and logs. `name` is for messages and remarks. After a failure the
 * tally can only be freed. Errors: INPUT (with the cell), LIMIT, MEMORY, CANCELLED.
 * Cost: linear in `size`.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_tally_read(talus_pigs_tally *tally,
                                                              const char *name,
                                                              const void *bytes,
                                                              size_t size,
                                                              talus_ctx *ctx);

/* Adds the built-in counts that the rules name. Errors: INPUT (they name none), MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_tally_read_builtin(talus_pigs_tally *tally, talus_ctx *ctx);

/* Counts a roll `times` times. `faces` holds the index of a face for each die. */
TALUS_API void talus_pigs_count_roll(talus_pigs_counts *counts,
                                     const talus_pigs_rules *rules, const size_t *faces,
                                     double times);

#ifdef __cplusplus
}
#endif
#endif

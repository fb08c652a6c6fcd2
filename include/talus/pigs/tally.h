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
 * tally's counts mean nothing, but its reading shows how far it got. Errors: INPUT (with
 * the cell, or a doubt that changes the advice), LIMIT, MEMORY, CANCELLED.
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

/* What a user can say about the files. Each may begin with a file's name and a colon. */
typedef enum {
    TALUS_PIGS_SET_SHEET, /* a name or a number: read only such sheets */
    TALUS_PIGS_SET_ROLE,  /* "Class=ignore", "column 3=counts", "table 2 row 5=total" */
    TALUS_PIGS_SET_ALIAS  /* "Haxe=Trotter" */
} talus_pigs_setting;

#define TALUS_PIGS_MAX_SETTINGS 1000

/* Call before reading. The text is copied. Errors: INPUT, LIMIT, MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_tally_set(talus_pigs_tally *tally,
                                                             talus_pigs_setting setting,
                                                             const char *text,
                                                             talus_ctx *ctx);

/* After reading: the first such sheet or role that fitted nothing, or NULL. */
TALUS_API const char *talus_pigs_tally_unused(const talus_pigs_tally *tally,
                                              talus_pigs_setting setting);

typedef enum {
    TALUS_PIGS_ROLE_COUNTS,
    TALUS_PIGS_ROLE_SHARES,
    TALUS_PIGS_ROLE_TOTAL,
    TALUS_PIGS_ROLE_IGNORE,
    TALUS_PIGS_ROLE_TEAM,
    TALUS_PIGS_ROLE_POSITIONS, /* a chart's names for what was counted */
    TALUS_PIGS_ROLE_ROLLS,     /* a log: each cell is a die or a roll */
    TALUS_PIGS_ROLE_SCORES     /* a log: each cell is the points of a roll */
} talus_pigs_role;

/* The word that a setting uses for it; NULL past the last role. */
TALUS_API const char *talus_pigs_role_name(talus_pigs_role role);

/* A sheet, table, row or column, and what was made of it. */
typedef struct {
    const char *file;
    const char *sheet;  /* "" in a text file */
    size_t table;       /* from 1 in each file; 0 for a sheet */
    const char *kind;   /* "sheet", "table", "row" or "column" */
    const char *place;  /* "column 3" */
    const char *name;   /* its heading, or "" */
    const char *target; /* what a role calls it, within its file */
    const char *reason;
    talus_pigs_role role;
    bool is_counted;
    bool has_numbers;
} talus_pigs_part;

/* One way to read a doubtful file, and the settings that pick it within that file. */
typedef struct {
    const char *label;   /* "count only Class" */
    const char *summary; /* "1,000 pigs, hold at 21" */
    talus_pigs_setting setting;
    const char *const *values;
    size_t value_count;
} talus_pigs_rival_reading;

/* The first choice was taken, unless the doubt is open. There may be none. */
typedef struct {
    const char *file;
    const char *text;
    const talus_pigs_rival_reading *choices;
    size_t choice_count;
    bool is_open; /* the choices give different advice, so the file was refused */
} talus_pigs_doubt;

typedef struct {
    const char *name;
    const char *nearest; /* the title of the position that it likely means, or "" */
    bool may_be_new;     /* the commonest positions have counts of their own */
} talus_pigs_unknown;

/* Made only by the library, and to be read only. A long table lists only some parts. */
typedef struct {
    const talus_pigs_part *parts;
    size_t part_count;
    const talus_pigs_doubt *doubts;
    size_t doubt_count;
    const talus_pigs_unknown *unknowns; /* names for which a file was refused */
    size_t unknown_count;
} talus_pigs_reading;

/* It lasts until the tally next changes. */
TALUS_API talus_pigs_reading talus_pigs_tally_reading(const talus_pigs_tally *tally);

/* A sentence if the pooled counts are such as real dice hardly give; else NULL. */
TALUS_API const char *talus_pigs_tally_oddity(const talus_pigs_tally *tally);

/*
 * How many dice of Chart I belong to no roll that was counted whole. The two charts of
 * one file are taken to be of the same rolls, and so are charts of about the same size.
 */
TALUS_API double talus_pigs_tally_spare_dice(const talus_pigs_tally *tally);

/* Counts a roll `times` times. `faces` holds the index of a face for each die. */
TALUS_API void talus_pigs_count_roll(talus_pigs_counts *counts,
                                     const talus_pigs_rules *rules, const size_t *faces,
                                     double times);

#ifdef __cplusplus
}
#endif
#endif

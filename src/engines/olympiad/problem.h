/* What each of the five problems supplies, so that one judge serves them all. */
#ifndef TALUS_OLYMPIAD_PROBLEM_H
#define TALUS_OLYMPIAD_PROBLEM_H

#include <talus/olympiad.h>

#include "base/buffer.h"
#include "engines/olympiad/reader.h"

enum {
    TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL = 63,
    TALUS_OLYMPIAD_BLOCKS_OFFICIAL_LARGEST = 9,
    TALUS_OLYMPIAD_CAVE_OFFICIAL_WALL = 49999
};

typedef struct {
    /* Holds an input to the official bounds. The other two may then rely on them. */
    talus_status (*validate)(const char *input, size_t size, talus_ctx *ctx);
    talus_status (*answer)(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx);
    /* INPUT or LIMIT for a wrong output. NULL where only one output is right. */
    talus_status (*check)(talus_olympiad_reader *output, const char *input, size_t size,
                          talus_ctx *ctx);
} talus_olympiad_problem_rules;

extern const talus_olympiad_problem_rules talus_olympiad_squares_rules;
extern const talus_olympiad_problem_rules talus_olympiad_blocks_rules;
extern const talus_olympiad_problem_rules talus_olympiad_river_rules;
extern const talus_olympiad_problem_rules talus_olympiad_spies_rules;
extern const talus_olympiad_problem_rules talus_olympiad_cave_rules;

/* INPUT if `problem` is none of the five. */
TALUS_MUST_CHECK talus_status
talus_olympiad_problem_is_known(talus_olympiad_problem problem, talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_olympiad_problem_validate(
    talus_olympiad_problem problem, const char *input, size_t size, talus_ctx *ctx);

/* An input as its numbers. Start at {0}. Without memory `failed` is set. */
typedef struct {
    int64_t *items;
    size_t count;
    size_t capacity;
    bool failed;
} talus_olympiad_case_numbers;

void talus_olympiad_case_add(talus_olympiad_case_numbers *numbers, int64_t value);

/* The numbers in the problem's official lines, for the caller to free. */
TALUS_MUST_CHECK talus_status
talus_olympiad_case_format(char **text, talus_olympiad_problem problem,
                           const talus_olympiad_case_numbers *numbers, talus_ctx *ctx);

#endif

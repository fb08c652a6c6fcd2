/* What each of the five problems supplies, so that one judge serves them all. */
#ifndef TALUS_OLYMPIAD_PROBLEM_H
#define TALUS_OLYMPIAD_PROBLEM_H

#include <talus/olympiad.h>

#include "base/buffer.h"
#include "engines/olympiad/reader.h"

enum {
    TALUS_BLOCKS_OFFICIAL_TOTAL = 63,
    TALUS_BLOCKS_OFFICIAL_LARGEST = 9,
    TALUS_CAVE_OFFICIAL_WALL = 49999
};

typedef struct {
    /* Holds an input to the official bounds. The other two may then rely on them. */
    talus_status (*validate)(const char *input, size_t size, talus_ctx *ctx);
    talus_status (*answer)(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx);
    /* INPUT or LIMIT for a wrong output. NULL where only one output is right. */
    talus_status (*check)(talus_reader *output, const char *input, size_t size,
                          talus_ctx *ctx);
} talus_problem_rules;

extern const talus_problem_rules talus_squares_rules;
extern const talus_problem_rules talus_blocks_rules;
extern const talus_problem_rules talus_river_rules;
extern const talus_problem_rules talus_spies_rules;
extern const talus_problem_rules talus_cave_rules;

/* INPUT if `problem` is none of the five. */
TALUS_MUST_CHECK talus_status talus_problem_is_known(talus_olympiad_problem problem,
                                                     talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_problem_validate(talus_olympiad_problem problem,
                                                     const char *input, size_t size,
                                                     talus_ctx *ctx);

/* An input as its numbers. Start at {0}. Without memory `failed` is set. */
typedef struct {
    int64_t *items;
    size_t count;
    size_t capacity;
    bool failed;
} talus_case_numbers;

void talus_case_add(talus_case_numbers *numbers, int64_t value);

/* The numbers in the problem's official lines, for the caller to free. */
TALUS_MUST_CHECK talus_status talus_case_format(char **text,
                                                talus_olympiad_problem problem,
                                                const talus_case_numbers *numbers,
                                                talus_ctx *ctx);

#endif

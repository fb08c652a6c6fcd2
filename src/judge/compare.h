/* The default comparison of Kattis and ICPC packages: word by word. */
#ifndef TALUS_JUDGE_COMPARE_H
#define TALUS_JUDGE_COMPARE_H

#include "base/buffer.h"

typedef struct {
    bool minds_case;
    bool minds_space;
    bool has_tolerance; /* a number may then be off by either of these */
    double absolute;
    double relative;
} talus_comparison;

/* Reads flags such as "case_sensitive float_tolerance 1e-6", as words up to NULL. */
TALUS_MUST_CHECK talus_status talus_comparison_parse(talus_comparison *rules,
                                                     const char *const *flags,
                                                     talus_ctx *ctx);

/*
 * If they differ, the context's message says where. Only a finite decimal counts as a
 * number, so "nan" and "inf" match nothing but themselves.
 */
bool talus_comparison_accepts(const talus_comparison *rules, const talus_buffer *output,
                              const talus_buffer *answer, talus_ctx *ctx);

#endif

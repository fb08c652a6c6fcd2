/* A problem to judge against: built in, a folder of cases, or a Kattis/ICPC package. */
#ifndef TALUS_JUDGE_PROBLEM_H
#define TALUS_JUDGE_PROBLEM_H

#include <talus/olympiad.h>

#include "base/buffer.h"
#include "judge/folder.h"
#include "judge/run.h"
#include "judge/settings.h"

enum {
    TALUS_JUDGE_USUAL_SEED = 2009,
    TALUS_JUDGE_LARGEST_FILE = 256000000
};

/* Its statement, sample and Python programs are in data/judge/NAME/. */
typedef struct {
    const char *name;
    const char *title;
    talus_olympiad_problem id;
    bool has_many_answers;
} talus_built_in;

extern const talus_built_in talus_built_ins[TALUS_OLYMPIAD_CAVE + 1];

/* In any letter case; NULL if there is none of that name. */
const talus_built_in *talus_built_in_find(const char *name);

/* The text of data/judge/FOLDER/FILE, which must exist. */
const char *talus_built_in_file(const char *folder, const char *file);

typedef struct {
    const char *name;
    const char *input_path; /* the rest is unused in a built-in problem */
    const char *answer_path;
    const talus_flags *flags;
} talus_judge_case;

typedef struct {
    const talus_built_in *built_in; /* NULL for a folder */
    uint64_t seed;
    talus_run_limits limits;
    talus_judge_case *cases;
    size_t case_count;
    talus_folder_list validators;
} talus_judge_problem;

/* What applies where a problem sets no limits. */
extern const talus_run_limits talus_judge_usual_limits;

/* Both keep everything in `arena`. */
TALUS_MUST_CHECK talus_status talus_judge_problem_generate(talus_judge_problem *problem,
                                                           talus_arena *arena,
                                                           const talus_built_in *built_in,
                                                           uint64_t seed, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_judge_problem_open(talus_judge_problem *problem,
                                                       talus_arena *arena,
                                                       const char *folder,
                                                       talus_ctx *ctx);

/* Replaces `input` by that of a case. */
TALUS_MUST_CHECK talus_status
talus_judge_problem_input(talus_buffer *input, const talus_judge_problem *problem,
                          size_t index, talus_ctx *ctx);

#endif

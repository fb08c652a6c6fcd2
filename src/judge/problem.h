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
    TALUS_JUDGE_LARGEST_FILE = 256000000,
    TALUS_JUDGE_MOST_REMARKS = 20
};

/* Its statement, sample and Python programs are in data/judge/NAME/. */
typedef struct {
    const char *name;
    talus_olympiad_problem id;
    bool has_many_answers;
} talus_built_in;

extern const talus_built_in talus_built_ins[TALUS_OLYMPIAD_CAVE + 1];

/* In any letter case; NULL if there is none of that name. */
const talus_built_in *talus_built_in_find(const char *name);

/* The text of data/judge/FOLDER/FILE, which must exist. */
const char *talus_built_in_file(const char *folder, const char *file);

/* A folder in a package's data/, or that folder itself, whose name is "". */
typedef struct talus_judge_group {
    const char *name;
    const struct talus_judge_group *parent;
    bool has_file; /* of settings, which is what makes it a group in the later formats */
    talus_data_settings settings;
} talus_judge_group;

typedef struct {
    const char *name;
    const char *input_path; /* the rest is unused in a built-in problem */
    const char *answer_path;
    const char *files; /* a folder to copy to where the solution starts, or NULL */
    const talus_judge_group *group;
    const talus_data_settings *settings;
} talus_judge_case;

typedef struct {
    const talus_built_in *built_in; /* NULL for a folder */
    uint64_t seed;
    const char *package; /* its folder, if it is one */
    talus_settings settings;
    talus_run_limits limits;
    const char *time_source; /* where the time limit came from; NULL if it is unstated */
    talus_judge_case *cases; /* those of one group are together */
    size_t case_count;
    size_t group_count;
    bool has_grading; /* its scores follow the legacy format's rules */
    talus_folder_list validators;
    const talus_yaml *submissions;
    /* Sentences on what in the package is not honoured. */
    const char *remarks[TALUS_JUDGE_MOST_REMARKS];
    size_t remark_count;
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

/* Keeps the pointer. Past the limit, the last remark says that there are more. */
void talus_judge_remark(talus_judge_problem *problem, const char *sentence);

/* Replaces `input` by that of a case. */
TALUS_MUST_CHECK talus_status
talus_judge_problem_input(talus_buffer *input, const talus_judge_problem *problem,
                          size_t index, talus_ctx *ctx);

#endif

#include "judge/problem.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/text.h"

enum {
    CASES_IN_A_LEVEL = 4 /* one of each shape that the generator has */
};

const talus_built_in talus_built_ins[] = {
    {"squares", TALUS_OLYMPIAD_SQUARES, false}, {"blocks", TALUS_OLYMPIAD_BLOCKS, false},
    {"river", TALUS_OLYMPIAD_RIVER, true},      {"spies", TALUS_OLYMPIAD_SPIES, true},
    {"cave", TALUS_OLYMPIAD_CAVE, true},
};

const talus_run_limits talus_judge_usual_limits = {
    .seconds = 2,
    .memory = 256 * TALUS_MEGABYTE,
    .output = 64 * TALUS_MEGABYTE,
    .processes = 64,
};

const talus_built_in *talus_built_in_find(const char *name)
{
    for (size_t i = 0; i < TALUS_COUNT(talus_built_ins); i++) {
        if (talus_text_equal_folded(name, talus_built_ins[i].name)) {
            return &talus_built_ins[i];
        }
    }
    return NULL;
}

const char *talus_built_in_file(const char *folder, const char *file)
{
    char name[80];
    snprintf(name, sizeof name, "judge/%s/%s", folder, file);
    const talus_embedded_file *found = talus_embedded_find(talus_data_files, name);
    assert(found);
    return found->bytes;
}

talus_status talus_judge_problem_generate(talus_judge_problem *problem,
                                          talus_arena *arena,
                                          const talus_built_in *built_in, uint64_t seed,
                                          talus_ctx *ctx)
{
    const size_t count = 1 + TALUS_OLYMPIAD_LEVELS * CASES_IN_A_LEVEL;
    talus_judge_case *cases = talus_arena_allocate(arena, count, sizeof *cases);
    for (size_t i = 0; cases && i < count; i++) {
        cases[i].name =
            i == 0 ? "sample/1" : talus_arena_printf(arena, "secret/%02zu", i);
    }
    *problem = (talus_judge_problem){
        .built_in = built_in,
        .seed = seed,
        .limits = talus_judge_usual_limits,
        .cases = cases,
        .case_count = count,
    };
    return arena->failed ? talus_fail_memory(ctx, "the cases") : TALUS_OK;
}

void talus_judge_remark(talus_judge_problem *problem, const char *sentence)
{
    if (problem->remark_count < TALUS_JUDGE_MOST_REMARKS) {
        problem->remarks[problem->remark_count++] = sentence;
    } else {
        problem->remarks[TALUS_JUDGE_MOST_REMARKS - 1] =
            "More of the package is not honoured than can be listed here.";
    }
}

talus_status talus_judge_problem_input(talus_buffer *input,
                                       const talus_judge_problem *problem, size_t index,
                                       talus_ctx *ctx)
{
    const talus_built_in *built_in = problem->built_in;
    if (!built_in) {
        return talus_path_read_text(input, problem->cases[index].input_path,
                                    TALUS_JUDGE_LARGEST_FILE, ctx);
    }
    char *made = NULL;
    const talus_status status =
        index == 0 ? TALUS_OK
                   : talus_olympiad_generate(&made, built_in->id,
                                             (unsigned)(index - 1) / CASES_IN_A_LEVEL,
                                             problem->seed, index - 1, ctx);
    talus_buffer_truncate(input, 0);
    talus_buffer_add_text(input,
                          made ? made : talus_built_in_file(built_in->name, "sample.in"));
    free(made);
    return status == TALUS_OK && input->failed ? talus_fail_memory(ctx, "a case")
                                               : status;
}

/* Writes a built-in problem as a Kattis/ICPC package, with validators in Python. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): for mkdtemp */
#define _DARWIN_C_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/random.h>
#include <unistd.h>

#include "base/context.h"
#include "judge/judge.h"

/* After a failure, adding does nothing. */
typedef struct {
    const talus_judge_problem *problem;
    const char *folder;
    talus_arena arena;
    talus_status status;
    talus_ctx *ctx;
} package;

static void add_file(package *draft, const char *name, const char *text)
{
    const char *path = talus_arena_printf(&draft->arena, "%s/%s", draft->folder, name);
    TALUS_THEN(draft->status, talus_folder_make_above(path, draft->ctx));
    if (draft->status == TALUS_OK) {
        draft->status = draft->arena.failed
                            ? talus_fail_memory(draft->ctx, "the package")
                            : talus_path_write(path, text, strlen(text), draft->ctx);
    }
}

/* The identifier follows from the problem and the seed, so that an export repeats. */
static void add_settings(package *draft)
{
    const talus_judge_problem *problem = draft->problem;
    talus_rng rng;
    talus_rng_init(&rng, problem->seed, UINT64_MAX - problem->built_in->id);
    const uint64_t high = talus_rng_next(&rng);
    const uint64_t low = talus_rng_next(&rng);
    const char *uuid = talus_arena_printf(
        &draft->arena,
        "%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64,
        high >> 32, high >> 16 & 0xFFFF, high & 0xFFF, low >> 52, low & 0xFFFFFFFFFFFF);
    add_file(draft, "problem.yaml",
             talus_arena_printf(
                 &draft->arena,
                 "# Written by talus, with cases from seed %" PRIu64 ".\n"
                 "problem_format_version: 2023-07-draft\n"
                 "type: pass-fail\n"
                 "name: %s\n"
                 "uuid: %s\n"
                 "source: After the British Informatics Olympiad final, 2009\n"
                 "limits:\n"
                 "  time_limit: %g\n"
                 "  memory: %" PRIu64 "\n"
                 "  output: %" PRIu64 "\n",
                 problem->seed, talus_olympiad_title(problem->built_in->id), uuid,
                 problem->limits.seconds, problem->limits.memory / TALUS_MEGABYTE,
                 problem->limits.output / TALUS_MEGABYTE));
}

/* A validator is the problem's rules between a shared opening and a shared ending. */
static void add_validator(package *draft, const char *name, const char *ending)
{
    add_file(draft, name,
             talus_arena_printf(
                 &draft->arena, "%s\n\n%s\n\n%s",
                 talus_built_in_file("validator", "opening.py"),
                 talus_built_in_file(draft->problem->built_in->name, "rules.py"),
                 talus_built_in_file("validator", ending)));
}

static void add_cases(package *draft)
{
    const talus_judge_problem *problem = draft->problem;
    talus_buffer input = {0};
    for (size_t i = 0; i < problem->case_count && draft->status == TALUS_OK; i++) {
        talus_progress(draft->ctx, "writing cases",
                       (double)i / (double)problem->case_count);
        char *answer = NULL;
        draft->status = talus_judge_problem_input(&input, problem, i, draft->ctx);
        if (draft->status == TALUS_OK) {
            draft->status = talus_olympiad_answer(&answer, problem->built_in->id,
                                                  input.bytes, input.length, draft->ctx);
        }
        if (answer) {
            const char *name = problem->cases[i].name;
            add_file(draft, talus_arena_printf(&draft->arena, "data/%s.in", name),
                     input.bytes);
            add_file(draft, talus_arena_printf(&draft->arena, "data/%s.ans", name),
                     answer);
        }
        free(answer);
    }
    talus_buffer_clear(&input);
}

static void fill(package *draft)
{
    const talus_built_in *built_in = draft->problem->built_in;
    add_settings(draft);
    add_file(draft, "statement/problem.en.md",
             talus_built_in_file(built_in->name, "statement.md"));
    add_file(draft, "submissions/accepted/solution.py",
             talus_built_in_file(built_in->name, "solution.py"));
    add_validator(draft, "input_validators/validate.py", "input.py");
    if (built_in->has_many_answers) {
        add_validator(draft, "output_validator/validate.py", "output.py");
    }
    add_cases(draft);
}

static talus_status check_vacant(const char *folder, talus_arena *arena, talus_ctx *ctx)
{
    talus_folder_list entries = {0};
    if (access(folder, F_OK) != 0 ||
        (talus_path_is_folder(folder) &&
         talus_folder_read(&entries, arena, folder, false, ctx) == TALUS_OK &&
         entries.count == 0)) {
        return TALUS_OK;
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "%.300s is already there; name a new folder",
                      folder);
}

/* The package is written beside its place, and moved there only when it is whole. */
talus_status talus_judge_export(const talus_judge_problem *problem, const char *folder,
                                talus_ctx *ctx)
{
    package draft = {.problem = problem, .ctx = ctx};
    draft.status = check_vacant(folder, &draft.arena, ctx);
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    const char *pattern =
        talus_arena_printf(&draft.arena, "%.*s.part-XXXXXX", (int)length, folder);
    char *holder = talus_arena_copy(&draft.arena, pattern, strlen(pattern));
    if (draft.status == TALUS_OK && (!holder || !mkdtemp(holder))) {
        draft.status = talus_fail(ctx, TALUS_ERR_IO, "cannot make %.300s: %s", folder,
                                  strerror(errno));
    }
    if (draft.status == TALUS_OK) {
        draft.folder = talus_arena_printf(&draft.arena, "%s/package", holder);
        draft.status = talus_folder_make(draft.folder, ctx);
        fill(&draft);
        if (draft.status == TALUS_OK && rename(draft.folder, folder) != 0) {
            draft.status = talus_fail(ctx, TALUS_ERR_IO, "cannot make %.300s: %s", folder,
                                      strerror(errno));
        }
        talus_folder_remove(holder);
    }
    talus_arena_clear(&draft.arena);
    return draft.status;
}

/* Reads a folder of cases, which may be a Kattis/ICPC problem package. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/text.h"
#include "judge/problem.h"

enum {
    LARGEST_SETTINGS = 65536,
    PACKAGE_MEMORY = 2048 /* MiB: the format's default */
};

typedef struct {
    talus_judge_problem *problem;
    const char *root; /* a case's name is its path below this */
    bool is_package;
    talus_settings settings;
    talus_arena *arena;
    talus_ctx *ctx;
} loader;

static const char *join(const loader *load, const char *folder, const char *name)
{
    return talus_arena_printf(load->arena, "%s/%s", folder, name);
}

/* A missing file sets nothing. */
static talus_status read_settings(talus_settings *settings, const loader *load,
                                  const char *path)
{
    *settings = (talus_settings){0};
    if (!talus_path_is_file(path)) {
        return TALUS_OK;
    }
    talus_buffer text = {0};
    talus_status status = talus_path_read_text(&text, path, LARGEST_SETTINGS, load->ctx);
    if (status == TALUS_OK) {
        status = talus_settings_parse(settings, load->arena, talus_buffer_text(&text),
                                      text.length, load->ctx);
        if (status != TALUS_OK) {
            talus_place_message(load->ctx, "%.200s", path);
        }
    }
    talus_buffer_clear(&text);
    return status;
}

/* The problem's flags, then those of the case's own file or of its nearest group. */
static talus_status find_flags(const talus_flags **flags, const loader *load,
                               const char *stem)
{
    static const char *const group_files[] = {"test_group.yaml", "testdata.yaml"};
    talus_settings nearest;
    talus_status status =
        read_settings(&nearest, load, talus_arena_printf(load->arena, "%s.yaml", stem));
    for (size_t end = strlen(stem); end-- > strlen(load->root);) {
        for (size_t i = 0; i < TALUS_COUNT(group_files) && stem[end] == '/'; i++) {
            if (status == TALUS_OK && !nearest.has_flags) {
                status =
                    read_settings(&nearest, load,
                                  talus_arena_printf(load->arena, "%.*s/%s", (int)end,
                                                     stem, group_files[i]));
            }
        }
    }
    talus_flags all = load->settings.flags;
    if (status == TALUS_OK && all.count + nearest.flags.count > TALUS_MOST_FLAGS) {
        status = talus_fail(load->ctx, TALUS_ERR_LIMIT, "%.300s has more than %d flags",
                            stem, TALUS_MOST_FLAGS);
    }
    for (size_t i = 0; i < nearest.flags.count && status == TALUS_OK; i++) {
        all.words[all.count++] = nearest.flags.words[i];
    }
    *flags = talus_arena_copy(load->arena, &all, sizeof all);
    return status;
}

static talus_status add_case(loader *load, const char *input_path)
{
    static const char *const endings[] = {".ans", ".out", ".ANS", ".OUT"};
    static const talus_flags no_flags;
    const char *stem = talus_arena_printf(load->arena, "%.*s",
                                          (int)(strlen(input_path) - 3), input_path);
    if (load->arena->failed) {
        return talus_fail_memory(load->ctx, "the cases");
    }
    talus_judge_case *added = &load->problem->cases[load->problem->case_count++];
    *added =
        (talus_judge_case){stem + strlen(load->root) + 1, input_path, NULL, &no_flags};
    for (size_t i = 0; i < TALUS_COUNT(endings) && !added->answer_path; i++) {
        const char *path = talus_arena_printf(load->arena, "%s%s", stem, endings[i]);
        added->answer_path = talus_path_is_file(path) ? path : NULL;
    }
    if (!added->answer_path) {
        return talus_fail(load->ctx, TALUS_ERR_INPUT,
                          "%.300s has no .ans or .out file beside it", input_path);
    }
    return load->is_package ? find_flags(&added->flags, load, stem) : TALUS_OK;
}

/* The other folders of a package's data/ hold cases for testing its validators. */
static bool is_case(const loader *load, const char *path)
{
    const char *name = path + strlen(load->root);
    return talus_text_equal_folded(talus_path_ending(path), ".in") &&
           (!load->is_package || strncmp(name, "/sample/", 8) == 0 ||
            strncmp(name, "/secret/", 8) == 0);
}

static talus_status find_cases(loader *load)
{
    talus_folder_list files;
    TALUS_TRY(talus_folder_read(&files, load->arena, load->root, true, load->ctx));
    load->problem->cases =
        talus_arena_allocate(load->arena, files.count + 1, sizeof *load->problem->cases);
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < files.count && status == TALUS_OK; i++) {
        status =
            is_case(load, files.paths[i]) ? add_case(load, files.paths[i]) : TALUS_OK;
    }
    if (status == TALUS_OK && load->problem->case_count == 0) {
        return talus_fail(load->ctx, TALUS_ERR_INPUT,
                          "there are no .in files in %.300s%s", load->root,
                          load->is_package ? "/sample or secret" : "");
    }
    return status;
}

static talus_status find_validators(const loader *load, const char *folder)
{
    talus_folder_list *validators = &load->problem->validators;
    const char *single = join(load, folder, "output_validator");
    const char *several = join(load, folder, "output_validators");
    talus_status status = TALUS_OK;
    if (load->settings.refuses_validator) {
        return status;
    }
    if (talus_path_is_folder(single)) {
        *validators = (talus_folder_list){
            talus_arena_copy(load->arena, (const void *)&single, sizeof single), 1};
    } else if (talus_path_is_folder(several)) {
        status = talus_folder_read(validators, load->arena, several, false, load->ctx);
    }
    if (status == TALUS_OK && validators->count == 0 && load->settings.wants_validator) {
        return talus_fail(
            load->ctx, TALUS_ERR_INPUT,
            "problem.yaml asks for custom validation, but there is no %.300s", single);
    }
    return status;
}

/* The legacy format has no key for the time limit, so judges keep it in `.timelimit`. */
static talus_status read_time_file(double *seconds, const loader *load, const char *path)
{
    if (!talus_path_is_file(path)) {
        return TALUS_OK;
    }
    talus_buffer text = {0};
    talus_status status = talus_path_read_text(&text, path, LARGEST_SETTINGS, load->ctx);
    if (status == TALUS_OK && (!talus_decimal_parse(seconds, talus_buffer_text(&text)) ||
                               !(*seconds > 0 && *seconds <= TALUS_MOST_SECONDS))) {
        status = talus_fail(load->ctx, TALUS_ERR_INPUT,
                            "%.300s must hold a number of seconds, up to %d", path,
                            TALUS_MOST_SECONDS);
    }
    talus_buffer_clear(&text);
    return status;
}

static talus_status read_package(loader *load, const char *folder)
{
    const talus_settings *given = &load->settings;
    talus_run_limits *limits = &load->problem->limits;
    TALUS_TRY(read_settings(&load->settings, load, join(load, folder, "problem.yaml")));
    limits->memory =
        (uint64_t)((given->memory > 0 ? given->memory : PACKAGE_MEMORY) * TALUS_MEGABYTE);
    if (given->output > 0) {
        limits->output = (uint64_t)(given->output * TALUS_MEGABYTE);
    }
    talus_status status = TALUS_OK;
    if (given->seconds > 0) {
        limits->seconds = given->seconds;
    } else {
        status = read_time_file(&limits->seconds, load, join(load, folder, ".timelimit"));
    }
    return status == TALUS_OK ? find_validators(load, folder) : status;
}

talus_status talus_judge_problem_open(talus_judge_problem *problem, talus_arena *arena,
                                      const char *folder, talus_ctx *ctx)
{
    *problem = (talus_judge_problem){.limits = talus_judge_usual_limits};
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    folder = talus_arena_printf(arena, "%.*s", (int)length, folder);
    loader load = {.problem = problem, .root = folder, .arena = arena, .ctx = ctx};
    load.is_package = talus_path_is_file(join(&load, folder, "problem.yaml")) ||
                      talus_path_is_folder(join(&load, folder, "data/secret"));
    talus_status status = TALUS_OK;
    if (load.is_package) {
        load.root = join(&load, folder, "data");
        status = read_package(&load, folder);
    }
    TALUS_THEN(status, find_cases(&load));
    return status == TALUS_OK && arena->failed ? talus_fail_memory(ctx, "the cases")
                                               : status;
}

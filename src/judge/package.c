/* Reads a folder of cases, which may be a Kattis/ICPC problem package. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/letters.h"
#include "base/text.h"
#include "judge/problem.h"

enum {
    LARGEST_SETTINGS = 65536,
    PACKAGE_MEMORY = 2048 /* MiB: the format's default */
};

typedef struct {
    talus_judge_problem *problem;
    const char *root;               /* a case's name is its path below this */
    const talus_judge_group *group; /* of the latest case */
    talus_buffer unheeded;
    talus_arena *arena;
    talus_ctx *ctx;
} loader;

static const char *join(const loader *load, const char *folder, const char *name)
{
    return talus_arena_printf(load->arena, "%s/%s", folder, name);
}

static talus_status blame_file(const loader *load, const char *path, talus_status status)
{
    if (status == TALUS_ERR_INPUT) {
        talus_place_message(load->ctx, "%.200s", path);
    }
    return status;
}

/* A missing file is an empty one. */
static talus_status read_yaml(const talus_yaml **root, const loader *load,
                              const char *path)
{
    talus_buffer text = {0};
    talus_status status = TALUS_OK;
    if (talus_path_is_file(path)) {
        status = talus_path_read_text(&text, path, LARGEST_SETTINGS, load->ctx);
    }
    talus_constants_apply(&text, load->problem->settings.constants);
    TALUS_THEN(status,
               blame_file(load, path,
                          talus_yaml_parse(root, load->arena, talus_buffer_text(&text),
                                           text.length, load->ctx)));
    talus_buffer_clear(&text);
    return status;
}

static void name_unheeded(loader *load, const char *place)
{
    if (load->unheeded.length > 0) {
        talus_judge_remark(load->problem,
                           talus_arena_printf(load->arena, "Not honoured in %s: %.500s.",
                                              place, talus_buffer_text(&load->unheeded)));
    }
    talus_buffer_truncate(&load->unheeded, 0);
}

static talus_status read_data_settings(talus_data_settings *settings, loader *load,
                                       const char *path)
{
    const talus_yaml *root = NULL;
    TALUS_TRY(read_yaml(&root, load, path));
    TALUS_TRY(blame_file(load, path,
                         talus_data_settings_read(settings, &load->unheeded, root,
                                                  load->arena, load->ctx)));
    name_unheeded(load, path + strlen(load->problem->package) + 1);
    load->problem->has_grading |= settings->grading.is_stated;
    return TALUS_OK;
}

static talus_status enter_group(loader *load, const char *name, size_t length)
{
    static const char *const files[] = {"testdata.yaml", "test_group.yaml"};
    talus_judge_group *group = talus_arena_allocate(load->arena, 1, sizeof *group);
    if (!group) {
        return talus_fail_memory(load->ctx, "the cases");
    }
    *group = (talus_judge_group){
        .name = talus_arena_printf(load->arena, "%.*s", (int)length, name),
        .parent = load->group,
        .settings = load->group ? load->group->settings : talus_data_defaults,
    };
    group->settings.max_score = talus_data_defaults.max_score;
    group->settings.aggregation = talus_data_defaults.aggregation;
    group->settings.required = talus_data_defaults.required;
    const char *folder = length > 0 ? join(load, load->root, group->name) : load->root;
    for (size_t i = 0; i < TALUS_COUNT(files); i++) {
        const char *path = join(load, folder, files[i]);
        group->has_file |= talus_path_is_file(path);
        TALUS_TRY(read_data_settings(&group->settings, load, path));
    }
    load->group = group;
    load->problem->group_count++;
    return TALUS_OK;
}

static bool lies_in(const char *name, const char *group)
{
    const size_t length = strlen(group);
    return strncmp(name, group, length) == 0 && name[length] == '/';
}

/* Its groups are those of the case before it, as far as their names agree. */
static talus_status place_case(talus_judge_case *test, loader *load)
{
    while (load->group->parent && !lies_in(test->name, load->group->name)) {
        load->group = load->group->parent;
    }
    for (const char *slash = strchr(test->name + strlen(load->group->name) + 1, '/');
         slash; slash = strchr(slash + 1, '/')) {
        TALUS_TRY(enter_group(load, test->name, (size_t)(slash - test->name)));
    }
    test->group = load->group;
    test->settings = &load->group->settings;
    const char *stem = join(load, load->root, test->name);
    const char *files = talus_arena_printf(load->arena, "%s.files", stem);
    const char *path = talus_arena_printf(load->arena, "%s.yaml", stem);
    test->files = talus_path_is_folder(files) ? files : NULL;
    if (!talus_path_is_file(path)) {
        return TALUS_OK;
    }
    talus_data_settings *own = talus_arena_copy(load->arena, test->settings, sizeof *own);
    test->settings = own;
    return own ? read_data_settings(own, load, path)
               : talus_fail_memory(load->ctx, "the cases");
}

/* The other folders of a package's data/ hold cases for testing its validators. */
static bool is_case(const loader *load, const char *name)
{
    return talus_text_equal_folded(talus_path_ending(name), ".in") &&
           (!load->problem->package ||
            ((lies_in(name, "sample") || lies_in(name, "secret")) &&
             !strstr(name, ".files/")));
}

static talus_status add_case(loader *load, const char *path)
{
    static const char *const endings[] = {".ans", ".out", ".ANS", ".OUT"};
    const char *stem =
        talus_arena_printf(load->arena, "%.*s", (int)(strlen(path) - 3), path);
    if (load->arena->failed) {
        return talus_fail_memory(load->ctx, "the cases");
    }
    talus_judge_case *added = &load->problem->cases[load->problem->case_count++];
    *added = (talus_judge_case){.name = stem + strlen(load->root) + 1,
                                .input_path = path,
                                .settings = &talus_data_defaults};
    for (size_t i = 0; i < TALUS_COUNT(endings) && !added->answer_path; i++) {
        const char *answer = talus_arena_printf(load->arena, "%s%s", stem, endings[i]);
        added->answer_path = talus_path_is_file(answer) ? answer : NULL;
    }
    return added->answer_path || load->problem->settings.is_interactive
               ? TALUS_OK
               : talus_fail(load->ctx, TALUS_ERR_INPUT,
                            "%.300s has no .ans or .out file beside it", path);
}

/* USACO's older archives pair I.1 with O.1. */
static talus_status add_numbered_case(loader *load, const char *path)
{
    const char *name = talus_path_name(path);
    if (talus_to_upper(name[0]) != 'I' || name[1] != '.' || !talus_is_digit(name[2])) {
        return TALUS_OK;
    }
    const char *answer = talus_arena_printf(load->arena, "%.*s%c%s", (int)(name - path),
                                            path, name[0] == 'I' ? 'O' : 'o', name + 1);
    load->problem->cases[load->problem->case_count++] =
        (talus_judge_case){.name = path + strlen(load->root) + 1,
                           .input_path = path,
                           .answer_path = answer,
                           .settings = &talus_data_defaults};
    return talus_path_is_file(answer)
               ? TALUS_OK
               : talus_fail(load->ctx, TALUS_ERR_INPUT, "%.300s has no %.100s beside it",
                            path, talus_path_name(answer));
}

/* The format's order, which scores can depend on: by bytes, a folder at a time. */
static int compare_cases(const void *one, const void *other)
{
    const char *a = ((const talus_judge_case *)one)->name;
    const char *b = ((const talus_judge_case *)other)->name;
    for (; *a && *a == *b; a++, b++) {
    }
    return (*a == '/' ? 1 : (unsigned char)*a) - (*b == '/' ? 1 : (unsigned char)*b);
}

static talus_status find_cases(loader *load)
{
    talus_judge_problem *problem = load->problem;
    talus_folder_list files;
    TALUS_TRY(talus_folder_read(&files, load->arena, load->root, true, load->ctx));
    problem->cases =
        talus_arena_allocate(load->arena, files.count + 1, sizeof *problem->cases);
    if (!problem->cases) {
        return talus_fail_memory(load->ctx, "the cases");
    }
    for (size_t i = 0; i < files.count; i++) {
        if (is_case(load, files.paths[i] + strlen(load->root) + 1)) {
            TALUS_TRY(add_case(load, files.paths[i]));
        } else if (!problem->package) {
            TALUS_TRY(add_numbered_case(load, files.paths[i]));
        }
    }
    if (problem->case_count == 0) {
        return talus_fail(load->ctx, TALUS_ERR_INPUT,
                          "there are no .in files in %.300s%s", load->root,
                          problem->package ? "/sample or secret" : "");
    }
    if (problem->package) {
        qsort(problem->cases, problem->case_count, sizeof *problem->cases, compare_cases);
        TALUS_TRY(enter_group(load, "", 0));
        for (size_t i = 0; i < problem->case_count; i++) {
            TALUS_TRY(place_case(&problem->cases[i], load));
        }
    }
    return TALUS_OK;
}

static talus_status find_validators(const loader *load, const char *folder)
{
    const talus_settings *settings = &load->problem->settings;
    talus_folder_list *validators = &load->problem->validators;
    const char *single = join(load, folder, "output_validator");
    const char *several = join(load, folder, "output_validators");
    if (talus_path_is_folder(single)) {
        *validators = (talus_folder_list){
            talus_arena_copy(load->arena, (const void *)&single, sizeof single), 1};
    } else if (talus_path_is_folder(several)) {
        TALUS_TRY(talus_folder_read(validators, load->arena, several, false, load->ctx));
    }
    if (validators->count > 0 && settings->refuses_validator) {
        validators->count = 0;
        talus_judge_remark(load->problem, "The package's output validator is not run, "
                                          "since problem.yaml asks for the default.");
    }
    if (validators->count == 0 && settings->wants_validator) {
        return talus_fail(
            load->ctx, TALUS_ERR_INPUT,
            "problem.yaml asks for custom validation, but there is no %.300s", single);
    }
    return TALUS_OK;
}

/* The legacy format has no key for the time limit, so judges keep it in other files. */
static talus_status read_time_file(const loader *load, const char *name, const char *key)
{
    talus_judge_problem *problem = load->problem;
    const char *path = join(load, problem->package, name);
    if (problem->time_source || !talus_path_is_file(path)) {
        return TALUS_OK;
    }
    talus_buffer text = {0};
    talus_status status = talus_path_read_text(&text, path, LARGEST_SETTINGS, load->ctx);
    const char *at = strstr(talus_buffer_text(&text), key);
    if (status == TALUS_OK && at) {
        at += strlen(key);
        at += strspn(at, " \t\n='\"");
        const char *end =
            at + talus_decimal_read(&problem->limits.seconds, at, SIZE_MAX, '.');
        problem->time_source = name;
        if (end == at || !strchr("\n;", end[strspn(end, " \t'\"")]) ||
            !(problem->limits.seconds > 0 &&
              problem->limits.seconds <= TALUS_MOST_SECONDS)) {
            status = talus_fail(load->ctx, TALUS_ERR_INPUT,
                                "%.300s must hold a number of seconds, up to %d", path,
                                TALUS_MOST_SECONDS);
        }
    }
    talus_buffer_clear(&text);
    return status;
}

static talus_status name_other_folders(loader *load)
{
    /* What is honoured, and what serves only to write the problem or to present it. */
    static const char known[] =
        " data include output_validator output_validators submissions statement "
        "problem_statement attachments solution problem_slide generators "
        "input_validators input_format_validators answer_validators input_visualizer ";
    talus_folder_list entries;
    TALUS_TRY(talus_folder_read(&entries, load->arena, load->problem->package, false,
                                load->ctx));
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = talus_path_name(entries.paths[i]);
        if (talus_path_is_folder(entries.paths[i]) &&
            !strstr(known, talus_arena_printf(load->arena, " %s ", name))) {
            talus_buffer_printf(&load->unheeded, "%s%s/",
                                load->unheeded.length ? ", " : "", name);
        }
    }
    name_unheeded(load, "the package");
    return TALUS_OK;
}

static talus_status read_package(loader *load, const char *folder)
{
    talus_judge_problem *problem = load->problem;
    const talus_settings *given = &problem->settings;
    const char *path = join(load, folder, "problem.yaml");
    const talus_yaml *root = NULL;
    problem->package = folder;
    load->root = join(load, folder, "data");
    TALUS_TRY(read_yaml(&problem->submissions, load,
                        join(load, folder, "submissions/submissions.yaml")));
    TALUS_TRY(read_yaml(&root, load, path));
    TALUS_TRY(blame_file(load, path,
                         talus_settings_read(&problem->settings, &load->unheeded, root,
                                             load->arena, load->ctx)));
    name_unheeded(load, "problem.yaml");
    problem->has_grading = given->is_legacy;
    problem->limits.memory =
        (uint64_t)((given->memory > 0 ? given->memory : PACKAGE_MEMORY) * TALUS_MEGABYTE);
    if (given->output > 0) {
        problem->limits.output = (uint64_t)(given->output * TALUS_MEGABYTE);
    }
    if (given->seconds > 0) {
        problem->limits.seconds = given->seconds;
        problem->time_source = "problem.yaml";
    }
    TALUS_TRY(read_time_file(load, ".timelimit", ""));
    TALUS_TRY(read_time_file(load, "domjudge-problem.ini", "timelimit"));
    TALUS_TRY(name_other_folders(load));
    return find_validators(load, folder);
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
    talus_status status = TALUS_OK;
    if (talus_path_is_file(join(&load, folder, "problem.yaml")) ||
        talus_path_is_folder(join(&load, folder, "data/secret"))) {
        status = read_package(&load, folder);
    }
    TALUS_THEN(status, find_cases(&load));
    talus_buffer_clear(&load.unheeded);
    return status == TALUS_OK && arena->failed ? talus_fail_memory(ctx, "the cases")
                                               : status;
}

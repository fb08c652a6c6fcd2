#include "judge/program.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/context.h"
#include "base/text.h"
#include "judge/folder.h"

enum {
    MOST_SOURCES = 64,
    LONGEST_TASK = 64,
    LARGEST_SOURCE = 16000000
};

typedef enum {
    LANGUAGE_NONE,
    LANGUAGE_PYTHON,
    LANGUAGE_C,
    LANGUAGE_CPP
} language;

typedef struct {
    talus_program *program;
    const char *target; /* where the built program goes */
    const talus_warden *warden;
    talus_arena *arena;
    talus_ctx *ctx;
} builder;

static const talus_run_limits build_limits = {
    .seconds = 60,
    .memory = 2048 * TALUS_MEGABYTE,
    .output = 512 * TALUS_MEGABYTE,
    .processes = 64,
};

/* It also names the real interpreter, so that no launcher's time counts in each case. */
static const char check_python[] =
    "import sys, traceback\n"
    "try:\n"
    "    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
    "except (SyntaxError, ValueError) as error:\n"
    "    sys.exit(''.join(traceback.format_exception_only(type(error), error)))\n"
    "sys.stdout.write(sys.executable)\n";

static language language_of(const char *path)
{
    static const char *const cpp_endings[] = {".cpp", ".cc", ".cxx", ".c++"};
    const char *ending = talus_path_ending(path);
    for (size_t i = 0; i < TALUS_COUNT(cpp_endings); i++) {
        if (talus_text_equal_folded(ending, cpp_endings[i])) {
            return LANGUAGE_CPP;
        }
    }
    if (talus_text_equal_folded(ending, ".c")) {
        return ending[1] == 'c' ? LANGUAGE_C : LANGUAGE_CPP;
    }
    return talus_text_equal_folded(ending, ".py") ? LANGUAGE_PYTHON : LANGUAGE_NONE;
}

static talus_status keep_text(const char **text, const char *path, const builder *build)
{
    talus_buffer contents = {0};
    const talus_status status =
        talus_path_read_text(&contents, path, build_limits.output + 1, build->ctx);
    *text = talus_arena_printf(build->arena, "%.100000s", talus_buffer_text(&contents));
    talus_buffer_clear(&contents);
    return status;
}

/* A step that fails leaves its messages as the program's complaint. */
static talus_status run_step(const builder *build, const char *const *words,
                             const char *folder)
{
    const talus_warden_job job = {
        .words = words, .folder = folder, .limits = build_limits};
    talus_run run;
    talus_status status = talus_warden_tidy(build->warden, build->ctx);
    TALUS_THEN(status, talus_warden_run(&run, build->warden, &job, build->ctx));
    if (status != TALUS_OK || talus_run_exited_with(&run, 0)) {
        return status;
    }
    const char **complaint = &build->program->complaint;
    status = keep_text(complaint, build->warden->error_path, build);
    if (run.ending != TALUS_RUN_EXITED || !**complaint) {
        *complaint =
            talus_arena_printf(build->arena, "%s %s\n%s", talus_path_name(words[0]),
                               talus_run_describe(&run, &build_limits).text, *complaint);
    }
    return status;
}

/* It runs in the user's folder, so that messages name the files as the user did. */
static talus_status compile(const builder *build, const char *const *sources,
                            size_t count, language kind)
{
    const bool is_c = kind == LANGUAGE_C;
    const char *words[MOST_SOURCES + 10] = {is_c ? "cc" : "c++",
                                            is_c ? "-std=gnu17" : "-std=gnu++20",
                                            "-O2",
                                            "-pthread",
                                            "-o",
                                            build->target};
    size_t used = 6;
    for (size_t i = 0; i < count; i++) {
        const bool looks_like_option = sources[i][0] == '-' || sources[i][0] == '@';
        words[used++] = talus_arena_printf(build->arena, "%s%s",
                                           looks_like_option ? "./" : "", sources[i]);
    }
    words[used] = "-lm";
    build->program->words[0] = build->target;
    return run_step(build, words, ".");
}

static talus_status prepare_python(const builder *build, const char *path)
{
    const char **words = build->program->words;
    words[1] = "-B"; /* or its imports would leave a cache beside it */
    words[2] = talus_path_absolute(build->arena, path);
    /* Isolated, or a file of the user's could stand in for a standard module. */
    TALUS_TRY(run_step(
        build, (const char *[]){"python3", "-I", "-c", check_python, path, NULL}, "."));
    return keep_text(&words[0], build->warden->output_path, build);
}

/* The scripts work on a copy, so that the package stays as it was. */
static talus_status prepare_scripts(const builder *build, const char *folder)
{
    const char *original = talus_path_absolute(build->arena, folder);
    const char *script = talus_arena_printf(build->arena, "%s/build", build->target);
    const char *runner = talus_arena_printf(build->arena, "%s/run", build->target);
    talus_status status = run_step(
        build, (const char *[]){"cp", "-RL", original, build->target, NULL}, NULL);
    /* Archives and read-only copies often lose these permissions. */
    chmod(build->target, 0700);
    if (status == TALUS_OK && !build->program->complaint && chmod(script, 0700) == 0) {
        status = run_step(build, (const char *[]){script, NULL}, build->target);
    }
    chmod(runner, 0700);
    build->program->words[0] = runner;
    return status;
}

static bool is_main_module(const char *path)
{
    return strcmp(talus_path_name(path), "__main__.py") == 0 ||
           strcmp(talus_path_name(path), "main.py") == 0;
}

static talus_status prepare_folder(const builder *build, const char *folder)
{
    talus_folder_list files;
    TALUS_TRY(talus_folder_read(&files, build->arena, folder, false, build->ctx));
    language kind = LANGUAGE_NONE;
    for (size_t i = 0; i < files.count; i++) {
        const char *name = talus_path_name(files.paths[i]);
        if ((strcmp(name, "build") == 0 || strcmp(name, "run") == 0) &&
            talus_path_is_file(files.paths[i])) {
            return prepare_scripts(build, folder);
        }
        kind = language_of(name) > kind ? language_of(name) : kind;
    }
    size_t count = 0;
    for (size_t i = 0; i < files.count && kind != LANGUAGE_NONE; i++) {
        if (kind == LANGUAGE_PYTHON && is_main_module(files.paths[i])) {
            return prepare_python(build, files.paths[i]);
        }
        if (language_of(files.paths[i]) == kind) {
            files.paths[count++] = files.paths[i];
        }
    }
    if (count == 0 && files.count == 1 && talus_path_is_folder(files.paths[0])) {
        return prepare_folder(build, files.paths[0]);
    }
    if (count == 0 || count > (kind == LANGUAGE_PYTHON ? 1 : MOST_SOURCES)) {
        return talus_fail(build->ctx, TALUS_ERR_INPUT,
                          "%.200s must hold 1 to %d C or C++ files, one Python file or a "
                          "main.py, or a script called run",
                          folder, MOST_SOURCES);
    }
    return kind == LANGUAGE_PYTHON ? prepare_python(build, files.paths[0])
                                   : compile(build, files.paths, count, kind);
}

static talus_status prepare_file(const builder *build, const char *path)
{
    const language kind = language_of(path);
    if (!talus_path_is_file(path) || (kind == LANGUAGE_NONE && access(path, X_OK) != 0)) {
        return talus_fail(
            build->ctx, TALUS_ERR_INPUT,
            "%.300s is not C (.c), C++ (.cpp), Python (.py) or an executable; for "
            "another language, give the compiled program or a script that starts it",
            path);
    }
    if (kind == LANGUAGE_NONE) {
        build->program->words[0] = talus_path_absolute(build->arena, path);
        return TALUS_OK;
    }
    talus_buffer source = {0};
    const talus_status status =
        talus_path_read_text(&source, path, LARGEST_SOURCE, build->ctx);
    build->program->task =
        talus_program_find_task(build->arena, talus_buffer_text(&source));
    talus_buffer_clear(&source);
    if (status != TALUS_OK) {
        return status;
    }
    return kind == LANGUAGE_PYTHON ? prepare_python(build, path)
                                   : compile(build, &path, 1, kind);
}

talus_status talus_program_prepare(talus_program *program, const char *path,
                                   const char *label, const talus_warden *warden,
                                   talus_arena *arena, talus_ctx *ctx)
{
    *program = (talus_program){0};
    if (access(path, F_OK) != 0) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot read %.300s: %s", path,
                          strerror(errno));
    }
    const builder build = {
        .program = program,
        .target = talus_arena_printf(arena, "%s/%s", warden->scratch, label),
        .warden = warden,
        .arena = arena,
        .ctx = ctx,
    };
    const talus_status status = talus_path_is_folder(path) ? prepare_folder(&build, path)
                                                           : prepare_file(&build, path);
    return status == TALUS_OK && arena->failed ? talus_fail_memory(ctx, path) : status;
}

static size_t task_length(const char *text)
{
    return strspn(text,
                  "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
}

bool talus_program_is_task_name(const char *name)
{
    return strcmp(name, TALUS_TEXT_TASK) == 0 ||
           (*name && strlen(name) <= LONGEST_TASK && task_length(name) == strlen(name));
}

const char *talus_program_find_task(talus_arena *arena, const char *source)
{
    for (const char *at = source; *at; at++) {
        const bool is_header =
            strncmp(at, "TASK:", 5) == 0 || strncmp(at, "PROG:", 5) == 0;
        if (!is_header && *at != '"' && *at != '\'') {
            continue;
        }
        const char *name = is_header ? at + 5 + strspn(at + 5, " \t") : at + 1;
        const size_t length = task_length(name);
        if (length > 0 && length <= LONGEST_TASK &&
            (is_header ||
             (strncmp(name + length, ".in", 3) == 0 && name[length + 3] == *at))) {
            return talus_arena_copy(arena, name, length);
        }
    }
    const bool reads_text = strstr(source, "\"" TALUS_TEXT_TASK "\"") ||
                            strstr(source, "'" TALUS_TEXT_TASK "'");
    return reads_text ? TALUS_TEXT_TASK : NULL;
}

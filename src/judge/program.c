#include "judge/program.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/context.h"
#include "base/text.h"
#include "judge/folder.h"
#include "system/file.h"

enum {
    MOST_SOURCES = 64,
    LONGEST_TASK = 64,
    LARGEST_SOURCE = 16000000,
    JAVA_OWN_MEMORY = 192 /* MiB: its stack, its code and its collector */
};

/* In a folder with several, the last of these wins. */
typedef enum {
    LANGUAGE_NONE,
    LANGUAGE_PYTHON,
    LANGUAGE_JAVA,
    LANGUAGE_C,
    LANGUAGE_CPP
} language;

static const char *const language_codes[] = {NULL, "python3", "java", "c", "cpp"};

typedef struct {
    talus_program *program;
    const talus_program_source *source;
    language kind;
    const char *target;    /* where the built program goes */
    const char *folder;    /* where the compiler runs, so that its messages are short */
    talus_folder_list own; /* the program's files in its language, from `folder` */
    talus_folder_list all; /* the same, with those that the package includes */
    const char *only;      /* their storage, for a program of one file */
    const talus_warden *warden;
    talus_arena *arena;
    talus_ctx *ctx;
} builder;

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
    static const struct {
        const char *ending;
        language kind;
    } endings[] = {{".cpp", LANGUAGE_CPP},   {".cc", LANGUAGE_CPP},
                   {".cxx", LANGUAGE_CPP},   {".c++", LANGUAGE_CPP},
                   {".c", LANGUAGE_C},       {".java", LANGUAGE_JAVA},
                   {".py", LANGUAGE_PYTHON}, {".py3", LANGUAGE_PYTHON}};
    const char *ending = talus_path_ending(path);
    for (size_t i = 0; i < TALUS_COUNT(endings); i++) {
        if (talus_text_equal_folded(ending, endings[i].ending)) {
            return strcmp(ending, ".C") == 0 ? LANGUAGE_CPP : endings[i].kind;
        }
    }
    return LANGUAGE_NONE;
}

static const char *join(const builder *build, const char *folder, const char *name)
{
    return *name == '/' ? name : talus_arena_printf(build->arena, "%s/%s", folder, name);
}

static talus_status keep_text(const char **text, const char *path, const builder *build)
{
    talus_buffer contents = {0};
    const talus_status status = talus_path_read_left(&contents, path, build->ctx);
    *text = talus_arena_printf(build->arena, "%.100000s", talus_buffer_text(&contents));
    talus_buffer_clear(&contents);
    return status;
}

/* A step that fails leaves its messages as the program's complaint. */
static talus_status run_step(const builder *build, const char *const *words)
{
    const talus_warden_job job = {
        .words = words, .folder = build->folder, .limits = build->source->build_limits};
    talus_run run;
    TALUS_TRY(talus_warden_tidy(build->warden, build->ctx));
    TALUS_TRY(talus_warden_run(&run, build->warden, &job, build->ctx));
    if (talus_run_exited_with(&run, 0)) {
        return talus_warden_check_room(build->warden, "", build->ctx);
    }
    const char **complaint = &build->program->complaint;
    TALUS_TRY(keep_text(complaint, build->warden->error_path, build));
    if (run.ending != TALUS_RUN_EXITED || !**complaint) {
        *complaint =
            talus_arena_printf(build->arena, "%s %s\n%s", talus_path_name(words[0]),
                               talus_run_describe(&run, &job.limits).text, *complaint);
    }
    return talus_warden_check_room(build->warden, *complaint, build->ctx);
}

/* Runs `opening`, the sources and `closing`, which may be NULL. */
static talus_status run_compiler(const builder *build, const char *const *opening,
                                 const char *closing)
{
    const char *words[MOST_SOURCES + 16] = {NULL};
    size_t used = 0;
    for (; opening[used]; used++) {
        words[used] = opening[used];
    }
    for (size_t i = 0; i < build->all.count; i++) {
        const char *path = build->all.paths[i];
        words[used++] = *path == '-' || *path == '@' ? join(build, ".", path) : path;
    }
    words[used] = closing;
    return run_step(build, words);
}

static talus_status prepare_c(const builder *build)
{
    const bool is_c = build->kind == LANGUAGE_C;
    build->program->words[0] = build->target;
    return run_compiler(
        build,
        (const char *[]){is_c ? "cc" : "c++", is_c ? "-std=gnu17" : "-std=gnu++20", "-O2",
                         "-pthread", "-o", build->target,
                         build->source->is_online ? "-DONLINE_JUDGE" : NULL, NULL},
        "-lm");
}

static const char *find_named(const talus_folder_list *files, const char *name)
{
    for (size_t i = 0; name && i < files->count; i++) {
        if (strcmp(talus_path_name(files->paths[i]), name) == 0) {
            return files->paths[i];
        }
    }
    return NULL;
}

static talus_status prepare_python(const builder *build)
{
    const char *const names[] = {build->source->entry, "__main__.py", "main.py"};
    const char *entry = build->own.count == 1 ? build->own.paths[0] : NULL;
    for (size_t i = TALUS_COUNT(names); i-- > 0;) {
        entry =
            find_named(&build->all, names[i]) ? find_named(&build->all, names[i]) : entry;
    }
    if (!entry) {
        return talus_fail(build->ctx, TALUS_ERR_INPUT,
                          "%.200s holds several Python files, so one must be main.py",
                          build->source->path);
    }
    const char **words = build->program->words;
    words[1] = "-B"; /* or its imports would leave a cache beside it */
    words[2] = talus_path_absolute(build->arena, join(build, build->folder, entry));
    const char *text = NULL;
    TALUS_TRY(keep_text(&text, words[2] ? words[2] : "", build));
    const char *old = strncmp(text, "#!", 2) == 0 ? strstr(text, "python2") : NULL;
    if (old && old < text + strcspn(text, "\n")) {
        return talus_fail(build->ctx, TALUS_ERR_INPUT,
                          "%.200s is Python 2, which the judge does not run",
                          build->source->path);
    }
    /* Isolated, or a file of the user's could stand in for a standard module. */
    TALUS_TRY(run_step(
        build, (const char *[]){"python3", "-I", "-c", check_python, entry, NULL}));
    return keep_text(&words[0], build->warden->output_path, build);
}

static bool holds(const talus_buffer *bytes, const char *part, size_t size)
{
    for (size_t i = 0; i + size <= bytes->length; i++) {
        if (memcmp(bytes->bytes + i, part, size) == 0) {
            return true;
        }
    }
    return false;
}

/* A class with a main method has its name and its type among its constants. */
static talus_status find_main_class(const char **name, const builder *build)
{
    static const char method[] = "\1\0\4main";
    static const char type[] = "([Ljava/lang/String;)V";
    talus_folder_list classes;
    TALUS_TRY(talus_folder_read(&classes, build->arena, build->target, true, build->ctx));
    for (size_t i = 0; i < classes.count; i++) {
        talus_buffer code = {0};
        const talus_status status =
            talus_file_read(&code, classes.paths[i], LARGEST_SOURCE, build->ctx);
        const bool has_main = holds(&code, method, sizeof method - 1) &&
                              holds(&code, type, sizeof type - 1);
        talus_buffer_clear(&code);
        TALUS_TRY(status);
        const char *path = classes.paths[i] + strlen(build->target) + 1;
        if (has_main && (!*name || strcmp(talus_path_name(path), "Main.class") == 0)) {
            *name = talus_arena_printf(build->arena, "%.*s",
                                       (int)(strlen(path) - strlen(".class")), path);
        }
    }
    return TALUS_OK;
}

/* javac wants a public class in a file of its name, which judges do not ask of people. */
static talus_status name_after_class(builder *build)
{
    static const char *const openings[] = {"\npublic class ", "\npublic final class "};
    const char *path = join(build, build->folder, build->all.paths[0]);
    const char *text = NULL;
    TALUS_TRY(keep_text(&text, path, build));
    text = talus_arena_printf(build->arena, "\n%s", text);
    for (size_t i = 0; i < TALUS_COUNT(openings); i++) {
        const char *name = strstr(text, openings[i]);
        if (name) {
            name += strlen(openings[i]);
            build->folder = talus_arena_printf(build->arena, "%s-class", build->target);
            build->all.paths[0] = talus_arena_printf(
                build->arena, "%.*s.java", (int)strcspn(name, " \t\n{</"), name);
            return talus_path_copy(join(build, build->folder, build->all.paths[0]), path,
                                   NULL, build->ctx);
        }
    }
    return TALUS_OK;
}

static talus_status prepare_java(builder *build)
{
    if (!talus_path_has_program("javac") || !talus_path_has_program("java")) {
        return talus_fail(build->ctx, TALUS_ERR_INPUT,
                          "%.200s is Java, which needs javac and java; install a JDK",
                          build->source->path);
    }
    if (build->all.count == 1) {
        TALUS_TRY(name_after_class(build));
    }
    TALUS_TRY(talus_folder_make(build->target, build->ctx));
    TALUS_TRY(run_compiler(build,
                           (const char *[]){"javac", "-J-XX:-UsePerfData", "-encoding",
                                            "UTF-8", "-d", build->target, NULL},
                           NULL));
    const char *entry = build->source->entry;
    if (!entry) {
        TALUS_TRY(find_main_class(&entry, build));
    }
    if (!entry && !build->program->complaint) {
        build->program->complaint = "no class has a method main(String[])";
    }
    const char *const words[] = {
        "java",
        "-Dfile.encoding=UTF-8",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xss64m",
        talus_arena_printf(build->arena, "-Xmx%" PRIu64 "m",
                           build->source->memory / TALUS_MEGABYTE + 8),
        "-cp",
        build->target,
        entry};
    memcpy(build->program->words, words, sizeof words);
    build->program->spare_memory = JAVA_OWN_MEMORY * TALUS_MEGABYTE;
    return TALUS_OK;
}

/* Keeps the names, without their folder, of those in the program's language. */
static talus_status list_sources(talus_folder_list *sources, const builder *build)
{
    TALUS_TRY(talus_folder_read(sources, build->arena, build->folder, false, build->ctx));
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        if (language_of(sources->paths[i]) == build->kind &&
            talus_path_is_file(sources->paths[i])) {
            sources->paths[count++] = talus_path_name(sources->paths[i]);
        }
    }
    sources->count = count;
    return count <= MOST_SOURCES ? TALUS_OK
                                 : talus_fail(build->ctx, TALUS_ERR_INPUT,
                                              "%.200s has more than %d source files",
                                              build->source->path, MOST_SOURCES);
}

static const char *find_includes(const builder *build)
{
    const char *const names[] = {build->source->language, language_codes[build->kind],
                                 "default"};
    for (size_t i = 0; i < TALUS_COUNT(names) && build->source->includes; i++) {
        const char *folder =
            names[i] ? join(build, build->source->includes, names[i]) : "";
        if (talus_path_is_folder(folder)) {
            return folder;
        }
    }
    return NULL;
}

/* Moves the work to a copy, with the package's files added and its constants filled in.
 */
static talus_status copy_sources(builder *build, const char *path)
{
    const talus_program_source *source = build->source;
    const talus_yaml *constants = source->uses_constants ? source->constants : NULL;
    const char *includes = find_includes(build);
    const char *copy = talus_arena_printf(build->arena, "%s-files", build->target);
    build->folder = build->program->files = copy;
    TALUS_TRY(talus_path_is_folder(path)
                  ? talus_folder_copy(copy, path, constants, build->ctx)
                  : talus_path_copy(join(build, copy, talus_path_name(path)), path,
                                    constants, build->ctx));
    TALUS_TRY(list_sources(&build->own, build));
    if (includes) {
        TALUS_TRY(talus_folder_copy(copy, includes, source->constants, build->ctx));
    }
    return list_sources(&build->all, build);
}

static talus_status prepare_sources(builder *build, const char *path)
{
    const talus_program_source *source = build->source;
    const char *code = language_codes[build->kind];
    const bool is_folder = talus_path_is_folder(path);
    if (source->language && strcmp(source->language, code) != 0 &&
        strcmp(source->language, "python3numpy") != 0) {
        return talus_fail(build->ctx, TALUS_ERR_INPUT,
                          "%.200s is in %.40s, which the judge does not run", path,
                          source->language);
    }
    build->program->language = code;
    if (find_includes(build) || (source->uses_constants && source->constants) ||
        (is_folder && source->includes)) {
        TALUS_TRY(copy_sources(build, path));
    } else if (is_folder) {
        build->folder = path;
        TALUS_TRY(list_sources(&build->all, build));
        build->own = build->all;
    } else {
        build->only = path;
        build->own = build->all = (talus_folder_list){&build->only, 1};
    }
    return build->kind == LANGUAGE_PYTHON ? prepare_python(build)
           : build->kind == LANGUAGE_JAVA ? prepare_java(build)
                                          : prepare_c(build);
}

/* The scripts work on a copy, so that the package stays as it was. */
static talus_status prepare_scripts(builder *build, const char *folder)
{
    build->kind = LANGUAGE_NONE;
    TALUS_TRY(copy_sources(build, folder));
    const char *script = join(build, build->folder, "build");
    build->program->words[0] = join(build, build->folder, "run");
    /* Archives and read-only copies often lose these permissions. */
    if (chmod(script, 0700) == 0) {
        TALUS_TRY(run_step(build, (const char *[]){script, NULL}));
    }
    chmod(build->program->words[0], 0700);
    return TALUS_OK;
}

static talus_status prepare_folder(builder *build, const char *folder)
{
    if (talus_path_is_file(join(build, folder, "build")) ||
        talus_path_is_file(join(build, folder, "run"))) {
        return prepare_scripts(build, folder);
    }
    talus_folder_list files;
    TALUS_TRY(talus_folder_read(&files, build->arena, folder, false, build->ctx));
    for (size_t i = 0; i < files.count; i++) {
        const language kind = language_of(files.paths[i]);
        if (kind > build->kind && talus_path_is_file(files.paths[i])) {
            build->kind = kind;
        }
    }
    if (build->kind != LANGUAGE_NONE) {
        return prepare_sources(build, folder);
    }
    return files.count == 1 && talus_path_is_folder(files.paths[0])
               ? prepare_folder(build, files.paths[0])
               : talus_fail(build->ctx, TALUS_ERR_INPUT,
                            "%.200s must hold C, C++, Python or Java files, or a script "
                            "called run",
                            folder);
}

/* The mark alone is not enough: some disks and archives give it to every file. */
static talus_status prepare_executable(builder *build, const char *path)
{
    const char *start = "";
    if (talus_path_is_file(path) && access(path, X_OK) == 0) {
        TALUS_TRY(keep_text(&start, path, build));
    }
    if (!*start ||
        (*talus_path_ending(path) && strcmp(talus_path_ending(path), ".sh") != 0 &&
         strncmp(start, "#!", 2) != 0 && strncmp(start, "\177ELF", 4) != 0)) {
        return talus_fail(
            build->ctx, TALUS_ERR_INPUT,
            "%.300s is not C (.c), C++ (.cpp), Python 3 (.py), Java (.java) or an "
            "executable; for another language, give the compiled program or a script "
            "that starts it",
            path);
    }
    if (find_includes(build) ||
        (build->source->uses_constants && build->source->constants)) {
        TALUS_TRY(copy_sources(build, path));
        path = join(build, build->folder, talus_path_name(path));
    }
    build->program->words[0] = talus_path_absolute(build->arena, path);
    return TALUS_OK;
}

talus_status talus_program_prepare(talus_program *program,
                                   const talus_program_source *source,
                                   const talus_warden *warden, talus_arena *arena,
                                   talus_ctx *ctx)
{
    const char *path = source->path;
    *program = (talus_program){0};
    if (access(path, F_OK) != 0) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot read %.300s: %s", path,
                          strerror(errno));
    }
    builder build = {
        .program = program,
        .source = source,
        .kind = talus_path_is_file(path) ? language_of(path) : LANGUAGE_NONE,
        .target = talus_arena_printf(arena, "%s/%s", warden->scratch, source->label),
        .folder = ".",
        .warden = warden,
        .arena = arena,
        .ctx = ctx,
    };
    TALUS_TRY(talus_path_is_folder(path)    ? prepare_folder(&build, path)
              : build.kind == LANGUAGE_NONE ? prepare_executable(&build, path)
                                            : prepare_sources(&build, path));
    return arena->failed ? talus_fail_memory(ctx, path) : TALUS_OK;
}

const char *const *talus_program_words(const talus_program *program,
                                       const char *const *arguments, talus_arena *arena)
{
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    const char **words =
        talus_arena_allocate(arena, TALUS_COUNT(program->words) + count, sizeof *words);
    size_t used = 0;
    for (; words && program->words[used]; used++) {
        words[used] = program->words[used];
    }
    for (size_t i = 0; words && i < count; i++) {
        words[used + i] = arguments[i];
    }
    return words;
}

bool talus_program_is_task_name(const char *name)
{
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return strcmp(name, TALUS_TEXT_TASK) == 0 ||
           (length > 0 && length <= LONGEST_TASK && !name[length]);
}

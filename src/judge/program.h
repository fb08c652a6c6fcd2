/* Turns a solution or a validator into the words that run it. */
#ifndef TALUS_JUDGE_PROGRAM_H
#define TALUS_JUDGE_PROGRAM_H

#include "judge/warden.h"
#include "judge/yaml.h"

/* The task whose files are input.txt and output.txt, not NAME.in and NAME.out. */
#define TALUS_TEXT_TASK "input.txt"

/* All but the first four may be left out. */
typedef struct {
    const char *path;
    const char *label; /* for what is built, in the scratch folder */
    talus_run_limits build_limits;
    uint64_t memory;             /* that it may use, since Java must be told */
    bool is_online;              /* ONLINE_JUDGE is defined */
    const char *includes;        /* a package's include/, whether or not there is one */
    const talus_yaml *constants; /* for the included files */
    bool uses_constants;         /* in its own files too */
    const char *language;        /* the format's code for it */
    const char *entry;
} talus_program_source;

typedef struct {
    const char *words[12]; /* ended by NULL */
    const char *complaint; /* why it did not compile; NULL if it did */
    const char *language;  /* the format's code; NULL for an executable or a script */
    const char *files;     /* a folder to copy to where it starts, or NULL */
    uint64_t spare_memory; /* what its runtime takes beyond the program's own */
} talus_program;

/*
 * The source is C, C++, Python or Java, an executable, or a folder that holds sources or
 * has Kattis's `build` and `run` scripts. All text is kept in `arena`.
 * Errors: INPUT (it is none of those), IO, MEMORY, CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_program_prepare(talus_program *program,
                                                    const talus_program_source *source,
                                                    const talus_warden *warden,
                                                    talus_arena *arena, talus_ctx *ctx);

/* Its words and then `arguments`, both ended by NULL. NULL without memory. */
const char *const *talus_program_words(const talus_program *program,
                                       const char *const *arguments, talus_arena *arena);

/* Whether `name` is fit to be the NAME of NAME.in: up to 64 letters, digits, _ and -. */
bool talus_program_is_task_name(const char *name);

#endif

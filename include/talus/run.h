/*
 * The one door: any command of talus, by name, with its arguments as JSON. The server,
 * the browser and the Python package all come through it (docs/library.md).
 */
#ifndef TALUS_RUN_H
#define TALUS_RUN_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_RUN_MAX_REQUEST 400000000

/* What the caller allows. NULL allows what a web page may do. Later versions add fields.
 */
typedef struct {
    size_t size;          /* sizeof (talus_run_options) */
    size_t largest_reply; /* in bytes; 0 for the context's memory limit */
    /* Arguments may be paths, and the commands that write files or run programs may run.
     */
    bool may_use_files;
    /* Optional, for the commands that are a dialogue. Each line is UTF-8, with no
     * newline. */
    void (*say)(void *user, const char *line);
    /* The user's reply, valid until the next question; NULL to end the dialogue. */
    const char *(*ask)(void *user, const char *prompt);
    void *user;
} talus_run_options;

/* A command's report, or the reason that there is none. For one thread at a time. */
typedef struct talus_result talus_result;

/*
 * Runs {"command": "pigs solve", "arguments": {"goal": 50}, "format": "json"}. Optional
 * too are "table", "figure", and the "width" of plots in pixels. The context gives
 * progress, cancellation, a memory limit and the most threads to use.
 *
 * Sets `*result` whatever the status, to be freed with talus_result_free. Calls on
 * different contexts may run at the same time.
 * Errors: USAGE (no such command, parameter or format), and those of the command.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_run(talus_result **result,
                                                  const char *request,
                                                  const talus_run_options *options,
                                                  talus_ctx *ctx);

/*
 * The report in the format last asked for, followed by a NUL. After a failure it is
 * {"error": ..., "field": ...}, where "field" names the parameter at fault, if one is.
 * It lasts until `result` is rendered again or freed. `size` may be NULL.
 */
TALUS_API const char *talus_result_reply(const talus_result *result, size_t *size);

/*
 * Renders the report of a successful run again, without solving again, by the "format",
 * "table" and "figure" of `request`. Errors: USAGE, LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_result_render(talus_result *result,
                                                            const char *request,
                                                            talus_ctx *ctx);

TALUS_API void talus_result_free(talus_result *result);

/*
 * {"version", "commands"}: every command that `options` allow, with its parameters. Free
 * it with talus_free. NULL without memory.
 */
TALUS_API TALUS_MUST_CHECK char *
talus_describe_commands(const talus_run_options *options);

/* A fair `memory_limit`: the least of the machine's memory and this process's limits. */
TALUS_API uint64_t talus_available_memory(void);

#ifdef __cplusplus
}
#endif
#endif

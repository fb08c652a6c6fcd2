/* What every engine shares: a status, and a context for errors, progress and limits. */
#ifndef TALUS_BASE_H
#define TALUS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(TALUS_BUILDING_DLL)
#define TALUS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TALUS_API __attribute__((visibility("default")))
#else
#define TALUS_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define TALUS_PRINTF_STYLE gnu_printf
#else
#define TALUS_PRINTF_STYLE printf
#endif

#if defined(__GNUC__)
#define TALUS_MUST_CHECK __attribute__((warn_unused_result))
#define TALUS_PRINTF(format_at, first_at)                                                \
    __attribute__((format(TALUS_PRINTF_STYLE, format_at, first_at)))
#else
#define TALUS_MUST_CHECK
#define TALUS_PRINTF(format_at, first_at)
#endif

#define TALUS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The version of these headers; talus_version gives that of the library. */
#define TALUS_VERSION_MAJOR 0
#define TALUS_VERSION_MINOR 2
#define TALUS_VERSION_PATCH 0
#define TALUS_VERSION_STRING "0.2.0"
#define TALUS_VERSION_NUMBER                                                             \
    (TALUS_VERSION_MAJOR * 10000 + TALUS_VERSION_MINOR * 100 + TALUS_VERSION_PATCH)

#define TALUS_MESSAGE_SIZE 512
#define TALUS_MAX_THREADS 256

typedef enum {
    TALUS_OK = 0,
    TALUS_ERR_INPUT,     /* the input is wrong; the message says where and why */
    TALUS_ERR_LIMIT,     /* the input is past a stated limit */
    TALUS_ERR_MEMORY,    /* an allocation failed */
    TALUS_ERR_CANCELLED, /* the caller's `should_cancel` said so */
    TALUS_ERR_IO,        /* a file, pipe or child process failed */
    TALUS_ERR_USAGE      /* a command was called with the wrong words */
} talus_status;

/*
 * Passed last to every function that can fail. `talus_ctx ctx = {0};` is a valid one:
 * all cores, no memory limit, no callbacks. One context serves one call at a time.
 */
typedef struct {
    /* After a failure: one line of UTF-8 that names the place and the cause. */
    char message[TALUS_MESSAGE_SIZE];
    /* Optional. May be called from several threads at once. */
    bool (*should_cancel)(void *user);
    /* Optional. `fraction` runs from 0 to 1. Called from one thread at a time. */
    void (*on_progress)(void *user, const char *stage, double fraction);
    void *user;
    uint64_t memory_limit; /* bytes that one job may plan to use; 0 for no limit */
    unsigned threads;      /* 0 for all cores. Answers never depend on it. */
    bool portable;         /* use no vector extensions. Answers never depend on it. */
} talus_ctx;

/* The library's version, such as "0.2.0". The string is static. */
TALUS_API const char *talus_version(void);

/*
 * Releases memory that a function handed over "to be freed"; NULL is allowed. On Windows
 * a program's own free() may belong to another C library, so prefer this one.
 */
TALUS_API void talus_free(void *memory);

/* Sets the message of `ctx`. Control characters and broken UTF-8 in it are replaced. */
TALUS_API void talus_set_message(talus_ctx *ctx, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* Sets the message and yields `status`. A macro, so that analysers see it is not OK. */
#define talus_fail(ctx, status, ...)                                                     \
    (talus_set_message((ctx), __VA_ARGS__), (talus_status)(status))

/* Whether the caller has asked to stop. Safe inside parallel regions. */
TALUS_API bool talus_cancelled(const talus_ctx *ctx);

/* CANCELLED, with its message, if the caller has asked to stop; else OK. */
TALUS_API TALUS_MUST_CHECK talus_status talus_poll(talus_ctx *ctx);

/* Progress and cancellation with no callbacks, for a caller that waits on another thread.
 */
typedef struct talus_watch talus_watch;

#define TALUS_STAGE_SIZE 64

/* Points the callbacks of `ctx` at a new watch. NULL without memory; free it with
 * talus_free. */
TALUS_API TALUS_MUST_CHECK talus_watch *talus_watch_new(talus_ctx *ctx);

/* Any thread may call these two. */
TALUS_API void talus_watch_cancel(talus_watch *watch);

/* The latest fraction, or -1 before any. Copies its stage into `stage`. */
TALUS_API double talus_watch_progress(talus_watch *watch, char stage[TALUS_STAGE_SIZE]);

#ifdef __cplusplus
}
#endif
#endif

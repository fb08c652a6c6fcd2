/* What one run of a program may use, and what became of it. */
#ifndef TALUS_JUDGE_RUN_H
#define TALUS_JUDGE_RUN_H

#include <talus/base.h>

#define TALUS_MEGABYTE UINT64_C(1048576)

enum {
    TALUS_VALIDATOR_ACCEPTS = 42,
    TALUS_VALIDATOR_REJECTS = 43
};

/* Each is for the program and all its descendants together. */
typedef struct {
    double seconds;  /* of processor time, and as much again spent asleep */
    uint64_t memory; /* resident bytes */
    uint64_t output; /* bytes in its standard output, its standard error and its folder */
    unsigned processes;
} talus_run_limits;

typedef enum {
    TALUS_RUN_EXITED,      /* `code` is its exit status */
    TALUS_RUN_SIGNALLED,   /* `code` is the signal */
    TALUS_RUN_NOT_STARTED, /* `code` is errno */
    TALUS_RUN_TOO_SLOW,
    TALUS_RUN_ASLEEP,
    TALUS_RUN_TOO_LARGE,
    TALUS_RUN_FLOODED,
    TALUS_RUN_TOO_MANY
} talus_run_ending;

typedef struct {
    talus_run_ending ending;
    int code;
    double seconds;
    uint64_t memory;
} talus_run;

typedef struct {
    char text[160];
} talus_run_story;

static inline bool talus_run_exited_with(const talus_run *run, int code)
{
    return run->ending == TALUS_RUN_EXITED && run->code == code;
}

/* For a compiler or a validator: ample, or what a package asks if that is more. */
talus_run_limits talus_run_helper_limits(double seconds, double memory_mib,
                                         double output_mib);

/* Completes "The program ...", as in "exited with status 3". */
talus_run_story talus_run_describe(const talus_run *run, const talus_run_limits *limits);

#endif

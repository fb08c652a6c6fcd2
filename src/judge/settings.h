/* What the judge takes from a package's YAML files, in any version of the format. */
#ifndef TALUS_JUDGE_SETTINGS_H
#define TALUS_JUDGE_SETTINGS_H

#include "base/arena.h"

enum {
    TALUS_MOST_FLAGS = 64,
    TALUS_MOST_SECONDS = 3600,
    TALUS_MOST_MEMORY = 65536, /* MiB */
    TALUS_MOST_OUTPUT = 1024
};

typedef struct {
    const char *words[TALUS_MOST_FLAGS + 1]; /* ended by NULL */
    size_t count;
} talus_flags;

/* A number that the file does not give is 0. */
typedef struct {
    double seconds;
    double memory; /* MiB */
    double output;
    bool wants_validator;   /* validation: custom */
    bool refuses_validator; /* validation: default */
    bool has_flags;
    talus_flags flags;
} talus_settings;

/* Adds each word of `text`, kept in `arena`. False if they are too many. */
bool talus_flags_add(talus_flags *flags, talus_arena *arena, const char *text);

/*
 * Reads problem.yaml, testdata.yaml, test_group.yaml or a case's own file.
 * Errors: INPUT (not YAML, a bad limit, a kind of problem that is not judged), MEMORY.
 */
TALUS_MUST_CHECK talus_status talus_settings_parse(talus_settings *settings,
                                                   talus_arena *arena, const char *text,
                                                   size_t size, talus_ctx *ctx);

#endif

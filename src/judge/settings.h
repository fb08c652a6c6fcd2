/* What the judge takes from a package's YAML files, in any version of the format. */
#ifndef TALUS_JUDGE_SETTINGS_H
#define TALUS_JUDGE_SETTINGS_H

#include "base/buffer.h"
#include "judge/yaml.h"

enum {
    TALUS_MOST_FLAGS = 64,
    TALUS_MOST_SECONDS = 3600,
    TALUS_MOST_MEMORY = 65536, /* MiB */
    TALUS_MOST_OUTPUT = 1024,
    TALUS_MOST_PASSES = 1000
};

typedef struct {
    const char *words[TALUS_MOST_FLAGS + 1]; /* ended by NULL */
    size_t count;
} talus_flags;

/* Adds each word of `text`, kept in `arena`. False if they are too many. */
bool talus_flags_add(talus_flags *flags, talus_arena *arena, const char *text);
bool talus_flags_have(const talus_flags *flags, const char *word);

/* problem.yaml. A limit that it does not give is 0. */
typedef struct {
    double seconds;
    double memory; /* MiB */
    double output;
    double code; /* KiB */
    double compilation_seconds;
    double compilation_memory;
    double validation_seconds;
    double validation_memory;
    double validation_output;
    double passes; /* 0 unless the problem is multi-pass */
    double time_multiplier;
    double time_resolution;
    bool is_legacy;
    bool is_scoring;
    bool is_interactive;
    bool wants_low_score;
    bool wants_validator;   /* validation: custom */
    bool refuses_validator; /* validation: default */
    talus_flags flags;
    talus_flags languages; /* none means all */
    const talus_yaml *constants;
} talus_settings;

typedef enum {
    TALUS_SCORE_UNSTATED,
    TALUS_SCORE_PASS_FAIL,
    TALUS_SCORE_SUM,
    TALUS_SCORE_MIN,
    TALUS_SCORE_MAX,
    TALUS_SCORE_MEAN
} talus_aggregation;

/* How the legacy format scores a group. Its subgroups inherit all of this. */
typedef struct {
    bool is_stated;
    bool is_custom;
    bool goes_on; /* after a case has failed */
    bool always_accepts;
    bool accepts_any;
    bool ignores_sample;
    talus_aggregation aggregation;
    double accept_score;
    double reject_score;
    double highest;
} talus_grading;

/* test_group.yaml, testdata.yaml or a case's own file. */
typedef struct {
    const talus_flags *flags;
    const char *validator; /* the only one to run; NULL for all */
    const talus_flags *arguments;
    talus_grading grading;
    /* The later formats' scoring, which is not inherited. */
    double max_score; /* negative if it is not stated; infinite if it is unbounded */
    talus_aggregation aggregation;
    const talus_flags *required;
} talus_data_settings;

/* What applies where no file says otherwise. */
extern const talus_data_settings talus_data_defaults;

/*
 * Each adds to `unheeded` the keys that it does not honour, separated by commas.
 * Errors: INPUT (a bad value, a kind of problem that is not judged), MEMORY.
 */
TALUS_MUST_CHECK talus_status talus_settings_read(talus_settings *settings,
                                                  talus_buffer *unheeded,
                                                  const talus_yaml *root,
                                                  talus_arena *arena, talus_ctx *ctx);

/* `settings` come in as those of the enclosing group. */
TALUS_MUST_CHECK talus_status talus_data_settings_read(talus_data_settings *settings,
                                                       talus_buffer *unheeded,
                                                       const talus_yaml *root,
                                                       talus_arena *arena,
                                                       talus_ctx *ctx);

/* Replaces each {{name}} and {{name.variant}} that `constants`, which may be NULL, has.
 */
void talus_constants_apply(talus_buffer *text, const talus_yaml *constants);

#endif

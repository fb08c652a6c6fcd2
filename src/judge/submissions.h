/* What submissions.yaml says of an example, such as "accepted/short.py". */
#ifndef TALUS_JUDGE_SUBMISSIONS_H
#define TALUS_JUDGE_SUBMISSIONS_H

#include "judge/yaml.h"

/* Whether the format's glob, with * and {a,b}, matches the path or a folder above it. */
bool talus_glob_matches(const char *glob, const char *path);

/* The text of a key such as "entrypoint"; NULL if no rule for the example gives one. */
const char *talus_submission_text(const talus_yaml *rules, const char *example,
                                  const char *key);

/* Whether the example must finish that case in time, and so sets a floor to the limit. */
bool talus_submission_bounds_time(const talus_yaml *rules, const char *example,
                                  const char *test);

#endif

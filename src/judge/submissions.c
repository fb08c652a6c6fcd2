#include "judge/submissions.h"

#include <string.h>

enum {
    LONGEST_GLOB = 1024,
    MOST_STEPS = 100000 /* stars and braces can take exponential time */
};

/* The comma or brace that ends the choice at `glob`; or the end of the text. */
static const char *choice_end(const char *glob, const char *ends)
{
    for (size_t depth = 0; *glob && (depth > 0 || !strchr(ends, *glob)); glob++) {
        depth += *glob == '{';
        depth -= *glob == '}';
    }
    return glob;
}

/* `depth` braces are open. A comma or a closing brace there ends the choice taken. */
static bool matches(const char *glob, const char *path, size_t depth, size_t *steps)
{
    if (++*steps > MOST_STEPS) {
        return false;
    }
    if (*glob == '*') {
        return matches(glob + 1, path, depth, steps) ||
               (*path && *path != '/' && matches(glob, path + 1, depth, steps));
    }
    if (*glob == '{') {
        for (; *glob == '{' || *glob == ','; glob = choice_end(glob + 1, ",}")) {
            if (matches(glob + 1, path, depth + 1, steps)) {
                return true;
            }
        }
        return false;
    }
    if (depth > 0 && (*glob == ',' || *glob == '}')) {
        glob = choice_end(glob, "}");
        return *glob && matches(glob + 1, path, depth - 1, steps);
    }
    return *glob ? *glob == *path && matches(glob + 1, path + 1, depth, steps)
                 : !*path || *path == '/';
}

bool talus_glob_matches(const char *glob, const char *path)
{
    size_t steps = 0;
    return strlen(glob) <= LONGEST_GLOB && strlen(path) <= LONGEST_GLOB &&
           matches(glob, path, 0, &steps);
}

const char *talus_submission_text(const talus_yaml *rules, const char *example,
                                  const char *key)
{
    const char *text = NULL;
    for (const talus_yaml *rule = rules->first; rule; rule = rule->next) {
        if (talus_yaml_find(rule, key) && talus_glob_matches(rule->key, example)) {
            text = talus_yaml_text(rule, key);
        }
    }
    return text;
}

/* `usually` is the answer for a rule that says nothing on the matter. */
static bool rule_bounds_time(const talus_yaml *rule, bool usually)
{
    const char *use = talus_yaml_text(rule, "use_for_time_limit");
    const talus_yaml *permitted = talus_yaml_find(rule, "permitted");
    if (use && strcmp(use, "true") != 0 && strcmp(use, "True") != 0) {
        return strcmp(use, "lower") == 0;
    }
    for (const talus_yaml *item = permitted ? permitted->first : NULL; item;
         item = item->next) {
        if (strcmp(item->text, "TLE") == 0) {
            return false;
        }
    }
    return permitted || usually;
}

bool talus_submission_bounds_time(const talus_yaml *rules, const char *example,
                                  const char *test)
{
    static const char *const folders[] = {"accepted", "wrong_answer", "run_time_error"};
    for (size_t i = 0; i < TALUS_COUNT(folders); i++) {
        if (talus_glob_matches(folders[i], example) &&
            rule_bounds_time(talus_yaml_find(rules, folders[i]), true)) {
            return true;
        }
    }
    for (const talus_yaml *rule = rules->first; rule; rule = rule->next) {
        if (!talus_glob_matches(rule->key, example)) {
            continue;
        }
        bool bounds = rule_bounds_time(rule, false);
        for (const talus_yaml *part = rule->first; part; part = part->next) {
            bounds |=
                talus_glob_matches(part->key, test) && rule_bounds_time(part, false);
        }
        if (bounds) {
            return true;
        }
    }
    return false;
}

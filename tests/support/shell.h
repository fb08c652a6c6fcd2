/* Runs command lines as a user would: in sh, with the built `talus` first on PATH. */
#ifndef TALUS_TESTS_SHELL_H
#define TALUS_TESTS_SHELL_H

#include <jansson.h>
#include <talus/base.h>

typedef struct {
    int exit_code;
    const char *out;
    const char *err;
    json_t *json; /* `out` parsed, or NULL if it is not JSON */
} talus_test_result;

/*
 * Runs in the project's root with empty standard input: pipe in what it should read.
 * The result stays valid until the test program exits. A sanitizer report fails the test.
 */
const talus_test_result *talus_test_shell(const char *format, ...) TALUS_PRINTF(1, 2);

/* Runs a line that must exit 0 and print JSON, and returns that. */
json_t *talus_test_json(const char *format, ...) TALUS_PRINTF(1, 2);

/* Runs a line that must exit with `exit_code` and name `cause` on standard error. */
void talus_test_refused(int exit_code, const char *cause, const char *format, ...)
    TALUS_PRINTF(3, 4);

/* A member of a JSON object; the test fails if it is missing or of another type. */
double talus_test_number(const json_t *object, const char *key);
const char *talus_test_text(const json_t *object, const char *key);
json_t *talus_test_row(const json_t *object, const char *table, size_t index);

#endif

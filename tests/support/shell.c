#include "support/shell.h"

#include <sys/wait.h>

#include "base/arena.h"
#include "support/files.h"
#include "support/testing.h"

/* Both stay reachable until exit, so that tests free nothing. */
static talus_arena results;
static json_t *parsed_outputs;

static const char *kept_contents(const char *path)
{
    char *contents = talus_test_read(path, NULL);
    const char *kept = talus_arena_text(&results, contents);
    free(contents);
    return kept;
}

static const talus_test_result *run_line(const char *line)
{
    const char *out_path = talus_test_scratch(".out");
    const char *err_path = talus_test_scratch(".err");
    const char *folder = getenv("TALUS_FOLDER"); /* of another build to test */
    const int status = system(
        talus_arena_printf(&results, "PATH='%s':$PATH; (%s\n) </dev/null >%s 2>%s",
                           folder ? folder : TALUS_BUILD_DIR, line, out_path, err_path));
    talus_test_result *result = talus_arena_allocate(&results, 1, sizeof *result);
    assert_non_null(result);
    result->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    result->out = kept_contents(out_path);
    result->err = kept_contents(err_path);
    result->json = json_loads(result->out, JSON_REJECT_DUPLICATES, NULL);
    if (result->json) {
        parsed_outputs = parsed_outputs ? parsed_outputs : json_array();
        json_array_append_new(parsed_outputs, result->json);
    }
    require(!strstr(result->err, "Sanitizer") && !strstr(result->err, "runtime error:"),
            "%s\n%s", line, result->err);
    return result;
}

const talus_test_result *talus_test_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = talus_arena_vprintf(&results, format, arguments);
    va_end(arguments);
    return run_line(line);
}

json_t *talus_test_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = talus_arena_vprintf(&results, format, arguments);
    va_end(arguments);
    const talus_test_result *result = run_line(line);
    require(result->exit_code == 0 && result->json, "%s\nexit %d: %s%.300s", line,
            result->exit_code, result->err, result->out);
    return result->json;
}

void talus_test_refused(int exit_code, const char *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = talus_arena_vprintf(&results, format, arguments);
    va_end(arguments);
    const talus_test_result *result = run_line(line);
    require(result->exit_code == exit_code && strstr(result->err, cause),
            "%s\nwanted exit %d and \"%s\"; got exit %d: %s", line, exit_code, cause,
            result->exit_code, result->err);
}

double talus_test_number(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    require(json_is_number(member), "no number \"%s\"", key);
    return json_number_value(member);
}

const char *talus_test_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    require(text, "no string \"%s\"", key);
    return text;
}

json_t *talus_test_row(const json_t *object, const char *table, size_t index)
{
    json_t *row = json_array_get(json_object_get(object, table), index);
    require(json_is_object(row), "no row %zu in \"%s\"", index, table);
    return row;
}

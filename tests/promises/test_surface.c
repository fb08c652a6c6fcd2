/*
 * Holds today's program to what has been released. surface.tsv has one promise a line:
 *
 *   function  its prototype, as the compiler sees it
 *   option    a command and one of its parameters
 *   route     a method and a path
 *   key       a command line and one key of its JSON, with the type
 *
 * A promise that no longer holds fails the test. So does a new function, option or route
 * that is not yet recorded: `TALUS_RECORD=1 ./run test promises/surface` adds what is
 * new, with the keys of each command's example, and never removes a line.
 */
#include <stdio.h>

#include "commands/table.h"
#include "serve/routes.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static const char record_path[] = "tests/promises/surface.tsv";

/* A JSON object serves as a set of lines that keeps their order. */
static TALUS_PRINTF(2, 3) void add_line(json_t *lines, const char *format, ...)
{
    talus_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    json_object_set_new(lines, talus_buffer_text(&line), json_true());
    talus_buffer_clear(&line);
}

static void add_lines_of(json_t *lines, const char *prefix, const char *text)
{
    for (const char *end = NULL; (end = strchr(text, '\n')); text = end + 1) {
        add_line(lines, "%s%.*s", prefix, (int)(end - text), text);
    }
}

/* Those that a public header declares and the library lets out. */
static void add_functions(json_t *lines)
{
    const talus_test_result *listing =
        talus_test_shell("cd include && at=%s && find talus -name '*.h' | sort | sed "
                         "'s/.*/#include <&>/' |"
                         " gcc -I. -x c -fsyntax-only -aux-info $at.declared - &&"
                         " readelf -sW %s/libtalus_static.a | awk '$5 == \"GLOBAL\" && "
                         "$6 == \"DEFAULT\" &&"
                         " $7 != \"UND\" { print $8 }' >$at.exported &&"
                         " sed -n 's/^.*talus\\/.* \\*\\/ extern //p' $at.declared | "
                         "grep -wFf $at.exported",
                         talus_test_scratch("functions"), TALUS_BUILD_DIR);
    require(listing->exit_code == 0, "%s", listing->err);
    add_lines_of(lines, "function\t", listing->out);
}

static void add_options(json_t *lines, const talus_command *command)
{
    add_line(lines, "option\t%s", command->name);
    if (command->offered_on & TALUS_ON_WEB) {
        add_line(lines, "route\tPOST /api/v1/commands %s", command->name);
    }
    const talus_param *param = NULL;
    size_t place = 0;
    for (size_t i = 0; (param = talus_param_at(command, i)); i++) {
        add_line(lines, "option\t%s --%s", command->name, param->name);
        if (param->positional) {
            add_line(lines, "option\t%s --%s is word %zu", command->name, param->name,
                     ++place);
        }
        for (const char *const *choice = param->choices; choice && *choice; choice++) {
            add_line(lines, "option\t%s --%s %s", command->name, param->name, *choice);
        }
    }
}

static const char *type_name(const json_t *value)
{
    return json_is_number(value)    ? "number"
           : json_is_string(value)  ? "string"
           : json_is_boolean(value) ? "boolean"
           : json_is_array(value)   ? "array"
                                    : "null";
}

static void add_keys(json_t *lines, const char *command_line)
{
    const char *folder = talus_test_scratch("keys");
    json_t *report =
        talus_test_shell("rm -rf %s; mkdir %s && cp -R examples %s && cd %s && "
                         "export HOME=$PWD XDG_DATA_HOME= && %s --json",
                         folder, folder, folder, folder, command_line)
            ->json;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(report, key, value)
    {
        add_line(lines, "key\t%s\t%s: %s", command_line, key, type_name(value));
        const char *column = NULL;
        json_t *cell = NULL;
        json_object_foreach(json_array_get(value, 0), column, cell)
        {
            add_line(lines, "key\t%s\t%s[].%s: %s", command_line, key, column,
                     type_name(cell));
        }
    }
}

static json_t *present_surface(json_t *promised, bool with_examples)
{
    json_t *lines = json_object();
    json_t *command_lines = json_object();
    add_functions(lines);
    for (const talus_group *const *group = talus_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->command_count; i++) {
            const talus_command *command = (*group)->commands[i];
            add_options(lines, command);
            if (with_examples && !command->runs_until_stopped) {
                add_line(command_lines, "%s", command->example);
            }
        }
    }
    for (const talus_route *route = talus_routes; route->method; route++) {
        add_line(lines, "route\t%s %s", route->method, route->pattern);
    }
    const char *line = NULL;
    json_t *unused = NULL;
    json_object_foreach(promised, line, unused)
    {
        if (strncmp(line, "key\t", 4) == 0) {
            add_line(command_lines, "%.*s", (int)strcspn(line + 4, "\t"), line + 4);
        }
    }
    json_object_foreach(command_lines, line, unused)
    {
        add_keys(lines, line);
    }
    json_decref(command_lines);
    return lines;
}

static size_t print_difference(FILE *out, const char *prefix, json_t *lines,
                               const json_t *less, bool with_keys)
{
    size_t count = 0;
    const char *line = NULL;
    json_t *unused = NULL;
    json_object_foreach(lines, line, unused)
    {
        if (!json_object_get(less, line) &&
            (with_keys || strncmp(line, "key\t", 4) != 0)) {
            fprintf(out, "%s%s\n", prefix, line);
            count++;
        }
    }
    return count;
}

static void every_promise_holds_and_is_recorded(void **state)
{
    (void)state;
    const bool records = getenv("TALUS_RECORD") != NULL;
    char *text = talus_test_read(record_path, NULL);
    json_t *promised = json_object();
    add_lines_of(promised, "", text);
    free(text);
    json_t *present = present_surface(promised, records);
    size_t faults = print_difference(stderr, "broken: ", promised, present, true);
    if (records) {
        FILE *record = fopen(record_path, "a");
        assert_non_null(record);
        print_difference(record, "", present, promised, true);
        fclose(record);
    } else {
        faults += print_difference(stderr, "not recorded: ", present, promised, false);
    }
    json_decref(promised);
    json_decref(present);
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_promise_holds_and_is_recorded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

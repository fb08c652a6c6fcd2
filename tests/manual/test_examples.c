/*
 * Runs every example in the README and the manual, and compares what it prints.
 *
 * An example is a line that starts with "$ " in a ```console block, continued by a final
 * backslash. The lines after it are its standard output and error. A line "..." stands
 * for any lines, and "..." at the end of a line for the rest of that line. One page's
 * examples run in order in one folder, which starts with a copy of examples/.
 * $TALUS_PAGES narrows the check to the pages whose paths contain it.
 */
#include <glob.h>
#include <stdio.h>

#include "base/buffer.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static size_t length_without_final_spaces(const char *line)
{
    size_t length = strcspn(line, "\n");
    while (length > 0 && line[length - 1] == ' ') {
        length--;
    }
    return length;
}

static bool line_matches(const char *expected, const char *got)
{
    const size_t length = length_without_final_spaces(expected);
    if (length >= 3 && starts_with(expected + length - 3, "...")) {
        return strncmp(expected, got, length - 3) == 0;
    }
    return length == length_without_final_spaces(got) &&
           strncmp(expected, got, length) == 0;
}

static bool output_matches(const char *expected, const char *got)
{
    for (; *expected; expected = next_line(expected), got = next_line(got)) {
        if (starts_with(expected + strspn(expected, " "), "...\n")) {
            while (!output_matches(next_line(expected), got)) {
                if (!*got) {
                    return false;
                }
                got = next_line(got);
            }
            return true;
        }
        if (!*got || !line_matches(expected, got)) {
            return false;
        }
    }
    return !*got;
}

/* Runs the example at `*cursor`, and moves the cursor past its output. */
static bool example_holds(const char **cursor, const char *page, const char *folder)
{
    const char *command = *cursor + 2;
    const char *output = next_line(command);
    while (*output && output[-2] == '\\') {
        output = next_line(output);
    }
    const char *end = output;
    while (*end && !starts_with(end, "$ ") && !starts_with(end, "```")) {
        end = next_line(end);
    }
    *cursor = end;
    talus_buffer expected = {0};
    talus_buffer_add(&expected, output, (size_t)(end - output));
    const int length = (int)(output - command);
    const char *got =
        talus_test_shell("cd %s && export HOME=$PWD XDG_DATA_HOME= && exec 2>&1; %.*s",
                         folder, length, command)
            ->out;
    const bool holds = output_matches(talus_buffer_text(&expected), got);
    if (!holds) {
        fprintf(stderr, "%s: $ %.*s--- the page has:\n%s--- it prints:\n%.6000s\n", page,
                length, command, talus_buffer_text(&expected), got);
    }
    talus_buffer_clear(&expected);
    return holds;
}

static size_t count_failures(const char *page)
{
    const char *folder = talus_test_scratch("page");
    /* ./run has built talus already, so here it only passes its words on. */
    const talus_test_result *setup =
        talus_test_shell("rm -rf %s; mkdir %s && cp -R examples %s && ln -s \"$(command "
                         "-v talus)\" %s/run",
                         folder, folder, folder, folder);
    assert_int_equal(setup->exit_code, 0);
    char *text = talus_test_read(page, NULL);
    size_t failures = 0;
    bool in_console = false;
    for (const char *line = text; *line;) {
        if (in_console && starts_with(line, "$ ")) {
            failures += !example_holds(&line, page, folder);
            continue;
        }
        if (starts_with(line, "```")) {
            in_console = starts_with(line, "```console");
        }
        line = next_line(line);
    }
    free(text);
    return failures;
}

static void every_example_prints_what_its_page_says(void **state)
{
    (void)state;
    const char *wanted = getenv("TALUS_PAGES");
    glob_t pages;
    assert_int_equal(glob("README.md", 0, NULL, &pages), 0);
    glob("docs/*.md", GLOB_APPEND, NULL, &pages);
    size_t failures = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        if (!wanted || strstr(pages.gl_pathv[i], wanted)) {
            failures += count_failures(pages.gl_pathv[i]);
        }
    }
    globfree(&pages);
    assert_int_equal(failures, 0);
}

static void the_comparison_is_strict_but_for_dots(void **state)
{
    (void)state;
    assert_true(output_matches("a\n...\nd ...\n", "a\nb\nc\nd e\n"));
    assert_false(output_matches("a\n...\nd\n", "a\nb\nd e\n"));
    assert_false(output_matches("a\n", "a\nb\n"));
    assert_false(output_matches("a\nb\n", "a\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_comparison_is_strict_but_for_dots),
        cmocka_unit_test(every_example_prints_what_its_page_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The expected readings are those of inih 55, which read the release's rule files. */
#include "base/buffer.h"
#include "base/ini.h"
#include "support/testing.h"

static int note(void *notes, const char *section, const char *key, const char *value)
{
    talus_buffer_printf(notes, "<%s|%s|%s>", section, key, value);
    return strcmp(value, "wrong") != 0;
}

static void lines_are_read_as_the_release_read_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        const char *entries;
        int first_wrong;
    } cases[] = {
        {"a = 1\n[s]\nb: 2 = 3\r\n", "<|a|1><s|b|2 = 3>", 0},
        {"\xEF\xBB\xBF[s]\n; no\n# no\n\na=", "<s|a|>", 0},
        {"a = 1 ; a comment\nb = 1;2", "<|a|1><|b|1;2>", 0},
        {"a = 1\n  more ; kept\n[s]\n  b = 2", "<|a|1><|a|more ; kept><s|b|2>", 0},
        {"[open\nplain\na = 1", "<|a|1>", 1},
        {"a = 1\nb ; = 2\nc = wrong", "<|a|1><|c|wrong>", 2},
        {"a = 1\nc = wrong", "<|a|1><|c|wrong>", 2},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_buffer notes = {0};
        assert_int_equal(talus_ini_read_text(cases[i].text, note, &notes),
                         cases[i].first_wrong);
        assert_string_equal(talus_buffer_text(&notes), cases[i].entries);
        talus_buffer_clear(&notes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_read_as_the_release_read_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

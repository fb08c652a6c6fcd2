#include <talus/seq.h>

#include "base/buffer.h"
#include "math/integers.h"
#include "support/testing.h"

static void terms_are_read_as_people_write_them(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *text;
        const char *column;
        const char *terms; /* after the first index */
    } cases[] = {
        {"commas", "1,2,5,14", NULL, "0: 1 2 5 14"},
        {"spaces and signs", " +1 -2\t5  14 ", NULL, "0: 1 -2 5 14"},
        {"one to a line", "1\n2\n\n5\n14\n", NULL, "0: 1 2 5 14"},
        {"Python", "[1, 2, 5, 14]", NULL, "0: 1 2 5 14"},
        {"Mathematica", "{1, 2, 5, 14}", NULL, "0: 1 2 5 14"},
        {"a label and dots", "a(n) = 1, 2, 5, 14, ...", NULL, "0: 1 2 5 14"},
        {"typeset", "1,\u00A0\u22122, 5, 14\u2026", NULL, "0: 1 -2 5 14"},
        {"an OEIS line", "A000108 ,1,2,5,14,", NULL, "0: 1 2 5 14"},
        {"wrapped", "1, 2,\n5, 14,\n42, 132", NULL, "0: 1 2 5 14 42 132"},
        {"thousands", "12, 144, 1,728, 20,736", NULL, "0: 12 144 1728 20736"},
        {"not thousands", "100,200,300", NULL, "0: 100 200 300"},
        {"past 64 bits", "1,99999999999999999999999", NULL,
         "0: 1 99999999999999999999999"},
        {"a b-file", "# A000108\n3 5\n4 14\n\n5 42\n", NULL, "3: 5 14 42"},
        {"a b-file from below 0", "-1 5\n0 14\n1 42\n", NULL, "-1: 5 14 42"},
        {"a mark and CRLF", "\uFEFF1 5\r\n2 14\r\n3 42\r\n", NULL, "1: 5 14 42"},
        {"CSV", "n,all,zero\n1,1,1\n2,2,0\n3,5,2\n", NULL, "1: 1 2 5"},
        {"a title and semicolons", "Games\n\nn;All;Zero\n1;1;1\n2;2;0\n", "zero",
         "1: 1 0"},
        {"a column by number", "n\ta\tb\n1\t1\t7\n2\t2\t8\n", "3", "1: 7 8"},
        {"whole numbers with points", "n,a\n1.0,4.0\n2.0,90.00\n", NULL, "1: 4 90"},
        {"numbers as headings", "Games, by level\nn,1,2\n1,1,1\n2,2,2\n", NULL, "1: 1 2"},
        {"Markdown", "| n | a |\n|---|---|\n| 1 | 4 |\n| 2 | 9 |\n", NULL, "1: 4 9"},
        {"a JSON report", "{\"r\": [{\"n\": 1, \"a\": \"4\"}, {\"n\": 2, \"a\": \"9\"}]}",
         NULL, "1: 4 9"},
        {"answers from a loop",
         "There are no rows.\nThere is 1 row.\n\n  Other  7\nThere are 1,024, of 3 "
         "kinds.",
         NULL, "0: 0 1 1024"},
        {"JSON reports from a loop", "{\"count\": \"4\"}\n{\"count\": \"9\"}\n", NULL,
         "0: 4 9"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_seq_terms terms = {0};
        require(talus_seq_terms_parse(&terms, cases[i].text, strlen(cases[i].text),
                                      cases[i].column, &ctx) == TALUS_OK,
                "%s: %s", cases[i].why, ctx.message);
        talus_buffer got = {0};
        talus_buffer_printf(&got, "%d:", (int)terms.first_index);
        for (size_t j = 0; j < terms.count; j++) {
            talus_buffer_add_char(&got, ' ');
            talus_integer_format(&got, terms.values + j);
        }
        require(strcmp(got.bytes, cases[i].terms) == 0, "%s: got %s", cases[i].why,
                got.bytes);
        talus_buffer_clear(&got);
        talus_seq_terms_clear(&terms);
    }
}

static void a_fault_is_placed(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"", NULL, "no terms"},
        {"1, 2.5, 3", NULL, "line 1: term 2 is \"2.5\""},
        {"1,2,x,4", NULL, "term 3 is \"x\""},
        {"1,10,100,1,000", NULL, "part of a longer number"},
        {"1\n2\noops\n4\n", NULL, "line 3: \"oops\""},
        {"1 1\n2 4\n4 16\n", NULL, "line 3: the index is 4"},
        {"n,a,b\n1,1,1\n2,2\n", NULL, "line 3 has 2 cells"},
        {"n,a,b\n1,1,1\n2,2,2\n", "c", "choose from n, a, b"},
        {"There are 2.\nThere are at least 3.\nThere are 9.", NULL, "no terms"},
        {"n,a,b\nn/a,1,1\n2,2,2\n3,3,3\n", NULL, "line 2: \"n/a,1,1\""},
        {"n,a,b\n,1,1\n2,2,2\n3,3,3\n", NULL, "line 2 has fewer cells"},
        {"1, 12, 144, 1.000", NULL, "term 4 is \"1.000\""},
        {"1,2,3", "a", "a list"},
        {"{\"a\": [1, 2", NULL, "of the JSON"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_seq_terms terms = {0};
        assert_int_equal(talus_seq_terms_parse(&terms, cases[i][0], strlen(cases[i][0]),
                                               cases[i][1], &ctx),
                         TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][2]);
        assert_null(terms.values);
    }
}

static void the_limit_on_terms_is_exact(void **state)
{
    (void)state;
    talus_buffer text = {0};
    for (size_t i = 0; i <= TALUS_SEQ_MAX_TERMS; i++) {
        talus_buffer_add_text(&text, "7,");
    }
    talus_ctx ctx = {0};
    talus_seq_terms terms = {0};
    assert_int_equal(talus_seq_terms_parse(&terms, text.bytes, text.length, NULL, &ctx),
                     TALUS_ERR_LIMIT);
    assert_ok(talus_seq_terms_parse(&terms, text.bytes, text.length - 2, NULL, &ctx),
              &ctx);
    assert_int_equal(terms.count, TALUS_SEQ_MAX_TERMS);
    talus_seq_terms_clear(&terms);
    talus_buffer_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_are_read_as_people_write_them),
        cmocka_unit_test(a_fault_is_placed),
        cmocka_unit_test(the_limit_on_terms_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

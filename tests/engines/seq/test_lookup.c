#include <talus/random.h>
#include <talus/seq.h>

#include "base/buffer.h"
#include "support/testing.h"

/* Hands out a few bytes at a time, so that lines straddle the reads. */
static talus_status read_text(void *user, void *bytes, size_t room, size_t *got,
                              talus_ctx *ctx)
{
    (void)ctx;
    const char **rest = user;
    *got = strnlen(*rest, room < 7 ? room : 7);
    memcpy(bytes, *rest, *got);
    *rest += *got;
    return TALUS_OK;
}

static talus_seq_search *start_search(const char *query, size_t most_matches)
{
    talus_ctx ctx = {0};
    talus_seq_terms terms = {0};
    talus_seq_search *search = NULL;
    assert_ok(talus_seq_terms_parse(&terms, query, strlen(query), NULL, &ctx), &ctx);
    assert_ok(talus_seq_search_new(&search, &terms, most_matches, &ctx), &ctx);
    talus_seq_terms_clear(&terms);
    return search;
}

static const talus_seq_results *feed(talus_seq_search *search, talus_seq_file file,
                                     const char *text)
{
    talus_ctx ctx = {0};
    assert_ok(
        talus_seq_search_read(search, file, (talus_seq_source){read_text, &text}, &ctx),
        &ctx);
    return talus_seq_search_results(search);
}

static void shifts_signs_and_dropped_terms_are_allowed(void **state)
{
    (void)state;
    static const char entry[] = "A000045 ,0,1,1,2,3,5,8,13,21,34,55,\r\n";
    static const struct {
        const char *query;
        talus_seq_match match; /* nothing matched if there is none */
    } cases[] = {
        {"0,1,1,2,3", {.matched = 5}},
        {"5,8,13", {.shift = 5, .matched = 3}},
        {"-1,-2,-3,-5", {.shift = 2, .matched = 4, .signs = TALUS_SEQ_NEGATED}},
        {"1,-2,3,-5", {.shift = 2, .matched = 4, .signs = TALUS_SEQ_OTHER_SIGNS}},
        {"7,7,2,3,5,8,13", {.dropped = 2, .shift = 3, .matched = 5}},
        {"0,0,0,0,0,0,1,1,2,3,5", {.dropped = 5, .matched = 6}},
        {"1,2,3,5,8,13,21,34,55,89,144", {.shift = 2, .matched = 9}},
        {"1,2,3,5,8,14", {.matched = 0}},
        {"3,21,34", {.matched = 0}},
        {"21,34,5", {.matched = 0}},
        {"55,1,2,3,4,6", {.matched = 0}},
        {"45", {.matched = 0}},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_seq_search *search = start_search(cases[i].query, 5);
        const talus_seq_results *results = feed(search, TALUS_SEQ_STRIPPED, entry);
        const talus_seq_match *expected = &cases[i].match;
        const talus_seq_match *got = results->matches;
        require(results->match_count == (expected->matched > 0), "%s", cases[i].query);
        require(results->match_count == 0 ||
                    (got->matched == expected->matched && got->shift == expected->shift &&
                     got->dropped == expected->dropped && got->signs == expected->signs),
                "%s: matched %zu, shift %zu, dropped %zu", cases[i].query, got->matched,
                got->shift, got->dropped);
        talus_seq_search_free(search);
    }
}

/* A query of three terms is too short to lose any, so a plain search is the whole rule.
 */
static void short_queries_find_what_a_substring_search_finds(void **state)
{
    (void)state;
    static const char *const values[] = {"0", "1", "11", "101",
                                         "11111111111111111111111"};
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (int trial = 0; trial < 100; trial++) {
        talus_buffer query = {0};
        talus_buffer file = {0};
        talus_buffer_add_char(&query, ',');
        for (int i = 0; i <= trial % 3; i++) {
            talus_buffer_printf(&query, "%s,", values[talus_rng_below(&rng, 5)]);
        }
        uint64_t expected = 0;
        for (int id = 1; id <= 100; id++) {
            talus_buffer unsigned_terms = {0};
            talus_buffer_add_char(&unsigned_terms, ',');
            talus_buffer_printf(&file, "\nA%06d ,", id);
            for (uint64_t left = talus_rng_below(&rng, 30); left > 0; left--) {
                const char *value = values[talus_rng_below(&rng, 5)];
                talus_buffer_printf(&file, "%s%s,", talus_rng_below(&rng, 4) ? "" : "-",
                                    value);
                talus_buffer_printf(&unsigned_terms, "%s,", value);
            }
            expected += strstr(unsigned_terms.bytes, query.bytes) != NULL;
            talus_buffer_clear(&unsigned_terms);
        }
        talus_seq_search *search = start_search(query.bytes, 3);
        assert_int_equal(feed(search, TALUS_SEQ_STRIPPED, file.bytes)->total_matches,
                         expected);
        talus_seq_search_free(search);
        talus_buffer_clear(&query);
        talus_buffer_clear(&file);
    }
}

static void the_closest_matches_are_kept_and_named(void **state)
{
    (void)state;
    talus_seq_search *search = start_search("1,2,5,14,42,132", 2);
    feed(search, TALUS_SEQ_STRIPPED,
         "# Last Modified: May 1\nA000001 ,9,2,5,14,42,132,\nA000002 "
         ",1,-2,5,-14,42,-132,\n"
         "A000003 ,1,2,3,\nA000004 ,1,1,2,5,14,42,132,429,\n");
    const talus_seq_results *results =
        feed(search, TALUS_SEQ_NAMES, "A000001 One\nA000004 Four\n");
    assert_int_equal(results->searched, 4);
    assert_int_equal(results->total_matches, 3);
    assert_int_equal(results->match_count, 2);
    assert_string_equal(results->matches[0].name, "Four");
    assert_string_equal(results->matches[1].id, "A000002");
    assert_null(results->matches[1].name);
    assert_string_equal(results->date, "May 1");
    talus_seq_search_free(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shifts_signs_and_dropped_terms_are_allowed),
        cmocka_unit_test(short_queries_find_what_a_substring_search_finds),
        cmocka_unit_test(the_closest_matches_are_kept_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

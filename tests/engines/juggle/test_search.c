/* Large counts, the primes of all periods, the longest, the graph, and their limits. */
#include <talus/juggle.h>

#include "support/testing.h"

static talus_juggle_count *count_of(talus_juggle_query query, unsigned threads)
{
    talus_ctx ctx = {.threads = threads};
    talus_juggle_count *count = NULL;
    assert_ok(talus_juggle_count_new(&count, &query, &ctx), &ctx);
    return count;
}

static talus_juggle_longest *longest_of(talus_juggle_query query, unsigned threads)
{
    talus_ctx ctx = {.threads = threads};
    talus_juggle_longest *longest = NULL;
    assert_ok(talus_juggle_longest_new(&longest, &query, &ctx), &ctx);
    if (longest->pattern) {
        talus_juggle_check *check = NULL;
        assert_ok(talus_juggle_check_new(&check, longest->pattern, &ctx), &ctx);
        assert_true(check->valid);
        assert_int_equal(check->objects, query.balls);
        assert_int_equal(check->period, longest->period);
        assert_int_equal(check->prime_part_count, 1);
        talus_juggle_check_free(check);
    }
    return longest;
}

static void expect_same_count(talus_juggle_query a, talus_juggle_method first,
                              talus_juggle_query b, talus_juggle_method second)
{
    talus_juggle_count *counts[] = {count_of(a, 1), count_of(b, 3)};
    assert_int_equal(counts[0]->method, first);
    assert_int_equal(counts[1]->method, second);
    assert_true(counts[0]->complete && counts[1]->complete);
    assert_true(mpz_sgn(counts[0]->patterns) > 0);
    assert_true(mpz_cmp(counts[0]->patterns, counts[1]->patterns) == 0);
    assert_true(mpz_cmp(counts[0]->sequences, counts[1]->sequences) == 0);
    talus_juggle_count_free(counts[0]);
    talus_juggle_count_free(counts[1]);
}

/* A filter that forbids nothing forces a slower method on the same patterns. */
static void the_methods_agree(void **state)
{
    (void)state;
    const char *const never[] = {"{999}"};
    const talus_juggle_query plain = {.balls = 2, .period = 48, .repeats = true};
    talus_juggle_query filtered = plain;
    filtered.without = never;
    filtered.without_count = 1;
    expect_same_count(plain, TALUS_JUGGLE_BY_FORMULA, filtered, TALUS_JUGGLE_BY_MATRIX);

    /* Past 63 steps the walk no longer knows the exact way home. */
    const char *const sparse[] = {"1", "2", "3", "4", "5", "6", "7", "43"};
    const talus_juggle_query few = {
        .balls = 1, .max_throw = 10, .period = 70, .without = sparse, .without_count = 7};
    talus_juggle_query walked = few;
    walked.without_count = 8;
    expect_same_count(few, TALUS_JUGGLE_BY_MATRIX, walked, TALUS_JUGGLE_BY_SEARCH);
}

/* One ball with throws up to 2 makes the tilings of a ring, which Lucas numbers count. */
static void the_matrix_gives_lucas_numbers(void **state)
{
    (void)state;
    talus_juggle_count *count = count_of(
        (talus_juggle_query){.balls = 1, .max_throw = 2, .period = 1000, .repeats = true},
        0);
    mpz_t lucas;
    mpz_init(lucas);
    mpz_lucnum_ui(lucas, 1000);
    assert_true(mpz_cmp(count->sequences, lucas) == 0);
    mpz_clear(lucas);
    talus_juggle_count_free(count);
}

static bool tally_line(const char *pattern, void *lines)
{
    (void)pattern;
    ++*(unsigned long *)lines;
    return true;
}

/* Four routes: the count of all periods, each period alone, the list and the longest. */
static void check_primes(talus_juggle_query query)
{
    query.prime = true;
    talus_ctx ctx = {0};
    unsigned long lines = 0;
    assert_ok(talus_juggle_list(&query, tally_line, &lines, &ctx), &ctx);
    talus_juggle_count *all = count_of(query, 2);
    talus_juggle_longest *longest = longest_of(query, 2);
    assert_int_equal(mpz_get_ui(all->patterns), lines);
    assert_int_equal(longest->period, all->longest);
    assert_int_equal(longest->bound, all->longest);
    const unsigned step = query.synchronous ? 2 : 1;
    for (query.period = step; query.period <= all->longest + step; query.period += step) {
        talus_juggle_count *one = count_of(query, 1);
        assert_int_equal(mpz_get_ui(one->patterns),
                         query.period > all->longest ? 0 : all->by_period[query.period]);
        talus_juggle_count_free(one);
    }
    talus_juggle_count_free(all);
    talus_juggle_longest_free(longest);
}

static void primes_agree_by_every_route(void **state)
{
    (void)state;
    const char *const throws[] = {"3", "7", "0"};
    for (unsigned highest = 1; highest <= 7; highest++) {
        for (unsigned balls = 1; balls <= highest + 1; balls++) {
            check_primes((talus_juggle_query){.balls = balls, .max_throw = highest});
        }
    }
    const talus_juggle_query queries[] = {
        {.balls = 3, .max_throw = 7, .level = TALUS_JUGGLE_GROUND},
        {.balls = 3, .max_throw = 7, .level = TALUS_JUGGLE_EXCITED},
        {.balls = 3, .max_throw = 7, .with = throws, .with_count = 1},
        {.balls = 3, .max_throw = 7, .without = throws, .without_count = 1},
        {.balls = 4, .max_throw = 7, .without = throws + 1, .without_count = 1},
        {.balls = 4, .max_throw = 7, .without = throws + 2, .without_count = 1},
        {.balls = 2, .max_throw = 6, .synchronous = true},
        {.balls = 3, .max_throw = 4, .multiplex = 2},
        {.balls = 2, .max_throw = 4, .multiplex = 2, .synchronous = true},
    };
    for (size_t i = 0; i < TALUS_COUNT(queries); i++) {
        check_primes(queries[i]);
    }
}

/* From Jack Boyce's tables for jprime. */
static void published_primes_match(void **state)
{
    (void)state;
    talus_juggle_count *count =
        count_of((talus_juggle_query){.balls = 3, .max_throw = 8, .prime = true}, 0);
    assert_int_equal(mpz_get_ui(count->patterns), 11906414);
    talus_juggle_count_free(count);
    count = count_of((talus_juggle_query){.balls = 2, .max_throw = 12, .prime = true}, 0);
    assert_int_equal(mpz_get_ui(count->patterns), 2009956);
    talus_juggle_count_free(count);
    talus_juggle_longest *longest =
        longest_of((talus_juggle_query){.balls = 3, .max_throw = 11}, 0);
    assert_int_equal(longest->period, 149);
    assert_int_equal(longest->bound, 149);
    talus_juggle_longest_free(longest);
}

static void an_unfinished_search_is_honest_and_repeats(void **state)
{
    (void)state;
    const talus_juggle_query queries[] = {
        {.balls = 3, .max_throw = 8, .prime = true, .effort = 3000000},
        {.balls = 5, .max_throw = 14, .period = 12, .effort = 400000},
    };
    for (size_t i = 0; i < TALUS_COUNT(queries); i++) {
        talus_juggle_query whole = queries[i];
        whole.effort = 0;
        talus_juggle_count *counts[] = {count_of(queries[i], 1), count_of(queries[i], 5),
                                        count_of(whole, 0)};
        assert_true(!counts[0]->complete && counts[2]->complete);
        assert_true(mpz_sgn(counts[0]->patterns) > 0);
        assert_true(mpz_cmp(counts[0]->patterns, counts[1]->patterns) == 0);
        assert_true(mpz_cmp(counts[0]->patterns, counts[2]->patterns) < 0);
        for (size_t k = 0; k < TALUS_COUNT(counts); k++) {
            talus_juggle_count_free(counts[k]);
        }
    }
    /* Boyce gives 225 for the longest. */
    const talus_juggle_query hard = {.balls = 5, .max_throw = 10, .effort = 1000000};
    talus_juggle_longest *found[] = {longest_of(hard, 1), longest_of(hard, 4)};
    assert_in_range(found[0]->period, 1, 225);
    assert_int_equal(found[0]->bound, 226);
    assert_string_equal(found[0]->pattern, found[1]->pattern);
    talus_juggle_longest_free(found[0]);
    talus_juggle_longest_free(found[1]);
}

/* Two balls make a dense graph, in which even a few states hold billions of walks. */
static void the_effort_holds_in_a_dense_graph(void **state)
{
    (void)state;
    const talus_juggle_query query = {
        .balls = 2, .max_throw = 16, .multiplex = 2, .prime = true, .effort = 1000000};
    talus_juggle_count *count = count_of(query, 0);
    assert_false(count->complete);
    assert_in_range(count->steps, query.effort, 10 * query.effort);
    talus_juggle_count_free(count);
}

/* C(h, b) states. The C(h - 1, b - 1) with a ball have h - b + 1 throws; the rest, one.
 */
static void the_graph_has_the_known_size(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_juggle_states *graph = NULL;
    const talus_juggle_query query = {.balls = 4, .max_throw = 9};
    assert_ok(talus_juggle_states_new(&graph, &query, &ctx), &ctx);
    assert_int_equal(graph->state_count, 126);
    assert_int_equal(graph->edge_count, 56 * 6 + 70);
    assert_int_equal(graph->ground_count, 1);
    assert_string_equal(graph->states[0], "1111");
    assert_string_equal(graph->edges[5].throws, "9");
    assert_string_equal(graph->states[graph->edges[5].to], "111000001");
    talus_juggle_states_free(graph);
}

static void bad_queries_are_refused(void **state)
{
    (void)state;
    const char *const filters[] = {"4x", "3", "[33]", "[4"};
    const struct {
        talus_juggle_query query;
        talus_status status;
        const char *cause;
    } cases[] = {
        {{.period = 3}, TALUS_ERR_LIMIT, "1 to 100 balls"},
        {{.balls = 3, .period = 1001}, TALUS_ERR_LIMIT, "1,000"},
        {{.balls = 3, .max_throw = 5}, TALUS_ERR_INPUT, "never end"},
        {{.balls = 3, .prime = true}, TALUS_ERR_INPUT, "highest throw"},
        {{.balls = 3, .period = 3, .synchronous = true}, TALUS_ERR_INPUT, "even"},
        {{.balls = 3, .period = 400}, TALUS_ERR_LIMIT, "above 999"},
        {{.balls = 15, .max_throw = 30, .prime = true}, TALUS_ERR_LIMIT, "too large"},
        {{.balls = 3, .period = 9, .effort = 100}, TALUS_ERR_LIMIT, "not complete"},
        {{.balls = 3, .period = 2, .with = filters, .with_count = 1},
         TALUS_ERR_INPUT,
         "alternating"},
        {{.balls = 3,
          .period = 2,
          .synchronous = true,
          .with = filters + 1,
          .with_count = 1},
         TALUS_ERR_INPUT,
         "even throw"},
        {{.balls = 3, .period = 2, .with = filters + 2, .with_count = 1},
         TALUS_ERR_INPUT,
         "at most 1 at once"},
        {{.balls = 3, .period = 2, .without = filters + 3, .without_count = 1},
         TALUS_ERR_INPUT,
         "the filter \"[4\""},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        unsigned long lines = 0;
        assert_int_equal(talus_juggle_list(&cases[i].query, tally_line, &lines, &ctx),
                         cases[i].status);
        assert_contains(ctx.message, cases[i].cause);
    }
}

static bool cancel_after_progress(void *has_progress)
{
    return *(bool *)has_progress;
}

static void note_progress(void *has_progress, const char *stage, double fraction)
{
    *(bool *)has_progress = *stage && fraction >= 0 && fraction <= 1;
}

static void searches_show_progress_and_can_be_stopped(void **state)
{
    (void)state;
    const talus_juggle_query queries[] = {{.balls = 5, .max_throw = 12, .prime = true},
                                          {.balls = 5, .max_throw = 12, .period = 30}};
    talus_juggle_count *count = NULL;
    talus_juggle_longest *longest = NULL;
    bool has_progress = false;
    talus_ctx ctx = {.should_cancel = cancel_after_progress,
                     .on_progress = note_progress,
                     .user = &has_progress};
    assert_int_equal(talus_juggle_longest_new(&longest, queries, &ctx),
                     TALUS_ERR_CANCELLED);
    for (size_t i = 0; i < TALUS_COUNT(queries); i++) {
        has_progress = false;
        assert_int_equal(talus_juggle_count_new(&count, &queries[i], &ctx),
                         TALUS_ERR_CANCELLED);
        talus_ctx small = {.memory_limit = 1000};
        assert_int_equal(talus_juggle_count_new(&count, &queries[i], &small),
                         TALUS_ERR_LIMIT);
    }
    assert_null(count);
    assert_null(longest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_methods_agree),
        cmocka_unit_test(the_matrix_gives_lucas_numbers),
        cmocka_unit_test(primes_agree_by_every_route),
        cmocka_unit_test(published_primes_match),
        cmocka_unit_test(an_unfinished_search_is_honest_and_repeats),
        cmocka_unit_test(the_effort_holds_in_a_dense_graph),
        cmocka_unit_test(the_graph_has_the_known_size),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(searches_show_progress_and_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

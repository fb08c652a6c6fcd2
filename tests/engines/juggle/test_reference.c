/* Every row of the reference tables. Their README names the sources. */
#include <talus/juggle.h>

#include "engines/juggle/physics.h"
#include "support/files.h"
#include "support/testing.h"

static unsigned number(const char *cell)
{
    return (unsigned)strtoul(cell, NULL, 10);
}

static void check_pattern(const char *const *cells)
{
    talus_ctx ctx = {0};
    talus_juggle_check *check = NULL;
    const talus_status status = talus_juggle_check_new(&check, cells[0], &ctx);
    if (strcmp(cells[5], "syntax") == 0) {
        require(status == TALUS_ERR_INPUT, "%s was read", cells[0]);
        return;
    }
    require(status == TALUS_OK, "%s: %s", cells[0], ctx.message);
    require(check->valid == number(cells[1]) && check->objects == number(cells[2]) &&
                (!*cells[3] || check->period == number(cells[3])),
            "%s: valid %d, %u objects, period %u", cells[0], check->valid, check->objects,
            check->period);
    if (check->valid) {
        talus_test_check_physics(cells[0], check->objects);
    } else {
        require(check->collision_count > 0 && check->suggestion_count > 0,
                "%s is not explained", cells[0]);
    }
    talus_juggle_check_free(check);
}

static void check_count(const char *const *cells)
{
    const char *what = cells[0];
    const talus_juggle_query query = {
        .balls = number(cells[1]),
        .max_throw = number(cells[2]),
        .period = number(cells[3]),
        .prime = strcmp(what, "prime") == 0,
        .repeats = strcmp(what, "sequences") == 0 || strcmp(what, "up_to_rotation") == 0,
    };
    talus_ctx ctx = {0};
    unsigned long got = 0;
    if (strcmp(what, "longest_prime_period") == 0) {
        talus_juggle_longest *longest = NULL;
        assert_ok(talus_juggle_longest_new(&longest, &query, &ctx), &ctx);
        got = longest->period;
        assert_int_equal(longest->bound, got);
        talus_juggle_longest_free(longest);
    } else {
        talus_juggle_count *count = NULL;
        assert_ok(talus_juggle_count_new(&count, &query, &ctx), &ctx);
        got = mpz_get_ui(strcmp(what, "sequences") == 0 ? count->sequences
                                                        : count->patterns);
        talus_juggle_count_free(count);
    }
    require(got == number(cells[4]), "%s %s %s %s: %lu, not %s", what, cells[1], cells[2],
            cells[3], got, cells[4]);
}

static void check_rows(const char *name, void (*check_row)(const char *const *cells))
{
    char *text = talus_test_read(talus_test_reference(name), NULL);
    char *cursor = text;
    const char *cells[8];
    size_t rows = 0;
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0; rows++) {
        if (rows > 0) {
            check_row(cells);
        }
    }
    assert_true(rows > 100);
    free(text);
}

static void every_pattern_matches_and_can_be_performed(void **state)
{
    (void)state;
    check_rows("juggling/patterns.tsv", check_pattern);
}

static void every_count_matches(void **state)
{
    (void)state;
    check_rows("juggling/counts.tsv", check_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_matches_and_can_be_performed),
        cmocka_unit_test(every_count_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

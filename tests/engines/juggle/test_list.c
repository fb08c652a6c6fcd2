/*
 * Lists and counts against brute force: every string of throws, kept if its landings
 * balance. Whether it is ground or prime comes from `check`, which has no state graph.
 */
#include <stdio.h>
#include <talus/juggle.h>

#include "base/buffer.h"
#include "engines/juggle/necklaces.h"
#include "support/testing.h"

enum {
    MOST_SLOTS = 8,
    MOST_VARIANTS = 16
};

/* A slot is a beat, or one hand of a synchronous pair. */
typedef struct {
    talus_juggle_query variants[MOST_VARIANTS];
    talus_test_necklaces found[MOST_VARIANTS];
    size_t variant_count;
    int surplus[MOST_SLOTS];
    talus_buffer text;
} brute_force;

/* A filter that starts with a throw must not be the start of a crossing one. */
static bool contains(const char *pattern, const char *filter)
{
    char thrice[512];
    (void)snprintf(thrice, sizeof thrice, "%s%s%s", pattern, pattern, pattern);
    for (const char *at = strstr(thrice, filter); at; at = strstr(at + 1, filter)) {
        if (at[strlen(filter)] != 'x') {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const talus_juggle_query *query, const talus_juggle_check *check)
{
    const char *pattern = check->pattern;
    char twice[512];
    (void)snprintf(twice, sizeof twice, "%s%s", pattern, pattern);
    bool wanted = query->repeats || strstr(twice + 1, pattern) == twice + strlen(pattern);
    wanted &= !query->prime || check->prime_part_count == 1;
    wanted &=
        query->level != (check->ground ? TALUS_JUGGLE_EXCITED : TALUS_JUGGLE_GROUND);
    for (size_t i = 0; i < query->with_count; i++) {
        wanted &= contains(pattern, query->with[i]);
    }
    for (size_t i = 0; i < query->without_count; i++) {
        wanted &= !contains(pattern, query->without[i]);
    }
    return wanted;
}

static void consider(brute_force *force)
{
    static const int balanced[MOST_SLOTS] = {0};
    if (memcmp(force->surplus, balanced, sizeof balanced) != 0) {
        return;
    }
    talus_ctx ctx = {0};
    talus_juggle_check *check = NULL;
    assert_ok(talus_juggle_check_new(&check, force->text.bytes, &ctx), &ctx);
    require(check->valid && check->objects == force->variants[0].balls,
            "check disagrees about %s", check->pattern);
    for (size_t i = 0; i < force->variant_count; i++) {
        if (is_wanted(&force->variants[i], check)) {
            (void)talus_test_add_necklace(check->pattern, &force->found[i]);
        }
    }
    talus_juggle_check_free(check);
}

/* Choice c from 1 is the throw c or, in pairs, 2, 2x, 4, 4x and so on; 0 is no ball. */
static unsigned make_throw(brute_force *force, unsigned slot, unsigned choice, int sign)
{
    const talus_juggle_query *query = &force->variants[0];
    const unsigned height = query->synchronous ? (choice + 1) / 2 * 2 : choice;
    const unsigned crosses = query->synchronous && choice > 0 && choice % 2 == 0;
    force->surplus[slot] -= sign;
    force->surplus[((slot ^ crosses) + height) % query->period] += sign;
    if (sign > 0 && choice > 0) {
        talus_buffer_printf(&force->text, "%x%s", height, crosses ? "x" : "");
    }
    return height;
}

static void fill(brute_force *force, unsigned slot, unsigned sum)
{
    const talus_juggle_query *query = &force->variants[0];
    if (slot == query->period || sum > query->balls * query->period) {
        if (sum == query->balls * query->period) {
            consider(force);
        }
        return;
    }
    const char *const pair[][2] = {{"(", ","}, {"", ")"}};
    const size_t length = force->text.length;
    for (unsigned first = 0; first <= query->max_throw; first++) {
        for (unsigned second = 0; second <= (query->multiplex > 1 ? first : 0);
             second++) {
            talus_buffer_printf(&force->text, "%s%s",
                                query->synchronous ? pair[slot % 2][0] : "",
                                second  ? "["
                                : first ? ""
                                        : "0");
            unsigned thrown = make_throw(force, slot, first, 1);
            thrown += make_throw(force, slot, second, 1);
            talus_buffer_printf(&force->text, "%s%s", second ? "]" : "",
                                query->synchronous ? pair[slot % 2][1] : "");
            fill(force, slot + 1, sum + thrown);
            (void)make_throw(force, slot, first, -1);
            (void)make_throw(force, slot, second, -1);
            talus_buffer_truncate(&force->text, length);
        }
    }
}

static void compare(talus_juggle_query query, const char *const throws[2],
                    const char *run)
{
    brute_force force = {0};
    const talus_juggle_query filters[] = {
        {.repeats = true},
        {.repeats = false},
        {.prime = true},
        {.level = TALUS_JUGGLE_GROUND, .repeats = true},
        {.level = TALUS_JUGGLE_EXCITED},
        {.level = TALUS_JUGGLE_GROUND, .prime = true},
        {.level = TALUS_JUGGLE_EXCITED, .prime = true},
        {.with = throws, .with_count = 2, .repeats = true},
        {.without = throws, .without_count = 2},
        {.with = throws, .with_count = 1, .without = throws + 1, .without_count = 1},
        {.without = throws + 1, .without_count = 1, .prime = true},
        {.with = &run, .with_count = 1, .repeats = true},
        {.without = &run, .without_count = 1, .prime = true},
    };
    for (size_t i = 0; i < TALUS_COUNT(filters); i++) {
        talus_juggle_query *variant = &force.variants[force.variant_count++];
        *variant = filters[i];
        variant->balls = query.balls;
        variant->max_throw = query.max_throw;
        variant->period = query.period;
        variant->multiplex = query.multiplex;
        variant->synchronous = query.synchronous;
    }
    fill(&force, 0, 0);
    for (size_t i = 0; i < force.variant_count; i++) {
        char name[96];
        (void)snprintf(name, sizeof name, "%u balls, throws to %u, period %u, filter %zu",
                       query.balls, query.max_throw, query.period, i);
        talus_test_expect_necklaces(&force.found[i], &force.variants[i], name);
    }
    talus_buffer_clear(&force.text);
}

static void compare_up_to(talus_juggle_query most, const char *const throws[2],
                          const char *run)
{
    const unsigned step = most.synchronous ? 2 : 1;
    talus_juggle_query query = most;
    for (query.balls = 1; query.balls <= most.balls; query.balls++) {
        for (query.max_throw = step; query.max_throw <= most.max_throw;
             query.max_throw += step) {
            for (query.period = step; query.period <= most.period; query.period += step) {
                compare(query, throws, run);
            }
        }
    }
}

static void vanilla_lists_match(void **state)
{
    (void)state;
    const char *const throws[] = {"4", "0"};
    compare_up_to((talus_juggle_query){.balls = 4, .max_throw = 8, .period = 4}, throws,
                  "31");
    compare((talus_juggle_query){.balls = 3, .max_throw = 6, .period = 6}, throws, "441");
    compare((talus_juggle_query){.balls = 2, .max_throw = 4, .period = 8}, throws, "22");
    compare((talus_juggle_query){.balls = 3, .max_throw = 12, .period = 4}, throws, "11");
}

static void synchronous_lists_match(void **state)
{
    (void)state;
    const char *const throws[] = {"4x", "2"};
    compare_up_to(
        (talus_juggle_query){
            .balls = 4, .max_throw = 8, .period = 4, .synchronous = true},
        throws, "(4,2x)");
    compare(
        (talus_juggle_query){
            .balls = 3, .max_throw = 4, .period = 6, .synchronous = true},
        throws, "(4,2x)(2x,4)");
}

static void multiplex_lists_match(void **state)
{
    (void)state;
    const char *const throws[] = {"4", "0"};
    compare_up_to(
        (talus_juggle_query){.balls = 5, .max_throw = 5, .period = 3, .multiplex = 2},
        throws, "[43]");
    compare((talus_juggle_query){.balls = 3, .max_throw = 4, .period = 4, .multiplex = 2},
            throws, "[21]");
}

static void synchronous_multiplex_lists_match(void **state)
{
    (void)state;
    const talus_juggle_query most = {
        .balls = 4, .max_throw = 4, .period = 4, .multiplex = 2, .synchronous = true};
    compare_up_to(most, (const char *[]){"2x", "0"}, "([42],2)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vanilla_lists_match),
        cmocka_unit_test(synchronous_lists_match),
        cmocka_unit_test(multiplex_lists_match),
        cmocka_unit_test(synchronous_multiplex_lists_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

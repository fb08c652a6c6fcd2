/* Transitions against a plain search of states held as bits. */
#include <talus/juggle.h>

#include "support/testing.h"

static uint64_t after_throw(uint64_t state, unsigned height)
{
    return (state | (state & 1) << height) >> 1;
}

static uint64_t state_of(const char *pattern)
{
    uint64_t state = 0;
    for (size_t i = 0; i < 10 * strlen(pattern); i++) {
        const unsigned height = (unsigned)(pattern[i % strlen(pattern)] - '0');
        state = (state | (uint64_t)(height > 0) << height) >> 1;
    }
    return state;
}

static size_t count_ways(uint64_t from, uint64_t to, unsigned beats)
{
    if (beats == 0 || !(from & 1)) {
        return beats == 0 ? from == to : count_ways(from >> 1, to, beats - 1);
    }
    size_t ways = 0;
    for (unsigned height = 1; height < 10 + beats; height++) {
        ways +=
            from >> height & 1 ? 0 : count_ways(after_throw(from, height), to, beats - 1);
    }
    return ways;
}

static void check_ways(const talus_juggle_ways *ways, const char *from, const char *to)
{
    for (unsigned beats = 0; beats <= ways->beats; beats++) {
        const size_t count = count_ways(state_of(from), state_of(to), beats);
        require(count == (beats == ways->beats ? ways->way_count : 0),
                "%s to %s has %zu ways of %u beats", from, to, count, beats);
    }
    for (size_t i = 0; i < ways->way_count; i++) {
        uint64_t state = state_of(from);
        for (const char *at = ways->ways[i]; *at; at++) {
            state = after_throw(state, (unsigned)strtoul((char[]){*at, 0}, NULL, 36));
        }
        require(state == state_of(to), "%s does not lead from %s to %s", ways->ways[i],
                from, to);
        assert_true(i == 0 || strcmp(ways->ways[i], ways->ways[i - 1]) != 0);
    }
}

static talus_juggle_transition *join(const char *from, const char *to)
{
    talus_ctx ctx = {0};
    talus_juggle_transition *found = NULL;
    talus_juggle_check *checks[2] = {0};
    assert_ok(talus_juggle_transition_new(&found, from, to, TALUS_JUGGLE_MAX_WAYS, &ctx),
              &ctx);
    assert_ok(talus_juggle_check_new(&checks[0], from, &ctx), &ctx);
    assert_ok(talus_juggle_check_new(&checks[1], found->joined, &ctx), &ctx);
    require(checks[1]->valid && checks[1]->objects == checks[0]->objects,
            "%s and %s make %s", from, to, found->joined);
    talus_juggle_check_free(checks[0]);
    talus_juggle_check_free(checks[1]);
    return found;
}

static void all_the_shortest_ways_are_found(void **state)
{
    (void)state;
    static const char *const patterns[] = {"3",   "441", "51",  "15",  "60",
                                           "450", "801", "711", "504", "7131"};
    for (size_t i = 0; i < TALUS_COUNT(patterns); i++) {
        for (size_t k = i; k < TALUS_COUNT(patterns); k++) {
            talus_juggle_transition *found = join(patterns[i], patterns[k]);
            check_ways(&found->there, patterns[i], patterns[k]);
            check_ways(&found->back, patterns[k], patterns[i]);
            talus_juggle_transition_free(found);
        }
    }
}

static void every_kind_of_pattern_can_be_joined(void **state)
{
    (void)state;
    static const char *const families[][8] = {
        {"4", "L71", "(4,4)", "(6x,2x)*", "[43]23", "(4,3x)!(2,0)!(3x,0)!", "([42],2)",
         "(4,5x)(4,1x)!R5x41x"},
        {"<3p|3p>", "<4|2>", "<4p 3 3|2 2 4p>", "<(4p,2)|(4p,2)>", "<51|51>"},
    };
    for (size_t family = 0; family < TALUS_COUNT(families); family++) {
        const char *const *patterns = families[family];
        for (size_t pair = 0; pair < 64; pair++) {
            if (patterns[pair / 8] && patterns[pair % 8]) {
                talus_juggle_transition_free(
                    join(patterns[pair / 8], patterns[pair % 8]));
            }
        }
    }
}

static void patterns_that_cannot_meet_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"3", "4", "3 has 3 objects and 4 has 4"},
                                           {"6", "<3|3>", "1 juggler"},
                                           {"3", "432", "432: this is not a valid"}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_juggle_transition *found = NULL;
        assert_int_equal(
            talus_juggle_transition_new(&found, cases[i][0], cases[i][1], 1, &ctx),
            TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_the_shortest_ways_are_found),
        cmocka_unit_test(every_kind_of_pattern_can_be_joined),
        cmocka_unit_test(patterns_that_cannot_meet_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Grundy values and their periods, against the mex rule applied to every move. */
#include <stdio.h>
#include <talus/cgt/heaps.h>

#include "support/testing.h"

enum {
    HEAPS = 500,
    PROOF_LIMIT = 200
};

/* digits[k] is the octal digit for taking k counters. */
static void plain_values(int32_t *values, const unsigned *digits, size_t count)
{
    for (size_t heap = 0; heap < HEAPS; heap++) {
        bool seen[2 * HEAPS + 48] = {false};
        for (size_t take = 0; take < count && take <= heap; take++) {
            const size_t rest = heap - take;
            if (take > 0 && digits[take] & (rest ? 2 : 1)) {
                seen[values[rest]] = true;
            }
            for (size_t part = 1; digits[take] & 4 && part <= rest / 2; part++) {
                seen[values[part] ^ values[rest - part]] = true;
            }
        }
        for (values[heap] = 0; seen[values[heap]];) {
            values[heap]++;
        }
    }
}

/* The proof sees only the first heaps, so a false period would fail on the later ones. */
static bool check_rules(const char *rules, const unsigned *digits, size_t count)
{
    int32_t values[HEAPS];
    plain_values(values, digits, count);
    talus_ctx ctx = {0};
    talus_cgt_heaps *heaps = NULL;
    talus_cgt_period found = {0};
    assert_ok(talus_cgt_heaps_new(&heaps, rules, &ctx), &ctx);
    assert_ok(talus_cgt_heaps_prove(&found, heaps, PROOF_LIMIT, &ctx), &ctx);
    for (uint64_t heap = 0; heap < HEAPS; heap++) {
        const int32_t expected = found.period || heap < PROOF_LIMIT ? values[heap] : -1;
        require(talus_cgt_heaps_value(heaps, heap) == expected, "%s, heap %d", rules,
                (int)heap);
    }
    if (found.period && found.start > 0) {
        assert_int_not_equal(values[found.start - 1],
                             values[found.start - 1 + found.period]);
    }
    talus_cgt_heaps_free(heaps);
    return found.period > 0;
}

static void every_short_octal_code_matches(void **state)
{
    (void)state;
    unsigned proved = 0;
    for (unsigned code = 1; code < 1024; code++) {
        const unsigned digits[] = {code >> 9 << 2, code >> 6 & 7, code >> 3 & 7,
                                   code & 7};
        char rules[16];
        snprintf(rules, sizeof rules, "%u.%u%u%u", digits[0], digits[1], digits[2],
                 digits[3]);
        proved += check_rules(rules, digits, TALUS_COUNT(digits));
    }
    assert_true(proved > 500);
}

static void every_small_subtraction_game_has_its_period(void **state)
{
    (void)state;
    for (unsigned set = 1; set < 256; set++) {
        unsigned digits[9] = {0};
        char rules[32] = "";
        for (unsigned take = 1; take <= 8; take++) {
            if (set >> (take - 1) & 1) {
                digits[take] = 3;
                snprintf(rules + strlen(rules), sizeof rules - strlen(rules), "%u,",
                         take);
            }
        }
        require(check_rules(rules, digits, TALUS_COUNT(digits)), "no period for %s",
                rules);
    }
}

static void bad_rules_are_refused(void **state)
{
    (void)state;
    static const char *const bad[] = {"",    "0.8", "1.7", "0.",
                                      "0,2", "1,x", "-1",  "10001"};
    for (size_t i = 0; i < TALUS_COUNT(bad); i++) {
        talus_ctx ctx = {0};
        talus_cgt_heaps *heaps = NULL;
        require(talus_cgt_heaps_new(&heaps, bad[i], &ctx) != TALUS_OK, "took %s", bad[i]);
        assert_null(heaps);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_octal_code_matches),
        cmocka_unit_test(every_small_subtraction_game_has_its_period),
        cmocka_unit_test(bad_rules_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

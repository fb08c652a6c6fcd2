#include "base/buffer.h"
#include "engines/olympiad/marking.h"
#include "support/testing.h"

enum {
    MOST_PAIRS = 15
};

static talus_olympiad_spies graph_of(talus_olympiad_pair *pairs, uint32_t spy_count,
                                     unsigned chosen)
{
    talus_olympiad_spies spies = {.spy_count = spy_count, .pairs = pairs};
    for (uint32_t a = 1; a <= spy_count; a++) {
        for (uint32_t b = a + 1; b <= spy_count; b++, chosen >>= 1) {
            if (chosen & 1) {
                pairs[spies.pair_count++] = (talus_olympiad_pair){a, b};
            }
        }
    }
    return spies;
}

static bool is_balanced(const talus_olympiad_pair *gifts, size_t count)
{
    int balances[7] = {0};
    for (size_t i = 0; i < count; i++) {
        balances[gifts[i].from]++;
        balances[gifts[i].to]--;
    }
    bool is_fair = true;
    for (size_t spy = 0; spy < TALUS_COUNT(balances); spy++) {
        is_fair &= abs(balances[spy]) <= 1;
    }
    return is_fair;
}

static void every_graph_on_six_spies_is_balanced(void **state)
{
    (void)state;
    for (unsigned chosen = 0; chosen < 1U << MOST_PAIRS; chosen++) {
        talus_ctx ctx = {0};
        talus_olympiad_pair pairs[MOST_PAIRS];
        talus_olympiad_pair gifts[MOST_PAIRS] = {{0}};
        const talus_olympiad_spies spies = graph_of(pairs, 6, chosen);
        assert_ok(talus_olympiad_spies_solve(gifts, &spies, &ctx), &ctx);
        assert_true(is_balanced(gifts, spies.pair_count));
        int uses[7][7] = {{0}};
        for (size_t i = 0; i < spies.pair_count; i++) {
            uses[gifts[i].from][gifts[i].to]++;
            uses[gifts[i].to][gifts[i].from]++;
        }
        for (size_t i = 0; i < spies.pair_count; i++) {
            assert_int_equal(uses[pairs[i].from][pairs[i].to], 1);
        }
    }
}

static void the_checker_agrees_on_every_direction_of_four_spies(void **state)
{
    (void)state;
    for (unsigned code = 0; code < 1U << 12; code++) {
        talus_olympiad_pair pairs[MOST_PAIRS];
        const talus_olympiad_spies spies = graph_of(pairs, 4, code);
        talus_buffer input = {0};
        talus_buffer output = {0};
        for (size_t i = 0; i < spies.pair_count; i++) {
            talus_buffer_printf(&input, "%s%u %u\n", i == 0 ? "4\n" : "", pairs[i].from,
                                pairs[i].to);
            if (code >> (6 + i) & 1) {
                pairs[i] = (talus_olympiad_pair){pairs[i].to, pairs[i].from};
            }
            talus_buffer_printf(&output, "%u %u\n", pairs[i].from, pairs[i].to);
        }
        talus_buffer_add_text(&input, spies.pair_count == 0 ? "4 -1 -1" : "-1 -1\n");
        assert_int_equal(talus_test_accepts(TALUS_OLYMPIAD_SPIES,
                                            talus_buffer_text(&input),
                                            talus_buffer_text(&output)),
                         is_balanced(pairs, spies.pair_count));
        talus_buffer_clear(&input);
        talus_buffer_clear(&output);
    }
}

static void wrong_answers_and_inputs_are_named(void **state)
{
    (void)state;
    const talus_olympiad_problem spies = TALUS_OLYMPIAD_SPIES;
    const char *input = "4\n1 2\n1 3\n2 3\n-1 -1\n";
    talus_test_rejects(spies, input, "1 2\n1 3\n2 3\n", "spy 1 gives 2 and receives 0");
    talus_test_rejects(spies, input, "1 2\n2 3\n", "the pair 1 3 is missing");
    talus_test_rejects(spies, input, "1 2\n2 1\n2 3\n", "appear twice");
    talus_test_rejects(spies, input, "1 2\n2 3\n3 4\n", "are not a pair");
    talus_test_rejects(spies, input, "0 1\n1 2\n2 0\n", "a giver from 1 to 4");
    talus_test_refuses(spies, "3\n1 2\n2 1\n-1 -1\n",
                       "line 3: the pair 2 1 is listed twice");
    talus_test_refuses(spies, "3\n1 2\n", "must end with \"-1 -1\"");
    talus_test_refuses(spies, "3\n2 2\n-1 -1\n", "two spies");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_graph_on_six_spies_is_balanced),
        cmocka_unit_test(the_checker_agrees_on_every_direction_of_four_spies),
        cmocka_unit_test(wrong_answers_and_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

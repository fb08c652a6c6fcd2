/* The generator and the shrinker. */
#include "engines/olympiad/marking.h"
#include "support/testing.h"

static void every_case_is_official_and_its_answer_accepted(void **state)
{
    (void)state;
    for (talus_olympiad_problem problem = 0; problem <= TALUS_OLYMPIAD_CAVE; problem++) {
        for (unsigned level = 0; level < TALUS_OLYMPIAD_LEVELS; level++) {
            for (uint64_t index = 0; index < (level < 6 ? 40 : 4); index++) {
                char *input = talus_test_case(problem, level, index);
                char *answer = talus_test_answer(problem, input);
                assert_true(talus_test_accepts(problem, input, answer));
                free(input);
                free(answer);
            }
        }
    }
}

static void the_top_level_is_at_the_bounds(void **state)
{
    (void)state;
    static const char *const openings[] = {
        "2147483647 9223372036854775807\n", "63 4368502481912840752\n",
        "1000 2147483647\n", "1000\n", "49999 49999\n"};
    for (talus_olympiad_problem problem = 0; problem <= TALUS_OLYMPIAD_CAVE; problem++) {
        char *input = talus_test_case(problem, TALUS_OLYMPIAD_LEVELS - 1, 0);
        assert_memory_equal(input, openings[problem], strlen(openings[problem]));
        free(input);
    }
}

typedef struct {
    talus_olympiad_problem problem;
    size_t fewest_lines; /* the pretended fault needs an answer of so many lines */
    long lowest_first;   /* and an input that starts with at least this */
} fault;

static talus_status shows_fault(bool *fails, const char *input, void *user,
                                talus_ctx *ctx)
{
    (void)ctx;
    const fault *bug = user;
    char *answer = talus_test_answer(bug->problem, input);
    size_t lines = 0;
    for (const char *at = answer; *at; at++) {
        lines += *at == '\n';
    }
    free(answer);
    *fails = lines >= bug->fewest_lines && strtol(input, NULL, 10) >= bug->lowest_first;
    return TALUS_OK;
}

static void shrinking_reaches_the_edge_of_a_fault(void **state)
{
    (void)state;
    static const struct {
        fault bug;
        const char *opening;
    } cases[] = {
        {{TALUS_OLYMPIAD_SQUARES, 1, 77}, "77 1\n"},
        {{TALUS_OLYMPIAD_BLOCKS, 1, 6}, "6 1\n"},
        {{TALUS_OLYMPIAD_RIVER, 3, 0}, "3 3\n1 2\n1 2\n1 2\n"},
        {{TALUS_OLYMPIAD_SPIES, 1, 0}, "2\n"},
        {{TALUS_OLYMPIAD_CAVE, 1, 4}, "4 3\n0 "},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        fault bug = cases[i].bug;
        char *input = talus_test_case(bug.problem, 6, 0);
        char *smallest = NULL;
        assert_ok(talus_olympiad_shrink(&smallest, bug.problem, input, strlen(input),
                                        shows_fault, &bug, 1000, &ctx),
                  &ctx);
        require(strncmp(smallest, cases[i].opening, strlen(cases[i].opening)) == 0, "%s",
                smallest);
        free(input);
        free(smallest);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_is_official_and_its_answer_accepted),
        cmocka_unit_test(the_top_level_is_at_the_bounds),
        cmocka_unit_test(shrinking_reaches_the_edge_of_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/buffer.h"
#include "engines/olympiad/marking.h"
#include "support/testing.h"

static uint32_t cut(const talus_olympiad_river *river, size_t person, size_t index)
{
    if (index == 0) {
        return 0;
    }
    return index == river->people ? river->length
                                  : river->cuts[person * (river->people - 1) + index - 1];
}

/* Tries every choice of sections. The checker must accept just those that lie apart. */
static bool is_among_all_sharings(const char *answer, const char *input,
                                  const talus_olympiad_river *river)
{
    const size_t people = river->people;
    bool is_found = false;
    for (size_t code = 0; code < (size_t)pow((double)people, (double)people); code++) {
        talus_buffer output = {0};
        uint32_t starts[4];
        uint32_t ends[4];
        bool lie_apart = true;
        for (size_t person = 0, rest = code; person < people; person++, rest /= people) {
            starts[person] = cut(river, person, rest % people);
            ends[person] = cut(river, person, rest % people + 1);
            for (size_t other = 0; other < person; other++) {
                lie_apart &=
                    ends[other] <= starts[person] || ends[person] <= starts[other];
            }
            talus_buffer_printf(&output, "%u %u\n", starts[person], ends[person]);
        }
        const char *text = talus_buffer_text(&output);
        assert_int_equal(talus_test_accepts(TALUS_OLYMPIAD_RIVER, input, text),
                         lie_apart);
        is_found |= lie_apart && strcmp(text, answer) == 0;
        talus_buffer_clear(&output);
    }
    return is_found;
}

static void solver_and_checker_agree_with_brute_force(void **state)
{
    (void)state;
    for (uint64_t index = 0; index < 200; index++) {
        talus_ctx ctx = {0};
        talus_olympiad_river river;
        char *input = talus_test_case(TALUS_OLYMPIAD_RIVER, 0, index);
        char *answer = talus_test_answer(TALUS_OLYMPIAD_RIVER, input);
        assert_ok(talus_olympiad_river_parse(&river, input, strlen(input), &ctx), &ctx);
        require(river.people <= 4 && is_among_all_sharings(answer, input, &river), "%s",
                input);
        talus_olympiad_river_clear(&river);
        free(input);
        free(answer);
    }
}

static void wrong_answers_and_inputs_are_named(void **state)
{
    (void)state;
    const talus_olympiad_problem river = TALUS_OLYMPIAD_RIVER;
    const char *input = "3 9\n2 6\n3 5\n4 7\n";
    talus_test_rejects(river, input, "0 2\n3 5\n4 7\n", "3's 4 to 7 overlaps person 2's");
    talus_test_rejects(river, input, "3 5\n0 2\n7 9\n", "not one of person 1's sections");
    talus_test_rejects(river, input, "0 2\n3 4\n7 9\n", "not one of person 2's sections");
    talus_test_rejects(river, input, "0 2\n3 5\n", "the text ends");
    talus_test_rejects(river, input, "0 2\n3 5\n7 9\n5 7\n", "nothing after");
    talus_test_refuses(river, "3 9\n2 6\n5 3\n4 7\n",
                       "line 3: person 2's 2 cuts must rise");
    talus_test_refuses(river, "1001 5000\n", "from 2 to 1,000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solver_and_checker_agree_with_brute_force),
        cmocka_unit_test(wrong_answers_and_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

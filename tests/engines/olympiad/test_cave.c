#include "base/buffer.h"
#include "engines/olympiad/geometry.h"
#include "engines/olympiad/marking.h"
#include "support/testing.h"

enum {
    MOST_CORNERS = 64
};

typedef struct {
    const char *input;
    spot wall[MOST_CORNERS];
    size_t corner_count;
    spot beams[MOST_CORNERS][2];
    size_t right_answers;
} bracing;

static bracing bracing_of(talus_olympiad_cave *cave, const char *input)
{
    talus_ctx ctx = {0};
    assert_ok(talus_olympiad_cave_parse(cave, input, strlen(input), &ctx), &ctx);
    const size_t count = cave->ceiling_count + cave->floor_count;
    require(count >= 6 && count <= MOST_CORNERS, "%zu points", count);
    bracing plan = {.input = input, .corner_count = count - 2};
    for (size_t i = 0; i < plan.corner_count; i++) {
        plan.wall[i] =
            cave->points[i < cave->ceiling_count ? i
                                                 : count - 2 - (i - cave->ceiling_count)];
    }
    return plan;
}

/* The rules as they are stated, with every beam compared to everything else. */
static bool obeys_the_rules(const bracing *plan)
{
    const size_t count = plan->corner_count;
    bool obeys = true;
    for (size_t i = 0; i + 3 < count; i++) {
        const spot a = plan->beams[i][0];
        const spot b = plan->beams[i][1];
        for (size_t j = 0; j < count; j++) {
            obeys &= !segments_clash(a, b, plan->wall[j], plan->wall[(j + 1) % count]);
            obeys &=
                j >= i || !segments_clash(a, b, plan->beams[j][0], plan->beams[j][1]);
        }
        obeys &= !is_same_spot(a, b) && holds_middle(plan->wall, count, a, b);
    }
    return obeys;
}

static bool checker_accepts(const bracing *plan)
{
    talus_buffer output = {0};
    for (size_t i = 0; i + 3 < plan->corner_count; i++) {
        talus_buffer_printf(&output, "%d %d %d %d\n", plan->beams[i][0].x,
                            plan->beams[i][0].y, plan->beams[i][1].x,
                            plan->beams[i][1].y);
    }
    const bool accepts =
        talus_test_accepts(TALUS_OLYMPIAD_CAVE, plan->input, talus_buffer_text(&output));
    talus_buffer_clear(&output);
    return accepts;
}

static void try_every_set_of_beams(bracing *plan, size_t placed, size_t first_pair)
{
    const size_t count = plan->corner_count;
    if (placed + 3 >= count) {
        const bool obeys = obeys_the_rules(plan);
        require(checker_accepts(plan) == obeys, "the checker is wrong on %s",
                plan->input);
        plan->right_answers += obeys;
        return;
    }
    for (size_t pair = first_pair; pair < count * count; pair++) {
        if (pair / count + 2 <= pair % count && pair != count - 1) {
            plan->beams[placed][0] = plan->wall[pair / count];
            plan->beams[placed][1] = plan->wall[pair % count];
            try_every_set_of_beams(plan, placed + 1, pair + 1);
        }
    }
}

static size_t count_right_answers(const char *input, size_t most_corners)
{
    talus_olympiad_cave cave;
    bracing plan = bracing_of(&cave, input);
    if (plan.corner_count <= most_corners) {
        try_every_set_of_beams(&plan, 0, 0);
    }
    talus_olympiad_cave_clear(&cave);
    return plan.right_answers;
}

static void the_checker_agrees_with_brute_force(void **state)
{
    (void)state;
    /* A convex octagon has Catalan(6) triangulations. */
    assert_int_equal(
        count_right_answers("5 5  0 5 1 8 3 9 5 8 6 5  0 5 1 2 3 1 5 2 6 5", 8), 132);
    size_t right_answers = 0;
    for (uint64_t index = 0; index < 120; index++) {
        char *input = talus_test_case(TALUS_OLYMPIAD_CAVE, 0, index);
        right_answers += count_right_answers(input, 7);
        free(input);
    }
    assert_true(right_answers > 100);
}

static void check_both_methods(const char *input)
{
    talus_olympiad_cave cave;
    bracing plan = bracing_of(&cave, input);
    for (talus_olympiad_method method = 0; method <= TALUS_OLYMPIAD_EARS; method++) {
        talus_ctx ctx = {0};
        talus_olympiad_pair beams[MOST_CORNERS] = {{0}};
        assert_ok(talus_olympiad_cave_solve(beams, &cave, method, &ctx), &ctx);
        for (size_t i = 0; i + 3 < plan.corner_count; i++) {
            plan.beams[i][0] = cave.points[beams[i].from];
            plan.beams[i][1] = cave.points[beams[i].to];
        }
        require(obeys_the_rules(&plan), "method %d fails on %s", (int)method, input);
    }
    talus_olympiad_cave_clear(&cave);
}

static void both_methods_obey_the_rules(void **state)
{
    (void)state;
    for (uint64_t index = 0; index < 4000; index++) {
        char *input =
            talus_test_case(TALUS_OLYMPIAD_CAVE, (unsigned)(index / 1000), index);
        check_both_methods(input);
        free(input);
    }
    /* Straight walls are not official, but the solvers take them. */
    check_both_methods("5 5  0 2 1 3 2 4 3 3 4 2  0 2 1 1 2 0 3 1 4 2");
    check_both_methods("5 3  0 2 1 2 2 2 3 2 4 2  0 2 2 0 4 2");
}

static void wrong_answers_and_inputs_are_named(void **state)
{
    (void)state;
    const talus_olympiad_problem cave = TALUS_OLYMPIAD_CAVE;
    const char *input = "5 3\n0 2\n1 5\n2 2\n3 5\n4 2\n0 2\n2 0\n4 2\n";
    assert_true(talus_test_accepts(cave, input, "2 2 0 2\n2 0 2 2\n2 2 4 2\n"));
    talus_test_rejects(cave, input, "0 2 2 2\n0 2 4 2\n2 2 4 2",
                       "through the point (2, 2)");
    talus_test_rejects(cave, input, "1 5 3 5\n1 5 2 0\n2 0 3 5", "through the rock");
    talus_test_rejects(cave, input, "0 2 2 2\n1 5 2 0\n2 2 4 2", "crosses");
    talus_test_rejects(cave, input, "0 2 2 2\n2 2 0 2\n2 2 4 2", "appears twice");
    talus_test_rejects(cave, input, "0 2 2 2\n0 2 1 5\n2 2 4 2", "part of the wall");
    talus_test_rejects(cave, input, "0 2 2 2\n2 2 2 1\n2 2 4 2",
                       "not a point of the cave");
    talus_test_rejects(cave, input, "0 2 2 2\n2 2 4 2\n", "needs 3 beams, not 2");
    talus_test_refuses(cave, "3 3  0 2 2 3 4 2  0 2 2 3 4 2", "is not");
    talus_test_refuses(cave, "3 3  0 2 0 3 4 2  0 2 2 0 4 2", "x must rise");
    talus_test_refuses(cave, "3 3  0 2 2 3 4 2  0 1 2 0 4 2", "share their left end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_agrees_with_brute_force),
        cmocka_unit_test(both_methods_obey_the_rules),
        cmocka_unit_test(wrong_answers_and_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

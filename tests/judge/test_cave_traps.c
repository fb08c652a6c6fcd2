/* The cave's usual cases must catch the two mistakes that its sample lets through. */
#include "judge/problem.h"
#include "support/testing.h"

typedef talus_olympiad_corner corner;
typedef bool (*left_turn)(corner a, corner b, corner c);

static int64_t cross(corner a, corner b, corner c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static bool exactly(corner a, corner b, corner c)
{
    return cross(a, b, c) > 0;
}

static bool or_in_line(corner a, corner b, corner c)
{
    return cross(a, b, c) >= 0;
}

static bool in_doubles(corner a, corner b, corner c)
{
    return (double)(b.x - a.x) * (c.y - a.y) > (double)(b.y - a.y) * (c.x - a.x);
}

static void add_beam(talus_buffer *output, size_t *room, corner a, corner b)
{
    if (*room > 0) {
        --*room;
        talus_buffer_printf(output, "%d %d %d %d\n", a.x, a.y, b.x, b.y);
    }
}

/* The sweep as a contestant might write it. */
static void solve(talus_buffer *output, const talus_olympiad_cave *cave, left_turn turns)
{
    const size_t count = cave->ceiling_count + cave->floor_count;
    corner *front = calloc(2 * count, sizeof *front);
    assert_non_null(front);
    corner *bottom = front + count;
    corner *top = bottom;
    *top = cave->points[0];
    const corner *high = cave->points + 1;
    const corner *low = cave->points + cave->ceiling_count + 1;
    for (size_t room = count - 5; low < cave->points + count;) {
        if (high->x < low->x) {
            for (; bottom < top && turns(top[-1], *high, *top); top--) {
                add_beam(output, &room, top[-1], *high);
            }
            *++top = *high++;
        } else {
            for (; bottom < top && turns(*bottom, *low, bottom[1]); bottom++) {
                add_beam(output, &room, bottom[1], *low);
            }
            *--bottom = *low++;
        }
    }
    free(front);
}

/* The largest cases are left out, to be quick. */
static size_t count_failures(left_turn turns)
{
    talus_ctx ctx = {0};
    talus_arena arena = {0};
    talus_judge_problem problem;
    assert_ok(talus_judge_problem_generate(&problem, &arena, talus_built_in_find("cave"),
                                           TALUS_JUDGE_USUAL_SEED, &ctx),
              &ctx);
    size_t failures = 0;
    for (size_t i = 0; i <= 32; i++) {
        talus_buffer input = {0};
        talus_buffer output = {0};
        talus_olympiad_cave cave;
        assert_ok(talus_judge_problem_input(&input, &problem, i, &ctx), &ctx);
        assert_ok(talus_olympiad_cave_parse(&cave, input.bytes, input.length, &ctx),
                  &ctx);
        solve(&output, &cave, turns);
        bool is_right = false;
        assert_ok(talus_olympiad_check(&is_right, TALUS_OLYMPIAD_CAVE, input.bytes,
                                       input.length, talus_buffer_text(&output),
                                       output.length, &ctx),
                  &ctx);
        failures += !is_right;
        talus_olympiad_cave_clear(&cave);
        talus_buffer_clear(&input);
        talus_buffer_clear(&output);
    }
    talus_arena_clear(&arena);
    return failures;
}

static void only_exact_and_strict_turns_pass(void **state)
{
    (void)state;
    assert_int_equal(count_failures(exactly), 0);
    assert_true(count_failures(or_in_line) >= 2);
    assert_true(count_failures(in_doubles) >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_exact_and_strict_turns_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Expected values are worked by hand, or come from the permutation test. */
#include <stdio.h>
#include <talus/juggle.h>

#include "base/buffer.h"
#include "support/testing.h"

static talus_juggle_check *check_of(const char *text)
{
    talus_ctx ctx = {0};
    talus_juggle_check *check = NULL;
    require(talus_juggle_check_new(&check, text, &ctx) == TALUS_OK, "%s: %s", text,
            ctx.message);
    return check;
}

static bool is_valid(const char *text)
{
    talus_juggle_check *check = check_of(text);
    const bool valid = check->valid;
    talus_juggle_check_free(check);
    return valid;
}

static void every_kind_of_notation_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        unsigned objects;
        unsigned period;
    } cases[] = {
        {"b97531", 6, 6},
        {"{49}1", 25, 2},
        {"x1", 17, 2},
        {"[54]24", 5, 3},
        {"(4,2x)*", 3, 4},
        {"(4,4)!", 8, 1},
        {"((3^2)42^3)", 3, 12},
        {"<3p 3|3p 3>", 6, 2},
        {"<3p|3p><3|3>", 6, 2},
        {"<3p2|3p3|3p1>", 9, 1},
        {"5B3/1", 3, 3},
        {"\xEF\xBB\xBF 5\xC2\xA0"
         "3 1\r\n",
         3, 3},
        {"Pattern = 441; bps=4;", 3, 3},
        {"rubenstein\xE2\x80\x99s revenge", 3, 5},
        {"mm", 22, 2},
        {"MM", 3, 1},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_juggle_check *check = check_of(cases[i].text);
        require(check->valid && check->objects == cases[i].objects &&
                    check->period == cases[i].period,
                "%s: %u objects, period %u", cases[i].text, check->objects,
                check->period);
        talus_juggle_check_free(check);
    }
}

static void a_valid_pattern_is_described(void **state)
{
    (void)state;
    talus_juggle_check *check = check_of("42531");
    static const char *const states[] = {"111", "1101", "111", "11001", "1011"};
    assert_int_equal(check->step_count, TALUS_COUNT(states));
    for (size_t i = 0; i < TALUS_COUNT(states); i++) {
        assert_string_equal(check->steps[i].state, states[i]);
    }
    assert_true(check->ground);
    assert_int_equal(check->prime_part_count, 2);
    assert_string_equal(check->prime_parts[0], "42");
    assert_string_equal(check->prime_parts[1], "531");
    assert_int_equal(check->orbit_count, 3);
    assert_string_equal(check->orbits[0].pattern, "40001");
    assert_string_equal(check->orbits[1].pattern, "02030");
    assert_string_equal(check->orbits[2].pattern, "00500");
    talus_juggle_check_free(check);

    check = check_of("71");
    assert_false(check->ground);
    assert_string_equal(check->steps[0].state, "110101");
    assert_int_equal(strlen(check->way_in), 2);
    talus_juggle_check_free(check);
}

/* The fewest throws that can differ in a valid pattern is the number of doubled landings.
 */
static void check_invalid(const talus_juggle_check *check, unsigned doubled)
{
    const char *text = check->pattern;
    require(check->collision_count > 0 && check->suggestion_count > 0, "%s", text);
    for (size_t i = 0; i < check->collision_count; i++) {
        const talus_juggle_collision *collision = &check->collisions[i];
        assert_true(collision->throw_count > collision->room);
        for (size_t k = 0; k < collision->throw_count; k++) {
            const talus_juggle_throw *throw = &collision->throws[k];
            assert_int_equal(throw->beat + throw->height, collision->beat);
            assert_int_equal(text[throw->beat % check->period] - '0', throw->height);
        }
    }
    unsigned fewest = check->period;
    for (size_t i = 0; i < check->suggestion_count; i++) {
        const char *near = check->suggestions[i].pattern;
        require(is_valid(near), "%s is offered for %s", near, text);
        unsigned changes = 0;
        for (size_t k = 0; k < check->period; k++) {
            changes += near[k] != text[k];
        }
        fewest = changes < fewest ? changes : fewest;
    }
    require(fewest == doubled, "%s needs %u changes, not %u", text, doubled, fewest);
}

static void check_ways_in_and_out(const talus_juggle_check *check)
{
    char whole[96];
    (void)snprintf(whole, sizeof whole, "%u%s%s%s", check->objects, check->way_in,
                   check->pattern, check->way_out);
    require(is_valid(whole), "%s is not valid", whole);
    unsigned objects = 0;
    for (size_t i = 0; i < check->orbit_count; i++) {
        assert_true(is_valid(check->orbits[i].pattern));
        objects += check->orbits[i].objects;
    }
    assert_int_equal(objects, check->objects);
}

static void all_short_strings_follow_the_permutation_test(void **state)
{
    (void)state;
    for (unsigned period = 1; period <= 4; period++) {
        for (unsigned code = 0; code < 1U << 3 * period; code++) {
            char text[16];
            (void)snprintf(text, sizeof text, "%0*o", (int)period, code);
            unsigned landed = 0;
            unsigned doubled = 0;
            for (unsigned beat = 0; beat < period; beat++) {
                const unsigned bit = 1U << (beat + (unsigned)(text[beat] - '0')) % period;
                doubled += (landed & bit) != 0;
                landed |= bit;
            }
            talus_juggle_check *check = check_of(text);
            require(check->valid == (doubled == 0), "%s", text);
            if (check->valid) {
                check_ways_in_and_out(check);
            } else {
                check_invalid(check, doubled);
            }
            talus_juggle_check_free(check);
        }
    }
}

static void likely_slips_are_offered_first(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"(4,2x)", "(4,2x)*"}, {"513", "153"}, {"[43]32", "3[43]2"}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_juggle_check *check = check_of(cases[i][0]);
        assert_string_equal(check->suggestions[0].pattern, cases[i][1]);
        talus_juggle_check_free(check);
    }
}

static void expect_refusal(const char *text, talus_status status, const char *cause)
{
    talus_ctx ctx = {0};
    talus_juggle_check *check = NULL;
    require(talus_juggle_check_new(&check, text, &ctx) == status, "%.40s: %s", text,
            ctx.message);
    assert_contains(ctx.message, cause);
    assert_null(check);
}

static void bad_notation_names_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "give a pattern"},
        {"53?", "character 3"},
        {"5,3,1", "without commas"},
        {"[54", "expected ]"},
        {"(44,4)", "character 3"},
        {"B97531", "small letters"},
        {"(3^0)", "at least once"},
        {"<3p|3p 3>", "same number of beats"},
        {"<3p3|3p>", "juggler 3 of 2"},
        {"3<3|3>", "number of jugglers"},
        {"pattern=3;speed=4", "unknown setting"},
        {"Mils Mess", "the nearest is Mills Mess"},
        {"Improvisation", "give a siteswap"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        expect_refusal(cases[i][0], TALUS_ERR_INPUT, cases[i][1]);
    }
}

static void huge_patterns_are_refused(void **state)
{
    (void)state;
    assert_true(is_valid("(3^10000)"));
    expect_refusal("(3^10001)", TALUS_ERR_LIMIT, "too long");
    expect_refusal("(((3^99999999999999999999)^999)^999)", TALUS_ERR_LIMIT, "too long");
    expect_refusal("{1000}", TALUS_ERR_LIMIT, "highest throw");
    talus_buffer deep = {0};
    talus_buffer_repeat(&deep, '(', 50000);
    expect_refusal(talus_buffer_text(&deep), TALUS_ERR_LIMIT, "20 deep");
    talus_buffer_clear(&deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_notation_is_read),
        cmocka_unit_test(a_valid_pattern_is_described),
        cmocka_unit_test(all_short_strings_follow_the_permutation_test),
        cmocka_unit_test(likely_slips_are_offered_first),
        cmocka_unit_test(bad_notation_names_its_place),
        cmocka_unit_test(huge_patterns_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

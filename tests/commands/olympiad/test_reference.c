/* The official samples, further computed values, and earcut's test polygons. */
#include <talus/olympiad.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void check_sample(talus_olympiad_problem problem, const char *name,
                         const char *options)
{
    const char *folder = talus_test_reference("olympiad");
    const char *input = talus_test_shell("cat %s/%s.in", folder, name)->out;
    const char *outputs[] = {
        talus_test_shell("cat %s/%s.ans", folder, name)->out,
        talus_test_shell("talus olympiad %s %s <%s/%s.in", name, options, folder, name)
            ->out,
    };
    for (size_t i = 0; i < TALUS_COUNT(outputs); i++) {
        talus_ctx ctx = {0};
        bool is_right = false;
        assert_ok(talus_olympiad_check(&is_right, problem, input, strlen(input),
                                       outputs[i], strlen(outputs[i]), &ctx),
                  &ctx);
        require(is_right, "%s: %s", name, ctx.message);
    }
}

static void the_official_answers_and_ours_are_accepted(void **state)
{
    (void)state;
    check_sample(TALUS_OLYMPIAD_SQUARES, "squares", "");
    check_sample(TALUS_OLYMPIAD_BLOCKS, "blocks", "");
    check_sample(TALUS_OLYMPIAD_RIVER, "river", "");
    check_sample(TALUS_OLYMPIAD_SPIES, "spies", "");
    check_sample(TALUS_OLYMPIAD_CAVE, "cave", "");
    check_sample(TALUS_OLYMPIAD_CAVE, "cave", "--method ears");
}

static void the_values_match(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("olympiad/values.tsv"), NULL);
    char *cursor = text;
    const char *cells[3];
    size_t rows = 0;
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0; rows++) {
        const char *verb =
            strcmp(cells[0], "blocks-count") == 0 ? "blocks --count" : cells[0];
        assert_string_equal(
            talus_test_shell("echo %s | talus olympiad %s | tr -d '\\n'", cells[1], verb)
                ->out,
            cells[2]);
    }
    assert_true(rows > 20);
    free(text);
}

static double twice_area_of(const json_t *triangle, const json_t *vertices)
{
    double x[3];
    double y[3];
    for (size_t i = 0; i < 3; i++) {
        const char key[] = {(char)('a' + i), '\0'};
        const json_t *vertex = talus_test_row(vertices, "vertices",
                                              (size_t)talus_test_number(triangle, key));
        x[i] = talus_test_number(vertex, "x");
        y[i] = talus_test_number(vertex, "y");
    }
    return (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
}

static void the_polygons_are_covered(void **state)
{
    (void)state;
    const char *folder = talus_test_reference("olympiad/polygons");
    char *text =
        talus_test_read(talus_test_reference("olympiad/polygons/expected.tsv"), NULL);
    char *cursor = text;
    const char *cells[5];
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    while (talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0) {
        const json_t *cut =
            talus_test_json("talus olympiad triangulate %s/%s --json", folder, cells[0]);
        const json_t *vertices = talus_test_json(
            "talus olympiad triangulate %s/%s --json --table vertices", folder, cells[0]);
        const size_t count = json_array_size(json_object_get(cut, "triangles"));
        assert_int_equal(count, strtol(cells[3], NULL, 10));
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            const double area =
                twice_area_of(talus_test_row(cut, "triangles", i), vertices);
            assert_true(area > 0);
            sum += area;
        }
        assert_near(sum, strtod(cells[4], NULL), sum * 1e-9);
        assert_near(2 * talus_test_number(cut, "area"), sum, sum * 1e-9);
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_official_answers_and_ours_are_accepted),
        cmocka_unit_test(the_values_match),
        cmocka_unit_test(the_polygons_are_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

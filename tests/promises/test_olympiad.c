/* Polygons that users have stored, and packages that they have exported, keep working. */
#include "support/shell.h"
#include "support/testing.h"

/* A 9 by 9 square, less a notch of 20.25 and a hole of 2. */
static void each_polygon_opens(void **state)
{
    (void)state;
    static const char *const endings[] = {"csv", "wkt", "geojson"};
    for (size_t i = 0; i < TALUS_COUNT(endings); i++) {
        const json_t *cut = talus_test_json(
            "talus olympiad triangulate tests/promises/files/polygon-v1.%s --json",
            endings[i]);
        assert_near(talus_test_number(cut, "area"), 58.75, 0);
        assert_int_equal(json_array_size(json_object_get(cut, "triangles")), 8);
    }
}

/* Its larger cases were left out, to keep it small. */
static void an_exported_package_is_judged(void **state)
{
    (void)state;
    const json_t *marks =
        talus_test_json("cd tests/promises/files/judge-package-v1 && "
                        "talus judge . submissions/accepted/solution.py --json");
    assert_string_equal(talus_test_text(marks, "verdict"), "AC");
    assert_int_equal(talus_test_number(marks, "passed"), 2);
    assert_near(talus_test_number(marks, "memory_limit"), 256, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_polygon_opens),
        cmocka_unit_test(an_exported_package_is_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

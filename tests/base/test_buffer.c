#include <inttypes.h>
#include <stdio.h>

#include "base/buffer.h"
#include "support/testing.h"

static void assert_written_as_by_printf(int64_t integer)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%" PRId64, integer);
    talus_buffer buffer = {0};
    talus_buffer_add_int(&buffer, integer);
    assert_string_equal(talus_buffer_text(&buffer), expected);
    talus_buffer_clear(&buffer);
}

static void integers_of_every_length_are_written(void **state)
{
    (void)state;
    for (uint64_t power = 1; power < INT64_MAX; power *= 10) {
        for (int64_t step = -1; step <= 1; step++) {
            assert_written_as_by_printf((int64_t)power + step);
            assert_written_as_by_printf(step - (int64_t)power);
        }
    }
    assert_written_as_by_printf(INT64_MAX);
    assert_written_as_by_printf(INT64_MIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length_are_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "commands/numbers.h"

#include "support/testing.h"

static void integers_read_as_people_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        talus_number_reading reading;
        int64_t value;
    } cases[] = {
        {" -12 ", TALUS_NUMBER_READ, -12},
        {"1,000,000", TALUS_NUMBER_READ, 1000000},
        {"2e6", TALUS_NUMBER_READ, 2000000},
        {"10^9", TALUS_NUMBER_READ, 1000000000},
        {"9223372036854775807", TALUS_NUMBER_READ, INT64_MAX},
        {"9223372036854775808", TALUS_NUMBER_TOO_LARGE, 0},
        {"99999999999999999999999999", TALUS_NUMBER_TOO_LARGE, 0},
        {"2^999999999999", TALUS_NUMBER_TOO_LARGE, 0},
        {"1,5", TALUS_NOT_A_NUMBER, 0},
        {"1234,567", TALUS_NOT_A_NUMBER, 0},
        {"1.5", TALUS_NOT_A_NUMBER, 0},
        {"1e", TALUS_NOT_A_NUMBER, 0},
        {"", TALUS_NOT_A_NUMBER, 0},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        int64_t value = 0;
        require(talus_read_integer(&value, cases[i].text) == cases[i].reading &&
                    value == cases[i].value,
                "\"%s\"", cases[i].text);
    }
}

static void reals_are_always_finite(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        talus_number_reading reading;
        double value;
    } cases[] = {
        {"1/4", TALUS_NUMBER_READ, 0.25},     {"25%", TALUS_NUMBER_READ, 0.25},
        {"2.5e-1", TALUS_NUMBER_READ, 0.25},  {"nan", TALUS_NOT_A_NUMBER, 0},
        {"1/0", TALUS_NOT_A_NUMBER, 0},       {"0x10", TALUS_NOT_A_NUMBER, 0},
        {"1e999", TALUS_NUMBER_TOO_LARGE, 0}, {"0,5", TALUS_NOT_A_NUMBER, 0},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        double value = 0;
        require(talus_read_real(&value, cases[i].text) == cases[i].reading &&
                    value == cases[i].value,
                "\"%s\"", cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_read_as_people_type_them),
        cmocka_unit_test(reals_are_always_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/shell.h"
#include "support/testing.h"

static void stored_rounds_still_open(void **state)
{
    (void)state;
    const json_t *fit =
        talus_test_json("talus hilo fit tests/promises/files/hilo-rounds.csv --json");
    assert_near(talus_test_number(fit, "calls"), 31, 0);
    assert_near(talus_test_number(talus_test_row(fit, "cards", 3), "observed"), 0.8,
                1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(stored_rounds_still_open)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

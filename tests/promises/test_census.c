#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void a_stored_checkpoint_is_finished(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("stored");
    const talus_test_result *resumed =
        talus_test_shell("cp tests/promises/files/census-v1.json %s && "
                         "talus toads census 12 --checkpoint %s",
                         path, path);
    assert_contains(resumed->err, "resuming");
    assert_string_equal(resumed->out, talus_test_shell("talus toads census 12")->out);
    assert_contains(talus_test_shell("talus toads census 12 --checkpoint %s", path)->err,
                    "100% counted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stored_checkpoint_is_finished)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

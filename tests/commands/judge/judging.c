#include "commands/judge/judging.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"

static talus_arena texts;

void talus_test_put(const char *name, const char *text)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(talus_test_scratch(talus_arena_copy(&texts, name, (size_t)(slash - name))),
              0700);
    }
    talus_test_write(talus_test_scratch(name), text);
}

const char *talus_test_in_scratch(void)
{
    mkdir(talus_test_scratch("tmp"), 0700);
    return talus_arena_printf(&texts, "root=$PWD; cd %s || exit; export TMPDIR=$PWD/tmp;",
                              talus_test_scratch(""));
}

void talus_test_expect_no_litter(void)
{
    require(rmdir(talus_test_scratch("tmp")) == 0, "the judge left files behind");
}

json_t *talus_test_judge(const char *verdict, const char *reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *words = talus_arena_vprintf(&texts, format, arguments);
    va_end(arguments);
    const talus_test_result *result =
        talus_test_shell("%s talus judge %s --json", talus_test_in_scratch(), words);
    require(
        result->json && strcmp(talus_test_text(result->json, "verdict"), verdict) == 0,
        "judge %s: wanted %s; got %s%.1000s", words, verdict, result->err, result->out);
    assert_int_equal(result->exit_code, strcmp(verdict, "AC") == 0 ? 0 : 1);
    if (reason) {
        assert_contains(talus_test_text(result->json, "reason"), reason);
    }
    talus_test_expect_no_litter();
    return result->json;
}

void talus_test_judge_refuses(int exit_code, const char *cause, const char *words)
{
    talus_test_refused(exit_code, cause, "%s talus judge %s", talus_test_in_scratch(),
                       words);
    talus_test_expect_no_litter();
}

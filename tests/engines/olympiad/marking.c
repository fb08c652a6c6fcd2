#include "engines/olympiad/marking.h"

#include "support/testing.h"

static bool check(talus_olympiad_problem problem, const char *input, const char *output,
                  talus_ctx *ctx)
{
    bool is_right = false;
    assert_ok(talus_olympiad_check(&is_right, problem, input, strlen(input), output,
                                   strlen(output), ctx),
              ctx);
    return is_right;
}

bool talus_test_accepts(talus_olympiad_problem problem, const char *input,
                        const char *output)
{
    talus_ctx ctx = {0};
    return check(problem, input, output, &ctx);
}

void talus_test_rejects(talus_olympiad_problem problem, const char *input,
                        const char *output, const char *reason)
{
    talus_ctx ctx = {0};
    require(!check(problem, input, output, &ctx), "accepted: %s", output);
    assert_contains(ctx.message, reason);
}

void talus_test_refuses(talus_olympiad_problem problem, const char *input,
                        const char *cause)
{
    talus_ctx ctx = {0};
    char *output = NULL;
    require(talus_olympiad_answer(&output, problem, input, strlen(input), &ctx) !=
                TALUS_OK,
            "answered: %s", input);
    assert_contains(ctx.message, cause);
}

char *talus_test_case(talus_olympiad_problem problem, unsigned level, uint64_t index)
{
    talus_ctx ctx = {0};
    char *input = NULL;
    assert_ok(talus_olympiad_generate(&input, problem, level, 2009, index, &ctx), &ctx);
    return input;
}

char *talus_test_answer(talus_olympiad_problem problem, const char *input)
{
    talus_ctx ctx = {0};
    char *output = NULL;
    require(talus_olympiad_answer(&output, problem, input, strlen(input), &ctx) ==
                TALUS_OK,
            "%s\n%.300s", ctx.message, input);
    return output;
}

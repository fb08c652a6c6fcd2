/*
 * "INPUT=OUTPUT", tried as each of the five problems. The checker must survive any
 * output, and accept the solver's answer to any official input.
 */
#include <stdlib.h>
#include <string.h>
#include <talus/olympiad.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *input = (const char *)data;
    const char *divider = size > 0 ? memchr(input, '=', size) : NULL;
    const size_t length = divider ? (size_t)(divider - input) : size;
    for (talus_olympiad_problem problem = TALUS_OLYMPIAD_SQUARES;
         problem <= TALUS_OLYMPIAD_CAVE; problem++) {
        talus_ctx ctx = {0};
        char *answer = NULL;
        if (talus_olympiad_answer(&answer, problem, input, length, &ctx) != TALUS_OK) {
            continue;
        }
        bool is_right = false;
        if (talus_olympiad_check(&is_right, problem, input, length, answer,
                                 strlen(answer), &ctx) != TALUS_OK ||
            !is_right) {
            abort();
        }
        if (divider &&
            talus_olympiad_check(&is_right, problem, input, length, divider + 1,
                                 size - length - 1, &ctx) != TALUS_OK) {
            abort();
        }
        free(answer);
    }
    return 0;
}

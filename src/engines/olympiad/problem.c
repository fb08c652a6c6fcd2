#include "engines/olympiad/problem.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"

static const talus_olympiad_problem_rules *const rules[] = {
    [TALUS_OLYMPIAD_SQUARES] = &talus_olympiad_squares_rules,
    [TALUS_OLYMPIAD_BLOCKS] = &talus_olympiad_blocks_rules,
    [TALUS_OLYMPIAD_RIVER] = &talus_olympiad_river_rules,
    [TALUS_OLYMPIAD_SPIES] = &talus_olympiad_spies_rules,
    [TALUS_OLYMPIAD_CAVE] = &talus_olympiad_cave_rules,
};

talus_status talus_olympiad_problem_is_known(talus_olympiad_problem problem,
                                             talus_ctx *ctx)
{
    return (size_t)problem < TALUS_COUNT(rules)
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT, "there is no problem %d", (int)problem);
}

talus_status talus_olympiad_problem_validate(talus_olympiad_problem problem,
                                             const char *input, size_t size,
                                             talus_ctx *ctx)
{
    TALUS_TRY(talus_olympiad_problem_is_known(problem, ctx));
    return rules[problem]->validate(input, size, ctx);
}

static talus_status hand_over(char **text, talus_buffer *buffer, talus_ctx *ctx)
{
    char *taken = talus_buffer_take(buffer);
    if (!taken) {
        return talus_fail_memory(ctx, "a case");
    }
    *text = taken;
    return TALUS_OK;
}

talus_status talus_olympiad_answer(char **output, talus_olympiad_problem problem,
                                   const char *input, size_t input_size, talus_ctx *ctx)
{
    talus_buffer text = {0};
    talus_status status =
        talus_olympiad_problem_validate(problem, input, input_size, ctx);
    TALUS_THEN(status, rules[problem]->answer(&text, input, input_size, ctx));
    TALUS_THEN(status, hand_over(output, &text, ctx));
    talus_buffer_clear(&text);
    return status;
}

static talus_status check_only_answer(talus_olympiad_reader *output,
                                      talus_olympiad_problem problem, const char *input,
                                      size_t size, talus_ctx *ctx)
{
    char *text = NULL;
    TALUS_TRY(talus_olympiad_answer(&text, problem, input, size, ctx));
    mpz_t expected;
    mpz_t given;
    mpz_init_set_str(expected, text, 10);
    mpz_init(given);
    char wanted[TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL + 1];
    gmp_snprintf(wanted, sizeof wanted, "%Zd", expected);
    const bool is_padded = !talus_olympiad_reader_is_done(output) && *output->at == '0';
    const char *word = output->at;
    talus_olympiad_reader_big(given, output, wanted);
    if (is_padded || mpz_cmp(given, expected) != 0) {
        output->at = word;
        talus_olympiad_reader_expected(output, TALUS_ERR_INPUT, wanted);
    }
    mpz_clears(expected, given, NULL);
    free(text);
    return talus_olympiad_reader_end(output, "the answer");
}

talus_status talus_olympiad_check(bool *is_right, talus_olympiad_problem problem,
                                  const char *input, size_t input_size,
                                  const char *output, size_t output_size, talus_ctx *ctx)
{
    TALUS_TRY(talus_olympiad_problem_validate(problem, input, input_size, ctx));
    talus_olympiad_reader reader = talus_olympiad_reader_begin(output, output_size, ctx);
    talus_status status =
        rules[problem]->check
            ? rules[problem]->check(&reader, input, input_size, ctx)
            : check_only_answer(&reader, problem, input, input_size, ctx);
    if (status == TALUS_ERR_MEMORY || status == TALUS_ERR_CANCELLED) {
        return status;
    }
    *is_right = status == TALUS_OK;
    return TALUS_OK;
}

void talus_olympiad_case_add(talus_olympiad_case_numbers *numbers, int64_t value)
{
    int64_t *items = talus_array_reserve(numbers->items, &numbers->capacity,
                                         numbers->count + 1, sizeof *items);
    if (!items) {
        numbers->failed = true;
        return;
    }
    numbers->items = items;
    items[numbers->count++] = value;
}

talus_status talus_olympiad_case_format(char **text, talus_olympiad_problem problem,
                                        const talus_olympiad_case_numbers *numbers,
                                        talus_ctx *ctx)
{
    talus_buffer lines = {.failed = numbers->failed};
    size_t line_end = problem == TALUS_OLYMPIAD_SPIES ? 1 : 2;
    for (size_t i = 0; i < numbers->count; i++) {
        const bool ends_line = i + 1 == line_end;
        talus_buffer_printf(&lines, "%" PRId64 "%c", numbers->items[i],
                            ends_line ? '\n' : ' ');
        if (ends_line) {
            line_end +=
                problem == TALUS_OLYMPIAD_RIVER ? (size_t)numbers->items[0] - 1 : 2;
        }
    }
    const talus_status status = hand_over(text, &lines, ctx);
    talus_buffer_clear(&lines);
    return status;
}

const char *talus_olympiad_title(talus_olympiad_problem problem)
{
    static const char *const titles[] = {"Summing Squares", "All Work and No Play",
                                         "A Friend in Deed", "Fair Exchange",
                                         "Desperate Measures"};
    return (size_t)problem < TALUS_COUNT(titles) ? titles[problem] : NULL;
}

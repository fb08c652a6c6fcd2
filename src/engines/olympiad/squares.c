/* Summing Squares. Ten digits give at most 810, so the terms soon repeat. */
#include <assert.h>
#include <inttypes.h>

#include "base/big.h"
#include "engines/olympiad/problem.h"

static uint64_t read_rounds(talus_olympiad_reader *reader)
{
    static const char wanted[] = "a number of rounds from 1 to 9223372036854775808";
    const char *word = reader->at;
    mpz_t number;
    mpz_init(number);
    talus_olympiad_reader_big(number, reader, wanted);
    if (!talus_big_fits_u64(number) ||
        talus_big_get_u64(number) > TALUS_OLYMPIAD_MAX_ROUNDS) {
        reader->at = word;
        talus_olympiad_reader_expected(reader, TALUS_ERR_LIMIT, wanted);
    }
    const uint64_t rounds = talus_big_get_u64(number);
    mpz_clear(number);
    return rounds;
}

talus_status talus_olympiad_squares_parse(talus_olympiad_squares *squares,
                                          const char *text, size_t size, talus_ctx *ctx)
{
    talus_olympiad_reader reader = talus_olympiad_reader_begin(text, size, ctx);
    const int64_t start =
        talus_olympiad_reader_int(&reader, "a starting number", 1, INT32_MAX);
    const uint64_t rounds = read_rounds(&reader);
    const talus_status status =
        talus_olympiad_reader_end(&reader, "the number of rounds");
    if (status == TALUS_OK) {
        *squares = (talus_olympiad_squares){(uint32_t)start, rounds};
    }
    return status;
}

static uint32_t sum_of_squared_digits(uint32_t number)
{
    uint32_t sum = 0;
    for (; number > 0; number /= 10) {
        sum += (number % 10) * (number % 10);
    }
    return sum;
}

void talus_olympiad_squares_solve(talus_olympiad_orbit *orbit,
                                  const talus_olympiad_squares *squares)
{
    *orbit = (talus_olympiad_orbit){.terms = {squares->start}};
    for (unsigned count = 1; orbit->period == 0; count++) {
        assert(count < TALUS_COUNT(orbit->terms));
        orbit->terms[count] = sum_of_squared_digits(orbit->terms[count - 1]);
        for (unsigned earlier = 0; earlier < count; earlier++) {
            if (orbit->terms[earlier] == orbit->terms[count]) {
                orbit->lead = earlier;
                orbit->period = count - earlier;
            }
        }
    }
    const uint64_t rounds = squares->rounds;
    orbit->result =
        orbit->terms[rounds < orbit->lead
                         ? rounds
                         : orbit->lead + (rounds - orbit->lead) % orbit->period];
}

static talus_status validate(const char *input, size_t size, talus_ctx *ctx)
{
    talus_olympiad_squares squares;
    const talus_status status = talus_olympiad_squares_parse(&squares, input, size, ctx);
    return status == TALUS_OK && squares.rounds > INT64_MAX
               ? talus_fail(ctx, TALUS_ERR_LIMIT,
                            "the official rounds are fewer than 2^63")
               : status;
}

static talus_status answer(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx)
{
    talus_olympiad_squares squares;
    const talus_status status = talus_olympiad_squares_parse(&squares, input, size, ctx);
    if (status == TALUS_OK) {
        talus_olympiad_orbit orbit;
        talus_olympiad_squares_solve(&orbit, &squares);
        talus_buffer_printf(output, "%" PRIu32 "\n", orbit.result);
    }
    return status;
}

const talus_olympiad_problem_rules talus_olympiad_squares_rules = {.validate = validate,
                                                                   .answer = answer};

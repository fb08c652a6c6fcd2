/* All Work and No Play: the n-th row of blocks, found by counting the rows before it. */
#include <stdlib.h>

#include "base/text.h"
#include "engines/olympiad/problem.h"

talus_status talus_olympiad_blocks_parse(uint32_t *total, mpz_t rank, const char *text,
                                         size_t size, talus_ctx *ctx)
{
    talus_olympiad_reader reader = talus_olympiad_reader_begin(text, size, ctx);
    const int64_t sum =
        talus_olympiad_reader_int(&reader, "a total", 1, TALUS_OLYMPIAD_MAX_COUNTED);
    mpz_t number;
    mpz_init(number);
    if (!talus_olympiad_reader_is_done(&reader)) {
        talus_olympiad_reader_big(number, &reader, "an arrangement's number, from 1");
    }
    const talus_status status =
        talus_olympiad_reader_end(&reader, "the arrangement's number");
    if (status == TALUS_OK) {
        *total = (uint32_t)sum;
        mpz_swap(rank, number);
    }
    mpz_clear(number);
    return status;
}

typedef struct {
    mpz_t *cells;
    size_t width; /* the total, plus one */
    size_t rows_filled;
    uint32_t largest;
} way_table;

/* The rows of exactly `count` blocks that sum to `sum`. */
static mpz_ptr ways(const way_table *table, size_t count, size_t sum)
{
    return table->cells[count * table->width + sum];
}

/* Each cell sums a window of the row above, and the window slides by one. */
static void fill_next_row(way_table *table)
{
    const size_t count = table->rows_filled++;
    for (size_t sum = 0; sum < table->width; sum++) {
        mpz_ptr cell = ways(table, count, sum);
        mpz_init_set_ui(cell, count == 0 && sum == 0);
        if (count > 0 && sum > 0) {
            mpz_add(cell, ways(table, count, sum - 1), ways(table, count - 1, sum - 1));
        }
        if (count > 0 && sum > table->largest) {
            mpz_sub(cell, cell, ways(table, count - 1, sum - 1 - table->largest));
        }
    }
}

/* Skips whole families of rows that begin with a shorter block. Uses up `place`. */
static void choose_blocks(uint32_t *blocks, size_t count, mpz_t place,
                          const way_table *table)
{
    size_t sum = table->width - 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t block = 1;
        while (mpz_cmp(place, ways(table, count - 1 - i, sum - block)) > 0) {
            mpz_sub(place, place, ways(table, count - 1 - i, sum - block));
            block++;
        }
        blocks[i] = block;
        sum -= block;
    }
}

static talus_status check_rank(uint32_t total, uint32_t largest, const mpz_t rank,
                               talus_ctx *ctx)
{
    if (total > TALUS_OLYMPIAD_MAX_ARRANGED) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "arrangements are found for totals up to %s; a total of %s can "
                          "only be counted",
                          talus_count_format(TALUS_OLYMPIAD_MAX_ARRANGED).text,
                          talus_count_format(total).text);
    }
    mpz_t count;
    mpz_init(count);
    talus_status status = talus_olympiad_blocks_count(count, total, largest, ctx);
    if (status == TALUS_OK && (mpz_sgn(rank) <= 0 || mpz_cmp(rank, count) > 0)) {
        char digits[TALUS_MESSAGE_SIZE];
        gmp_snprintf(digits, sizeof digits, "%Zd", count);
        status =
            talus_fail(ctx, TALUS_ERR_INPUT,
                       "after the total %u, give an arrangement's number from 1 to %s",
                       (unsigned)total, digits);
    }
    mpz_clear(count);
    return status;
}

talus_status talus_olympiad_blocks_arrange(uint32_t *blocks, size_t *block_count,
                                           mpz_t place, uint32_t total, uint32_t largest,
                                           const mpz_t rank, talus_ctx *ctx)
{
    talus_status status = check_rank(total, largest, rank, ctx);
    way_table table = {.width = (size_t)total + 1, .largest = largest};
    TALUS_THEN(status, talus_check_memory((double)total * total * (48 + total / 24.0),
                                          "the table of arrangements", ctx));
    if (status != TALUS_OK) {
        return status;
    }
    table.cells = malloc(table.width * table.width * sizeof *table.cells);
    if (!table.cells) {
        return talus_fail_memory(ctx, "the table of arrangements");
    }
    mpz_t rest;
    mpz_init_set(rest, rank);
    fill_next_row(&table);
    size_t count = 0;
    while (status == TALUS_OK && mpz_cmp(rest, ways(&table, count, total)) > 0) {
        mpz_sub(rest, rest, ways(&table, count++, total));
        fill_next_row(&table);
        status = talus_poll(ctx);
    }
    if (status == TALUS_OK) {
        if (place) {
            mpz_set(place, rest);
        }
        choose_blocks(blocks, count, rest, &table);
        *block_count = count;
    }
    mpz_clear(rest);
    for (size_t i = 0; i < table.rows_filled * table.width; i++) {
        mpz_clear(table.cells[i]);
    }
    free(table.cells);
    return status;
}

static talus_status answer(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx)
{
    uint32_t total = 0;
    mpz_t rank;
    mpz_init(rank);
    talus_status status = talus_olympiad_blocks_parse(&total, rank, input, size, ctx);
    if (status == TALUS_OK && total > TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT, "the official total is at most %d",
                            TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL);
    }
    uint32_t blocks[TALUS_OLYMPIAD_BLOCKS_OFFICIAL_TOTAL];
    size_t count = 0;
    TALUS_THEN(status, talus_olympiad_blocks_arrange(
                           blocks, &count, NULL, total,
                           TALUS_OLYMPIAD_BLOCKS_OFFICIAL_LARGEST, rank, ctx));
    for (size_t i = 0; i < count; i++) {
        talus_buffer_add_char(output, (char)('0' + blocks[i]));
    }
    talus_buffer_add_char(output, '\n');
    mpz_clear(rank);
    return status;
}

static talus_status validate(const char *input, size_t size, talus_ctx *ctx)
{
    talus_buffer unused = {0};
    const talus_status status = answer(&unused, input, size, ctx);
    talus_buffer_clear(&unused);
    return status;
}

const talus_olympiad_problem_rules talus_olympiad_blocks_rules = {.validate = validate,
                                                                  .answer = answer};

#include "engines/cgt/work.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/text.h"

enum {
    STEPS_BETWEEN_CHECKS = 1 << 16,
    MILLION = 1000000,
    SHORT_SORT = 24
};

void talus_cgt_work_begin(talus_cgt_work *work, talus_ctx *ctx)
{
    work->ctx = ctx;
    work->status = talus_poll(ctx);
    work->depth = 0;
    work->first_step = work->steps;
    work->next_check = work->steps + STEPS_BETWEEN_CHECKS;
}

void talus_cgt_work_check(talus_cgt_work *work)
{
    const uint64_t spent = work->steps - work->first_step;
    work->next_check = work->steps + STEPS_BETWEEN_CHECKS;
    if (work->depth >= TALUS_CGT_WORK_MAX_DEPTH) {
        talus_cgt_work_fail(work, TALUS_ERR_LIMIT,
                            "the game is too deep: play is followed for at most %s moves",
                            talus_count_format(TALUS_CGT_WORK_MAX_DEPTH).text);
    } else if (work->effort && spent / MILLION >= work->effort) {
        talus_cgt_work_fail(
            work, TALUS_ERR_LIMIT,
            "the game is too large for an effort of %s million steps; raise "
            "the effort (an outcome needs far less than a value)",
            talus_count_format(work->effort).text);
    } else if (work->effort) {
        talus_progress(work->ctx, "of the effort allowed",
                       (double)spent / MILLION / (double)work->effort);
    }
    talus_cgt_work_try(work, talus_poll(work->ctx));
}

/* The rest is for a table that is being moved, and for the caller. */
static uint64_t memory_budget(const talus_cgt_work *work)
{
    return work->ctx->memory_limit ? work->ctx->memory_limit / 3 * 2 : SIZE_MAX / 2;
}

bool talus_cgt_work_has_room(const talus_cgt_work *work, size_t bytes)
{
    return work->bytes + bytes <= memory_budget(work);
}

void *talus_cgt_work_reserve(talus_cgt_work *work, void *items, size_t *capacity,
                             size_t needed, size_t item_size)
{
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t before = *capacity;
    const size_t extra = needed > 2 * before ? needed - before : before;
    void *grown = NULL;
    if (!talus_cgt_work_has_room(work, extra * item_size)) {
        talus_cgt_work_fail(work, TALUS_ERR_LIMIT,
                            "the game is too large for the %s of memory available",
                            talus_bytes_format((double)work->ctx->memory_limit).text);
    } else if ((grown = talus_array_reserve(items, capacity, needed, item_size))) {
        work->bytes += (*capacity - before) * item_size;
    } else {
        talus_cgt_work_try(work, talus_fail_memory(work->ctx, "a game this large"));
    }
    return grown;
}

bool talus_cgt_words_grow(talus_cgt_work *work, talus_cgt_words *words, size_t extra)
{
    uint32_t *grown = talus_cgt_work_reserve(work, words->at, &words->capacity,
                                             words->count + extra, sizeof *grown);
    if (grown) {
        words->at = grown;
    }
    return grown != NULL;
}

void talus_cgt_words_zero(talus_cgt_work *work, talus_cgt_words *words, size_t count)
{
    words->count = 0;
    if (talus_cgt_words_grow(work, words, count + 1)) {
        memset(words->at, 0, (count + 1) * sizeof *words->at);
        words->count = count;
    }
}

void talus_cgt_words_release(talus_cgt_work *work, talus_cgt_words *words)
{
    work->bytes -= words->capacity * sizeof *words->at;
    free(words->at);
    *words = (talus_cgt_words){0};
}

static int compare_words(const void *a, const void *b)
{
    const uint32_t x = *(const uint32_t *)a;
    const uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

void talus_cgt_words_sort(talus_cgt_words *words, size_t start)
{
    if (words->count > start + SHORT_SORT) {
        qsort(words->at + start, words->count - start, sizeof *words->at, compare_words);
        return;
    }
    for (size_t i = start + 1; i < words->count; i++) {
        const uint32_t word = words->at[i];
        size_t place = i;
        for (; place > start && words->at[place - 1] > word; place--) {
            words->at[place] = words->at[place - 1];
        }
        words->at[place] = word;
    }
}

/*
 * The budget of one calculation, and the containers that draw on it.
 *
 * The first failure sticks. From then on every function returns something harmless at
 * once and caches nothing, so the mathematics needs no checks between its lines: the
 * public function that began the work reports the failure.
 */
#ifndef TALUS_CGT_WORK_H
#define TALUS_CGT_WORK_H

#include <talus/cgt.h>

/* Nested calls, and those of them that may be brackets in a text. */
enum {
#if defined(__wasm__) /* a browser's own stack of calls is small, and cannot be raised   \
                       */
    TALUS_CGT_WORK_MAX_DEPTH = 1000,
    TALUS_CGT_WORK_MAX_NESTING = 300
#else
    TALUS_CGT_WORK_MAX_DEPTH = 5000, /* under 4 MB of stack */
    TALUS_CGT_WORK_MAX_NESTING = TALUS_CGT_MAX_NESTING
#endif
};

typedef struct {
    talus_ctx *ctx;
    talus_status status;
    unsigned depth;
    uint64_t steps;
    uint64_t first_step; /* of this calculation */
    uint64_t next_check;
    uint64_t effort;
    size_t bytes;
} talus_cgt_work;

void talus_cgt_work_begin(talus_cgt_work *work, talus_ctx *ctx);

static inline bool talus_cgt_work_failed(const talus_cgt_work *work)
{
    return work->status != TALUS_OK;
}

/* Records a failure, unless there has been one. `failure` is evaluated only if not. */
#define talus_cgt_work_try(work, failure)                                                \
    ((void)(talus_cgt_work_failed(work) || ((work)->status = (failure))))
#define talus_cgt_work_fail(work, code, ...)                                             \
    talus_cgt_work_try((work), talus_fail((work)->ctx, (code), __VA_ARGS__))

/* Polls, shows progress, and holds the work to its effort and depth. */
void talus_cgt_work_check(talus_cgt_work *work);

/* Counts steps, and says whether to go on. */
static inline bool talus_cgt_work_step(talus_cgt_work *work, uint64_t steps)
{
    work->steps += steps;
    if (work->steps >= work->next_check || work->depth >= TALUS_CGT_WORK_MAX_DEPTH) {
        talus_cgt_work_check(work);
    }
    return !talus_cgt_work_failed(work);
}

/* Guards a recursion. If it returns true, call talus_cgt_work_leave afterwards. */
static inline bool talus_cgt_work_enter(talus_cgt_work *work)
{
    if (!talus_cgt_work_step(work, 1)) {
        return false;
    }
    work->depth++;
    return true;
}

static inline void talus_cgt_work_leave(talus_cgt_work *work)
{
    work->depth--;
}

/* Whether the budget has room for that many bytes more. It records no failure. */
bool talus_cgt_work_has_room(const talus_cgt_work *work, size_t bytes);

/* talus_array_reserve within the budget. */
TALUS_MUST_CHECK void *talus_cgt_work_reserve(talus_cgt_work *work, void *items,
                                              size_t *capacity, size_t needed,
                                              size_t item_size);

/* A stack of words. Growth moves it, so hold indices across calls, not pointers. */
typedef struct {
    uint32_t *at;
    size_t count;
    size_t capacity;
} talus_cgt_words;

TALUS_MUST_CHECK bool talus_cgt_words_grow(talus_cgt_work *work, talus_cgt_words *words,
                                           size_t extra);

static inline void talus_cgt_words_push(talus_cgt_work *work, talus_cgt_words *words,
                                        uint32_t word)
{
    if (words->count < words->capacity || talus_cgt_words_grow(work, words, 1)) {
        words->at[words->count++] = word;
    }
}

/* Makes it `count` zeros. After a failure they are not to be read. */
void talus_cgt_words_zero(talus_cgt_work *work, talus_cgt_words *words, size_t count);

/* Gives its memory back to the budget. */
void talus_cgt_words_release(talus_cgt_work *work, talus_cgt_words *words);

/* Sorts the words from `start` on. */
void talus_cgt_words_sort(talus_cgt_words *words, size_t start);

#endif

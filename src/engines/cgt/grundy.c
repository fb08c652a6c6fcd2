/*
 * Grundy values of heaps, and their period.
 *
 * Where moves split a heap, most splits need not be tried (this is
 * the sparse space of Winning Ways, chapter 4). Call a value common if it has an odd
 * number of the bits of `mask`, and else rare. Only a split with one rare heap has a
 * common value, so those few give the least common value that is missing. The other
 * splits are tried only until every rare value below it has turned up.
 */
#include "engines/cgt/heaps.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"

enum {
    FIRST_STAGE = 64,
    MASKS = 1024,
    SPLITS_PER_STEP = 16
};

static bool is_common(uint32_t value, uint32_t mask)
{
    return talus_bit_count(value & mask) % 2;
}

static void choose_mask(talus_cgt_work *work, talus_cgt_heaps *heaps)
{
    const talus_cgt_words *values = &heaps->values;
    size_t histogram[MASKS] = {0};
    for (size_t heap = 0; heap < values->count; heap++) {
        histogram[values->at[heap] % MASKS]++;
    }
    const uint32_t masks = heaps->bound < MASKS ? heaps->bound : MASKS;
    size_t most = 0;
    heaps->mask = 1;
    for (uint32_t mask = 1; mask < masks; mask++) {
        size_t common = 0;
        for (uint32_t value = 0; value < masks; value++) {
            common += is_common(value, mask) ? histogram[value] : 0;
        }
        heaps->mask = common > most ? mask : heaps->mask;
        most = common > most ? common : most;
    }
    heaps->rare_heaps.count = 0;
    for (uint32_t heap = 1; heap < values->count; heap++) {
        if (!is_common(values->at[heap], heaps->mask)) {
            talus_cgt_words_push(work, &heaps->rare_heaps, heap);
        }
    }
}

/* Marks the options that leave no heap, one heap, or two of which one is rare. */
static void mark_quick_options(talus_cgt_work *work, talus_cgt_heaps *heaps,
                               uint32_t heap)
{
    const uint32_t *values = heaps->values.at;
    const talus_cgt_words rare = heaps->rare_heaps;
    for (size_t i = 0; i < heaps->take_count && heaps->takes[i].counters <= heap; i++) {
        const talus_cgt_take take = heaps->takes[i];
        const uint32_t rest = heap - take.counters;
        if (take.digit & (rest ? TALUS_CGT_LEAVES_ONE : TALUS_CGT_LEAVES_NONE)) {
            heaps->seen[values[rest]] = heap + 1;
        }
        if (take.digit & TALUS_CGT_LEAVES_TWO) {
            for (size_t j = 0; j < rare.count && rare.at[j] < rest; j++) {
                heaps->seen[values[rare.at[j]] ^ values[rest - rare.at[j]]] = heap + 1;
            }
            work->steps += rare.count / SPLITS_PER_STEP;
        }
    }
}

/* Marks other splits until every value below the least missing common one is seen. */
static void mark_rare_splits(talus_cgt_work *work, talus_cgt_heaps *heaps, uint32_t heap)
{
    const uint32_t *values = heaps->values.at;
    uint32_t *seen = heaps->seen;
    uint32_t candidate = 0;
    uint32_t missing = 0;
    for (; candidate < heaps->bound &&
           (seen[candidate] == heap + 1 || !is_common(candidate, heaps->mask));
         candidate++) {
        missing += seen[candidate] != heap + 1;
    }
    for (size_t i = 0; i < heaps->take_count && heaps->takes[i].counters <= heap; i++) {
        const uint32_t rest = heap - heaps->takes[i].counters;
        const uint32_t half = heaps->takes[i].digit & TALUS_CGT_LEAVES_TWO ? rest / 2 : 0;
        uint32_t small = 1;
        for (; missing > 0 && small <= half; small++) {
            const uint32_t value = values[small] ^ values[rest - small];
            if (seen[value] != heap + 1) {
                seen[value] = heap + 1;
                missing -= value < candidate;
            }
        }
        work->steps += small / SPLITS_PER_STEP;
    }
}

/* For a game that is not octal. The first heap of a split into three may be empty. */
static void mark_every_split(talus_cgt_work *work, talus_cgt_heaps *heaps, uint32_t heap)
{
    const uint32_t *values = heaps->values.at;
    for (size_t i = 0; i < heaps->take_count && heaps->takes[i].counters <= heap; i++) {
        const talus_cgt_take take = heaps->takes[i];
        const uint32_t all = heap - take.counters;
        const uint32_t most = take.digit & TALUS_CGT_LEAVES_THREE ? all / 3 : 0;
        for (uint32_t first = !(take.digit & TALUS_CGT_LEAVES_TWO); first <= most;
             first++) {
            const uint32_t rest = all - first;
            for (uint32_t small = first ? first : 1;
                 2 * small + heaps->splits_unequally <= rest; small++) {
                heaps->seen[values[first] ^ values[small] ^ values[rest - small]] =
                    heap + 1;
            }
            work->steps += rest / 2 / SPLITS_PER_STEP;
        }
    }
}

static void add_value(talus_cgt_work *work, talus_cgt_heaps *heaps)
{
    const uint32_t heap = (uint32_t)heaps->values.count;
    mark_quick_options(work, heaps, heap);
    if (!heaps->is_octal) {
        mark_every_split(work, heaps, heap);
    } else if (heaps->period.splits) {
        mark_rare_splits(work, heaps, heap);
    }
    uint32_t value = 0;
    while (heaps->seen[value] == heap + 1) {
        value++;
    }
    if (value > TALUS_CGT_MAX_GRUNDY) {
        talus_cgt_work_fail(
            work, TALUS_ERR_LIMIT, "heap %s has a value past the limit of %s",
            talus_count_format(heap).text, talus_count_format(TALUS_CGT_MAX_GRUNDY).text);
        return;
    }
    heaps->bound *= value < heaps->bound ? 1 : 2;
    talus_cgt_words_push(work, &heaps->values, value);
    if (heaps->is_octal && heaps->period.splits && heap > 0 &&
        !is_common(value, heaps->mask)) {
        talus_cgt_words_push(work, &heaps->rare_heaps, heap);
    }
}

/*
 * With t the largest take, G(n + p) = G(n) holds for every n from s >= 1 on if it holds
 * below s + t, or below 2s + p + t where moves split (Guy and Smith, 1956). The
 * Z-algorithm, run backwards, finds the least s for every p in linear time.
 */
static void find_period(talus_cgt_work *work, talus_cgt_heaps *heaps)
{
    const size_t count = heaps->values.count;
    const uint32_t *last = heaps->values.at + count - 1;
    const size_t take =
        heaps->take_count ? heaps->takes[heaps->take_count - 1].counters : 0;
    uint32_t *matches = calloc(count, sizeof *matches);
    if (!matches) {
        talus_cgt_work_try(work, talus_fail_memory(work->ctx, "the search for a period"));
        return;
    }
    for (size_t p = 1, from = 0, to = 0; p < count && !heaps->period.period; p++) {
        size_t length = p >= to                      ? 0
                        : matches[p - from] < to - p ? matches[p - from]
                                                     : to - p;
        while (p + length < count && *(last - length) == *(last - p - length)) {
            length++;
        }
        matches[p] = (uint32_t)length;
        if (p + length > to) {
            from = p;
            to = p + length;
        }
        const size_t start = count - p - length;
        const size_t s = start ? start : 1;
        const size_t checked = heaps->period.splits ? 2 * s + p + take : s + take;
        if (checked + p <= count) {
            heaps->period.period = p;
            heaps->period.start = start;
            heaps->period.checked = checked;
        }
    }
    free(matches);
}

void talus_cgt_heaps_extend(talus_cgt_work *work, talus_cgt_heaps *heaps, size_t limit)
{
    talus_cgt_words *values = &heaps->values;
    if (values->count == 0) {
        talus_cgt_words_push(work, values, 0);
    }
    while (!heaps->period.period && values->count < limit &&
           !talus_cgt_work_failed(work)) {
        const size_t goal = values->count + values->count / 4 + FIRST_STAGE;
        if (heaps->is_octal && heaps->period.splits) {
            choose_mask(work, heaps);
        }
        while (values->count < goal && values->count < limit &&
               talus_cgt_work_step(work, 1 + heaps->take_count / SPLITS_PER_STEP)) {
            add_value(work, heaps);
        }
        if (!talus_cgt_work_failed(work) && heaps->is_octal) {
            talus_progress(work->ctx, "heaps", (double)values->count / (double)limit);
            find_period(work, heaps);
        }
    }
    heaps->period.computed = values->count;
}

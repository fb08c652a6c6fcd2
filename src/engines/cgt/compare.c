/* The order of games: G <= H unless some G^L >= H or some H^R <= G. */
#include "engines/cgt/form.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 1 << 10,
    MOST_SLOTS = 1 << 25
};

static uint64_t *slot_for(uint64_t *slots, size_t slot_count, uint64_t pair)
{
    return &slots[(pair >> 1) * UINT64_C(0x9E3779B97F4A7C15) >> 32 & (slot_count - 1)];
}

/* The cache doubles while it is being overrun. Without memory it stays as it is. */
static void grow_cache(talus_cgt *cgt)
{
    const size_t before = cgt->comparisons ? cgt->comparison_slots : 0;
    const size_t count = before ? 2 * before : FIRST_SLOTS;
    cgt->comparison_misses = 0;
    if (count > MOST_SLOTS ||
        !talus_cgt_work_has_room(&cgt->work, 4 * count * sizeof(uint64_t))) {
        return;
    }
    uint64_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return;
    }
    for (size_t i = 0; i < before; i++) {
        *slot_for(slots, count, cgt->comparisons[i]) = cgt->comparisons[i];
    }
    free(cgt->comparisons);
    cgt->comparisons = slots;
    cgt->comparison_slots = count;
    cgt->work.bytes += (count - before) * sizeof *slots;
}

/* 1 or 0 if the stops decide whether g <= h, as they do when either is a number; or -1.
 */
static inline int decide_at_sight(const talus_cgt_node *g, const talus_cgt_node *h)
{
    if (g->reach[TALUS_CGT_LEFT] > h->reach[TALUS_CGT_LEFT] ||
        g->reach[TALUS_CGT_RIGHT] < h->reach[TALUS_CGT_RIGHT]) {
        return 0;
    }
    if (g == h || g->reach[TALUS_CGT_LEFT] + h->reach[TALUS_CGT_RIGHT] <= 0) {
        return 1;
    }
    if (g->height == 0 && h->height == 0) { /* their numbers are equal by now */
        const int64_t lead = (int64_t)h->ups - g->ups;
        return lead > 1 || (lead == 1 && (g->nimber ^ h->nimber) != 1);
    }
    return -1;
}

static bool decide_by_play(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    const talus_cgt_option_list left = talus_cgt_form_options(cgt, g, TALUS_CGT_LEFT);
    const talus_cgt_option_list right = talus_cgt_form_options(cgt, h, TALUS_CGT_RIGHT);
    cgt->work.steps += (left.count + right.count) / 2;
    for (size_t i = 0; i < left.count; i++) {
        if (talus_cgt_form_at_most(cgt, h, talus_cgt_form_option(cgt, left, i))) {
            return false;
        }
    }
    for (size_t i = 0; i < right.count; i++) {
        if (talus_cgt_form_at_most(cgt, talus_cgt_form_option(cgt, right, i), g)) {
            return false;
        }
    }
    return true;
}

static bool decide_with_cache(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    /* Never 0, since g and h differ. The lowest bit holds the answer. */
    const uint64_t pair = (uint64_t)g << 32 | (uint64_t)h << 1;
    if (cgt->comparisons) {
        const uint64_t slot = *slot_for(cgt->comparisons, cgt->comparison_slots, pair);
        if ((slot ^ pair) <= 1) {
            return slot & 1;
        }
    }
    if (!talus_cgt_work_enter(&cgt->work)) {
        return false;
    }
    const bool answer = decide_by_play(cgt, g, h);
    talus_cgt_work_leave(&cgt->work);
    if (++cgt->comparison_misses > cgt->comparison_slots / 2) {
        grow_cache(cgt);
    }
    if (cgt->comparisons && !talus_cgt_failed(cgt)) {
        *slot_for(cgt->comparisons, cgt->comparison_slots, pair) = pair | answer;
    }
    return answer;
}

bool talus_cgt_form_at_most(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    const int answer = decide_at_sight(&cgt->nodes[g], &cgt->nodes[h]);
    return answer >= 0 ? answer : decide_with_cache(cgt, g, h);
}

talus_cgt_outcome talus_cgt_form_compare(talus_cgt *cgt, talus_cgt_form g,
                                         talus_cgt_form h)
{
    const unsigned left_wins = !talus_cgt_form_at_most(cgt, g, h);
    const unsigned right_wins = !talus_cgt_form_at_most(cgt, h, g);
    return (talus_cgt_outcome)(left_wins | right_wins << 1);
}

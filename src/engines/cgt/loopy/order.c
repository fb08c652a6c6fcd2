/*
 * G <= H if Left, moving second in H - G, is never left without a move. For onsides she
 * must also see that endless play does not settle in G alone, and for offsides in H.
 *
 * The pairs from which she survives are a greatest fixed point. Where play must keep
 * returning to one game, each round finds within it a least fixed point: the pairs from
 * which she can force one more move in that game, or a win.
 */
#include "engines/cgt/loopy/loopy.h"

/* The bits of a cell: she survives moving second, or first; and the same this round. */
enum {
    SECOND = 1,
    FIRST = 2,
    SURVIVES = SECOND | FIRST,
    ROUND_SHIFT = 2
};

typedef struct {
    talus_cgt *cgt;
    const talus_cgt_graph *low;
    const talus_cgt_graph *high;
    uint8_t *cells;
    unsigned low_shift; /* to the bits that judge a move in the low game */
    unsigned high_shift;
} comparison;

/* Whether every option in G, or in H, has `bit`; or if not `every`, whether one has. */
static bool options_have(const comparison *pairs, size_t g, size_t h, unsigned bit,
                         bool every)
{
    const size_t columns = pairs->high->refs.count;
    const talus_cgt_side in_low = every ? TALUS_CGT_LEFT : TALUS_CGT_RIGHT;
    const talus_cgt_side in_high = talus_cgt_other_side(in_low);
    const uint32_t *end = talus_cgt_edges_end(pairs->low, g, in_low);
    for (const uint32_t *to = talus_cgt_edges(pairs->low, g, in_low); to < end; to++) {
        if (((unsigned)pairs->cells[*to * columns + h] >> pairs->low_shift & bit)
                ? !every
                : every) {
            return !every;
        }
    }
    end = talus_cgt_edges_end(pairs->high, h, in_high);
    for (const uint32_t *to = talus_cgt_edges(pairs->high, h, in_high); to < end; to++) {
        if (((unsigned)pairs->cells[g * columns + *to] >> pairs->high_shift & bit)
                ? !every
                : every) {
            return !every;
        }
    }
    return every;
}

/* One pass that takes pairs away, or adds them to this round's. True if any changed. */
static bool sweep(const comparison *pairs, bool adds)
{
    const size_t columns = pairs->high->refs.count;
    bool has_changed = false;
    for (size_t g = pairs->low->refs.count;
         g-- > 0 && talus_cgt_work_step(&pairs->cgt->work, 1 + columns / 8);) {
        for (size_t h = columns; h-- > 0;) {
            uint8_t *cell = &pairs->cells[g * columns + h];
            for (unsigned bit = SECOND; bit <= FIRST; bit *= 2) {
                const unsigned own = adds ? bit << ROUND_SHIFT : bit;
                if ((*cell & bit) && !(adds && (*cell & own)) &&
                    options_have(pairs, g, h, bit ^ SURVIVES, bit == SECOND) == adds) {
                    *cell ^= (uint8_t)own;
                    has_changed = true;
                }
            }
        }
    }
    return has_changed && !talus_cgt_failed(pairs->cgt);
}

void talus_cgt_order_find(talus_cgt_order *order, talus_cgt *cgt,
                          const talus_cgt_graph *low, const talus_cgt_graph *high,
                          talus_cgt_ordering how)
{
    const size_t count = low->refs.count * high->refs.count;
    *order = (talus_cgt_order){.columns = high->refs.count};
    talus_cgt_words_zero(&cgt->work, &order->cells, count / sizeof(uint32_t) + 1);
    if (talus_cgt_failed(cgt)) {
        return;
    }
    comparison pairs = {cgt, low, high, (uint8_t *)order->cells.at, 0, 0};
    for (size_t i = 0; i < count; i++) {
        pairs.cells[i] = SURVIVES;
    }
    while (sweep(&pairs, false)) {
    }
    pairs.low_shift = how == TALUS_CGT_ORDER_ONSIDES ? ROUND_SHIFT : 0;
    pairs.high_shift = how == TALUS_CGT_ORDER_OFFSIDES ? ROUND_SHIFT : 0;
    for (bool has_shrunk = how != TALUS_CGT_ORDER_STOPPERS;
         has_shrunk && !talus_cgt_failed(cgt);) {
        while (sweep(&pairs, true)) {
        }
        has_shrunk = false;
        for (size_t i = 0; i < count; i++) {
            has_shrunk |= pairs.cells[i] >> ROUND_SHIFT != (pairs.cells[i] & SURVIVES);
            pairs.cells[i] >>= ROUND_SHIFT;
        }
    }
}

bool talus_cgt_side_at_most(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_ref h,
                            talus_cgt_side winner)
{
    if (talus_cgt_ref_is_form(g | h)) {
        return talus_cgt_form_at_most(cgt, talus_cgt_ref_form(g), talus_cgt_ref_form(h));
    }
    if (g == h) {
        return true;
    }
    const bool are_stoppers =
        talus_cgt_node_is_settled(cgt, g) && talus_cgt_node_is_settled(cgt, h);
    talus_cgt_graph low;
    talus_cgt_graph high;
    talus_cgt_order order;
    talus_cgt_graph_gather(&low, cgt, &g, 1, TALUS_CGT_GATHER_TO_COMPARE);
    talus_cgt_graph_gather(&high, cgt, &h, 1, TALUS_CGT_GATHER_TO_COMPARE);
    talus_cgt_order_find(&order, cgt, &low, &high,
                         are_stoppers ? TALUS_CGT_ORDER_STOPPERS
                                      : (talus_cgt_ordering)winner);
    const bool holds = !talus_cgt_failed(cgt) && talus_cgt_order_holds(&order, 0, 0);
    talus_cgt_words_release(&cgt->work, &order.cells);
    talus_cgt_graph_clear(&low, cgt);
    talus_cgt_graph_clear(&high, cgt);
    return holds;
}

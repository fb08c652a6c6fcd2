/* Working out the bounds on pairs of rows and on small regions. */
#include "engines/cgt/quick/dominoes.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/cgt/rulesets/grid.h"

typedef talus_cgt_domino_bound bound;

static uint32_t make_entry(bound least, uint32_t unused_cells)
{
    return (uint32_t)least << TALUS_CGT_DOMINO_SIDE | unused_cells;
}

static talus_cgt_form make_switches(talus_cgt *cgt, uint32_t switches, uint32_t unused)
{
    talus_cgt_form sum = unused;
    for (; switches; switches &= switches - 1) {
        const talus_cgt_dyadic heat = TALUS_CGT_DYADIC_ONE / TALUS_CGT_DOMINO_MOVE *
                                      TALUS_CGT_DOMINO_HEAT * talus_lowest_bit(switches);
        sum =
            talus_cgt_form_add(cgt, sum,
                               talus_cgt_form_pair(cgt, talus_cgt_form_number(cgt, heat),
                                                   talus_cgt_form_number(cgt, -heat)));
    }
    return sum;
}

/* The greatest number for which one or two switches, or none, will do. */
static uint32_t find_bound(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    const talus_cgt_dyadic unit = TALUS_CGT_DYADIC_ONE / TALUS_CGT_DOMINO_MOVE;
    const talus_cgt_dyadic mean =
        talus_cgt_form_stop(cgt, talus_cgt_form_mean(cgt, g), TALUS_CGT_LEFT);
    for (talus_cgt_dyadic x = talus_cgt_dyadic_floor(mean, unit); !talus_cgt_failed(cgt);
         x -= unit) {
        const talus_cgt_form rest =
            talus_cgt_form_add(cgt, g, talus_cgt_form_number(cgt, -x));
        for (uint32_t switches = 0; switches <= TALUS_CGT_DOMINO_SWITCHES; switches++) {
            if (talus_bit_count(switches) <= 2 &&
                talus_cgt_form_at_most(cgt,
                                       talus_cgt_memo(cgt, TALUS_CGT_MEMO_SWITCHES,
                                                      make_switches, switches, unused),
                                       rest)) {
                return (uint32_t)(x / unit) << TALUS_CGT_DOMINO_SWITCH_BITS | switches;
            }
        }
    }
    return 0;
}

static talus_cgt_form value_of(talus_cgt *cgt, talus_cgt_domino_cells cells)
{
    talus_cgt_grid grid;
    grid.rows = 0;
    uint32_t columns = 0;
    for (talus_cgt_domino_cells rest = cells; rest; rest >>= TALUS_CGT_DOMINO_STRIDE) {
        columns |= (uint32_t)rest & TALUS_CGT_DOMINO_ROW;
        grid.rows++;
    }
    grid.columns = (int)talus_highest_bit(columns) + 1;
    char *cell = grid.cells;
    for (; cells; cells >>= TALUS_CGT_DOMINO_STRIDE) {
        for (int column = 0; column < grid.columns; column++) {
            *cell++ = "#."[(uint32_t)cells >> column & 1];
        }
    }
    talus_cgt_list parts = {.cgt = cgt, .is_parts = true};
    while (cgt->rulesets[parts.ruleset].quick != &talus_cgt_quick_domineering) {
        parts.ruleset++;
    }
    const size_t start = cgt->stack.count;
    cgt->rulesets[parts.ruleset].calls.split(
        &parts, (talus_cgt_position){&grid, talus_cgt_grid_size(&grid)}, NULL);
    talus_cgt_form sum = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        sum = talus_cgt_form_add(cgt, sum, talus_cgt_part_value(cgt, cgt->stack.at[i]));
    }
    cgt->stack.count = start;
    return sum;
}

static bound bound_form(talus_cgt *cgt, talus_cgt_form g)
{
    return (bound)talus_cgt_memo(cgt, TALUS_CGT_MEMO_BOUND, find_bound, g, 0);
}

/* Shifts a region up until no row of it wraps round into another. */
static talus_cgt_domino_cells unwrapped(talus_cgt_domino_cells region)
{
    uint32_t columns = 0;
    for (talus_cgt_domino_cells rest = region; rest; rest >>= TALUS_CGT_DOMINO_STRIDE) {
        columns |= (uint32_t)(rest & talus_low_bits(TALUS_CGT_DOMINO_STRIDE));
    }
    return region << (TALUS_CGT_DOMINO_SIDE -
                      talus_highest_bit(~columns &
                                        talus_low_bits(TALUS_CGT_DOMINO_STRIDE)));
}

talus_cgt_domino_bounds talus_cgt_domino_learn(talus_cgt_quick_knowledge *known,
                                               talus_cgt_domino_cells region)
{
    while (atomic_exchange_explicit(&known->is_asking, true, memory_order_acquire)) {
    }
    talus_cgt *cgt = known->cgt;
    const talus_cgt_form g = value_of(cgt, unwrapped(region));
    const talus_cgt_domino_bounds bounds = {
        {bound_form(cgt, g), bound_form(cgt, talus_cgt_form_negative(cgt, g))}};
    bool is_found = false;
    talus_cgt_domino_region *slot = talus_cgt_domino_slot(&is_found, known, region);
    if (!talus_cgt_failed(cgt) && !is_found &&
        known->region_count < known->region_slots / 4 * 3) {
        known->region_count++;
        slot->high = (uint64_t)(region >> 64);
        slot->bounds = bounds;
        atomic_store_explicit(&slot->low, (uint64_t)region, memory_order_release);
    }
    atomic_store_explicit(&known->is_asking, false, memory_order_release);
    return bounds;
}

/* Each pair of rows is its first piece plus a smaller pair, or a piece moved left. */
static uint32_t find_entry(const uint32_t *entries, talus_cgt *cgt, uint32_t index,
                           unsigned width)
{
    const uint32_t rows[] = {index & (uint32_t)talus_low_bits(width), index >> width};
    const uint32_t joins = (rows[0] & rows[0] >> 1) | (rows[1] & rows[1] >> 1);
    const unsigned first = talus_lowest_bit(rows[0] | rows[1]);
    const uint32_t columns =
        (uint32_t)talus_low_bits(first + talus_lowest_bit(~(joins >> first)) + 1);
    const uint32_t piece = index & (columns | columns << width);
    if (piece != index) {
        return make_entry(
            talus_cgt_domino_add(talus_cgt_domino_pair_bound(entries[piece]),
                                 talus_cgt_domino_pair_bound(entries[index ^ piece])),
            (entries[piece] | entries[index ^ piece]) & TALUS_CGT_DOMINO_ROW);
    }
    if (first > 0) {
        return make_entry(talus_cgt_domino_pair_bound(entries[index >> 1]),
                          (entries[index >> 1] & TALUS_CGT_DOMINO_ROW) << 1);
    }
    if (!rows[0]) {
        return make_entry(0, rows[1]);
    }
    return make_entry(
        bound_form(cgt, value_of(cgt, rows[0] | rows[1] << TALUS_CGT_DOMINO_STRIDE)), 0);
}

void talus_cgt_domino_forget(talus_cgt_quick_knowledge *known)
{
    if (known) {
        talus_cgt_words_release(&known->cgt->work, &known->row_pairs);
        known->cgt->work.bytes -= known->region_slots * sizeof *known->regions;
        free(known->regions);
        free(known);
    }
}

static void fill_tables(talus_cgt_quick_knowledge *known, talus_cgt *cgt)
{
    const uint32_t count = 1U << 2 * known->width;
    talus_cgt_words_zero(&cgt->work, &known->row_pairs, count);
    for (uint32_t index = 1; index < count && !talus_cgt_failed(cgt); index++) {
        known->row_pairs.at[index] =
            find_entry(known->row_pairs.at, cgt, index, known->width);
    }
    for (uint32_t switches = 1; switches <= TALUS_CGT_DOMINO_SWITCHES; switches++) {
        const unsigned hottest = talus_highest_bit(switches);
        known->swings[switches] = TALUS_CGT_DOMINO_HEAT * (int32_t)hottest -
                                  known->swings[switches ^ 1U << hottest];
    }
}

void talus_cgt_domino_prepare(talus_cgt_quick_knowledge **knowledge, talus_cgt *cgt,
                              talus_cgt_position position)
{
    const talus_cgt_grid *grid = position.bytes;
    const unsigned width =
        (unsigned)(grid->rows > grid->columns ? grid->rows : grid->columns);
    if (!*knowledge || (*knowledge)->width != width) {
        talus_cgt_domino_forget(*knowledge);
        *knowledge = calloc(1, sizeof **knowledge);
    }
    talus_cgt_quick_knowledge *known = *knowledge;
    if (known && !known->cgt) {
        size_t slots = (size_t)1 << (width < 9 ? 2 * width + 2 : 20);
        while (slots > 16 &&
               !talus_cgt_work_has_room(&cgt->work, 8 * slots * sizeof *known->regions)) {
            slots /= 2;
        }
        known->cgt = cgt;
        known->width = width;
        /* A larger region costs more to value, which only a longer search repays. */
        known->largest_region = width <= 7 ? 10 : width == 8 ? 12 : 14;
        known->regions = calloc(slots, sizeof *known->regions);
        known->region_slots = slots;
        cgt->work.bytes += slots * sizeof *known->regions;
        fill_tables(known, cgt);
    }
    if (!known || !known->regions) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the search"));
    }
}

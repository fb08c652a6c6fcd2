/*
 * Domineering on up to 10 by 10, turned so that the player to move is the vertical one.
 * A small region that equals a number plus switches is taken off the board: the number
 * is spare, and the switches are kept in the key above the cells. dominoes.h has the
 * bounds.
 */
#include "engines/cgt/quick/dominoes.h"

#include "engines/cgt/rulesets/grid.h"

typedef talus_cgt_domino_cells cell_set;
typedef talus_cgt_domino_bound bound;

enum {
    STRIDE = TALUS_CGT_DOMINO_STRIDE,
    ROW = TALUS_CGT_DOMINO_ROW,
    MOVE = TALUS_CGT_DOMINO_MOVE,
    SWITCH_BITS = TALUS_CGT_DOMINO_SWITCH_BITS,
    SWITCHES = TALUS_CGT_DOMINO_SWITCHES,
    SWITCHES_IN_KEY = 64 - SWITCH_BITS,
    FEWEST_CELLS = 24
};

/* A board as one player sees it: she is the vertical one, and Left. */
typedef struct {
    cell_set kept;  /* the regions that were not taken off */
    cell_set large; /* those of them that were not valued */
    bound taken;    /* the exact sum of what was taken off */
    bound small[2]; /* of the rest, for her and for him */
} view;

TALUS_ALWAYS_INLINE int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Going down, it keeps the best cuts that leave all of a row, or what a piece left of it.
 */
TALUS_ALWAYS_INLINE bound bound_by_rows(cell_set cells,
                                        const talus_cgt_quick_knowledge *known)
{
    const uint32_t *entries = known->row_pairs.at;
    const unsigned width = known->width;
    bound whole = 0;
    cell_set alone = cells & ~(cells << 1 | cells >> 1);
    for (cell_set tops = 0; (tops = alone & alone >> STRIDE);) {
        tops &= ~(tops << STRIDE);
        whole += (MOVE << SWITCH_BITS) * (int)talus_wide_bit_count(tops);
        alone ^= tops | tops << STRIDE;
        cells ^= tops | tops << STRIDE;
    }
    uint32_t row = (uint32_t)cells & ROW;
    uint32_t rests[2] = {row, row};
    bound sums[2] = {whole, whole};
    bound cut = talus_cgt_domino_add(whole, talus_cgt_domino_pair_bound(entries[row]));
    for (unsigned i = 1; i < width; i++) {
        cells >>= STRIDE;
        const uint32_t next = (uint32_t)cells & ROW;
        const uint32_t joined[] = {entries[row | next << width],
                                   entries[rests[0] | next << width],
                                   entries[rests[1] | next << width]};
        const bound open[] = {
            talus_cgt_domino_add(whole, talus_cgt_domino_pair_bound(joined[0])),
            talus_cgt_domino_add(sums[0], talus_cgt_domino_pair_bound(joined[1])),
            talus_cgt_domino_add(sums[1], talus_cgt_domino_pair_bound(joined[2]))};
        const bound closed[] = {
            talus_cgt_domino_add(open[0],
                                 talus_cgt_domino_pair_bound(entries[joined[0] & ROW])),
            talus_cgt_domino_add(open[1],
                                 talus_cgt_domino_pair_bound(entries[joined[1] & ROW])),
            talus_cgt_domino_add(open[2],
                                 talus_cgt_domino_pair_bound(entries[joined[2] & ROW]))};
        sums[0] = open[0];
        rests[0] = joined[0] & ROW;
        sums[1] = closed[2] > closed[1] ? open[2] : open[1];
        rests[1] = (closed[2] > closed[1] ? joined[2] : joined[1]) & ROW;
        whole = cut;
        cut = greater(
            greater(talus_cgt_domino_add(cut, talus_cgt_domino_pair_bound(entries[next])),
                    closed[0]),
            greater(closed[1], closed[2]));
        row = next;
    }
    return cut;
}

TALUS_ALWAYS_INLINE bound bound_view(const view *board,
                                     const talus_cgt_quick_knowledge *known)
{
    return talus_cgt_domino_add(talus_cgt_domino_add(board->taken, board->small[0]),
                                board->large ? bound_by_rows(board->large, known) : 0);
}

/*
 * Twice the stop, give or take one: above 0 exactly if she wins. At a stop of 0, the
 * player who did not make the last move in a switch loses.
 */
TALUS_ALWAYS_INLINE int32_t margin_of(bound least, bool moves_first,
                                      const talus_cgt_quick_knowledge *known)
{
    const int32_t swing = known->swings[least & SWITCHES];
    return 2 * ((least >> SWITCH_BITS) + (moves_first ? swing : -swing)) +
           (talus_bit_count(least & SWITCHES) % 2 == moves_first);
}

TALUS_ALWAYS_INLINE cell_set neighbours_of(cell_set cells)
{
    return cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE;
}

/* An addition carries the region to the end of each run at once. */
TALUS_ALWAYS_INLINE cell_set region_of(cell_set seed, cell_set cells)
{
    for (cell_set before = 0; seed != before;) {
        before = seed;
        seed = (seed | (cells ^ (cells + seed))) & cells;
        seed = (seed | seed >> 1 | seed << STRIDE | seed >> STRIDE) & cells;
    }
    return seed;
}

/* Adds each region of some cells to a board. */
TALUS_ALWAYS_INLINE void add_regions(view *board, cell_set cells,
                                     talus_cgt_quick_knowledge *known)
{
    for (cells &= neighbours_of(cells); cells;) {
        const cell_set region = region_of(cells & -cells, cells);
        cells ^= region;
        if ((int)talus_wide_bit_count(region) > known->largest_region) {
            board->kept |= region;
            board->large |= region;
            continue;
        }
        const talus_cgt_domino_bounds bounds =
            talus_cgt_domino_bound_region(known, region);
        if (bounds.least[0] == talus_cgt_domino_negative(bounds.least[1])) {
            board->taken = talus_cgt_domino_add(board->taken, bounds.least[0]);
        } else {
            board->kept |= region;
            board->small[0] = talus_cgt_domino_add(board->small[0], bounds.least[0]);
            board->small[1] = talus_cgt_domino_add(board->small[1], bounds.least[1]);
        }
    }
}

TALUS_ALWAYS_INLINE view without_region(view board, cell_set region,
                                        talus_cgt_quick_knowledge *known)
{
    if (!(board.large & region)) {
        const talus_cgt_domino_bounds bounds =
            talus_cgt_domino_bound_region(known, region);
        for (size_t i = 0; i < 2; i++) {
            board.small[i] = talus_cgt_domino_add(
                board.small[i], talus_cgt_domino_negative(bounds.least[i]));
        }
    }
    board.kept &= ~region;
    board.large &= ~region;
    return board;
}

TALUS_ALWAYS_INLINE cell_set transposed(cell_set cells)
{
    cell_set image = 0;
    for (; cells; cells &= cells - 1) {
        const unsigned cell = talus_wide_lowest_bit(cells);
        image |= (cell_set)1 << (cell % STRIDE * STRIDE + cell / STRIDE);
    }
    return image;
}

/* The other player's view of `after`, from both views of an earlier board. */
TALUS_ALWAYS_INLINE view turn_round(const view *after, const view *before,
                                    const view *turned)
{
    const cell_set gone = transposed(before->kept ^ after->kept);
    return (view){
        .kept = turned->kept ^ gone,
        .large = (turned->large & ~gone) ^
                 transposed((before->large & after->kept) ^ after->large),
        .taken = talus_cgt_domino_negative(after->taken),
        .small = {after->small[1], after->small[0]},
    };
}

/* The rows and columns from the corner that hold some cells. */
typedef struct {
    unsigned rows;
    unsigned columns;
} extent;

TALUS_ALWAYS_INLINE cell_set half_turned(cell_set cells, unsigned length)
{
    return talus_wide_reverse_bits(cells) >> (128 - length);
}

TALUS_ALWAYS_INLINE cell_set lesser(cell_set a, cell_set b)
{
    return a < b ? a : b;
}

/* The least of the four reflections, each moved into the corner. */
TALUS_ALWAYS_INLINE cell_set least_image(cell_set cells)
{
    if (!cells) {
        return 0;
    }
    cells >>= talus_wide_lowest_bit(cells) / STRIDE * STRIDE;
    cell_set upside_down = 0;
    uint32_t columns = 0;
    unsigned length = 0;
    for (cell_set rest = cells; rest; rest >>= STRIDE, length += STRIDE) {
        upside_down = upside_down << STRIDE | (rest & ROW);
        columns |= (uint32_t)rest & ROW;
    }
    const unsigned left = talus_lowest_bit(columns);
    length -= TALUS_CGT_DOMINO_SIDE - talus_highest_bit(columns);
    return lesser(lesser(cells, upside_down) >> left,
                  lesser(half_turned(cells, length), half_turned(upside_down, length)));
}

TALUS_ALWAYS_INLINE talus_cgt_quick_state state_of(const view *mover, int32_t score)
{
    const cell_set cells = least_image(mover->kept);
    return (talus_cgt_quick_state){
        .words = {(uint64_t)cells,
                  (uint64_t)(cells >> 64) | (uint64_t)(mover->taken & SWITCHES)
                                                << SWITCHES_IN_KEY},
        .spare = mover->taken >> SWITCH_BITS,
        .score = score,
    };
}

TALUS_ALWAYS_INLINE void look_at(view views[2], cell_set cells, bound taken,
                                 talus_cgt_quick_knowledge *known)
{
    views[0] = (view){.taken = taken};
    add_regions(&views[0], cells, known);
    const cell_set large = transposed(views[0].large);
    views[1] = (view){
        .kept = large | transposed(views[0].kept ^ views[0].large),
        .large = large,
        .taken = talus_cgt_domino_negative(views[0].taken),
        .small = {views[0].small[1], views[0].small[0]},
    };
}

/* The most horizontal dominoes that fit. An addition marks the runs with an even start.
 */
TALUS_ALWAYS_INLINE int32_t count_pairs(cell_set cells)
{
    const cell_set even = ~(cell_set)0 / 3;
    const cell_set odd_runs = (cells + (cells & ~(cells << 1) & even)) & cells;
    return (int)talus_wide_bit_count(cells & ~(odd_runs ^ even));
}

/*
 * What the horizontal player has in the large regions. All these weights were tuned on
 * the counts of nodes for boards of 7 by 9 to 9 by 9, some with a few dominoes on them.
 */
TALUS_ALWAYS_INLINE int32_t rate_room(cell_set cells, bool has_moved)
{
    const cell_set above = cells << STRIDE;
    const cell_set below = cells >> STRIDE;
    const int32_t possible = count_pairs(cells);
    const int32_t safe = count_pairs(cells & ~(above | below));
    const int32_t at_an_edge = count_pairs(cells & ~(above & below));
    const int32_t along_an_edge =
        count_pairs(cells & ~above) + count_pairs(cells & ~below);
    return has_moved
               ? 220 * possible + 280 * safe + 10 * at_an_edge + 25 * along_an_edge
               : 265 * possible + 240 * safe + 25 * at_an_edge + 45 * along_an_edge +
                     18 * (int)talus_wide_bit_count(cells & cells >> 1);
}

/* For the player who has moved, whose view is the first and whose bound is about `least`.
 */
TALUS_ALWAYS_INLINE int32_t rate(const view views[2], int32_t least)
{
    const int32_t settled = (views[0].taken >> SWITCH_BITS) * 2 +
                            (views[0].small[0] >> SWITCH_BITS) -
                            (views[0].small[1] >> SWITCH_BITS);
    return rate_room(views[1].large, true) - rate_room(views[0].large, false) +
           295 * settled / MOVE + 60 * least / MOVE;
}

/*
 * Breaks ties, by the cells to the nearest edges: an odd number beside the domino, an
 * even one beyond it, and then few. Always choosing alike makes many lines of play meet.
 */
TALUS_ALWAYS_INLINE int32_t rate_place(unsigned top, extent size)
{
    const unsigned row = top / STRIDE;
    const unsigned column = top % STRIDE;
    const int down = (int)(2 * row + 2 < size.rows ? row : size.rows - 2 - row);
    const int across =
        (int)(2 * column + 1 < size.columns ? column : size.columns - 1 - column);
    return 72 * (across % 2) + 90 * (down % 2 == 0) + 40 * (down == 0) - 11 * across;
}

/* A position whose moves are being listed. */
typedef struct {
    view views[2]; /* the mover's, and the other's */
    size_t
        leader; /* which of them seems to lead: only that one's bound is worth its time */
    talus_cgt_quick_knowledge *known;
    talus_cgt_quick_state *children;
    size_t count;
} listing;

/* Keeps a child, as the leader sees it, unless it is WON. False if it is LOST. */
TALUS_ALWAYS_INLINE bool offer(listing *list, const view *next, int32_t bonus)
{
    const size_t leader = list->leader;
    const bound least = bound_view(next, list->known);
    if (margin_of(least, leader, list->known) > 0) {
        list->children[list->count].score = TALUS_CGT_QUICK_LOST;
        list->count += !leader;
        return leader;
    }
    view views[2];
    views[leader] = *next;
    views[!leader] = turn_round(next, &list->views[leader], &list->views[!leader]);
    bonus += rate(views, leader ? -(least >> SWITCH_BITS) : least >> SWITCH_BITS) -
             205 * list->known->swings[next->taken & SWITCHES] / MOVE;
    list->children[list->count++] = state_of(&views[1], bonus);
    return true;
}

/* The hottest switch is the best move in what was taken off. With none, it is the
 * number's. */
TALUS_ALWAYS_INLINE bool move_in_taken(bound *taken)
{
    const int32_t number = *taken >> SWITCH_BITS;
    if (*taken & SWITCHES) {
        const unsigned hottest = talus_highest_bit(*taken & SWITCHES);
        *taken = talus_cgt_domino_add(
            *taken,
            (bound)(TALUS_CGT_DOMINO_HEAT * hottest << SWITCH_BITS | 1U << hottest));
        return true;
    }
    *taken -= (number % MOVE ? number & -number : MOVE) << SWITCH_BITS;
    return number > 0 || number % MOVE;
}

TALUS_ALWAYS_INLINE bool offer_dominoes(listing *list)
{
    const size_t leader = list->leader;
    const view *board = &list->views[leader];
    const unsigned step = leader ? 1 : STRIDE;
    extent size = {0};
    for (; list->views[0].kept >> size.rows * STRIDE; size.rows++) {
    }
    for (; list->views[1].kept >> size.columns * STRIDE; size.columns++) {
    }
    for (cell_set rest = board->kept; rest;) {
        const cell_set region = region_of(rest & -rest, rest);
        const view others = without_region(*board, region, list->known);
        rest ^= region;
        for (cell_set starts = region & region >> step; starts; starts &= starts - 1) {
            const cell_set start = starts & -starts;
            const unsigned cell = talus_wide_lowest_bit(start);
            view next = others;
            add_regions(&next, region ^ start ^ start << step, list->known);
            if (!offer(list, &next,
                       rate_place(leader ? cell % STRIDE * STRIDE + cell / STRIDE : cell,
                                  size))) {
                return false;
            }
        }
    }
    return true;
}

TALUS_ALWAYS_INLINE size_t expand(talus_cgt_quick_state *children,
                                  const talus_cgt_quick_state *state,
                                  talus_cgt_quick_knowledge *known)
{
    const uint64_t high = state->words[1];
    listing list = {.known = known, .children = children};
    look_at(list.views,
            (cell_set)(high & talus_low_bits(SWITCHES_IN_KEY)) << 64 | state->words[0],
            state->spare * (1 << SWITCH_BITS) | (bound)(high >> SWITCHES_IN_KEY), known);
    const int32_t mine = margin_of(bound_view(&list.views[0], known), true, known);
    const int32_t theirs = margin_of(bound_view(&list.views[1], known), false, known);
    if (mine > 0 || theirs > 0) {
        children->score = TALUS_CGT_QUICK_LOST;
        return mine > 0;
    }
    list.leader = theirs > mine + 10;
    bound taken = list.views[0].taken;
    if (offer_dominoes(&list) && move_in_taken(&taken)) {
        view next = list.views[list.leader];
        next.taken = list.leader ? talus_cgt_domino_negative(taken) : taken;
        offer(&list, &next, 0);
    }
    return list.count;
}

TALUS_CGT_QUICK_EXPANDERS(expand)

static talus_cgt_quick_state load(talus_cgt_position position, talus_cgt_side mover,
                                  talus_cgt_quick_knowledge *known)
{
    const talus_cgt_grid *grid = position.bytes;
    cell_set cells = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        cells |= (cell_set)(grid->cells[cell] == '.')
                 << (cell / grid->columns * STRIDE + cell % grid->columns);
    }
    view views[2]; /* the first is his who has moved */
    look_at(views, mover == TALUS_CGT_LEFT ? transposed(cells) : cells, 0, known);
    const bound least = bound_view(&views[0], known);
    return state_of(&views[1], margin_of(least, false, known) > 0
                                   ? TALUS_CGT_QUICK_LOST
                                   : rate(views, least >> SWITCH_BITS));
}

static bool suits(talus_cgt_position position)
{
    const talus_cgt_grid *grid = position.bytes;
    int free_cells = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        free_cells += grid->cells[cell] == '.';
    }
    return grid->rows <= TALUS_CGT_DOMINO_SIDE &&
           grid->columns <= TALUS_CGT_DOMINO_SIDE && free_cells >= FEWEST_CELLS;
}

const talus_cgt_quick_game talus_cgt_quick_domineering = {
    .suits = suits,
    .prepare = talus_cgt_domino_prepare,
    .forget = talus_cgt_domino_forget,
    .load = load,
    .expand = {expand_portable, expand_avx2},
    .most_children = (size_t)TALUS_CGT_DOMINO_SIDE * TALUS_CGT_DOMINO_SIDE,
    .child_steps = 1,
    .node_steps = 30,
};

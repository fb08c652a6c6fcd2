/*
 * Domineering on up to 10 by 10, turned so that the player to move is the vertical one.
 *
 * The bound: if she agrees never to play across some horizontal lines, she can only be
 * worse off, and the board falls into independent pieces. Take out her safe moves, and
 * cut the rest into pieces of one or two rows. A table gives, for each piece, a number
 * plus some switches that it is at least. Equal switches cancel, and the others are
 * played from the hottest down, so the winner of the sum of those is plain.
 */
#include "engines/cgt/quick/quick.h"

#include "base/cpu.h"
#include "engines/cgt/rulesets/grid.h"

typedef talus_uint128 cell_set;

enum {
    LONGEST_SIDE = 10,
    STRIDE = LONGEST_SIDE + 1,
    ROW = (1 << LONGEST_SIDE) - 1,
    FEWEST_CELLS = 24,
    LEAD = 256, /* the score for one more move, possible or safe */
    SURE = 1 << 20,
    MOVE = 16,       /* numbers are in these parts of one */
    SWITCH_STEP = 4, /* bit i of a set of switches is +-(i/4), so bit 0 is star */
    SWITCH_BITS = 8,
    SWITCHES = (1 << SWITCH_BITS) - 1
};

/* The knowledge: the width, the swing of each set of switches, and each row above each.
 */
enum {
    WIDTH,
    SWINGS,
    ENTRIES = SWINGS + SWITCHES + 1
};

/* A number above a set of switches. */
typedef int32_t bound;

TALUS_ALWAYS_INLINE bound add(bound a, bound b)
{
    return (a + (b & ~SWITCHES)) ^ (b & SWITCHES);
}

/* An entry is a bound, above the cells of the lower row that the upper does not reach. */
TALUS_ALWAYS_INLINE bound bound_of(uint32_t entry)
{
    return (int32_t)entry >> LONGEST_SIDE;
}

static uint32_t make_entry(bound least, uint32_t unused_cells)
{
    return (uint32_t)least << LONGEST_SIDE | unused_cells;
}

static talus_cgt_form make_switches(talus_cgt *cgt, uint32_t switches, uint32_t unused)
{
    talus_cgt_form sum = unused;
    for (; switches; switches &= switches - 1) {
        const talus_cgt_dyadic heat =
            TALUS_CGT_DYADIC_ONE / MOVE * SWITCH_STEP * talus_lowest_bit(switches);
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
    const talus_cgt_dyadic unit = TALUS_CGT_DYADIC_ONE / MOVE;
    const talus_cgt_dyadic mean =
        talus_cgt_form_stop(cgt, talus_cgt_form_mean(cgt, g), TALUS_CGT_LEFT);
    for (talus_cgt_dyadic x = talus_cgt_dyadic_floor(mean, unit); !talus_cgt_failed(cgt);
         x -= unit) {
        const talus_cgt_form rest =
            talus_cgt_form_add(cgt, g, talus_cgt_form_number(cgt, -x));
        for (uint32_t switches = 0; switches <= SWITCHES; switches++) {
            if (talus_bit_count(switches) <= 2 &&
                talus_cgt_form_at_most(cgt,
                                       talus_cgt_memo(cgt, TALUS_CGT_MEMO_SWITCHES,
                                                      make_switches, switches, unused),
                                       rest)) {
                return (uint32_t)(x / unit) << SWITCH_BITS | switches;
            }
        }
    }
    return 0;
}

static bound bound_piece(talus_cgt *cgt, const uint32_t rows[2])
{
    talus_cgt_grid grid;
    grid.rows = 2;
    grid.columns = (int)talus_highest_bit(rows[0] | rows[1]) + 1;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        grid.cells[cell] = "#."[rows[cell / grid.columns] >> cell % grid.columns & 1];
    }
    size_t ruleset = 0;
    while (cgt->rulesets[ruleset].quick != &talus_cgt_quick_domineering) {
        ruleset++;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, talus_cgt_position_enter(
                            cgt, ruleset,
                            (talus_cgt_position){&grid, talus_cgt_grid_size(&grid)},
                            TALUS_CGT_TERM_POSITION));
    return (bound)talus_cgt_memo(cgt, TALUS_CGT_MEMO_BOUND, find_bound,
                                 talus_cgt_sum_value(cgt, start), 0);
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
        return make_entry(add(bound_of(entries[piece]), bound_of(entries[index ^ piece])),
                          (entries[piece] | entries[index ^ piece]) & ROW);
    }
    if (first > 0) {
        return make_entry(bound_of(entries[index >> 1]), (entries[index >> 1] & ROW)
                                                             << 1);
    }
    return rows[0] ? make_entry(bound_piece(cgt, rows), 0) : make_entry(0, rows[1]);
}

static void prepare(talus_cgt_words *knowledge, talus_cgt *cgt,
                    talus_cgt_position position)
{
    const talus_cgt_grid *grid = position.bytes;
    const unsigned width =
        (unsigned)(grid->rows > grid->columns ? grid->rows : grid->columns);
    if (knowledge->count > 0 && knowledge->at[WIDTH] == width) {
        return;
    }
    const uint32_t count = 1U << 2 * width;
    talus_cgt_words_zero(&cgt->work, knowledge, ENTRIES + count);
    for (uint32_t index = 1; index < count && !talus_cgt_failed(cgt); index++) {
        knowledge->at[ENTRIES + index] =
            find_entry(knowledge->at + ENTRIES, cgt, index, width);
    }
    for (uint32_t switches = 1; switches <= SWITCHES && !talus_cgt_failed(cgt);
         switches++) {
        const unsigned hottest = talus_highest_bit(switches);
        knowledge->at[SWINGS + switches] =
            SWITCH_STEP * hottest - knowledge->at[SWINGS + (switches ^ 1U << hottest)];
    }
    if (!talus_cgt_failed(cgt)) {
        knowledge->at[WIDTH] = width;
    }
}

TALUS_ALWAYS_INLINE int count_cells(cell_set cells)
{
    return (int)(talus_bit_count((uint64_t)cells) +
                 talus_bit_count((uint64_t)(cells >> 64)));
}

TALUS_ALWAYS_INLINE int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Going down, it keeps the best cuts that leave all of a row, or what a piece left of it.
 */
TALUS_ALWAYS_INLINE bound bound_board(cell_set cells, const uint32_t *known)
{
    const uint32_t *entries = known + ENTRIES;
    const unsigned width = known[WIDTH];
    bound whole = 0;
    cell_set alone = cells & ~(cells << 1 | cells >> 1);
    for (cell_set tops = 0; (tops = alone & alone >> STRIDE);) {
        tops &= ~(tops << STRIDE);
        whole += (MOVE << SWITCH_BITS) * count_cells(tops);
        alone ^= tops | tops << STRIDE;
        cells ^= tops | tops << STRIDE;
    }
    uint32_t row = (uint32_t)cells & ROW;
    uint32_t rests[2] = {row, row};
    bound sums[2] = {whole, whole};
    bound cut = add(whole, bound_of(entries[row]));
    for (unsigned i = 1; i < width; i++) {
        cells >>= STRIDE;
        const uint32_t next = (uint32_t)cells & ROW;
        const uint32_t joined[] = {entries[row | next << width],
                                   entries[rests[0] | next << width],
                                   entries[rests[1] | next << width]};
        const bound open[] = {add(whole, bound_of(joined[0])),
                              add(sums[0], bound_of(joined[1])),
                              add(sums[1], bound_of(joined[2]))};
        const bound closed[] = {add(open[0], bound_of(entries[joined[0] & ROW])),
                                add(open[1], bound_of(entries[joined[1] & ROW])),
                                add(open[2], bound_of(entries[joined[2] & ROW]))};
        sums[0] = open[0];
        rests[0] = joined[0] & ROW;
        sums[1] = closed[2] > closed[1] ? open[2] : open[1];
        rests[1] = (closed[2] > closed[1] ? joined[2] : joined[1]) & ROW;
        whole = cut;
        cut = greater(greater(add(cut, bound_of(entries[next])), closed[0]),
                      greater(closed[1], closed[2]));
        row = next;
    }
    return cut;
}

/* At a stop of 0, the player who did not make the last move in a switch loses. */
TALUS_ALWAYS_INLINE bool surely_wins(cell_set cells, bool moves_first,
                                     const uint32_t *known)
{
    const bound least = bound_board(cells, known);
    const int32_t swing = (int32_t)known[SWINGS + (least & SWITCHES)];
    const int32_t stop = (least >> SWITCH_BITS) + (moves_first ? swing : -swing);
    return stop > 0 ||
           (stop == 0 && talus_bit_count(least & SWITCHES) % 2 == moves_first);
}

TALUS_ALWAYS_INLINE cell_set without_lone_cells(cell_set cells)
{
    return cells & (cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE);
}

/* The most horizontal dominoes that fit. An addition marks the runs with an even start.
 */
TALUS_ALWAYS_INLINE int32_t count_pairs(cell_set cells)
{
    const cell_set even = ~(cell_set)0 / 3;
    const cell_set odd_runs = (cells + (cells & ~(cells << 1) & even)) & cells;
    return count_cells(cells & ~(odd_runs ^ even));
}

/* The moves of the horizontal player: the most that he could make, and the safe ones. */
typedef struct {
    int32_t possible;
    int32_t safe;
} move_counts;

TALUS_ALWAYS_INLINE move_counts count_moves(cell_set cells)
{
    return (move_counts){count_pairs(cells),
                         count_pairs(cells & ~(cells << STRIDE | cells >> STRIDE))};
}

/* The lead of the player who is not to move. `turned` is the board as he sees it. */
TALUS_ALWAYS_INLINE int32_t rate(cell_set cells, cell_set turned)
{
    const move_counts his = count_moves(cells);
    const move_counts hers = count_moves(turned);
    if (his.safe >= hers.possible || hers.safe > his.possible) {
        return his.safe >= hers.possible ? SURE : -SURE;
    }
    return LEAD * (his.possible - hers.possible + his.safe - hers.safe);
}

TALUS_ALWAYS_INLINE talus_cgt_quick_state make_state(cell_set cells, cell_set turned)
{
    cells = without_lone_cells(cells);
    turned = without_lone_cells(turned);
    const int32_t lead = rate(cells, turned);
    return (talus_cgt_quick_state){
        .words = {(uint64_t)cells, (uint64_t)(cells >> 64), (uint64_t)turned,
                  (uint64_t)(turned >> 64)},
        .score = lead == SURE    ? TALUS_CGT_QUICK_LOST
                 : lead == -SURE ? TALUS_CGT_QUICK_WON
                                 : lead,
    };
}

TALUS_ALWAYS_INLINE cell_set view_of(const talus_cgt_quick_state *state, size_t view)
{
    return (cell_set)state->words[2 * view + 1] << 64 | state->words[2 * view];
}

/* Only the bound for the player who seems to lead is worth its time. */
TALUS_ALWAYS_INLINE int32_t judge(const talus_cgt_quick_state *state,
                                  const talus_cgt_words *knowledge)
{
    const uint32_t *known = knowledge->at;
    if (state->score > -LEAD && surely_wins(view_of(state, 1), false, known)) {
        return TALUS_CGT_QUICK_LOST;
    }
    return state->score < 2 * LEAD && surely_wins(view_of(state, 0), true, known)
               ? TALUS_CGT_QUICK_WON
               : 0;
}

TALUS_CGT_QUICK_JUDGES(judge)

static unsigned lowest_cell(cell_set cells)
{
    return (uint64_t)cells ? talus_lowest_bit((uint64_t)cells)
                           : 64 + talus_lowest_bit((uint64_t)(cells >> 64));
}

/* The rows and columns from the corner that hold a board. */
static unsigned extent_of(cell_set cells)
{
    unsigned rows = 0;
    for (; cells; cells >>= STRIDE) {
        rows++;
    }
    return rows;
}

/* A board in its four reflections, by the bits of a turn. */
typedef struct {
    cell_set images[TALUS_CGT_TURN_TRANSPOSED];
} reflections;

TALUS_ALWAYS_INLINE cell_set half_turned(cell_set cells, unsigned rows, unsigned columns)
{
    const cell_set reversed = (cell_set)talus_reverse_bits((uint64_t)cells) << 64 |
                              talus_reverse_bits((uint64_t)(cells >> 64));
    return rows ? reversed >> (128 - (rows - 1) * STRIDE - columns) : 0;
}

TALUS_ALWAYS_INLINE reflections reflect(cell_set cells, unsigned rows, unsigned columns)
{
    cell_set upside_down = 0;
    for (cell_set rest = cells; rest; rest >>= STRIDE) {
        upside_down = upside_down << STRIDE | (rest & ROW);
    }
    return (reflections){{cells, half_turned(upside_down, rows, columns), upside_down,
                          half_turned(cells, rows, columns)}};
}

/*
 * Breaks ties, by the cells to the nearest edges: an odd number beside the domino, an
 * even one beyond it, and then few. Always choosing alike makes many lines of play meet.
 */
TALUS_ALWAYS_INLINE int32_t rate_place(int down, int across)
{
    return 64 * (across % 2) + 32 * (down % 2 == 0) + 32 - down - 4 * across;
}

TALUS_ALWAYS_INLINE size_t expand(talus_cgt_quick_state *children,
                                  const talus_cgt_quick_state *state,
                                  const talus_cgt_words *knowledge)
{
    (void)knowledge;
    const cell_set cells = view_of(state, 0);
    const unsigned rows = extent_of(cells);
    const unsigned columns = extent_of(view_of(state, 1));
    const reflections mine = reflect(cells, rows, columns);
    const reflections theirs = reflect(view_of(state, 1), columns, rows);
    size_t count = 0;
    for (cell_set tops = cells & cells >> STRIDE; tops; tops &= tops - 1) {
        const unsigned row = lowest_cell(tops) / STRIDE;
        const unsigned column = lowest_cell(tops) % STRIDE;
        const unsigned down[] = {row, rows - 2 - row};
        const unsigned across[] = {column, columns - 1 - column};
        cell_set least = ~(cell_set)0;
        unsigned turn = 0;
        for (unsigned i = 0; i < TALUS_CGT_TURN_TRANSPOSED; i++) {
            const cell_set image =
                theirs.images[i] ^ (cell_set)3 << (across[i / 2] * STRIDE + down[i % 2]);
            turn = image < least ? i : turn;
            least = image < least ? image : least;
        }
        talus_cgt_quick_state *child = &children[count];
        *child =
            make_state(least, mine.images[turn / 2 + turn % 2 * 2] ^
                                  (cell_set)(1 | 1 << STRIDE)
                                      << (down[turn % 2] * STRIDE + across[turn / 2]));
        if (child->score == TALUS_CGT_QUICK_LOST) {
            return count + 1;
        }
        if (child->score != TALUS_CGT_QUICK_WON) {
            child->score += rate_place((int)down[down[1] < down[0]],
                                       (int)across[across[1] < across[0]]);
            count++;
        }
    }
    return count;
}

TALUS_CGT_QUICK_EXPANDERS(expand)

static talus_cgt_quick_state load(talus_cgt_position position, talus_cgt_side mover,
                                  const talus_cgt_words *knowledge)
{
    const talus_cgt_grid *grid = position.bytes;
    cell_set views[2] = {0};
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        const cell_set is_free = grid->cells[cell] == '.';
        const int row = cell / grid->columns;
        const int column = cell % grid->columns;
        views[mover] |= is_free << (row * STRIDE + column);
        views[!mover] |= is_free << (column * STRIDE + row);
    }
    const reflections images[] = {
        reflect(views[0], extent_of(views[0]), extent_of(views[1])),
        reflect(views[1], extent_of(views[1]), extent_of(views[0]))};
    for (unsigned turn = 1; turn < TALUS_CGT_TURN_TRANSPOSED; turn++) {
        if (images[0].images[turn] < views[0]) {
            views[0] = images[0].images[turn];
            views[1] = images[1].images[turn / 2 + turn % 2 * 2];
        }
    }
    (void)knowledge;
    return make_state(views[0], views[1]);
}

static bool suits(talus_cgt_position position)
{
    const talus_cgt_grid *grid = position.bytes;
    int free_cells = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        free_cells += grid->cells[cell] == '.';
    }
    return grid->rows <= LONGEST_SIDE && grid->columns <= LONGEST_SIDE &&
           free_cells >= FEWEST_CELLS;
}

const talus_cgt_quick_game talus_cgt_quick_domineering = {
    .suits = suits,
    .prepare = prepare,
    .load = load,
    .expand = {expand_portable, expand_avx2},
    .judge = {judge_portable, judge_avx2},
    .most_children = (size_t)LONGEST_SIDE * LONGEST_SIDE,
    .child_steps = 1,
};

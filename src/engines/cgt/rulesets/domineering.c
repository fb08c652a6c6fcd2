/*
 * Domineering. Left places vertical dominoes on free cells, and Right horizontal ones.
 * A position is a grid, or a bitboard of the free cells if it is a part that fits one.
 */
#include "engines/cgt/rulesets/grid.h"

#include <string.h>

#include "engines/cgt/quick/quick.h"

#include "engines/cgt/rulesets/bitboard.h"

/* A grid is longer than a bitboard, unless it has no cells: then both are all zeros. */
static bool load_bitboard(talus_cgt_bitboard *cells, talus_cgt_position position)
{
    if (position.size == sizeof *cells) {
        memcpy(cells, position.bytes, sizeof *cells);
    }
    return position.size == sizeof *cells;
}

/* The other cell of that side's domino from `cell`, if both are free; else 0. */
static int partner(const talus_cgt_grid *grid, int cell, talus_cgt_side side)
{
    const int other = cell + (side == TALUS_CGT_LEFT ? grid->columns : 1);
    const bool is_inside = side == TALUS_CGT_LEFT ? other < talus_cgt_grid_area(grid)
                                                  : other % grid->columns != 0;
    return is_inside && grid->cells[cell] == '.' && grid->cells[other] == '.' ? other : 0;
}

static void add_grid_moves(talus_cgt_list *options, talus_cgt_position position,
                           talus_cgt_side side)
{
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        const int other = partner(&grid, cell, side);
        if (other) {
            grid.cells[cell] = grid.cells[other] = '#';
            talus_cgt_list_add(options, &grid, position.size);
            grid.cells[cell] = grid.cells[other] = '.';
        }
    }
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    talus_cgt_bitboard cells = 0;
    if (!load_bitboard(&cells, position)) {
        add_grid_moves(options, position, side);
        return;
    }
    const unsigned step = side == TALUS_CGT_LEFT ? TALUS_CGT_BITBOARD_SIDE : 1;
    talus_cgt_bitboard starts =
        cells & (side == TALUS_CGT_LEFT ? cells >> step : talus_cgt_left_of(cells));
    for (; starts; starts &= starts - 1) {
        const talus_cgt_bitboard start = starts & -starts;
        const talus_cgt_bitboard rest = cells ^ start ^ start << step;
        talus_cgt_list_add(options, &rest, sizeof rest);
    }
}

static talus_cgt_bitboard least_of(talus_cgt_bitboard a, talus_cgt_bitboard b)
{
    return a < b ? a : b;
}

/* A reflection keeps a region's value, and a quarter turn negates it. */
static void add_bitboard_region(talus_cgt_list *parts, talus_cgt_bitboard region)
{
    const talus_cgt_bitboard turned =
        talus_cgt_raised(talus_cgt_transposed(talus_cgt_raised(region)));
    const talus_cgt_bitboard upright = talus_cgt_transposed(turned);
    const talus_cgt_bitboard flipped = talus_cgt_upside_down(upright);
    const talus_cgt_bitboard turned_flipped = talus_cgt_upside_down(turned);
    const talus_cgt_bitboard mirrored = talus_cgt_transposed(turned_flipped);
    const talus_cgt_bitboard turned_mirrored = talus_cgt_transposed(flipped);
    const talus_cgt_bitboard part = least_of(
        least_of(upright, flipped), least_of(mirrored, talus_cgt_upside_down(mirrored)));
    const talus_cgt_bitboard negative =
        least_of(least_of(turned, turned_flipped),
                 least_of(turned_mirrored, talus_cgt_upside_down(turned_mirrored)));
    talus_cgt_add_part_or_negative(parts, &part, &negative, sizeof part);
}

static void add_grid_region(talus_cgt_list *parts, talus_cgt_grid *region)
{
    if ((region->rows == 1 || region->columns == 1) && !parts->is_literal) {
        talus_cgt_list_add_number(parts, region->rows / 2 - region->columns / 2, 0);
    } else if (region->rows > TALUS_CGT_BITBOARD_SIDE ||
               region->columns > TALUS_CGT_BITBOARD_SIDE) {
        static const talus_cgt_symmetry symmetries[] = {
            {.turn = 0},    {.turn = 1},    {.turn = 2},    {.turn = 3},
            {4, true, {0}}, {5, true, {0}}, {6, true, {0}}, {7, true, {0}}};
        talus_cgt_add_least_image(parts, region, symmetries, TALUS_COUNT(symmetries));
    } else {
        talus_cgt_bitboard cells = 0;
        for (int cell = 0; cell < talus_cgt_grid_area(region); cell++) {
            cells |= (talus_cgt_bitboard)(region->cells[cell] == '.')
                     << (cell / region->columns * TALUS_CGT_BITBOARD_SIDE +
                         cell % region->columns);
        }
        add_bitboard_region(parts, cells);
    }
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_bitboard cells = 0;
    if (!load_bitboard(&cells, position)) {
        talus_cgt_grid_split(parts, position, '#', TALUS_CGT_JOINED_BY_SIDES,
                             add_grid_region);
    }
    cells &= talus_cgt_beside(cells) | talus_cgt_above_or_below(cells);
    while (cells) {
        const talus_cgt_bitboard region = talus_cgt_first_region(cells);
        add_bitboard_region(parts, region);
        cells ^= region;
    }
}

/* The most vertical dominoes that fit. */
static int count_vertical(talus_cgt_bitboard cells)
{
    int count = 0;
    for (talus_cgt_bitboard starts = 0;
         (starts = cells & cells >> TALUS_CGT_BITBOARD_SIDE);) {
        starts &= ~(starts << TALUS_CGT_BITBOARD_SIDE);
        count += (int)talus_bit_count(starts);
        cells &= ~(starts | starts << TALUS_CGT_BITBOARD_SIDE);
    }
    return count;
}

/* Left's moves if Right never played, and those that Right cannot spoil. */
static int vertical_strength(talus_cgt_bitboard cells)
{
    return 50 *
           (count_vertical(cells) + count_vertical(cells & ~talus_cgt_beside(cells)));
}

static talus_cgt_hint hint(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_bitboard cells = 0;
    if (load_bitboard(&cells, part)) {
        return (talus_cgt_hint){(int16_t)(vertical_strength(cells) -
                                          vertical_strength(talus_cgt_transposed(cells))),
                                (uint16_t)talus_bit_count(cells)};
    }
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    int lead = 0;
    int free_cells = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        lead += (partner(&grid, cell, TALUS_CGT_LEFT) != 0) -
                (partner(&grid, cell, TALUS_CGT_RIGHT) != 0);
        free_cells += grid.cells[cell] == '.';
    }
    return (talus_cgt_hint){(int16_t)(30 * lead), (uint16_t)free_cells};
}

/* Each run of free cells gives half its length; it is safe where none has a neighbour. */
static talus_cgt_bounds bounds(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_bounds counts = {0};
    talus_cgt_bitboard cells = 0;
    if (load_bitboard(&cells, part)) {
        TALUS_CGT_EACH_SIDE(side)
        {
            counts.possible[side] = (uint32_t)count_vertical(cells);
            counts.safe[side] =
                (uint32_t)count_vertical(cells & ~talus_cgt_beside(cells));
            cells = talus_cgt_transposed(cells);
        }
        return counts;
    }
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    TALUS_CGT_EACH_SIDE(side)
    {
        bool is_covered[TALUS_CGT_GRID_MOST_CELLS] = {false};
        for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
            const int other = is_covered[cell] ? 0 : partner(&grid, cell, side);
            is_covered[other] = other != 0;
            counts.possible[side] += other != 0;
        }
    }
    return counts;
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "._#xX",
        .meanings = "..###",
        .advice = "write . for a free cell, # for a blocked one and | between rows",
        .pattern = "..",
    };
    return talus_cgt_grid_parse(position, text, &alphabet, ctx);
}

const talus_cgt_ruleset_info talus_cgt_domineering = {
    .calls =
        {
            .name = "domineering",
            .moves = moves,
            .parse = parse,
            .format = talus_cgt_grid_format,
            .split = split,
            .hint = hint,
        },
    .letters = ".#",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
    .quick = &talus_cgt_quick_domineering,
    .bounds = bounds,
};

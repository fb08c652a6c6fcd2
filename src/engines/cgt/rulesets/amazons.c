/*
 * Amazons. An amazon moves as a chess queen does, and then shoots an arrow in the same
 * way, which burns the square where it lands. Left is x.
 */
#include "engines/cgt/rulesets/grid.h"

#include <string.h>

#include "engines/cgt/quick/quick.h"

enum {
    MOST_EASY_SQUARES = 4
};

/* Lists the free squares that a queen on `cell` could go to, and counts them. */
static int list_in_sight(int *squares, const talus_cgt_grid *grid, int cell)
{
    int count = 0;
    for (int direction = 0; direction < 9; direction++) {
        const int down = direction / 3 - 1;
        const int across = direction % 3 - 1;
        for (int row = cell / grid->columns + down,
                 column = cell % grid->columns + across;
             (down || across) && row >= 0 && row < grid->rows && column >= 0 &&
             column < grid->columns && grid->cells[row * grid->columns + column] == '.';
             row += down, column += across) {
            squares[count++] = row * grid->columns + column;
        }
    }
    return count;
}

static bool add_shots(talus_cgt_list *options, talus_cgt_grid *grid, int cell)
{
    int targets[TALUS_CGT_GRID_MOST_CELLS];
    bool has_room = true;
    for (int i = list_in_sight(targets, grid, cell); i-- > 0 && has_room;) {
        grid->cells[targets[i]] = '#';
        has_room = talus_cgt_list_add(options, grid, talus_cgt_grid_size(grid));
        grid->cells[targets[i]] = '.';
    }
    return has_room;
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    const char mine = "xo"[side];
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    bool has_room = true;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        if (grid.cells[cell] != mine) {
            continue;
        }
        int targets[TALUS_CGT_GRID_MOST_CELLS];
        grid.cells[cell] = '.';
        for (int i = list_in_sight(targets, &grid, cell); i-- > 0 && has_room;) {
            grid.cells[targets[i]] = mine;
            has_room = add_shots(options, &grid, targets[i]);
            grid.cells[targets[i]] = '.';
        }
        grid.cells[cell] = mine;
    }
}

static int count_letter(const talus_cgt_grid *grid, char letter)
{
    int count = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        count += grid->cells[cell] == letter;
    }
    return count;
}

static void add_region(talus_cgt_list *parts, talus_cgt_grid *region)
{
    if (count_letter(region, '.') > 0 &&
        count_letter(region, 'x') + count_letter(region, 'o') > 0) {
        talus_cgt_add_least_of_two_colours(parts, region);
    }
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_grid_split(parts, position, '#', TALUS_CGT_JOINED_BY_CORNERS_TOO,
                         add_region);
}

/* A square counts for a side that has it in sight. */
static talus_cgt_hint hint(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    uint8_t watchers[TALUS_CGT_GRID_MOST_CELLS];
    memset(watchers, 0, (size_t)talus_cgt_grid_area(&grid));
    int lead = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        int targets[TALUS_CGT_GRID_MOST_CELLS];
        const uint8_t bit = grid.cells[cell] == 'x' ? 1 : grid.cells[cell] == 'o' ? 2 : 0;
        for (int i = bit ? list_in_sight(targets, &grid, cell) : 0; i-- > 0;) {
            lead += watchers[targets[i]] & bit ? 0 : bit == 1 ? 1 : -1;
            watchers[targets[i]] |= bit;
        }
    }
    const int held = lead > 300 ? 300 : lead < -300 ? -300 : lead;
    return (talus_cgt_hint){
        (int16_t)(100 * held),
        (uint16_t)(count_letter(&grid, '.') + TALUS_CGT_EASY - MOST_EASY_SQUARES)};
}

/* Each move burns a square. */
static talus_cgt_bounds bounds(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    talus_cgt_bounds counts = {0};
    TALUS_CGT_EACH_SIDE(side)
    {
        counts.possible[side] =
            count_letter(&grid, "xo"[side]) ? (uint32_t)count_letter(&grid, '.') : 0;
    }
    return counts;
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "xXoO._#",
        .meanings = "xxoo..#",
        .advice = "write x for Left, o for Right, . for a free square, # for a burnt one "
                  "and | between rows",
    };
    return talus_cgt_grid_parse(position, text, &alphabet, ctx);
}

const talus_cgt_ruleset_info talus_cgt_amazons = {
    .calls =
        {
            .name = "amazons",
            .moves = moves,
            .parse = parse,
            .format = talus_cgt_grid_format,
            .split = split,
            .hint = hint,
        },
    .letters = "xo.#",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
    .quick = &talus_cgt_quick_amazons,
    .yields_its_name = true,
    .bounds = bounds,
};

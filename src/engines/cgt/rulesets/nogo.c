/*
 * NoGo. A player puts a stone on a free point, and every block of stones must then still
 * touch one. Left is x. A # is off the board.
 */
#include "engines/cgt/rulesets/grid.h"

#include <string.h>

#include "engines/cgt/quick/quick.h"

enum {
    MOST_EASY_POINTS = 7,
    NO_LIBERTY = -1,
    SEVERAL = -2
};

static bool is_stone(char cell)
{
    return cell == 'x' || cell == 'o';
}

/* For each stone, its block's only liberty; or NO_LIBERTY or SEVERAL. */
static void find_liberties(int *liberties, const talus_cgt_grid *grid)
{
    bool is_met[TALUS_CGT_GRID_MOST_CELLS];
    memset(is_met, false, (size_t)talus_cgt_grid_area(grid));
    for (int seed = 0; seed < talus_cgt_grid_area(grid); seed++) {
        if (!is_stone(grid->cells[seed]) || is_met[seed]) {
            continue;
        }
        int block[TALUS_CGT_GRID_MOST_CELLS];
        int count = 1;
        int liberty = NO_LIBERTY;
        block[0] = seed;
        is_met[seed] = true;
        for (int i = 0; i < count; i++) {
            int neighbours[4];
            for (int j = talus_cgt_grid_neighbours(neighbours, grid, block[i]);
                 j-- > 0;) {
                const int next = neighbours[j];
                if (grid->cells[next] == '.') {
                    liberty = liberty == NO_LIBERTY || liberty == next ? next : SEVERAL;
                } else if (grid->cells[next] == grid->cells[seed] && !is_met[next]) {
                    is_met[next] = true;
                    block[count++] = next;
                }
            }
        }
        for (int i = 0; i < count; i++) {
            liberties[block[i]] = liberty;
        }
    }
}

static bool is_legal(const talus_cgt_grid *grid, const int *liberties, int point,
                     char mine)
{
    int neighbours[4];
    bool breathes = false;
    for (int i = grid->cells[point] == '.'
                     ? talus_cgt_grid_neighbours(neighbours, grid, point)
                     : 0;
         i-- > 0;) {
        const char cell = grid->cells[neighbours[i]];
        if (is_stone(cell) && cell != mine && liberties[neighbours[i]] == point) {
            return false;
        }
        breathes |= cell == '.' || (cell == mine && liberties[neighbours[i]] == SEVERAL);
    }
    return breathes;
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    int liberties[TALUS_CGT_GRID_MOST_CELLS];
    find_liberties(liberties, &grid);
    for (int point = 0; point < talus_cgt_grid_area(&grid); point++) {
        if (is_legal(&grid, liberties, point, "xo"[side])) {
            grid.cells[point] = "xo"[side];
            talus_cgt_list_add(options, &grid, position.size);
            grid.cells[point] = '.';
        }
    }
}

static int count_points(const talus_cgt_grid *grid)
{
    int count = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        count += grid->cells[cell] == '.';
    }
    return count;
}

/* Nobody may fill a region's last point. In a line, a block plays as one stone does. */
static void add_region(talus_cgt_list *parts, talus_cgt_grid *region)
{
    if (count_points(region) < 2) {
        return;
    }
    if (region->rows == 1 || region->columns == 1) {
        int length = 1;
        for (int cell = 1; cell < talus_cgt_grid_area(region); cell++) {
            if (region->cells[cell] == '.' ||
                region->cells[cell] != region->cells[length - 1]) {
                region->cells[length++] = region->cells[cell];
            }
        }
        region->rows = 1;
        region->columns = length;
    }
    talus_cgt_add_least_of_two_colours(parts, region);
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_grid_split(parts, position, '#', TALUS_CGT_JOINED_UNLESS_OPPOSED,
                         add_region);
}

static talus_cgt_hint hint(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    int liberties[TALUS_CGT_GRID_MOST_CELLS];
    find_liberties(liberties, &grid);
    int lead = 0;
    for (int point = 0; point < talus_cgt_grid_area(&grid); point++) {
        lead += is_legal(&grid, liberties, point, 'x') -
                is_legal(&grid, liberties, point, 'o');
    }
    return (talus_cgt_hint){
        (int16_t)(30 * lead),
        (uint16_t)(count_points(&grid) + TALUS_CGT_EASY - MOST_EASY_POINTS)};
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "xXoO._#",
        .meanings = "xxoo..#",
        .advice = "write x for Left, o for Right, . for a free point and | between rows",
        .pattern = "..",
    };
    talus_cgt_grid grid;
    int liberties[TALUS_CGT_GRID_MOST_CELLS] = {0};
    TALUS_TRY(talus_cgt_grid_read(&grid, text, &alphabet, ctx));
    find_liberties(liberties, &grid);
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        if (is_stone(grid.cells[cell]) && liberties[cell] == NO_LIBERTY) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the block at row %d, column %d touches no free point, "
                              "which the rules forbid",
                              cell / grid.columns + 1, cell % grid.columns + 1);
        }
    }
    talus_cgt_list_add(position, &grid, talus_cgt_grid_size(&grid));
    return TALUS_OK;
}

const talus_cgt_ruleset_info talus_cgt_nogo = {
    .calls =
        {
            .name = "nogo",
            .moves = moves,
            .parse = parse,
            .format = talus_cgt_grid_format,
            .split = split,
            .hint = hint,
        },
    .letters = "xo.",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
    .quick = &talus_cgt_quick_nogo,
    .yields_its_name = true,
};

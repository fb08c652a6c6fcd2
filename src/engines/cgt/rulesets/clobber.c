/* Clobber. A stone moves onto a neighbour of the other colour and removes it. Left is x.
 */
#include "engines/cgt/rulesets/grid.h"

#include <string.h>

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    const char mine = "xo"[side];
    const char theirs = "ox"[side];
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        int neighbours[4];
        const int count = grid.cells[cell] == mine
                              ? talus_cgt_grid_neighbours(neighbours, &grid, cell)
                              : 0;
        for (int i = 0; i < count; i++) {
            if (grid.cells[neighbours[i]] == theirs) {
                grid.cells[cell] = '.';
                grid.cells[neighbours[i]] = mine;
                talus_cgt_list_add(options, &grid, position.size);
                grid.cells[cell] = mine;
                grid.cells[neighbours[i]] = theirs;
            }
        }
    }
}

static void add_region(talus_cgt_list *parts, talus_cgt_grid *region)
{
    const size_t area = (size_t)talus_cgt_grid_area(region);
    if (!memchr(region->cells, 'x', area) || !memchr(region->cells, 'o', area)) {
        return;
    }
    talus_cgt_add_least_of_two_colours(parts, region);
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_grid_split(parts, position, '.', TALUS_CGT_JOINED_BY_SIDES, add_region);
}

static bool can_clobber(const talus_cgt_grid *grid, int cell)
{
    const char theirs = grid->cells[cell] == 'x' ? 'o' : 'x';
    int neighbours[4];
    for (int i = talus_cgt_grid_neighbours(neighbours, grid, cell); i-- > 0;) {
        if (grid->cells[neighbours[i]] == theirs) {
            return true;
        }
    }
    return false;
}

/* Each stone that can move is worth about an up. Parts of up to 8 stones are easy. */
static talus_cgt_hint hint(talus_cgt_position part, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, part);
    int stones = 0;
    int lead = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        if (grid.cells[cell] != '.') {
            stones++;
            lead += can_clobber(&grid, cell) * (grid.cells[cell] == 'x' ? 1 : -1);
        }
    }
    return (talus_cgt_hint){(int16_t)lead, (uint16_t)(stones + TALUS_CGT_EASY - 8)};
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "xXoO._",
        .meanings = "xxoo..",
        .advice = "write x for Left, o for Right, . for no stone and | between rows",
        .pattern = "xo",
    };
    return talus_cgt_grid_parse(position, text, &alphabet, ctx);
}

const talus_cgt_ruleset_info talus_cgt_clobber = {
    .calls =
        {
            .name = "clobber",
            .moves = moves,
            .parse = parse,
            .format = talus_cgt_grid_format,
            .split = split,
            .hint = hint,
        },
    .letters = "xo.",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
};

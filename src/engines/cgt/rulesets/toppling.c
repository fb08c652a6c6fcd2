/*
 * Toppling Dominoes. Left pushes a domino marked l, Right one marked r, and either one
 * marked e. It falls to the left or right with all on that side. A position is its text.
 */
#include "engines/cgt/rulesets/grid.h"

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules)
{
    (void)rules;
    const char *row = position.bytes;
    for (size_t left = 0; left < position.size; left++) {
        if (row[left] != "rl"[side]) {
            talus_cgt_list_add(options, row, left);
        }
        if (row[position.size - 1 - left] != "rl"[side]) {
            talus_cgt_list_add(options, row + position.size - left, left);
        }
    }
}

/* A row has few followers, so each is easy. */
static void split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    if (position.size > 0) {
        talus_cgt_list_add(parts, position.bytes, position.size);
    }
}

static talus_status parse(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx)
{
    (void)rules;
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "lLrReE",
        .meanings = "llrree",
        .advice = "write l for Left's domino, r for Right's and e for either's",
    };
    talus_cgt_grid grid;
    TALUS_TRY(talus_cgt_grid_read(&grid, text, &alphabet, ctx));
    if (grid.rows > 1) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give one row, and add rows with +");
    }
    talus_cgt_list_add(position, grid.cells, (size_t)grid.columns);
    return TALUS_OK;
}

const talus_cgt_ruleset_info talus_cgt_toppling = {
    .calls = {.name = "toppling", .moves = moves, .parse = parse, .split = split},
    .other_name = "TopplingDominoes",
    .letters = "lre",
    .writing = TALUS_CGT_WRITTEN_AS_STRIP,
    .splits_literally = true,
    .yields_its_name = true,
};

/*
 * Col and Snort. A player colours a vertex. In Col it may not touch one of his own
 * colour, and in Snort one of the other's. A vertex is free (.), next to Left's colour
 * (L), next to Right's (R), or closed to both (#).
 */
#include "engines/cgt/rulesets/drawing.h"

#include <string.h>

#include "base/letters.h"
#include "engines/cgt/rulesets/grid.h"

typedef struct {
    uint64_t drawing; /* on the shelf */
    uint64_t open[2];
} colouring;

static const talus_cgt_drawing *drawing_of(const talus_cgt *cgt, const colouring *state)
{
    return cgt->shelf[state->drawing].bytes;
}

static void add_moves(talus_cgt_list *options, const colouring *state,
                      talus_cgt_side side, talus_cgt_side barred)
{
    const talus_cgt_drawing *drawing = drawing_of(options->cgt, state);
    for (uint64_t left = state->open[side]; left; left &= left - 1) {
        colouring next = *state;
        next.open[TALUS_CGT_LEFT] &= ~(left & -left);
        next.open[TALUS_CGT_RIGHT] &= ~(left & -left);
        next.open[barred] &= ~drawing->touches[talus_lowest_bit(left)];
        talus_cgt_list_add(options, &next, sizeof next);
    }
}

static void col_moves(talus_cgt_list *options, talus_cgt_position position,
                      talus_cgt_side side, void *cgt)
{
    (void)cgt;
    add_moves(options, position.bytes, side, side);
}

static void snort_moves(talus_cgt_list *options, talus_cgt_position position,
                        talus_cgt_side side, void *cgt)
{
    (void)cgt;
    add_moves(options, position.bytes, side, talus_cgt_other_side(side));
}

/* An edge matters only if a move at one end can close the other to somebody. */
static void add_parts(talus_cgt_list *parts, const colouring *state, bool is_snort)
{
    const talus_cgt_drawing *drawing = drawing_of(parts->cgt, state);
    for (uint64_t left = state->open[0] | state->open[1]; left;) {
        uint64_t region = left & -left;
        for (uint64_t done = 0; done != region;) {
            const unsigned next = talus_lowest_bit(region & ~done);
            done |= UINT64_C(1) << next;
            TALUS_CGT_EACH_SIDE(side)
            {
                region |= state->open[side] >> next & 1
                              ? drawing->touches[next] & state->open[side ^ is_snort]
                              : 0;
            }
        }
        const colouring part = {state->drawing,
                                {state->open[0] & region, state->open[1] & region}};
        const colouring negative = {state->drawing, {part.open[1], part.open[0]}};
        talus_cgt_add_part_or_negative(parts, &part, &negative, sizeof part);
        left &= ~region;
    }
}

static void col_split(talus_cgt_list *parts, talus_cgt_position position, void *cgt)
{
    (void)cgt;
    add_parts(parts, position.bytes, false);
}

static void snort_split(talus_cgt_list *parts, talus_cgt_position position, void *cgt)
{
    (void)cgt;
    add_parts(parts, position.bytes, true);
}

/* Draws a grid, and leaves its letters in `letters` at the places of its vertices. */
static talus_status read_grid(talus_cgt_drawing *drawing, char *letters, const char *text,
                              talus_ctx *ctx)
{
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "._lLrR#",
        .meanings = "..LLRR#",
        .advice = "write . for an open vertex, L or R for one next to that player's "
                  "colour, # for none, and | between rows",
        .pattern = "..",
    };
    talus_cgt_grid grid;
    TALUS_TRY(talus_cgt_grid_read(&grid, text, &alphabet, ctx));
    if (talus_cgt_grid_area(&grid) > TALUS_CGT_DRAWING_MOST) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a graph has at most %d vertices",
                          TALUS_CGT_DRAWING_MOST);
    }
    memset(drawing, 0, sizeof *drawing);
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        const int place = cell + cell / grid.columns;
        if (cell > 0 && cell % grid.columns == 0) {
            drawing->text[place - 1] = '|';
        }
        drawing->text[place] = '.';
        letters[place] = grid.cells[cell];
        drawing->places[drawing->count++] = (uint16_t)place;
        int neighbours[4];
        for (int i = talus_cgt_grid_neighbours(neighbours, &grid, cell); i-- > 0;) {
            drawing->touches[cell] |= UINT64_C(1) << neighbours[i];
        }
    }
    return TALUS_OK;
}

/* `marks` are the letters of a vertex that is open to neither, Left, Right and both. */
static talus_status parse(talus_cgt_list *position, const char *text, const char *marks,
                          talus_ctx *ctx)
{
    talus_cgt_drawing drawing;
    char letters[2 * TALUS_CGT_DRAWING_MOST] = {0};
    const bool is_graph = strpbrk(text, "-;");
    TALUS_TRY(is_graph ? talus_cgt_drawing_read_vertices(&drawing, text, ".lLrR#", ctx)
                       : read_grid(&drawing, letters, text, ctx));
    colouring state = {.drawing =
                           talus_cgt_shelve(position->cgt, &drawing, sizeof drawing)};
    for (size_t i = 0; i < drawing.count; i++) {
        const char letter =
            talus_to_upper((is_graph ? text : letters)[drawing.places[i]]);
        TALUS_CGT_EACH_SIDE(side)
        {
            state.open[side] |= (uint64_t)(letter == '.' || letter == marks[1 + side])
                                << i;
        }
    }
    talus_cgt_list_add(position, &state, sizeof state);
    return TALUS_OK;
}

static void format(talus_cgt_list *text, talus_cgt_position position, const char *marks)
{
    const colouring *state = position.bytes;
    talus_cgt_drawing drawing = *drawing_of(text->cgt, state);
    for (size_t i = 0; i < drawing.count; i++) {
        drawing.text[drawing.places[i]] =
            marks[(state->open[0] >> i & 1) + 2 * (state->open[1] >> i & 1)];
    }
    talus_cgt_list_add(text, drawing.text, strlen(drawing.text));
}

static talus_status col_parse(talus_cgt_list *position, const char *text, void *cgt,
                              talus_ctx *ctx)
{
    (void)cgt;
    return parse(position, text, "#RL.", ctx);
}

static void col_format(talus_cgt_list *text, talus_cgt_position position, void *cgt)
{
    (void)cgt;
    format(text, position, "#RL.");
}

static talus_status snort_parse(talus_cgt_list *position, const char *text, void *cgt,
                                talus_ctx *ctx)
{
    (void)cgt;
    return parse(position, text, "#LR.", ctx);
}

static void snort_format(talus_cgt_list *text, talus_cgt_position position, void *cgt)
{
    (void)cgt;
    format(text, position, "#LR.");
}

const talus_cgt_ruleset_info talus_cgt_col = {
    .calls =
        {
            .name = "col",
            .moves = col_moves,
            .parse = col_parse,
            .format = col_format,
            .split = col_split,
        },
    .letters = ".LR#",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
    .yields_its_name = true,
};

const talus_cgt_ruleset_info talus_cgt_snort = {
    .calls =
        {
            .name = "snort",
            .moves = snort_moves,
            .parse = snort_parse,
            .format = snort_format,
            .split = snort_split,
        },
    .letters = ".LR#",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .splits_literally = true,
    .yields_its_name = true,
};

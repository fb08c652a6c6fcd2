/*
 * Playing by rewrite rules. The cells that hold a letter are a set of bits, with a clear
 * one after each row, so that a rule is matched at every place at once.
 *
 * To split a board, find every letter that each cell could ever hold if no rule took one
 * away. That shows each place where a rule might ever apply. Cells that can change are in
 * one part if a chain of such places joins them.
 */
#include "engines/cgt/rulesets/rewrite.h"

#include <string.h>

#include "base/cpu.h"

typedef talus_uint128 cell_set;

enum {
    MOST_EASY_CELLS = 10
};

typedef struct {
    const talus_cgt_rule_book *book;
    const talus_cgt_grid *grid;
    int stride;
    cell_set holding[TALUS_CGT_REWRITE_MOST_LETTERS + 1];
} board;

static const talus_cgt_rule_book *book_of(const talus_cgt *cgt,
                                          talus_cgt_position position)
{
    uint16_t index = 0;
    memcpy(&index, (const char *)position.bytes + position.size - sizeof index,
           sizeof index);
    return cgt->shelf[index].bytes;
}

static void load(board *loaded, const talus_cgt *cgt, talus_cgt_position position)
{
    const talus_cgt_grid *grid = loaded->grid = position.bytes;
    loaded->book = book_of(cgt, position);
    loaded->stride = grid->columns + 1;
    memset(loaded->holding, 0, sizeof loaded->holding);
    const char *cell = grid->cells;
    cell_set bit = 1;
    for (int row = 0; row < grid->rows; row++, bit <<= 1) {
        for (int column = 0; column < grid->columns; column++, bit <<= 1) {
            loaded->holding[(size_t)*cell++] |= bit;
        }
    }
}

static unsigned lowest_cell(cell_set cells)
{
    return (uint64_t)cells ? talus_lowest_bit((uint64_t)cells)
                           : 64 + talus_lowest_bit((uint64_t)(cells >> 64));
}

static int count_cells(cell_set cells)
{
    return (int)(talus_bit_count((uint64_t)cells) +
                 talus_bit_count((uint64_t)(cells >> 64)));
}

/* Most boards fit one word, and the split is compiled a second time for those. */
TALUS_ALWAYS_INLINE cell_set lowered(cell_set cells, int by, bool is_small)
{
    return is_small ? (uint64_t)cells >> by : cells >> by;
}

TALUS_ALWAYS_INLINE cell_set raised(cell_set cells, int by, bool is_small)
{
    return is_small ? (uint64_t)cells << by : cells << by;
}

/* The top left corners of the places where a rule applies. */
TALUS_ALWAYS_INLINE cell_set match(const board *loaded, const talus_cgt_rule *rule,
                                   bool is_small)
{
    if (rule->rows > loaded->grid->rows || rule->columns > loaded->grid->columns) {
        return 0;
    }
    cell_set corners = ~(cell_set)0;
    const uint16_t *wanted = rule->before;
    for (int row = 0; row < rule->rows && corners; row++) {
        for (int column = 0; column < rule->columns; column++) {
            cell_set cells = 0;
            for (unsigned left = *wanted++; left; left &= left - 1) {
                cells |= loaded->holding[talus_lowest_bit(left)];
            }
            corners &= lowered(cells, row * loaded->stride + column, is_small);
        }
    }
    return corners;
}

void talus_cgt_rewrite_moves(talus_cgt_list *options, talus_cgt_position position,
                             talus_cgt_side side, void *cgt)
{
    board loaded;
    load(&loaded, cgt, position);
    for (size_t i = 0; i < loaded.book->counts[side]; i++) {
        const talus_cgt_rule *rule = &loaded.book->rules[side][i];
        for (cell_set corners = match(&loaded, rule, false); corners;
             corners &= corners - 1) {
            talus_cgt_grid next;
            talus_cgt_grid_load(&next, position);
            const int bit = (int)lowest_cell(corners);
            char *cell = next.cells + bit - bit / loaded.stride;
            const uint8_t *after = rule->after;
            for (int row = 0; row < rule->rows; row++, cell += next.columns) {
                for (int column = 0; column < rule->columns; column++, after++) {
                    cell[column] = (char)(*after ? *after : cell[column]);
                }
            }
            talus_cgt_list_add(options, &next, position.size);
        }
    }
}

/* The places where rules of one shape might ever apply. */
typedef struct {
    int rows;
    int columns;
    cell_set corners;
} placing;

typedef struct {
    placing shapes[2 * TALUS_CGT_REWRITE_MOST_RULES];
    size_t shape_count;
    cell_set changeable;
} prospects;

static void note_places(prospects *future, const talus_cgt_rule *rule, cell_set corners)
{
    placing *shape = future->shapes;
    while (shape < future->shapes + future->shape_count &&
           (shape->rows != rule->rows || shape->columns != rule->columns)) {
        shape++;
    }
    if (shape == future->shapes + future->shape_count) {
        future->shapes[future->shape_count++] = (placing){rule->rows, rule->columns, 0};
    }
    shape->corners |= corners;
}

TALUS_ALWAYS_INLINE void look_ahead(prospects *future, board *loaded, bool is_small)
{
    const talus_cgt_rule_book *book = loaded->book;
    cell_set known[2][TALUS_CGT_REWRITE_MOST_RULES];
    future->shape_count = 0;
    future->changeable = 0;
    for (bool has_grown = true, is_first = true; has_grown; is_first = false) {
        has_grown = false;
        TALUS_CGT_EACH_SIDE(side)
        {
            for (size_t i = 0; i < book->counts[side]; i++) {
                const talus_cgt_rule *rule = &book->rules[side][i];
                const cell_set corners = match(loaded, rule, is_small);
                const bool is_new = corners != (is_first ? 0 : known[side][i]);
                known[side][i] = corners;
                const uint8_t *after = rule->after;
                for (int row = 0; row < rule->rows && is_new; row++) {
                    for (int column = 0; column < rule->columns; column++, after++) {
                        const cell_set cells =
                            *after
                                ? raised(corners, row * loaded->stride + column, is_small)
                                : 0;
                        has_grown |= (cells & ~loaded->holding[*after]) != 0;
                        loaded->holding[*after] |= cells;
                        future->changeable |= cells;
                    }
                }
                if (is_new) {
                    note_places(future, rule, corners);
                }
            }
        }
    }
}

/* All the cells of the places that hold some of `cells`. */
TALUS_ALWAYS_INLINE cell_set widen(const prospects *future, cell_set cells, int stride,
                                   bool is_small)
{
    cell_set wider = 0;
    for (size_t i = 0; i < future->shape_count; i++) {
        const placing *shape = &future->shapes[i];
        cell_set places = cells;
        for (int column = 1; column < shape->columns; column++) {
            places |= lowered(places, 1, is_small);
        }
        for (int row = 1; row < shape->rows; row++) {
            places |= lowered(places, stride, is_small);
        }
        places &= shape->corners;
        for (int column = 1; column < shape->columns; column++) {
            places |= raised(places, 1, is_small);
        }
        for (int row = 1; row < shape->rows; row++) {
            places |= raised(places, stride, is_small);
        }
        wider |= places;
    }
    return wider;
}

static void add_part(talus_cgt_list *parts, const board *loaded, cell_set cells)
{
    const talus_cgt_grid *grid = loaded->grid;
    const int top = (int)lowest_cell(cells) / loaded->stride;
    talus_cgt_grid part;
    part.rows = 0;
    cell_set columns = 0;
    cells >>= top * loaded->stride;
    for (cell_set rest = cells; rest; rest = rest >> grid->columns >> 1) {
        columns |= rest;
        part.rows++;
    }
    columns &= ((cell_set)1 << grid->columns) - 1;
    const int left = (int)lowest_cell(columns);
    part.columns = (int)lowest_cell(~(columns >> left));
    char *cell = part.cells;
    for (int row = 0; row < part.rows; row++) {
        const char *from = grid->cells + (ptrdiff_t)(top + row) * grid->columns + left;
        cell_set kept = cells >> (row * loaded->stride + left);
        for (int column = 0; column < part.columns; column++, kept >>= 1) {
            *cell++ = (char)(kept & 1 ? from[column] : 0);
        }
    }
    memcpy(cell, grid->cells + talus_cgt_grid_area(grid), sizeof(uint16_t));
    talus_cgt_add_least_image(parts, &part, sizeof(uint16_t), loaded->book->symmetries,
                              loaded->book->symmetry_count);
}

TALUS_ALWAYS_INLINE void split(talus_cgt_list *parts, board *loaded, bool is_small)
{
    prospects future;
    look_ahead(&future, loaded, is_small);
    for (cell_set left = lowered(future.changeable, 0, is_small); left;) {
        cell_set region = left & -left;
        cell_set cells = 0;
        for (cell_set before = 0; region != before;) {
            before = region;
            cells = widen(&future, region, loaded->stride, is_small);
            region = cells & left;
        }
        add_part(parts, loaded, cells);
        left &= ~region;
    }
}

void talus_cgt_rewrite_split(talus_cgt_list *parts, talus_cgt_position position,
                             void *cgt)
{
    board loaded;
    load(&loaded, cgt, position);
    if (loaded.grid->rows * loaded.stride < 64) {
        split(parts, &loaded, true);
    } else {
        split(parts, &loaded, false);
    }
}

/* The side with more moves to choose from is likely ahead. */
talus_cgt_hint talus_cgt_rewrite_hint(talus_cgt_position part, void *cgt)
{
    board loaded;
    load(&loaded, cgt, part);
    int lead = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        for (size_t i = 0; i < loaded.book->counts[side]; i++) {
            lead += talus_cgt_side_sign(side) *
                    count_cells(match(&loaded, &loaded.book->rules[side][i], false));
        }
    }
    const int held = lead > 300 ? 300 : lead < -300 ? -300 : lead;
    const int cells = talus_cgt_grid_area(loaded.grid) - count_cells(loaded.holding[0]);
    return (talus_cgt_hint){(int16_t)(50 * held),
                            (uint16_t)(cells + TALUS_CGT_EASY - MOST_EASY_CELLS)};
}

talus_status talus_cgt_rewrite_add_board(talus_cgt_list *position, uint16_t book,
                                         talus_cgt_grid *grid, talus_ctx *ctx)
{
    if (grid->rows * (grid->columns + 1) > TALUS_CGT_REWRITE_BOARD_BITS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "under rewrite rules, the cells and the rows of a board number "
                          "at most %d together",
                          TALUS_CGT_REWRITE_BOARD_BITS);
    }
    const talus_cgt_rule_book *rules = position->cgt->shelf[book].bytes;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        const char *letter = strchr(rules->letters + 1, grid->cells[cell]);
        grid->cells[cell] = (char)(letter ? letter - rules->letters : 0);
    }
    memcpy(grid->cells + talus_cgt_grid_area(grid), &book, sizeof book);
    talus_cgt_list_add(position, grid, talus_cgt_grid_size(grid) + sizeof book);
    return TALUS_OK;
}

void talus_cgt_rewrite_format(talus_cgt_list *text, talus_cgt_position position,
                              void *cgt)
{
    const talus_cgt_rule_book *book = book_of(cgt, position);
    const talus_cgt_grid *grid = position.bytes;
    talus_buffer written = {0};
    talus_buffer_printf(&written, *book->text ? "%s, \"" : "%s", book->text);
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        talus_buffer_add_text(&written, cell > 0 && cell % grid->columns == 0 ? "|" : "");
        talus_buffer_add_char(&written, book->letters[(size_t)grid->cells[cell]]);
    }
    talus_buffer_add_text(&written, *book->text ? "\"" : "");
    talus_cgt_list_add_buffer(text, &written);
}

bool talus_cgt_rewrite_may_loop(talus_cgt_position position, void *cgt)
{
    return book_of(cgt, position)->may_loop;
}

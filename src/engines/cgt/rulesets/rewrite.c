/* Playing by rewrite rules: the moves, a guess at who is ahead, and boards as text. */
#include "engines/cgt/rulesets/rewrite_board.h"

typedef talus_cgt_cells cell_set;

enum {
    EASY_ON_A_GRID = 8, /* cells */
    EASY_ON_A_STRIP = 11,
    MOVE_WORTH = 30, /* for each move to choose from, and for each cell that they use */
    CELL_WORTH = 15
};

/* Makes the move of a rule at each of some corners. */
TALUS_ALWAYS_INLINE void apply(talus_cgt_board *board, const talus_cgt_rule *rule,
                               cell_set corners, bool is_small)
{
    for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
        if (rule->after[cell]) {
            const cell_set cells = talus_cgt_cells_up(
                corners, talus_cgt_board_offset(board, rule, cell), is_small);
            for (unsigned left = rule->before[cell]; left; left &= left - 1) {
                const unsigned letter = talus_lowest_bit(left);
                talus_cgt_board_set(
                    board, letter,
                    talus_cgt_board_holding(board, letter, is_small) & ~cells, is_small);
            }
            const unsigned after = rule->after[cell];
            talus_cgt_board_set(board, after,
                                talus_cgt_board_holding(board, after, is_small) | cells,
                                is_small);
        }
    }
}

TALUS_ALWAYS_INLINE void add_moves(talus_cgt_list *options, talus_cgt_position position,
                                   talus_cgt_side side, bool is_small)
{
    talus_cgt_board board;
    talus_cgt_board_unpack(&board, options->cgt, position, is_small);
    for (size_t i = 0; i < board.book->counts[side]; i++) {
        const talus_cgt_rule *rule = &board.book->rules[side][i];
        for (cell_set corners = talus_cgt_board_match(&board, rule, is_small); corners;
             corners &= corners - 1) {
            talus_cgt_board next;
            talus_cgt_board_unpack(&next, options->cgt, position, is_small);
            apply(&next, rule, corners & -corners, is_small);
            talus_cgt_packed_board packed;
            talus_cgt_board_pack_heading(&packed, board.heading);
            for (unsigned letter = 1; letter <= board.book->letter_count; letter++) {
                talus_cgt_board_pack_letter(
                    &packed, talus_cgt_board_holding(&next, letter, is_small), is_small);
            }
            talus_cgt_list_add(options, packed.bytes, packed.size);
        }
    }
}

void talus_cgt_rewrite_moves(talus_cgt_list *options, talus_cgt_position position,
                             talus_cgt_side side, void *cgt)
{
    (void)cgt;
    if (talus_cgt_board_is_small(talus_cgt_heading_of(position))) {
        add_moves(options, position, side, true);
    } else {
        add_moves(options, position, side, false);
    }
}

TALUS_ALWAYS_INLINE int count_cells(cell_set cells, bool is_small)
{
    return (int)(is_small ? talus_bit_count((uint64_t)cells)
                          : talus_wide_bit_count(cells));
}

/* The cells of the places where a side can move now. */
TALUS_ALWAYS_INLINE cell_set reach_of(const talus_cgt_board *board, talus_cgt_side side,
                                      int *moves, bool is_small)
{
    cell_set cells = 0;
    for (size_t i = 0; i < board->book->counts[side]; i++) {
        const talus_cgt_rule *rule = &board->book->rules[side][i];
        const cell_set corners = talus_cgt_board_match(board, rule, is_small);
        *moves += count_cells(corners, is_small);
        for (int cell = 0; corners && cell < rule->rows * rule->columns; cell++) {
            cells |= talus_cgt_cells_up(
                corners, talus_cgt_board_offset(board, rule, cell), is_small);
        }
    }
    return cells;
}

/* A side is likely ahead if it has more moves, spread over more cells. */
TALUS_ALWAYS_INLINE talus_cgt_hint guess(talus_cgt_position part, const talus_cgt *cgt,
                                         bool is_small)
{
    talus_cgt_board board;
    talus_cgt_board_unpack(&board, cgt, part, is_small);
    int cells = 0;
    for (unsigned letter = 1; letter <= board.book->letter_count; letter++) {
        cells += count_cells(talus_cgt_board_holding(&board, letter, is_small), is_small);
    }
    int lead = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        int moves = 0;
        const int reach = count_cells(reach_of(&board, side, &moves, is_small), is_small);
        lead += talus_cgt_side_sign(side) * (MOVE_WORTH * moves + CELL_WORTH * reach);
    }
    const int easy = board.heading.rows == 1 ? EASY_ON_A_STRIP : EASY_ON_A_GRID;
    const int held = lead > INT16_MAX ? INT16_MAX : lead < -INT16_MAX ? -INT16_MAX : lead;
    return (talus_cgt_hint){(int16_t)held, (uint16_t)(cells + TALUS_CGT_EASY - easy)};
}

talus_cgt_hint talus_cgt_rewrite_hint(talus_cgt_position part, void *cgt)
{
    return talus_cgt_board_is_small(talus_cgt_heading_of(part)) ? guess(part, cgt, true)
                                                                : guess(part, cgt, false);
}

talus_status talus_cgt_rewrite_add_board(talus_cgt_list *position, uint16_t book,
                                         const talus_cgt_grid *grid, talus_ctx *ctx)
{
    if (grid->rows * (grid->columns + 1) > TALUS_CGT_REWRITE_BOARD_BITS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "under rewrite rules, the cells and the rows of a board number "
                          "at most %d together",
                          TALUS_CGT_REWRITE_BOARD_BITS);
    }
    const talus_cgt_rule_book *rules = position->cgt->shelf[book].bytes;
    const talus_cgt_board_heading heading = {book, (uint8_t)grid->rows,
                                             (uint8_t)grid->columns};
    talus_cgt_packed_board packed;
    talus_cgt_board_pack_heading(&packed, heading);
    for (unsigned letter = 1; letter <= rules->letter_count; letter++) {
        cell_set cells = 0;
        for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
            cells |= (cell_set)(grid->cells[cell] == rules->letters[letter])
                     << (cell + cell / grid->columns);
        }
        talus_cgt_board_pack_letter(&packed, cells, talus_cgt_board_is_small(heading));
    }
    talus_cgt_list_add(position, packed.bytes, packed.size);
    return TALUS_OK;
}

void talus_cgt_rewrite_format(talus_cgt_list *text, talus_cgt_position position,
                              void *cgt)
{
    const talus_cgt_board_heading heading = talus_cgt_heading_of(position);
    talus_cgt_board board;
    const bool is_small = talus_cgt_board_is_small(heading);
    talus_cgt_board_unpack(&board, cgt, position, is_small);
    const talus_cgt_rule_book *book = board.book;
    talus_buffer written = {0};
    talus_buffer_printf(&written, *book->text ? "%s, \"" : "%s", book->text);
    for (int cell = 0; cell < heading.rows * heading.columns; cell++) {
        unsigned letter = book->letter_count;
        while (letter > 0 && !(talus_cgt_board_holding(&board, letter, is_small) >>
                                   (cell + cell / heading.columns) &
                               1)) {
            letter--;
        }
        talus_buffer_add_text(&written,
                              cell > 0 && cell % heading.columns == 0 ? "|" : "");
        talus_buffer_add_char(&written, book->letters[letter]);
    }
    talus_buffer_add_text(&written, *book->text ? "\"" : "");
    talus_cgt_list_add_buffer(text, &written);
}

bool talus_cgt_rewrite_may_loop(talus_cgt_position position, void *cgt)
{
    const talus_cgt_rule_book *book =
        ((const talus_cgt *)cgt)->shelf[talus_cgt_heading_of(position).book].bytes;
    return book->may_loop;
}

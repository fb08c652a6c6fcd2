/*
 * A board under rewrite rules. The cells that hold a letter are a set of bits, with a
 * clear one after each row, so that a rule is matched at every place at once.
 *
 * Most boards fit one word. A function that takes `is_small` is compiled once for those
 * and once for the rest.
 */
#ifndef TALUS_CGT_RULESETS_REWRITE_BOARD_H
#define TALUS_CGT_RULESETS_REWRITE_BOARD_H

#include <string.h>

#include "base/cpu.h"
#include "engines/cgt/rulesets/rewrite.h"

typedef talus_uint128 talus_cgt_cells;

/* A position is this, and then one word or two for each letter from the first. */
typedef struct {
    uint16_t book; /* its place on the shelf */
    uint8_t rows;
    uint8_t columns;
} talus_cgt_board_heading;

typedef struct {
    const talus_cgt_rule_book *book;
    talus_cgt_board_heading heading;
    uint64_t words[2][TALUS_CGT_REWRITE_MOST_LETTERS + 1]; /* low and high, by letter */
} talus_cgt_board;

typedef struct {
    size_t size;
    unsigned char bytes[sizeof(talus_cgt_board_heading) +
                        TALUS_CGT_REWRITE_MOST_LETTERS * sizeof(talus_cgt_cells)];
} talus_cgt_packed_board;

static inline talus_cgt_board_heading talus_cgt_heading_of(talus_cgt_position position)
{
    talus_cgt_board_heading heading;
    memcpy(&heading, position.bytes, sizeof heading);
    return heading;
}

static inline bool talus_cgt_board_is_small(talus_cgt_board_heading heading)
{
    return heading.rows * (heading.columns + 1) < 64;
}

TALUS_ALWAYS_INLINE int talus_cgt_board_stride(const talus_cgt_board *board)
{
    return board->heading.columns + 1;
}

TALUS_ALWAYS_INLINE talus_cgt_cells talus_cgt_cells_down(talus_cgt_cells cells, int by,
                                                         bool is_small)
{
    return is_small ? (uint64_t)cells >> by : cells >> by;
}

TALUS_ALWAYS_INLINE talus_cgt_cells talus_cgt_cells_up(talus_cgt_cells cells, int by,
                                                       bool is_small)
{
    return is_small ? (uint64_t)cells << by : cells << by;
}

TALUS_ALWAYS_INLINE talus_cgt_cells talus_cgt_board_holding(const talus_cgt_board *board,
                                                            unsigned letter,
                                                            bool is_small)
{
    return (is_small ? 0 : (talus_cgt_cells)board->words[1][letter] << 64) |
           board->words[0][letter];
}

TALUS_ALWAYS_INLINE void talus_cgt_board_set(talus_cgt_board *board, unsigned letter,
                                             talus_cgt_cells cells, bool is_small)
{
    board->words[0][letter] = (uint64_t)cells;
    if (!is_small) {
        board->words[1][letter] = (uint64_t)(cells >> 64);
    }
}

TALUS_ALWAYS_INLINE void talus_cgt_board_unpack(talus_cgt_board *board,
                                                const talus_cgt *cgt,
                                                talus_cgt_position position,
                                                bool is_small)
{
    board->heading = talus_cgt_heading_of(position);
    board->book = cgt->shelf[board->heading.book].bytes;
    memset(board->words, 0, is_small ? sizeof board->words[0] : sizeof board->words);
    const char *at = (const char *)position.bytes + sizeof board->heading;
    for (unsigned letter = 1; letter <= board->book->letter_count; letter++) {
        uint64_t words[2] = {0};
        memcpy(words, at, is_small ? sizeof *words : sizeof words);
        at += is_small ? sizeof *words : sizeof words;
        talus_cgt_board_set(board, letter, (talus_cgt_cells)words[1] << 64 | words[0],
                            is_small);
    }
}

TALUS_ALWAYS_INLINE void talus_cgt_board_pack_heading(talus_cgt_packed_board *packed,
                                                      talus_cgt_board_heading heading)
{
    memcpy(packed->bytes, &heading, sizeof heading);
    packed->size = sizeof heading;
}

/* Adds the cells of the next letter. */
TALUS_ALWAYS_INLINE void talus_cgt_board_pack_letter(talus_cgt_packed_board *packed,
                                                     talus_cgt_cells cells, bool is_small)
{
    const uint64_t words[] = {(uint64_t)cells, (uint64_t)(cells >> 64)};
    memcpy(packed->bytes + packed->size, words, is_small ? sizeof *words : sizeof words);
    packed->size += is_small ? sizeof *words : sizeof words;
}

/* How far a rule's cell is from its top left corner. */
TALUS_ALWAYS_INLINE int talus_cgt_board_offset(const talus_cgt_board *board,
                                               const talus_cgt_rule *rule, int cell)
{
    return cell + rule->row_of[cell] * (talus_cgt_board_stride(board) - rule->columns);
}

/* The top left corners of the places where a rule applies. */
TALUS_ALWAYS_INLINE talus_cgt_cells talus_cgt_board_match(const talus_cgt_board *board,
                                                          const talus_cgt_rule *rule,
                                                          bool is_small)
{
    if (rule->rows > board->heading.rows || rule->columns > board->heading.columns) {
        return 0;
    }
    talus_cgt_cells corners = ~(talus_cgt_cells)0;
    int cell = 0;
    do {
        unsigned letters = rule->before[cell];
        talus_cgt_cells cells =
            talus_cgt_board_holding(board, talus_lowest_bit(letters), is_small);
        while (letters &= letters - 1) {
            cells |= talus_cgt_board_holding(board, talus_lowest_bit(letters), is_small);
        }
        corners &= talus_cgt_cells_down(cells, talus_cgt_board_offset(board, rule, cell),
                                        is_small);
    } while (++cell < rule->rows * rule->columns);
    return corners;
}

#endif

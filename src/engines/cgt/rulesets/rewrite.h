/* Games given by rules such as "T. -> .T", on a strip or a grid. */
#ifndef TALUS_CGT_RULESETS_REWRITE_H
#define TALUS_CGT_RULESETS_REWRITE_H

#include "engines/cgt/rulesets/grid.h"

enum {
    TALUS_CGT_REWRITE_MOST_LETTERS = 15,
    TALUS_CGT_REWRITE_MOST_CELLS = 24, /* in a pattern */
    TALUS_CGT_REWRITE_MOST_RULES = 64, /* for one side, with each turn counted */
    TALUS_CGT_REWRITE_LONGEST = 2000,  /* the text of all the rules */
    TALUS_CGT_REWRITE_BOARD_BITS = 128 /* a bit for each cell, and one after each row */
};

/* A cell holds the index of its letter, from 1. With 0 it is off the board. */
typedef struct {
    uint8_t rows;
    uint8_t columns;
    uint16_t
        before[TALUS_CGT_REWRITE_MOST_CELLS];    /* a bit for each letter that matches */
    uint8_t after[TALUS_CGT_REWRITE_MOST_CELLS]; /* 0 leaves the cell as it is */
    uint8_t row_of[TALUS_CGT_REWRITE_MOST_CELLS];
} talus_cgt_rule;

/* It is shelved, so unused bytes are zero. */
typedef struct {
    talus_cgt_rule rules[2][TALUS_CGT_REWRITE_MOST_RULES];
    size_t counts[2];
    talus_cgt_symmetry symmetries[4 * TALUS_CGT_TURN_COUNT];
    size_t symmetry_count;
    unsigned letter_count;
    unsigned read_letters; /* a bit for each that some rule matches */
    bool may_transpose;
    bool may_loop;
    char letters[TALUS_CGT_REWRITE_MOST_LETTERS + 2]; /* by index; # stands for 0 too */
    char text[TALUS_CGT_REWRITE_LONGEST + 1];         /* what is written before a board */
} talus_cgt_rule_book;

/* rewrite_text.c. Sets all but `text`. Each side's rules are `lengths[side]` bytes. */
TALUS_MUST_CHECK talus_status talus_cgt_rule_book_read(talus_cgt_rule_book *book,
                                                       const char *const texts[2],
                                                       const size_t lengths[2],
                                                       talus_ctx *ctx);

/* rewrite_study.c */

static inline unsigned talus_cgt_swapped_letter(unsigned letter, talus_cgt_symmetry how)
{
    const unsigned first = (unsigned)how.swapped[0];
    const unsigned second = (unsigned)how.swapped[1];
    return letter == first ? second : letter == second ? first : letter;
}

talus_cgt_rule talus_cgt_rule_turned(const talus_cgt_rule *rule, talus_cgt_symmetry how);
bool talus_cgt_rule_book_has(const talus_cgt_rule_book *book, talus_cgt_side side,
                             const talus_cgt_rule *rule);

/* Finds the symmetries, and whether play may loop. */
void talus_cgt_rule_book_study(talus_cgt_rule_book *book);

/* rewrite.c and rewrite_split.c. rewrite_board.h describes a position. */

/* A cell that holds none of the book's letters is off the board. */
TALUS_MUST_CHECK talus_status talus_cgt_rewrite_add_board(talus_cgt_list *position,
                                                          uint16_t book,
                                                          const talus_cgt_grid *grid,
                                                          talus_ctx *ctx);
void talus_cgt_rewrite_moves(talus_cgt_list *options, talus_cgt_position position,
                             talus_cgt_side side, void *cgt);
void talus_cgt_rewrite_split(talus_cgt_list *parts, talus_cgt_position position,
                             void *cgt);
talus_cgt_hint talus_cgt_rewrite_hint(talus_cgt_position part, void *cgt);
void talus_cgt_rewrite_format(talus_cgt_list *text, talus_cgt_position position,
                              void *cgt);
bool talus_cgt_rewrite_may_loop(talus_cgt_position position, void *cgt);

#endif

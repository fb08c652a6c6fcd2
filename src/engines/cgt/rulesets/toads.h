/* Toads and Frogs boards, written with T, F and a point for a blank. */
#ifndef TALUS_CGT_RULESETS_TOADS_H
#define TALUS_CGT_RULESETS_TOADS_H

#include <talus/cgt.h>

enum {
    TALUS_CGT_TOADS_LONGEST = 1000,
    TALUS_CGT_STRIP_LONGEST = 28
};

/* Fills `board`, which has room for the longest and a NUL. Errors: INPUT, LIMIT. */
TALUS_MUST_CHECK talus_status talus_cgt_toads_read(char *board, const char *text,
                                                   talus_ctx *ctx);

/* Where the piece on `square` can go, if it is that side's; else -1. */
int talus_cgt_toads_target(const char *board, int length, int square,
                           talus_cgt_side side);

/* The squares from `start` to before `end`. */
typedef struct {
    int start;
    int end;
} talus_cgt_toads_span;

/*
 * Moves `part`, which starts as {0}, on to the next stretch of the board between pieces
 * that can never move. False if there is none.
 */
bool talus_cgt_toads_next_part(talus_cgt_toads_span *part, const char *board, int length);

/* toads_strip.c */

/* A board of 1 to TALUS_CGT_STRIP_LONGEST squares. Bit i is square i. */
typedef struct {
    uint64_t toads;
    uint64_t frogs;
    unsigned length;
} talus_cgt_strip;

talus_cgt_strip talus_cgt_strip_from_text(const char *board, int length);

/* False if the position is text. */
bool talus_cgt_strip_load(talus_cgt_strip *strip, talus_cgt_position position);

void talus_cgt_strip_add_moves(talus_cgt_list *options, talus_cgt_strip strip,
                               talus_cgt_side side);
void talus_cgt_strip_split(talus_cgt_list *parts, talus_cgt_strip strip);

/* For talus_cgt_hint. */
int talus_cgt_strip_advantage(talus_cgt_strip strip);

#endif

/* One hand, from the deal to its scores, with every move checked against the rules. */
#ifndef TALUS_HEARTS_TABLE_H
#define TALUS_HEARTS_TABLE_H

#include "engines/hearts/state.h"

typedef struct {
    talus_hearts_view common; /* what every seat sees; OVER once the hand is scored */
    talus_hearts_state state;
    uint64_t passes[SEATS];
    bool is_real; /* only the hand of seat 0 is known */
    talus_hearts_score scores[SEATS];
    int shooter; /* or -1 */
} talus_hearts_table;

/* Deals from `rng`; with NULL, the table is real and awaits the cards of seat 0. */
void talus_hearts_table_init(talus_hearts_table *table, const talus_hearts_rules *rules,
                             const talus_hearts_score totals[SEATS], unsigned hands_done,
                             talus_rng *rng);

void talus_hearts_table_view(talus_hearts_view *view, const talus_hearts_table *table,
                             unsigned seat);

/* INPUT, naming the rule that the move breaks. The table may then be half changed. */
TALUS_MUST_CHECK talus_status talus_hearts_table_move(talus_hearts_table *table,
                                                      talus_hearts_move move,
                                                      talus_ctx *ctx);

#endif

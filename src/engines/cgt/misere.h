/*
 * Misere play: whoever cannot move wins. Equal values may differ here, so a form stands
 * for its own tree, and positions are split only where their moves are independent.
 */
#ifndef TALUS_CGT_MISERE_H
#define TALUS_CGT_MISERE_H

#include "engines/cgt/terms.h"

/* misere.c. The sum is of whole terms, and stays on the stack. */

bool talus_cgt_misere_wins(talus_cgt *cgt, size_t start, talus_cgt_side first);

/* genus.c. Both pop a sum of whole terms, which must be impartial. */

uint32_t talus_cgt_misere_nim_value(talus_cgt *cgt, size_t start);
void talus_cgt_write_genus(talus_buffer *text, talus_cgt *cgt, size_t start);

#endif

/*
 * The baseline: a formula for the expected score of one trick. It knows nothing of the
 * moon or of TC, and expects each later player to dump the most painful card he can.
 */
#ifndef TALUS_HEARTS_CASCADE_H
#define TALUS_HEARTS_CASCADE_H

#include "engines/hearts/knowledge.h"

/* Rates every legal move of the viewer, whose turn it is. */
void talus_hearts_cascade(talus_hearts_advice *advice,
                          const talus_hearts_knowledge *knowledge);

#endif

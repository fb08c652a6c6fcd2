/* Gradient ascent on the network's weights, which are kept finer here than bytes. */
#ifndef TALUS_HEARTS_DESCENT_H
#define TALUS_HEARTS_DESCENT_H

#include "engines/hearts/network.h"

typedef struct talus_hearts_descent talus_hearts_descent;

/* Starts from the weights of `network`, and keeps the pointer. NULL without memory. */
talus_hearts_descent *talus_hearts_descent_new(talus_hearts_network *network,
                                               bool vector);

/* Notes that each card's appeal should rise by its slope. */
void talus_hearts_descent_add(talus_hearts_descent *descent,
                              const talus_hearts_thought *thought,
                              const float slopes[RANKS]);

/* Changes the network by what was noted. A typical weight moves by `rate` of its unit. */
void talus_hearts_descent_step(talus_hearts_descent *descent, float rate);

#endif

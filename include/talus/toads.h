/* Toads and Frogs: one board solved exactly, and a census of all boards. */
#ifndef TALUS_TOADS_H
#define TALUS_TOADS_H

#include <talus/toads/board.h>
#include <talus/toads/census.h>

#endif

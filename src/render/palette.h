/* The colour of each role. */
#ifndef TALUS_RENDER_PALETTE_H
#define TALUS_RENDER_PALETTE_H

#include "report/scene.h"

/* As 0xRRGGBB. */
uint32_t talus_colour_value(talus_colour colour, bool dark);

#endif

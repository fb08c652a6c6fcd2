/* Shapes painted into pixels, with smooth edges. Dashed lines come out solid. */
#ifndef TALUS_RENDER_CANVAS_H
#define TALUS_RENDER_CANVAS_H

#include "report/scene.h"

typedef struct {
    int width;
    int height;
    uint32_t *pixels; /* 0xRRGGBB, row by row */
} talus_canvas;

/* Paints the shape as it is at a share of the loop, in the light colours. */
void talus_canvas_paint(talus_canvas *canvas, const talus_shape *shape, double share);

/* `over` laid on `under` with a cover from 0 to 1. */
uint32_t talus_mix_colours(uint32_t under, uint32_t over, double cover);

#endif

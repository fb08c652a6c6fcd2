/* A small font of pen strokes, for pictures that cannot leave text to the viewer. */
#ifndef TALUS_RENDER_GLYPHS_H
#define TALUS_RENDER_GLYPHS_H

#define TALUS_GLYPH_MIDDLE 3 /* capitals reach from row 0 down to row 6 */

/*
 * Strokes between spaces, each a run of points of two digits: column, then row.
 * Anything but printable ASCII is drawn as a box.
 */
const char *talus_glyph_strokes(char letter);

/* In columns, without a gap after it. */
int talus_glyph_width(char letter);

#endif

/* Prose in lines that fit a terminal. */
#ifndef TALUS_RENDER_WRAP_H
#define TALUS_RENDER_WRAP_H

#include "base/buffer.h"

/*
 * Adds `text` and a newline, broken at spaces into lines of at most 88 characters where
 * it can be. The first line is taken to begin at column `indent`, and the rest do.
 */
void talus_add_wrapped(talus_buffer *out, const char *text, size_t indent);

#endif

/* Users' text stays text in every format. Broken UTF-8 becomes '?'. */
#ifndef TALUS_RENDER_ESCAPE_H
#define TALUS_RENDER_ESCAPE_H

#include "base/quote.h"

/* For HTML or SVG, as content or inside a quoted attribute. */
void talus_add_markup(talus_buffer *out, const char *text);

/* A JSON string, with its quotes. */
void talus_add_json_string(talus_buffer *out, const char *text);

#endif

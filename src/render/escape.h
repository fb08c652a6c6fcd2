/* Users' text stays text in every format. Broken UTF-8 becomes '?'. */
#ifndef TALUS_RENDER_ESCAPE_H
#define TALUS_RENDER_ESCAPE_H

#include "base/buffer.h"

/* For a terminal: control characters become spaces, but for newlines if they are kept. */
void talus_add_printable(talus_buffer *out, const char *text, bool keep_newlines);

/* For HTML or SVG, as content or inside a quoted attribute. */
void talus_add_markup(talus_buffer *out, const char *text);

/* A JSON string, with its quotes. */
void talus_add_json_string(talus_buffer *out, const char *text);

/* One CSV field. What a spreadsheet would run as a formula gets an apostrophe first. */
void talus_add_csv_text(talus_buffer *out, const char *text);

#endif

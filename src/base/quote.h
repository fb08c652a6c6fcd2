/* Users' text for a terminal or a spreadsheet. Broken UTF-8 becomes '?'. */
#ifndef TALUS_BASE_QUOTE_H
#define TALUS_BASE_QUOTE_H

#include "base/buffer.h"

/* For a terminal: control characters become spaces, but for newlines if they are kept. */
void talus_add_printable(talus_buffer *out, const char *text, bool keep_newlines);

/* One CSV field. What a spreadsheet would run as a formula gets an apostrophe first. */
void talus_add_csv_text(talus_buffer *out, const char *text);

#endif

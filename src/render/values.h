/* A value in words. This is the only place that rounds. */
#ifndef TALUS_RENDER_VALUES_H
#define TALUS_RENDER_VALUES_H

#include "base/buffer.h"
#include "report/value.h"

/* As people see it: rounded, and printable on one line. */
void talus_add_shown(talus_buffer *out, const talus_value *value);

/* The same, passed through `escape`. */
void talus_add_shown_escaped(talus_buffer *out, const talus_value *value,
                             void (*escape)(talus_buffer *out, const char *text));

/* An INT or a finite REAL, with the fewest digits that read back as the same number. */
void talus_add_exact_number(talus_buffer *out, const talus_value *value);

/* Numbers line up on the right. */
bool talus_value_is_number(const talus_value *value);

#endif

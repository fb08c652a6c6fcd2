/* Where rendered bytes go: onward in large pieces, or with no `send` into `buffer`. */
#ifndef TALUS_RENDER_WRITER_H
#define TALUS_RENDER_WRITER_H

#include "base/buffer.h"

typedef struct {
    talus_buffer buffer; /* renderers add to this; the owner clears it */
    talus_status (*send)(void *target, const char *bytes, size_t size, talus_ctx *ctx);
    void *target;
} talus_writer;

/* Sends what has gathered if that is a large piece. Call it between rows. */
TALUS_MUST_CHECK talus_status talus_writer_pace(talus_writer *writer, talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_writer_flush(talus_writer *writer, talus_ctx *ctx);

#endif

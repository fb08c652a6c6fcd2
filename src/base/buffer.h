/*
 * Text or bytes that grow. Start at {0}. Running out of memory sets `failed` and makes
 * later additions do nothing, so a writer checks once, at the end.
 */
#ifndef TALUS_BASE_BUFFER_H
#define TALUS_BASE_BUFFER_H

#include <stdarg.h>
#include <talus/base.h>

typedef struct {
    char *bytes; /* NULL while empty; else ends in a NUL that `length` leaves out */
    size_t length;
    size_t capacity;
    bool failed;
} talus_buffer;

void talus_buffer_add(talus_buffer *buffer, const void *bytes, size_t length);
void talus_buffer_add_text(talus_buffer *buffer, const char *text);
void talus_buffer_add_char(talus_buffer *buffer, char letter);

/* Several times as fast as printf, which matters in a listing of millions of rows. */
void talus_buffer_add_int(talus_buffer *buffer, int64_t integer);

void talus_buffer_repeat(talus_buffer *buffer, char letter, size_t times);
void talus_buffer_printf(talus_buffer *buffer, const char *format, ...)
    TALUS_PRINTF(2, 3);
void talus_buffer_vprintf(talus_buffer *buffer, const char *format, va_list arguments)
    TALUS_PRINTF(2, 0);

/* The contents so far; never NULL. */
const char *talus_buffer_text(const talus_buffer *buffer);

/* Shortens the contents and keeps the storage. */
void talus_buffer_truncate(talus_buffer *buffer, size_t length);

/* Hands the contents to the caller, who frees them; NULL if the buffer failed. */
TALUS_MUST_CHECK char *talus_buffer_take(talus_buffer *buffer);

void talus_buffer_clear(talus_buffer *buffer);

#endif

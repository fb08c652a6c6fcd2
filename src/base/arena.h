/* Many small allocations that are freed together. Start at {0}. */
#ifndef TALUS_BASE_ARENA_H
#define TALUS_BASE_ARENA_H

#include <stdarg.h>
#include <talus/base.h>

typedef struct {
    struct talus_arena_block *newest;
    bool failed; /* an allocation has returned NULL */
} talus_arena;

/* Zeroed and aligned for any type; NULL without memory. */
void *talus_arena_allocate(talus_arena *arena, size_t count, size_t size);

/* A copy with a NUL after it; NULL without memory. */
void *talus_arena_copy(talus_arena *arena, const void *bytes, size_t length);

/* Without memory these return "" and set `failed`. */
const char *talus_arena_text(talus_arena *arena, const char *text);
const char *talus_arena_printf(talus_arena *arena, const char *format, ...)
    TALUS_PRINTF(2, 3);
const char *talus_arena_vprintf(talus_arena *arena, const char *format, va_list arguments)
    TALUS_PRINTF(2, 0);

void talus_arena_clear(talus_arena *arena);

#endif

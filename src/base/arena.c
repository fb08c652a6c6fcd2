#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum {
    BLOCK_UNITS = 1024
};

struct talus_arena_block {
    struct talus_arena_block *older;
    size_t used;
    size_t capacity;
    max_align_t units[];
};

void *talus_arena_allocate(talus_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        arena->failed = true;
        return NULL;
    }
    const size_t units = (count * size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    struct talus_arena_block *block = arena->newest;
    if (!block || units > block->capacity - block->used) {
        const size_t capacity = units > BLOCK_UNITS ? units : BLOCK_UNITS;
        block = calloc(1, sizeof *block + capacity * sizeof(max_align_t));
        if (!block) {
            arena->failed = true;
            return NULL;
        }
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

void *talus_arena_copy(talus_arena *arena, const void *bytes, size_t length)
{
    void *copy = talus_arena_allocate(arena, length + 1, 1);
    if (copy && length > 0) {
        memcpy(copy, bytes, length);
    }
    return copy;
}

const char *talus_arena_text(talus_arena *arena, const char *text)
{
    const char *copy = talus_arena_copy(arena, text, strlen(text));
    return copy ? copy : "";
}

const char *talus_arena_vprintf(talus_arena *arena, const char *format, va_list arguments)
{
    talus_buffer buffer = {0};
    talus_buffer_vprintf(&buffer, format, arguments);
    arena->failed |= buffer.failed;
    const char *text = talus_arena_text(arena, talus_buffer_text(&buffer));
    talus_buffer_clear(&buffer);
    return text;
}

const char *talus_arena_printf(talus_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = talus_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void talus_arena_clear(talus_arena *arena)
{
    while (arena->newest) {
        struct talus_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}

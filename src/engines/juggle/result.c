#include "engines/juggle/result.h"

#include "base/context.h"

/* Stands just before the result. */
typedef union {
    talus_arena arena;
    max_align_t alignment;
} owner;

void *talus_juggle_result_new(size_t size)
{
    talus_arena arena = {0};
    owner *header = talus_arena_allocate(&arena, 1, sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->arena = arena;
    return header + 1;
}

talus_arena *talus_juggle_result_arena(void *result)
{
    return &((owner *)result - 1)->arena;
}

talus_status talus_juggle_result_finish(void *result, talus_status status, talus_ctx *ctx)
{
    if (talus_juggle_result_arena(result)->failed) {
        status = talus_fail_memory(ctx, "the answer");
    }
    if (status != TALUS_OK) {
        talus_juggle_result_free(result);
    }
    return status;
}

void talus_juggle_result_free(void *result)
{
    if (result) {
        talus_arena arena = *talus_juggle_result_arena(result);
        talus_arena_clear(&arena);
    }
}

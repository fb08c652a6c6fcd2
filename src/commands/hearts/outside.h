/* A program that plays in a match by the line protocol of docs/hearts.md. */
#ifndef TALUS_COMMANDS_HEARTS_OUTSIDE_H
#define TALUS_COMMANDS_HEARTS_OUTSIDE_H

#include <talus/hearts.h>

typedef struct talus_hearts_outsider talus_hearts_outsider;

/* For one entrant. Borrows `command`, which each worker starts. NULL without memory. */
talus_hearts_outsider *talus_hearts_outsider_new(const char *command, double patience);

/* Ends its processes. */
void talus_hearts_outsider_free(talus_hearts_outsider *outsider);

/* The `choose` of an entrant whose `user` is an outsider. */
TALUS_MUST_CHECK talus_status talus_hearts_enter_outsider(talus_hearts_move *move,
                                                          const talus_hearts_view *view,
                                                          uint64_t seed, unsigned worker,
                                                          void *outsider, talus_ctx *ctx);

#endif

/*
 * Teaches the calculator Toppling Dominoes. In a row of blue (L) and red (R) dominoes, a
 * player pushes one of their own colour either way, and all on that side fall with it.
 *
 *     cc new_ruleset.c $(pkg-config --cflags --libs talus)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/cgt.h>

/* With no `parse` callback, a position is simply its own text. */
static void topple(talus_cgt_list *options, talus_cgt_position position,
                   talus_cgt_side side, void *rules)
{
    (void)rules;
    const char *row = position.bytes;
    for (size_t i = 0; i < position.size; i++) {
        if (row[i] == (side == TALUS_CGT_LEFT ? 'L' : 'R')) {
            talus_cgt_list_add(options, row, i);
            talus_cgt_list_add(options, row + i + 1, position.size - i - 1);
        }
    }
}

static talus_status print_result(const talus_cgt_result *result, void *cgt,
                                 talus_ctx *ctx)
{
    char *value = NULL;
    const talus_status status = talus_cgt_format(&value, cgt, result->value, ctx);
    if (status == TALUS_OK) {
        printf("%s = %s\n", result->statement, value);
        const talus_cgt_move move = result->winning_move[TALUS_CGT_LEFT];
        if (move.from) {
            printf("  Left wins by %s -> %s\n", move.from, move.to);
        }
    }
    free(value);
    return status;
}

int main(void)
{
    const talus_cgt_ruleset toppling = {.name = "toppling", .moves = topple};
    const char *script = "toppling(LRL)\n"
                         "toppling(LLRR)\n"
                         "toppling(LLRR) + toads(TT.FF) + nim(1,2)\n";
    talus_ctx ctx = {0};
    talus_cgt *cgt = NULL;
    talus_status status = talus_cgt_new(&cgt, &ctx);
    if (status == TALUS_OK) {
        status = talus_cgt_add_ruleset(cgt, &toppling, &ctx);
    }
    if (status == TALUS_OK) {
        const talus_cgt_listener listener = {.take = print_result, .user = cgt};
        status = talus_cgt_run(cgt, script, strlen(script), &listener, &ctx);
    }
    if (status != TALUS_OK) {
        fprintf(stderr, "%s\n", ctx.message);
    }
    talus_cgt_free(cgt);
    return status == TALUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

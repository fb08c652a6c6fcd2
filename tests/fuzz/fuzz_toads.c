/* A board that is accepted reads back, and if it is short its value names its winner. */
#include <stdlib.h>
#include <string.h>
#include <talus/toads/board.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void solve_both_ways(const talus_toads_board *board, talus_ctx *ctx)
{
    talus_cgt *cgt = NULL;
    talus_toads_solution searched;
    talus_toads_solution valued;
    if (talus_cgt_new(&cgt, ctx) == TALUS_OK &&
        talus_toads_solve(&searched, cgt, board, false, ctx) == TALUS_OK &&
        talus_toads_solve(&valued, cgt, board, true, ctx) == TALUS_OK &&
        searched.outcome != valued.outcome) {
        abort();
    }
    talus_cgt_free(cgt);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_toads_board board;
    talus_toads_board again;
    char *text = strndup((const char *)data, size);
    if (text && talus_toads_board_parse(&board, text, &ctx) == TALUS_OK) {
        if (talus_toads_board_parse(&again, board.squares, &ctx) != TALUS_OK ||
            strcmp(board.squares, again.squares) != 0) {
            abort();
        }
        if (strlen(board.squares) <= 12) {
            solve_both_ways(&board, &ctx);
        }
    }
    free(text);
    return 0;
}

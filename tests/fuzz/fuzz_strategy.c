/* Strategies as students type them. One that is accepted must play a small game. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <talus/pigs.h>

static void expect_one_line(const talus_ctx *ctx)
{
    if (!ctx->message[0] || strchr(ctx->message, '\n')) {
        abort();
    }
}

static void play_itself(const char *text)
{
    static const talus_pigs_game game = {8, 0.25, 0, 2, {{1, 0.5}, {3, 0.25}}};
    talus_ctx ctx = {0};
    talus_pigs_strategy *strategy = NULL;
    const talus_status status =
        talus_pigs_strategy_new(&strategy, &game, text, text, &ctx);
    if (status == TALUS_ERR_INPUT && strstr(text, TALUS_PIGS_TABLE_MARK) == text) {
        expect_one_line(&ctx); /* a table fits one goal, so only a game can refuse it */
        return;
    }
    talus_pigs_comparison match;
    if (status != TALUS_OK ||
        talus_pigs_compare(&match, strategy, strategy, &ctx) != TALUS_OK ||
        !(fabs(match.wins - 0.5) < 1e-12)) {
        abort();
    }
    talus_pigs_strategy_free(strategy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) {
        return 0;
    }
    talus_ctx ctx = {0};
    if (talus_pigs_strategy_check(text, &ctx) == TALUS_OK) {
        play_itself(text);
    } else {
        expect_one_line(&ctx);
    }
    free(text);
    return 0;
}

/* Whatever is read as a crowd must give a game with a chance from 0 to 1. */
#include <stdlib.h>
#include <string.h>
#include <talus/hilo.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(const talus_hilo_setup *setup, talus_ctx *ctx)
{
    talus_hilo_game *game = NULL;
    talus_hilo_chance chance;
    if (talus_hilo_game_new(&game, setup, ctx) != TALUS_OK ||
        talus_hilo_chances(&chance, game, setup->players, (talus_hilo_sampling){0},
                           ctx) != TALUS_OK ||
        !(chance.value >= 0 && chance.value <= 1)) {
        abort();
    }
    talus_hilo_game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) {
        return 0;
    }
    talus_ctx ctx = {0};
    talus_hilo_setup setup = {
        .rules.levels = size % 4 == 0 ? 6 : 13, .play = TALUS_HILO_REPLY, .players = 3};
    if (talus_hilo_crowd_parse(&setup.crowd, text, &ctx) == TALUS_OK ||
        talus_hilo_crowd_fit(&setup.crowd, data, size, &setup.rules, &ctx) == TALUS_OK) {
        play(&setup, &ctx);
    }
    setup.rules.copies = 4;
    unsigned card = 1;
    if (talus_hilo_seen_parse(&setup.seen, text, &setup.rules, &ctx) == TALUS_OK &&
        talus_hilo_card_parse(&card, text, &setup.rules, &ctx) == TALUS_OK &&
        setup.seen.copies[card - 1] != 1) {
        abort();
    }
    free(text);
    return 0;
}

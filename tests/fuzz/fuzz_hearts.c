/* Every reader of Hearts. A record that is accepted must be written so that it reads
 * back. */
#include <stdlib.h>
#include <string.h>
#include <talus/hearts.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_record(const char *text, size_t size, talus_ctx *ctx)
{
    talus_hearts_record first = {0};
    talus_hearts_record second = {0};
    char *written = NULL;
    char *again = NULL;
    if (talus_hearts_record_parse(&first, text, size, ctx) == TALUS_OK &&
        (talus_hearts_record_format(&written, &first, ctx) != TALUS_OK ||
         talus_hearts_record_parse(&second, written, strlen(written), ctx) != TALUS_OK ||
         talus_hearts_record_format(&again, &second, ctx) != TALUS_OK ||
         strcmp(written, again) != 0)) {
        abort();
    }
    free(written);
    free(again);
    talus_hearts_game_free(first.game);
    talus_hearts_game_free(second.game);
}

/* "HAND|PLAYED": a position that is accepted must have a move. */
static void read_position(char *text, const talus_hearts_rules *rules, talus_ctx *ctx)
{
    talus_hearts_view view = {.rules = *rules, .phase = TALUS_HEARTS_PLAY};
    char *played = text + strcspn(text, "|");
    if (*played) {
        *played++ = '\0';
    }
    if (talus_hearts_cards_parse(&view.hand, text, ctx) != TALUS_OK ||
        talus_hearts_sequence_parse(view.played, &view.played_count, played, ctx) !=
            TALUS_OK) {
        return;
    }
    talus_hearts_view_take_turn(&view);
    const talus_hearts_player cascade = {.method = TALUS_HEARTS_CASCADE};
    talus_hearts_summary summary;
    talus_hearts_move move = 0;
    if (talus_hearts_summarise(&summary, &view, ctx) == TALUS_OK &&
        (talus_hearts_choose(&move, &view, &cascade, 0, ctx) != TALUS_OK ||
         !(move & summary.legal))) {
        abort();
    }
}

/* As the letters of a real table, or the result of a hand; then a card is corrected. */
static void read_table(const char *text, talus_ctx *ctx)
{
    talus_hearts_setup setup = {.real_table = true};
    talus_hearts_rules_init(&setup.rules, TALUS_HEARTS_COMPLEX);
    talus_hearts_record record = {.opponents.level = 1};
    if (talus_hearts_game_new(&record.game, &setup, ctx) != TALUS_OK) {
        abort();
    }
    if (talus_hearts_moves_parse(record.game, text, ctx) == TALUS_OK ||
        talus_hearts_game_enter_result(record.game, text, ctx) == TALUS_OK) {
        const size_t length = strlen(text);
        unsigned hand = 0;
        char *written = NULL;
        talus_hearts_record again = {0};
        const talus_status status =
            talus_hearts_game_correct(record.game, &hand, length % 64,
                                      (talus_hearts_card)text[length / 2] % 64, ctx);
        if ((status != TALUS_OK && status != TALUS_ERR_INPUT) ||
            talus_hearts_record_format(&written, &record, ctx) != TALUS_OK ||
            talus_hearts_record_parse(&again, written, strlen(written), ctx) !=
                TALUS_OK) {
            abort();
        }
        free(written);
        talus_hearts_game_free(again.game);
    }
    talus_hearts_game_free(record.game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_hearts_setup setup = {.seed = 1};
    talus_hearts_rules_init(&setup.rules, TALUS_HEARTS_STANDARD);
    char *text = strndup((const char *)data, size);
    talus_hearts_game *game = NULL;
    if (!text || talus_hearts_game_new(&game, &setup, &ctx) != TALUS_OK) {
        abort();
    }
    size_t steps = 0;
    if (talus_hearts_moves_parse(game, text, &ctx) != TALUS_OK) {
        talus_hearts_game_steps(&steps, game);
    }
    talus_hearts_score totals[TALUS_HEARTS_SEATS];
    if (steps > 0 || (talus_hearts_totals_parse(totals, text, &ctx) == TALUS_OK &&
                      abs(totals[0].re) > TALUS_HEARTS_MAX_TOTAL)) {
        abort();
    }
    talus_hearts_model *model = NULL;
    if (talus_hearts_model_parse(&model, data, size, &setup.rules, &ctx) == TALUS_OK) {
        talus_hearts_model_free(model);
    }
    read_record((const char *)data, size, &ctx);
    read_table(text, &ctx);
    read_position(text, &setup.rules, &ctx);
    talus_hearts_game_free(game);
    free(text);
    return 0;
}

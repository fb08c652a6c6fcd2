/* Several moves at once: as people type them, and packed into letters. */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "engines/hearts/cards.h"

/* The 52 cards in order, and then the two ways to score a moon. */
static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz01";

static talus_hearts_phase phase_of(const talus_hearts_game *game)
{
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    return view.phase;
}

/* On failure, takes back every move after the first `step_count`. */
static talus_status all_or_none(talus_status status, talus_hearts_game *game,
                                size_t step_count)
{
    if (status != TALUS_OK) {
        talus_hearts_game_rewind(game, step_count);
    }
    return status;
}

talus_status talus_hearts_game_type(talus_hearts_game *game, const char *text,
                                    talus_ctx *ctx)
{
    const talus_hearts_phase phase = phase_of(game);
    if (phase != TALUS_HEARTS_PLAY) {
        talus_hearts_move move = 0;
        TALUS_TRY(phase == TALUS_HEARTS_OVER
                      ? TALUS_OK
                      : talus_hearts_move_parse(&move, phase, text, ctx));
        return talus_hearts_game_move(game, move, ctx);
    }
    size_t step_count = 0;
    talus_hearts_game_steps(&step_count, game);
    talus_hearts_card cards[DECK];
    unsigned count = 0;
    talus_status status = talus_hearts_sequence_parse(cards, &count, text, ctx);
    if (status == TALUS_OK && count == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "name a card, as in QS");
    }
    for (unsigned i = 0; i < count && status == TALUS_OK; i++) {
        status = phase_of(game) == TALUS_HEARTS_PLAY
                     ? talus_hearts_game_move(game, only(cards[i]), ctx)
                     : talus_fail(ctx, TALUS_ERR_INPUT,
                                  "%s comes after the last card of the hand",
                                  talus_hearts_card_format(cards[i]).text);
    }
    return all_or_none(status, game, step_count);
}

talus_status talus_hearts_moves_format(char **text, const talus_hearts_game *game,
                                       size_t step_count, talus_ctx *ctx)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    talus_buffer packed = {0};
    for (size_t i = 0; i < count && i < step_count; i++) {
        if (steps[i].phase == TALUS_HEARTS_MOON) {
            talus_buffer_add_char(&packed, letters[DECK + steps[i].move]);
            continue;
        }
        for (uint64_t rest = steps[i].move; rest; rest &= rest - 1) {
            talus_buffer_add_char(&packed, letters[deck_index(talus_lowest_bit(rest))]);
        }
    }
    char *result = packed.failed ? NULL : strdup(talus_buffer_text(&packed));
    talus_buffer_clear(&packed);
    if (!result) {
        return talus_fail_memory(ctx, "the moves");
    }
    *text = result;
    return TALUS_OK;
}

/* Makes one move, and moves `*cursor` past its letters. */
static talus_status unpack_move(talus_hearts_game *game, const char **cursor,
                                talus_ctx *ctx)
{
    const talus_hearts_phase phase = phase_of(game);
    const bool is_moon = phase == TALUS_HEARTS_MOON;
    talus_hearts_move move = 0;
    for (unsigned left = phase == TALUS_HEARTS_PASS ? PASSED : 1; left > 0 && **cursor;
         left--) {
        const char *letter = strchr(letters, *(*cursor)++);
        if (!letter || (letter - letters >= DECK) != is_moon) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "it stands for no move here");
        }
        const unsigned index = (unsigned)(letter - letters);
        move |= is_moon ? index - DECK : only(card_at(index));
    }
    return talus_hearts_game_move(game, move, ctx);
}

talus_status talus_hearts_moves_parse(talus_hearts_game *game, const char *text,
                                      talus_ctx *ctx)
{
    size_t step_count = 0;
    talus_hearts_game_steps(&step_count, game);
    talus_status status = TALUS_OK;
    for (const char *cursor = text; *cursor && status == TALUS_OK;) {
        status = unpack_move(game, &cursor, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "letter %td", cursor - text);
        }
    }
    return all_or_none(status, game, step_count);
}

/* Several moves at once: as people type them, and packed into letters. */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "engines/hearts/result.h"

/* The 52 cards in order, and then the two ways to score a moon. */
static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz01";

/* The result of a hand is this sign, and a letter for each four of its low 32 bits. */
#define RESULT_SIGN '_'
enum {
    RESULT_LETTERS = 8
};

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

talus_status talus_hearts_game_enter_result(talus_hearts_game *game, const char *text,
                                            talus_ctx *ctx)
{
    const talus_hearts_setup *setup = talus_hearts_game_setup(game);
    if (!setup->real_table) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a hand that talus dealt must be played out");
    }
    talus_hearts_move result = 0;
    TALUS_TRY(talus_hearts_result_parse(&result, text, &setup->rules, ctx));
    return talus_hearts_game_move(game, result, ctx);
}

static void pack_step(talus_buffer *packed, const talus_hearts_step *step)
{
    if (step->phase == TALUS_HEARTS_MOON || step->phase == TALUS_HEARTS_LEAD) {
        talus_buffer_add_char(
            packed, letters[(step->phase == TALUS_HEARTS_MOON ? DECK : 0) + step->move]);
    } else if (step->phase == TALUS_HEARTS_OVER) {
        talus_buffer_add_char(packed, RESULT_SIGN);
        for (unsigned i = 0; i < RESULT_LETTERS; i++) {
            talus_buffer_add_char(packed, letters[step->move >> 4 * i & 15]);
        }
    } else {
        for (uint64_t rest = step->move; rest; rest &= rest - 1) {
            talus_buffer_add_char(packed, letters[deck_index(talus_lowest_bit(rest))]);
        }
    }
}

talus_status talus_hearts_moves_format(char **text, const talus_hearts_game *game,
                                       size_t step_count, talus_ctx *ctx)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    talus_buffer packed = {0};
    for (size_t i = 0; i < count && i < step_count; i++) {
        pack_step(&packed, &steps[i]);
    }
    char *result = packed.failed ? NULL : strdup(talus_buffer_text(&packed));
    talus_buffer_clear(&packed);
    if (!result) {
        return talus_fail_memory(ctx, "the moves");
    }
    *text = result;
    return TALUS_OK;
}

static talus_status unpack_result(talus_hearts_game *game, const char **cursor,
                                  talus_ctx *ctx)
{
    talus_hearts_move move = RESULT_MARK;
    (*cursor)++;
    for (unsigned i = 0; i < RESULT_LETTERS; i++) {
        const char *letter = memchr(letters, **cursor, 16);
        if (!letter) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "the result of a hand is cut short");
        }
        move |= (uint64_t)(letter - letters) << 4 * i;
        (*cursor)++;
    }
    return talus_hearts_game_move(game, move, ctx);
}

/* Makes one move, and moves `*cursor` past its letters. */
static talus_status unpack_move(talus_hearts_game *game, const char **cursor,
                                talus_ctx *ctx)
{
    const talus_hearts_phase phase = phase_of(game);
    const bool is_moon = phase == TALUS_HEARTS_MOON;
    talus_hearts_move move = 0;
    const unsigned size = phase == TALUS_HEARTS_DEAL      ? RANKS
                          : phase <= TALUS_HEARTS_RECEIVE ? PASSED
                                                          : 1;
    for (unsigned left = size; left > 0 && **cursor; left--) {
        const char *letter = strchr(letters, *(*cursor)++);
        if (!letter || (letter - letters >= DECK) != is_moon) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "it stands for no move here");
        }
        const unsigned index = (unsigned)(letter - letters);
        move |= is_moon                      ? index - DECK
                : phase == TALUS_HEARTS_LEAD ? index
                                             : only(card_at(index));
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
        status =
            (*cursor == RESULT_SIGN ? unpack_result : unpack_move)(game, &cursor, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "letter %td", cursor - text);
        }
    }
    return all_or_none(status, game, step_count);
}

/* Putting right a card that was entered wrongly at a real table. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/hearts/cards.h"

static bool names_cards(const talus_hearts_step *step)
{
    return step->phase <= TALUS_HEARTS_RECEIVE || step->phase == TALUS_HEARTS_PLAY;
}

/* The hand, from 1, in which a card was last entered; 0 if in none. */
static unsigned last_hand_played(const talus_hearts_step *steps, size_t count)
{
    while (count-- > 0) {
        if (names_cards(&steps[count])) {
            return steps[count].hand + 1;
        }
    }
    return 0;
}

/*
 * The two cards trade places. The viewer's own cards stand, unless the wrong card is one
 * of them and the right card is not. Returns whether the hand named the wrong card.
 */
static bool trade(talus_hearts_step *steps, size_t count, unsigned hand, uint64_t wrong,
                  uint64_t right)
{
    uint64_t mine = 0;
    uint64_t named = 0;
    for (talus_hearts_step *step = steps; step < steps + count; step++) {
        if (step->hand + 1 == hand && names_cards(step)) {
            named |= step->move;
            mine |= step->phase <= TALUS_HEARTS_RECEIVE ? step->move : 0;
        }
    }
    for (talus_hearts_step *step = steps; step < steps + count; step++) {
        const bool may_change =
            step->phase == TALUS_HEARTS_PLAY ||
            (mine & wrong && (step->phase == TALUS_HEARTS_PASS || !(mine & right)));
        if (step->hand + 1 == hand && names_cards(step) && may_change &&
            talus_bit_count(step->move & (wrong | right)) == 1) {
            step->move ^= wrong | right;
        }
    }
    return named & wrong;
}

/* A moon may be undone by the correction, and then its choice is dropped. */
static talus_status play_again(talus_hearts_game *game, const talus_hearts_step *steps,
                               size_t count, talus_ctx *ctx)
{
    talus_hearts_game_rewind(game, 0);
    for (const talus_hearts_step *step = steps; step < steps + count; step++) {
        talus_hearts_view view;
        talus_hearts_game_view(&view, game, 0);
        if (step->phase == view.phase || step->phase == TALUS_HEARTS_OVER) {
            TALUS_TRY(talus_hearts_game_move(game, step->move, ctx));
        } else if (step->phase != TALUS_HEARTS_MOON && step->phase != TALUS_HEARTS_LEAD) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s; take back the later moves first",
                              view.phase == TALUS_HEARTS_OVER ? "the game ends sooner"
                              : view.phase == TALUS_HEARTS_MOON
                                  ? "the moon is shot"
                                  : "another player holds 2C");
        }
    }
    return TALUS_OK;
}

talus_status talus_hearts_game_correct(talus_hearts_game *game, unsigned *hand,
                                       talus_hearts_card wrong, talus_hearts_card right,
                                       talus_ctx *ctx)
{
    if (!talus_hearts_game_setup(game)->real_table || wrong >= CARD_SLOTS ||
        right >= CARD_SLOTS ||
        talus_bit_count((only(wrong) | only(right)) & ALL_CARDS) != 2) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a correction puts one card in place of another, at a real table");
    }
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    talus_hearts_step *before = calloc(2 * count + 1, sizeof *before);
    if (!before) {
        return talus_fail_memory(ctx, "the moves");
    }
    talus_hearts_step *after = before + count;
    for (size_t i = 0; i < count; i++) {
        before[i] = after[i] = steps[i];
    }
    const unsigned chosen = *hand ? *hand : last_hand_played(steps, count);
    talus_status status = TALUS_OK;
    if (!trade(after, count, chosen, only(wrong), only(right))) {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "%s has not been entered in hand %u",
                            talus_hearts_card_format(wrong).text, chosen + !chosen);
    } else if ((status = play_again(game, after, count, ctx)) != TALUS_OK) {
        talus_place_message(ctx, "with %s for %s", talus_hearts_card_format(right).text,
                            talus_hearts_card_format(wrong).text);
        /* These moves were made before, and the room for them is still there. */
        const talus_status restored = play_again(game, before, count, &(talus_ctx){0});
        status = restored == TALUS_OK ? status : restored;
    } else {
        *hand = chosen;
    }
    free(before);
    return status;
}

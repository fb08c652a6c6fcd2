/* What is typed at a real table: cards, corrections and the results of hands. */
#include "commands/hearts/hearts.h"

#include <string.h>

#include "base/letters.h"

#define BLANKS " \t"

const char *talus_hearts_next_line(const char **cursor, talus_arena *arena)
{
    for (;;) {
        const char *line = *cursor + strspn(*cursor, BLANKS ";\r\n");
        const size_t length = strcspn(line, "#;\r\n");
        *cursor = line + (*line == '#' ? strcspn(line, "\r\n") : length);
        if (*line != '#') {
            return length ? talus_arena_printf(arena, "%.*s", (int)length, line) : NULL;
        }
    }
}

/* `words` are two cards, and perhaps the number of a hand. */
static talus_status correct(const char **notice, talus_hearts_game *game,
                            const char *words, talus_arena *arena, talus_ctx *ctx)
{
    const char *mark = strchr(words, '@');
    const char *number = mark ? mark + 1 + strspn(mark + 1, BLANKS) : "";
    const size_t digits = talus_leading_digits(number);
    unsigned hand = 0;
    for (size_t i = 0; i < digits && hand <= TALUS_HEARTS_MAX_HANDS; i++) {
        hand = 10 * hand + (unsigned)(number[i] - '0');
    }
    talus_hearts_card cards[TALUS_HEARTS_DECK];
    unsigned count = 0;
    TALUS_TRY(talus_hearts_sequence_parse(
        cards, &count, talus_arena_printf(arena, "%.*s", (int)strcspn(words, "@"), words),
        ctx));
    if (count != 2 ||
        (mark && (hand == 0 || number[digits + strspn(number + digits, BLANKS)]))) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "name the wrong card and then the right one, as in \"fix 7C "
                          "9C\", or \"fix 7C 9C @2\" for hand 2");
    }
    TALUS_TRY(talus_hearts_game_correct(game, &hand, cards[0], cards[1], ctx));
    *notice = talus_arena_printf(arena, "In hand %u, %s now stands where %s was entered.",
                                 hand, talus_hearts_card_format(cards[1]).text,
                                 talus_hearts_card_format(cards[0]).text);
    return TALUS_OK;
}

talus_status talus_hearts_enter_line(const char **notice, talus_hearts_game *game,
                                     const char *line, talus_arena *arena, talus_ctx *ctx)
{
    const size_t length = strcspn(line, BLANKS);
    const char *word = talus_arena_printf(arena, "%.*s", (int)length, line);
    if (talus_text_equal_folded(word, "fix")) {
        return correct(notice, game, line + length, arena, ctx);
    }
    return talus_text_equal_folded(word, "took")
               ? talus_hearts_game_enter_result(game, line + length, ctx)
               : talus_hearts_game_type(game, line, ctx);
}

/* The first byte picks a game; each line after it is a throw, a choice or a position. */
#include <stdlib.h>
#include <string.h>
#include <talus/dice/play.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"skunk",   "farkle",       "zombie-dice",
                                        "yahtzee", "shut-the-box", "hog"};
    static talus_dice_rules *games[TALUS_COUNT(names)];
    talus_ctx ctx = {0};
    const size_t pick = size > 0 ? data[0] % TALUS_COUNT(names) : 0;
    char *text = calloc(size + 2, 1);
    if (!text || (!games[pick] && talus_dice_rules_builtin(&games[pick], names[pick],
                                                           NULL, 0, &ctx) != TALUS_OK)) {
        abort();
    }
    memcpy(text, data, size);
    talus_dice_state state =
        talus_dice_begin(games[pick], (unsigned)games[pick]->game.players);
    for (char *line = text + 1; *line && !state.standing.is_over;) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end != '\0');
        *end = '\0';
        talus_dice_throw thrown;
        talus_dice_choice choice;
        if (*line == '@' || *line == '#') {
            const talus_dice_position told = {.dice = *line == '@' ? line + 1 : NULL,
                                              .used = *line == '#' ? line + 1 : NULL};
            if (talus_dice_state_at(&state, games[pick], &told, &ctx) != TALUS_OK) {
                break;
            }
        } else if (state.throw_due &&
                   talus_dice_throw_parse(&thrown, &state, line, &ctx) == TALUS_OK) {
            talus_dice_land(&state, &thrown);
        } else if (talus_dice_choice_parse(&choice, &state, line, &ctx) == TALUS_OK) {
            talus_dice_choose(&state, choice);
        }
        line = next;
    }
    free(text);
    return 0;
}

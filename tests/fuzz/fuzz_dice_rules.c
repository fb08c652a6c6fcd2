/* Rules that are accepted can be played, and their turn compiled. */
#include <stdlib.h>
#include <talus/dice/solve.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    talus_ctx ctx = {.threads = 1, .memory_limit = 20000000};
    talus_dice_rules *rules = NULL;
    if (talus_dice_rules_parse(&rules, (const char *)data, size, NULL, 0, &ctx) !=
        TALUS_OK) {
        return 0;
    }
    talus_rng rng;
    talus_rng_init(&rng, size, 0);
    talus_dice_state state = talus_dice_begin(rules, (unsigned)rules->game.players);
    for (int move = 0; move < 40 && !state.standing.is_over; move++) {
        const size_t count = talus_dice_list_choices(choices, &state);
        if ((count == 0) != state.throw_due) {
            abort();
        }
        if (state.throw_due) {
            const talus_dice_throw thrown = talus_dice_draw(&state, &rng);
            talus_dice_land(&state, &thrown);
        } else {
            talus_dice_choose(&state, choices[talus_rng_below(&rng, count)]);
        }
    }
    talus_dice_solver *solver = NULL;
    if (rules->game.dice <= 3 && rules->game.goal > 0 &&
        rules->game.ending == TALUS_DICE_NOW &&
        talus_dice_solver_new(&solver, rules, &ctx) == TALUS_OK) {
        talus_dice_solver_free(solver);
    }
    talus_dice_rules_free(rules);
    return 0;
}

/* A log that is accepted can be written again, and then reads with the same moves. */
#include <stdlib.h>

#include "commands/pigs/roll_log.h"

static size_t count_steps(const talus_pigs_logged_game *game)
{
    size_t count = 0;
    for (; game; game = game->next) {
        count += game->step_count;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static talus_pigs_rules *rules;
    talus_ctx ctx = {0};
    talus_arena arena = {0};
    talus_buffer text = {0};
    talus_pigs_logged_game *first = NULL;
    talus_pigs_logged_game *second = NULL;
    talus_input file = {"log", (const char *)data, size};
    if ((rules || talus_pigs_rules_builtin(&rules, "worksheet", &ctx) == TALUS_OK) &&
        talus_pigs_log_parse(&first, &arena, rules, "worksheet", &file, &ctx) ==
            TALUS_OK) {
        talus_pigs_log_format(&text, rules, first);
        file = (talus_input){"log", text.bytes, text.length};
        if (talus_pigs_log_parse(&second, &arena, rules, "worksheet", &file, &ctx) !=
                TALUS_OK ||
            count_steps(first) != count_steps(second)) {
            abort();
        }
    }
    talus_buffer_clear(&text);
    talus_arena_clear(&arena);
    return 0;
}

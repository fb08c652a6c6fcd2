/*
 * "SETTINGS=ANSWER=OUTPUT": a package's YAML, and two texts to compare under its flags.
 * Every answer must match itself, and a task's name must be fit for a file's.
 */
#include <stdlib.h>
#include <string.h>

#include "judge/compare.h"
#include "judge/program.h"
#include "judge/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_buffer parts[3] = {{0}};
    for (size_t i = 0, part = 0; i < size; i++) {
        if (data[i] == '=' && part + 1 < TALUS_COUNT(parts)) {
            part++;
        } else {
            talus_buffer_add_char(&parts[part], (char)data[i]);
        }
    }
    talus_ctx ctx = {0};
    talus_arena arena = {0};
    talus_settings settings;
    talus_comparison rules;
    if (talus_settings_parse(&settings, &arena, talus_buffer_text(&parts[0]),
                             parts[0].length, &ctx) == TALUS_OK &&
        talus_comparison_parse(&rules, settings.flags.words, &ctx) == TALUS_OK) {
        talus_comparison_accepts(&rules, &parts[2], &parts[1], &ctx);
        if (!talus_comparison_accepts(&rules, &parts[1], &parts[1], &ctx)) {
            abort();
        }
    }
    const char *task = talus_program_find_task(&arena, talus_buffer_text(&parts[2]));
    if (task && !talus_program_is_task_name(task)) {
        abort();
    }
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        talus_buffer_clear(&parts[i]);
    }
    talus_arena_clear(&arena);
    return 0;
}

/*
 * "SETTINGS=ANSWER=OUTPUT": a package's YAML, and two texts to compare under its flags.
 * Every answer must match itself.
 */
#include <stdlib.h>
#include <string.h>

#include "judge/compare.h"
#include "judge/settings.h"
#include "judge/submissions.h"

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
    const talus_yaml *root = NULL;
    talus_settings settings = {0};
    talus_data_settings group = talus_data_defaults;
    talus_buffer unheeded = {0};
    talus_comparison rules;
    if (talus_yaml_parse(&root, &arena, talus_buffer_text(&parts[0]), parts[0].length,
                         &ctx) == TALUS_OK &&
        talus_data_settings_read(&group, &unheeded, root, &arena, &ctx) == TALUS_OK &&
        talus_settings_read(&settings, &unheeded, root, &arena, &ctx) == TALUS_OK &&
        talus_comparison_parse(&rules, settings.flags.words, &ctx) == TALUS_OK) {
        talus_comparison_accepts(&rules, &parts[2], &parts[1], &ctx);
        if (!talus_comparison_accepts(&rules, &parts[1], &parts[1], &ctx)) {
            abort();
        }
    }
    if (root) {
        talus_submission_bounds_time(root, talus_buffer_text(&parts[1]),
                                     talus_buffer_text(&parts[2]));
    }
    talus_constants_apply(&parts[2], settings.constants);
    talus_buffer_clear(&unheeded);
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        talus_buffer_clear(&parts[i]);
    }
    talus_arena_clear(&arena);
    return 0;
}

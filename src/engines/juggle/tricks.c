/* The named tricks, from data/juggle/tricks.ini. */
#include "engines/juggle/script.h"

#include <string.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/ini.h"
#include "engines/juggle/result.h"

typedef struct {
    talus_juggle_trick *tricks;
    size_t count;
    talus_arena *arena;
} loader;

static int take_line(void *user, const char *section, const char *key, const char *value)
{
    loader *load = user;
    talus_arena *arena = load->arena;
    if (load->count == 0 || strcmp(load->tricks[load->count - 1].name, section) != 0) {
        if (arena->failed) {
            return 0;
        }
        load->tricks[load->count++] = (talus_juggle_trick){
            .name = talus_arena_text(arena, section),
            .initials = "",
            .pattern = "",
            .hands = "",
            .about = "",
        };
    }
    talus_juggle_trick *trick = &load->tricks[load->count - 1];
    double number = 0;
    if (strcmp(key, "initials") == 0) {
        trick->initials = talus_arena_text(arena, value);
    } else if (strcmp(key, "pattern") == 0) {
        trick->pattern = talus_arena_text(arena, value);
    } else if (strcmp(key, "hands") == 0) {
        trick->hands = talus_arena_printf(arena, "%s%s", trick->hands, value);
    } else if (strcmp(key, "about") == 0) {
        trick->about = talus_arena_text(arena, value);
    } else if (strcmp(key, "bps") == 0 && talus_juggle_read_decimal(&number, &value)) {
        trick->beats_a_second = number;
    } else if (strcmp(key, "beats") == 0 && talus_juggle_read_decimal(&number, &value)) {
        trick->beats = (unsigned)number;
    }
    return 1;
}

talus_juggle_tricks talus_juggle_load_tricks(talus_arena *arena)
{
    const char *text = talus_embedded_find(talus_data_files, "juggle/tricks.ini")->bytes;
    size_t sections = 0;
    for (const char *at = text; *at; at++) {
        sections += *at == '[';
    }
    loader load = {.tricks = talus_arena_allocate(arena, sections, sizeof *load.tricks),
                   .arena = arena};
    if (load.tricks) {
        (void)talus_ini_read_text(text, take_line, &load);
    }
    return (talus_juggle_tricks){load.tricks, load.count};
}

talus_status talus_juggle_tricks_new(talus_juggle_tricks **tricks, talus_ctx *ctx)
{
    talus_juggle_tricks *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the tricks");
    }
    *result = talus_juggle_load_tricks(talus_juggle_result_arena(result));
    const talus_status status = talus_juggle_result_finish(result, TALUS_OK, ctx);
    *tricks = status == TALUS_OK ? result : *tricks;
    return status;
}

void talus_juggle_tricks_free(talus_juggle_tricks *tricks)
{
    talus_juggle_result_free(tricks);
}

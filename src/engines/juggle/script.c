#include "engines/juggle/script.h"

#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    MAX_OBJECTS = 1000
};

const char *talus_juggle_trim(talus_arena *arena, const char *text, size_t length)
{
    const size_t mark = talus_bom_length(text, length);
    text += mark;
    length -= mark;
    while (length > 0 && strchr(" \t\r\n", text[0])) {
        text++;
        length--;
    }
    while (length > 0 && strchr(" \t\r\n", text[length - 1])) {
        length--;
    }
    const char *copy = talus_arena_copy(arena, text, length);
    return copy ? copy : "";
}

bool talus_juggle_read_decimal(double *number, const char **text)
{
    const size_t length = talus_decimal_read(number, *text, SIZE_MAX, '.');
    const bool is_read = length > 0 && *number > -1e30 && *number < 1e30;
    *text += is_read ? length : 0;
    return is_read;
}

static talus_status read_number(double *number, const char *key, const char *value,
                                double least, double most, talus_ctx *ctx)
{
    const char *end = value;
    if (!talus_juggle_read_decimal(number, &end) || *end || *number < least ||
        *number > most) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s must be a number from %g to %g, not \"%.40s\"", key, least,
                          most, value);
    }
    return TALUS_OK;
}

static talus_status apply_setting(talus_juggle_script *script, const char *key,
                                  const char *value, talus_arena *arena, talus_ctx *ctx)
{
    static const char *const cosmetic[] = {
        "body",         "bouncefrac", "border", "camangle", "colors",   "fps",
        "hidejugglers", "height",     "prop",   "propdiam", "slowdown", "showground",
        "squeezebeats", "stereo",     "view",   "width"};
    if (talus_text_equal_folded(key, "pattern")) {
        script->siteswap = value;
    } else if (talus_text_equal_folded(key, "hands")) {
        script->hands = *value ? value : NULL;
    } else if (talus_text_equal_folded(key, "title")) {
        script->title = *value ? value : NULL;
    } else if (talus_text_equal_folded(key, "bps")) {
        return read_number(&script->beats_a_second, "bps", value, TALUS_JUGGLE_SLOWEST,
                           TALUS_JUGGLE_FASTEST, ctx);
    } else if (talus_text_equal_folded(key, "dwell")) {
        return read_number(&script->dwell, "dwell", value, TALUS_JUGGLE_SHORTEST_DWELL,
                           TALUS_JUGGLE_LONGEST_DWELL, ctx);
    } else if (talus_text_equal_folded(key, "gravity")) {
        return read_number(&script->gravity, "gravity", value, 1, 10000, ctx);
    } else {
        for (size_t i = 0; i < TALUS_COUNT(cosmetic); i++) {
            if (talus_text_equal_folded(key, cosmetic[i])) {
                if (!strstr(script->ignored, cosmetic[i])) {
                    script->ignored =
                        talus_arena_printf(arena, "%s%s, ", script->ignored, cosmetic[i]);
                }
                return TALUS_OK;
            }
        }
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "unknown setting \"%.40s\"; use pattern, hands, bps, dwell, "
                          "gravity or title",
                          key);
    }
    return TALUS_OK;
}

/* A part with no key, as in "531;bps=4", is the pattern. */
static talus_status read_settings(talus_juggle_script *script, const char *text,
                                  talus_arena *arena, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    while (*text && status == TALUS_OK) {
        const size_t length = strcspn(text, ";");
        const char *part = talus_juggle_trim(arena, text, length);
        text += length + (text[length] == ';');
        const char *equals = strchr(part, '=');
        if (equals) {
            status = apply_setting(
                script, talus_juggle_trim(arena, part, (size_t)(equals - part)),
                talus_juggle_trim(arena, equals + 1, strlen(equals + 1)), arena, ctx);
        } else if (*part && script->siteswap) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "\"%.40s\" is not a setting such as bps=4", part);
        } else if (*part) {
            script->siteswap = part;
        }
    }
    if (status == TALUS_OK && !script->siteswap) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give a pattern, such as 531");
    }
    return status;
}

talus_status talus_juggle_read(talus_juggle_script *script, const char *text,
                               bool in_routine, talus_arena *arena, talus_ctx *ctx)
{
    *script = (talus_juggle_script){.ignored = ""};
    static const char link[] = "jugglinglab.org/anim?";
    const char *in_link = strstr(text, link);
    TALUS_TRY(read_settings(script, in_link ? in_link + strlen(link) : text, arena, ctx));
    talus_status status = talus_juggle_read_name(script, in_routine, arena, ctx);
    if (status == TALUS_OK && talus_juggle_objects(&script->pattern) > MAX_OBJECTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a pattern may have at most 1,000 objects");
    }
    return status;
}

talus_status talus_juggle_read_valid(talus_juggle_script *script, const char *text,
                                     bool in_routine, talus_arena *arena, talus_ctx *ctx)
{
    talus_status status = talus_juggle_read(script, text, in_routine, arena, ctx);
    if (status == TALUS_OK && !talus_juggle_is_valid(&script->pattern)) {
        talus_juggle_check check = {0};
        talus_juggle_find_collisions(&check, &script->pattern);
        if (arena->failed || check.collision_count == 0) {
            return talus_fail_memory(ctx, "the pattern");
        }
        status = talus_fail(ctx, TALUS_ERR_INPUT,
                            "this is not a valid siteswap: on beat %u more balls land in "
                            "a hand than it throws",
                            check.collisions[0].beat + 1);
    }
    if (status != TALUS_OK && *text) {
        talus_place_message(ctx, "%.40s%s", text, strlen(text) > 40 ? "..." : "");
    }
    return status;
}

talus_status talus_juggle_check_joinable(const talus_juggle_script *a,
                                         const talus_juggle_script *b, talus_ctx *ctx)
{
    const bool by_jugglers = a->pattern.jugglers != b->pattern.jugglers;
    const unsigned first =
        by_jugglers ? a->pattern.jugglers : talus_juggle_objects(&a->pattern);
    const unsigned second =
        by_jugglers ? b->pattern.jugglers : talus_juggle_objects(&b->pattern);
    if (first == second) {
        return TALUS_OK;
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "%.40s has %u %s%s and %.40s has %u, so no throws can join them",
                      a->title ? a->title : a->siteswap, first,
                      by_jugglers ? "juggler" : "object", talus_plural(first),
                      b->title ? b->title : b->siteswap, second);
}

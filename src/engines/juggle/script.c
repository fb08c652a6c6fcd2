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

void talus_juggle_skip(const char **text, const char *letters)
{
    while (**text && (talus_is_space(**text) || strchr(letters, **text))) {
        ++*text;
    }
}

bool talus_juggle_starts_as(const char *text, const char *start)
{
    for (; *start && talus_to_lower(*text) == *start; start++) {
        text++;
    }
    return !*start;
}

static void add_setting(const talus_juggle_setting **settings,
                        talus_juggle_setting setting, talus_arena *arena)
{
    setting.earlier = *settings;
    const talus_juggle_setting *kept = talus_arena_copy(arena, &setting, sizeof setting);
    *settings = kept ? kept : *settings;
}

/* Moves past one part. If it has no "=", its key is NULL. */
static talus_juggle_setting next_setting(const char **text, talus_arena *arena)
{
    const char *part = *text;
    const size_t length = strcspn(part, ";");
    const size_t key = strcspn(part, ";=");
    *text += length + (part[length] == ';');
    return key == length
               ? (talus_juggle_setting){.value = talus_juggle_trim(arena, part, length)}
               : (talus_juggle_setting){
                     .key = talus_juggle_trim(arena, part, key),
                     .value = talus_juggle_trim(arena, part + key + 1, length - key - 1)};
}

void talus_juggle_split_settings(const talus_juggle_setting **settings, const char *text,
                                 talus_arena *arena)
{
    while (*text) {
        const talus_juggle_setting setting = next_setting(&text, arena);
        if (setting.key) {
            add_setting(settings, setting, arena);
        }
    }
}

const char *talus_juggle_setting_text(const talus_juggle_setting *settings,
                                      const char *key)
{
    while (settings && !talus_text_equal_folded(settings->key, key)) {
        settings = settings->earlier;
    }
    return settings && *settings->value ? settings->value : NULL;
}

talus_status talus_juggle_setting_number(double *number,
                                         const talus_juggle_setting *settings,
                                         const char *key, double least, double most,
                                         talus_ctx *ctx)
{
    const char *text = talus_juggle_setting_text(settings, key);
    if (text &&
        (!talus_decimal_parse(number, text) || *number < least || *number > most)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s must be a number from %g to %g, not \"%.40s\"", key, least,
                          most, text);
    }
    return TALUS_OK;
}

talus_status talus_juggle_setting_truth(bool *truth, const talus_juggle_setting *settings,
                                        const char *key, talus_ctx *ctx)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    const char *text = talus_juggle_setting_text(settings, key);
    for (size_t i = 0; text && i < TALUS_COUNT(words); i++) {
        if (talus_text_equal_folded(text, words[i])) {
            *truth = i % 2;
            return TALUS_OK;
        }
    }
    return text ? talus_fail(ctx, TALUS_ERR_INPUT,
                             "%s must be true or false, not \"%.40s\"", key, text)
                : TALUS_OK;
}

/* Gives it the key that Juggling Lab uses today. */
static talus_status recognise(talus_juggle_setting *setting, talus_ctx *ctx)
{
    static const char *const used[] = {
        "pattern",      "title",       "hands",      "body",         "bps",
        "dwell",        "gravity",     "bouncefrac", "squeezebeats", "prop",
        "propdiam",     "colors",      "hss",        "handspec",     "hold",
        "dwellmax",     "jml",         "camangle",   "slowdown",     "showground",
        "hidejugglers", "width",       "height",     "dratio",       "throwx",
        "catchx",       "rightthrowx", "leftthrowx", "rightcatchx",  "leftcatchx",
        "view",         "redirect"};
    static const char *const ignored[] = {"avatar",      "border", "bouncesound",
                                          "catchsound",  "fps",    "mousepause",
                                          "startpaused", "stereo"};
    static const char *const renamed[][2] = {
        {"tps", "bps"}, {"g", "gravity"}, {"balldiam", "propdiam"}, {"color", "colors"}};
    talus_suggestion suggestion = {.word = setting->key};
    for (size_t i = 0; i < TALUS_COUNT(renamed); i++) {
        if (talus_text_equal_folded(setting->key, renamed[i][0])) {
            suggestion.word = renamed[i][1];
        }
    }
    for (size_t i = 0; i < TALUS_COUNT(used) + TALUS_COUNT(ignored); i++) {
        const char *key =
            i < TALUS_COUNT(used) ? used[i] : ignored[i - TALUS_COUNT(used)];
        if (talus_text_equal_folded(suggestion.word, key)) {
            setting->key = key;
            setting->is_ignored = i >= TALUS_COUNT(used) &&
                                  !talus_text_equal_folded(setting->value, "false");
            return TALUS_OK;
        }
        talus_suggestion_offer(&suggestion, key);
    }
    return talus_fail(
        ctx, TALUS_ERR_INPUT, "unknown setting \"%.40s\"; %s%s", setting->key,
        talus_suggestion_is_close(&suggestion)
            ? "the nearest is "
            : "the usual ones are pattern, hands, body, prop, dwell and ",
        talus_suggestion_is_close(&suggestion) ? suggestion.nearest : "bps");
}

/* A part with no key, as in "531;bps=4", is the pattern. */
static talus_status add_settings(talus_juggle_script *script, const char *text,
                                 talus_arena *arena, talus_ctx *ctx)
{
    while (*text) {
        talus_juggle_setting setting = next_setting(&text, arena);
        if (setting.key) {
            TALUS_TRY(recognise(&setting, ctx));
        } else if (!*setting.value) {
            continue;
        } else if (talus_juggle_setting_text(script->settings, "pattern")) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "\"%.40s\" is not a setting such as bps=4", setting.value);
        } else {
            setting.key = "pattern";
        }
        add_setting(&script->settings, setting, arena);
    }
    return TALUS_OK;
}

talus_status talus_juggle_read_settings(talus_juggle_script *script, const char *text,
                                        talus_arena *arena, talus_ctx *ctx)
{
    *script = (talus_juggle_script){0};
    const char *jml = NULL;
    if (talus_juggle_is_jml(text)) {
        jml = text;
    } else {
        const char *linked = talus_juggle_open_link(text, arena);
        TALUS_TRY(add_settings(script, linked ? linked : text, arena, ctx));
        const char *packed = talus_juggle_setting_text(script->settings, "jml");
        TALUS_TRY(packed ? talus_juggle_unpack_jml(&jml, packed, arena, ctx) : TALUS_OK);
    }
    if (jml) {
        const char *settings = "";
        TALUS_TRY(talus_juggle_open_jml(&script->jml, &settings, jml, arena, ctx));
        TALUS_TRY(add_settings(script, settings, arena, ctx));
    }
    script->siteswap = talus_juggle_setting_text(script->settings, "pattern");
    script->title = talus_juggle_setting_text(script->settings, "title");
    script->hands = talus_juggle_setting_text(script->settings, "hands");
    return script->siteswap || script->jml
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT, "give a pattern, such as 531");
}

talus_status talus_juggle_read(talus_juggle_script *script, const char *text,
                               bool in_routine, talus_arena *arena, talus_ctx *ctx)
{
    TALUS_TRY(talus_juggle_read_settings(script, text, arena, ctx));
    if (script->jml) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "this pattern is JML, which gives movements and no siteswap, so it "
            "can only be animated, and by itself");
    }
    TALUS_TRY(talus_juggle_read_name(script, in_routine, arena, ctx));
    return talus_juggle_objects(&script->pattern) <= MAX_OBJECTS
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_LIMIT,
                            "a pattern may have at most 1,000 objects");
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

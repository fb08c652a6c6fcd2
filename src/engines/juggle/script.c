#include "engines/juggle/script.h"

#include <string.h>

#include "base/context.h"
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
    const char *at = *text;
    const double sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    double digits = 0;
    double scale = 1;
    size_t count = 0;
    for (bool has_point = false; talus_is_digit(*at) || (*at == '.' && !has_point);
         at++) {
        if (*at == '.') {
            has_point = true;
        } else {
            digits = digits * 10 + (*at - '0');
            scale *= has_point ? 10 : 1;
            count++;
        }
    }
    if (count == 0 || count > 30) {
        return false;
    }
    *number = sign * digits / scale;
    *text = at;
    return true;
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

static const char *next_letter(const char *text)
{
    while (*text && !talus_is_digit(*text) && !talus_is_letter(*text)) {
        text++;
    }
    return text;
}

/* Whatever the letter case, spaces and apostrophes. */
static bool is_same_name(const char *a, const char *b)
{
    for (a = next_letter(a), b = next_letter(b); *a && (*a | 0x20) == (*b | 0x20);) {
        a = next_letter(a + 1);
        b = next_letter(b + 1);
    }
    return !*a && !*b;
}

static void adopt_trick(talus_juggle_script *script, const talus_juggle_trick *trick)
{
    script->siteswap = trick->pattern;
    script->beats = trick->beats;
    script->title = script->title ? script->title : trick->name;
    script->hands = script->hands ? script->hands : trick->hands;
    if (script->beats_a_second == 0) {
        script->beats_a_second = trick->beats_a_second;
    }
}

/* Small letters are throws too, but nobody means throws above 20 that collide. */
static bool is_meant_as_name(const talus_suggestion *suggestion,
                             const talus_juggle_pattern *pattern)
{
    const char *word = suggestion->word;
    return strlen(word) >= 4 && !word[strspn(word, "abcdefghijklmnopqrstuvwxyz ")] &&
           (strpbrk(word, "lmnopqrstuvwxyz") || talus_suggestion_is_close(suggestion)) &&
           !(pattern && talus_juggle_is_valid(pattern));
}

talus_status talus_juggle_read(talus_juggle_script *script, const char *text,
                               bool in_routine, talus_arena *arena, talus_ctx *ctx)
{
    *script = (talus_juggle_script){.ignored = ""};
    talus_status status = read_settings(script, text, arena, ctx);
    if (status != TALUS_OK) {
        return status;
    }
    const talus_juggle_tricks known = talus_juggle_load_tricks(arena);
    const char *word = script->siteswap;
    talus_suggestion suggestion = {.word = word};
    for (size_t i = 0; i < known.trick_count; i++) {
        const talus_juggle_trick *trick = &known.tricks[i];
        const bool has_initials = in_routine
                                      ? talus_text_equal_folded(word, trick->initials)
                                      : strcmp(word, trick->initials) == 0;
        if (is_same_name(word, trick->name) || (*word && has_initials)) {
            adopt_trick(script, trick);
        }
        talus_suggestion_offer(&suggestion, trick->name);
    }
    status = talus_juggle_parse(&script->pattern, script->siteswap, arena, ctx);
    const bool is_capitalised = talus_is_upper(word[0]) && word[1] >= 'a';
    if (status == TALUS_OK
            ? is_meant_as_name(&suggestion, &script->pattern)
            : status == TALUS_ERR_INPUT &&
                  (is_capitalised || is_meant_as_name(&suggestion, NULL))) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no trick is called \"%.40s\"; %s %s",
                          word,
                          talus_suggestion_is_close(&suggestion)
                              ? "the nearest is"
                              : "give a siteswap, or a known trick such as",
                          suggestion.nearest ? suggestion.nearest : "");
    }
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

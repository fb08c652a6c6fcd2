/* The settings that change how a performance looks, and not how it moves. */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/juggle/show.h"

void talus_juggle_note_ignored(talus_juggle_performance *plan, const char *name)
{
    const char *before = plan->show.ignored ? plan->show.ignored : "";
    if (!strstr(before, name)) {
        plan->show.ignored =
            talus_arena_printf(plan->arena, "%s%s%s", before, *before ? ", " : "", name);
    }
}

bool talus_juggle_read_prop(talus_juggle_performance *plan, talus_juggle_prop *prop,
                            const char *name)
{
    static const char *const names[] = {"ball", "club", "ring", "square", "image"};
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        if (talus_text_equal_folded(name, names[i])) {
            prop->kind =
                i <= TALUS_JUGGLE_SQUARE ? (talus_juggle_prop_kind)i : TALUS_JUGGLE_BALL;
            if (i > TALUS_JUGGLE_SQUARE) {
                talus_juggle_note_ignored(plan, "an image as a prop");
            }
            return true;
        }
    }
    return false;
}

/* A name, or red, green and blue to 255 and perhaps an opacity; in braces or not. */
bool talus_juggle_read_colour(int32_t *colour, const char **text)
{
    static const struct {
        const char *name;
        int32_t value;
    } names[] = {{"black", 0x000000},      {"blue", 0x0000FF},   {"cyan", 0x00FFFF},
                 {"gray", 0x808080},       {"grey", 0x808080},   {"green", 0x00FF00},
                 {"magenta", 0xFF00FF},    {"orange", 0xFFA000}, {"pink", 0xFF90D0},
                 {"red", 0xFF0000},        {"yellow", 0xFFFF00}, {"white", 0xFFFFFF},
                 {"transparent", 0xFFFFFF}};
    char word[16] = {0};
    talus_juggle_skip(text, "{");
    for (size_t i = 0; talus_is_letter(**text) && i + 1 < sizeof word; i++) {
        word[i] = *(*text)++;
    }
    *colour = -1;
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        *colour = talus_text_equal_folded(word, names[i].name) ? names[i].value : *colour;
    }
    double part = 0;
    int32_t value = 0;
    for (unsigned i = 0; !*word && i < 4 && talus_juggle_read_decimal(&part, text) &&
                         part >= 0 && part <= 255;
         i++) {
        value = i < 3 ? value << 8 | (int32_t)part : value;
        *colour = i >= 2 ? value : -1;
        talus_juggle_skip(text, ",");
    }
    talus_juggle_skip(text, "}");
    return *colour >= 0;
}

/* "mixed" and "orbits" ask for what talus does anyway. */
static talus_status read_colours(talus_juggle_performance *plan, const char *text,
                                 talus_ctx *ctx)
{
    if (!text || talus_text_equal_folded(text, "mixed") ||
        talus_text_equal_folded(text, "orbits")) {
        return TALUS_OK;
    }
    TALUS_TRY(talus_juggle_expand_repeats(&text, text, "colors", plan->arena, ctx));
    for (unsigned i = 0, given = 0; i < plan->show.balls; i++) {
        const char *at = text;
        if (!*text && given > 0) {
            plan->props[i].colour = plan->props[i - given].colour;
        } else if (talus_juggle_read_colour(&plan->props[i].colour, &text)) {
            given++;
        } else {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "colors, at \"%.20s\": expected one such as {red} or {255,140,0}", at);
        }
    }
    return TALUS_OK;
}

/* Such as "(30,80)". Returns how many there are, or more than `most` if it is no list. */
static size_t read_numbers(double *numbers, size_t most, const char *text)
{
    size_t count = 0;
    talus_juggle_skip(&text, "({");
    while (count < most && talus_juggle_read_decimal(&numbers[count], &text)) {
        count++;
        talus_juggle_skip(&text, ",)}");
    }
    return *text ? most + 1 : count;
}

static talus_status read_view(talus_juggle_look *look,
                              const talus_juggle_setting *settings, talus_ctx *ctx)
{
    const char *angles = talus_juggle_setting_text(settings, "camangle");
    const char *hidden = talus_juggle_setting_text(settings, "hidejugglers");
    double numbers[TALUS_JUGGLE_MAX_JUGGLERS] = {0, 90};
    if (angles && read_numbers(numbers, 2, angles) > 2) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "camangle must be one or two angles, as in (30,80)");
    }
    look->has_view = angles != NULL;
    look->turn = remainder(numbers[0], 360);
    look->tilt =
        90 - fmin(fmax(numbers[1], 0), 180); /* that one is measured from overhead */
    const size_t count = hidden ? read_numbers(numbers, TALUS_COUNT(numbers), hidden) : 0;
    for (size_t i = 0; i < count; i++) {
        if (count > TALUS_COUNT(numbers) || numbers[i] < 1 ||
            numbers[i] > TALUS_JUGGLE_MAX_JUGGLERS) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "hidejugglers must list jugglers from 1 to 8, as in (2,3)");
        }
        look->hides[(size_t)numbers[i] - 1] = true;
    }
    const char *ground = talus_juggle_setting_text(settings, "showground");
    if (ground && !talus_text_equal_folded(ground, "auto")) {
        TALUS_TRY(
            talus_juggle_setting_truth(&look->shows_floor, settings, "showground", ctx));
        look->hides_floor = !look->shows_floor;
    }
    TALUS_TRY(
        talus_juggle_setting_number(&look->width, settings, "width", 100, 4000, ctx));
    TALUS_TRY(
        talus_juggle_setting_number(&look->height, settings, "height", 100, 3000, ctx));
    return talus_juggle_setting_number(&look->slowdown, settings, "slowdown", 0.05, 100,
                                       ctx);
}

talus_status talus_juggle_read_look(talus_juggle_performance *plan,
                                    const talus_juggle_script *script, talus_ctx *ctx)
{
    const talus_juggle_setting *settings = script->settings;
    const char *name = talus_juggle_setting_text(settings, "prop");
    talus_juggle_prop prop = {.size = TALUS_JUGGLE_BALL_SIZE, .colour = -1};
    plan->look = (talus_juggle_look){.props = plan->props, .slowdown = 1};
    plan->show.ignored = plan->show.ignored ? plan->show.ignored : "";
    if (name && !talus_juggle_read_prop(plan, &prop, name)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "prop must be ball, club, ring, square or image, not \"%.40s\"",
                          name);
    }
    TALUS_TRY(
        talus_juggle_setting_number(&prop.size, settings, "propdiam", 0.01, 200, ctx));
    for (size_t i = 0; i < TALUS_COUNT(plan->props); i++) {
        plan->props[i] = prop;
    }
    for (const talus_juggle_setting *at = settings; at; at = at->earlier) {
        if (at->is_ignored) {
            talus_juggle_note_ignored(plan, at->key);
        }
    }
    TALUS_TRY(read_colours(plan, talus_juggle_setting_text(settings, "colors"), ctx));
    return read_view(&plan->look, settings, ctx);
}

void talus_juggle_dress_orbits(talus_juggle_performance *plan)
{
    for (unsigned ball = 0; ball < plan->show.balls; ball++) {
        const unsigned orbit = plan->legs[plan->origins[ball].leg].orbit;
        unsigned first = 0;
        while (plan->legs[plan->origins[first].leg].orbit != orbit) {
            first++;
        }
        if (plan->props[ball].colour != plan->props[first].colour) {
            talus_juggle_note_ignored(
                plan, "some colours, as the balls take too long to come home");
        }
        plan->props[ball] = plan->props[first];
    }
}

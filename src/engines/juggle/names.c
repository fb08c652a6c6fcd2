/* Tells a trick's name, such as "Mills" or "5-ball cascade", from a siteswap. */
#include "engines/juggle/script.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    SHORTEST_START = 5 /* of a name, to stand for all of it */
};

/* A trick whose hands suit other numbers of balls: `fewest`, and up from it by `step`. */
typedef struct {
    const char *name;
    unsigned fewest;
    unsigned step;
    bool is_shower; /* its siteswap for n balls is 2n - 1 then 1, and not just n */
} family;

static const family families[] = {
    {"Cascade", 3, 2, false},  {"Reverse Cascade", 3, 2, false},
    {"Fountain", 4, 2, false}, {"Mills Mess", 3, 1, false},
    {"Shower", 2, 1, true},
};

static const char *next_letter(const char *text)
{
    while (*text && !talus_is_digit(*text) && !talus_is_letter(*text)) {
        text++;
    }
    return text;
}

/* Whatever the letter case, spaces and apostrophes. */
static bool starts_name(const char *word, const char *name)
{
    size_t matched = 0;
    word = next_letter(word);
    for (name = next_letter(name); *word && (*word | 0x20) == (*name | 0x20); matched++) {
        word = next_letter(word + 1);
        name = next_letter(name + 1);
    }
    return !*word && (!*name || matched >= SHORTEST_START);
}

/* Moves past "5 ball" or "5-ball" and gives the number, or gives 0. */
static unsigned read_balls(const char **word)
{
    const size_t digits = strspn(*word, "0123456789");
    const char *rest = *word + digits + strspn(*word + digits, " -");
    if (digits < 1 || digits > 2 || !talus_juggle_starts_as(rest, "ball ")) {
        return 0;
    }
    const unsigned balls = (unsigned)strtoul(*word, NULL, 10);
    *word = balls > 0 ? rest + 5 : *word;
    return balls;
}

static const talus_juggle_trick *find_trick(talus_suggestion *suggestion, bool in_routine,
                                            talus_arena *arena)
{
    const talus_juggle_tricks known = talus_juggle_load_tricks(arena);
    const char *word = suggestion->word;
    for (size_t i = 0; i < known.trick_count; i++) {
        const talus_juggle_trick *trick = &known.tricks[i];
        const bool has_initials = in_routine
                                      ? talus_text_equal_folded(word, trick->initials)
                                      : strcmp(word, trick->initials) == 0;
        if (starts_name(word, trick->name) || (*word && has_initials)) {
            return trick;
        }
        talus_suggestion_offer(suggestion, trick->name);
    }
    return NULL;
}

/* Small letters are throws too, but nobody means throws above 20 that collide. */
static bool looks_like_name(const talus_suggestion *suggestion)
{
    const char *word = suggestion->word;
    const char *rest = word + talus_is_upper(*word);
    return strlen(word) >= 4 && !rest[strspn(rest, SMALL_LETTERS " ")] &&
           (strpbrk(rest, "lmnopqrstuvwxyz") || talus_suggestion_is_close(suggestion));
}

static talus_status refuse_name(const talus_suggestion *suggestion, talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_INPUT, "no trick is called \"%.40s\"; %s %s",
                      suggestion->word,
                      talus_suggestion_is_close(suggestion)
                          ? "the nearest is"
                          : "give a siteswap, or a known trick such as",
                      suggestion->nearest ? suggestion->nearest : "");
}

static talus_status read_siteswap(talus_juggle_script *script,
                                  const talus_suggestion *suggestion, talus_arena *arena,
                                  talus_ctx *ctx)
{
    const char *word = script->siteswap;
    const talus_status status = talus_juggle_parse(&script->pattern, word, arena, ctx);
    const bool is_capitalised = talus_is_upper(word[0]) && word[1] >= 'a';
    const bool is_name =
        status == TALUS_OK
            ? looks_like_name(suggestion) && !talus_juggle_is_valid(&script->pattern)
            : status == TALUS_ERR_INPUT &&
                  (is_capitalised || looks_like_name(suggestion));
    return is_name ? refuse_name(suggestion, ctx) : status;
}

static const char *throw_text(unsigned height, talus_arena *arena)
{
    return talus_arena_printf(arena, height < 10 ? "%u" : "{%u}", height);
}

static talus_status change_balls(talus_juggle_trick *trick, unsigned balls,
                                 talus_arena *arena, talus_ctx *ctx)
{
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        const family *kind = &families[i];
        if (strcmp(kind->name, trick->name) != 0) {
            continue;
        }
        if (balls < kind->fewest || (balls - kind->fewest) % kind->step != 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%s takes %u, %u, %u, ... balls, not %u", kind->name,
                              kind->fewest, kind->fewest + kind->step,
                              kind->fewest + 2 * kind->step, balls);
        }
        trick->pattern =
            kind->is_shower
                ? talus_arena_printf(arena, "%s1", throw_text(2 * balls - 1, arena))
                : throw_text(balls, arena);
        trick->name = talus_arena_printf(arena, "%u-ball %s", balls, kind->name);
        trick->beats_a_second = 0;
        return TALUS_OK;
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "%s is known only as %s, not with %u balls",
                      trick->name, trick->pattern, balls);
}

static talus_status adopt_trick(talus_juggle_script *script, talus_juggle_trick trick,
                                unsigned balls, talus_arena *arena, talus_ctx *ctx)
{
    talus_status status = talus_juggle_parse(&script->pattern, trick.pattern, arena, ctx);
    if (status == TALUS_OK && balls > 0 &&
        balls != talus_juggle_objects(&script->pattern)) {
        status = change_balls(&trick, balls, arena, ctx);
        TALUS_THEN(status,
                   talus_juggle_parse(&script->pattern, trick.pattern, arena, ctx));
    }
    script->siteswap = trick.pattern;
    script->beats = trick.beats;
    script->title = script->title ? script->title : trick.name;
    script->hands = script->hands ? script->hands : trick.hands;
    if (script->beats_a_second == 0) {
        script->beats_a_second = trick.beats_a_second;
    }
    return status;
}

talus_status talus_juggle_read_name(talus_juggle_script *script, bool in_routine,
                                    talus_arena *arena, talus_ctx *ctx)
{
    talus_suggestion suggestion = {.word = script->siteswap};
    const unsigned balls = read_balls(&suggestion.word);
    const talus_juggle_trick *trick =
        find_trick(&suggestion, in_routine || balls > 0, arena);
    if (trick) {
        return adopt_trick(script, *trick, balls, arena, ctx);
    }
    return balls > 0 ? refuse_name(&suggestion, ctx)
                     : read_siteswap(script, &suggestion, arena, ctx);
}

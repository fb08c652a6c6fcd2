/* Juggling Lab's siteswap notation. A repeat is expanded by reading its text again. */
#include "engines/juggle/pattern.h"

#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    MAX_NESTING = 20,
    MAX_MULTIPLEX = 35,
    MAX_BOUNCES = 100,
    MAX_REREAD = 2000000 /* bytes, over all repeats */
};

typedef struct {
    const char *text;
    const char *at;
    talus_juggle_pattern *pattern; /* its `cycle` is the beats read so far */
    talus_juggle_hand on_even_beats[TALUS_JUGGLE_MAX_JUGGLERS];
    size_t reread;
    bool passing; /* inside < > */
    bool names_a_hand;
    bool breaks_alternation;
    talus_ctx *ctx;
} reader;

static talus_status refuse(const reader *in, talus_status status, const char *cause)
{
    if (!*in->at) {
        return talus_fail(in->ctx, status, "at the end of the pattern: %s", cause);
    }
    const size_t column = talus_text_width(in->text) - talus_text_width(in->at) + 1;
    const size_t length = talus_utf8_length(in->at, strlen(in->at));
    return talus_fail(in->ctx, status, "at character %zu, \"%.*s\": %s", column,
                      length ? (int)length : 1, in->at, cause);
}

static bool take(reader *in, char letter)
{
    const bool is_next = *in->at == letter;
    in->at += is_next;
    return is_next;
}

/* Text copied from a web page often has no-break spaces. */
static void skip_spaces(reader *in)
{
    in->at = talus_skip_spaces(in->at);
}

static talus_status expect(reader *in, char letter, const char *cause)
{
    skip_spaces(in);
    return take(in, letter) ? TALUS_OK : refuse(in, TALUS_ERR_INPUT, cause);
}

/* A number too large for any limit is read as a million or more. */
static talus_status read_number(unsigned *number, reader *in)
{
    skip_spaces(in);
    if (!talus_is_digit(*in->at)) {
        return refuse(in, TALUS_ERR_INPUT, "expected a number");
    }
    for (*number = 0; talus_is_digit(*in->at); in->at++) {
        if (*number < 1000000) {
            *number = *number * 10 + (unsigned)(*in->at - '0');
        }
    }
    return TALUS_OK;
}

static talus_status read_height(unsigned *height, reader *in)
{
    const char letter = *in->at;
    if (take(in, '{')) {
        const talus_status status = read_number(height, in);
        if (status == TALUS_OK && *height > TALUS_JUGGLE_MAX_THROW) {
            return refuse(in, TALUS_ERR_LIMIT, "the highest throw is {999}");
        }
        return status == TALUS_OK ? expect(in, '}', "expected }") : status;
    }
    if (letter == ',') {
        return refuse(
            in, TALUS_ERR_INPUT,
            "write the throws without commas, as 531; a comma belongs in a pair "
            "such as (4,4)");
    }
    if (!talus_is_digit(letter) && !talus_is_lower(letter)) {
        return refuse(in, TALUS_ERR_INPUT,
                      talus_is_upper(letter)
                          ? "write the throws 10 to 35 as small letters"
                          : "expected a throw: 0 to 9, a to z, or a number such as {49}");
    }
    *height = (unsigned)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
    in->at++;
    return TALUS_OK;
}

static talus_status read_modifier(talus_juggle_toss *toss, reader *in)
{
    if (talus_is_upper(*in->at) && !strchr("LR", *in->at)) {
        if (!strchr("BFHT", *in->at)) {
            return refuse(in, TALUS_ERR_INPUT,
                          "the modifiers are B, F, H and T; write x, p and the throws 10 "
                          "to 35 as small letters");
        }
        toss->modifier = *in->at;
        for (const bool bounces = strchr("BF", *in->at); talus_is_upper(*in->at);
             in->at++) {
            talus_juggle_bounce *bounce = &toss->bounce;
            if (bounces && bounce->count < MAX_BOUNCES &&
                (*in->at == 'B' || bounce->count == 0)) {
                bounce->count++;
            }
            bounce->is_lifted |= bounces && *in->at == 'L';
            bounce->is_forced |= *in->at == 'F';
            bounce->is_hyper |= *in->at == 'H';
        }
    }
    (void)take(in, '/');
    return TALUS_OK;
}

/* A bare p passes to the next juggler: see find_receivers. */
static talus_status read_receiver(talus_juggle_throw *throw, reader *in)
{
    throw->to_juggler = throw->juggler;
    if (!in->passing || !take(in, 'p')) {
        return TALUS_OK;
    }
    throw->to_juggler = UINT32_MAX;
    if (!talus_is_digit(*in->at)) {
        return TALUS_OK;
    }
    unsigned number = 0;
    const talus_status status = read_number(&number, in);
    throw->to_juggler = number - 1;
    return number == 0 ? refuse(in, TALUS_ERR_INPUT, "jugglers are numbered from p1")
                       : status;
}

static talus_status read_throw(talus_juggle_toss toss, reader *in)
{
    talus_juggle_throw *throw = &toss.is;
    TALUS_TRY(read_height(&throw->height, in));
    if (throw->height == 0 && (*in->at == 'x' || (in->passing && *in->at == 'p'))) {
        return refuse(in, TALUS_ERR_INPUT, "a 0 throws nothing, so it cannot cross");
    }
    throw->to_hand = talus_juggle_swap(throw->hand, throw->height + take(in, 'x'));
    talus_status status = read_receiver(throw, in);
    TALUS_THEN(status, read_modifier(&toss, in));
    talus_juggle_add(in->pattern, toss);
    return status;
}

/* What one hand does on one beat: a throw, or several in brackets. */
static talus_status read_hand(talus_juggle_toss toss, reader *in)
{
    skip_spaces(in);
    if (!take(in, '[')) {
        return read_throw(toss, in);
    }
    talus_status status = TALUS_OK;
    for (skip_spaces(in); status == TALUS_OK; toss.place++, skip_spaces(in)) {
        if (toss.place > 0 && (!*in->at || strchr("],)", *in->at))) {
            return expect(in, ']', "expected ] to close the multiplex");
        }
        status = toss.place < MAX_MULTIPLEX
                     ? read_throw(toss, in)
                     : refuse(in, TALUS_ERR_LIMIT, "a hand throws at most 35 at once");
    }
    return status;
}

static talus_status read_pair(talus_juggle_toss toss, reader *in)
{
    in->at++;
    in->breaks_alternation = true;
    toss.paired = true;
    toss.is.hand = TALUS_JUGGLE_LEFT;
    talus_status status = read_hand(toss, in);
    TALUS_THEN(status,
               expect(in, ',',
                      "expected a comma: each side of a pair is one throw, such as 4x, "
                      "or a multiplex, such as [44]"));
    toss.is.hand = TALUS_JUGGLE_RIGHT;
    TALUS_THEN(status, read_hand(toss, in));
    return status == TALUS_OK ? expect(in, ')', "expected ) to close the pair") : status;
}

/* One juggler's next throw, pair or hand letter. */
static talus_status read_turn(unsigned *beat, unsigned juggler, reader *in)
{
    if (*in->at == 'L' || *in->at == 'R') {
        const talus_juggle_hand hand =
            *in->at++ == 'L' ? TALUS_JUGGLE_LEFT : TALUS_JUGGLE_RIGHT;
        in->on_even_beats[juggler] = talus_juggle_swap(hand, *beat);
        in->names_a_hand = true;
        in->breaks_alternation |= *beat > 0;
        return TALUS_OK;
    }
    const talus_juggle_toss toss = {
        .is = {.beat = (*beat)++, .juggler = juggler},
    };
    if (*in->at == '(') {
        const talus_status status = read_pair(toss, in);
        *beat += !take(in, '!');
        return status;
    }
    talus_juggle_toss single = toss;
    single.is.hand = talus_juggle_swap(in->on_even_beats[juggler], toss.is.beat);
    return read_hand(single, in);
}

static talus_status set_jugglers(unsigned jugglers, reader *in)
{
    if (in->pattern->jugglers && in->pattern->jugglers != jugglers) {
        return refuse(in, TALUS_ERR_INPUT, "the number of jugglers changes here");
    }
    in->pattern->jugglers = jugglers;
    return TALUS_OK;
}

static talus_status read_passing(reader *in)
{
    const unsigned first_beat = in->pattern->cycle;
    unsigned juggler = 0;
    talus_status status = TALUS_OK;
    in->passing = true;
    for (; status == TALUS_OK && take(in, juggler == 0 ? '<' : '|'); juggler++) {
        if (juggler == TALUS_JUGGLE_MAX_JUGGLERS) {
            return refuse(in, TALUS_ERR_LIMIT, "there can be at most 8 jugglers");
        }
        unsigned beat = first_beat;
        for (skip_spaces(in); status == TALUS_OK && *in->at && !strchr("|>", *in->at);
             skip_spaces(in)) {
            status = read_turn(&beat, juggler, in);
        }
        if (status == TALUS_OK && juggler > 0 && beat != in->pattern->cycle) {
            return refuse(in, TALUS_ERR_INPUT,
                          "each juggler needs the same number of beats; to follow a pass "
                          "with another throw, put a space after the p");
        }
        in->pattern->cycle = beat;
    }
    in->passing = false;
    TALUS_THEN(status, expect(in, '>', "expected > after the last juggler"));
    return status == TALUS_OK ? set_jugglers(juggler, in) : status;
}

static talus_status check_size(const reader *in)
{
    if (in->pattern->cycle > TALUS_JUGGLE_MAX_PERIOD ||
        in->pattern->count > TALUS_JUGGLE_MAX_TOSSES || in->reread > MAX_REREAD) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT,
                          "the pattern is too long: with its repeats written out it may "
                          "have 10,000 beats, 50,000 throws and 2,000,000 characters");
    }
    return in->pattern->arena->failed ? talus_fail_memory(in->ctx, "the pattern")
                                      : TALUS_OK;
}

static talus_status read_sequence(unsigned depth, reader *in);

static talus_status read_repeat(unsigned depth, reader *in)
{
    if (depth == MAX_NESTING) {
        return refuse(in, TALUS_ERR_LIMIT, "repeats may nest at most 20 deep");
    }
    const char *body = ++in->at;
    unsigned times = 1;
    talus_status status = TALUS_OK;
    for (unsigned done = 0; done < times && status == TALUS_OK; done++) {
        in->reread += (size_t)(in->at - body);
        in->at = body;
        status = read_sequence(depth + 1, in);
        TALUS_THEN(
            status,
            expect(in, '^', "expected a pair such as (4,4) or a repeat such as (3^5)"));
        TALUS_THEN(status, read_number(&times, in));
    }
    if (status == TALUS_OK && times == 0) {
        return refuse(in, TALUS_ERR_INPUT, "repeat at least once");
    }
    return status == TALUS_OK ? expect(in, ')', "expected ) to close the repeat")
                              : status;
}

static bool starts_repeat(const char *text)
{
    return *text == '(' && text[1 + strcspn(text + 1, ",^()<")] != ',';
}

static talus_status read_sequence(unsigned depth, reader *in)
{
    talus_juggle_pattern *pattern = in->pattern;
    const unsigned first_beat = pattern->cycle;
    const size_t first_toss = pattern->count;
    talus_status status = TALUS_OK;
    for (skip_spaces(in); status == TALUS_OK && *in->at && !strchr("*^)", *in->at);
         skip_spaces(in)) {
        if (*in->at == '<') {
            status = read_passing(in);
        } else if (starts_repeat(in->at)) {
            status = read_repeat(depth, in);
        } else {
            status = set_jugglers(1, in);
            status = status == TALUS_OK ? read_turn(&pattern->cycle, 0, in) : status;
        }
        status = status == TALUS_OK ? check_size(in) : status;
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (pattern->count == first_toss) {
        return refuse(in, TALUS_ERR_INPUT, "expected a throw");
    }
    talus_juggle_sort(pattern, first_toss);
    if (take(in, '*')) {
        talus_juggle_append(pattern, pattern, first_beat, pattern->cycle - first_beat,
                            true);
    }
    return check_size(in);
}

static talus_status find_receivers(talus_juggle_pattern *pattern, talus_ctx *ctx)
{
    for (size_t i = 0; i < pattern->count; i++) {
        talus_juggle_throw *throw = &pattern->tosses[i].is;
        if (throw->to_juggler == UINT32_MAX) {
            throw->to_juggler = (throw->juggler + 1) % pattern->jugglers;
        } else if (throw->to_juggler >= pattern->jugglers) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "beat %u passes to juggler %u of %u; to follow a pass with "
                              "another throw, put a space after the p",
                              throw->beat + 1, throw->to_juggler + 1, pattern->jugglers);
        }
    }
    return TALUS_OK;
}

/* An odd number of alternating beats comes round on the other hand. */
static void settle_timing(talus_juggle_pattern *pattern, const reader *in)
{
    bool has_x = false;
    bool alternates = true;
    bool is_synchronous = pattern->cycle % 2 == 0;
    for (size_t i = 0; i < pattern->count; i++) {
        const talus_juggle_toss *toss = &pattern->tosses[i];
        has_x |= talus_juggle_has_x(&toss->is);
        alternates &=
            toss->is.hand == talus_juggle_swap(pattern->tosses[0].is.hand, toss->is.beat);
        is_synchronous &= toss->paired && toss->is.beat % 2 == 0;
    }
    pattern->period = pattern->cycle;
    if (pattern->period % 2 == 1 && !in->breaks_alternation &&
        !(has_x && in->names_a_hand)) {
        talus_juggle_add_mirror_image(pattern);
    }
    pattern->timing = is_synchronous ? TALUS_JUGGLE_SYNCHRONOUS : TALUS_JUGGLE_MIXED;
    if (alternates && !has_x && pattern->cycle % 2 == 0) {
        pattern->timing = TALUS_JUGGLE_ALTERNATING;
    }
}

talus_status talus_juggle_parse(talus_juggle_pattern *pattern, const char *text,
                                talus_arena *arena, talus_ctx *ctx)
{
    talus_juggle_pattern read = {.arena = arena};
    reader in = {.text = text, .at = text, .pattern = &read, .ctx = ctx};
    talus_status status = read_sequence(0, &in);
    skip_spaces(&in);
    if (status == TALUS_OK && *in.at) {
        return refuse(&in, TALUS_ERR_INPUT,
                      strchr("^)", *in.at) ? "a repeat is written in brackets, as (3^5)"
                                           : "nothing may follow the final *");
    }
    TALUS_THEN(status, find_receivers(&read, ctx));
    if (status != TALUS_OK) {
        return status;
    }
    settle_timing(&read, &in);
    if (arena->failed) {
        return talus_fail_memory(ctx, "the pattern");
    }
    *pattern = read;
    return TALUS_OK;
}

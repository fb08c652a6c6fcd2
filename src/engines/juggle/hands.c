#include "engines/juggle/hands.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "engines/juggle/script.h"

enum {
    MAX_STROKES = 200, /* for each juggler */
    MAX_POINTS = 32,   /* in a stroke */
    MAX_NESTING = 20,
    MAX_REACH = 1000
};

typedef struct {
    const char *text;
    const char *at;
    talus_juggle_stroke strokes[TALUS_JUGGLE_MAX_JUGGLERS][MAX_STROKES];
    unsigned juggler;
    talus_juggle_hands *hands;
    talus_arena *arena;
    talus_ctx *ctx;
} reader;

static talus_status refuse(const reader *in, talus_status status, const char *cause)
{
    return talus_fail(in->ctx, status, "hands, at character %zu: %s",
                      (size_t)(in->at - in->text) + 1, cause);
}

static char peek(reader *in)
{
    talus_juggle_skip(&in->at, "{}");
    return *in->at;
}

static bool take(reader *in, const char *letters)
{
    const bool is_next = peek(in) && strchr(letters, *in->at);
    in->at += is_next;
    return is_next;
}

static talus_status read_point(talus_juggle_point *point, reader *in)
{
    double *const written[] = {&point->x, &point->z, &point->y};
    for (size_t i = 0; i < TALUS_COUNT(written) && take(in, i == 0 ? "(" : ","); i++) {
        if (!peek(in) || !talus_juggle_read_decimal(written[i], &in->at)) {
            return refuse(in, TALUS_ERR_INPUT, "expected a number of centimetres");
        }
        if (fabs(*written[i]) > MAX_REACH) {
            return refuse(in, TALUS_ERR_LIMIT,
                          "a hand reaches at most 1,000 centimetres");
        }
        if (take(in, ")")) {
            return TALUS_OK;
        }
    }
    return refuse(in, TALUS_ERR_INPUT, "a point is (x), (x,z) or (x,z,y)");
}

static talus_status add_stroke(reader *in, talus_juggle_stroke stroke)
{
    unsigned *count = &in->hands->counts[in->juggler];
    if (*count == MAX_STROKES) {
        return refuse(in, TALUS_ERR_LIMIT, "there can be at most 200 groups");
    }
    in->strokes[in->juggler][(*count)++] = stroke;
    return TALUS_OK;
}

/* The full stop may be left off the last one. */
static talus_status read_stroke(reader *in)
{
    talus_juggle_waypoint points[MAX_POINTS] = {0};
    talus_juggle_stroke stroke = {0};
    while (!take(in, ".") && peek(in) && !strchr("|!>^", peek(in))) {
        if (stroke.count == MAX_POINTS) {
            return refuse(in, TALUS_ERR_LIMIT, "a group has at most 32 points");
        }
        stroke.throw_at = take(in, "tT") ? stroke.count : stroke.throw_at;
        stroke.catch_at = take(in, "cC") ? stroke.count : stroke.catch_at;
        talus_juggle_waypoint *point = &points[stroke.count++];
        point->is_empty = take(in, "-");
        TALUS_TRY(point->is_empty ? TALUS_OK : read_point(&point->place, in));
    }
    stroke.catch_at =
        stroke.catch_at || !stroke.count ? stroke.catch_at : stroke.count - 1;
    if (stroke.catch_at <= stroke.throw_at || points[stroke.throw_at].is_empty ||
        points[stroke.catch_at].is_empty) {
        return refuse(in, TALUS_ERR_INPUT,
                      "each group needs a throw point and then a catch, as in (10)(32).");
    }
    stroke.points = talus_arena_copy(in->arena, points, stroke.count * sizeof *points);
    return stroke.points ? add_stroke(in, stroke)
                         : talus_fail_memory(in->ctx, "the hands");
}

static talus_status read_strokes(unsigned depth, reader *in);

static talus_status read_repeat(unsigned depth, reader *in)
{
    if (depth == MAX_NESTING) {
        return refuse(in, TALUS_ERR_LIMIT, "repeats may nest at most 20 deep");
    }
    const unsigned first = in->hands->counts[in->juggler];
    in->at++;
    talus_status status = read_strokes(depth + 1, in);
    double times = 0;
    if (status == TALUS_OK &&
        !(take(in, "^") && talus_juggle_read_decimal(&times, &in->at) && times >= 1 &&
          times == floor(times) && take(in, ")"))) {
        return refuse(in, TALUS_ERR_INPUT, "a repeat is written as ((10)(32).^3)");
    }
    const double more = (times - 1) * (in->hands->counts[in->juggler] - first);
    for (unsigned i = 0; status == TALUS_OK && i < more; i++) {
        status = add_stroke(in, in->strokes[in->juggler][first + i]);
    }
    return status;
}

static talus_status read_strokes(unsigned depth, reader *in)
{
    talus_status status = TALUS_OK;
    do {
        const bool repeats = peek(in) == '(' && strspn(in->at + 1, "(tT") > 0;
        status = repeats ? read_repeat(depth, in) : read_stroke(in);
    } while (status == TALUS_OK && peek(in) && !strchr("|!>^", peek(in)));
    return status;
}

talus_status talus_juggle_parse_hands(talus_juggle_hands *hands, const char *text,
                                      talus_arena *arena, talus_ctx *ctx)
{
    *hands = (talus_juggle_hands){0};
    TALUS_TRY(talus_juggle_expand_repeats(&text, text, "hands", arena, ctx));
    reader in = {.text = text, .at = text, .hands = hands, .arena = arena, .ctx = ctx};
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && peek(&in)) {
        const bool passing = take(&in, "<");
        for (in.juggler = 0; status == TALUS_OK && (in.juggler == 0 || take(&in, "|!")) &&
                             !strchr(">", peek(&in));
             in.juggler++) {
            status = read_strokes(0, &in);
            if (in.juggler + 1 == TALUS_JUGGLE_MAX_JUGGLERS) { /* no pattern has more */
                in.at += strcspn(in.at, ">");
            }
        }
        hands->jugglers = in.juggler > hands->jugglers ? in.juggler : hands->jugglers;
        if (status == TALUS_OK && (passing ? !take(&in, ">") : peek(&in) != '\0')) {
            return refuse(&in, TALUS_ERR_INPUT,
                          passing ? "expected > after the last juggler"
                                  : "expected a point");
        }
    }
    for (unsigned i = 0; status == TALUS_OK && i < hands->jugglers; i++) {
        hands->strokes[i] = talus_arena_copy(
            arena, in.strokes[i], hands->counts[i] * sizeof(talus_juggle_stroke));
        status = hands->strokes[i] ? TALUS_OK : talus_fail_memory(ctx, "the hands");
    }
    return status;
}

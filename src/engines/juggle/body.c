/* Juggling Lab's notation for where jugglers stand, such as "(0)...(90,50)...". */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "engines/juggle/hands.h"
#include "engines/juggle/script.h"

enum {
    MOST_STANCES = 32, /* in a beat */
    FURTHEST = 10000,
    LONGEST_EXPANSION = 1000000
};

/* The bracket that opens what the bracket at `end` closes; `end` itself if there is none.
 */
static size_t opening_of(const char *text, size_t end)
{
    for (size_t at = end + 1, depth = 0; at-- > 0;) {
        depth += text[at] == ')';
        if (text[at] == '(' && --depth == 0) {
            return at;
        }
    }
    return end;
}

/* Repeats the group that ends `out`. A lone point, as in ((10)(30)^2), is no group. */
static bool repeat_group(talus_buffer *out, const char **count)
{
    const size_t end = out->length - 1;
    const size_t start = opening_of(out->bytes, end);
    const char *inside = out->bytes + start + 1;
    const char *after = *count;
    size_t times = 0;
    for (; talus_is_digit(*after); after++) {
        times = times < LONGEST_EXPANSION ? 10 * times + (size_t)(*after - '0') : times;
    }
    if (start == end || after == *count ||
        (!strpbrk(inside, "({|") && strpbrk(inside, "0123456789"))) {
        return false;
    }
    talus_buffer group = {0};
    talus_buffer_add(&group, inside, end - start - 1);
    talus_buffer_truncate(out, start);
    for (size_t i = 0; i < times && group.length > 0 && out->length <= LONGEST_EXPANSION;
         i++) {
        talus_buffer_add(out, group.bytes, group.length);
    }
    out->failed |= group.failed;
    talus_buffer_clear(&group);
    *count = after;
    return true;
}

talus_status talus_juggle_expand_repeats(const char **expanded, const char *text,
                                         const char *name, talus_arena *arena,
                                         talus_ctx *ctx)
{
    talus_buffer out = {0};
    size_t work = 0;
    while (*text && work <= (size_t)20 * LONGEST_EXPANSION &&
           out.length <= LONGEST_EXPANSION) {
        const char letter = *text++;
        const bool may_repeat =
            letter == '^' && out.length > 0 && out.bytes[out.length - 1] == ')';
        if (!may_repeat || !repeat_group(&out, &text)) {
            talus_buffer_add_char(&out, letter);
        }
        work += may_repeat ? out.length : 0;
    }
    const bool fits = !*text && out.length <= LONGEST_EXPANSION;
    *expanded = talus_juggle_keep(arena, &out);
    return fits ? TALUS_OK
                : talus_fail(ctx, TALUS_ERR_LIMIT,
                             "%s may have at most 1,000,000 characters with its repeats "
                             "written out",
                             name);
}

static talus_status refuse(const char *at, talus_ctx *ctx)
{
    return talus_fail(
        ctx, TALUS_ERR_INPUT,
        "body, at \"%.12s\": each beat is up to 32 places such as (angle,x,y,z), "
        "within 10,000 centimetres, and then a full stop",
        at);
}

static bool read_stance(talus_juggle_stance_text *stance, const char **at)
{
    *stance =
        (talus_juggle_stance_text){.numbers = {0, 0, 0, 100}, .is_empty = **at == '-'};
    for (size_t i = 0; i < TALUS_COUNT(stance->numbers) && **at == (i == 0 ? '(' : ',');
         i++) {
        ++*at;
        talus_juggle_skip(at, "");
        if (!talus_juggle_read_decimal(&stance->numbers[i], at) ||
            fabs(stance->numbers[i]) > FURTHEST) {
            return false;
        }
        talus_juggle_skip(at, "");
    }
    return *(*at)++ == (stance->is_empty ? '-' : ')');
}

/* Up to the next juggler's. The last full stop may be left off. */
static talus_status read_juggler(talus_juggle_body *body, unsigned juggler,
                                 const char **at, talus_arena *arena, talus_ctx *ctx)
{
    talus_buffer beats = {0};
    talus_status status = TALUS_OK;
    for (talus_juggle_skip(at, "<>{}"); **at && !strchr("|!", **at) && status == TALUS_OK;
         talus_juggle_skip(at, "<>{}")) {
        talus_juggle_stance_text stances[MOST_STANCES];
        size_t count = 0;
        for (; **at && !strchr(".|!>}", **at) && status == TALUS_OK;
             talus_juggle_skip(at, "")) {
            const char *start = *at;
            if (count == MOST_STANCES || !read_stance(&stances[count++], at)) {
                status = refuse(start, ctx);
                *at = "";
            }
        }
        *at += **at == '.';
        const talus_juggle_steps steps = {
            talus_arena_copy(arena, stances, count * sizeof *stances), count};
        talus_buffer_add(&beats, &steps, sizeof steps);
    }
    body->beats[juggler] =
        talus_arena_copy(arena, talus_buffer_text(&beats), beats.length);
    body->counts[juggler] = (unsigned)(beats.length / sizeof(talus_juggle_steps));
    arena->failed |= beats.failed;
    talus_buffer_clear(&beats);
    return arena->failed ? talus_fail_memory(ctx, "the body") : status;
}

talus_status talus_juggle_parse_body(talus_juggle_body *body, const char *text,
                                     talus_arena *arena, talus_ctx *ctx)
{
    *body = (talus_juggle_body){0};
    TALUS_TRY(talus_juggle_expand_repeats(&text, text, "body", arena, ctx));
    for (unsigned juggler = 0; *text && juggler < TALUS_JUGGLE_MAX_JUGGLERS; juggler++) {
        TALUS_TRY(read_juggler(body, juggler, &text, arena, ctx));
        text += *text != '\0';
    }
    return TALUS_OK;
}

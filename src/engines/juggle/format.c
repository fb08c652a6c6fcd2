/* Writes patterns so that talus_juggle_parse reads the same throws back. */
#include "engines/juggle/pattern.h"

enum {
    HEIGHT_X = 33
};

/* The letter x would be read as the mark of the throw before it. */
char *talus_juggle_spell_height(char *out, unsigned height)
{
    if (height < 36 && height != HEIGHT_X) {
        *out++ = "0123456789abcdefghijklmnopqrstuvwxyz"[height];
        return out;
    }
    *out++ = '{';
    if (height >= 100) {
        *out++ = (char)('0' + height / 100);
    }
    *out++ = (char)('0' + height / 10 % 10);
    *out++ = (char)('0' + height % 10);
    *out++ = '}';
    return out;
}

const char *talus_juggle_keep(talus_arena *arena, talus_buffer *buffer)
{
    const char *text = talus_arena_text(arena, talus_buffer_text(buffer));
    arena->failed |= buffer->failed;
    talus_buffer_clear(buffer);
    return text;
}

static void add_throw(talus_buffer *out, const talus_juggle_throw *throw,
                      unsigned jugglers)
{
    char height[8];
    talus_buffer_add(out, height,
                     (size_t)(talus_juggle_spell_height(height, throw->height) - height));
    talus_buffer_add_text(out, talus_juggle_has_x(throw) ? "x" : "");
    if (throw->to_juggler != throw->juggler) {
        talus_buffer_add_char(out, 'p');
        if (jugglers > 2) {
            talus_buffer_printf(out, "%u", throw->to_juggler + 1);
        }
    }
}

const char *talus_juggle_format_throw(const talus_juggle_pattern *pattern,
                                      const talus_juggle_throw *throw)
{
    talus_buffer out = {0};
    add_throw(&out, throw, pattern->jugglers);
    return talus_juggle_keep(pattern->arena, &out);
}

typedef struct {
    const talus_juggle_toss *first;
    size_t count;
} handful;

static void find_hands(handful hands[2], const talus_juggle_pattern *pattern,
                       unsigned juggler, unsigned beat)
{
    hands[0] = hands[1] = (handful){0};
    for (size_t i = talus_juggle_first_on(pattern, beat);
         i < pattern->count && pattern->tosses[i].is.beat == beat; i++) {
        const talus_juggle_toss *toss = &pattern->tosses[i];
        if (toss->is.juggler == juggler && hands[toss->is.hand].count++ == 0) {
            hands[toss->is.hand].first = toss;
        }
    }
}

static void add_hand(talus_buffer *out, handful hand, unsigned jugglers)
{
    size_t balls = 0;
    for (size_t i = 0; i < hand.count; i++) {
        balls += hand.first[i].is.height > 0;
    }
    talus_buffer_add_text(out, balls == 0 ? "0" : balls > 1 ? "[" : "");
    const char *separator = "";
    for (size_t i = 0; i < hand.count; i++) {
        if (hand.first[i].is.height > 0) {
            talus_buffer_add_text(out, separator);
            add_throw(out, &hand.first[i].is, jugglers);
            separator = jugglers > 1 ? " " : "";
        }
    }
    talus_buffer_add_text(out, balls > 1 ? "]" : "");
}

/* Returns the beats that the pair takes. */
static unsigned add_pair(talus_buffer *out, const talus_juggle_pattern *pattern,
                         const handful hands[2], unsigned juggler, unsigned beat)
{
    talus_buffer_add_char(out, '(');
    add_hand(out, hands[TALUS_JUGGLE_LEFT], pattern->jugglers);
    talus_buffer_add_char(out, ',');
    add_hand(out, hands[TALUS_JUGGLE_RIGHT], pattern->jugglers);
    handful after[2];
    find_hands(after, pattern, juggler, beat + 1);
    const bool rests = beat + 1 < pattern->period && !after[0].count && !after[1].count;
    talus_buffer_add_text(out, rests ? ")" : ")!");
    return rests ? 2 : 1;
}

static void add_juggler(talus_buffer *out, const talus_juggle_pattern *pattern,
                        unsigned juggler)
{
    int on_even_beats = -1; /* unknown until a hand has been named */
    for (unsigned beat = 0; beat < pattern->period;) {
        talus_buffer_add_text(out, beat > 0 && pattern->jugglers > 1 ? " " : "");
        handful hands[2];
        find_hands(hands, pattern, juggler, beat);
        if (pattern->timing == TALUS_JUGGLE_SYNCHRONOUS ||
            (hands[0].count && hands[1].count)) {
            beat += add_pair(out, pattern, hands, juggler, beat);
            continue;
        }
        const talus_juggle_hand hand =
            hands[TALUS_JUGGLE_LEFT].count ? TALUS_JUGGLE_LEFT : TALUS_JUGGLE_RIGHT;
        if (pattern->timing == TALUS_JUGGLE_MIXED && hands[hand].count &&
            on_even_beats != (int)talus_juggle_swap(hand, beat)) {
            on_even_beats = (int)talus_juggle_swap(hand, beat);
            talus_buffer_add_char(out, "RL"[hand]);
        }
        add_hand(out, hands[hand], pattern->jugglers);
        beat++;
    }
}

const char *talus_juggle_format(const talus_juggle_pattern *pattern)
{
    talus_buffer out = {0};
    const bool passing = pattern->jugglers > 1 && pattern->period > 0;
    for (unsigned juggler = 0; juggler < pattern->jugglers; juggler++) {
        talus_buffer_add_text(&out, !passing ? "" : juggler == 0 ? "<" : "|");
        add_juggler(&out, pattern, juggler);
    }
    talus_buffer_add_text(&out, passing ? ">" : "");
    return talus_juggle_keep(pattern->arena, &out);
}

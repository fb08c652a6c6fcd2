#include "engines/juggle/state.h"

#include <string.h>

static size_t slot_count(const talus_juggle_state *state)
{
    return (size_t)state->beats * state->jugglers * 2;
}

talus_juggle_state talus_juggle_first_state(const talus_juggle_pattern *pattern,
                                            bool mirrored)
{
    talus_juggle_state state = {
        .beats = talus_juggle_highest(pattern) + 1,
        .jugglers = pattern->jugglers,
        .next_hand = talus_juggle_swap(pattern->tosses[0].is.hand, mirrored),
    };
    state.due = talus_arena_allocate(pattern->arena, slot_count(&state), 1);
    for (size_t i = 0; state.due && i < pattern->count; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        const talus_juggle_hand hand = talus_juggle_swap(throw->to_hand, mirrored);
        for (unsigned lands = throw->beat + throw->height; lands >= pattern->cycle;) {
            lands -= pattern->cycle;
            state
                .due[talus_juggle_slot(state.jugglers, lands, throw->to_juggler, hand)]++;
        }
    }
    return state;
}

void talus_juggle_advance(talus_juggle_state *state, const talus_juggle_pattern *pattern,
                          unsigned beat)
{
    const size_t row = (size_t)state->jugglers * 2;
    memmove(state->due, state->due + row, slot_count(state) - row);
    state->next_hand = talus_juggle_swap(state->next_hand, 1);
    const size_t end = talus_juggle_first_on(pattern, beat + 1);
    for (size_t i = talus_juggle_first_on(pattern, beat); i < end; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        if (throw->height > 0) {
            state->due[talus_juggle_slot(state->jugglers, throw->height - 1,
                                         throw->to_juggler, throw->to_hand)]++;
        }
    }
}

unsigned talus_juggle_due(const talus_juggle_state *state, size_t slot)
{
    return state->due && slot < slot_count(state) ? state->due[slot] : 0;
}

bool talus_juggle_is_on_beat(const talus_juggle_state *state, size_t slot,
                             talus_juggle_timing timing)
{
    const unsigned beat = (unsigned)(slot / 2 / state->jugglers);
    if (timing == TALUS_JUGGLE_ALTERNATING) {
        return slot % 2 == talus_juggle_swap(state->next_hand, beat);
    }
    return beat % talus_juggle_stride(timing) == 0;
}

talus_juggle_state talus_juggle_ground_like(const talus_juggle_state *state,
                                            talus_juggle_timing timing,
                                            talus_arena *arena)
{
    unsigned balls = 0;
    for (size_t slot = 0; slot < slot_count(state); slot++) {
        balls += talus_juggle_due(state, slot);
    }
    talus_juggle_state ground = *state;
    ground.beats = balls / state->jugglers + 2;
    ground.due = talus_arena_allocate(arena, slot_count(&ground), 1);
    const size_t row = (size_t)state->jugglers * 2;
    for (size_t first = 0; ground.due && balls > 0; first += row) {
        /* Each beat is passed twice: first for the slots that `state` has filled. */
        for (size_t i = 0; i < 2 * row && balls > 0; i++) {
            const size_t slot = first + (i < row ? i : i - row);
            if (talus_juggle_is_on_beat(state, slot, timing) && !ground.due[slot] &&
                (i >= row || talus_juggle_due(state, slot))) {
                ground.due[slot] = 1;
                balls--;
            }
        }
    }
    return ground;
}

static bool is_packed(const talus_juggle_state *state, talus_juggle_timing timing)
{
    size_t first_gap = SIZE_MAX;
    for (size_t slot = 0; slot < slot_count(state); slot++) {
        const size_t beat = slot / 2 / state->jugglers;
        const unsigned room = talus_juggle_is_on_beat(state, slot, timing);
        const unsigned due = talus_juggle_due(state, slot);
        if (due > room || (due > 0 && beat > first_gap)) {
            return false;
        }
        if (due < room && first_gap == SIZE_MAX) {
            first_gap = beat;
        }
    }
    return true;
}

bool talus_juggle_is_ground(const talus_juggle_state *state, talus_juggle_timing timing)
{
    if (timing != TALUS_JUGGLE_MIXED) {
        return is_packed(state, timing);
    }
    talus_juggle_state other = *state;
    other.next_hand = talus_juggle_swap(state->next_hand, 1);
    return is_packed(state, TALUS_JUGGLE_SYNCHRONOUS) ||
           is_packed(state, TALUS_JUGGLE_ALTERNATING) ||
           is_packed(&other, TALUS_JUGGLE_ALTERNATING);
}

static void add_count(talus_buffer *out, unsigned count)
{
    char text[8];
    talus_buffer_add(out, text, (size_t)(talus_juggle_spell_height(text, count) - text));
}

const char *talus_juggle_format_state(const talus_juggle_state *state,
                                      talus_juggle_timing timing, talus_arena *arena)
{
    size_t used = slot_count(state);
    while (used > 1 && talus_juggle_due(state, used - 1) == 0) {
        used--;
    }
    const unsigned last_beat = (unsigned)((used - 1) / 2 / state->jugglers);
    talus_buffer out = {0};
    for (unsigned juggler = 0; juggler < state->jugglers; juggler++) {
        talus_buffer_add_text(&out, state->jugglers == 1 ? "" : juggler == 0 ? "<" : "|");
        for (unsigned beat = 0; beat <= last_beat; beat += talus_juggle_stride(timing)) {
            const size_t slot =
                talus_juggle_slot(state->jugglers, beat, juggler, TALUS_JUGGLE_RIGHT);
            const unsigned right = talus_juggle_due(state, slot);
            const unsigned left = talus_juggle_due(state, slot + TALUS_JUGGLE_LEFT);
            if (timing == TALUS_JUGGLE_ALTERNATING) {
                add_count(&out, left + right);
                continue;
            }
            talus_buffer_add_char(&out, '(');
            add_count(&out, left);
            talus_buffer_add_char(&out, ',');
            add_count(&out, right);
            talus_buffer_add_text(&out, timing == TALUS_JUGGLE_MIXED ? ")!" : ")");
        }
    }
    talus_buffer_add_text(&out, state->jugglers == 1 ? "" : ">");
    return talus_juggle_keep(arena, &out);
}

/*
 * Every kind of pattern in one form: throws from a hand to a hand. All storage is in an
 * arena, and a function without a status reports lack of memory through the arena.
 */
#ifndef TALUS_JUGGLE_PATTERN_H
#define TALUS_JUGGLE_PATTERN_H

#include <talus/juggle.h>

#include "base/arena.h"
#include "base/buffer.h"

#define TALUS_JUGGLE_MAX_TOSSES 50000

typedef struct {
    unsigned char count;
    bool is_lifted; /* said to be thrown up, so the tempo should allow for it */
    bool is_forced; /* thrown down */
    bool is_hyper;  /* a lift caught as it falls, or a force caught as it rises */
} talus_juggle_bounce;

typedef struct {
    talus_juggle_throw is;
    unsigned place; /* within its multiplex */
    bool paired;    /* written in a synchronous pair */
    char modifier;  /* the first capital after it, or 0 */
    talus_juggle_bounce bounce;
    size_t next; /* the same ball's next throw: see talus_juggle_link */
} talus_juggle_toss;

typedef struct {
    talus_juggle_toss *tosses; /* of a whole cycle, by beat, juggler, hand and place */
    size_t count;
    size_t capacity;
    unsigned jugglers;
    unsigned period; /* beats as written */
    unsigned cycle;  /* twice the period, if the hands swap on each repeat */
    talus_juggle_timing timing;
    talus_arena *arena;
} talus_juggle_pattern;

static inline talus_juggle_hand talus_juggle_swap(talus_juggle_hand hand, unsigned times)
{
    return (talus_juggle_hand)((hand + times) % 2);
}

/* Whether it is written with an x: it goes to the hand that its parity does not give. */
static inline bool talus_juggle_has_x(const talus_juggle_throw *throw)
{
    return talus_juggle_swap(throw->hand, throw->height) != throw->to_hand;
}

/* Beats from one state to the next. */
static inline unsigned talus_juggle_stride(talus_juggle_timing timing)
{
    return timing == TALUS_JUGGLE_SYNCHRONOUS ? 2 : 1;
}

/* Numbers the hands of every beat, in the order of the tosses. */
static inline size_t talus_juggle_slot(unsigned jugglers, unsigned beat, unsigned juggler,
                                       talus_juggle_hand hand)
{
    return ((size_t)beat * jugglers + juggler) * 2 + hand;
}

/* pattern.c */

/* An empty pattern with the jugglers, timing and arena of `model`. */
talus_juggle_pattern talus_juggle_blank(const talus_juggle_pattern *model);

void talus_juggle_add(talus_juggle_pattern *pattern, talus_juggle_toss toss);

/* Restores the order of the tosses from index `first` on. */
void talus_juggle_sort(talus_juggle_pattern *pattern, size_t first);

/* Adds `beats` beats of `source`, from `first`, to the end of `pattern`. */
void talus_juggle_append(talus_juggle_pattern *pattern,
                         const talus_juggle_pattern *source, unsigned first,
                         unsigned beats, bool mirrored);

/* Repeats the period with the hands swapped, which doubles the cycle. */
void talus_juggle_add_mirror_image(talus_juggle_pattern *pattern);

/* The index of the first toss on or after `beat`. */
size_t talus_juggle_first_on(const talus_juggle_pattern *pattern, unsigned beat);

unsigned talus_juggle_highest(const talus_juggle_pattern *pattern);
unsigned talus_juggle_throw_sum(const talus_juggle_pattern *pattern); /* of one period */
unsigned talus_juggle_objects(const talus_juggle_pattern *pattern);

/* Where in the cycle a throw leaves, and where it lands. */
size_t talus_juggle_source(const talus_juggle_pattern *pattern,
                           const talus_juggle_throw *throw);
size_t talus_juggle_target(const talus_juggle_pattern *pattern,
                           const talus_juggle_throw *throw);

size_t talus_juggle_slot_count(const talus_juggle_pattern *pattern);

/* Balls that land less balls that leave, for each slot; NULL without memory. */
int *talus_juggle_surplus(const talus_juggle_pattern *pattern);

bool talus_juggle_is_valid(const talus_juggle_pattern *pattern);

/* Sets `next` and `orbit` in a valid pattern, and returns the number of orbits. */
unsigned talus_juggle_link(talus_juggle_pattern *pattern);

talus_juggle_ladder talus_juggle_ladder_of(const talus_juggle_pattern *pattern);

/* parse.c: reads the notation; the result need not be valid. */
TALUS_MUST_CHECK talus_status talus_juggle_parse(talus_juggle_pattern *pattern,
                                                 const char *text, talus_arena *arena,
                                                 talus_ctx *ctx);

/* format.c */

/* Writes at most 5 bytes and no NUL, and returns their end. */
char *talus_juggle_spell_height(char *out, unsigned height);

const char *talus_juggle_format_throw(const talus_juggle_pattern *pattern,
                                      const talus_juggle_throw *throw);

/* One period, without modifiers. */
const char *talus_juggle_format(const talus_juggle_pattern *pattern);

/* Moves the buffer's text into the arena. */
const char *talus_juggle_keep(talus_arena *arena, talus_buffer *buffer);

/* collisions.c and nearest.c: what is said of an invalid pattern. */
void talus_juggle_find_collisions(talus_juggle_check *check,
                                  const talus_juggle_pattern *pattern);
TALUS_MUST_CHECK talus_status talus_juggle_find_nearest(
    talus_juggle_check *check, const talus_juggle_pattern *pattern, talus_ctx *ctx);

#endif

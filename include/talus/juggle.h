/*
 * Siteswap: checking, listing, counting, joining and performing juggling patterns.
 *
 * A `text` is a pattern in Juggling Lab's notation, a "pattern=...;hands=..." string, a
 * link to one, or the name of a trick. Beats, jugglers and orbits count from 0. Each
 * `_new` function makes a read-only result that owns all it points to, and each `_free`
 * accepts NULL.
 */
#ifndef TALUS_JUGGLE_H
#define TALUS_JUGGLE_H

#include <gmp.h>
#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_JUGGLE_MAX_THROW 999
#define TALUS_JUGGLE_MAX_PERIOD 10000
#define TALUS_JUGGLE_MAX_JUGGLERS 8
#define TALUS_JUGGLE_MAX_BALLS 100   /* in a search or a show */
#define TALUS_JUGGLE_MAX_MULTIPLEX 4 /* in a search */
#define TALUS_JUGGLE_MAX_SEARCH_PERIOD 1000
#define TALUS_JUGGLE_MAX_FILTERS 32 /* of each kind */
#define TALUS_JUGGLE_MAX_STATES 200000
#define TALUS_JUGGLE_MAX_EDGES 4000000
#define TALUS_JUGGLE_MAX_WAYS 1000
#define TALUS_JUGGLE_MAX_SHOW_BEATS 2000
#define TALUS_JUGGLE_MAX_JML 8000000 /* bytes */

/* Patterns */

typedef enum {
    TALUS_JUGGLE_RIGHT,
    TALUS_JUGGLE_LEFT
} talus_juggle_hand;

typedef enum {
    TALUS_JUGGLE_ALTERNATING,
    TALUS_JUGGLE_SYNCHRONOUS,
    TALUS_JUGGLE_MIXED
} talus_juggle_timing;

typedef struct {
    unsigned beat;
    unsigned height; /* 0 for an empty hand */
    unsigned juggler;
    unsigned to_juggler;
    talus_juggle_hand hand;
    talus_juggle_hand to_hand;
    unsigned orbit; /* throws of one orbit share their balls; 0 in an invalid pattern */
} talus_juggle_throw;

/* All the throws of a loop, in order of beat. After `beats` the same hands repeat them.
 */
typedef struct {
    const talus_juggle_throw *throws;
    size_t throw_count;
    unsigned beats;
    unsigned jugglers;
} talus_juggle_ladder;

/* More balls reach a hand than it throws on that beat. */
typedef struct {
    unsigned beat;
    unsigned room;                    /* how many it throws */
    const talus_juggle_throw *throws; /* each one's beat + height is `beat` */
    const char *const *spellings;     /* of each throw */
    size_t throw_count;
} talus_juggle_collision;

typedef struct {
    const char *pattern;
    unsigned objects;
    const char *change; /* in words */
} talus_juggle_suggestion;

typedef struct {
    unsigned beat;
    const char *state; /* the balls due on this beat and each later one */
    const char *throws;
    bool ground;
} talus_juggle_step;

typedef struct {
    const char *pattern;
    unsigned objects;
} talus_juggle_orbit;

typedef struct {
    const char *pattern; /* the siteswap as it was written */
    bool valid;
    talus_juggle_timing timing;
    bool multiplex;
    unsigned period;    /* beats as written, with * and ^ expanded */
    unsigned throw_sum; /* over one period */
    talus_juggle_ladder ladder;

    /* If it is not valid: the earliest collisions, and the nearest valid patterns. */
    const talus_juggle_collision *collisions;
    size_t collision_count;
    const talus_juggle_suggestion *suggestions;
    size_t suggestion_count;

    /* If it is valid. */
    unsigned objects;
    bool ground; /* it passes through the ground state */
    const talus_juggle_step *steps;
    size_t step_count;
    const talus_juggle_orbit *orbits;
    size_t orbit_count;
    const char *const *prime_parts; /* just one if the pattern is prime */
    size_t prime_part_count;
    const char *way_in; /* from the ground state to the first beat; may be "" */
    const char *way_out;
} talus_juggle_check;

/*
 * Exact. A pattern that reads well but cannot be juggled is a result, not an error.
 * Errors: INPUT (the notation), LIMIT, MEMORY, CANCELLED.
 * Cost: the period times the highest throw.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_check_new(talus_juggle_check **check,
                                                               const char *text,
                                                               talus_ctx *ctx);
TALUS_API void talus_juggle_check_free(talus_juggle_check *check);

/* Transitions */

typedef struct {
    unsigned beats;          /* no way is shorter */
    const char *const *ways; /* at least one; "" if no throw is needed */
    size_t way_count;
    bool has_more;
} talus_juggle_ways;

typedef struct {
    talus_juggle_ways there;
    talus_juggle_ways back;
    const char *joined; /* one pattern: the first, there, the second, back */
    talus_juggle_ladder ladder;
} talus_juggle_transition;

/*
 * Up to `most` shortest ways from the end of each pattern, as written, to the start of
 * the other. No way adds a multiplex. Exact.
 * Errors: INPUT (either is invalid, or their objects or jugglers differ), LIMIT, MEMORY,
 * CANCELLED. Cost: `most` times the square of the highest throw.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_juggle_transition_new(talus_juggle_transition **transition, const char *from,
                            const char *to, size_t most, talus_ctx *ctx);
TALUS_API void talus_juggle_transition_free(talus_juggle_transition *transition);

/* Searches. They are for one juggler, and take each pattern once up to rotation. */

typedef enum {
    TALUS_JUGGLE_ANY_LEVEL,
    TALUS_JUGGLE_GROUND,
    TALUS_JUGGLE_EXCITED
} talus_juggle_level;

typedef struct {
    unsigned balls;
    unsigned max_throw; /* 0 for no limit */
    unsigned period;    /* in beats; 0 for all, which needs `prime` and `max_throw` */
    unsigned multiplex; /* the most that a hand throws at once; 0 means 1 */
    bool synchronous;
    bool prime;
    bool repeats; /* include shorter patterns repeated, such as 333 */
    talus_juggle_level level;
    /* Each is one throw, or a run of whole beats that may wrap round the end. */
    const char *const *with;
    size_t with_count;
    const char *const *without;
    size_t without_count;
    uint64_t effort; /* steps after which a search stops; 0 for no limit */
} talus_juggle_query;

/* Returns false to end the list. `pattern` lasts only for the call. */
typedef bool (*talus_juggle_visit)(const char *pattern, void *user);

/*
 * Visits each pattern from the calling thread, written from its least excited state, and
 * the ground patterns first. With a NULL `visit` it only checks the query.
 * Errors: INPUT, LIMIT (also when the effort runs out), MEMORY, CANCELLED.
 * Cost: about the length of the list before `with` and the runs in `without` thin it.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_list(const talus_juggle_query *query,
                                                          talus_juggle_visit visit,
                                                          void *user, talus_ctx *ctx);

typedef enum {
    TALUS_JUGGLE_BY_FORMULA,
    TALUS_JUGGLE_BY_MATRIX,
    TALUS_JUGGLE_BY_SEARCH
} talus_juggle_method;

typedef struct {
    mpz_t patterns;
    mpz_t sequences; /* the same patterns with their rotations counted apart */
    bool complete;   /* exact; otherwise the effort ran out and these are lower bounds */
    talus_juggle_method method;
    uint64_t steps;
    const uint64_t *by_period; /* for a query of all periods: 0 to `longest` beats */
    unsigned longest;
} talus_juggle_count;

/*
 * By formula or transfer matrix unless the query has `prime` or a run of beats to filter.
 * Errors: as for the list, but running out of effort is a result.
 * Cost: states times edges times period for the matrix; the patterns for a search.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_count_new(
    talus_juggle_count **count, const talus_juggle_query *query, talus_ctx *ctx);
TALUS_API void talus_juggle_count_free(talus_juggle_count *count);

typedef struct {
    const char *pattern; /* NULL if none was found */
    unsigned period;
    unsigned bound; /* no prime is longer; it equals `period` unless the effort ran out */
    uint64_t steps;
} talus_juggle_longest;

/*
 * A longest prime pattern; the query's `period` and `prime` are not read.
 * Errors: as for the count. Cost: exponential in the number of states.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_longest_new(
    talus_juggle_longest **longest, const talus_juggle_query *query, talus_ctx *ctx);
TALUS_API void talus_juggle_longest_free(talus_juggle_longest *longest);

typedef struct {
    size_t from;
    size_t to;
    const char *throws;
} talus_juggle_edge;

typedef struct {
    const char *const *states; /* the ground states come first */
    size_t state_count;
    size_t ground_count;
    const talus_juggle_edge *edges; /* in order of `from` */
    size_t edge_count;
} talus_juggle_states;

/*
 * The state graph for the query's `balls`, `max_throw`, `multiplex` and `synchronous`.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: the size of the graph.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_states_new(
    talus_juggle_states **states, const talus_juggle_query *query, talus_ctx *ctx);
TALUS_API void talus_juggle_states_free(talus_juggle_states *states);

/* Performances */

typedef struct {
    const char *name;
    const char *initials; /* may be "" */
    const char *pattern;
    const char *hands;
    const char *about;
    double beats_a_second; /* 0 to suit the pattern */
    unsigned beats;        /* in a routine; 0 for as many as the others */
} talus_juggle_trick;

typedef struct {
    const talus_juggle_trick *tricks;
    size_t trick_count;
} talus_juggle_tricks;

/* The tricks known by name. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_juggle_tricks_new(talus_juggle_tricks **tricks, talus_ctx *ctx);
TALUS_API void talus_juggle_tricks_free(talus_juggle_tricks *tricks);

typedef struct {
    const char *name; /* NULL for a transition */
    const char *pattern;
    unsigned first_beat;
    unsigned beats;
} talus_juggle_act;

typedef struct {
    const char *title;
    double seconds; /* of one loop */
    double gravity; /* centimetres a second squared */
    unsigned balls;
    talus_juggle_ladder ladder;
    const talus_juggle_act *acts; /* they fill the loop */
    size_t act_count;
    const char *ignored; /* settings and modifiers that have no effect here; may be "" */
} talus_juggle_show;

/* Each is 0 to leave the choice to the text, or failing that to talus. */
typedef struct {
    double beats_a_second;
    double dwell;        /* beats from a catch to the next throw */
    unsigned beats_each; /* the least that each trick of a routine lasts */
} talus_juggle_pace;

/*
 * A looping performance of `text`, which may also be a routine: patterns and tricks
 * between commas. It may be one pattern in JML too; the ladder then has no throws, and
 * its beats only count the moments of throwing. Errors: INPUT, LIMIT, MEMORY, CANCELLED.
 * Cost: the number of throws.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_show_new(talus_juggle_show **show,
                                                              const char *text,
                                                              talus_juggle_pace pace,
                                                              talus_ctx *ctx);
TALUS_API void talus_juggle_show_free(talus_juggle_show *show);

/* Centimetres: x to the audience's right, y toward the audience, z up from the floor. */
typedef struct {
    double x;
    double y;
    double z;
} talus_juggle_point;

typedef struct {
    talus_juggle_point place;
    unsigned orbit; /* at the end of the loop, balls of one orbit have changed places */
    bool in_hand;
    unsigned juggler; /* these say which hand holds it, or last did */
    talus_juggle_hand hand;
} talus_juggle_ball;

/* The pairs are indexed by talus_juggle_hand. */
typedef struct {
    talus_juggle_point facing; /* a unit vector */
    talus_juggle_point head;
    talus_juggle_point shoulders[2];
    talus_juggle_point elbows[2];
    talus_juggle_point hands[2];
    talus_juggle_point hips[2];
    talus_juggle_point feet[2];
} talus_juggle_figure;

/*
 * Fills one entry for each ball and each juggler, at a time from 0 to `show->seconds`,
 * and returns the beat at that time. Cost: the throws so far.
 */
TALUS_API double talus_juggle_show_pose(talus_juggle_ball *balls,
                                        talus_juggle_figure *figures,
                                        const talus_juggle_show *show, double seconds);

/* How a prop that is not round lies. Its centre is `grip` times half its length away. */
typedef struct {
    talus_juggle_point along; /* a unit vector, from a club's handle to its head */
    talus_juggle_point level; /* the level unit vector in the upright plane of its spin */
    talus_juggle_point grip;  /* from the ball's `place` */
} talus_juggle_attitude;

/* Fills one entry for each ball, as talus_juggle_show_pose does. */
TALUS_API void talus_juggle_show_attitudes(talus_juggle_attitude *attitudes,
                                           const talus_juggle_show *show, double seconds);

typedef enum {
    TALUS_JUGGLE_BALL,
    TALUS_JUGGLE_CLUB,
    TALUS_JUGGLE_RING,
    TALUS_JUGGLE_SQUARE
} talus_juggle_prop_kind;

typedef struct {
    talus_juggle_prop_kind kind;
    double size;    /* centimetres across, as a ball; the others are in proportion */
    int32_t colour; /* 0xRRGGBB, or -1 if the text gives none */
} talus_juggle_prop;

/* What the text asks of a picture. In a routine, the first trick's settings hold. */
typedef struct {
    const talus_juggle_prop *props; /* one for each ball */
    bool has_view;
    double turn; /* degrees round from the front, and above level */
    double tilt;
    double slowdown;
    double width; /* pixels; 0 if it is not given */
    double height;
    bool has_bounces;
    bool shows_floor; /* neither, if the text does not say */
    bool hides_floor;
    bool hides[TALUS_JUGGLE_MAX_JUGGLERS];
} talus_juggle_look;

/* It lasts as long as the show. */
TALUS_API const talus_juggle_look *talus_juggle_show_look(const talus_juggle_show *show);

/* Files of Juggling Markup Language */

typedef struct {
    const char *name;
    const char *heading; /* the last line above it that is no pattern; may be "" */
    const char *text;    /* all that talus_juggle_show_new needs */
    bool is_jml;         /* otherwise it is a siteswap, which can be checked too */
} talus_juggle_entry;

typedef struct {
    const char *title;
    const talus_juggle_entry *entries;
    size_t entry_count;
} talus_juggle_library;

/*
 * The patterns of a JML list, or the one of a pattern's file. None is checked yet.
 * Errors: INPUT (it is not JML), LIMIT, MEMORY. Cost: the size of the text.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_juggle_library_new(
    talus_juggle_library **library, const char *text, size_t size, talus_ctx *ctx);
TALUS_API void talus_juggle_library_free(talus_juggle_library *library);

#ifdef __cplusplus
}
#endif
#endif

/*
 * Arcs are numbered in the order of their states, so the rotation that starts at the root
 * is the least sequence of arcs: a necklace. They are built as Fredricksen, Kessler and
 * Maiorana build them, and only through states that can return to the root in time.
 */
#include "engines/juggle/search/walk.h"

#include "base/context.h"
#include "engines/juggle/search/endgame.h"

/* Bit k of a gate: the root is just k steps away. The last bit stands for any more. */
#define FAR 63U

/* Passing over this many arcs is as much effort as taking one. */
#define ARCS_A_STEP 8U

typedef struct {
    uint64_t gate;  /* of the state that a prime walk entered here, and so shut */
    uint32_t cycle; /* the walk so far repeats its first `cycle` arcs */
} footprint;

typedef struct {
    const talus_juggle_graph *graph;
    talus_juggle_tour *tour;
    const talus_juggle_endgame *endgame; /* NULL unless it applies */
    bool only_counts;

    uint32_t root; /* that the next three describe */
    uint64_t *gates;
    uint8_t *closings; /* arcs from each state to the root */
    uint32_t doors;    /* such arcs from states that the walk has not entered */

    uint64_t unvisited; /* the endgame's states */
    unsigned too_many;  /* of them, for the endgame to be worth trying */
    uint32_t *opened;   /* the states that have a gate */
    uint32_t opened_count;
    uint32_t *layers[2];
    footprint *trail;
    uint64_t *tally;
} walker;

/* Returns the size of the layer `distance` steps from the root. */
static uint32_t open_layer(walker *w, uint32_t count, unsigned distance, uint64_t *steps)
{
    const talus_juggle_graph *graph = w->graph;
    const uint32_t lowest = w->root + graph->plan->query.prime;
    const uint32_t *from = w->layers[0];
    uint32_t *to = w->layers[1];
    const bool is_first = *steps == 0;
    uint32_t found = 0;
    uint32_t arcs = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* Sources fall, so the first one that is too low ends them. */
        for (uint32_t k = graph->first_source[from[i]];
             k < graph->first_source[from[i] + 1] && graph->sources[k] >= lowest; k++) {
            const uint32_t state = graph->sources[k];
            if (w->gates[state] == 0) {
                w->opened[w->opened_count++] = state;
            }
            arcs++;
            to[found] = state;
            found += !(w->gates[state] >> distance & 1);
            w->gates[state] |= UINT64_C(1) << distance;
            w->closings[state] = (uint8_t)(w->closings[state] + is_first);
        }
    }
    *steps += count + arcs / ARCS_A_STEP;
    w->layers[1] = w->layers[0];
    w->layers[0] = to;
    return found;
}

/* Returns the steps that it took. */
static uint64_t open_gates(walker *w, uint32_t root)
{
    while (w->opened_count > 0) {
        const uint32_t state = w->opened[--w->opened_count];
        w->gates[state] = w->closings[state] = 0;
    }
    w->root = w->layers[0][0] = root;
    const unsigned period = w->graph->plan->steps;
    uint64_t steps = 0;
    uint32_t count = 1;
    for (unsigned k = period ? 1 : FAR;
         count > 0 && (k < period || period == 0 || k > FAR); k++) {
        count = open_layer(w, count, k < FAR ? k : FAR, &steps);
    }
    w->doors = 0;
    w->unvisited = 0;
    for (uint32_t i = 0; i < w->opened_count; i++) {
        w->doors += w->closings[w->opened[i]];
        w->unvisited |= w->endgame ? w->endgame->bits[w->opened[i]] : 0;
    }
    return steps;
}

static uint32_t cycle_after(const walker *w, const uint32_t *walk, uint32_t depth)
{
    const uint32_t cycle = depth > 0 ? w->trail[depth - 1].cycle : 0;
    return cycle > 0 && walk[depth] == walk[depth - cycle] ? cycle : depth + 1;
}

static inline void enter(walker *w, const uint32_t *walk, uint32_t depth)
{
    const uint32_t state = w->graph->arcs[walk[depth]].to;
    w->trail[depth] = (footprint){w->gates[state], cycle_after(w, walk, depth)};
    if (w->graph->plan->query.prime) {
        w->gates[state] = 0;
        w->doors -= w->closings[state];
        w->unvisited ^= w->endgame ? w->endgame->bits[state] : 0;
    }
}

static inline void leave(walker *w, const uint32_t *walk, uint32_t depth)
{
    if (w->graph->plan->query.prime) {
        const uint32_t state = w->graph->arcs[walk[depth]].to;
        w->gates[state] = w->trail[depth].gate;
        w->doors += w->closings[state];
        w->unvisited ^= w->endgame ? w->endgame->bits[state] : 0;
    }
}

static void close_walk(walker *w, talus_juggle_lane *lane)
{
    const talus_juggle_plan *plan = w->graph->plan;
    const uint32_t length = lane->depth + 1;
    const uint32_t cycle = cycle_after(w, lane->walk, lane->depth);
    if (cycle != length && !(plan->query.repeats && length % cycle == 0)) {
        return;
    }
    lane->steps += w->only_counts ? 0 : length;
    if (talus_juggle_needs_filters(plan) &&
        !talus_juggle_passes_filters(w->graph, lane->walk, length)) {
        return;
    }
    w->tally[cycle]++;
    if (w->tour->wants_longest) {
        talus_juggle_lane_keep(lane, length);
    }
    if (w->tour->visit && !w->tour->visit(lane->walk, length, w->tour->user)) {
        w->tour->team.end_root = 0;
        lane->is_busy = false;
    }
}

/* Counts the primes that go on from `state`, if that can be done without walking them. */
static inline bool count_at_once(walker *w, talus_juggle_lane *lane, uint32_t state)
{
    const talus_juggle_graph *graph = w->graph;
    const uint32_t length = lane->depth + 1;
    if (length + 2 == graph->plan->steps) {
        uint64_t count = 0;
        for (uint32_t i = graph->first_arc[state]; i < graph->first_arc[state + 1]; i++) {
            const uint32_t last = graph->arcs[i].to;
            count += (w->gates[last] >> 1 & 1) * w->closings[last];
        }
        w->tally[length + 2] += count;
        lane->steps +=
            (graph->first_arc[state + 1] - graph->first_arc[state]) / ARCS_A_STEP;
        return true;
    }
    const unsigned left = talus_bit_count(w->unvisited);
    if (!w->endgame || !w->endgame->bits[state] || left >= w->too_many) {
        return false;
    }
    const bool is_counted = talus_juggle_count_endgame(
        w->tally + length, &lane->steps, w->endgame, state, w->root, w->unvisited);
    w->too_many = is_counted ? w->too_many : left;
    return is_counted;
}

static inline void go_deeper(walker *w, talus_juggle_lane *lane, uint32_t state)
{
    const uint32_t *first_arc = w->graph->first_arc;
    enter(w, lane->walk, lane->depth);
    if (w->only_counts && w->graph->plan->query.prime && count_at_once(w, lane, state)) {
        leave(w, lane->walk, lane->depth);
        return;
    }
    const uint32_t least = lane->walk[lane->depth + 1 - w->trail[lane->depth].cycle];
    lane->forks[++lane->depth] = (talus_juggle_fork){
        least > first_arc[state] ? least : first_arc[state], first_arc[state + 1]};
}

static void run(talus_juggle_lane *lane, uint64_t steps)
{
    walker *w = lane->searcher;
    const talus_juggle_arc *arcs = w->graph->arcs;
    const unsigned period = w->graph->plan->steps;
    if (lane->is_new) {
        lane->steps += w->root == lane->root ? 0 : open_gates(w, lane->root);
        for (uint32_t depth = 0; depth < lane->depth; depth++) {
            enter(w, lane->walk, depth);
        }
    }
    while (lane->is_busy && lane->steps < steps) {
        talus_juggle_fork *fork = &lane->forks[lane->depth];
        const unsigned left = period ? period - lane->depth - 1 : FAR;
        const uint64_t needed = w->doors ? UINT64_C(1) << (left < FAR ? left : FAR) : 0;
        const uint32_t goal = period == 0 || left == 0 ? lane->root : UINT32_MAX;
        uint32_t arc = fork->next;
        while (arc < fork->end && !(w->gates[arcs[arc].to] & needed) &&
               arcs[arc].to != goal) {
            arc++;
        }
        lane->steps += 1 + (arc - fork->next) / ARCS_A_STEP;
        if (arc < fork->end) {
            fork->next = arc + 1;
            lane->walk[lane->depth] = arc;
            if (arcs[arc].to == goal) {
                close_walk(w, lane);
            } else {
                go_deeper(w, lane, arcs[arc].to);
            }
        } else if (lane->depth > 0) {
            leave(w, lane->walk, --lane->depth);
        } else {
            lane->is_busy = false;
        }
    }
}

static void equip_lanes(talus_juggle_tour *tour)
{
    const talus_juggle_team *team = &tour->team;
    const talus_juggle_graph *graph = team->graph;
    const size_t states = graph->state_count;
    const bool only_counts =
        !tour->visit && !tour->wants_longest && !talus_juggle_needs_filters(graph->plan);
    const talus_juggle_endgame *endgame =
        only_counts && graph->plan->steps == 0 ? talus_juggle_endgame_of(graph) : NULL;
    for (size_t i = 0; i < team->count; i++) {
        *(walker *)team->lanes[i].searcher = (walker){
            .graph = graph,
            .tour = tour,
            .endgame = endgame,
            .only_counts = only_counts,
            .too_many = TALUS_JUGGLE_ENDGAME_STATES + 1,
            .root = UINT32_MAX,
            .gates = talus_juggle_lane_allocate(team, states, sizeof(uint64_t)),
            .closings = talus_juggle_lane_allocate(team, states, 1),
            .opened = talus_juggle_lane_allocate(team, states, sizeof(uint32_t)),
            .layers = {talus_juggle_lane_allocate(team, states + 1, sizeof(uint32_t)),
                       talus_juggle_lane_allocate(team, states + 1, sizeof(uint32_t))},
            .trail = talus_juggle_lane_allocate(team, team->deepest, sizeof(footprint)),
            .tally =
                talus_juggle_lane_allocate(team, team->deepest + 1, sizeof(uint64_t)),
        };
    }
    tour->tally = talus_juggle_lane_allocate(team, team->deepest + 1, sizeof(uint64_t));
}

talus_status talus_juggle_walk(talus_juggle_tour *tour, const talus_juggle_graph *graph,
                               talus_ctx *ctx)
{
    talus_juggle_team *team = &tour->team;
    TALUS_TRY(talus_juggle_team_init(team, graph, tour->visit != NULL, sizeof(walker), 32,
                                     ctx));
    equip_lanes(tour);
    if (graph->plan->arena->failed) {
        return talus_fail_memory(ctx, "the search");
    }
    team->run = run;
    team->effort = tour->effort;
    if (graph->plan->query.prime && graph->plan->steps > graph->state_count) {
        return TALUS_OK;
    }
    talus_status status = talus_juggle_team_search(team, ctx);
    for (size_t i = 0; i < team->count; i++) {
        const walker *w = team->lanes[i].searcher;
        for (uint32_t length = 0; length <= team->deepest; length++) {
            tour->tally[length] += w->tally[length];
        }
    }
    return status;
}

/*
 * Jack Boyce's bound. The throws 0 and h just turn a state round, which parts the states
 * into shift cycles; any other throw is a link. A link wastes the states after its source
 * that only an h leads to, and those before its target that can only throw a 0. So a
 * prime with a link misses a state of every cycle, and a long one can waste few more.
 * Each length is tried in turn, from that bound down.
 */
#include "engines/juggle/search/shifts.h"

#include <string.h>

#include "base/context.h"

typedef struct {
    uint32_t next; /* on its shift cycle */
    uint32_t previous;
    uint32_t cycle;
    bool has_ball;
    bool ends_high; /* only the highest throw leads to it */
} place;

typedef struct {
    const talus_juggle_team *team;
    const place *places;
    uint32_t cycles;
    uint32_t *closed;  /* reasons why each state cannot be entered */
    uint32_t *wasted;  /* for each cycle */
    uint8_t *is_door;  /* whether a state leads to the root */
    uint32_t doors;    /* that are still open */
    uint32_t possible; /* no prime that continues this walk is longer */
} marker;

static inline void waste(marker *m, uint32_t state)
{
    if (m->closed[state]++ == 0) {
        m->possible -= m->wasted[m->places[state].cycle]++ > 0;
        m->doors -= m->is_door[state];
    }
}

static inline void restore(marker *m, uint32_t state)
{
    if (--m->closed[state] == 0) {
        m->possible += --m->wasted[m->places[state].cycle] > 0;
        m->doors += m->is_door[state];
    }
}

static inline void mark_link(marker *m, uint32_t from, uint32_t to,
                             void (*mark)(marker *m, uint32_t state))
{
    const place *places = m->places;
    if (places[from].next == to) {
        return;
    }
    for (uint32_t s = places[from].next; places[s].ends_high; s = places[s].next) {
        mark(m, s);
    }
    for (uint32_t s = places[to].previous; !places[s].has_ball; s = places[s].previous) {
        mark(m, s);
    }
}

static uint32_t state_at(const marker *m, const talus_juggle_lane *lane, uint32_t depth)
{
    return depth > 0 ? m->team->graph->arcs[lane->walk[depth - 1]].to : lane->root;
}

static inline void enter(marker *m, uint32_t from, uint32_t to)
{
    m->closed[to]++;
    m->doors -= m->is_door[to];
    mark_link(m, from, to, waste);
}

static inline void leave(marker *m, uint32_t from, uint32_t to)
{
    mark_link(m, from, to, restore);
    m->doors += m->is_door[to];
    m->closed[to]--;
}

static void catch_up(marker *m, talus_juggle_lane *lane)
{
    const talus_juggle_graph *graph = m->team->graph;
    const uint32_t root = lane->root;
    memset(m->closed, 0, graph->state_count * sizeof *m->closed);
    memset(m->wasted, 0, m->cycles * sizeof *m->wasted);
    memset(m->is_door, 0, graph->state_count);
    m->possible = graph->state_count - m->cycles;
    m->doors = 0;
    for (uint32_t i = graph->first_source[root]; i < graph->first_source[root + 1]; i++) {
        m->is_door[graph->sources[i]] = graph->sources[i] > root;
        m->doors += graph->sources[i] > root;
    }
    for (uint32_t state = 0; state < root; state++) {
        waste(m, state);
    }
    m->closed[root] = 1;
    for (uint32_t depth = 0; depth < lane->depth; depth++) {
        enter(m, state_at(m, lane, depth), state_at(m, lane, depth + 1));
    }
    lane->steps += root + lane->depth + graph->state_count / 64;
    /* A lower state comes before the one, and after the other. */
    lane->is_busy = !m->places[root].ends_high && m->places[root].has_ball;
}

static void try_arc(marker *m, talus_juggle_lane *lane, uint32_t arc)
{
    const talus_juggle_graph *graph = m->team->graph;
    const uint32_t from = state_at(m, lane, lane->depth);
    const uint32_t to = graph->arcs[arc].to;
    const uint32_t length = lane->depth + 1;
    lane->walk[lane->depth] = arc;
    if (to == lane->root && length > lane->best_length &&
        talus_juggle_passes_filters(graph, lane->walk, length)) {
        talus_juggle_lane_keep(lane, length);
    }
    if (m->closed[to] || m->doors == 0) {
        return;
    }
    enter(m, from, to);
    if (m->possible < m->team->goal) {
        leave(m, from, to);
        return;
    }
    lane->forks[++lane->depth] =
        (talus_juggle_fork){graph->first_arc[to], graph->first_arc[to + 1]};
}

static void run(talus_juggle_lane *lane, uint64_t steps)
{
    marker *m = lane->searcher;
    if (lane->is_new) {
        catch_up(m, lane);
    }
    for (; lane->is_busy && lane->steps < steps && lane->best_length < m->team->goal;
         lane->steps++) {
        talus_juggle_fork *fork = &lane->forks[lane->depth];
        if (fork->next < fork->end) {
            try_arc(m, lane, fork->next++);
        } else if (lane->depth > 0) {
            lane->depth--;
            leave(m, state_at(m, lane, lane->depth), state_at(m, lane, lane->depth + 1));
        } else {
            lane->is_busy = false;
        }
    }
}

/* `whole` has every arc, and a state's first arc is its shift. Returns the cycles. */
static uint32_t find_cycles(place *places, const talus_juggle_graph *whole)
{
    const talus_juggle_plan *plan = whole->plan;
    for (uint32_t state = 0; state < whole->state_count; state++) {
        place *at = &places[state];
        at->next = whole->arcs[whole->first_arc[state]].to;
        at->cycle = UINT32_MAX;
        at->has_ball = talus_juggle_has_ball(whole, state);
        at->ends_high = talus_juggle_slots_of(whole, state)[plan->query.balls - 1] + 1U ==
                        plan->reach;
        places[at->next].previous = state;
    }
    uint32_t cycles = 0;
    for (uint32_t first = 0; first < whole->state_count; first++) {
        const bool is_new = places[first].cycle == UINT32_MAX;
        for (uint32_t s = first; places[s].cycle == UINT32_MAX; s = places[s].next) {
            places[s].cycle = cycles;
        }
        cycles += is_new;
    }
    return cycles;
}

static talus_status equip_lanes(const talus_juggle_team *team, talus_ctx *ctx)
{
    talus_juggle_plan unfiltered = *team->graph->plan;
    talus_juggle_graph whole = *team->graph;
    if (unfiltered.query.without_count > 0) {
        unfiltered.query.without_count = 0;
        TALUS_TRY(talus_juggle_graph_build(&whole, &unfiltered, ctx));
    }
    const size_t states = whole.state_count;
    place *places = talus_juggle_lane_allocate(team, states, sizeof *places);
    const uint32_t cycles = places ? find_cycles(places, &whole) : 0;
    for (size_t i = 0; i < team->count; i++) {
        *(marker *)team->lanes[i].searcher = (marker){
            .team = team,
            .places = places,
            .cycles = cycles,
            .closed = talus_juggle_lane_allocate(team, states, sizeof(uint32_t)),
            .wasted = talus_juggle_lane_allocate(team, cycles, sizeof(uint32_t)),
            .is_door = talus_juggle_lane_allocate(team, states, 1),
        };
    }
    return unfiltered.arena->failed ? talus_fail_memory(ctx, "the search") : TALUS_OK;
}

talus_status talus_juggle_search_shifts(talus_juggle_team *team, uint32_t *bound,
                                        const talus_juggle_graph *graph, uint64_t effort,
                                        talus_ctx *ctx)
{
    TALUS_TRY(talus_juggle_team_init(team, graph, false, sizeof(marker), 8, ctx));
    TALUS_TRY(equip_lanes(team, ctx));
    const uint32_t reach = graph->plan->reach;
    team->run = run;
    team->effort = effort;
    team->goal = graph->state_count - ((marker *)team->lanes[0].searcher)->cycles;
    talus_status status = TALUS_OK;
    for (; team->goal > reach; team->goal--) {
        const uint32_t roots = graph->state_count - team->goal + 1;
        team->end_root = roots < graph->end_root ? roots : graph->end_root;
        status = talus_juggle_team_search(team, ctx);
        if (status != TALUS_OK || team->ran_out ||
            talus_juggle_team_leader(team)->best_length >= team->goal) {
            break;
        }
    }
    *bound = team->goal > reach ? team->goal : reach;
    return status;
}

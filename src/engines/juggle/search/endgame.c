#include "engines/juggle/search/endgame.h"

enum {
    MOST_STEPS = 1 << 16
};

static void add_hop(talus_juggle_endgame *endgame, const talus_juggle_graph *graph,
                    uint32_t from, uint32_t to)
{
    uint32_t steps = 1;
    for (; !endgame->bits[to]; steps++) {
        if (graph->first_arc[to] == graph->first_arc[to + 1]) {
            return;
        }
        to = graph->arcs[graph->first_arc[to]].to;
    }
    const unsigned source = talus_lowest_bit(endgame->bits[from]);
    const unsigned target = talus_lowest_bit(endgame->bits[to]);
    talus_juggle_hop *hop = &endgame->hops[source][target];
    *hop = (talus_juggle_hop){
        steps,
        hop->steps ? talus_arena_copy(graph->plan->arena, hop, sizeof *hop) : NULL};
    endgame->after[source] |= endgame->bits[to];
    endgame->before[target] |= endgame->bits[from];
}

const talus_juggle_endgame *talus_juggle_endgame_of(const talus_juggle_graph *graph)
{
    talus_arena *arena = graph->plan->arena;
    talus_juggle_endgame *endgame = talus_arena_allocate(arena, 1, sizeof *endgame);
    uint64_t *bits = talus_arena_allocate(arena, graph->state_count, sizeof *bits);
    if (!endgame || !bits) {
        return NULL;
    }
    endgame->bits = bits;
    unsigned count = 0;
    for (uint32_t state = 0; state < graph->state_count; state++) {
        if (talus_juggle_has_ball(graph, state)) {
            if (count == 64) {
                return NULL;
            }
            bits[state] = UINT64_C(1) << count++;
        }
    }
    for (uint32_t state = 0; state < graph->state_count; state++) {
        for (uint32_t i = graph->first_arc[state];
             bits[state] && i < graph->first_arc[state + 1]; i++) {
            add_hop(endgame, graph, state, graph->arcs[i].to);
        }
    }
    return endgame;
}

typedef struct {
    const talus_juggle_endgame *endgame;
    unsigned root;
    uint64_t doors;
    uint64_t weight; /* of a path in the tally */
    uint64_t steps;
} finish;

static void count_from(uint64_t *tally, finish *f, unsigned from, uint64_t unvisited)
{
    const talus_juggle_endgame *endgame = f->endgame;
    if (++f->steps > MOST_STEPS) {
        return;
    }
    if (f->doors >> from & 1) {
        for (const talus_juggle_hop *hop = &endgame->hops[from][f->root]; hop;
             hop = hop->other) {
            tally[hop->steps] += f->weight;
        }
    }
    uint64_t choices = unvisited & f->doors ? endgame->after[from] & unvisited : 0;
    for (; choices; choices &= choices - 1) {
        const unsigned to = talus_lowest_bit(choices);
        for (const talus_juggle_hop *hop = &endgame->hops[from][to]; hop;
             hop = hop->other) {
            count_from(tally + hop->steps, f, to, unvisited & ~(UINT64_C(1) << to));
        }
    }
}

bool talus_juggle_count_endgame(uint64_t *tally, uint64_t *effort,
                                const talus_juggle_endgame *endgame, uint32_t state,
                                uint32_t root, uint64_t unvisited)
{
    const unsigned from = talus_lowest_bit(endgame->bits[state]);
    const unsigned home = talus_lowest_bit(endgame->bits[root]);
    finish f = {
        .endgame = endgame, .root = home, .doors = endgame->before[home], .weight = 1};
    count_from(tally, &f, from, unvisited);
    *effort += f.steps;
    if (f.steps <= MOST_STEPS) {
        return true;
    }
    /* The same walk again, with each path counting -1, takes the unfinished count back.
     */
    f.steps = 0;
    f.weight = UINT64_MAX;
    count_from(tally, &f, from, unvisited);
    return false;
}

/*
 * The turn of a game with a bag. Each state of the dice has a node that may hold or draw,
 * and one with a full hand has a node that throws it.
 */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"
#include "engines/dice/graph.h"

#define MOST_NODES 100000
#define MOST_OUTCOMES 1000 /* of one draw or throw */
#define MOST_MERGES 300000000.0
#define SLOTS (1U << 18)
#define DRAWS (UINT64_C(1) << 36)
#define STRUCK_SHIFT 37

typedef struct {
    talus_dice_bag bag;
    unsigned points;
    double chance;
} outcome;

typedef struct {
    size_t count;
    outcome of[MOST_OUTCOMES];
} spread;

typedef struct {
    const talus_dice_rules *rules;
    talus_dice_graph found; /* with the nodes in the order that they were met */
    uint64_t keys[MOST_NODES];
    uint32_t key_count;
    uint32_t slots[SLOTS];
    spread spreads[2];
    double merges;
    bool is_too_large;
} builder;

/*
 * Ascending keys put more strikes first, then the same struck dice together, and among
 * those throws before draws, as the kernel needs.
 */
static uint64_t key_of(const talus_dice_bag *bag, bool draws)
{
    uint64_t struck = 8 - talus_dice_count(bag->struck);
    uint64_t rest = 0;
    for (size_t colour = 0; colour < TALUS_DICE_MAX_COLOURS; colour++) {
        struck = struck << 3 | bag->struck[colour];
        rest = rest << 9 | (uint64_t)bag->cup[colour] << 4 | bag->hand[colour];
    }
    return struck << STRUCK_SHIFT | (draws ? DRAWS : 0) | rest;
}

static talus_dice_bag bag_of(uint64_t key)
{
    talus_dice_bag bag;
    uint64_t struck = key >> STRUCK_SHIFT;
    for (size_t colour = TALUS_DICE_MAX_COLOURS; colour-- > 0; key >>= 9, struck >>= 3) {
        bag.cup[colour] = key >> 4 & 31;
        bag.hand[colour] = key & 15;
        bag.struck[colour] = struck & 7;
    }
    return bag;
}

static uint32_t meet(builder *build, uint64_t key)
{
    size_t slot = (size_t)(talus_mix_bits(key) % SLOTS);
    while (build->slots[slot] && build->keys[build->slots[slot]] != key) {
        slot = (slot + 1) % SLOTS;
    }
    build->is_too_large |= build->key_count == MOST_NODES;
    if (!build->slots[slot] && !build->is_too_large) {
        build->keys[build->key_count] = key;
        build->slots[slot] = build->key_count++;
    }
    return build->slots[slot];
}

static void add_outcome(builder *build, spread *to, outcome made)
{
    size_t i = 0;
    while (i < to->count && (to->of[i].points != made.points ||
                             memcmp(&to->of[i].bag, &made.bag, sizeof made.bag) != 0)) {
        i++;
    }
    build->merges += (double)i;
    build->is_too_large |= i == MOST_OUTCOMES || build->merges > MOST_MERGES;
    if (i < to->count) {
        to->of[i].chance += made.chance;
    } else if (made.chance > 0 && !build->is_too_large) {
        to->of[to->count++] = made;
    }
}

static void draw_die(builder *build, spread *to, outcome from)
{
    talus_dice_refill(&from.bag, build->rules);
    for (size_t colour = 0; colour < build->rules->colour_count; colour++) {
        outcome made = from;
        if (from.bag.cup[colour] > 0) {
            made.chance *= (double)from.bag.cup[colour] / talus_dice_count(from.bag.cup);
            made.bag.cup[colour]--;
            made.bag.hand[colour]++;
            add_outcome(build, to, made);
        }
    }
}

/* Returns the chance that it is one strike too many. */
static double throw_die(builder *build, spread *to, outcome from, size_t colour)
{
    const talus_dice_rules *rules = build->rules;
    double bust = 0;
    for (size_t face = 0; face < rules->die->face_count; face++) {
        outcome made = from;
        made.chance *= talus_dice_book(rules)->colour_chances[colour][face];
        made.points += talus_dice_land_die(&made.bag, rules, colour, face);
        if (talus_dice_count(made.bag.struck) >= (unsigned)rules->game.strikes) {
            bust += made.chance;
        } else {
            add_outcome(build, to, made);
        }
    }
    return bust;
}

static void expand(builder *build, uint64_t key)
{
    const talus_dice_bag bag = bag_of(key);
    const unsigned dice = (unsigned)build->rules->game.dice;
    talus_dice_node node = {.may_hold = (key & DRAWS) != 0,
                            .throws = !(key & DRAWS),
                            .dice = (uint8_t)dice,
                            .moment = (uint8_t)talus_dice_count(bag.struck)};
    spread *from = &build->spreads[0];
    from->count = 1;
    from->of[0] = (outcome){bag, 0, 1};
    talus_dice_bag unthrown = bag;
    size_t colour = 0;
    for (unsigned die = node.throws ? 0 : talus_dice_count(bag.hand); die < dice; die++) {
        spread *to = &build->spreads[from == &build->spreads[0]];
        to->count = 0;
        while (node.throws && unthrown.hand[colour] == 0) {
            colour++;
        }
        unthrown.hand[colour]--;
        for (size_t i = 0; i < from->count; i++) {
            if (node.throws) {
                node.bust += throw_die(build, to, from->of[i], colour);
            } else {
                draw_die(build, to, from->of[i]);
            }
        }
        from = to;
    }
    talus_dice_add_node(&build->found, node);
    for (const outcome *made = from->of;
         made < from->of + from->count && !build->found.failed; made++) {
        const talus_dice_option option = {made->points / (uint32_t)build->rules->unit,
                                          meet(build, key_of(&made->bag, node.throws))};
        if (node.throws && talus_dice_count(made->bag.hand) == dice) {
            build->found.nodes[build->found.node_count - 1].same = made->chance;
            build->found.nodes[build->found.node_count - 1].loop = option.node;
        } else {
            talus_dice_add_offer(&build->found, made->chance, &option, 1);
        }
    }
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static uint32_t find_key(const talus_dice_graph *graph, size_t count, uint64_t key)
{
    const uint64_t *found =
        bsearch(&key, graph->bag_keys, count, sizeof key, compare_keys);
    return found ? (uint32_t)(found - graph->bag_keys) : TALUS_DICE_HOLD_NODE;
}

uint32_t talus_dice_bag_node(const talus_dice_graph *graph, const talus_dice_bag *bag)
{
    return find_key(graph, graph->node_count, key_of(bag, true));
}

/* Bellman and Ford's shortest paths; the nodes were met nearly in the right order. */
static void find_first_totals(talus_dice_graph *found)
{
    for (size_t n = 2; n < found->node_count; n++) {
        found->nodes[n].first_total = INT32_MAX;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const talus_dice_node *node = found->nodes + 1;
             node < found->nodes + found->node_count; node++) {
            for (size_t i = 0; i < node->offer_count + (node->loop != 0); i++) {
                const talus_dice_option option =
                    i < node->offer_count ? found->options[node->first_offer + i]
                                          : (talus_dice_option){0, node->loop};
                uint32_t *first = &found->nodes[option.node].first_total;
                if (node->first_total + option.gain < *first) {
                    *first = node->first_total + option.gain;
                    has_changed = true;
                }
            }
        }
    }
}

static talus_status put_in_order(talus_dice_graph *graph, builder *build, talus_ctx *ctx)
{
    const size_t count = build->key_count;
    graph->bag_keys = calloc(count, sizeof *graph->bag_keys);
    uint32_t *places = calloc(count, sizeof *places);
    talus_status status =
        graph->bag_keys && places ? TALUS_OK : talus_fail_memory(ctx, "a turn");
    if (status == TALUS_OK) {
        memcpy(graph->bag_keys, build->keys, count * sizeof *build->keys);
        qsort(graph->bag_keys, count, sizeof *graph->bag_keys, compare_keys);
        for (size_t n = 0; n < count; n++) {
            places[n] = find_key(graph, count, build->keys[n]);
        }
        graph->start = places[1];
    }
    for (size_t n = 1; n < count && status == TALUS_OK; n++) {
        const talus_dice_node met = build->found.nodes[meet(build, graph->bag_keys[n])];
        talus_dice_node node = met;
        node.loop = places[met.loop];
        node.offer_count = 0;
        talus_dice_add_node(graph, node);
        for (size_t i = met.first_offer; i < met.first_offer + met.offer_count; i++) {
            talus_dice_option option = build->found.options[i];
            option.node = places[option.node];
            talus_dice_add_offer(graph, build->found.offers[i].chance, &option, 1);
        }
        if (met.same > 1 - 1e-9) {
            status = talus_fail(ctx, TALUS_ERR_INPUT,
                                "some dice in the bag can only ever be thrown again");
        }
    }
    free(places);
    return status;
}

/* A struck die stays out for the turn, so each set of them is a part. */
static void find_parts(talus_dice_graph *graph)
{
    const uint64_t *keys = graph->bag_keys;
    for (uint32_t end = (uint32_t)graph->node_count; end > 1;) {
        uint32_t first = end - 1;
        while (first > 1 &&
               keys[first - 1] >> STRUCK_SHIFT == keys[first] >> STRUCK_SHIFT) {
            first--;
        }
        const uint32_t lag =
            (uint32_t)(graph->nodes[1].moment - graph->nodes[first].moment);
        graph->parts[graph->part_count++] = (talus_dice_part){first, end, lag};
        end = first;
    }
}

talus_status talus_dice_build_bag(talus_dice_graph *graph, const talus_dice_rules *rules,
                                  talus_ctx *ctx)
{
    builder *build = calloc(1, sizeof *build);
    if (!build) {
        return talus_fail_memory(ctx, "a turn");
    }
    build->rules = rules;
    build->key_count = 1;
    talus_dice_add_node(&build->found, (talus_dice_node){0});
    const talus_dice_state start = talus_dice_begin(rules, 1);
    (void)meet(build, key_of(&start.bag, true));
    for (size_t n = 1;
         n < build->key_count && !build->is_too_large && !build->found.failed; n++) {
        expand(build, build->keys[n]);
    }
    talus_status status =
        build->found.failed ? talus_fail_memory(ctx, "a turn") : TALUS_OK;
    if (build->is_too_large) {
        status =
            talus_fail(ctx, TALUS_ERR_LIMIT,
                       "this bag is too large: its dice can lie in more than %s ways; "
                       "use fewer dice, kinds of dice, faces or strikes",
                       talus_count_format(build->key_count).text);
    }
    if (status == TALUS_OK) {
        find_first_totals(&build->found);
        status = put_in_order(graph, build, ctx);
    }
    if (status == TALUS_OK && graph->node_count > TALUS_DICE_MANY_NODES) {
        find_parts(graph);
    }
    graph->moment_count = (size_t)rules->game.strikes;
    talus_dice_graph_clear(&build->found);
    free(build);
    return status;
}

#include "engines/dice/graph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"

#define MOST_OPTIONS (1U << TALUS_DICE_MAX_HAND)

void talus_dice_add_node(talus_dice_graph *graph, talus_dice_node node)
{
    talus_dice_node *nodes = talus_array_reserve(graph->nodes, &graph->capacities[0],
                                                 graph->node_count + 1, sizeof *nodes);
    graph->failed |= !nodes;
    if (nodes) {
        node.first_offer = (uint32_t)graph->offer_count;
        graph->nodes = nodes;
        nodes[graph->node_count++] = node;
    }
}

void talus_dice_add_offer(talus_dice_graph *graph, double chance,
                          const talus_dice_option *options, size_t count)
{
    talus_dice_offer *offers = talus_array_reserve(
        graph->offers, &graph->capacities[1], graph->offer_count + 1, sizeof *offers);
    graph->offers = offers ? offers : graph->offers;
    talus_dice_option *all = talus_array_reserve(
        graph->options, &graph->capacities[2], graph->option_count + count, sizeof *all);
    graph->options = all ? all : graph->options;
    graph->failed |= !offers || !all;
    if (graph->failed || chance <= 0) {
        return;
    }
    offers[graph->offer_count++] =
        (talus_dice_offer){chance, (uint32_t)graph->option_count, (uint32_t)count};
    memcpy(all + graph->option_count, options, count * sizeof *all);
    graph->option_count += count;
    graph->nodes[graph->node_count - 1].offer_count++;
}

/* Adds to the chance of an offer that the newest node has already, if it has. */
static void merge_offer(talus_dice_graph *graph, double chance,
                        const talus_dice_option *options, size_t count)
{
    for (size_t i = graph->failed ? graph->offer_count
                                  : graph->nodes[graph->node_count - 1].first_offer;
         i < graph->offer_count; i++) {
        talus_dice_offer *offer = &graph->offers[i];
        if (offer->count == count && memcmp(graph->options + offer->first, options,
                                            count * sizeof *options) == 0) {
            offer->chance += chance;
            return;
        }
    }
    talus_dice_add_offer(graph, chance, options, count);
}

static void build_roll_or_hold(talus_dice_graph *graph, const talus_dice_rules *rules)
{
    const talus_pigs_game *game = &talus_dice_book(rules)->estimate.game;
    const double safe = 1 - game->bust - game->lose_everything;
    for (int32_t opens = 0; opens <= rules->game.safe_first_roll; opens++) {
        talus_dice_add_node(graph,
                            (talus_dice_node){.bust = opens ? 0 : game->bust,
                                              .wipe = opens ? 0 : game->lose_everything,
                                              .only_opens = opens,
                                              .may_hold = !opens,
                                              .throws = true,
                                              .dice = (uint8_t)rules->game.dice});
        for (size_t i = 0; i < game->score_count && safe > 0; i++) {
            const talus_dice_option option = {
                game->scores[i].points / (uint32_t)rules->unit, 1};
            talus_dice_add_offer(graph, game->scores[i].chance / (opens ? safe : 1),
                                 &option, 1);
        }
    }
}

static talus_status refuse_width(double widest, talus_ctx *ctx)
{
    return talus_fail(
        ctx, TALUS_ERR_LIMIT,
        "one throw can score %s times the least step between scores, and the "
        "limit is %s; use rounder numbers",
        talus_count_format((uint64_t)widest).text,
        talus_count_format(TALUS_DICE_MAX_TOTAL).text);
}

static talus_status build_how_many(talus_dice_graph *graph, const talus_dice_rules *rules,
                                   talus_ctx *ctx)
{
    const talus_pigs_game *die = &talus_dice_book(rules)->estimate.game;
    const size_t unit = (size_t)rules->unit;
    const size_t most =
        die->score_count ? die->scores[die->score_count - 1].points / unit : 0;
    const size_t widest = most * (size_t)rules->game.dice;
    if (widest > TALUS_DICE_MAX_TOTAL) {
        return refuse_width((double)widest, ctx);
    }
    double *sums = calloc(widest + 1, sizeof *sums);
    if (!sums) {
        return talus_fail_memory(ctx, "a turn");
    }
    sums[0] = 1;
    talus_dice_option picks[TALUS_DICE_MAX_THROWN];
    size_t pick_count = 0;
    for (int32_t dice = 1; dice <= rules->game.dice; dice++) {
        for (size_t sum = widest + 1; sum-- > 0;) {
            sums[sum] = 0;
            for (size_t i = 0;
                 i < die->score_count && die->scores[i].points / unit <= sum; i++) {
                sums[sum] +=
                    die->scores[i].chance * sums[sum - die->scores[i].points / unit];
            }
        }
        if (dice < rules->game.fewest_dice) {
            continue;
        }
        const double unwiped = pow(1 - die->lose_everything, dice);
        const double safe = pow(fmax(0, 1 - die->lose_everything - die->bust), dice);
        picks[pick_count++] = (talus_dice_option){0, (uint32_t)graph->node_count};
        talus_dice_add_node(graph, (talus_dice_node){.bust = unwiped - safe,
                                                     .wipe = 1 - unwiped,
                                                     .only_opens = true,
                                                     .throws = true,
                                                     .dice = (uint8_t)dice});
        for (uint32_t sum = 1; sum <= widest; sum++) {
            talus_dice_add_offer(graph, sums[sum],
                                 &(talus_dice_option){sum, TALUS_DICE_HOLD_NODE}, 1);
        }
    }
    free(sums);
    talus_dice_add_node(graph, (talus_dice_node){.only_opens = true});
    talus_dice_add_offer(graph, 1, picks, pick_count);
    return TALUS_OK;
}

static int compare_options(const void *first, const void *second)
{
    const talus_dice_option *a = first;
    const talus_dice_option *b = second;
    return a->node != b->node ? (a->node > b->node) - (a->node < b->node)
                              : (a->gain > b->gain) - (a->gain < b->gain);
}

/* Of the ways to leave as many dice only the best is kept, unless less can be more. */
static size_t list_options(talus_dice_option *options, const talus_dice_rules *rules,
                           const talus_dice_set *set)
{
    const bool keeps_all =
        rules->game.ending == TALUS_DICE_EXACT || talus_dice_book(rules)->jump_count > 0;
    size_t count = 0;
    for (uint32_t mask = 1; mask < 1U << set->size; mask++) {
        const int32_t points =
            talus_dice_aside_points(talus_dice_book(rules), set->faces, set->size, mask);
        const uint32_t left = set->size - talus_bit_count(mask);
        if (points > 0) {
            options[count++] =
                (talus_dice_option){(uint32_t)(points / rules->unit),
                                    left ? left : (uint32_t)rules->game.dice};
        }
    }
    qsort(options, count, sizeof *options, compare_options);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_outdone = i + 1 < count && options[i + 1].node == options[i].node &&
                                (!keeps_all || options[i + 1].gain == options[i].gain);
        if (!is_outdone) {
            options[kept++] = options[i];
        }
    }
    return kept;
}

/* Node k has k dice to throw. */
static void build_set_aside(talus_dice_graph *graph, const talus_dice_rules *rules)
{
    const talus_dice_hands *hands = &talus_dice_book(rules)->hands;
    for (uint8_t dice = 1; dice <= rules->game.dice && !graph->failed; dice++) {
        talus_dice_add_node(graph, (talus_dice_node){.may_hold = true,
                                                     .throws = true,
                                                     .dice = dice,
                                                     .moment = (uint8_t)(dice - 1)});
        for (size_t set = hands->first[dice];
             set < hands->first[dice + 1] && !graph->failed; set++) {
            talus_dice_option options[MOST_OPTIONS];
            const size_t count = list_options(options, rules, &hands->sets[set]);
            if (count == 0) {
                graph->nodes[dice].bust += hands->chances[set];
            } else {
                merge_offer(graph, hands->chances[set], options, count);
            }
        }
    }
    graph->moment_count = (size_t)rules->game.dice;
    graph->program_count = graph->moment_count + 1;
}

/* The offers of `graph` where nodes 1 to `holding` always hold. */
static void simplify(talus_dice_graph *simple, const talus_dice_graph *graph,
                     size_t holding)
{
    for (const talus_dice_node *node = graph->nodes;
         node < graph->nodes + graph->node_count; node++) {
        talus_dice_add_node(simple, (talus_dice_node){0});
        for (size_t i = node->first_offer; i < node->first_offer + node->offer_count;
             i++) {
            const talus_dice_offer *offer = &graph->offers[i];
            talus_dice_option options[MOST_OPTIONS];
            size_t count = 0;
            uint32_t best_held = 0;
            uint32_t best_rolled = 0;
            for (size_t k = offer->first; k < offer->first + offer->count; k++) {
                const talus_dice_option option = graph->options[k];
                uint32_t *best = option.node <= holding ? &best_held : &best_rolled;
                *best = option.gain > *best ? option.gain : *best;
                options[count] = option;
                count += option.node > holding;
            }
            /* A node that may roll is worth at least as much as holding there. */
            if (best_held > best_rolled) {
                options[count++] = (talus_dice_option){best_held, TALUS_DICE_HOLD_NODE};
            }
            merge_offer(simple, offer->chance, options, count);
        }
    }
}

static int compare_offers(const void *first, const void *second)
{
    const talus_dice_offer *a = first;
    const talus_dice_offer *b = second;
    return a->count != b->count ? (a->count > b->count) - (a->count < b->count)
                                : (a->first > b->first) - (a->first < b->first);
}

/* Offers go in order of size, so that the kernel's branches are foreseen. */
static bool compile(talus_dice_program *program, talus_dice_graph *graph)
{
    program->steps = calloc(graph->offer_count + 1, sizeof *program->steps);
    program->places = calloc(graph->option_count + 1, sizeof *program->places);
    program->step_ends = calloc(graph->node_count + 1, sizeof *program->step_ends);
    program->place_ends = calloc(graph->node_count + 1, sizeof *program->place_ends);
    if (graph->failed || !program->steps || !program->places || !program->step_ends ||
        !program->place_ends) {
        return false;
    }
    uint32_t place_count = 0;
    for (size_t n = 0; n < graph->node_count; n++) {
        const talus_dice_node *node = &graph->nodes[n];
        if (node->offer_count > 1) {
            qsort(graph->offers + node->first_offer, node->offer_count,
                  sizeof *graph->offers, compare_offers);
        }
        program->step_ends[n] = node->first_offer + node->offer_count;
        for (size_t i = node->first_offer; i < program->step_ends[n]; i++) {
            const talus_dice_offer *offer = &graph->offers[i];
            program->steps[i] = (talus_dice_step){offer->chance, 0, offer->count - 1};
            for (size_t k = 0; k < offer->count; k++) {
                const talus_dice_option option = graph->options[offer->first + k];
                *(k == 0 ? &program->steps[i].place : &program->places[place_count++]) =
                    option.gain * (uint32_t)graph->node_count + option.node;
            }
        }
        program->place_ends[n] = place_count;
    }
    return true;
}

static talus_status measure(talus_dice_graph *graph, talus_ctx *ctx)
{
    for (size_t i = 0; i < graph->option_count; i++) {
        graph->widest = graph->options[i].gain > graph->widest ? graph->options[i].gain
                                                               : graph->widest;
    }
    graph->least_risk = 1;
    for (const talus_dice_node *node = graph->nodes;
         node < graph->nodes + graph->node_count; node++) {
        if (node->throws && !node->only_opens) {
            graph->least_risk = fmin(graph->least_risk, node->bust + node->wipe);
        }
    }
    graph->lanes = graph->node_count > TALUS_DICE_MANY_NODES ? 4 : 16;
    if (graph->widest == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no throw scores any points");
    }
    const bool is_too_wide =
        graph->widest > TALUS_DICE_MAX_TOTAL ||
        (graph->widest + 1.0) * (double)graph->node_count > INT32_MAX;
    return is_too_wide ? refuse_width(graph->widest, ctx) : TALUS_OK;
}

talus_status talus_dice_graph_init(talus_dice_graph *graph, const talus_dice_rules *rules,
                                   talus_ctx *ctx)
{
    graph->moment_count = graph->program_count = 1;
    talus_dice_add_node(graph, (talus_dice_node){0});
    if (rules->family == TALUS_DICE_BAG) {
        TALUS_TRY(talus_dice_build_bag(graph, rules, ctx));
    } else {
        if (rules->family == TALUS_DICE_HOW_MANY) {
            TALUS_TRY(build_how_many(graph, rules, ctx));
        } else {
            (rules->family == TALUS_DICE_SET_ASIDE ? build_set_aside
                                                   : build_roll_or_hold)(graph, rules);
        }
        graph->start = (uint32_t)graph->node_count - 1;
    }
    bool has_memory = !graph->failed;
    TALUS_TRY(has_memory ? measure(graph, ctx) : TALUS_OK);
    for (size_t k = 0; k < graph->program_count && has_memory; k++) {
        talus_dice_graph simple = {0};
        if (k > 0) {
            simplify(&simple, graph, k);
        }
        has_memory = compile(&graph->programs[k], k > 0 ? &simple : graph);
        talus_dice_graph_clear(&simple);
    }
    return has_memory ? TALUS_OK : talus_fail_memory(ctx, "a turn");
}

void talus_dice_graph_clear(talus_dice_graph *graph)
{
    for (size_t k = 0; k < graph->program_count; k++) {
        free(graph->programs[k].steps);
        free(graph->programs[k].places);
        free(graph->programs[k].step_ends);
        free(graph->programs[k].place_ends);
    }
    free(graph->nodes);
    free(graph->offers);
    free(graph->options);
    free(graph->bag_keys);
}

uint32_t talus_dice_node_of(const talus_dice_graph *graph, const talus_dice_state *state)
{
    switch (state->rules->family) {
    case TALUS_DICE_BAG:
        return talus_dice_bag_node(graph, &state->bag);
    case TALUS_DICE_SET_ASIDE:
        return state->dice;
    case TALUS_DICE_HOW_MANY:
        return state->dice - (uint32_t)state->rules->game.fewest_dice + 1;
    default:
        return state->turn == 0 ? graph->start : 1;
    }
}

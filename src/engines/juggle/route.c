/*
 * From one state to another. Balls in the air cannot be moved, so n beats suffice just
 * when those still due after n beats all fit the new state. The balls that come down
 * meanwhile fill its other places, in any order, at once or by way of an empty hand.
 */
#include "engines/juggle/state.h"

talus_juggle_timing talus_juggle_joint_timing(talus_juggle_timing a,
                                              talus_juggle_timing b)
{
    return a == b ? a : TALUS_JUGGLE_MIXED;
}

static size_t slots_in(const talus_juggle_route *route, unsigned beats)
{
    return (size_t)beats * route->from.jugglers * 2;
}

/* Balls that a slot after the route still lacks; negative if it has too many. */
static int lacking(const talus_juggle_route *route, size_t slot)
{
    const size_t in_new_state = (slot - slots_in(route, route->beats)) ^ route->mirrored;
    return (int)talus_juggle_due(&route->to, in_new_state) -
           (int)talus_juggle_due(&route->from, slot);
}

static bool fits(const talus_juggle_route *route)
{
    if (route->timing == TALUS_JUGGLE_ALTERNATING &&
        talus_juggle_swap(route->from.next_hand, route->beats) !=
            talus_juggle_swap(route->to.next_hand, route->mirrored)) {
        return false;
    }
    for (size_t slot = slots_in(route, route->beats);
         slot < slots_in(route, route->from.beats); slot++) {
        if (lacking(route, slot) < 0) {
            return false;
        }
    }
    return true;
}

talus_juggle_route talus_juggle_shortest_route(talus_juggle_state from,
                                               talus_juggle_state to,
                                               talus_juggle_timing timing,
                                               bool may_mirror)
{
    talus_juggle_route route = {.from = from, .to = to, .timing = timing};
    while (!fits(&route)) {
        route.mirrored = may_mirror && !route.mirrored;
        route.beats += route.mirrored ? 0 : talus_juggle_stride(timing);
    }
    return route;
}

typedef struct {
    size_t from;
    size_t option; /* slots after the route in order, and then those within it */
} choice;

typedef struct {
    const talus_juggle_route *route;
    size_t within; /* slots of the route's own beats */
    size_t slots;
    int *balls; /* within: yet to be thrown; after: yet to be sent there */
    choice *choices;
    size_t depth;
} planner;

static size_t slot_of_option(const planner *plan, size_t option)
{
    return (option + plan->within) % plan->slots;
}

static bool is_open(const planner *plan, choice made)
{
    const talus_juggle_route *route = plan->route;
    const size_t to = slot_of_option(plan, made.option);
    if (to >= plan->within) {
        return plan->balls[to] > 0;
    }
    const size_t row = slots_in(route, 1);
    return route->timing != TALUS_JUGGLE_MIXED && to / row > made.from / row &&
           plan->balls[to] == 0 &&
           talus_juggle_is_on_beat(&route->from, to, route->timing);
}

/* With `sign` -1, takes the throw back. */
static void make_throw(planner *plan, choice made, int sign)
{
    const size_t to = slot_of_option(plan, made.option);
    plan->balls[made.from] -= sign;
    plan->balls[to] += to < plan->within ? sign : -sign;
}

static talus_juggle_pattern write_way(const planner *plan, talus_arena *arena)
{
    const talus_juggle_route *route = plan->route;
    const unsigned jugglers = route->from.jugglers;
    talus_juggle_pattern way = {.jugglers = jugglers,
                                .period = route->beats,
                                .cycle = route->beats,
                                .timing = route->timing,
                                .arena = arena};
    unsigned place = 0;
    for (size_t i = 0; i < plan->depth; i++) {
        const size_t from = plan->choices[i].from;
        const size_t to = slot_of_option(plan, plan->choices[i].option);
        place = i > 0 && plan->choices[i - 1].from == from ? place + 1 : 0;
        const talus_juggle_throw throw = {
            .beat = (unsigned)(from / 2 / jugglers),
            .height = (unsigned)(to / 2 / jugglers - from / 2 / jugglers),
            .juggler = (unsigned)(from / 2 % jugglers),
            .to_juggler = (unsigned)(to / 2 % jugglers),
            .hand = (talus_juggle_hand)(from % 2),
            .to_hand = (talus_juggle_hand)(to % 2),
        };
        talus_juggle_add(&way, (talus_juggle_toss){.is = throw, .place = place});
    }
    return way;
}

/*
 * The balls of one multiplex take their options in order, so that no way comes twice.
 * Those that would leave the later balls too few options are passed over.
 */
static bool find_option(choice *next, const planner *plan)
{
    while (next->option < plan->slots && !is_open(plan, *next)) {
        next->option++;
    }
    int room = 0;
    for (choice later = *next; later.option < plan->slots; later.option++) {
        const size_t to = slot_of_option(plan, later.option);
        room += !is_open(plan, later) ? 0 : to < plan->within ? 1 : plan->balls[to];
        if (room >= plan->balls[next->from]) {
            return true;
        }
    }
    return false;
}

size_t talus_juggle_find_ways(talus_juggle_pattern *ways, size_t most,
                              const talus_juggle_route *route, talus_arena *arena)
{
    planner plan = {.route = route, .within = slots_in(route, route->beats)};
    plan.slots = plan.within + slots_in(route, route->to.beats);
    plan.balls = talus_arena_allocate(arena, plan.slots, sizeof *plan.balls);
    size_t most_throws = plan.within;
    for (size_t slot = 0; plan.balls && slot < plan.slots; slot++) {
        plan.balls[slot] = slot < plan.within ? (int)talus_juggle_due(&route->from, slot)
                                              : lacking(route, slot);
        most_throws += talus_juggle_due(&route->from, slot);
    }
    plan.choices = talus_arena_allocate(arena, most_throws + 1, sizeof *plan.choices);
    size_t count = 0;
    choice next = {0};
    while (plan.balls && plan.choices && !arena->failed && count < most) {
        while (next.from < plan.within && plan.balls[next.from] == 0) {
            next = (choice){next.from + 1, 0};
        }
        if (next.from == plan.within) {
            ways[count++] = write_way(&plan, arena);
        } else if (find_option(&next, &plan)) {
            make_throw(&plan, next, 1);
            plan.choices[plan.depth++] = next;
            continue;
        }
        if (plan.depth == 0) {
            break;
        }
        next = plan.choices[--plan.depth];
        make_throw(&plan, next, -1);
        next.option++;
    }
    return count;
}

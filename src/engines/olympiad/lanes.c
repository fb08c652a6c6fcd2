/* Lane 0 closes the list into a circle. Its `parent` is written but never read. */
#include "engines/olympiad/lanes.h"

static void adopt(talus_olympiad_lane *items, uint32_t parent, bool side, uint32_t child)
{
    items[parent].children[side] = child;
    items[child].parent = parent;
}

static bool is_upper_child(const talus_olympiad_lane *items, uint32_t lane)
{
    return items[items[lane].parent].children[TALUS_OLYMPIAD_ABOVE] == lane;
}

static void rotate_up(talus_olympiad_lane *items, uint32_t lane)
{
    const uint32_t parent = items[lane].parent;
    const bool side = is_upper_child(items, lane);
    adopt(items, items[parent].parent, is_upper_child(items, parent), lane);
    adopt(items, parent, side, items[lane].children[!side]);
    adopt(items, lane, !side, parent);
}

static void splay(talus_olympiad_lanes *lanes, uint32_t lane)
{
    talus_olympiad_lane *items = lanes->items;
    while (items[lane].parent) {
        const uint32_t parent = items[lane].parent;
        if (items[parent].parent) {
            const bool in_line =
                is_upper_child(items, lane) == is_upper_child(items, parent);
            rotate_up(items, in_line ? parent : lane);
        }
        rotate_up(items, lane);
    }
    lanes->root = lane;
}

uint32_t talus_olympiad_lanes_find(talus_olympiad_lanes *lanes,
                                   const talus_olympiad_plane *plane, uint32_t vertex)
{
    const talus_olympiad_lane *items = lanes->items;
    uint32_t below = 0;
    uint32_t deepest = 0;
    for (uint32_t lane = lanes->root; lane;) {
        const bool is_below = talus_olympiad_plane_turn(plane, items[lane].left,
                                                        items[lane].right, vertex) >= 0;
        deepest = lane;
        below = is_below ? lane : below;
        lane = items[lane].children[is_below];
    }
    if (deepest) {
        splay(lanes, deepest);
    }
    return below;
}

uint32_t talus_olympiad_lanes_insert(talus_olympiad_lanes *lanes, uint32_t below)
{
    talus_olympiad_lane *items = lanes->items;
    const uint32_t lane = ++lanes->count;
    const uint32_t above = items[below].beside[TALUS_OLYMPIAD_ABOVE];
    items[lane] = (talus_olympiad_lane){.beside = {below, above}};
    items[below].beside[TALUS_OLYMPIAD_ABOVE] =
        items[above].beside[TALUS_OLYMPIAD_BELOW] = lane;
    /* Of two neighbours in a tree, one has no child on the side that faces the other. */
    if (below && !items[below].children[TALUS_OLYMPIAD_ABOVE]) {
        adopt(items, below, TALUS_OLYMPIAD_ABOVE, lane);
    } else if (above) {
        adopt(items, above, TALUS_OLYMPIAD_BELOW, lane);
    }
    splay(lanes, lane);
    return lane;
}

void talus_olympiad_lanes_remove(talus_olympiad_lanes *lanes, uint32_t lane)
{
    talus_olympiad_lane *items = lanes->items;
    const uint32_t below = items[lane].beside[TALUS_OLYMPIAD_BELOW];
    const uint32_t above = items[lane].beside[TALUS_OLYMPIAD_ABOVE];
    items[below].beside[TALUS_OLYMPIAD_ABOVE] = above;
    items[above].beside[TALUS_OLYMPIAD_BELOW] = below;
    splay(lanes, lane);
    const uint32_t upper_tree = items[lane].children[TALUS_OLYMPIAD_ABOVE];
    lanes->root =
        items[lane].children[below ? TALUS_OLYMPIAD_BELOW : TALUS_OLYMPIAD_ABOVE];
    items[lanes->root].parent = 0;
    if (below) {
        splay(lanes, below);
        adopt(items, below, TALUS_OLYMPIAD_ABOVE, upper_tree);
    }
}

#include "engines/olympiad/front.h"

talus_olympiad_front talus_olympiad_front_open(talus_olympiad_cutter *cutter,
                                               uint32_t vertex)
{
    const uint32_t link = cutter->link_count++;
    cutter->links[link] = (talus_olympiad_front_link){.vertex = vertex};
    return (talus_olympiad_front){{link, link}, link};
}

void talus_olympiad_front_extend(talus_olympiad_cutter *cutter,
                                 talus_olympiad_front *front, talus_olympiad_side side,
                                 uint32_t vertex)
{
    talus_olympiad_front_link *links = cutter->links;
    const talus_olympiad_side inward =
        side == TALUS_OLYMPIAD_BELOW ? TALUS_OLYMPIAD_ABOVE : TALUS_OLYMPIAD_BELOW;
    uint32_t end = front->ends[side];
    while (end != front->ends[inward]) {
        const uint32_t next = links[end].beside[inward];
        const uint32_t low = links[side == TALUS_OLYMPIAD_BELOW ? end : next].vertex;
        const uint32_t high = links[side == TALUS_OLYMPIAD_BELOW ? next : end].vertex;
        if (talus_olympiad_plane_turn(cutter->plane, low, vertex, high) <= 0) {
            break;
        }
        cutter->triangles[cutter->triangle_count++] =
            (talus_olympiad_triangle){low, vertex, high};
        end = next;
    }
    const uint32_t link = talus_olympiad_front_open(cutter, vertex).newest;
    links[link].beside[inward] = end;
    links[end].beside[side] = link;
    front->ends[side] = front->newest = link;
}

talus_olympiad_front talus_olympiad_front_split(talus_olympiad_cutter *cutter,
                                                talus_olympiad_front *lower,
                                                uint32_t vertex)
{
    talus_olympiad_front_link *links = cutter->links;
    const uint32_t shared = lower->newest;
    talus_olympiad_front upper = talus_olympiad_front_open(cutter, links[shared].vertex);
    if (shared != lower->ends[TALUS_OLYMPIAD_ABOVE]) {
        const uint32_t next = links[shared].beside[TALUS_OLYMPIAD_ABOVE];
        links[upper.newest].beside[TALUS_OLYMPIAD_ABOVE] = next;
        links[next].beside[TALUS_OLYMPIAD_BELOW] = upper.newest;
        upper.ends[TALUS_OLYMPIAD_ABOVE] = lower->ends[TALUS_OLYMPIAD_ABOVE];
        lower->ends[TALUS_OLYMPIAD_ABOVE] = shared;
    }
    talus_olympiad_front_extend(cutter, lower, TALUS_OLYMPIAD_ABOVE, vertex);
    talus_olympiad_front_extend(cutter, &upper, TALUS_OLYMPIAD_BELOW, vertex);
    return upper;
}

void talus_olympiad_front_merge(talus_olympiad_cutter *cutter,
                                talus_olympiad_front *lower, talus_olympiad_front upper,
                                uint32_t vertex)
{
    talus_olympiad_front_extend(cutter, lower, TALUS_OLYMPIAD_ABOVE, vertex);
    talus_olympiad_front_extend(cutter, &upper, TALUS_OLYMPIAD_BELOW, vertex);
    talus_olympiad_front_link *links = cutter->links;
    const uint32_t next = links[upper.newest].beside[TALUS_OLYMPIAD_ABOVE];
    links[lower->newest].beside[TALUS_OLYMPIAD_ABOVE] = next;
    links[next].beside[TALUS_OLYMPIAD_BELOW] = lower->newest;
    lower->ends[TALUS_OLYMPIAD_ABOVE] = upper.ends[TALUS_OLYMPIAD_ABOVE];
}

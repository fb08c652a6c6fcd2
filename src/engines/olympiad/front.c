#include "engines/olympiad/front.h"

talus_front talus_front_open(talus_cutter *cutter, uint32_t vertex)
{
    const uint32_t link = cutter->link_count++;
    cutter->links[link] = (talus_front_link){.vertex = vertex};
    return (talus_front){{link, link}, link};
}

void talus_front_extend(talus_cutter *cutter, talus_front *front, talus_side side,
                        uint32_t vertex)
{
    talus_front_link *links = cutter->links;
    const talus_side inward = side == TALUS_BELOW ? TALUS_ABOVE : TALUS_BELOW;
    uint32_t end = front->ends[side];
    while (end != front->ends[inward]) {
        const uint32_t next = links[end].beside[inward];
        const uint32_t low = links[side == TALUS_BELOW ? end : next].vertex;
        const uint32_t high = links[side == TALUS_BELOW ? next : end].vertex;
        if (talus_plane_turn(cutter->plane, low, vertex, high) <= 0) {
            break;
        }
        cutter->triangles[cutter->triangle_count++] =
            (talus_olympiad_triangle){low, vertex, high};
        end = next;
    }
    const uint32_t link = talus_front_open(cutter, vertex).newest;
    links[link].beside[inward] = end;
    links[end].beside[side] = link;
    front->ends[side] = front->newest = link;
}

talus_front talus_front_split(talus_cutter *cutter, talus_front *lower, uint32_t vertex)
{
    talus_front_link *links = cutter->links;
    const uint32_t shared = lower->newest;
    talus_front upper = talus_front_open(cutter, links[shared].vertex);
    if (shared != lower->ends[TALUS_ABOVE]) {
        const uint32_t next = links[shared].beside[TALUS_ABOVE];
        links[upper.newest].beside[TALUS_ABOVE] = next;
        links[next].beside[TALUS_BELOW] = upper.newest;
        upper.ends[TALUS_ABOVE] = lower->ends[TALUS_ABOVE];
        lower->ends[TALUS_ABOVE] = shared;
    }
    talus_front_extend(cutter, lower, TALUS_ABOVE, vertex);
    talus_front_extend(cutter, &upper, TALUS_BELOW, vertex);
    return upper;
}

void talus_front_merge(talus_cutter *cutter, talus_front *lower, talus_front upper,
                       uint32_t vertex)
{
    talus_front_extend(cutter, lower, TALUS_ABOVE, vertex);
    talus_front_extend(cutter, &upper, TALUS_BELOW, vertex);
    talus_front_link *links = cutter->links;
    const uint32_t next = links[upper.newest].beside[TALUS_ABOVE];
    links[lower->newest].beside[TALUS_ABOVE] = next;
    links[next].beside[TALUS_BELOW] = lower->newest;
    lower->ends[TALUS_ABOVE] = upper.ends[TALUS_ABOVE];
}

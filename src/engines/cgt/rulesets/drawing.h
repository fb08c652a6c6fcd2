/*
 * Graphs in CGSuite's notation. Edges follow one another from the first vertex; (a;b)
 * branches; and :A or :{name} names a vertex, or returns to the one of that name.
 */
#ifndef TALUS_CGT_RULESETS_DRAWING_H
#define TALUS_CGT_RULESETS_DRAWING_H

#include "engines/cgt/rulesets/rulesets.h"

enum {
    TALUS_CGT_DRAWING_MOST = 64, /* marked edges, or marked vertices */
    TALUS_CGT_DRAWING_LONGEST = 1000
};

/* It is shelved, so unused bytes are zero. */
typedef struct {
    /* By mark: the marks that it touches, through a vertex or along an edge. */
    uint64_t touches[TALUS_CGT_DRAWING_MOST];
    uint64_t grounded;                       /* the edges at the first vertex */
    uint64_t owned[2];                       /* the edges that a side may cut */
    uint16_t places[TALUS_CGT_DRAWING_MOST]; /* of each mark in the text */
    uint32_t count;
    bool is_tree;
    /* With . for each marked vertex, so that all colourings share one drawing. */
    char text[TALUS_CGT_DRAWING_LONGEST + 1];
} talus_cgt_drawing;

/* The marks are vertices, written with one of `letters`, and each edge is a dash. */
TALUS_MUST_CHECK talus_status talus_cgt_drawing_read_vertices(talus_cgt_drawing *drawing,
                                                              const char *text,
                                                              const char *letters,
                                                              talus_ctx *ctx);

/* The marks are edges, written with one of `letters`. */
TALUS_MUST_CHECK talus_status talus_cgt_drawing_read_edges(talus_cgt_drawing *drawing,
                                                           const char *text,
                                                           const char *letters,
                                                           talus_ctx *ctx);

/* Those of `marks` that are connected to `seeds`. */
uint64_t talus_cgt_drawing_reach(const talus_cgt_drawing *drawing, uint64_t marks,
                                 uint64_t seeds);

#endif

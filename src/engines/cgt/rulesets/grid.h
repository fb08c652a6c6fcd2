/* Rectangular boards of letters, for the games on a grid. */
#ifndef TALUS_CGT_RULESETS_GRID_H
#define TALUS_CGT_RULESETS_GRID_H

#include "engines/cgt/rulesets/rulesets.h"

enum {
    TALUS_CGT_GRID_MOST_CELLS = 1024
};

/* As a position, it ends with its last cell. */
typedef struct {
    int rows;
    int columns;
    char cells[TALUS_CGT_GRID_MOST_CELLS];
} talus_cgt_grid;

static inline int talus_cgt_grid_area(const talus_cgt_grid *grid)
{
    return grid->rows * grid->columns;
}

static inline size_t talus_cgt_grid_size(const talus_cgt_grid *grid)
{
    return offsetof(talus_cgt_grid, cells) + (size_t)talus_cgt_grid_area(grid);
}

void talus_cgt_grid_load(talus_cgt_grid *grid, talus_cgt_position position);

/* Fills `neighbours` with the cells that share a side with `cell`, and counts them. */
int talus_cgt_grid_neighbours(int neighbours[4], const talus_cgt_grid *grid, int cell);

typedef struct {
    const char *written;  /* each letter that may be typed */
    const char *meanings; /* and the cell it stands for */
    const char *advice;   /* for any other */
    const char *pattern;  /* the two cells that alternate on a board given as "4x5" */
} talus_cgt_grid_alphabet;

/* Rows are separated by |, / or line ends. */
TALUS_MUST_CHECK talus_status talus_cgt_grid_read(talus_cgt_grid *grid, const char *text,
                                                  const talus_cgt_grid_alphabet *alphabet,
                                                  talus_ctx *ctx);
TALUS_MUST_CHECK talus_status
talus_cgt_grid_parse(talus_cgt_list *position, const char *text,
                     const talus_cgt_grid_alphabet *alphabet, talus_ctx *ctx);
void talus_cgt_grid_format(talus_cgt_list *text, talus_cgt_position position,
                           void *rules);

typedef enum {
    TALUS_CGT_JOINED_BY_SIDES,
    TALUS_CGT_JOINED_BY_CORNERS_TOO,
    TALUS_CGT_JOINED_UNLESS_OPPOSED /* by sides, but not an x to an o */
} talus_cgt_joining;

/* Passes each connected region of the cells that are not `empty`, cropped, to `add`. */
void talus_cgt_grid_split(talus_cgt_list *parts, talus_cgt_position position, char empty,
                          talus_cgt_joining joining,
                          void (*add)(talus_cgt_list *parts, talus_cgt_grid *region));

/* The bits of a turn. */
enum {
    TALUS_CGT_TURN_MIRRORED = 1,
    TALUS_CGT_TURN_UPSIDE_DOWN = 2,
    TALUS_CGT_TURN_TRANSPOSED = 4,
    TALUS_CGT_TURN_COUNT = 8
};

/* A way to change a board that keeps its moves, or gives them to the other side. */
typedef struct {
    uint8_t turn;
    bool negates;
    char swapped[2]; /* two letters that change places */
} talus_cgt_symmetry;

/* Bit 0 of `signs` says that the part is worth the position, and bit 1 its negative. */
void talus_cgt_add_signed_part(talus_cgt_list *parts, const void *bytes, size_t size,
                               unsigned signs);

/*
 * Adds the least image of a region, so that all are worked out once. The first symmetry
 * must change nothing.
 */
void talus_cgt_add_least_image(talus_cgt_list *parts, const talus_cgt_grid *region,
                               const talus_cgt_symmetry *symmetries, size_t count);

/* The same for a game that any turn keeps, and that exchanging x and o negates. */
void talus_cgt_add_least_of_two_colours(talus_cgt_list *parts,
                                        const talus_cgt_grid *region);

#endif

/* Rectangular boards of letters, for Domineering and Clobber. */
#ifndef TALUS_CGT_RULESETS_GRID_H
#define TALUS_CGT_RULESETS_GRID_H

#include "engines/cgt/rulesets/rulesets.h"

enum {
    TALUS_GRID_MOST_CELLS = 1024
};

/* As a position, it ends with its last cell. */
typedef struct {
    int rows;
    int columns;
    char cells[TALUS_GRID_MOST_CELLS];
} talus_grid;

static inline int talus_grid_area(const talus_grid *grid)
{
    return grid->rows * grid->columns;
}

static inline size_t talus_grid_size(const talus_grid *grid)
{
    return offsetof(talus_grid, cells) + (size_t)talus_grid_area(grid);
}

void talus_grid_load(talus_grid *grid, talus_cgt_position position);

/* Fills `neighbours` with the cells that share a side with `cell`, and counts them. */
int talus_grid_neighbours(int neighbours[4], const talus_grid *grid, int cell);

typedef struct {
    const char *written;  /* each letter that may be typed */
    const char *meanings; /* and the cell it stands for */
    const char *advice;   /* for any other */
    const char *pattern;  /* the two cells that alternate on a board given as "4x5" */
} talus_grid_alphabet;

/* Rows are separated by |, / or line ends. */
TALUS_MUST_CHECK talus_status talus_grid_parse(talus_cgt_list *position, const char *text,
                                               const talus_grid_alphabet *alphabet,
                                               talus_ctx *ctx);
void talus_grid_format(talus_cgt_list *text, talus_cgt_position position, void *rules);

/* Passes each connected region of the cells that are not `empty`, cropped, to `add`. */
void talus_grid_split(talus_cgt_list *parts, talus_cgt_position position, char empty,
                      void (*add)(talus_cgt_list *parts, talus_grid *region));

/* Replaces a grid by the least of its four reflections. */
void talus_grid_reflect_to_least(talus_grid *grid);

#endif

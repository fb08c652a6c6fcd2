#include "engines/cgt/rulesets/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

void talus_grid_load(talus_grid *grid, talus_cgt_position position)
{
    memcpy(grid, position.bytes, position.size);
}

int talus_grid_neighbours(int neighbours[4], const talus_grid *grid, int cell)
{
    const int column = cell % grid->columns;
    int count = 0;
    if (column > 0) {
        neighbours[count++] = cell - 1;
    }
    if (column + 1 < grid->columns) {
        neighbours[count++] = cell + 1;
    }
    if (cell >= grid->columns) {
        neighbours[count++] = cell - grid->columns;
    }
    if (cell + grid->columns < talus_grid_area(grid)) {
        neighbours[count++] = cell + grid->columns;
    }
    return count;
}

static talus_status refuse_area(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT, "a board has at most %s cells",
                      talus_count_format(TALUS_GRID_MOST_CELLS).text);
}

/* "4x5" or "4,5": that many rows and columns. */
static talus_status read_dimensions(talus_grid *grid, const char *text,
                                    const char *pattern, talus_ctx *ctx)
{
    char *end = NULL;
    const unsigned long rows = strtoul(text, &end, 10);
    const unsigned long columns = strtoul(end + strspn(end, " xX,"), &end, 10);
    if (rows == 0 || columns == 0 || end[strspn(end, " ")]) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give the rows and columns as in 4x5, not \"%.40s\"", text);
    }
    if (rows > TALUS_GRID_MOST_CELLS / columns) {
        return refuse_area(ctx);
    }
    grid->rows = (int)rows;
    grid->columns = (int)columns;
    for (int cell = 0; cell < talus_grid_area(grid); cell++) {
        grid->cells[cell] = pattern[(cell / grid->columns + cell % grid->columns) % 2];
    }
    return TALUS_OK;
}

static talus_status read_rows(talus_grid *grid, const char *text,
                              const talus_grid_alphabet *alphabet, talus_ctx *ctx)
{
    int count = 0;
    for (const char *at = text;; at++) {
        const int width = count - talus_grid_area(grid);
        const char *letter = strchr(alphabet->written, *at);
        if (strchr("|/\r\n", *at)) {
            if (width > 0 && grid->rows > 0 && width != grid->columns) {
                return talus_fail(
                    ctx, TALUS_ERR_INPUT, "row %d has %d cell%s, but row 1 has %d",
                    grid->rows + 1, width, talus_plural((uint64_t)width), grid->columns);
            }
            grid->columns = width > 0 ? width : grid->columns;
            grid->rows += width > 0;
        } else if (letter && count < TALUS_GRID_MOST_CELLS) {
            grid->cells[count++] = alphabet->meanings[letter - alphabet->written];
        } else if (*at != ' ' && *at != '\t') {
            return letter ? refuse_area(ctx)
                          : talus_refuse_letter(text, at, alphabet->advice, ctx);
        }
        if (!*at) {
            return count > 0 ? TALUS_OK
                             : talus_fail(ctx, TALUS_ERR_INPUT,
                                          "the board has no cells; %s", alphabet->advice);
        }
    }
}

talus_status talus_grid_parse(talus_cgt_list *position, const char *text,
                              const talus_grid_alphabet *alphabet, talus_ctx *ctx)
{
    talus_grid grid = {0};
    const char first = text[strspn(text, " ")];
    const talus_status status = talus_is_digit(first)
                                    ? read_dimensions(&grid, text, alphabet->pattern, ctx)
                                    : read_rows(&grid, text, alphabet, ctx);
    if (status == TALUS_OK) {
        talus_cgt_list_add(position, &grid, talus_grid_size(&grid));
    }
    return status;
}

void talus_grid_format(talus_cgt_list *text, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_grid grid;
    talus_grid_load(&grid, position);
    char letters[2 * TALUS_GRID_MOST_CELLS];
    size_t length = 0;
    for (int cell = 0; cell < talus_grid_area(&grid); cell++) {
        if (cell > 0 && cell % grid.columns == 0) {
            letters[length++] = '|';
        }
        letters[length++] = grid.cells[cell];
    }
    talus_cgt_list_add(text, letters, length);
}

/* Moves the region that holds `seed` out of `grid`. */
static void cut_region(talus_grid *region, talus_grid *grid, int seed, char empty)
{
    int cells[TALUS_GRID_MOST_CELLS];
    char letters[TALUS_GRID_MOST_CELLS];
    const int top = seed / grid->columns;
    int bottom = top;
    int left = grid->columns;
    int right = 0;
    int count = 1;
    cells[0] = seed;
    letters[0] = grid->cells[seed];
    grid->cells[seed] = empty;
    for (int i = 0; i < count; i++) {
        const int row = cells[i] / grid->columns;
        const int column = cells[i] % grid->columns;
        bottom = row > bottom ? row : bottom;
        left = column < left ? column : left;
        right = column > right ? column : right;
        int neighbours[4];
        for (int j = talus_grid_neighbours(neighbours, grid, cells[i]); j-- > 0;) {
            if (grid->cells[neighbours[j]] != empty) {
                letters[count] = grid->cells[neighbours[j]];
                cells[count++] = neighbours[j];
                grid->cells[neighbours[j]] = empty;
            }
        }
    }
    region->rows = bottom - top + 1;
    region->columns = right - left + 1;
    memset(region->cells, empty, (size_t)talus_grid_area(region));
    for (int i = 0; i < count; i++) {
        region->cells[(cells[i] / grid->columns - top) * region->columns +
                      cells[i] % grid->columns - left] = letters[i];
    }
}

void talus_grid_split(talus_cgt_list *parts, talus_cgt_position position, char empty,
                      void (*add)(talus_cgt_list *parts, talus_grid *region))
{
    talus_grid grid;
    talus_grid_load(&grid, position);
    for (int seed = 0; seed < talus_grid_area(&grid); seed++) {
        if (grid.cells[seed] != empty) {
            talus_grid region;
            cut_region(&region, &grid, seed, empty);
            add(parts, &region);
        }
    }
}

void talus_grid_reflect_to_least(talus_grid *grid)
{
    const size_t area = (size_t)talus_grid_area(grid);
    char original[TALUS_GRID_MOST_CELLS];
    char image[TALUS_GRID_MOST_CELLS];
    memcpy(original, grid->cells, area);
    for (int flips = 1; flips < 4; flips++) {
        char *cell = image;
        for (int row = 0; row < grid->rows; row++) {
            const char *source =
                original + (flips & 2 ? grid->rows - 1 - row : row) * grid->columns;
            for (int column = 0; column < grid->columns; column++) {
                *cell++ = source[flips & 1 ? grid->columns - 1 - column : column];
            }
        }
        if (memcmp(image, grid->cells, area) < 0) {
            memcpy(grid->cells, image, area);
        }
    }
}

#include "engines/cgt/rulesets/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

void talus_cgt_grid_load(talus_cgt_grid *grid, talus_cgt_position position)
{
    memcpy(grid, position.bytes, position.size);
}

int talus_cgt_grid_neighbours(int neighbours[4], const talus_cgt_grid *grid, int cell)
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
    if (cell + grid->columns < talus_cgt_grid_area(grid)) {
        neighbours[count++] = cell + grid->columns;
    }
    return count;
}

static talus_status refuse_area(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT, "a board has at most %s cells",
                      talus_count_format(TALUS_CGT_GRID_MOST_CELLS).text);
}

/* "4x5" or "4,5": that many rows and columns. */
static talus_status read_dimensions(talus_cgt_grid *grid, const char *text,
                                    const char *pattern, talus_ctx *ctx)
{
    char *end = NULL;
    const unsigned long long rows = strtoull(text, &end, 10);
    const char *second = end + strspn(end, " xX,");
    const unsigned long long columns = strtoull(second, &end, 10);
    if (!talus_is_digit(*second) || end[strspn(end, " ")]) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give the rows and columns as in 4x5, not \"%.40s\"", text);
    }
    if (rows == 0 || columns == 0) {
        return TALUS_OK;
    }
    if (rows > TALUS_CGT_GRID_MOST_CELLS / columns) {
        return refuse_area(ctx);
    }
    grid->rows = (int)rows;
    grid->columns = (int)columns;
    for (int cell = 0; cell < talus_cgt_grid_area(grid); cell++) {
        grid->cells[cell] = pattern[(cell / grid->columns + cell % grid->columns) % 2];
    }
    return TALUS_OK;
}

static talus_status read_rows(talus_cgt_grid *grid, const char *text,
                              const talus_cgt_grid_alphabet *alphabet, talus_ctx *ctx)
{
    int count = 0;
    for (const char *at = text;; at++) {
        const int width = count - talus_cgt_grid_area(grid);
        const char *letter = strchr(alphabet->written, *at);
        if (strchr("|/\r\n", *at)) {
            if (width > 0 && grid->rows > 0 && width != grid->columns) {
                return talus_fail(
                    ctx, TALUS_ERR_INPUT, "row %d has %d cell%s, but row 1 has %d",
                    grid->rows + 1, width, talus_plural((uint64_t)width), grid->columns);
            }
            grid->columns = width > 0 ? width : grid->columns;
            grid->rows += width > 0;
        } else if (letter && count < TALUS_CGT_GRID_MOST_CELLS) {
            grid->cells[count++] = alphabet->meanings[letter - alphabet->written];
        } else if (*at != ' ' && *at != '\t') {
            return letter ? refuse_area(ctx)
                          : talus_cgt_refuse_letter(text, at, alphabet->advice, ctx);
        }
        if (!*at) {
            return TALUS_OK;
        }
    }
}

talus_status talus_cgt_grid_read(talus_cgt_grid *grid, const char *text,
                                 const talus_cgt_grid_alphabet *alphabet, talus_ctx *ctx)
{
    grid->rows = grid->columns = 0;
    return alphabet->pattern && talus_is_digit(text[strspn(text, " ")])
               ? read_dimensions(grid, text, alphabet->pattern, ctx)
               : read_rows(grid, text, alphabet, ctx);
}

talus_status talus_cgt_grid_parse(talus_cgt_list *position, const char *text,
                                  const talus_cgt_grid_alphabet *alphabet, talus_ctx *ctx)
{
    talus_cgt_grid grid;
    TALUS_TRY(talus_cgt_grid_read(&grid, text, alphabet, ctx));
    talus_cgt_list_add(position, &grid, talus_cgt_grid_size(&grid));
    return TALUS_OK;
}

void talus_cgt_grid_format(talus_cgt_list *text, talus_cgt_position position, void *rules)
{
    (void)rules;
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    char letters[2 * TALUS_CGT_GRID_MOST_CELLS];
    size_t length = 0;
    for (int cell = 0; cell < talus_cgt_grid_area(&grid); cell++) {
        if (cell > 0 && cell % grid.columns == 0) {
            letters[length++] = '|';
        }
        letters[length++] = grid.cells[cell];
    }
    talus_cgt_list_add(text, letters, length);
}

typedef struct {
    int row;
    int column;
    char letter;
} square;

/* Moves the region that holds the square at `row` and `column` out of `grid`. */
static void cut_region(talus_cgt_grid *region, talus_cgt_grid *grid, square seed,
                       char empty, talus_cgt_joining joining)
{
    static const int steps[8][2] = {{0, -1},  {0, 1},  {-1, 0}, {1, 0},
                                    {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const int step_count = grid->rows == 1                              ? 2
                           : joining == TALUS_CGT_JOINED_BY_CORNERS_TOO ? 8
                                                                        : 4;
    square squares[TALUS_CGT_GRID_MOST_CELLS];
    int bottom = seed.row;
    int left = seed.column;
    int right = seed.column;
    int count = 1;
    squares[0] = seed;
    grid->cells[seed.row * grid->columns + seed.column] = empty;
    for (int i = 0; i < count; i++) {
        const square from = squares[i];
        bottom = from.row > bottom ? from.row : bottom;
        left = from.column < left ? from.column : left;
        right = from.column > right ? from.column : right;
        for (int j = 0; j < step_count; j++) {
            const int row = from.row + steps[j][0];
            const int column = from.column + steps[j][1];
            if (row < 0 || row >= grid->rows || column < 0 || column >= grid->columns) {
                continue;
            }
            char *letter = &grid->cells[row * grid->columns + column];
            if (*letter != empty && (joining != TALUS_CGT_JOINED_UNLESS_OPPOSED ||
                                     *letter + from.letter != 'x' + 'o')) {
                squares[count++] = (square){row, column, *letter};
                *letter = empty;
            }
        }
    }
    region->rows = bottom - seed.row + 1;
    region->columns = right - left + 1;
    memset(region->cells, empty, (size_t)talus_cgt_grid_area(region));
    for (int i = 0; i < count; i++) {
        region->cells[(squares[i].row - seed.row) * region->columns + squares[i].column -
                      left] = squares[i].letter;
    }
}

void talus_cgt_grid_split(talus_cgt_list *parts, talus_cgt_position position, char empty,
                          talus_cgt_joining joining,
                          void (*add)(talus_cgt_list *parts, talus_cgt_grid *region))
{
    talus_cgt_grid grid;
    talus_cgt_grid_load(&grid, position);
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            const square seed = {row, column, grid.cells[row * grid.columns + column]};
            if (seed.letter != empty) {
                talus_cgt_grid region;
                cut_region(&region, &grid, seed, empty, joining);
                add(parts, &region);
            }
        }
    }
}

/* Lowers `least` to an image if that comes before it. Returns their order. */
static int offer_image(talus_cgt_grid *least, const talus_cgt_grid *grid,
                       talus_cgt_symmetry symmetry, bool is_first)
{
    int down =
        symmetry.turn & TALUS_CGT_TURN_UPSIDE_DOWN ? -grid->columns : grid->columns;
    int across = symmetry.turn & TALUS_CGT_TURN_MIRRORED ? -1 : 1;
    const int corner = (down < 0 ? talus_cgt_grid_area(grid) - grid->columns : 0) +
                       (across < 0 ? grid->columns - 1 : 0);
    const bool is_transposed = symmetry.turn & TALUS_CGT_TURN_TRANSPOSED;
    if (is_transposed) {
        const int step = down;
        down = across;
        across = step;
    }
    const int rows = is_transposed ? grid->columns : grid->rows;
    const int columns = is_transposed ? grid->rows : grid->columns;
    int order = is_first ? -1 : rows - least->rows;
    const char first = symmetry.swapped[0];
    const char second = symmetry.swapped[1];
    char *cell = least->cells;
    for (int row = 0; row < rows && order <= 0; row++) {
        for (int column = 0, from = corner + row * down; column < columns;
             column++, from += across, cell++) {
            char letter = grid->cells[from];
            letter = (char)(letter == first ? second : letter == second ? first : letter);
            if (order == 0 && (order = letter - *cell) > 0) {
                return order;
            }
            *cell = letter;
        }
    }
    if (order < 0) {
        least->rows = rows;
        least->columns = columns;
    }
    return order;
}

void talus_cgt_add_signed_part(talus_cgt_list *parts, const void *bytes, size_t size,
                               unsigned signs)
{
    if (signs == 1) {
        talus_cgt_list_add(parts, bytes, size);
    } else if (signs == 2) {
        talus_cgt_list_add_negative(parts, bytes, size);
    } else {
        talus_cgt_list_add_symmetric(parts, bytes, size);
    }
}

void talus_cgt_add_least_image(talus_cgt_list *parts, const talus_cgt_grid *region,
                               const talus_cgt_symmetry *symmetries, size_t count)
{
    talus_cgt_grid least;
    least.rows = least.columns = 0;
    unsigned signs = 0; /* a bit for each value of `negates` that gives the least */
    for (size_t i = 0; i < count; i++) {
        if (region->rows > 1 || !(symmetries[i].turn & TALUS_CGT_TURN_UPSIDE_DOWN)) {
            const int order = offer_image(&least, region, symmetries[i], i == 0);
            signs =
                (order < 0 ? 0 : signs) | (order <= 0 ? 1U << symmetries[i].negates : 0);
        }
    }
    talus_cgt_add_signed_part(parts, &least, talus_cgt_grid_size(region), signs);
}

void talus_cgt_add_least_of_two_colours(talus_cgt_list *parts,
                                        const talus_cgt_grid *region)
{
    talus_cgt_symmetry symmetries[2 * TALUS_CGT_TURN_COUNT];
    for (size_t turn = 0; turn < TALUS_CGT_TURN_COUNT; turn++) {
        symmetries[2 * turn] = (talus_cgt_symmetry){.turn = (uint8_t)turn};
        symmetries[2 * turn + 1] = (talus_cgt_symmetry){(uint8_t)turn, true, {'x', 'o'}};
    }
    talus_cgt_add_least_image(parts, region, symmetries,
                              TALUS_COUNT(symmetries) /
                                  (region->rows < region->columns ? 2 : 1));
}

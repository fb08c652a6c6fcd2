/*
 * The independent parts of a board under rewrite rules. Find every letter that each cell
 * could ever hold if no rule took one away. That shows each place where a rule might ever
 * apply. Cells that can change are in one part if a chain of such places joins them.
 */
#include "engines/cgt/rulesets/bitboard.h"
#include "engines/cgt/rulesets/rewrite_board.h"

typedef talus_cgt_cells cell_set;

/* The places where rules of one shape might ever apply. */
typedef struct {
    const talus_cgt_rule *rule; /* one of that shape */
    cell_set corners;
} placing;

typedef struct {
    placing shapes[2 * TALUS_CGT_REWRITE_MOST_RULES];
    size_t shape_count;
    cell_set changeable;
} prospects;

TALUS_ALWAYS_INLINE void note_places(prospects *future, const talus_cgt_rule *rule,
                                     cell_set corners)
{
    placing *shape = future->shapes;
    while (shape < future->shapes + future->shape_count &&
           (shape->rule->rows != rule->rows || shape->rule->columns != rule->columns)) {
        shape++;
    }
    if (shape == future->shapes + future->shape_count) {
        future->shapes[future->shape_count++] = (placing){rule, 0};
    }
    shape->corners |= corners;
}

/* Adds what a rule might write, and says whether some rule could read more for that. */
TALUS_ALWAYS_INLINE bool imagine(prospects *future, talus_cgt_board *board,
                                 const talus_cgt_rule *rule, cell_set *known,
                                 bool is_small)
{
    const cell_set corners = talus_cgt_board_match(board, rule, is_small);
    if (corners == talus_cgt_cells_down(*known, 0, is_small)) {
        return false;
    }
    *known = corners;
    bool has_grown = false;
    for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
        const unsigned letter = rule->after[cell];
        const cell_set cells = talus_cgt_cells_up(
            corners, talus_cgt_board_offset(board, rule, cell), is_small);
        future->changeable |= letter ? cells : 0;
        if (board->book->read_letters >> letter & 1) {
            const cell_set held = talus_cgt_board_holding(board, letter, is_small);
            has_grown |= (cells & ~held) != 0;
            talus_cgt_board_set(board, letter, held | cells, is_small);
        }
    }
    return has_grown;
}

TALUS_ALWAYS_INLINE void look_ahead(prospects *future, talus_cgt_board *board,
                                    bool is_small)
{
    const talus_cgt_rule_book *book = board->book;
    cell_set known[2][TALUS_CGT_REWRITE_MOST_RULES];
    future->shape_count = 0;
    future->changeable = 0;
    for (bool has_grown = true, is_first = true; has_grown; is_first = false) {
        has_grown = false;
        TALUS_CGT_EACH_SIDE(side)
        {
            for (size_t i = 0; i < book->counts[side]; i++) {
                if (is_first) {
                    known[side][i] = 0;
                }
                has_grown |= imagine(future, board, &book->rules[side][i],
                                     &known[side][i], is_small);
            }
        }
    }
    TALUS_CGT_EACH_SIDE(side)
    {
        for (size_t i = 0; i < book->counts[side]; i++) {
            if (known[side][i]) {
                note_places(future, &book->rules[side][i], known[side][i]);
            }
        }
    }
}

/* All the cells of the places that hold some of `cells`. */
TALUS_ALWAYS_INLINE cell_set widen(const prospects *future, cell_set cells, int stride,
                                   bool is_small)
{
    cell_set wider = 0;
    for (size_t i = 0; i < future->shape_count; i++) {
        const talus_cgt_rule *shape = future->shapes[i].rule;
        cell_set places = cells;
        for (int column = 1; column < shape->columns; column++) {
            places |= talus_cgt_cells_down(places, 1, is_small);
        }
        for (int row = 1; row < shape->rows; row++) {
            places |= talus_cgt_cells_down(places, stride, is_small);
        }
        places = talus_cgt_cells_down(places & future->shapes[i].corners, 0, is_small);
        for (int column = 1; column < shape->columns; column++) {
            places |= talus_cgt_cells_up(places, 1, is_small);
        }
        for (int row = 1; row < shape->rows; row++) {
            places |= talus_cgt_cells_up(places, stride, is_small);
        }
        wider |= places;
    }
    return wider;
}

TALUS_ALWAYS_INLINE int lowest_cell(cell_set cells, bool is_small)
{
    return (int)(is_small ? talus_lowest_bit((uint64_t)cells)
                          : talus_wide_lowest_bit(cells));
}

/* The rectangle around a part. */
typedef struct {
    int stride; /* of the board that it lies on */
    int corner;
    int rows;
    int columns;
} frame;

TALUS_ALWAYS_INLINE frame frame_around(cell_set cells, int stride, bool is_small)
{
    frame box = {.stride = stride};
    const cell_set row = talus_cgt_cells_up(1, stride - 1, is_small) - 1;
    cell_set columns = 0;
    for (; cells; cells = talus_cgt_cells_down(cells, stride - 1, is_small) >> 1) {
        columns |= cells & row;
        box.rows += columns != 0;
        box.corner += columns ? 0 : stride;
    }
    const int left = lowest_cell(columns, is_small);
    box.corner += left;
    box.columns = lowest_cell(~talus_cgt_cells_down(columns, left, is_small), is_small);
    return box;
}

/* Moves what is in a frame to the corner, with its rows and columns exchanged. */
TALUS_ALWAYS_INLINE cell_set transpose(cell_set cells, frame *box, bool is_small)
{
    const frame from = *box;
    const bool is_tile =
        from.rows <= TALUS_CGT_BITBOARD_SIDE && from.columns <= TALUS_CGT_BITBOARD_SIDE;
    *box = (frame){is_tile ? TALUS_CGT_BITBOARD_SIDE : from.rows, 0, from.columns,
                   from.rows};
    cell_set image = 0;
    for (int row = 0; row < from.rows; row++) {
        cell_set line =
            talus_cgt_cells_down(cells, from.corner + row * from.stride, is_small) &
            (talus_cgt_cells_up(1, from.columns, is_small) - 1);
        if (is_tile) {
            image |= (uint64_t)line << row * TALUS_CGT_BITBOARD_SIDE;
        }
        for (; !is_tile && line; line &= line - 1) {
            image |= (cell_set)1 << (lowest_cell(line, is_small) * from.rows + row);
        }
    }
    return is_tile ? talus_cgt_transposed((uint64_t)image) : image;
}

TALUS_ALWAYS_INLINE cell_set reversed(cell_set cells, int length, bool is_small)
{
    return is_small ? talus_reverse_bits((uint64_t)cells) >> (64 - length)
                    : talus_wide_reverse_bits(cells) >> (128 - length);
}

/* What is in a frame, as a board of its own in each of its four reflections. */
TALUS_ALWAYS_INLINE void reflect(cell_set images[TALUS_CGT_TURN_TRANSPOSED],
                                 cell_set cells, frame box, bool is_small)
{
    const int stride = box.columns + 1;
    const cell_set whole_row = talus_cgt_cells_up(1, box.columns, is_small) - 1;
    cell_set upright = 0;
    cell_set upside_down = 0;
    for (int row = 0; row < box.rows; row++) {
        const cell_set line =
            talus_cgt_cells_down(cells, box.corner + row * box.stride, is_small) &
            whole_row;
        upright |= talus_cgt_cells_up(line, row * stride, is_small);
        upside_down |= talus_cgt_cells_up(line, (box.rows - 1 - row) * stride, is_small);
    }
    images[0] = upright;
    images[TALUS_CGT_TURN_UPSIDE_DOWN] = upside_down;
    images[TALUS_CGT_TURN_MIRRORED] =
        reversed(upside_down, box.rows * stride - 1, is_small);
    images[TALUS_CGT_TURN_MIRRORED | TALUS_CGT_TURN_UPSIDE_DOWN] =
        reversed(upright, box.rows * stride - 1, is_small);
}

/* A part in the turns that are wanted of it. */
typedef struct {
    cell_set of_letter[TALUS_CGT_REWRITE_MOST_LETTERS + 1][TALUS_CGT_TURN_COUNT];
} gallery;

TALUS_ALWAYS_INLINE cell_set image_of(const gallery *images, unsigned letter,
                                      const talus_cgt_symmetry *how, bool is_small)
{
    const unsigned turn = how->turn;
    /* A symmetry reflects and then transposes, which exchanges the two reflections. */
    const unsigned place = turn & TALUS_CGT_TURN_TRANSPOSED && (turn ^ turn >> 1) & 1
                               ? turn ^ (TALUS_CGT_TURN_TRANSPOSED - 1)
                               : turn;
    return talus_cgt_cells_down(
        images->of_letter[talus_cgt_swapped_letter(letter, *how)][place], 0, is_small);
}

typedef struct {
    talus_cgt_packed_board packed;
    unsigned signs; /* a bit for each value of `negates` that gives this image */
} least_image;

/* Bit 0 of `kinds` allows the symmetries that do not transpose, and bit 1 the others. */
TALUS_ALWAYS_INLINE void choose_image(least_image *part, const gallery *images,
                                      const talus_cgt_rule_book *book,
                                      talus_cgt_board_heading heading, unsigned kinds,
                                      bool is_small)
{
    const talus_cgt_symmetry *least = NULL;
    unsigned signs = 0;
    for (size_t i = 0; i < book->symmetry_count; i++) {
        const talus_cgt_symmetry *how = &book->symmetries[i];
        if (!(kinds >> how->turn / TALUS_CGT_TURN_TRANSPOSED & 1)) {
            continue;
        }
        int order = least ? 0 : -1;
        for (unsigned left = book->read_letters; left && !order; left &= left - 1) {
            const cell_set image =
                image_of(images, talus_lowest_bit(left), how, is_small);
            const cell_set best =
                image_of(images, talus_lowest_bit(left), least, is_small);
            order = (image > best) - (image < best);
        }
        least = order < 0 ? how : least;
        signs = (order < 0 ? 0 : signs) | (order <= 0 ? 1U << how->negates : 0);
    }
    part->signs = signs;
    talus_cgt_board_pack_heading(&part->packed, heading);
    for (unsigned letter = 1; least && letter <= book->letter_count; letter++) {
        talus_cgt_board_pack_letter(&part->packed,
                                    image_of(images, letter, least, is_small),
                                    is_small || talus_cgt_board_is_small(heading));
    }
}

/* A part is laid on its long side, if the rules allow: it then takes no more bits. */
TALUS_ALWAYS_INLINE void cut_part(least_image *part, const talus_cgt_board *board,
                                  cell_set cells, frame box, bool is_small)
{
    const talus_cgt_rule_book *book = board->book;
    const bool is_turned = book->may_transpose && box.rows >= box.columns;
    const bool is_upright = !book->may_transpose || box.rows <= box.columns;
    gallery images;
    for (unsigned letter = 1; letter <= book->letter_count; letter++) {
        const cell_set held = talus_cgt_board_holding(board, letter, is_small) & cells;
        cell_set *turns = images.of_letter[letter];
        if (!held) {
            memset(turns, 0, sizeof images.of_letter[letter]);
            continue;
        }
        if (is_upright) {
            reflect(turns, held, box, is_small);
        }
        if (is_turned) {
            frame turned = box;
            const cell_set image = transpose(held, &turned, is_small);
            reflect(turns + TALUS_CGT_TURN_TRANSPOSED, image, turned, is_small);
        }
    }
    const talus_cgt_board_heading heading = {
        .book = board->heading.book,
        .rows = (uint8_t)(is_upright ? box.rows : box.columns),
        .columns = (uint8_t)(is_upright ? box.columns : box.rows),
    };
    choose_image(part, &images, book, heading,
                 (unsigned)is_upright | (unsigned)is_turned << 1, is_small);
}

/* Most moves leave a board in one piece, and most such boards have been met before. */
TALUS_ALWAYS_INLINE bool add_if_known(talus_cgt_list *parts, const talus_cgt_board *board,
                                      bool is_small)
{
    cell_set cells = 0;
    for (unsigned letter = 1; letter <= board->book->letter_count; letter++) {
        const cell_set held = talus_cgt_board_holding(board, letter, is_small);
        if (held && !(board->book->read_letters >> letter & 1)) {
            return false;
        }
        cells |= held;
    }
    if (!cells) {
        return true;
    }
    least_image part;
    const frame whole = {talus_cgt_board_stride(board), 0, board->heading.rows,
                         board->heading.columns};
    cut_part(&part, board, cells, whole, is_small);
    const bool is_known = talus_cgt_list_knows_part(
        parts, (talus_cgt_position){part.packed.bytes, part.packed.size});
    if (is_known) {
        talus_cgt_add_signed_part(parts, part.packed.bytes, part.packed.size, part.signs);
    }
    return is_known;
}

TALUS_ALWAYS_INLINE void split(talus_cgt_list *parts, talus_cgt_position position,
                               bool is_small)
{
    talus_cgt_board board;
    prospects future;
    talus_cgt_board_unpack(&board, parts->cgt, position, is_small);
    if (add_if_known(parts, &board, is_small)) {
        return;
    }
    look_ahead(&future, &board, is_small);
    talus_cgt_board_unpack(&board, parts->cgt, position, is_small);
    for (cell_set left = talus_cgt_cells_down(future.changeable, 0, is_small); left;) {
        cell_set region = left & -left;
        cell_set cells = 0;
        for (cell_set before = 0; region != before;) {
            before = region;
            cells = widen(&future, region, talus_cgt_board_stride(&board), is_small);
            region = cells & left;
        }
        least_image part;
        cut_part(&part, &board, cells,
                 frame_around(cells, talus_cgt_board_stride(&board), is_small), is_small);
        talus_cgt_add_signed_part(parts, part.packed.bytes, part.packed.size, part.signs);
        left &= ~region;
    }
}

void talus_cgt_rewrite_split(talus_cgt_list *parts, talus_cgt_position position,
                             void *cgt)
{
    (void)cgt;
    if (talus_cgt_board_is_small(talus_cgt_heading_of(position))) {
        split(parts, position, true);
    } else {
        split(parts, position, false);
    }
}

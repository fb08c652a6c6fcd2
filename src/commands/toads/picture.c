/* A board as text and as a picture. A long one is cut into rows. */
#include "commands/toads/board.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "report/chart.h"

enum {
    TEXT_ROW = 20,
    PICTURE_ROW = 22,
    SQUARE = 48,
    ROW_HEIGHT = 150,
    TOP = 64,
    SMALL_SQUARE = 30 /* on a narrow screen */
};

const char *const talus_toads_side_names[] = {"toads", "frogs", NULL};

const char *talus_toads_board_text(talus_arena *arena, const talus_toads_board *board)
{
    const int length = (int)strlen(board->squares);
    const int width = length < 100 ? 3 : 4;
    talus_buffer text = {0};
    for (int start = 0; start < length; start += TEXT_ROW) {
        const int end = start + TEXT_ROW < length ? start + TEXT_ROW : length;
        talus_buffer_add_text(&text, start ? "\n\n" : "");
        for (int square = start; square < end; square++) {
            talus_buffer_printf(&text, "%*d", width, square + 1);
        }
        talus_buffer_add_char(&text, '\n');
        for (int square = start; square < end; square++) {
            talus_buffer_printf(&text, "%*c", width, board->squares[square]);
        }
    }
    arena->failed |= text.failed;
    const char *copy = talus_arena_text(arena, talus_buffer_text(&text));
    talus_buffer_clear(&text);
    return copy;
}

typedef struct {
    double left_edge;
    double square;
} layout;

static talus_xy centre_of(int square, layout board)
{
    const int row = square / PICTURE_ROW;
    return (talus_xy){board.left_edge + (square % PICTURE_ROW + 0.5) * board.square,
                      TOP + (row + 0.5) * ROW_HEIGHT};
}

/* The square's number is in a strip above its piece. */
static void draw_square(talus_scene *scene, layout board, int square, char piece)
{
    const talus_xy centre = centre_of(square, board);
    const double half = board.square / 2;
    talus_scene_box(scene, (talus_xy){centre.x - half, centre.y - SQUARE / 2.0},
                    (talus_xy){centre.x + half, centre.y + SQUARE / 2.0}, 0,
                    (talus_pen){.stroke = TALUS_MUTED});
    talus_scene_label(
        scene, (talus_xy){centre.x - half + 3, centre.y - SQUARE / 2.0 + 8},
        (talus_font){.colour = TALUS_MUTED, .size = 11, .align = TALUS_ALIGN_LEFT}, "%d",
        square + 1);
    if (piece != '.') {
        const talus_xy place = {centre.x, centre.y + 6};
        talus_scene_circle(scene, place, fmin(15, half - 2),
                           (talus_pen){.fill = piece == 'T' ? TALUS_BLUE : TALUS_RED});
        talus_scene_label(scene, place,
                          (talus_font){.colour = TALUS_PAPER, .size = 17, .bold = true},
                          "%c", piece);
    }
}

/* Toads' moves arch over the board and frogs' under it. */
static void draw_move(talus_scene *scene, layout board,
                      const talus_toads_judged_move *judged)
{
    enum {
        POINTS = 16
    };
    const double outward = judged->side == TALUS_CGT_LEFT ? -1 : 1;
    const talus_xy from = centre_of(judged->move.from, board);
    const double length = (judged->move.to - judged->move.from) * board.square;
    talus_xy arch[POINTS + 1];
    for (int i = 0; i <= POINTS; i++) {
        const double share = (double)i / POINTS;
        arch[i] = (talus_xy){
            from.x + share * length,
            from.y + outward * (SQUARE / 2.0 + 4 +
                                4 * share * (1 - share) * (12 + fabs(length) / 5))};
    }
    talus_pen pen = {.stroke = judged->wins ? TALUS_GREEN : TALUS_MUTED,
                     .width = judged->wins ? 3 : 1.5};
    talus_scene_arrow(scene, arch[POINTS - 2], arch[POINTS], pen);
    pen.dashed = !judged->wins;
    talus_scene_path(scene, arch, POINTS - 1, pen);
}

void talus_toads_draw_board(talus_scene *scene, const talus_toads_board *board,
                            const talus_toads_judged_move *moves, size_t count)
{
    const int length = (int)strlen(board->squares);
    const int rows = (length + PICTURE_ROW - 1) / PICTURE_ROW;
    const int columns = rows > 1 ? PICTURE_ROW : length;
    /* Several rows leave room for a jump into the next. */
    const double squares = columns + (rows > 1 ? 4 : 0.2);
    layout place = {.square =
                        fmax(SMALL_SQUARE, fmin(SQUARE, floor(scene->width / squares)))};
    scene->width = fmax(scene->width, squares * place.square);
    scene->height = TOP + (rows ? rows : 1) * ROW_HEIGHT;
    place.left_edge = (scene->width - columns * place.square) / 2;
    talus_scene_draw_title(scene);
    talus_chart legend = {.scene = scene, .legend_x = 16};
    talus_chart_legend(&legend, "Toads go right", TALUS_BLUE);
    talus_chart_legend(&legend, "Frogs go left", TALUS_RED);
    talus_chart_legend(&legend, "A winning move", TALUS_GREEN);
    talus_chart_legend(&legend, "A losing move", TALUS_MUTED);
    for (int square = 0; square < length; square++) {
        draw_square(scene, place, square, board->squares[square]);
    }
    for (size_t i = 0; i < count; i++) {
        draw_move(scene, place, &moves[i]);
    }
}

/* A pixel is covered by as much as its centre lies within half a pixel of the shape. */
#include "render/canvas.h"

#include <math.h>

#include "render/glyphs.h"
#include "render/palette.h"

typedef struct {
    talus_canvas *canvas;
    const talus_shape *shape;
    double share;
} painter;

typedef struct {
    int left;
    int top;
    int right; /* these two are just outside */
    int bottom;
} region;

uint32_t talus_mix_colours(uint32_t under, uint32_t over, double cover)
{
    const uint32_t part = (uint32_t)(cover * 256);
    uint32_t mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        mixed |=
            ((under >> shift & 0xFF) * (256 - part) + (over >> shift & 0xFF) * part) / 256
            << shift;
    }
    return mixed;
}

static int clamp(double coordinate, int limit)
{
    return (int)fmin(fmax(coordinate, 0), limit);
}

static region region_round(const painter *p, talus_xy a, talus_xy b, double margin)
{
    return (region){clamp(fmin(a.x, b.x) - margin - 1, p->canvas->width),
                    clamp(fmin(a.y, b.y) - margin - 1, p->canvas->height),
                    clamp(fmax(a.x, b.x) + margin + 2, p->canvas->width),
                    clamp(fmax(a.y, b.y) + margin + 2, p->canvas->height)};
}

/* `outside` is the distance from the pixel's centre to the edge, negative within. */
static void dab(const painter *p, int x, int y, talus_colour colour, double outside)
{
    if (colour && outside < 0.5) {
        uint32_t *pixel = &p->canvas->pixels[y * p->canvas->width + x];
        const double cover = outside < -0.5 ? 1 : 0.5 - outside;
        *pixel = talus_mix_colours(*pixel, talus_colour_value(colour, false),
                                   cover * (1 - p->shape->pen.transparency));
    }
}

static talus_xy point(const painter *p, size_t index)
{
    return talus_shape_point(p->shape, index % p->shape->point_count, p->share);
}

static double distance_to_segment(int x, int y, talus_xy a, talus_xy b)
{
    const talus_xy along = {b.x - a.x, b.y - a.y};
    const talus_xy out = {x + 0.5 - a.x, y + 0.5 - a.y};
    const double square = along.x * along.x + along.y * along.y;
    const double dot = out.x * along.x + out.y * along.y;
    const double part = dot <= 0 ? 0 : dot >= square ? 1 : dot / square;
    const talus_xy gap = {out.x - part * along.x, out.y - part * along.y};
    return sqrt(gap.x * gap.x + gap.y * gap.y);
}

static void paint_segment(const painter *p, talus_xy a, talus_xy b, double width,
                          talus_colour colour)
{
    const region area = region_round(p, a, b, width / 2);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            dab(p, x, y, colour, distance_to_segment(x, y, a, b) - width / 2);
        }
    }
}

/* A circle is a box that is all corners. */
static void paint_box(const painter *p, talus_xy corner, talus_xy opposite, double radius)
{
    const talus_pen *pen = &p->shape->pen;
    const talus_xy half = {(opposite.x - corner.x) / 2, (opposite.y - corner.y) / 2};
    radius = fmin(radius, fmin(half.x, half.y));
    const region area = region_round(p, corner, opposite, pen->width);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            const double dx = fabs(x + 0.5 - corner.x - half.x) - half.x + radius;
            const double dy = fabs(y + 0.5 - corner.y - half.y) - half.y + radius;
            const double outside =
                (dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : fmax(dx, dy)) - radius;
            /* Smoothing would leave seams between the cells of a heat map. */
            dab(p, x, y, pen->fill, radius > 0 ? outside : outside <= 0 ? -1 : 1);
            dab(p, x, y, pen->stroke, fabs(outside) - pen->width / 2);
        }
    }
}

/* A pixel is inside if an odd number of edges cross its row to its left. */
static void fill_polygon(const painter *p)
{
    talus_xy low = point(p, 0);
    talus_xy high = low;
    for (size_t i = 1; i < p->shape->point_count; i++) {
        const talus_xy at = point(p, i);
        low = (talus_xy){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (talus_xy){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    const region area = region_round(p, low, high, 0);
    for (int y = area.top; y < area.bottom; y++) {
        bool inside = false;
        for (int x = area.left; x < area.right;) {
            int next = area.right; /* the first column after x at which edges cross */
            bool flips = false;
            for (size_t i = 0; i < p->shape->point_count; i++) {
                const talus_xy a = point(p, i);
                const talus_xy b = point(p, i + 1);
                if ((a.y > y + 0.5) != (b.y > y + 0.5)) {
                    const double part = (y + 0.5 - a.y) / (b.y - a.y);
                    const int column = clamp(a.x + part * (b.x - a.x) + 0.5, area.right);
                    flips ^= column == x;
                    next = column > x && column < next ? column : next;
                }
            }
            for (inside ^= flips; x < next; x++) {
                dab(p, x, y, p->shape->pen.fill, inside ? -1 : 1);
            }
        }
    }
}

static void paint_path(const painter *p)
{
    const talus_shape *shape = p->shape;
    if (shape->pen.fill && shape->point_count > 2) {
        fill_polygon(p);
    }
    const size_t open = shape->kind == TALUS_SHAPE_LINE;
    for (size_t i = 0; shape->pen.stroke && i + open < shape->point_count; i++) {
        paint_segment(p, point(p, i), point(p, i + 1), shape->pen.width,
                      shape->pen.stroke);
    }
}

/* In columns. The later bytes of a UTF-8 character take no room. */
static double advance(char letter)
{
    return (letter & 0xC0) == 0x80 ? 0 : talus_glyph_width(letter) + 1.6;
}

static talus_xy glyph_point(const painter *p, const char *digits, double column)
{
    const talus_font *font = &p->shape->font;
    const double along = (column + digits[0] - '0') * font->size * 0.108;
    const double down = (digits[1] - '0' - TALUS_GLYPH_MIDDLE) * font->size * 0.112;
    const talus_xy at = point(p, 0);
    return font->upward ? (talus_xy){at.x + down, at.y - along}
                        : (talus_xy){at.x + along, at.y + down};
}

static void paint_label(const painter *p)
{
    const talus_font *font = &p->shape->font;
    double width = -advance('l');
    for (const char *letter = p->shape->text; *letter; letter++) {
        width += advance(*letter);
    }
    double column = font->align == TALUS_ALIGN_LEFT    ? 0
                    : font->align == TALUS_ALIGN_RIGHT ? -width
                                                       : -width / 2;
    for (const char *letter = p->shape->text; *letter; column += advance(*letter++)) {
        for (const char *at = talus_glyph_strokes(*letter); *at && advance(*letter) > 0;
             at += *at == ' ' ? 1 : 2) {
            if (*at != ' ' && at[2] > ' ') {
                paint_segment(
                    p, glyph_point(p, at, column), glyph_point(p, at + 2, column),
                    font->size * (font->bold ? 0.11 : 0.08), p->shape->pen.fill);
            }
        }
    }
}

void talus_canvas_paint(talus_canvas *canvas, const talus_shape *shape, double share)
{
    if (share < shape->shown_from || share >= shape->shown_until ||
        shape->point_count == 0) {
        return;
    }
    const painter p = {canvas, shape, share};
    const talus_xy at = point(&p, 0);
    const double radius = shape->radius;
    switch (shape->kind) {
    case TALUS_SHAPE_LINE:
    case TALUS_SHAPE_POLYGON:
        paint_path(&p);
        break;
    case TALUS_SHAPE_BOX:
        paint_box(&p, at, point(&p, 1), radius);
        break;
    case TALUS_SHAPE_CIRCLE:
        paint_box(&p, (talus_xy){at.x - radius, at.y - radius},
                  (talus_xy){at.x + radius, at.y + radius}, radius);
        break;
    case TALUS_SHAPE_LABEL:
        paint_label(&p);
        break;
    }
}

/* Shapes carry their light colours; a style sheet swaps in the dark ones by value. */
#include "render/formats.h"

#include <math.h>

#include "render/escape.h"
#include "render/palette.h"

static double pixel(double coordinate)
{
    return isfinite(coordinate) ? round(coordinate * 100) / 100 + 0.0 : 0;
}

static void add_dark_theme(talus_buffer *out)
{
    talus_buffer_add_text(out, "<style>@media (prefers-color-scheme:dark){");
    for (talus_colour colour = TALUS_PAPER; colour < TALUS_FIRST_SHADE; colour++) {
        const uint32_t light = talus_colour_value(colour, false);
        const uint32_t dark = talus_colour_value(colour, true);
        if (light != dark) {
            talus_buffer_printf(out,
                                "[fill=\"#%06x\"]{fill:#%06x}"
                                "[stroke=\"#%06x\"]{stroke:#%06x}",
                                light, dark, light, dark);
        }
    }
    talus_buffer_add_text(out, "}</style>\n");
}

static void add_pen(talus_buffer *out, const talus_pen *pen)
{
    if (pen->fill) {
        talus_buffer_printf(out, " fill=\"#%06x\"", talus_colour_value(pen->fill, false));
    }
    if (pen->stroke) {
        talus_buffer_printf(out, " stroke=\"#%06x\" stroke-width=\"%g\"",
                            talus_colour_value(pen->stroke, false), pixel(pen->width));
    }
    if (pen->dashed) {
        talus_buffer_printf(out, " stroke-dasharray=\"%g\"", pixel(2 + 2 * pen->width));
    }
    if (pen->transparency > 0) {
        talus_buffer_printf(out, " opacity=\"%g\"", pixel(1 - pen->transparency));
    }
}

/* In a narrow scene, a label that would cross an edge slides inside it. */
static talus_xy label_place(const talus_shape *shape, const talus_scene *scene)
{
    static const double shares_left[] = {
        [TALUS_ALIGN_CENTRE] = 0.5, [TALUS_ALIGN_LEFT] = 0, [TALUS_ALIGN_RIGHT] = 1};
    talus_xy at = shape->points[0];
    if (talus_scene_is_fitted(scene) && !shape->font.upward) {
        const double length = talus_font_measure(shape->font, shape->text);
        const double left = length * shares_left[shape->font.align];
        at.x = fmax(fmin(at.x, scene->width - (length - left)), left);
    }
    return at;
}

static void add_label_place(talus_buffer *out, const talus_shape *shape,
                            const talus_scene *scene)
{
    static const char *const anchors[] = {[TALUS_ALIGN_CENTRE] = "middle",
                                          [TALUS_ALIGN_LEFT] = "start",
                                          [TALUS_ALIGN_RIGHT] = "end"};
    const talus_font *font = &shape->font;
    const talus_xy at = label_place(shape, scene);
    const double middle_to_baseline = 0.35 * font->size;
    talus_buffer_printf(
        out, "<text x=\"%g\" y=\"%g\" font-size=\"%g\" text-anchor=\"%s\"", pixel(at.x),
        pixel(at.y + middle_to_baseline), pixel(font->size), anchors[font->align]);
    if (font->bold) {
        talus_buffer_add_text(out, " font-weight=\"bold\"");
    }
    if (font->upward) {
        talus_buffer_printf(out, " transform=\"rotate(-90 %g %g)\"", pixel(at.x),
                            pixel(at.y));
    }
}

static void add_geometry(talus_buffer *out, const talus_shape *shape,
                         const talus_scene *scene)
{
    const talus_xy *points = shape->points;
    switch (shape->kind) {
    case TALUS_SHAPE_LINE:
    case TALUS_SHAPE_POLYGON:
        talus_buffer_printf(out, "<%s points=\"",
                            shape->kind == TALUS_SHAPE_LINE ? "polyline" : "polygon");
        for (size_t i = 0; i < shape->point_count; i++) {
            talus_buffer_printf(out, "%s%g,%g", i > 0 ? " " : "", pixel(points[i].x),
                                pixel(points[i].y));
        }
        talus_buffer_add_char(out, '"');
        break;
    case TALUS_SHAPE_BOX:
        talus_buffer_printf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"",
                            pixel(points[0].x), pixel(points[0].y),
                            pixel(pixel(points[1].x) - pixel(points[0].x)),
                            pixel(pixel(points[1].y) - pixel(points[0].y)));
        if (shape->radius > 0) {
            talus_buffer_printf(out, " rx=\"%g\"", pixel(shape->radius));
        } else if (!shape->pen.stroke) {
            /* Smoothing would leave seams between the cells of a heat map. */
            talus_buffer_add_text(out, " shape-rendering=\"crispEdges\"");
        }
        break;
    case TALUS_SHAPE_CIRCLE:
        talus_buffer_printf(out, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"",
                            pixel(points[0].x), pixel(points[0].y), pixel(shape->radius));
        break;
    case TALUS_SHAPE_LABEL:
        add_label_place(out, shape, scene);
        break;
    }
}

static void begin_animation(talus_buffer *out, const char *attribute, double seconds)
{
    talus_buffer_printf(
        out, "<animate attributeName=\"%s\" dur=\"%.4fs\" repeatCount=\"indefinite\" ",
        attribute, seconds);
}

typedef enum {
    ONLY_X,
    ONLY_Y,
    X_AND_Y
} coordinates;

static void add_poses(talus_buffer *out, const talus_shape *shape, coordinates which,
                      double seconds)
{
    static const char *const attributes[] = {"cx", "cy", "points"};
    begin_animation(out, attributes[which], seconds);
    talus_buffer_add_text(out, "values=\"");
    for (size_t i = 0; i < shape->pose_count * shape->point_count; i++) {
        const talus_xy point = shape->points[i];
        talus_buffer_printf(out, "%s%.1f",
                            i == 0                   ? ""
                            : i % shape->point_count ? " "
                                                     : ";",
                            pixel(which == ONLY_Y ? point.y : point.x));
        if (which == X_AND_Y) {
            talus_buffer_printf(out, ",%.1f", pixel(point.y));
        }
    }
    talus_buffer_add_text(out, "\"/>");
}

/* SMIL, which needs no script or style. A viewer without it shows the first moment. */
static void add_animations(talus_buffer *out, const talus_shape *shape, double seconds)
{
    if (shape->pose_count > 1 && shape->kind == TALUS_SHAPE_CIRCLE) {
        add_poses(out, shape, ONLY_X, seconds);
        add_poses(out, shape, ONLY_Y, seconds);
    } else if (shape->pose_count > 1) {
        add_poses(out, shape, X_AND_Y, seconds);
    }
    if (talus_shape_is_timed(shape)) {
        begin_animation(out, "visibility", seconds);
        talus_buffer_printf(out,
                            "calcMode=\"discrete\" values=\"hidden;visible;hidden\" "
                            "keyTimes=\"0;%.5f;%.5f\"/>",
                            shape->shown_from, shape->shown_until);
    }
}

static void add_shape(talus_buffer *out, const talus_shape *shape,
                      const talus_scene *scene)
{
    static const char *const elements[] = {
        [TALUS_SHAPE_LINE] = "polyline", [TALUS_SHAPE_POLYGON] = "polygon",
        [TALUS_SHAPE_BOX] = "rect",      [TALUS_SHAPE_CIRCLE] = "circle",
        [TALUS_SHAPE_LABEL] = "text",
    };
    add_geometry(out, shape, scene);
    add_pen(out, &shape->pen);
    talus_buffer_add_text(out, shape->shown_from > 0 ? " visibility=\"hidden\"" : "");
    if (!shape->text && shape->pose_count == 1 && !talus_shape_is_timed(shape)) {
        talus_buffer_add_text(out, "/>\n");
        return;
    }
    talus_buffer_add_char(out, '>');
    talus_add_markup(out, shape->text ? shape->text : "");
    add_animations(out, shape, scene->seconds);
    talus_buffer_printf(out, "</%s>\n", elements[shape->kind]);
}

talus_status talus_render_svg(talus_writer *out, const talus_scene *scene,
                              bool follows_theme, talus_ctx *ctx)
{
    talus_buffer *buffer = &out->buffer;
    const double width = pixel(scene->width);
    const double height = pixel(scene->height + scene->headroom);
    const double top = pixel(-scene->headroom);
    talus_buffer_printf(buffer,
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" "
                        "height=\"%g\" viewBox=\"0 %g %g %g\" role=\"img\" fill=\"none\" "
                        "stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                        "font-family=\"system-ui,sans-serif\">\n<title>",
                        width, height, top, width, height);
    talus_add_markup(buffer, scene->title);
    talus_buffer_add_text(buffer, "</title>\n");
    if (follows_theme) {
        add_dark_theme(buffer);
    }
    talus_buffer_printf(buffer,
                        "<rect y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>\n",
                        top, width, height, talus_colour_value(TALUS_PAPER, false));
    talus_status status = TALUS_OK;
    for (const talus_shape *shape = scene->first; shape && status == TALUS_OK;
         shape = shape->next) {
        add_shape(buffer, shape, scene);
        status = talus_writer_pace(out, ctx);
    }
    talus_buffer_add_text(buffer, "</svg>\n");
    return status;
}

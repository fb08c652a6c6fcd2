#include <stdlib.h>

#include "base/text.h"
#include "commands/olympiad/mesh.h"

enum {
    MOST_NUMBERED = 60
};

typedef talus_olympiad_mesh mesh;

enum {
    AS_TABLE,
    AS_WKT,
    AS_GEOJSON
};

static void clear_mesh(void *state)
{
    mesh *cut = state;
    talus_olympiad_polygon_clear(&cut->polygon);
    free(cut->triangles);
}

static void fill_triangle(talus_value *cells, size_t row, const void *state)
{
    const talus_olympiad_triangle triangle = ((const mesh *)state)->triangles[row];
    cells[0] = talus_int(triangle.a);
    cells[1] = talus_int(triangle.b);
    cells[2] = talus_int(triangle.c);
}

static void fill_vertex(talus_value *cells, size_t row, const void *state)
{
    const talus_olympiad_point point = ((const mesh *)state)->polygon.points[row];
    cells[0] = talus_int((int64_t)row);
    cells[1] = talus_rounded(point.x, TALUS_SIGNIFICANT, 15);
    cells[2] = talus_rounded(point.y, TALUS_SIGNIFICANT, 15);
}

static talus_status draw_mesh(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const mesh *cut = state;
    const talus_olympiad_polygon *polygon = &cut->polygon;
    const size_t count = polygon->point_count;
    talus_xy *places = calloc(count, sizeof *places);
    if (!places) {
        return talus_fail_memory(ctx, "the plot");
    }
    talus_solver_view view = {0};
    for (size_t i = 0; i < count; i++) {
        talus_solver_view_include(&view, polygon->points[i].x, polygon->points[i].y);
    }
    talus_solver_view_fit(&view, scene);
    for (size_t i = 0; i < count; i++) {
        places[i] =
            talus_solver_view_place(&view, polygon->points[i].x, polygon->points[i].y);
    }
    const double width = count <= MOST_NUMBERED ? 2 : 0.8;
    for (size_t i = 0; i < cut->triangle_count && count <= TALUS_SOLVER_MOST_DRAWN; i++) {
        const talus_olympiad_triangle triangle = cut->triangles[i];
        const talus_xy corners[] = {places[triangle.a], places[triangle.b],
                                    places[triangle.c]};
        const talus_pen pen = {
            .fill = TALUS_FAINT, .stroke = TALUS_BLUE, .width = width / 2};
        talus_scene_polygon(scene, corners, TALUS_COUNT(corners), pen);
    }
    for (size_t ring = 0, first = 0; ring < polygon->ring_count; ring++) {
        talus_scene_polygon(scene, places + first, polygon->rings[ring].end - first,
                            (talus_pen){.stroke = TALUS_INK, .width = width});
        first = polygon->rings[ring].end;
    }
    for (size_t i = 0; i < count && count <= MOST_NUMBERED; i++) {
        talus_scene_circle(scene, places[i], 10,
                           (talus_pen){.fill = TALUS_PAPER, .stroke = TALUS_INK});
        talus_scene_label(scene, places[i], (talus_font){.size = 11}, "%zu", i);
    }
    if (count > TALUS_SOLVER_MOST_DRAWN) {
        talus_solver_caption(scene, "The triangles are too many to draw.");
    }
    free(places);
    return talus_poll(ctx);
}

static void describe(talus_report *report, talus_call *call, const mesh *cut)
{
    const talus_olympiad_polygon *polygon = &cut->polygon;
    size_t holes = 0;
    for (size_t ring = 0; ring < polygon->ring_count; ring++) {
        holes += polygon->rings[ring].is_hole;
    }
    const size_t outlines = polygon->ring_count - holes;
    talus_report_answer(report, "The %s cut into %s triangle%s, using all %s vertices.",
                        outlines == 1 ? "polygon is" : "polygons are",
                        talus_count_format(cut->triangle_count).text,
                        talus_plural(cut->triangle_count),
                        talus_count_format(polygon->point_count).text);
    talus_report_fact(report, "vertex_count", NULL,
                      talus_int((int64_t)polygon->point_count));
    talus_report_fact(report, "polygon_count", outlines > 1 ? "Polygons" : NULL,
                      talus_int((int64_t)outlines));
    talus_report_fact(report, "hole_count", "Holes", talus_int((int64_t)holes));
    talus_report_fact(
        report, "area", "Area",
        talus_rounded(talus_olympiad_polygon_area(polygon), TALUS_SIGNIFICANT, 12));
    if (polygon->repeats > 0) {
        talus_report_note(
            report,
            "Points dropped for repeating the one before: %zu. The vertices are "
            "numbered without them.",
            polygon->repeats);
        talus_report_hint(report, "--table vertices shows their numbers.");
    }
    if (talus_arg_given(call, "explain")) {
        talus_report_note(
            report,
            "A polygon with n vertices and h holes takes n + 2h - 2 triangles, since "
            "their angles must add up to its own; or fewer, if its rings touch. A line "
            "sweeps "
            "from left to right, checks each edge against its neighbours, and "
            "joins each vertex to the earlier ones that it can see. Every turn is "
            "decided exactly, so no triangle is flat; only the area is rounded.");
    }
}

static void add_tables(talus_report *report, const mesh *cut)
{
    static const talus_column corners[] = {{"a", "a"}, {"b", "b"}, {"c", "c"}};
    static const talus_column coordinates[] = {
        {"index", "Vertex"}, {"x", "x"}, {"y", "y"}};
    const talus_solver_rows triangles = {
        .key = "triangles",
        .title = "Triangles, anticlockwise, by vertex from 0",
        .columns = corners,
        .column_count = TALUS_COUNT(corners),
        .row_count = cut->triangle_count,
        .fill = fill_triangle,
        .state = cut,
    };
    const talus_solver_rows vertices = {
        .key = "vertices",
        .title = "Vertices",
        .columns = coordinates,
        .column_count = TALUS_COUNT(coordinates),
        .row_count = cut->polygon.point_count,
        .fill = fill_vertex,
        .state = cut,
    };
    talus_solver_add_rows(report, &triangles);
    talus_solver_add_rows(report, &vertices)->on_request = true;
}

static talus_status run_triangulate(talus_report *report, talus_call *call,
                                    talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "file", 0);
    mesh *cut = talus_solver_keep(report, sizeof *cut, clear_mesh);
    if (!cut) {
        return talus_fail_memory(ctx, "the triangles");
    }
    talus_status status =
        talus_olympiad_polygon_parse(&cut->polygon, file->bytes, file->size, ctx);
    bool overlaps = false;
    TALUS_THEN(status,
               talus_olympiad_triangulate_each(&cut->triangles, &cut->triangle_count,
                                               &overlaps, &cut->polygon, ctx));
    if (status != TALUS_OK) {
        return talus_solver_blame_file(call, status, ctx);
    }
    describe(report, call, cut);
    if (overlaps) {
        talus_report_caution(report,
                             "Each polygon is cut by itself, and the area counts what "
                             "they share twice: %s.",
                             ctx->message);
    }
    const size_t form = talus_arg_choice(call, "as");
    if (form == AS_WKT) {
        talus_olympiad_add_wkt(report, cut);
    } else if (form == AS_GEOJSON) {
        talus_olympiad_add_geojson(report, cut);
    } else {
        add_tables(report, cut);
    }
    talus_report_plot_later(report, "triangles", "The triangulation", draw_mesh, cut);
    return TALUS_OK;
}

static const talus_param triangulate_params[] = {
    {
        .name = "as",
        .help = "Write the triangles as a table of vertices, or for a map program",
        .type = TALUS_PARAM_CHOICE,
        .choices = (const char *const[]){"table", "wkt", "geojson", NULL},
        .default_text = "table",
    },
};

const talus_command talus_command_olympiad_triangulate = {
    .name = "olympiad triangulate",
    .summary = "Cut any polygon with holes, or a map of them, into triangles",
    .details =
        "The input is WKT, GeoJSON, or one \"x y\" on each line with an empty line "
        "before each hole. Vertices are numbered from 0 in the order given, without "
        "a ring's closing repeat; --table vertices lists them.",
    .example =
        "talus olympiad triangulate examples/olympiad/courtyard.wkt --plot cut.svg",
    .params = triangulate_params,
    .param_count = TALUS_COUNT(triangulate_params),
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_triangulate,
};

/* Triangles share their sides, which a MULTIPOLYGON's parts may not: so a collection. */
#include "commands/olympiad/mesh.h"

#include <math.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/decimal.h"

typedef struct {
    const talus_olympiad_mesh *mesh;
    bool is_json;
} document;

/* With the fewest digits that read back as the same number. */
static void add_coordinate(talus_buffer *line, double value)
{
    if (fabs(value) < 1e15 && value == rint(value)) {
        talus_buffer_add_int(line, (int64_t)value);
        return;
    }
    char text[32];
    double again = NAN;
    for (int digits = 15; digits <= 17 && again != value; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        talus_decimal_parse(&again, text);
    }
    talus_buffer_add_text(line, text);
}

static void add_ring(talus_buffer *line, const document *file,
                     talus_olympiad_triangle triangle)
{
    const uint32_t corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    talus_buffer_add_text(line, file->is_json ? "[[[" : "((");
    for (size_t i = 0; i < TALUS_COUNT(corners); i++) {
        const talus_olympiad_point point = file->mesh->polygon.points[corners[i]];
        talus_buffer_add_text(line, i == 0 ? "" : file->is_json ? "],[" : ", ");
        add_coordinate(line, point.x);
        talus_buffer_add_char(line, file->is_json ? ',' : ' ');
        add_coordinate(line, point.y);
    }
    talus_buffer_add_text(line, file->is_json ? "]]]" : "))");
}

static talus_status stream_lines(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const document *file = state;
    const talus_olympiad_mesh *mesh = file->mesh;
    const talus_olympiad_ring *ring = mesh->polygon.rings;
    talus_buffer line = {0};
    talus_status status = talus_sink_row(
        sink, ctx,
        talus_text(file->is_json ? "{\"type\":\"FeatureCollection\",\"features\":["
                                 : "GEOMETRYCOLLECTION ("));
    for (size_t i = 0, polygon = 1; i < mesh->triangle_count && status == TALUS_OK; i++) {
        while (ring->end <= mesh->triangles[i].a) { /* they come a polygon at a time */
            polygon += !(++ring)->is_hole;
        }
        talus_buffer_truncate(&line, 0);
        if (file->is_json) {
            talus_buffer_printf(&line,
                                "{\"type\":\"Feature\",\"properties\":{\"polygon\":%zu},"
                                "\"geometry\":{\"type\":\"Polygon\",\"coordinates\":",
                                polygon);
        } else {
            talus_buffer_add_text(&line, "POLYGON ");
        }
        add_ring(&line, file, mesh->triangles[i]);
        talus_buffer_add_text(&line, file->is_json ? "}}" : "");
        talus_buffer_add_text(&line, i + 1 < mesh->triangle_count ? "," : "");
        status = line.failed ? talus_fail_memory(ctx, "the triangles")
                             : talus_sink_row(sink, ctx, talus_text(line.bytes));
    }
    talus_buffer_clear(&line);
    TALUS_TRY(status);
    return talus_sink_row(sink, ctx, talus_text(file->is_json ? "]}" : ")"));
}

static void add_document(talus_report *report, document file)
{
    static const talus_column columns[] = {{"line", "Line"}};
    talus_report_table *table =
        talus_report_add_table(report, "output", NULL, columns, TALUS_COUNT(columns));
    table->state = talus_arena_copy(&report->arena, &file, sizeof file);
    table->stream = table->state ? stream_lines : NULL;
    table->is_whole_text = true;
}

void talus_olympiad_add_wkt(talus_report *report, const talus_olympiad_mesh *mesh)
{
    add_document(report, (document){mesh, false});
}

void talus_olympiad_add_geojson(talus_report *report, const talus_olympiad_mesh *mesh)
{
    add_document(report, (document){mesh, true});
}

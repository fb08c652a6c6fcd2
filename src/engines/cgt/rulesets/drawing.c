#include "engines/cgt/rulesets/drawing.h"

#include <string.h>

#include "base/letters.h"

enum {
    MOST_VERTICES = 2 * TALUS_CGT_DRAWING_MOST + 2,
    DEEPEST_BRANCH = TALUS_CGT_DRAWING_MOST
};

typedef struct {
    talus_cgt_drawing *drawing;
    const char *text;
    const char *at;
    const char *letters;
    bool marks_edges;
    size_t vertex;
    size_t vertex_count;
    size_t edge_count;
    size_t ends[MOST_VERTICES][2];
    int marks[MOST_VERTICES]; /* by vertex, from 1; or 0 */
    struct {
        const char *start;
        size_t length;
    } names[MOST_VERTICES];
    size_t branches[DEEPEST_BRANCH];
    size_t depth;
} drawing_reader;

static talus_status refuse_size(talus_ctx *ctx)
{
    return talus_fail(
        ctx, TALUS_ERR_LIMIT,
        "a graph has at most %d coloured edges or vertices, %d edges in all "
        "and %d characters",
        TALUS_CGT_DRAWING_MOST, MOST_VERTICES - 1, TALUS_CGT_DRAWING_LONGEST);
}

static talus_status refuse(const drawing_reader *reader, talus_ctx *ctx)
{
    return talus_cgt_refuse_letter(
        reader->text, reader->at,
        reader->marks_edges ? "write B or L for a blue edge, R for a red one, G "
                              "or E for a green one, and "
                              "branches as in L(L;RL)"
                            : "write each vertex once, as . or L or R, with - for "
                              "an edge and branches as "
                              "in .-.(-L;-R)",
        ctx);
}

static talus_status add_mark(drawing_reader *reader, talus_ctx *ctx)
{
    talus_cgt_drawing *drawing = reader->drawing;
    if (drawing->count == TALUS_CGT_DRAWING_MOST) {
        return refuse_size(ctx);
    }
    drawing->places[drawing->count++] = (uint16_t)(reader->at - reader->text);
    return TALUS_OK;
}

static talus_status add_vertex(drawing_reader *reader, bool is_joined, talus_ctx *ctx)
{
    if (reader->vertex_count == MOST_VERTICES) {
        return refuse_size(ctx);
    }
    if (is_joined) {
        reader->ends[reader->edge_count][0] = reader->vertex;
        reader->ends[reader->edge_count++][1] = reader->vertex_count;
    }
    reader->vertex = reader->vertex_count++;
    return TALUS_OK;
}

/* Leaves `at` on the name's last character. */
static talus_status read_name(drawing_reader *reader, talus_ctx *ctx)
{
    const char *start = reader->at + 1;
    const size_t length = *start == '{' ? strcspn(start, "}") + 1 : 1;
    if (*start == '{' ? !start[length - 1] : !talus_is_letter(*start)) {
        return talus_cgt_refuse_letter(reader->text, reader->at,
                                       "name a vertex as in :A or :{head}", ctx);
    }
    size_t named = 0;
    while (named < reader->vertex_count &&
           (!reader->names[named].start || reader->names[named].length != length ||
            memcmp(reader->names[named].start, start, length) != 0)) {
        named++;
    }
    const size_t own = reader->vertex;
    if (reader->names[own].length ||
        (named < reader->vertex_count && reader->marks[own] && reader->marks[named])) {
        return refuse(reader, ctx);
    }
    reader->at += length;
    if (named == reader->vertex_count) {
        reader->names[own].start = start;
        reader->names[own].length = length;
        return TALUS_OK;
    }
    for (size_t i = 0; i < 2 * reader->edge_count; i++) {
        size_t *end = &reader->ends[i / 2][i % 2];
        *end = *end == own ? named : *end;
    }
    for (size_t i = 0; i < reader->depth; i++) {
        reader->branches[i] = reader->branches[i] == own ? named : reader->branches[i];
    }
    reader->marks[named] += reader->marks[own];
    reader->marks[own] = 0;
    reader->vertex = named;
    reader->drawing->is_tree = false;
    return own == 0 ? refuse(reader, ctx) : TALUS_OK;
}

static talus_status read_symbol(drawing_reader *reader, talus_ctx *ctx)
{
    const char symbol = *reader->at;
    const bool is_mark = strchr(reader->letters, symbol);
    if (is_mark && reader->marks_edges) {
        TALUS_TRY(add_mark(reader, ctx));
        return add_vertex(reader, true, ctx);
    }
    if (is_mark && !reader->marks[reader->vertex]) {
        reader->drawing->text[reader->at - reader->text] = '.';
        reader->marks[reader->vertex] = (int)reader->drawing->count + 1;
        return add_mark(reader, ctx);
    }
    if (!reader->marks_edges && (symbol == '-' || (symbol == ';' && !reader->depth))) {
        return add_vertex(reader, symbol == '-', ctx);
    }
    if (symbol == '(' && reader->depth < DEEPEST_BRANCH) {
        reader->branches[reader->depth++] = reader->vertex;
    } else if ((symbol == ';' || symbol == ')') && reader->depth > 0) {
        reader->vertex = reader->branches[reader->depth - 1];
        reader->depth -= symbol == ')';
    } else if (symbol == ':') {
        return read_name(reader, ctx);
    } else if (symbol != ' ') {
        return refuse(reader, ctx);
    }
    return TALUS_OK;
}

static talus_status read_drawing(drawing_reader *reader, talus_ctx *ctx)
{
    const size_t length = strlen(reader->text);
    if (length > TALUS_CGT_DRAWING_LONGEST) {
        return refuse_size(ctx);
    }
    memset(reader->drawing, 0, sizeof *reader->drawing);
    memcpy(reader->drawing->text, reader->text, length);
    reader->drawing->is_tree = true;
    reader->vertex_count = 1;
    for (reader->at = reader->text; *reader->at; reader->at++) {
        TALUS_TRY(read_symbol(reader, ctx));
    }
    return reader->depth == 0
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT, "a \"(\" in the graph is never closed");
}

talus_status talus_cgt_drawing_read_vertices(talus_cgt_drawing *drawing, const char *text,
                                             const char *letters, talus_ctx *ctx)
{
    drawing_reader reader = {.drawing = drawing, .text = text, .letters = letters};
    TALUS_TRY(read_drawing(&reader, ctx));
    for (size_t i = 0; i < reader.edge_count; i++) {
        const int a = reader.marks[reader.ends[i][0]];
        const int b = reader.marks[reader.ends[i][1]];
        if (!a || !b) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "edge %zu lacks a vertex at one end; write one as . or L or R", i + 1);
        }
        drawing->touches[a - 1] |= UINT64_C(1) << (b - 1);
        drawing->touches[b - 1] |= UINT64_C(1) << (a - 1);
    }
    return TALUS_OK;
}

talus_status talus_cgt_drawing_read_edges(talus_cgt_drawing *drawing, const char *text,
                                          const char *letters, talus_ctx *ctx)
{
    drawing_reader reader = {
        .drawing = drawing, .text = text, .letters = letters, .marks_edges = true};
    TALUS_TRY(read_drawing(&reader, ctx));
    uint64_t edges_at[MOST_VERTICES] = {0};
    for (size_t i = 0; i < 2 * reader.edge_count; i++) {
        edges_at[reader.ends[i / 2][i % 2]] |= UINT64_C(1) << i / 2;
    }
    for (size_t i = 0; i < reader.edge_count; i++) {
        drawing->touches[i] = edges_at[reader.ends[i][0]] | edges_at[reader.ends[i][1]];
    }
    drawing->grounded = edges_at[0];
    return TALUS_OK;
}

uint64_t talus_cgt_drawing_reach(const talus_cgt_drawing *drawing, uint64_t marks,
                                 uint64_t seeds)
{
    uint64_t reached = seeds & marks;
    for (uint64_t done = 0; done != reached;) {
        const unsigned next = talus_lowest_bit(reached & ~done);
        done |= UINT64_C(1) << next;
        reached |= drawing->touches[next] & marks;
    }
    return reached;
}

/* Well-known text (OGC 06-103r4). Z, M, an SRID, points and lines are passed over. */
#include <string.h>

#include "base/letters.h"
#include "engines/olympiad/polygon.h"

/* Moves past `word`, given in capitals, if it is next in any letter case. */
static bool accept(talus_olympiad_reader *reader, const char *word)
{
    const size_t length = strlen(word);
    if (reader->status != TALUS_OK || talus_olympiad_reader_is_done(reader) ||
        (size_t)(reader->end - reader->at) < length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (talus_to_upper(reader->at[i]) != word[i]) {
            return false;
        }
    }
    reader->at += length;
    return true;
}

static void expect(talus_olympiad_reader *reader, const char *word, const char *what)
{
    if (!accept(reader, word)) {
        talus_olympiad_reader_expected(reader, TALUS_ERR_INPUT, what);
    }
}

static bool accept_number(double *value, talus_olympiad_reader *reader)
{
    return !talus_olympiad_reader_is_done(reader) &&
           talus_olympiad_ring_read_number(value, reader, '.');
}

static void read_ring(talus_olympiad_ring_builder *builder, bool is_hole)
{
    talus_olympiad_reader *reader = &builder->reader;
    expect(reader, "(", "\"(\" to open a ring");
    do {
        double values[4] = {0};
        size_t count = 0;
        while (count < TALUS_COUNT(values) && accept_number(&values[count], reader)) {
            count++;
        }
        if (count < 2) {
            talus_olympiad_reader_expected(reader, TALUS_ERR_INPUT,
                                           count == 0 ? "an x" : "a y");
        }
        talus_olympiad_ring_add(builder, values[0], values[1]);
    } while (accept(reader, ","));
    expect(reader, ")", "\",\" or \")\"");
    if (!talus_olympiad_ring_close(builder, is_hole)) {
        talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                   "ring %zu needs at least 3 vertices",
                                   builder->polygon.ring_count + 1);
    }
}

static void read_polygon(talus_olympiad_ring_builder *builder)
{
    talus_olympiad_reader *reader = &builder->reader;
    if (accept(reader, "EMPTY")) {
        return;
    }
    expect(reader, "(", "\"(\" to open a polygon");
    read_ring(builder, false);
    while (accept(reader, ",")) {
        read_ring(builder, true);
    }
    expect(reader, ")", "\",\" or \")\"");
}

typedef enum {
    HOLDS_RINGS,
    HOLDS_POLYGONS,
    HOLDS_GEOMETRIES,
    HOLDS_NO_AREA,
    HOLDS_CURVES
} contents;

/* Moves past a geometry's name, and says whether its coordinates follow. */
static bool accept_geometry(contents *kind, talus_olympiad_reader *reader)
{
    static const struct {
        const char *name;
        contents kind;
    } geometries[] = {
        {"POLYGON", HOLDS_RINGS},         {"TRIANGLE", HOLDS_RINGS},
        {"MULTIPOLYGON", HOLDS_POLYGONS}, {"POLYHEDRALSURFACE", HOLDS_POLYGONS},
        {"TIN", HOLDS_POLYGONS},          {"GEOMETRYCOLLECTION", HOLDS_GEOMETRIES},
        {"POINT", HOLDS_NO_AREA},         {"MULTIPOINT", HOLDS_NO_AREA},
        {"LINESTRING", HOLDS_NO_AREA},    {"MULTILINESTRING", HOLDS_NO_AREA},
        {"LINEARRING", HOLDS_NO_AREA},    {"CIRCULARSTRING", HOLDS_NO_AREA},
        {"CURVEPOLYGON", HOLDS_CURVES},   {"MULTISURFACE", HOLDS_CURVES},
    };
    double code = 0;
    if (accept(reader, "SRID=") &&
        !(accept_number(&code, reader) && accept(reader, ";"))) {
        return false;
    }
    for (size_t i = 0; i < TALUS_COUNT(geometries); i++) {
        if (accept(reader, geometries[i].name)) {
            *kind = geometries[i].kind;
            accept(reader, "Z");
            accept(reader, "M");
            talus_olympiad_reader ahead = *reader;
            return accept(&ahead, "(") || accept(&ahead, "EMPTY");
        }
    }
    return false;
}

static void skip_to_closing_bracket(talus_olympiad_reader *reader)
{
    for (size_t depth = 0; reader->at < reader->end && (depth > 0 || *reader->at != ')');
         reader->at++) {
        depth += *reader->at == '(';
        depth -= *reader->at == ')';
    }
}

static void read_geometry(talus_olympiad_ring_builder *builder, contents kind,
                          unsigned depth)
{
    talus_olympiad_reader *reader = &builder->reader;
    if (kind == HOLDS_RINGS || !accept(reader, "(")) {
        read_polygon(builder);
        return;
    }
    if (kind == HOLDS_CURVES) {
        talus_olympiad_reader_fail(
            reader, TALUS_ERR_INPUT,
            "a CURVEPOLYGON or MULTISURFACE may have curved sides; save it "
            "with straight ones, as a POLYGON");
    } else if (depth == TALUS_OLYMPIAD_RING_DEEPEST_COLLECTION) {
        talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                   "collections may be nested at most %d deep",
                                   TALUS_OLYMPIAD_RING_DEEPEST_COLLECTION);
    }
    do {
        contents member = HOLDS_RINGS;
        if (kind == HOLDS_NO_AREA) {
            skip_to_closing_bracket(reader);
        } else if (kind == HOLDS_POLYGONS || accept_geometry(&member, reader)) {
            read_geometry(builder, member, depth + 1);
        } else {
            talus_olympiad_reader_expected(reader, TALUS_ERR_INPUT,
                                           "a geometry such as POLYGON");
        }
    } while (accept(reader, ","));
    expect(reader, ")", "\",\" or \")\"");
}

bool talus_olympiad_ring_read_wkt(talus_olympiad_ring_builder *builder)
{
    talus_olympiad_reader *reader = &builder->reader;
    const char *const first = reader->at;
    const char *start = first;
    for (contents kind = HOLDS_RINGS; accept_geometry(&kind, reader);
         start = reader->at) {
        read_geometry(builder, kind, 0);
    }
    reader->at = start;
    if (start == first && reader->status == TALUS_OK) {
        return false;
    }
    reader->status = talus_olympiad_reader_end(reader, "the polygon");
    return true;
}

/* Well-known text: POLYGON and MULTIPOLYGON. Z, M and an SRID are ignored. */
#include <string.h>

#include "base/letters.h"
#include "engines/olympiad/polygon.h"

/* Moves past `word`, given in capitals, if it is next in any letter case. */
static bool accept(talus_reader *reader, const char *word)
{
    const size_t length = strlen(word);
    if (reader->status != TALUS_OK || talus_reader_is_done(reader) ||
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

static void expect(talus_reader *reader, const char *word, const char *what)
{
    if (!accept(reader, word)) {
        talus_reader_expected(reader, TALUS_ERR_INPUT, what);
    }
}

static bool accept_number(double *value, talus_reader *reader)
{
    return !talus_reader_is_done(reader) && talus_ring_read_number(value, reader, '.');
}

static void read_ring(talus_ring_builder *builder, bool is_hole)
{
    talus_reader *reader = &builder->reader;
    expect(reader, "(", "\"(\" to open a ring");
    do {
        double values[4] = {0};
        size_t count = 0;
        while (count < TALUS_COUNT(values) && accept_number(&values[count], reader)) {
            count++;
        }
        if (count < 2) {
            talus_reader_expected(reader, TALUS_ERR_INPUT, count == 0 ? "an x" : "a y");
        }
        talus_ring_add(builder, values[0], values[1]);
    } while (accept(reader, ","));
    expect(reader, ")", "\",\" or \")\"");
    if (!talus_ring_close(builder, is_hole)) {
        talus_reader_fail(reader, TALUS_ERR_INPUT, "ring %zu needs at least 3 vertices",
                          builder->polygon.ring_count + 1);
    }
}

static void read_polygon(talus_ring_builder *builder)
{
    talus_reader *reader = &builder->reader;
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

/* Moves past a geometry's name, and says whether its coordinates follow. */
static bool accept_geometry(bool *is_multiple, talus_reader *reader)
{
    double code = 0;
    if (accept(reader, "SRID=") &&
        !(accept_number(&code, reader) && accept(reader, ";"))) {
        return false;
    }
    *is_multiple = accept(reader, "MULTI");
    if (!accept(reader, "POLYGON")) {
        return false;
    }
    accept(reader, "Z");
    accept(reader, "M");
    talus_reader ahead = *reader;
    return accept(&ahead, "(") || accept(&ahead, "EMPTY");
}

bool talus_ring_read_wkt(talus_ring_builder *builder)
{
    talus_reader *reader = &builder->reader;
    const char *start = reader->at;
    bool is_multiple = false;
    while (accept_geometry(&is_multiple, reader)) {
        if (is_multiple && accept(reader, "(")) {
            do {
                read_polygon(builder);
            } while (accept(reader, ","));
            expect(reader, ")", "\",\" or \")\"");
        } else {
            read_polygon(builder);
        }
        start = reader->at;
    }
    reader->at = start;
    if (builder->polygon.ring_count == 0 && reader->status == TALUS_OK) {
        return false;
    }
    reader->status = talus_reader_end(reader, "the polygon");
    return true;
}

/* GeoJSON (RFC 7946), or bare arrays: a ring, a list of rings, or a list of those. */
#include <jansson.h>

#include "base/text.h"
#include "engines/olympiad/polygon.h"

enum {
    BYTES_FOR_A_VALUE = 120 /* in jansson's tree, with room to spare */
};

#define refuse(builder, ...)                                                             \
    ((builder)->reader.status =                                                          \
         talus_fail((builder)->reader.ctx, TALUS_ERR_INPUT, __VA_ARGS__))

static bool is_going_well(const talus_olympiad_ring_builder *builder)
{
    return builder->reader.status == TALUS_OK;
}

static void read_ring(talus_olympiad_ring_builder *builder, const json_t *ring,
                      bool is_hole)
{
    const size_t number = builder->polygon.ring_count + 1;
    for (size_t i = 0; i < json_array_size(ring) && is_going_well(builder); i++) {
        const json_t *point = json_array_get(ring, i);
        const json_t *x = json_array_get(point, 0);
        const json_t *y = json_array_get(point, 1);
        if (!json_is_number(x) || !json_is_number(y)) {
            refuse(builder, "ring %zu, point %zu: expected two numbers, as in [3, 4]",
                   number, i + 1);
        }
        talus_olympiad_ring_add(builder, json_number_value(x), json_number_value(y));
    }
    if (!talus_olympiad_ring_close(builder, is_hole)) {
        refuse(builder, "ring %zu needs at least 3 vertices", number);
    }
}

static void read_polygon(talus_olympiad_ring_builder *builder, const json_t *rings)
{
    if (!json_is_array(rings)) {
        refuse(builder, "after ring %zu: a polygon's coordinates must be a list of rings",
               builder->polygon.ring_count);
    }
    for (size_t i = 0; i < json_array_size(rings) && is_going_well(builder); i++) {
        read_ring(builder, json_array_get(rings, i), i > 0);
    }
}

static bool is_empty(const json_t *array)
{
    return json_is_array(array) && json_array_size(array) == 0;
}

/* How deeply the first number lies says what the arrays hold. */
static void read_arrays(talus_olympiad_ring_builder *builder, const json_t *arrays)
{
    unsigned depth = 0;
    for (const json_t *at = arrays; json_is_array(at); at = json_array_get(at, 0)) {
        depth++;
    }
    if (is_empty(arrays) ||
        (json_array_size(arrays) == 1 && is_empty(json_array_get(arrays, 0)))) {
        return;
    }
    if (depth == 1 || depth == 2) {
        read_ring(builder, arrays, false);
    } else if (depth <= 3) {
        read_polygon(builder, arrays);
    }
    for (size_t i = 0; depth > 3 && i < json_array_size(arrays) && is_going_well(builder);
         i++) {
        read_polygon(builder, json_array_get(arrays, i));
    }
}

static bool has_type(const json_t *object, const char *type)
{
    const char *given = json_string_value(json_object_get(object, "type"));
    return given && talus_text_equal_folded(given, type);
}

/* Points and lines in a collection have no area to cut, and are passed over. */
static void read_object(talus_olympiad_ring_builder *builder, const json_t *object,
                        unsigned depth)
{
    if (has_type(object, "Feature")) {
        object = json_object_get(object, "geometry");
    }
    if (has_type(object, "Polygon") || has_type(object, "MultiPolygon")) {
        read_arrays(builder, json_object_get(object, "coordinates"));
        return;
    }
    if (depth == TALUS_OLYMPIAD_RING_DEEPEST_COLLECTION) {
        refuse(builder, "collections may be nested at most %d deep",
               TALUS_OLYMPIAD_RING_DEEPEST_COLLECTION);
    }
    const json_t *members = json_object_get(
        object, has_type(object, "FeatureCollection") ? "features" : "geometries");
    for (size_t i = 0; i < json_array_size(members) && is_going_well(builder); i++) {
        read_object(builder, json_array_get(members, i), depth + 1);
    }
}

void talus_olympiad_ring_read_json(talus_olympiad_ring_builder *builder)
{
    talus_olympiad_reader *reader = &builder->reader;
    double values = 0;
    for (const char *at = reader->at; at < reader->end; at++) {
        values += *at == '{' ? 3 : *at == ',' || *at == '[';
    }
    reader->status =
        talus_check_memory(values * BYTES_FOR_A_VALUE, "the JSON", reader->ctx);
    if (!is_going_well(builder)) {
        return;
    }
    json_error_t error;
    json_t *root = json_loadb(reader->at, (size_t)(reader->end - reader->at),
                              JSON_DECODE_INT_AS_REAL, &error);
    if (!root) {
        if (error.position > 0 && error.position <= reader->end - reader->at) {
            reader->at += error.position;
        }
        talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT, "this is not JSON: %s",
                                   error.text);
    } else if (json_is_array(root)) {
        read_arrays(builder, root);
    } else {
        read_object(builder, root, 0);
    }
    json_decref(root);
}

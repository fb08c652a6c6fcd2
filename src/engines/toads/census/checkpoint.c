/* A census as JSON: the classes that are counted, and the sums over them. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/letters.h"
#include "engines/toads/census/classes.h"

#define FORMAT_NAME "talus toads census"

enum {
    FORMAT_VERSION = 1
};

talus_status talus_toads_census_format(char **text, const talus_toads_census *census,
                                       talus_ctx *ctx)
{
    talus_toads_census_class classes[TALUS_TOADS_CENSUS_MAX_CLASSES];
    const size_t class_count = talus_toads_census_list_classes(classes, census->length);
    json_t *counted = json_array();
    json_t *lengths = json_array();
    int failures = 0;
    for (size_t i = 0; i < class_count; i++) {
        if (census->counted[i]) {
            failures |= json_array_append_new(
                counted, json_pack("[ii]", classes[i].toads, classes[i].frogs));
        }
    }
    for (unsigned length = 1; length <= census->length; length++) {
        const talus_toads_tally *tally = &census->lengths[length];
        failures |= json_array_append_new(
            lengths,
            json_pack("[IIII]", (json_int_t)tally->zero, (json_int_t)tally->positive,
                      (json_int_t)tally->negative, (json_int_t)tally->fuzzy));
    }
    json_t *root = json_pack("{sssisoso}", "format", FORMAT_NAME, "version",
                             FORMAT_VERSION, "classes", counted, "lengths", lengths);
    char *dump = failures ? NULL : json_dumps(root, 0);
    json_decref(root);
    talus_buffer line = {.failed = !dump};
    talus_buffer_printf(&line, "%s\n", dump ? dump : "");
    free(dump);
    char *result = talus_buffer_take(&line);
    if (!result) {
        return talus_fail_memory(ctx, "the checkpoint");
    }
    *text = result;
    return TALUS_OK;
}

#define fail_damaged(ctx, ...)                                                           \
    talus_fail((ctx), TALUS_ERR_INPUT, "the checkpoint is damaged: " __VA_ARGS__)

/* Marks the classes as counted, and adds up the boards that they hold at each length. */
static talus_status read_classes(talus_toads_census *census, uint64_t *boards,
                                 json_t *entries, talus_ctx *ctx)
{
    talus_toads_census_class classes[TALUS_TOADS_CENSUS_MAX_CLASSES];
    const size_t class_count = talus_toads_census_list_classes(classes, census->length);
    for (size_t entry = 0; entry < json_array_size(entries); entry++) {
        json_int_t toads = -1;
        json_int_t frogs = -1;
        const bool is_pair =
            json_unpack(json_array_get(entries, entry), "[II!]", &toads, &frogs) == 0;
        size_t i = 0;
        while (i < class_count &&
               (classes[i].toads != toads || classes[i].frogs != frogs)) {
            i++;
        }
        if (!is_pair || i == class_count || census->counted[i]) {
            return fail_damaged(ctx, "class %zu is unknown or repeated", entry + 1);
        }
        census->counted[i] = true;
        for (unsigned length = 1; length <= census->length; length++) {
            boards[length] += talus_toads_census_class_share(classes[i], length);
        }
    }
    return TALUS_OK;
}

/* False unless `row` holds four counts that add up to `boards` and obey the mirror. */
static bool read_tally(talus_toads_tally *tally, json_t *row, uint64_t boards)
{
    json_int_t counts[4];
    if (json_unpack(row, "[IIII!]", &counts[0], &counts[1], &counts[2], &counts[3]) !=
        0) {
        return false;
    }
    for (size_t i = 0; i < TALUS_COUNT(counts); i++) {
        if (counts[i] < 0 || (uint64_t)counts[i] > boards) {
            return false;
        }
    }
    *tally = (talus_toads_tally){(uint64_t)counts[0], (uint64_t)counts[1],
                                 (uint64_t)counts[2], (uint64_t)counts[3]};
    return talus_toads_census_tally_total(tally) == boards &&
           tally->positive == tally->negative;
}

static talus_status read_census(talus_toads_census *census, json_t *root, talus_ctx *ctx)
{
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, FORMAT_NAME) != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "this is not the checkpoint of a census");
    }
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version > FORMAT_VERSION) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the checkpoint has version %lld and needs a newer talus; this "
                          "one reads version %d",
                          (long long)version, FORMAT_VERSION);
    }
    json_t *classes = json_object_get(root, "classes");
    json_t *lengths = json_object_get(root, "lengths");
    const size_t longest = json_array_size(lengths);
    if (version < 1 || !json_is_array(classes) || longest < 1 ||
        longest > TALUS_TOADS_CENSUS_MAX_LENGTH) {
        return fail_damaged(ctx, "it needs a version, classes and 1 to %d lengths",
                            TALUS_TOADS_CENSUS_MAX_LENGTH);
    }
    uint64_t boards[TALUS_TOADS_CENSUS_MAX_LENGTH + 1] = {0};
    talus_status status = talus_toads_census_init(census, (unsigned)longest, ctx);
    TALUS_THEN(status, read_classes(census, boards, classes, ctx));
    for (size_t n = 1; status == TALUS_OK && n <= longest; n++) {
        if (!read_tally(&census->lengths[n], json_array_get(lengths, n - 1), boards[n])) {
            status = fail_damaged(ctx, "the counts of length %zu do not add up", n);
        }
    }
    return status;
}

talus_status talus_toads_census_parse(talus_toads_census *census, const char *text,
                                      size_t size, talus_ctx *ctx)
{
    const size_t mark = talus_bom_length(text, size);
    json_error_t error;
    json_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "this is not the checkpoint of a census: line %d: %s",
                          error.line, error.text);
    }
    talus_toads_census read;
    const talus_status status = read_census(&read, root, ctx);
    json_decref(root);
    if (status == TALUS_OK) {
        *census = read;
    }
    return status;
}

/*
 * A weights file is a line of text, then one zlib stream. Format 1 holds the tables: the
 * play, pass and belief weights as signed bytes, and the winning coefficients as
 * little-endian 32-bit integers. Format 2 holds the network's layers and then the lore,
 * all signed bytes, and is used with the shipped tables.
 */
#include "engines/hearts/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/letters.h"
#include "engines/hearts/exponential.h"

#define MAGIC "talus-hearts-weights "

enum {
    WINNING_START = PLAY_WEIGHTS + PASS_WEIGHTS + BELIEF_WEIGHTS,
    BODY_SIZE = WINNING_START + 2 * WIN_TERMS * 4,
    WINNING_UNIT = 1 << 16,
    LAYERS_SIZE = DECISIONS * sizeof(talus_hearts_layers),
    WITS_SIZE = LAYERS_SIZE + sizeof(talus_hearts_lore),
};

static const char *header_for(bool has_wits, bool points_can_help)
{
    static const char *const headers[2][2] = {
        {MAGIC "1 standard\n", MAGIC "1 complex\n"},
        {MAGIC "2 standard\n", MAGIC "2 complex\n"},
    };
    return headers[has_wits][points_can_help];
}

talus_hearts_model *talus_hearts_model_blank(bool points_can_help)
{
    talus_hearts_model *model = calloc(1, sizeof *model);
    if (!model) {
        return NULL;
    }
    model->points_can_help = points_can_help;
    talus_rng rng;
    talus_rng_init(&rng, 0, 0);
    for (size_t i = 0; i < TALUS_COUNT(model->noise); i++) {
        model->noise[i] = (int16_t)lround(POLICY_UNIT * draw_gumbel(&rng));
    }
    return model;
}

void talus_hearts_model_free(talus_hearts_model *model)
{
    if (model) {
        free(model->wits);
        free(model);
    }
}

bool talus_hearts_model_has_network(const talus_hearts_model *model)
{
    return model->wits != NULL;
}

static void unpack(talus_hearts_model *model, const unsigned char *body)
{
    memcpy(model->play, body, PLAY_WEIGHTS);
    memcpy(model->pass, body + PLAY_WEIGHTS, PASS_WEIGHTS);
    memcpy(model->belief, body + PLAY_WEIGHTS + PASS_WEIGHTS, BELIEF_WEIGHTS);
    for (unsigned i = 0; i < 2 * WIN_TERMS; i++) {
        uint32_t word = 0;
        for (unsigned byte = 0; byte < 4; byte++) {
            word |= (uint32_t)body[WINNING_START + 4 * i + byte] << 8 * byte;
        }
        model->winning[i / WIN_TERMS][i % WIN_TERMS] =
            (double)(int32_t)word / WINNING_UNIT;
    }
}

static void pack(unsigned char *body, const talus_hearts_model *model)
{
    memcpy(body, model->play, PLAY_WEIGHTS);
    memcpy(body + PLAY_WEIGHTS, model->pass, PASS_WEIGHTS);
    memcpy(body + PLAY_WEIGHTS + PASS_WEIGHTS, model->belief, BELIEF_WEIGHTS);
    for (unsigned i = 0; i < 2 * WIN_TERMS; i++) {
        const uint32_t word =
            (uint32_t)lround(model->winning[i / WIN_TERMS][i % WIN_TERMS] * WINNING_UNIT);
        for (unsigned byte = 0; byte < 4; byte++) {
            body[WINNING_START + 4 * i + byte] = (unsigned char)(word >> 8 * byte);
        }
    }
}

/* Reads a file of either format into its part of the model. */
static talus_status read_into(talus_hearts_model *model, bool has_wits, const void *bytes,
                              size_t size, talus_ctx *ctx)
{
    const char *header = header_for(has_wits, model->points_can_help);
    if (!talus_starts_with(bytes, size, header)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s",
                          !talus_starts_with(bytes, size, MAGIC)
                              ? "this is not a file of Hearts weights"
                          : !has_wits && !talus_starts_with(bytes, size, MAGIC "1 ")
                              ? "these weights are of a newer version; update talus"
                              : "these weights were trained for other rules");
    }
    const uLongf wanted = has_wits ? WITS_SIZE : BODY_SIZE;
    uLongf length = wanted;
    unsigned char *body = malloc(wanted);
    const int result =
        body ? uncompress(body, &length, (const Bytef *)bytes + strlen(header),
                          (uLong)(size - strlen(header)))
             : Z_MEM_ERROR;
    const bool is_whole = result == Z_OK && length == wanted;
    if (is_whole && has_wits) {
        memcpy(model->wits->network.layers, body, LAYERS_SIZE);
        memcpy(&model->wits->lore, body + LAYERS_SIZE, sizeof model->wits->lore);
        talus_hearts_network_pack(&model->wits->network);
    } else if (is_whole) {
        unpack(model, body);
    }
    free(body);
    return is_whole ? TALUS_OK
           : result == Z_MEM_ERROR
               ? talus_fail_memory(ctx, "the weights")
               : talus_fail(ctx, TALUS_ERR_INPUT, "the weights are damaged or cut short");
}

static talus_status read_shipped(talus_hearts_model *model, bool has_wits, talus_ctx *ctx)
{
    static const char *const names[2][2] = {
        {"hearts/standard.weights", "hearts/complex.weights"},
        {"hearts/standard-network.weights", "hearts/complex-network.weights"},
    };
    const char *name = names[has_wits][model->points_can_help];
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, name);
    return file ? read_into(model, has_wits, file->bytes, file->size, ctx)
                : talus_fail(ctx, TALUS_ERR_IO, "this build lacks data/%s", name);
}

static talus_status hand_over(talus_hearts_model **model, talus_hearts_model *loaded,
                              talus_status status)
{
    if (status == TALUS_OK) {
        *model = loaded;
    } else {
        talus_hearts_model_free(loaded);
    }
    return status;
}

talus_status talus_hearts_model_unwitting(talus_hearts_model **model,
                                          const talus_hearts_rules *rules, talus_ctx *ctx)
{
    talus_hearts_model *loaded = talus_hearts_model_blank(points_can_help(rules));
    if (!loaded || !(loaded->wits = calloc(1, sizeof *loaded->wits))) {
        free(loaded);
        return talus_fail_memory(ctx, "the weights");
    }
    talus_hearts_network_init(&loaded->wits->network);
    return hand_over(model, loaded, read_shipped(loaded, false, ctx));
}

talus_status talus_hearts_model_parse(talus_hearts_model **model, const void *bytes,
                                      size_t size, const talus_hearts_rules *rules,
                                      talus_ctx *ctx)
{
    const bool has_wits = talus_starts_with(bytes, size, MAGIC "2 ");
    talus_hearts_model *loaded = NULL;
    if (has_wits) {
        TALUS_TRY(talus_hearts_model_unwitting(&loaded, rules, ctx));
    } else if (!(loaded = talus_hearts_model_blank(points_can_help(rules)))) {
        return talus_fail_memory(ctx, "the weights");
    }
    return hand_over(model, loaded, read_into(loaded, has_wits, bytes, size, ctx));
}

talus_status talus_hearts_model_new(talus_hearts_model **model,
                                    const talus_hearts_rules *rules, talus_ctx *ctx)
{
    talus_hearts_model *loaded = NULL;
    TALUS_TRY(talus_hearts_model_unwitting(&loaded, rules, ctx));
    return hand_over(model, loaded, read_shipped(loaded, true, ctx));
}

talus_status talus_hearts_model_format(void **bytes, size_t *size,
                                       const talus_hearts_model *model, talus_ctx *ctx)
{
    const char *header = header_for(model->wits != NULL, model->points_can_help);
    const size_t start = strlen(header);
    const uLong body_size = model->wits ? WITS_SIZE : BODY_SIZE;
    uLongf length = compressBound(body_size);
    unsigned char *body = malloc(body_size);
    char *file = malloc(start + length);
    bool done = false;
    if (body && file) {
        if (model->wits) {
            memcpy(body, model->wits->network.layers, LAYERS_SIZE);
            memcpy(body + LAYERS_SIZE, &model->wits->lore, sizeof model->wits->lore);
        } else {
            pack(body, model);
        }
        snprintf(file, start + 1, "%s", header);
        done = compress2((Bytef *)file + start, &length, body, body_size,
                         Z_BEST_COMPRESSION) == Z_OK;
    }
    free(body);
    if (!done) {
        free(file);
        return talus_fail_memory(ctx, "the weights");
    }
    *bytes = file;
    *size = start + length;
    return TALUS_OK;
}

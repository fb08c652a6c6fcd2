/*
 * A weights file is a line of text, then one zlib stream: the play, pass and belief
 * weights as signed bytes, and the winning coefficients as little-endian 32-bit integers.
 */
#include "engines/hearts/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/context.h"
#include "base/embedded.h"
#include "base/letters.h"

#define MAGIC "talus-hearts-weights "
#define VERSION "1 "

enum {
    WINNING_START = PLAY_WEIGHTS + PASS_WEIGHTS + BELIEF_WEIGHTS,
    BODY_SIZE = WINNING_START + 2 * WIN_TERMS * 4,
    WINNING_UNIT = 1 << 16,
};

static const char *header_for(bool points_can_help)
{
    return points_can_help ? MAGIC VERSION "complex\n" : MAGIC VERSION "standard\n";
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
        const double unit = talus_rng_unit(&rng) + 0x1p-54;
        model->noise[i] = (int16_t)lround(-POLICY_UNIT * log(-log(unit)));
    }
    return model;
}

void talus_hearts_model_free(talus_hearts_model *model)
{
    free(model);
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

talus_status talus_hearts_model_parse(talus_hearts_model **model, const void *bytes,
                                      size_t size, const talus_hearts_rules *rules,
                                      talus_ctx *ctx)
{
    const char *header = header_for(points_can_help(rules));
    if (!talus_starts_with(bytes, size, header)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s",
                          !talus_starts_with(bytes, size, MAGIC)
                              ? "this is not a file of Hearts weights"
                          : !talus_starts_with(bytes, size, MAGIC VERSION)
                              ? "these weights are of a newer version; update talus"
                              : "these weights were trained for other rules");
    }
    talus_hearts_model *loaded = talus_hearts_model_blank(points_can_help(rules));
    unsigned char *body = malloc(BODY_SIZE);
    uLongf length = BODY_SIZE;
    const int result =
        loaded && body ? uncompress(body, &length, (const Bytef *)bytes + strlen(header),
                                    size - strlen(header))
                       : Z_MEM_ERROR;
    talus_status status = TALUS_OK;
    if (result == Z_MEM_ERROR) {
        status = talus_fail_memory(ctx, "the weights");
    } else if (result != Z_OK || length != BODY_SIZE) {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "the weights are damaged or cut short");
    } else {
        unpack(loaded, body);
        *model = loaded;
        loaded = NULL;
    }
    free(body);
    free(loaded);
    return status;
}

talus_status talus_hearts_model_new(talus_hearts_model **model,
                                    const talus_hearts_rules *rules, talus_ctx *ctx)
{
    const char *name =
        points_can_help(rules) ? "hearts/complex.weights" : "hearts/standard.weights";
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, name);
    if (!file) {
        return talus_fail(ctx, TALUS_ERR_IO, "this build lacks data/%s", name);
    }
    return talus_hearts_model_parse(model, file->bytes, file->size, rules, ctx);
}

talus_status talus_hearts_model_format(void **bytes, size_t *size,
                                       const talus_hearts_model *model, talus_ctx *ctx)
{
    const char *header = header_for(model->points_can_help);
    const size_t start = strlen(header);
    uLongf length = compressBound(BODY_SIZE);
    unsigned char *body = malloc(BODY_SIZE);
    char *file = malloc(start + length);
    bool done = false;
    if (body && file) {
        pack(body, model);
        snprintf(file, start + 1, "%s", header);
        done = compress2((Bytef *)file + start, &length, body, BODY_SIZE,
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

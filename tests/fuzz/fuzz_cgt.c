/* Any script runs or is refused, and each value that it gives reads back as itself. */
#include <stdlib.h>
#include <talus/cgt.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static talus_status keep_value(const talus_cgt_result *result, void *value,
                               talus_ctx *ctx)
{
    (void)ctx;
    if (result->has_value) {
        *(talus_cgt_game *)value = result->value;
    }
    return TALUS_OK;
}

static void read_back(talus_cgt *cgt, talus_cgt_game value, talus_ctx *ctx)
{
    char *text = NULL;
    if (talus_cgt_format(&text, cgt, value, ctx) == TALUS_OK) {
        talus_cgt_game again = value;
        if (talus_cgt_parse(&again, cgt, text, ctx) == TALUS_ERR_INPUT ||
            again != value) {
            abort();
        }
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {.memory_limit = 200000000};
    talus_cgt *cgt = NULL;
    if (talus_cgt_new(&cgt, &ctx) != TALUS_OK) {
        return 0;
    }
    talus_cgt_set_effort(cgt, 1);
    talus_cgt_game value = 0;
    const talus_cgt_listener listener = {keep_value, &value,
                                         .outcome_only = size % 4 == 3};
    if (talus_cgt_run(cgt, (const char *)data, size, &listener, &ctx) == TALUS_OK) {
        read_back(cgt, value, &ctx);
    }
    talus_cgt_free(cgt);
    return 0;
}

/* A checkpoint that is accepted must read back the same once it is written again. */
#include <stdlib.h>
#include <string.h>
#include <talus/toads/census.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_toads_census first;
    talus_toads_census second;
    char *text = NULL;
    if (talus_toads_census_parse(&first, (const char *)data, size, &ctx) == TALUS_OK &&
        talus_toads_census_format(&text, &first, &ctx) == TALUS_OK &&
        (talus_toads_census_parse(&second, text, strlen(text), &ctx) != TALUS_OK ||
         memcmp(first.lengths, second.lengths, sizeof first.lengths) != 0)) {
        abort();
    }
    free(text);
    return 0;
}

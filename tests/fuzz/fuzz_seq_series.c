/* A series that is accepted must be proved equal to itself. */
#include <stdlib.h>
#include <talus/seq.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {.memory_limit = 100000000};
    talus_seq_series *series = NULL;
    talus_seq_proof proof = {0};
    if (talus_seq_series_parse(&series, (const char *)data, size, &ctx) == TALUS_OK &&
        talus_seq_proof_init(&proof, series, series, &ctx) == TALUS_OK && !proof.equal) {
        abort();
    }
    talus_seq_proof_clear(&proof);
    talus_seq_series_free(series);
    return 0;
}

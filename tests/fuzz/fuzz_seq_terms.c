/* Terms in any form, and a guess from those that are few and short. */
#include <stdlib.h>
#include <talus/seq.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {.memory_limit = 100000000};
    talus_seq_terms terms = {0};
    talus_seq_guess guess = {0};
    if (talus_seq_terms_parse(&terms, (const char *)data, size, "2", &ctx) == TALUS_OK) {
        talus_seq_terms_clear(&terms);
    }
    if (talus_seq_terms_parse(&terms, (const char *)data, size, NULL, &ctx) == TALUS_OK &&
        size <= 100 && talus_seq_guess_init(&guess, &terms, 3, &ctx) == TALUS_OK &&
        guess.found && guess.rules[guess.best].fitted >= terms.count) {
        abort();
    }
    talus_seq_guess_clear(&guess);
    talus_seq_terms_clear(&terms);
    return 0;
}

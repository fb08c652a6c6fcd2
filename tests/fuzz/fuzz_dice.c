/* A die that is accepted can be rolled, and its counts have a p-value. */
#include <stdlib.h>
#include <string.h>
#include <talus/dice.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint64_t counts[TALUS_DICE_MAX_FACES];
    talus_ctx ctx = {.threads = 1};
    char *text = strndup((const char *)data, size);
    talus_die *die = NULL;
    if (text && talus_die_parse(&die, text, &ctx) == TALUS_OK &&
        (talus_die_roll(counts, die, 40, size, &ctx) != TALUS_OK ||
         !(talus_die_test(die, counts).p_value >= 0))) {
        abort();
    }
    talus_die_free(die);
    free(text);
    return 0;
}

/* A move that is accepted shows only faces that the rules have. */
#include <stdlib.h>
#include <string.h>
#include <talus/pigs.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static talus_pigs_rules *rules;
    talus_ctx ctx = {0};
    char *text = strndup((const char *)data, size);
    talus_pigs_move move;
    if (text &&
        (rules || talus_pigs_rules_builtin(&rules, "worksheet", &ctx) == TALUS_OK) &&
        talus_pigs_move_parse(&move, rules, text, &ctx) == TALUS_OK &&
        (move.faces[0] >= rules->face_count || move.faces[1] >= rules->face_count)) {
        abort();
    }
    free(text);
    return 0;
}

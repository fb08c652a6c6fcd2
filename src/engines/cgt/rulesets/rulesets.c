#include "engines/cgt/rulesets/rulesets.h"

#include <string.h>

#include "base/text.h"

talus_status talus_rulesets_install(talus_cgt *cgt, talus_ctx *ctx)
{
    const talus_cgt_ruleset *const boards[] = {
        &talus_ruleset_toads, &talus_ruleset_domineering, &talus_ruleset_clobber,
        &talus_ruleset_hackenbush};
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < TALUS_COUNT(boards) && status == TALUS_OK; i++) {
        status = talus_cgt_add_ruleset(cgt, boards[i], ctx);
    }
    return status == TALUS_OK ? talus_heap_rulesets_install(cgt, ctx) : status;
}

void talus_add_part_or_negative(talus_cgt_list *parts, const void *part,
                                const void *negative, size_t size)
{
    const int order = memcmp(part, negative, size);
    if (order < 0) {
        talus_cgt_list_add(parts, part, size);
    } else if (order > 0) {
        talus_cgt_list_add_negative(parts, negative, size);
    } else {
        talus_cgt_list_add_symmetric(parts, part, size);
    }
}

talus_status talus_refuse_letter(const char *text, const char *at, const char *wanted,
                                 talus_ctx *ctx)
{
    const size_t length = talus_utf8_length(at, strlen(at));
    return talus_fail(ctx, TALUS_ERR_INPUT, "character %zu is \"%.*s\"; %s",
                      talus_text_width(text) - talus_text_width(at) + 1,
                      length ? (int)length : 1, at, wanted);
}

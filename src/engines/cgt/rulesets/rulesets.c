#include "engines/cgt/rulesets/rulesets.h"

#include <string.h>

#include "base/context.h"
#include "base/text.h"

void talus_cgt_install(talus_cgt *cgt, const talus_cgt_ruleset_info *info)
{
    talus_cgt_ruleset_info *installed = &cgt->rulesets[cgt->ruleset_count++];
    *installed = *info;
    installed->lists_every_move = true;
    installed->calls.rules = info->calls.rules ? info->calls.rules : cgt;
}

void talus_cgt_rulesets_install(talus_cgt *cgt)
{
    static const talus_cgt_ruleset_info *const all[] = {
        &talus_cgt_toads,
        &talus_cgt_domineering,
        &talus_cgt_clobber,
        &talus_cgt_hackenbush,
        &talus_cgt_amazons,
        &talus_cgt_nogo,
        &talus_cgt_toppling,
        &talus_cgt_col,
        &talus_cgt_snort,
        &talus_cgt_wythoff,
        &talus_cgt_partizan_subtraction,
        &talus_cgt_rewrite,
        &talus_cgt_cram,
        &talus_cgt_elephants,
        &talus_cgt_gen_toads,
        &talus_cgt_backsliding_toads,
    };
    for (size_t i = 0; i < TALUS_COUNT(all); i++) {
        talus_cgt_install(cgt, all[i]);
    }
    talus_cgt_heap_rulesets_install(cgt);
}

void talus_cgt_add_part_or_negative(talus_cgt_list *parts, const void *part,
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

talus_status talus_cgt_refuse_letter(const char *text, const char *at, const char *wanted,
                                     talus_ctx *ctx)
{
    const size_t length = talus_utf8_length(at, strlen(at));
    return talus_fail(ctx, TALUS_ERR_INPUT, "character %zu is \"%.*s\"; %s",
                      talus_text_width(text) - talus_text_width(at) + 1,
                      length ? (int)length : 1, at, wanted);
}

void talus_cgt_list_add_buffer(talus_cgt_list *list, talus_buffer *text)
{
    talus_cgt_work *work = &list->cgt->work;
    if (text->failed) {
        talus_cgt_work_try(work, talus_fail_memory(work->ctx, "a position"));
    }
    talus_cgt_list_add(list, text->bytes, text->length);
    talus_buffer_clear(text);
}

/* The rules of a heap game, from an octal code or a subtraction set. */
#include "engines/cgt/heaps.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/text.h"

static const char padding[] = " \t\r\n\"'";

static talus_status refuse_take(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT, "a move takes at most %s counters",
                      talus_count_format(TALUS_CGT_MAX_TAKE).text);
}

static talus_status read_octal(uint8_t *digits, const char *code, talus_ctx *ctx)
{
    const char *at = code + (*code == '0' || *code == '4');
    const size_t length = *at == '.' ? strspn(at + 1, "01234567") : 0;
    const char *end = at + 1 + length;
    if (*at != '.' || (length == 0 && *code != '4') || end[strspn(end, padding)]) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "an octal code is 0 or 4, a point and digits from 0 to 7, like "
                          "0.77, not \"%.40s\"",
                          code);
    }
    if (length > TALUS_CGT_MAX_TAKE) {
        return refuse_take(ctx);
    }
    digits[0] = *code == '4' ? TALUS_LEAVES_TWO : 0;
    for (size_t i = 1; i <= length; i++) {
        digits[i] = (uint8_t)(at[i] - '0');
    }
    return TALUS_OK;
}

static talus_status read_set(uint8_t *digits, const char *set, talus_ctx *ctx)
{
    static const char separators[] = " \t\r\n\"',;[]{}()";
    const char *at = set + strspn(set, separators);
    do {
        char *end = NULL;
        const unsigned long take = *at >= '1' && *at <= '9' ? strtoul(at, &end, 10) : 0;
        if (take == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "give an octal code like 0.77, or the numbers that may be "
                              "taken, like 1,3,4, not \"%.40s\"",
                              set);
        }
        if (take > TALUS_CGT_MAX_TAKE) {
            return refuse_take(ctx);
        }
        digits[take] = TALUS_LEAVES_NONE | TALUS_LEAVES_ONE;
        at = end + strspn(end, separators);
    } while (*at);
    return TALUS_OK;
}

static char *write_name(const talus_cgt_heaps *heaps, const uint8_t *digits,
                        bool is_octal)
{
    talus_buffer name = {0};
    if (is_octal) {
        const size_t most =
            heaps->take_count ? heaps->takes[heaps->take_count - 1].counters : 0;
        talus_buffer_printf(&name, "%u.%u", digits[0], digits[1]);
        for (size_t i = 2; i <= most; i++) {
            talus_buffer_add_char(&name, (char)('0' + digits[i]));
        }
    } else {
        for (size_t i = 0; i < heaps->take_count; i++) {
            talus_buffer_printf(&name, "%c%u", i ? ',' : '[', heaps->takes[i].counters);
        }
        talus_buffer_add_char(&name, ']');
    }
    return talus_buffer_take(&name);
}

talus_status talus_cgt_heaps_new(talus_cgt_heaps **heaps, const char *rules,
                                 talus_ctx *ctx)
{
    uint8_t digits[TALUS_CGT_MAX_TAKE + 1] = {0};
    const bool is_octal = strchr(rules, '.');
    TALUS_TRY(is_octal ? read_octal(digits, rules + strspn(rules, padding), ctx)
                       : read_set(digits, rules, ctx));
    talus_cgt_heaps *made = calloc(1, sizeof *made);
    if (made && (made->takes = calloc(TALUS_CGT_MAX_TAKE + 1, sizeof *made->takes))) {
        for (uint32_t i = 0; i < TALUS_COUNT(digits); i++) {
            if (digits[i]) {
                made->takes[made->take_count++] = (talus_take){i, digits[i]};
                made->period.splits |= digits[i] >= TALUS_LEAVES_TWO;
            }
        }
        made->bound = 1;
        made->seen = calloc(TALUS_CGT_MAX_GRUNDY + 2, sizeof *made->seen);
        made->name = write_name(made, digits, is_octal);
    }
    if (!made || !made->seen || !made->name) {
        talus_cgt_heaps_free(made);
        return talus_fail_memory(ctx, "the rules");
    }
    *heaps = made;
    return TALUS_OK;
}

void talus_cgt_heaps_free(talus_cgt_heaps *heaps)
{
    if (heaps) {
        free(heaps->name);
        free(heaps->takes);
        free(heaps->values.at);
        free(heaps->rare_heaps.at);
        free(heaps->seen);
        free(heaps);
    }
}

const char *talus_cgt_heaps_name(const talus_cgt_heaps *heaps)
{
    return heaps->name;
}

talus_status talus_cgt_heaps_prove(talus_cgt_period *period, talus_cgt_heaps *heaps,
                                   uint64_t limit, talus_ctx *ctx)
{
    if (limit > TALUS_CGT_MAX_HEAPS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "at most %s heaps are computed",
                          talus_count_format(TALUS_CGT_MAX_HEAPS).text);
    }
    talus_work work = {0};
    talus_work_begin(&work, ctx);
    talus_heaps_extend(&work, heaps, limit);
    if (!talus_work_failed(&work)) {
        *period = heaps->period;
    }
    return work.status;
}

int32_t talus_cgt_heaps_value(const talus_cgt_heaps *heaps, uint64_t heap)
{
    const talus_cgt_period *period = &heaps->period;
    if (period->period && heap >= period->start) {
        heap = period->start + (heap - period->start) % period->period;
    }
    return heap < heaps->values.count ? (int32_t)heaps->values.at[heap] : -1;
}

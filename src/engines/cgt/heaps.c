/* The rules of a heap game, from an octal code or a subtraction set. */
#include "engines/cgt/heaps.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

static const char padding[] = " \t\r\n\"'";

static talus_status refuse_take(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT, "a move takes at most %s counters",
                      talus_count_format(TALUS_CGT_MAX_TAKE).text);
}

static talus_status read_code(uint8_t *digits, const char *code, bool may_be_hexadecimal,
                              talus_ctx *ctx)
{
    const char *at = code + (*code == '0' || *code == '4');
    const size_t length =
        *at == '.'
            ? strspn(at + 1, may_be_hexadecimal ? "0123456789ABCDEFabcdef" : "01234567")
            : 0;
    const char *end = at + 1 + length;
    if (*at != '.' || (length == 0 && *code != '4') || end[strspn(end, padding)]) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s code is 0 or 4, a point and digits from 0 to %c, like "
                          "0.77, not \"%.40s\"",
                          may_be_hexadecimal ? "a" : "an octal",
                          may_be_hexadecimal ? 'F' : '7', code);
    }
    if (length > TALUS_CGT_MAX_TAKE) {
        return refuse_take(ctx);
    }
    digits[0] = *code == '4' ? TALUS_CGT_LEAVES_TWO : 0;
    for (size_t i = 1; i <= length; i++) {
        digits[i] = (uint8_t)(talus_is_digit(at[i]) ? at[i] - '0'
                                                    : talus_to_lower(at[i]) - 'a' + 10);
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
        digits[take] = TALUS_CGT_LEAVES_NONE | TALUS_CGT_LEAVES_ONE;
        at = end + strspn(end, separators);
    } while (*at);
    return TALUS_OK;
}

static char *write_name(const talus_cgt_heaps *heaps, const uint8_t *digits, bool is_code)
{
    talus_buffer name = {0};
    if (is_code) {
        const size_t most =
            heaps->take_count ? heaps->takes[heaps->take_count - 1].counters : 0;
        talus_buffer_printf(&name, "%u%s.%X", digits[0],
                            heaps->splits_unequally ? "!" : "", digits[1]);
        for (size_t i = 2; i <= most; i++) {
            talus_buffer_printf(&name, "%X", digits[i]);
        }
    } else {
        for (size_t i = 0; i < heaps->take_count; i++) {
            talus_buffer_printf(&name, "%c%u", i ? ',' : '[', heaps->takes[i].counters);
        }
        talus_buffer_add_char(&name, ']');
    }
    return talus_buffer_take(&name);
}

static talus_status make_heaps(talus_cgt_heaps **heaps, const char *rules, bool takes_any,
                               talus_ctx *ctx)
{
    uint8_t digits[TALUS_CGT_MAX_TAKE + 1] = {0};
    const bool is_code = strchr(rules, '.');
    const char *code = rules + strspn(rules, padding);
    const bool is_grundys = takes_any && strncmp(code, "4!.0", 4) == 0 &&
                            !code[4 + strspn(code + 4, padding)];
    TALUS_TRY(is_code ? read_code(digits, is_grundys ? "4.0" : code, takes_any, ctx)
                      : read_set(digits, rules, ctx));
    talus_cgt_heaps *made = calloc(1, sizeof *made);
    if (made && (made->takes = calloc(TALUS_CGT_MAX_TAKE + 1, sizeof *made->takes))) {
        made->splits_unequally = is_grundys;
        made->is_octal = !is_grundys;
        for (uint32_t i = 0; i < TALUS_COUNT(digits); i++) {
            if (digits[i]) {
                made->takes[made->take_count++] = (talus_cgt_take){i, digits[i]};
                made->period.splits |= digits[i] >= TALUS_CGT_LEAVES_TWO;
                made->is_octal &= digits[i] < TALUS_CGT_LEAVES_THREE;
            }
        }
        made->bound = 1;
        made->seen = calloc(TALUS_CGT_MAX_GRUNDY + 2, sizeof *made->seen);
        made->name = write_name(made, digits, is_code);
    }
    if (!made || !made->seen || !made->name) {
        talus_cgt_heaps_free(made);
        return talus_fail_memory(ctx, "the rules");
    }
    *heaps = made;
    return TALUS_OK;
}

talus_status talus_cgt_heaps_new(talus_cgt_heaps **heaps, const char *rules,
                                 talus_ctx *ctx)
{
    return make_heaps(heaps, rules, false, ctx);
}

talus_status talus_cgt_heaps_new_any(talus_cgt_heaps **heaps, const char *rules,
                                     talus_ctx *ctx)
{
    return make_heaps(heaps, rules, true, ctx);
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
    talus_cgt_work work = {0};
    talus_cgt_work_begin(&work, ctx);
    talus_cgt_heaps_extend(&work, heaps, (size_t)limit);
    if (!talus_cgt_work_failed(&work)) {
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

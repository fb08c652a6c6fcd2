/* Wythoff's game and partizan subtraction games. A position is two numbers. */
#include "engines/cgt/rulesets/rulesets.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

enum {
    LARGEST_HEAP = 4000,
    MOST_TAKES = 100
};

static const char separators[] = " \t\r\n,;";

/* Reads a number and what separates it from the next. False if there is none. */
static bool read_number(uint32_t *number, const char **at)
{
    *at += strspn(*at, separators);
    if (!talus_is_digit(**at)) {
        return false;
    }
    char *end = NULL;
    const unsigned long long read = strtoull(*at, &end, 10);
    *number = read > LARGEST_HEAP ? LARGEST_HEAP + 1 : (uint32_t)read;
    *at = end + strspn(end, separators);
    return true;
}

static talus_status add_pair(talus_cgt_list *position, const uint32_t pair[2],
                             uint32_t largest, talus_ctx *ctx)
{
    if (largest > LARGEST_HEAP) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a heap holds at most %s counters",
                          talus_count_format(LARGEST_HEAP).text);
    }
    talus_cgt_list_add(position, pair, 2 * sizeof *pair);
    return TALUS_OK;
}

/* Wythoff's game: take any number from one heap, or the same number from both. */

static void wythoff_moves(talus_cgt_list *options, talus_cgt_position position,
                          talus_cgt_side side, void *rules)
{
    (void)side;
    (void)rules;
    const uint32_t *heaps = position.bytes;
    for (uint32_t from = 1; from <= 3; from++) {
        const uint32_t shares[] = {from & 1, from >> 1};
        const uint32_t most =
            from < 3 ? heaps[from - 1] : heaps[heaps[1] < heaps[0] ? 1 : 0];
        for (uint32_t take = most; take > 0; take--) {
            const uint32_t left[] = {heaps[0] - take * shares[0],
                                     heaps[1] - take * shares[1]};
            talus_cgt_list_add(options, left, sizeof left);
        }
    }
}

static void wythoff_split(talus_cgt_list *parts, talus_cgt_position position, void *rules)
{
    (void)rules;
    const uint32_t *heaps = position.bytes;
    const bool is_turned = heaps[1] < heaps[0];
    const uint32_t sorted[] = {heaps[is_turned], heaps[!is_turned]};
    talus_cgt_list_add_symmetric(parts, sorted, sizeof sorted);
}

static talus_status wythoff_parse(talus_cgt_list *position, const char *text, void *rules,
                                  talus_ctx *ctx)
{
    (void)rules;
    uint32_t heaps[2] = {0};
    if (!read_number(&heaps[0], &text) || !read_number(&heaps[1], &text) || *text) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give two heaps, as in wythoff(3,5)");
    }
    return add_pair(position, heaps, heaps[heaps[1] > heaps[0]], ctx);
}

static void wythoff_format(talus_cgt_list *text, talus_cgt_position position, void *rules)
{
    (void)rules;
    const uint32_t *heaps = position.bytes;
    talus_buffer written = {0};
    talus_buffer_printf(&written, "%u,%u", heaps[0], heaps[1]);
    talus_cgt_list_add_buffer(text, &written);
}

const talus_cgt_ruleset_info talus_cgt_wythoff = {
    .calls =
        {
            .name = "wythoff",
            .moves = wythoff_moves,
            .parse = wythoff_parse,
            .format = wythoff_format,
            .split = wythoff_split,
        },
    .writing = TALUS_CGT_WRITTEN_AS_NUMBERS,
    .splits_literally = true,
    .is_impartial = true,
    .yields_its_name = true,
};

/* Each side has its own numbers to take. A position is these rules and the heap. */

typedef struct {
    uint32_t counts[2];
    uint32_t takes[2][MOST_TAKES];
} take_sets;

static const take_sets *sets_of(const talus_cgt *cgt, talus_cgt_position position)
{
    return cgt->shelf[*(const uint32_t *)position.bytes].bytes;
}

static void subtraction_moves(talus_cgt_list *options, talus_cgt_position position,
                              talus_cgt_side side, void *cgt)
{
    const uint32_t *pair = position.bytes;
    const take_sets *sets = sets_of(cgt, position);
    for (size_t i = 0; i < sets->counts[side]; i++) {
        if (sets->takes[side][i] <= pair[1]) {
            const uint32_t left[] = {pair[0], pair[1] - sets->takes[side][i]};
            talus_cgt_list_add(options, left, sizeof left);
        }
    }
}

static talus_status subtraction_parse(talus_cgt_list *position, const char *text,
                                      void *cgt, talus_ctx *ctx)
{
    take_sets sets = {0};
    bool is_sound = true;
    uint32_t largest = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        text += strspn(text, separators);
        is_sound = is_sound && (*text == '[' || *text == '{');
        text += is_sound;
        for (uint32_t take = 0;
             is_sound && sets.counts[side] < MOST_TAKES && read_number(&take, &text);) {
            is_sound = take > 0;
            largest = take > largest ? take : largest;
            sets.takes[side][sets.counts[side]++] = take;
        }
        is_sound = is_sound && (*text == ']' || *text == '}');
        text += is_sound;
    }
    uint32_t pair[2] = {0};
    if (!is_sound || !read_number(&pair[1], &text) || *text) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "give up to %d numbers that Left may take, those for Right, and "
            "one heap, as in partizan_subtraction([1,3], [2,3], 6)",
            MOST_TAKES);
    }
    pair[0] = talus_cgt_shelve(cgt, &sets, sizeof sets);
    return add_pair(position, pair, pair[1] > largest ? pair[1] : largest, ctx);
}

static void subtraction_format(talus_cgt_list *text, talus_cgt_position position,
                               void *cgt)
{
    const take_sets *sets = sets_of(cgt, position);
    talus_buffer written = {0};
    TALUS_CGT_EACH_SIDE(side)
    {
        talus_buffer_add_char(&written, '[');
        for (size_t i = 0; i < sets->counts[side]; i++) {
            talus_buffer_printf(&written, "%s%u", i ? "," : "", sets->takes[side][i]);
        }
        talus_buffer_add_text(&written, "], ");
    }
    talus_buffer_printf(&written, "%u", ((const uint32_t *)position.bytes)[1]);
    talus_cgt_list_add_buffer(text, &written);
}

const talus_cgt_ruleset_info talus_cgt_partizan_subtraction = {
    .calls =
        {
            .name = "partizan_subtraction",
            .moves = subtraction_moves,
            .parse = subtraction_parse,
            .format = subtraction_format,
        },
    .writing = TALUS_CGT_WRITTEN_AS_NUMBERS,
    .rule_count = 2,
    .yields_its_name = true,
};

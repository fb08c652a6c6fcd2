/* How a crowd calls, and its description in words. */
#include <stdio.h>
#include <string.h>
#include <talus/tables.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/hilo/deck.h"

static talus_hilo_odds fresh_odds(unsigned card, const talus_hilo_rules *rules)
{
    const talus_hilo_deck deck = talus_hilo_deck_replaced(rules);
    return talus_hilo_deck_odds(&deck, card, rules);
}

static double mix_chance(const talus_hilo_crowd *crowd, talus_hilo_odds odds)
{
    const double *shares = crowd->shares;
    /* Over the sum, which rounding may have left off 1, so that certainty stays exact. */
    return (shares[TALUS_HILO_LIKELIER] *
                talus_hilo_better_call(odds.higher, odds.lower) +
            shares[TALUS_HILO_MATCHING] * talus_hilo_balance(odds) +
            shares[TALUS_HILO_RANDOM] / 2) /
           (shares[TALUS_HILO_LIKELIER] + shares[TALUS_HILO_MATCHING] +
            shares[TALUS_HILO_RANDOM]);
}

double talus_hilo_crowd_chance(const talus_hilo_crowd *crowd, unsigned card,
                               talus_hilo_odds odds, const talus_hilo_rules *rules)
{
    const double mix = mix_chance(crowd, crowd->forgets ? fresh_odds(card, rules) : odds);
    const double higher = crowd->higher[card - 1];
    const double calls = higher + crowd->lower[card - 1];
    if (calls == 0) {
        return mix;
    }
    return (higher + TALUS_HILO_PRIOR_CALLS * mix) / (calls + TALUS_HILO_PRIOR_CALLS);
}

uint64_t talus_hilo_observed_calls(const talus_hilo_crowd *crowd)
{
    double calls = 0;
    for (size_t i = 0; i < TALUS_HILO_MAX_LEVELS; i++) {
        calls += crowd->higher[i] + crowd->lower[i];
    }
    return (uint64_t)calls;
}

double talus_hilo_mix_calls_higher(const talus_hilo_crowd *crowd, unsigned card,
                                   const talus_hilo_rules *rules)
{
    return mix_chance(crowd, fresh_odds(card, rules));
}

double talus_hilo_crowd_calls_higher(const talus_hilo_crowd *crowd, unsigned card,
                                     const talus_hilo_rules *rules)
{
    return talus_hilo_crowd_chance(crowd, card, fresh_odds(card, rules), rules);
}

/* TALUS_HILO_STYLE_COUNT if there is none. */
static size_t find_style(const char *word)
{
    static const char *const names[TALUS_HILO_STYLE_COUNT][2] = {
        {"likelier", "likely"}, {"matching", "match"}, {"random", "coin"}};
    size_t style = 0;
    while (style < TALUS_HILO_STYLE_COUNT &&
           !talus_text_equal_folded(word, names[style][0]) &&
           !talus_text_equal_folded(word, names[style][1])) {
        style++;
    }
    return style;
}

/* The styles and the weights are each in order, so a weight may come first or second. */
typedef struct {
    size_t styles[TALUS_HILO_STYLE_COUNT];
    size_t style_count;
    double weights[TALUS_HILO_STYLE_COUNT];
    size_t weight_count;
} mix_words;

#define fail_mix(ctx)                                                                    \
    talus_fail((ctx), TALUS_ERR_INPUT,                                                   \
               "name each style of a mix once, with a weight from 0 to 1e9, as in "      \
               "likelier=3,random=1")

static talus_status add_word(mix_words *mix, const char *word, talus_ctx *ctx)
{
    const talus_sheet plain = {.name = "", .separator = ','};
    double weight = 0;
    if (talus_table_number(&weight, &plain, word)) {
        if (mix->weight_count == TALUS_HILO_STYLE_COUNT || weight < 0 || weight > 1e9) {
            return fail_mix(ctx);
        }
        mix->weights[mix->weight_count++] = weight;
        return TALUS_OK;
    }
    const size_t style = find_style(word);
    if (style == TALUS_HILO_STYLE_COUNT) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%s\" is not a crowd; choose likelier, matching, random, a mix "
            "such as likelier=3,random=1, or a file of observed rounds",
            word);
    }
    for (size_t i = 0; i < mix->style_count; i++) {
        if (mix->styles[i] == style) {
            return fail_mix(ctx);
        }
    }
    mix->styles[mix->style_count++] = style;
    return TALUS_OK;
}

talus_status talus_hilo_crowd_parse(talus_hilo_crowd *crowd, const char *text,
                                    talus_ctx *ctx)
{
    static const char separators[] = " \t\r\n,;:=+*";
    mix_words mix = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char word[128];
        const size_t length = strcspn(text, separators);
        if (length >= sizeof word) {
            return fail_mix(ctx);
        }
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        TALUS_TRY(add_word(&mix, word, ctx));
        text += length;
    }
    if (mix.style_count == 0 ||
        (mix.weight_count > 0 && mix.weight_count != mix.style_count)) {
        return fail_mix(ctx);
    }
    double total = 0;
    for (size_t i = 0; i < mix.style_count; i++) {
        mix.weights[i] = mix.weight_count > 0 ? mix.weights[i] : 1;
        total += mix.weights[i];
    }
    if (total == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give at least one style a weight above 0");
    }
    *crowd = (talus_hilo_crowd){0};
    for (size_t i = 0; i < mix.style_count; i++) {
        crowd->shares[mix.styles[i]] = mix.weights[i] / total;
    }
    return TALUS_OK;
}

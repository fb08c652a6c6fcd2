#include "engines/hearts/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

enum {
    SCORING,
    MOON,
    FIRST_TRICK,
    BREAKING,
    JACK,
    PASSING,
    END,
    GOAL,
    MAX_HANDS,
    KEYS
};

/* A rule is one of some words, or a number from 1 to `max`. */
static const struct {
    const char *key;
    const char *words[5];
    unsigned max;
} keys[KEYS] = {
    [SCORING] = {.key = "scoring", .words = {"complex", "standard"}},
    [MOON] = {.key = "moon", .words = {"self", "others", "choice", "off"}},
    [FIRST_TRICK] = {.key = "first-trick", .words = {"no-points", "no-ten", "free"}},
    [BREAKING] = {.key = "breaking", .words = {"either", "heart", "free"}},
    [JACK] = {.key = "jack", .words = {"off", "on"}},
    [PASSING] = {.key = "passing", .words = {"off", "on"}},
    [END] = {.key = "end", .words = {"reach", "above"}},
    [GOAL] = {.key = "goal", .max = TALUS_HEARTS_MAX_GOAL},
    [MAX_HANDS] = {.key = "max-hands", .max = TALUS_HEARTS_MAX_HANDS},
};

typedef struct {
    unsigned of[KEYS];
} rule_values;

static rule_values values_of(const talus_hearts_rules *rules)
{
    return (rule_values){{rules->scoring, rules->moon, rules->first_trick,
                          rules->breaking, rules->jack, rules->passing, rules->end_above,
                          rules->goal, rules->max_hands}};
}

static talus_hearts_rules rules_of(const rule_values *values)
{
    return (talus_hearts_rules){
        .scoring = (talus_hearts_scoring)values->of[SCORING],
        .moon = (talus_hearts_moon)values->of[MOON],
        .first_trick = (talus_hearts_first_trick)values->of[FIRST_TRICK],
        .breaking = (talus_hearts_breaking)values->of[BREAKING],
        .jack = values->of[JACK],
        .passing = values->of[PASSING],
        .end_above = values->of[END],
        .goal = values->of[GOAL],
        .max_hands = values->of[MAX_HANDS],
    };
}

static bool is_allowed(unsigned key, unsigned long value)
{
    return keys[key].max ? value >= 1 && value <= keys[key].max
                         : value < TALUS_COUNT(keys[key].words) && keys[key].words[value];
}

void talus_hearts_rules_init(talus_hearts_rules *rules, talus_hearts_scoring scoring)
{
    const bool is_complex = scoring == TALUS_HEARTS_COMPLEX;
    *rules = (talus_hearts_rules){
        .scoring = scoring,
        .moon = is_complex ? TALUS_HEARTS_MOON_CHOICE : TALUS_HEARTS_MOON_OTHERS,
        .jack = is_complex,
        .passing = true,
        .goal = 100,
        .max_hands = TALUS_HEARTS_MAX_HANDS,
    };
}

talus_status talus_hearts_rules_check(const talus_hearts_rules *rules, talus_ctx *ctx)
{
    const rule_values values = values_of(rules);
    for (unsigned key = 0; key < KEYS; key++) {
        if (!is_allowed(key, values.of[key])) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "the rule %s cannot be %u",
                              keys[key].key, values.of[key]);
        }
    }
    return TALUS_OK;
}

talus_hearts_text talus_hearts_rules_format(const talus_hearts_rules *rules)
{
    const rule_values values = values_of(rules);
    talus_hearts_text result;
    size_t length = 0;
    for (unsigned key = 0; key < KEYS && length < sizeof result.text; key++) {
        char number[16];
        snprintf(number, sizeof number, "%u", values.of[key]);
        const bool is_word = !keys[key].max && is_allowed(key, values.of[key]);
        length += (size_t)snprintf(result.text + length, sizeof result.text - length,
                                   "%s%s=%s", key ? " " : "", keys[key].key,
                                   is_word ? keys[key].words[values.of[key]] : number);
    }
    return result;
}

/* A value that is_allowed refuses if `text` is none of the rule's. */
static unsigned long read_value(unsigned key, const char *text)
{
    if (keys[key].max) {
        return text[talus_leading_digits(text)] ? 0 : strtoul(text, NULL, 10);
    }
    unsigned index = 0;
    while (keys[key].words[index] &&
           !talus_text_equal_folded(text, keys[key].words[index])) {
        index++;
    }
    return index;
}

talus_status talus_hearts_rules_set(talus_hearts_rules *rules, const char *key,
                                    const char *value, talus_ctx *ctx)
{
    unsigned index = 0;
    while (index < KEYS && !talus_text_equal_folded(key, keys[index].key)) {
        index++;
    }
    if (index == KEYS) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "there is no rule \"%.40s\"", key);
    }
    const unsigned long number = read_value(index, value);
    if (!is_allowed(index, number)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the rule %s cannot be \"%.40s\"", key,
                          value);
    }
    if (index == SCORING) {
        talus_hearts_rules_init(rules, (talus_hearts_scoring)number);
    } else {
        rule_values values = values_of(rules);
        values.of[index] = (unsigned)number;
        *rules = rules_of(&values);
    }
    return TALUS_OK;
}

double talus_hearts_size(talus_hearts_score score, const talus_hearts_rules *rules)
{
    return size_of(score, rules);
}

double talus_hearts_standing(const talus_hearts_score totals[SEATS], unsigned seat,
                             const talus_hearts_rules *rules)
{
    double others = 0;
    for (unsigned i = 1; i < SEATS; i++) {
        others += size_of(totals[(seat + i) % SEATS], rules);
    }
    return others / OPPONENTS - size_of(totals[seat], rules);
}

int talus_hearts_shooter(const uint64_t taken[SEATS], const talus_hearts_rules *rules)
{
    for (int seat = 0; seat < SEATS && rules->moon != TALUS_HEARTS_MOON_OFF; seat++) {
        if ((taken[seat] & MOON_CARDS) == MOON_CARDS) {
            return seat;
        }
    }
    return -1;
}

int talus_hearts_score_hand(talus_hearts_score scores[TALUS_HEARTS_SEATS],
                            const talus_hearts_cards taken[TALUS_HEARTS_SEATS],
                            talus_hearts_moon choice, const talus_hearts_rules *rules)
{
    const int shooter = talus_hearts_shooter(taken, rules);
    for (int seat = 0; seat < SEATS; seat++) {
        scores[seat] =
            pile_score(taken[seat] & ~(seat == shooter ? MOON_CARDS : 0), rules);
    }
    if (shooter < 0) {
        return shooter;
    }
    const talus_hearts_score moon = pile_score(taken[shooter] & ~JACK_OF_DIAMONDS, rules);
    const talus_hearts_moon way =
        rules->moon == TALUS_HEARTS_MOON_CHOICE ? choice : rules->moon;
    for (int seat = 0; seat < SEATS; seat++) {
        if (way == TALUS_HEARTS_MOON_SELF && seat == shooter) {
            scores[seat] =
                add_scores(scores[seat], (talus_hearts_score){-moon.re, -moon.im});
        } else if (way != TALUS_HEARTS_MOON_SELF && seat != shooter) {
            scores[seat] = add_scores(scores[seat], moon);
        }
    }
    return shooter;
}

/* A whole number that orders totals as their sizes do. */
static int64_t exact_rank(talus_hearts_score score, const talus_hearts_rules *rules)
{
    const int64_t re = score.re;
    const int64_t im = score.im;
    return rules->scoring == TALUS_HEARTS_STANDARD ? re : re * re + im * im;
}

unsigned talus_hearts_winners(const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const talus_hearts_rules *rules)
{
    const int64_t goal =
        exact_rank((talus_hearts_score){(int)rules->goal, 0}, rules) + rules->end_above;
    bool over = hands_done >= rules->max_hands;
    int64_t least = INT64_MAX;
    unsigned winners = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const int64_t rank = exact_rank(totals[seat], rules);
        over |= rank >= goal;
        winners = (rank < least ? 0 : winners) | (unsigned)(rank <= least) << seat;
        least = rank < least ? rank : least;
    }
    return over ? winners : 0;
}

unsigned talus_hearts_pass_offset(uint64_t hands_done, const talus_hearts_rules *rules)
{
    static const unsigned left_right_across_hold[] = {1, 3, 2, 0};
    return rules->passing ? left_right_across_hold[hands_done % SEATS] : 0;
}

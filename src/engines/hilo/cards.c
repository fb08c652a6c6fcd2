/* The names of cards. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/hilo.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    RANKS = 13,
    TEN = 8,
    LONGEST_NAME = 31
};

static const struct {
    const char *sign;
    const char *word;
} ranks[RANKS] = {
    {"2", "two"},   {"3", "three"}, {"4", "four"}, {"5", "five"}, {"6", "six"},
    {"7", "seven"}, {"8", "eight"}, {"9", "nine"}, {"10", "ten"}, {"J", "jack"},
    {"Q", "queen"}, {"K", "king"},  {"A", "ace"},
};

static unsigned rank_of(unsigned card, const talus_hilo_rules *rules)
{
    return (card - 1 + (rules->ace_low ? RANKS - 1 : 0)) % RANKS;
}

talus_hilo_name talus_hilo_card_format(unsigned card, const talus_hilo_rules *rules)
{
    talus_hilo_name name;
    if (rules->levels == RANKS) {
        snprintf(name.text, sizeof name.text, "%s", ranks[rank_of(card, rules)].sign);
    } else {
        snprintf(name.text, sizeof name.text, "%u", card);
    }
    return name;
}

/* 0 if there is none. */
static unsigned find_card(const char *name, const talus_hilo_rules *rules)
{
    if (rules->levels != RANKS) {
        if (talus_text_equal_folded(name, "A") || talus_text_equal_folded(name, "ace")) {
            return rules->ace_low ? 1 : rules->levels;
        }
        const size_t digits = talus_leading_digits(name);
        const unsigned long level = name[digits] == '\0' ? strtoul(name, NULL, 10) : 0;
        return level <= rules->levels ? (unsigned)level : 0;
    }
    for (unsigned card = 1; card <= RANKS; card++) {
        const unsigned rank = rank_of(card, rules);
        if (talus_text_equal_folded(name, ranks[rank].sign) ||
            talus_text_equal_folded(name, ranks[rank].word) ||
            (rank == TEN && talus_text_equal_folded(name, "T"))) {
            return card;
        }
    }
    return 0;
}

static void drop_suit(char *name)
{
    static const char *const suits[] = {"c", "d", "h", "s", "♣", "♦", "♥", "♠"};
    const size_t length = strlen(name);
    for (size_t i = 0; i < TALUS_COUNT(suits); i++) {
        const size_t size = strlen(suits[i]);
        if (length > size && talus_text_equal_folded(name + length - size, suits[i])) {
            name[length - size] = '\0';
            return;
        }
    }
}

static bool starts_folded(const char *text, const char *start)
{
    while (*start && talus_to_lower(*text) == talus_to_lower(*start)) {
        text++;
        start++;
    }
    return !*start;
}

/* The length of " of spades" or the like, if `text` starts with that; else 0. */
static size_t spelled_suit(const char *text)
{
    static const char *const suits[] = {" of clubs", " of diamonds", " of hearts",
                                        " of spades"};
    for (size_t i = 0; i < TALUS_COUNT(suits); i++) {
        if (starts_folded(text, suits[i])) {
            return strlen(suits[i]);
        }
    }
    return 0;
}

static talus_status read_card(unsigned *card, const char *text, size_t length,
                              const talus_hilo_rules *rules, talus_ctx *ctx)
{
    char name[LONGEST_NAME + 1];
    const int shown = length < LONGEST_NAME ? (int)length : LONGEST_NAME;
    snprintf(name, sizeof name, "%.*s", shown, text);
    unsigned found = find_card(name, rules);
    if (!found) {
        drop_suit(name);
        found = find_card(name, rules);
    }
    if (found && length <= LONGEST_NAME) {
        *card = found;
        return TALUS_OK;
    }
    if (rules->levels == RANKS) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.*s\" is not a card; write 2 to 10, J, Q, K or A", shown,
                          text);
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.*s\" is not a card; write 1 to %u",
                      shown, text, rules->levels);
}

talus_status talus_hilo_card_parse(unsigned *card, const char *text,
                                   const talus_hilo_rules *rules, talus_ctx *ctx)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1])) {
        length--;
    }
    const size_t word = strcspn(text, " ");
    const bool has_suit = word + spelled_suit(text + word) == length;
    return read_card(card, text, has_suit ? word : length, rules, ctx);
}

static talus_status refuse_extra_copy(unsigned card, const talus_hilo_rules *rules,
                                      talus_ctx *ctx)
{
    static const char *const ordinals[] = {"a second",  "a third", "a fourth",
                                           "a fifth",   "a sixth", "a seventh",
                                           "an eighth", "a ninth"};
    const talus_hilo_name number = talus_hilo_card_format(card, rules);
    return talus_fail(
        ctx, TALUS_ERR_INPUT, "that makes %s %s, but the deck has only %u",
        rules->copies <= TALUS_COUNT(ordinals) ? ordinals[rules->copies - 1] : "one more",
        rules->levels == RANKS ? ranks[rank_of(card, rules)].word : number.text,
        rules->copies);
}

talus_status talus_hilo_seen_add(talus_hilo_seen *seen, unsigned card,
                                 const talus_hilo_rules *rules, talus_ctx *ctx)
{
    if (card < 1 || card > rules->levels) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "there is no level %u; choose 1 to %u",
                          card, rules->levels);
    }
    if (rules->copies == 0) {
        return TALUS_OK;
    }
    if (seen->copies[card - 1] >= rules->copies) {
        return refuse_extra_copy(card, rules, ctx);
    }
    seen->copies[card - 1]++;
    return TALUS_OK;
}

talus_status talus_hilo_seen_parse(talus_hilo_seen *seen, const char *text,
                                   const talus_hilo_rules *rules, talus_ctx *ctx)
{
    static const char separators[] = " \t\r\n,;|/[]()\"'";
    talus_hilo_seen read = {0};
    text += talus_bom_length(text, strlen(text));
    text += strspn(text, separators);
    for (size_t place = 1; *text; place++) {
        const size_t length = strcspn(text, separators);
        unsigned card = 0;
        talus_status status = read_card(&card, text, length, rules, ctx);
        TALUS_THEN(status, talus_hilo_seen_add(&read, card, rules, ctx));
        if (status != TALUS_OK) {
            talus_place_message(ctx, "card %zu of those seen", place);
            return status;
        }
        text += length + spelled_suit(text + length);
        text += strspn(text, separators);
    }
    *seen = read;
    return TALUS_OK;
}

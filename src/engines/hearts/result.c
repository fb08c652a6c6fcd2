#include "engines/hearts/result.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define BLANKS " \t\r+"

static const struct {
    uint64_t card;
    unsigned bit;
    const char *name;
} specials[] = {{QUEEN_OF_SPADES, PILE_QUEEN, "QS"},
                {JACK_OF_DIAMONDS, PILE_JACK, "JD"},
                {TEN_OF_CLUBS, PILE_TEN, "TC"}};

static unsigned pile_at(talus_hearts_move result, unsigned seat)
{
    return result >> 8 * seat & 0x7F;
}

static talus_status check_cards(talus_hearts_move result, const talus_hearts_rules *rules,
                                talus_ctx *ctx)
{
    unsigned hearts = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        hearts += pile_at(result, seat) / PILE_HEART;
    }
    if (hearts != RANKS) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the hearts add up to %u, not 13",
                          hearts);
    }
    for (size_t i = 0; i < TALUS_COUNT(specials); i++) {
        unsigned takers = 0;
        for (unsigned seat = 0; seat < SEATS; seat++) {
            takers += (pile_at(result, seat) & specials[i].bit) != 0;
        }
        if (takers > 1 || (takers == 0 && special_cards(rules) & specials[i].card)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              takers ? "only one player can take %s" : "say who took %s",
                              specials[i].name);
        }
    }
    return TALUS_OK;
}

talus_status talus_hearts_result_score(talus_hearts_score scores[SEATS],
                                       talus_hearts_move result,
                                       const talus_hearts_rules *rules, talus_ctx *ctx)
{
    TALUS_TRY(check_cards(result, rules, ctx));
    uint64_t taken[SEATS];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        taken[seat] = cards_of_pile(pile_at(result, seat));
    }
    const bool has_choice = talus_hearts_shooter(taken, rules) >= 0 &&
                            rules->moon == TALUS_HEARTS_MOON_CHOICE;
    if (has_choice != ((result & (RESULT_SELF | RESULT_OTHERS)) != 0)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s",
                          has_choice
                              ? "the moon was shot, so end with the shooter's "
                                "choice: \", self\" or \", others\""
                              : "this hand leaves no choice of how to score a moon");
    }
    talus_hearts_score_hand(
        scores, taken,
        result & RESULT_SELF ? TALUS_HEARTS_MOON_SELF : TALUS_HEARTS_MOON_OTHERS, rules);
    return TALUS_OK;
}

/* Reads one player's part, such as "3 QS", "3 hearts" or "2H 9H JD". */
static talus_status read_pile(unsigned *count, uint64_t *cards, char *part,
                              talus_ctx *ctx)
{
    bool has_count = false;
    for (char *word = part + strspn(part, BLANKS); *word; word += strspn(word, BLANKS)) {
        char *end = word + strcspn(word, BLANKS);
        const bool is_last = !*end;
        *end = '\0';
        const size_t digits = talus_leading_digits(word);
        if (digits > 0 && !word[digits]) {
            if (has_count || digits > 2) {
                return talus_fail(ctx, TALUS_ERR_INPUT,
                                  "%.20s is not a count of one "
                                  "player's hearts; part the players by commas",
                                  word);
            }
            has_count = true;
            *count = (unsigned)(digits == 2 ? 10 * (word[0] - '0') : 0) +
                     (unsigned)(word[digits - 1] - '0');
        } else if (!talus_text_equal_folded(word, "hearts") &&
                   !talus_text_equal_folded(word, "heart") && strcmp(word, "-") != 0) {
            uint64_t named = 0;
            TALUS_TRY(talus_hearts_cards_parse(&named, word, ctx));
            *cards |= named;
        }
        word = end + !is_last;
    }
    *count += talus_bit_count(*cards & ALL_HEARTS);
    return TALUS_OK;
}

/* In plain Hearts people say points. Who of two on 13 has the queen changes no score. */
static void find_queen_in_points(unsigned counts[SEATS], uint64_t cards[SEATS])
{
    const uint64_t named = cards[0] | cards[1] | cards[2] | cards[3];
    if (named & MOON_CARDS ||
        counts[0] + counts[1] + counts[2] + counts[3] != 2 * RANKS) {
        return;
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        if (counts[seat] >= RANKS) {
            counts[seat] -= RANKS;
            cards[seat] |= QUEEN_OF_SPADES;
            return;
        }
    }
}

talus_status talus_hearts_result_parse(talus_hearts_move *result, const char *text,
                                       const talus_hearts_rules *rules, talus_ctx *ctx)
{
    unsigned counts[SEATS] = {0};
    uint64_t cards[SEATS] = {0};
    for (unsigned seat = 0; seat < SEATS; seat++) {
        char part[120];
        const size_t length = strcspn(text, ",");
        if (length >= sizeof part || (seat + 1 < SEATS && !text[length])) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "give each player's number of hearts and other cards that "
                              "score, parted by commas, as in \"%s\"",
                              rules->jack ? "3 QS, 5 JD, 5 TC, 0" : "3 QS, 5, 5, 0");
        }
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        TALUS_TRY(read_pile(&counts[seat], &cards[seat], part, ctx));
        text += length + (text[length] != '\0');
    }
    talus_hearts_move packed = RESULT_MARK;
    if (text[strspn(text, BLANKS)]) {
        talus_hearts_move way = 0;
        TALUS_TRY(talus_hearts_move_parse(&way, TALUS_HEARTS_MOON, text, ctx));
        packed |= way == TALUS_HEARTS_MOON_SELF ? RESULT_SELF : RESULT_OTHERS;
    }
    if (rules->scoring == TALUS_HEARTS_STANDARD) {
        find_queen_in_points(counts, cards);
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        if (counts[seat] > RANKS) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "nobody can take %u hearts; count the hearts alone, and name "
                "QS beside them",
                counts[seat]);
        }
        packed |= (uint64_t)(PILE_HEART * counts[seat] +
                             pile_number(cards[seat] & ~ALL_HEARTS, ALL_CARDS))
                  << 8 * seat;
    }
    talus_hearts_score scores[SEATS];
    TALUS_TRY(talus_hearts_result_score(scores, packed, rules, ctx));
    *result = packed;
    return TALUS_OK;
}

talus_hearts_text talus_hearts_result_format(talus_hearts_move result)
{
    talus_hearts_text words;
    size_t length = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const unsigned pile = pile_at(result, seat);
        length += (size_t)snprintf(
            words.text + length, sizeof words.text - length, "%s%u%s%s%s",
            seat ? ", " : "", pile / PILE_HEART, pile & PILE_QUEEN ? " QS" : "",
            pile & PILE_JACK ? " JD" : "", pile & PILE_TEN ? " TC" : "");
    }
    snprintf(words.text + length, sizeof words.text - length, "%s",
             result & RESULT_SELF     ? ", self"
             : result & RESULT_OTHERS ? ", others"
                                      : "");
    return words;
}

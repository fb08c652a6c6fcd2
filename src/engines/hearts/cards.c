/* Cards, scores and moves as text. */
#include "engines/hearts/cards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/hearts/result.h"

static const char rank_letters[] = "23456789TJQKA";
static const char suit_letters[] = "CDHS";
static const char separators[] = " \t\r\n,;";
static const char *const seat_words[] = {"me", "left", "across", "right"};
static const char *const moon_words[] = {"self", "others"};

const char *talus_hearts_suit_name(unsigned suit)
{
    static const char *const names[] = {"clubs", "diamonds", "hearts", "spades"};
    return names[suit];
}

/* In any letter case. One of the two must have at least `length` letters. */
static bool begins_alike(const char *a, const char *b, size_t length)
{
    size_t i = 0;
    while (i < length && talus_to_lower(a[i]) == talus_to_lower(b[i])) {
        i++;
    }
    return i == length;
}

/* Moves `*cursor` past `word` if that comes next, in either letter case. */
static bool take(const char **cursor, const char *word)
{
    const size_t length = strlen(word);
    if (!begins_alike(*cursor, word, length)) {
        return false;
    }
    *cursor += length;
    return true;
}

/* The index of the letter that comes next, or -1. */
static int take_letter(const char **cursor, const char *letters)
{
    for (int i = 0; letters[i]; i++) {
        if (take(cursor, (const char[]){letters[i], '\0'})) {
            return i;
        }
    }
    return -1;
}

static int take_rank(const char **cursor)
{
    return take(cursor, "10") ? 8 : take_letter(cursor, rank_letters);
}

static int take_suit(const char **cursor)
{
    static const char *const symbols[] = {"♣", "♦", "♥", "♠", "♧", "♢", "♡", "♤"};
    for (int i = 0; i < (int)TALUS_COUNT(symbols); i++) {
        if (take(cursor, symbols[i])) {
            take(cursor, "\xEF\xB8\x8F"); /* phones add this to ask for colour */
            return i % SUITS;
        }
    }
    return take_letter(cursor, suit_letters);
}

static const char *skip_separators(const char *text)
{
    do {
        text += strspn(text, separators);
    } while (take(&text, "\xC2\xA0")); /* a no-break space */
    return text;
}

talus_status talus_hearts_sequence_parse(talus_hearts_card *cards, unsigned *count,
                                         const char *text, talus_ctx *ctx)
{
    talus_hearts_card found[DECK];
    unsigned found_count = 0;
    uint64_t seen = 0;
    const char *word = text;
    int run_suit = -1; /* one written first holds to the end of its word, as in SAKQ */
    for (const char *next = NULL; *(next = skip_separators(text));) {
        if (next != text || run_suit < 0) {
            word = text = next;
            run_suit = -1;
        }
        const int leading_suit = take_suit(&text);
        run_suit = leading_suit < 0 ? run_suit : leading_suit;
        const int rank = take_rank(&text);
        const int suit = run_suit < 0 ? take_suit(&text) : run_suit;
        if (rank < 0 || suit < 0) {
            const size_t length = strcspn(word, separators);
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "\"%.*s\" is not a card; write a rank (2 to 9, T, J, Q, K, "
                              "A) and a suit (C, D, H, S), as in QS",
                              length < 20 ? (int)length : 20, word);
        }
        const talus_hearts_card card = (talus_hearts_card)(16 * suit + rank);
        if (seen & only(card)) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s is named twice",
                              talus_hearts_card_format(card).text);
        }
        seen |= only(card);
        found[found_count++] = card;
    }
    memcpy(cards, found, found_count);
    *count = found_count;
    return TALUS_OK;
}

talus_status talus_hearts_cards_parse(talus_hearts_cards *cards, const char *text,
                                      talus_ctx *ctx)
{
    talus_hearts_card sequence[DECK];
    unsigned count = 0;
    const talus_status status = talus_hearts_sequence_parse(sequence, &count, text, ctx);
    if (status == TALUS_OK) {
        *cards = 0;
        for (unsigned i = 0; i < count; i++) {
            *cards |= only(sequence[i]);
        }
    }
    return status;
}

talus_hearts_text talus_hearts_card_format(talus_hearts_card card)
{
    return talus_hearts_cards_format(card < CARD_SLOTS ? only(card) : 0);
}

talus_hearts_text talus_hearts_cards_format(talus_hearts_cards cards)
{
    talus_hearts_text result = {{0}};
    char *end = result.text;
    for (cards &= ALL_CARDS; cards; cards &= cards - 1) {
        if (end != result.text) {
            *end++ = ' ';
        }
        *end++ = rank_letters[rank_of(talus_lowest_bit(cards))];
        *end++ = suit_letters[suit_of(talus_lowest_bit(cards))];
    }
    return result;
}

talus_hearts_text talus_hearts_score_format(talus_hearts_score score,
                                            const talus_hearts_rules *rules)
{
    talus_hearts_text result;
    if (rules->scoring == TALUS_HEARTS_STANDARD) {
        snprintf(result.text, sizeof result.text, "%d", score.re);
    } else {
        snprintf(result.text, sizeof result.text, "%d %c %lldi", score.re,
                 score.im < 0 ? '-' : '+', llabs(score.im));
    }
    return result;
}

/* Reads a term such as "-4" or "+ 13i" into its part of `score`. */
static bool take_term(talus_hearts_score *score, bool *imaginary, const char **cursor)
{
    const bool negative = take(cursor, "-") || take(cursor, "−");
    if (negative || take(cursor, "+")) {
        *cursor += strspn(*cursor, " ");
    }
    const size_t digits = talus_leading_digits(*cursor);
    const long magnitude = digits == 0  ? 1
                           : digits > 7 ? TALUS_HEARTS_MAX_TOTAL + 1
                                        : strtol(*cursor, NULL, 10);
    *cursor += digits;
    *imaginary = take(cursor, "i");
    *(*imaginary ? &score->im : &score->re) = (int)(negative ? -magnitude : magnitude);
    return digits > 0 || *imaginary;
}

/* A real term goes on if a signed imaginary one follows, unless spaced like "3 -4i". */
static bool take_score(talus_hearts_score *score, const char **cursor, bool has_commas)
{
    bool imaginary = false;
    if (!take_term(score, &imaginary, cursor)) {
        return false;
    }
    const char *next = *cursor + strspn(*cursor, " ");
    const char *after_sign = next;
    const bool has_sign =
        take(&after_sign, "+") || take(&after_sign, "-") || take(&after_sign, "−");
    if (imaginary || !has_sign ||
        (!has_commas && next != *cursor && *after_sign != ' ')) {
        return true;
    }
    *cursor = next;
    return take_term(score, &imaginary, cursor) && imaginary;
}

talus_status talus_hearts_totals_parse(talus_hearts_score totals[TALUS_HEARTS_SEATS],
                                       const char *text, talus_ctx *ctx)
{
    talus_hearts_score found[SEATS] = {{0}};
    const bool has_commas = strpbrk(text, ",;") != NULL;
    const char *cursor = skip_separators(text);
    bool valid = true;
    for (unsigned seat = 0; seat < SEATS && valid; seat++) {
        valid = take_score(&found[seat], &cursor, has_commas) &&
                (!*cursor || skip_separators(cursor) != cursor);
        cursor = skip_separators(cursor);
        if (abs(found[seat].re) > TALUS_HEARTS_MAX_TOTAL ||
            abs(found[seat].im) > TALUS_HEARTS_MAX_TOTAL) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "total %u has a part beyond %s",
                              seat + 1, talus_count_format(TALUS_HEARTS_MAX_TOTAL).text);
        }
    }
    if (!valid || *cursor) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.60s\" is not four totals; write whole numbers, as in "
                          "\"0, -4+13i, 26i, 7\"",
                          text);
    }
    memcpy(totals, found, sizeof found);
    return TALUS_OK;
}

/* The index of the word that `text` spells or starts, or -1. */
static int find_word(const char *text, const char *const *words, int count)
{
    text = skip_separators(text);
    const size_t length = strcspn(text, separators);
    for (int i = 0; i < count && length > 0 && !*skip_separators(text + length); i++) {
        if (begins_alike(text, words[i], length)) {
            return i;
        }
    }
    return -1;
}

talus_status talus_hearts_move_parse(talus_hearts_move *move, talus_hearts_phase phase,
                                     const char *text, talus_ctx *ctx)
{
    if (phase != TALUS_HEARTS_LEAD && phase != TALUS_HEARTS_MOON) {
        return talus_hearts_cards_parse(move, text, ctx);
    }
    const bool is_seat = phase == TALUS_HEARTS_LEAD;
    const int index =
        is_seat ? find_word(text, seat_words, SEATS) : find_word(text, moon_words, 2);
    if (index < 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.20s\" is not %s", text,
                          is_seat ? "left, across or right" : "self or others");
    }
    *move = (talus_hearts_move)index;
    return TALUS_OK;
}

talus_hearts_text talus_hearts_move_format(talus_hearts_move move,
                                           talus_hearts_phase phase)
{
    if (phase == TALUS_HEARTS_OVER && move & RESULT_MARK) {
        return talus_hearts_result_format(move);
    }
    if (phase != TALUS_HEARTS_LEAD && phase != TALUS_HEARTS_MOON) {
        return talus_hearts_cards_format(move);
    }
    talus_hearts_text result;
    snprintf(result.text, sizeof result.text, "%s",
             phase == TALUS_HEARTS_LEAD ? seat_words[move % SEATS]
                                        : moon_words[move % 2]);
    return result;
}

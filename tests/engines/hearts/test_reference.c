#include "engines/hearts/deals.h"

#include <stdio.h>

#include "positions.h"
#include "support/files.h"
#include "support/testing.h"

static void scores_match(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("hearts/scoring.tsv"), NULL);
    char *cursor = text;
    const char *cells[6];
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_COMPLEX);
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    unsigned rows = 0;
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)); rows++) {
        const talus_hearts_cards taken[SEATS] = {
            talus_low_bits((unsigned)strtoul(cells[0], NULL, 10)) << 16 * HEARTS |
            (cells[1][0] == '1' ? QUEEN_OF_SPADES : 0) |
            (cells[2][0] == '1' ? JACK_OF_DIAMONDS : 0) |
            (cells[3][0] == '1' ? TEN_OF_CLUBS : 0)};
        talus_hearts_score scores[SEATS];
        talus_hearts_score_hand(scores, taken, TALUS_HEARTS_MOON_OTHERS, &rules);
        char got[32];
        snprintf(got, sizeof got, "%d%+di", scores[0].re, scores[0].im);
        assert_string_equal(got, cells[4]);
    }
    assert_true(rows >= 10);
    free(text);
}

/* Item `index` of a list parted by commas, with "-" as empty. */
static talus_hearts_text item_of(const char *list, unsigned index)
{
    for (; index > 0; index--) {
        list += strcspn(list, ",") + 1;
    }
    talus_hearts_text item;
    snprintf(item.text, sizeof item.text, "%.*s", (int)strcspn(list, ",-"), list);
    return item;
}

static talus_hearts_limits limits_of(const char *unseen, const char *sizes,
                                     const char *voids, const char *known)
{
    talus_hearts_limits limits = {.unseen = cards_of(unseen)};
    for (unsigned who = 0; who < OPPONENTS; who++) {
        limits.sizes[who] = (unsigned)strtoul(item_of(sizes, who).text, NULL, 10);
        limits.possible[who] = limits.unseen &
                               ~cards_of(item_of(known, (who + 1) % OPPONENTS).text) &
                               ~cards_of(item_of(known, (who + 2) % OPPONENTS).text);
        for (unsigned suit = 0; suit < SUITS; suit++) {
            if (strchr(item_of(voids, who).text, "CDHS"[suit])) {
                limits.possible[who] &= ~whole_suit(16 * suit);
            }
        }
    }
    return limits;
}

static void card_odds_match(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("hearts/card-odds.tsv"), NULL);
    char *cursor = text;
    const char *cells[10];
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    unsigned rows = 0;
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)); rows++) {
        const talus_hearts_limits limits =
            limits_of(cells[1], cells[2], cells[3], cells[4]);
        talus_hearts_deals deals;
        uint64_t counts[CARD_SLOTS][OPPONENTS];
        talus_hearts_deals_init(&deals, &limits);
        talus_hearts_deals_with(counts, &deals);
        assert_int_equal(deals.count, strtoull(cells[5], NULL, 10));
        for (uint64_t rest = cards_of(item_of(cells[6], 0).text); rest;
             rest &= rest - 1) {
            for (unsigned who = 0; who < OPPONENTS; who++) {
                char *slash = NULL;
                const talus_uint128 above = strtoull(cells[7 + who], &slash, 10);
                const talus_uint128 below =
                    *slash == '/' ? strtoull(slash + 1, NULL, 10) : 1;
                require(counts[talus_lowest_bit(rest)][who] * below ==
                            deals.count * above,
                        "%s: %s", cells[0], cells[6]);
            }
        }
    }
    assert_true(rows >= 20);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(scores_match),
                                       cmocka_unit_test(card_odds_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

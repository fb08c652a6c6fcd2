#include "engines/hearts/model.h"
#include "engines/hearts/reading.h"

#include "math/statistics.h"
#include "positions.h"
#include "referee.h"
#include "support/testing.h"

typedef struct {
    talus_hearts_view view;
    uint64_t hands[SEATS]; /* as at the first trick */
    uint64_t deals;
    uint64_t deals_with[CARD_SLOTS][OPPONENTS];
} census;

static void count_if_possible(census *self, uint64_t unseen)
{
    const talus_hearts_view *view = &self->view;
    referee judge;
    referee_start(&judge, &view->rules, self->hands);
    bool fits = !(view->passed & ~self->hands[view->pass_offset]);
    for (unsigned i = 0; i < view->played_count && fits; i++) {
        fits = referee_legal(&judge) >> view->played[i] & 1;
        referee_play(&judge, view->played[i]);
    }
    self->deals += fits;
    for (; fits && unseen; unseen &= unseen - 1) {
        for (unsigned who = 0; who < OPPONENTS; who++) {
            self->deals_with[talus_lowest_bit(unseen)][who] +=
                self->hands[who + 1] >> talus_lowest_bit(unseen) & 1;
        }
    }
}

static void deal_every_way(census *self, uint64_t left, uint64_t unseen)
{
    if (!left) {
        count_if_possible(self, unseen);
        return;
    }
    for (unsigned seat = 1; seat < SEATS; seat++) {
        if (talus_bit_count(self->hands[seat]) < RANKS) {
            self->hands[seat] ^= nth_card(left, 0);
            deal_every_way(self, left & (left - 1), unseen);
            self->hands[seat] ^= nth_card(left, 0);
        }
    }
}

/* A game of `player`s, stopped when that many cards of its first hand are out. */
static talus_hearts_game *game_after(uint64_t seed, unsigned played,
                                     const talus_hearts_player *player)
{
    talus_hearts_game *game = game_of(TALUS_HEARTS_COMPLEX, seed, false);
    for (unsigned i = 0; i < SEATS + played; i++) {
        move_as(game, player);
    }
    return game;
}

static void counts_match_brute_force(void **state)
{
    (void)state;
    const talus_hearts_player player = {.method = TALUS_HEARTS_RANDOM};
    for (uint64_t seed = 0; seed < 60; seed++) {
        talus_ctx ctx = {0};
        talus_hearts_game *game = game_after(seed, 39 + seed % 8, &player);
        census brute = {0};
        talus_hearts_summary summary;
        talus_hearts_odds odds;
        talus_hearts_game_view(&brute.view, game, 0);
        talus_hearts_game_free(game);
        assert_ok(talus_hearts_summarise(&summary, &brute.view, &ctx), &ctx);
        assert_ok(talus_hearts_card_odds(&odds, &brute.view, NULL, &ctx), &ctx);
        brute.hands[0] = brute.view.hand;
        for (unsigned i = 0; i < brute.view.played_count; i++) {
            brute.hands[summary.played_by[i]] |= only(brute.view.played[i]);
        }
        const uint64_t unseen = ALL_CARDS & ~(brute.hands[0] | brute.hands[1] |
                                              brute.hands[2] | brute.hands[3]);
        deal_every_way(&brute, unseen, unseen);
        assert_int_equal(odds.deals, brute.deals);
        assert_memory_equal(odds.deals_with, brute.deals_with, sizeof odds.deals_with);
    }
}

static void every_deal_is_drawn_equally_often(void **state)
{
    (void)state;
    enum {
        DEALS = 36,
        DRAWS = 36000
    };
    const uint64_t unseen = cards_of("TC 5D JD 2H KH 8S QS AS");
    const talus_hearts_limits limits = {
        .unseen = unseen,
        .possible = {unseen & ~cards_of("8S QS AS"), unseen & ~cards_of("2H KH"),
                     unseen & ~cards_of("5D JD")},
        .sizes = {3, 3, 2},
    };
    talus_hearts_deals deals;
    talus_hearts_deals_init(&deals, &limits);
    assert_int_equal(deals.count, DEALS);
    uint64_t seen[DEALS][OPPONENTS] = {{0}};
    double counts[DEALS] = {0};
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (unsigned draw = 0; draw < DRAWS; draw++) {
        uint64_t hands[OPPONENTS];
        talus_hearts_deals_draw(hands, &deals, &rng);
        unsigned i = 0;
        while (i < DEALS && counts[i] > 0 && memcmp(seen[i], hands, sizeof hands) != 0) {
            i++;
        }
        require(i < DEALS, "a deal was drawn that does not fit");
        memcpy(seen[i], hands, sizeof hands);
        counts[i]++;
    }
    double statistic = 0;
    for (unsigned i = 0; i < DEALS; i++) {
        statistic += (counts[i] - 1000) * (counts[i] - 1000) / 1000;
    }
    assert_true(talus_chi_square_p_value(statistic, DEALS - 1) > 0.001);
}

static void weighted_deals_are_drawn_as_the_odds_say(void **state)
{
    (void)state;
    enum {
        DRAWS = 20000
    };
    const talus_hearts_player cascade = {.method = TALUS_HEARTS_CASCADE};
    talus_hearts_game *game = game_after(3, 22, &cascade);
    talus_ctx ctx = {0};
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    talus_hearts_game_free(game);
    const talus_hearts_model *model = talus_player(&view.rules, 1).model;
    talus_hearts_odds odds;
    talus_hearts_knowledge knowledge;
    talus_hearts_belief belief;
    talus_hearts_reading reading;
    assert_ok(talus_hearts_card_odds_knowing(&odds, &reading, &view, NULL, model, &ctx),
              &ctx);
    assert_ok(talus_hearts_deduce(&knowledge, &view, &ctx), &ctx);
    talus_hearts_belief_init(&belief, &knowledge,
                             talus_hearts_trust_of(&reading, &model->wits->lore));
    double shares[CARD_SLOTS * OPPONENTS] = {0};
    talus_rng rng;
    talus_rng_init(&rng, 2, 0);
    for (unsigned draw = 0; draw < DRAWS; draw++) {
        uint64_t hands[OPPONENTS];
        talus_hearts_belief_draw(hands, &belief, &rng);
        for (unsigned i = 0; i < TALUS_COUNT(shares); i++) {
            shares[i] += (double)(hands[i % OPPONENTS] >> i / OPPONENTS & 1) / DRAWS;
        }
    }
    const double hedge = talus_hearts_hedge_of(&reading);
    for (unsigned i = 0; i < TALUS_COUNT(shares); i++) {
        const uint64_t deals = odds.deals_with[i / OPPONENTS][i % OPPONENTS];
        const double exact = (double)deals / (double)odds.deals;
        assert_near((1 - hedge) * shares[i] + hedge * exact,
                    odds.chance[i / OPPONENTS][i % OPPONENTS], 0.015);
    }
}

static void weighted_odds_foretell_the_deal_better(void **state)
{
    (void)state;
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_COMPLEX);
    const talus_hearts_player player = network_player(&rules, 1);
    talus_sample gains = {0};
    for (uint64_t seed = 0; seed < 120; seed++) {
        talus_ctx ctx = {0};
        talus_hearts_game *game = game_after(seed, 20, &player);
        talus_hearts_view view;
        talus_hearts_odds odds;
        talus_hearts_game_view(&view, game, 0);
        assert_ok(talus_hearts_card_odds(&odds, &view, player.model, &ctx), &ctx);
        double gain = 0;
        for (unsigned who = 0; who < OPPONENTS; who++) {
            talus_hearts_game_view(&view, game, who + 1);
            double expected_size = 0;
            for (unsigned card = 0; card < CARD_SLOTS; card++) {
                expected_size += odds.chance[card][who];
                if (view.hand & only(card)) {
                    gain += log(odds.chance[card][who] * (double)odds.deals /
                                (double)odds.deals_with[card][who]);
                }
            }
            assert_near(expected_size, talus_bit_count(view.hand), 1e-9);
        }
        talus_sample_add(&gains, gain);
        talus_hearts_game_free(game);
    }
    assert_true(talus_sample_interval(&gains).low > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_brute_force),
        cmocka_unit_test(every_deal_is_drawn_equally_often),
        cmocka_unit_test(weighted_deals_are_drawn_as_the_odds_say),
        cmocka_unit_test(weighted_odds_foretell_the_deal_better),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "engines/hearts/forecast.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/hearts/outlook.h"

static const unsigned deals_at_level[TALUS_HEARTS_MAX_LEVEL + 1] = {0,    100,  400,
                                                                    1500, 5000, 20000};

/* Adds what one prize more would mean in one seat's pile. */
static void add_prizes(talus_hearts_forecast *sums, const talus_hearts_stakes *stakes,
                       unsigned viewer, unsigned step, uint64_t pile)
{
    const talus_hearts_rules *rules = stakes->rules;
    const unsigned seat = (viewer + step) % SEATS;
    const uint64_t spare = ALL_HEARTS & ~pile;
    const uint64_t cards[] = {QUEEN_OF_SPADES, JACK_OF_DIAMONDS, TEN_OF_CLUBS,
                              nth_card(spare ? spare : ALL_HEARTS, 0)};
    const int16_t *gains = stakes->piles[viewer][seat];
    for (unsigned prize = 0; prize < TALUS_COUNT(cards); prize++) {
        const uint64_t with = pile | cards[prize];
        const uint64_t without = pile & ~cards[prize];
        sums->gain[step][prize] += (double)(gains[pile_number(with, ALL_CARDS)] -
                                            gains[pile_number(without, ALL_CARDS)]) /
                                   STAKE_UNIT;
        sums->growth[prize] +=
            step ? 0
                 : size_of(add_scores(stakes->totals[seat], pile_score(with, rules)),
                           rules) -
                       size_of(
                           add_scores(stakes->totals[seat], pile_score(without, rules)),
                           rules);
    }
    sums->gain[step][THE_MOON] += (double)stakes->moons[viewer][seat] / STAKE_UNIT;
}

/* Sets what each seat takes on this deal. */
static void add_outlook(talus_hearts_forecast *sums, double taken[SEATS][PRIZES],
                        unsigned move, const talus_hearts_outlook *outlook,
                        const talus_hearts_stakes *stakes, unsigned viewer)
{
    const int shooter = talus_hearts_shooter(outlook->taken, stakes->rules);
    for (unsigned step = 0; step < SEATS; step++) {
        const unsigned seat = (viewer + step) % SEATS;
        const uint64_t pile = outlook->taken[seat];
        const uint64_t special = pile & special_cards(stakes->rules);
        double *takes = taken[step];
        takes[THE_QUEEN] = (special & QUEEN_OF_SPADES) != 0;
        takes[THE_JACK] = (special & JACK_OF_DIAMONDS) != 0;
        takes[THE_TEN] = (special & TEN_OF_CLUBS) != 0;
        takes[A_HEART] = talus_bit_count(pile & ALL_HEARTS);
        takes[THE_MOON] = (int)seat == shooter;
        add_prizes(sums, stakes, viewer, step, pile);
    }
    const talus_hearts_score pile =
        pile_score(outlook->taken[viewer] & ~TEN_OF_CLUBS, stakes->rules);
    sums->pile_re += pile.re;
    sums->pile_im += pile.im;
    sums->takes_trick[move] += outlook->takes_trick;
}

static void add_deal(talus_hearts_forecast *sums, const talus_hearts_sampler *sampler,
                     const talus_hearts_stakes *stakes, const talus_hearts_move moves[2])
{
    double takes[2][SEATS][PRIZES];
    for (unsigned move = 0; move < 2; move++) {
        const talus_hearts_outlook outlook =
            talus_hearts_sampler_try(sampler, moves[move]);
        add_outlook(sums, takes[move], move, &outlook, stakes,
                    sampler->knowledge->view->seat);
    }
    for (unsigned step = 0; step < SEATS; step++) {
        for (unsigned prize = 0; prize < PRIZES; prize++) {
            const double gap = takes[0][step][prize] - takes[1][step][prize];
            sums->takes[0][step][prize] += takes[0][step][prize];
            sums->takes[1][step][prize] += takes[1][step][prize];
            sums->doubt[step][prize] += gap * gap;
        }
    }
}

static void take_means(talus_hearts_forecast *sums, double deals)
{
    for (unsigned step = 0; step < SEATS; step++) {
        for (unsigned prize = 0; prize < PRIZES; prize++) {
            sums->takes[0][step][prize] /= deals;
            sums->takes[1][step][prize] /= deals;
            const double gap = sums->takes[0][step][prize] - sums->takes[1][step][prize];
            sums->doubt[step][prize] =
                sqrt(fmax(0, sums->doubt[step][prize] / deals - gap * gap) / deals);
            sums->gain[step][prize] /= 2 * deals;
        }
    }
    for (unsigned prize = 0; prize < PRIZES; prize++) {
        sums->growth[prize] /= 2 * deals;
    }
    sums->takes_trick[0] /= deals;
    sums->takes_trick[1] /= deals;
    sums->pile_re /= 2 * deals;
    sums->pile_im /= 2 * deals;
}

talus_status talus_hearts_foresee(talus_hearts_forecast *forecast,
                                  const talus_hearts_inquiry *inquiry,
                                  const talus_hearts_move moves[2], talus_ctx *ctx)
{
    const talus_hearts_view *view = inquiry->knowledge->view;
    const talus_hearts_player *player = inquiry->player;
    talus_hearts_odds odds;
    TALUS_TRY(talus_hearts_card_odds_knowing(&odds, NULL, view, inquiry->reading,
                                             player->uniform ? NULL : player->model,
                                             ctx));
    talus_hearts_sampler *sampler = malloc(sizeof *sampler);
    if (!sampler) {
        return talus_fail_memory(ctx, "the search");
    }
    talus_hearts_sampler_init(sampler, inquiry, ctx);
    talus_hearts_stakes stakes;
    talus_hearts_stakes_init(&stakes, &view->rules, view->totals, view->hands_done,
                             sampler->stakes.coefficients);
    *forecast = (talus_hearts_forecast){0};
    talus_status status = TALUS_OK;
    for (unsigned deal = 0; deal < deals_at_level[player->level] && status == TALUS_OK;
         deal++) {
        talus_hearts_sampler_next(sampler);
        add_deal(forecast, sampler, &stakes, moves);
        status = talus_poll(ctx);
    }
    free(sampler);
    take_means(forecast, deals_at_level[player->level]);
    for (unsigned who = 0; who < OPPONENTS; who++) {
        forecast->holds_queen[who] = odds.chance[talus_lowest_bit(QUEEN_OF_SPADES)][who];
    }
    return status;
}

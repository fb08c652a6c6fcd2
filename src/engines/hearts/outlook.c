#include "engines/hearts/outlook.h"

#include <string.h>

/* The worth of a point of lead, so that a game already won or lost is still played well.
 */
#define PRIDE 1e-5

void talus_hearts_sampler_init(talus_hearts_sampler *sampler,
                               const talus_hearts_knowledge *knowledge,
                               const talus_hearts_player *player, uint64_t seed,
                               const talus_ctx *ctx)
{
    const talus_hearts_view *view = knowledge->view;
    sampler->knowledge = knowledge;
    sampler->player = player;
    sampler->policy = (talus_hearts_policy){
        .model = player->model,
        .rules = &view->rules,
        .totals = view->totals,
        .greedy_seats = 1U << view->seat,
        .vector = talus_use_avx2(ctx),
    };
    sampler->weighs_deals = !player->uniform && view->phase == TALUS_HEARTS_PLAY;
    if (sampler->weighs_deals) {
        talus_hearts_belief_init(&sampler->belief, knowledge, player->model->belief, 1);
    }
    talus_rng_init(&sampler->rng, seed, 0);
    sampler->state = knowledge->state;
}

void talus_hearts_sampler_next(talus_hearts_sampler *sampler)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    uint64_t hands[OPPONENTS];
    if (sampler->weighs_deals) {
        talus_hearts_belief_draw(hands, &sampler->belief, &sampler->rng);
    } else {
        talus_hearts_deals_draw(hands, &sampler->knowledge->deals, &sampler->rng);
    }
    for (unsigned who = 0; who < OPPONENTS; who++) {
        sampler->state.hands[opponent_seat(view, who)] = hands[who];
    }
    if (view->phase == TALUS_HEARTS_PASS) {
        talus_hearts_draw_passes(sampler->passes, sampler->state.hands, view->pass_offset,
                                 &sampler->policy, &sampler->rng);
    }
    sampler->key = talus_rng_next(&sampler->rng);
}

static double win_chance(const talus_hearts_sampler *sampler,
                         const talus_hearts_score totals[SEATS], unsigned seat)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    double chances[SEATS];
    talus_hearts_win_chances(chances,
                             sampler->player->model->winning[view->rules.scoring], totals,
                             view->hands_done + 1, &view->rules);
    return chances[seat];
}

/* Returns the shooter, or -1. */
static int totals_after(talus_hearts_score totals[SEATS], const talus_hearts_view *view,
                        const uint64_t taken[SEATS], talus_hearts_moon way)
{
    const int shooter = talus_hearts_score_hand(totals, taken, way, &view->rules);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        totals[seat] = add_scores(totals[seat], view->totals[seat]);
    }
    return shooter;
}

/* A shooter is expected to score his moon the way that gives him the better chance. */
static void likely_totals(talus_hearts_score totals[SEATS],
                          const talus_hearts_sampler *sampler,
                          const uint64_t taken[SEATS])
{
    const talus_hearts_view *view = sampler->knowledge->view;
    const int shooter = totals_after(totals, view, taken, TALUS_HEARTS_MOON_OTHERS);
    if (shooter >= 0 && view->rules.moon == TALUS_HEARTS_MOON_CHOICE) {
        talus_hearts_score other[SEATS];
        totals_after(other, view, taken, TALUS_HEARTS_MOON_SELF);
        if (win_chance(sampler, other, (unsigned)shooter) >
            win_chance(sampler, totals, (unsigned)shooter)) {
            memcpy(totals, other, sizeof other);
        }
    }
}

static talus_hearts_score difference(talus_hearts_score a, talus_hearts_score b)
{
    return (talus_hearts_score){a.re - b.re, a.im - b.im};
}

static double worth_of(const talus_hearts_sampler *sampler,
                       const talus_hearts_score totals[SEATS], double win)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    const double worth =
        win + PRIDE * talus_hearts_standing(totals, view->seat, &view->rules);
    if (sampler->player->aggression == 1) {
        return worth;
    }
    /* Aggression scales the part of the worth that comes from the others' scores. */
    talus_hearts_score alone[SEATS];
    memcpy(alone, view->totals, sizeof alone);
    alone[view->seat] = totals[view->seat];
    const double own = win_chance(sampler, alone, view->seat) +
                       PRIDE * talus_hearts_standing(alone, view->seat, &view->rules);
    return own + sampler->player->aggression * (worth - own);
}

talus_hearts_outlook talus_hearts_sampler_try(const talus_hearts_sampler *sampler,
                                              talus_hearts_move move)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    talus_hearts_outlook outlook = {0};
    talus_hearts_state state = sampler->state;
    if (view->phase == TALUS_HEARTS_PASS) {
        uint64_t passes[SEATS];
        memcpy(passes, sampler->passes, sizeof passes);
        passes[view->seat] = move;
        talus_hearts_exchange(&state, passes, view->pass_offset);
    } else if (view->phase == TALUS_HEARTS_PLAY) {
        const unsigned trick_end = (state.played_count / SEATS + 1) * SEATS;
        play_card(&state, talus_lowest_bit(move));
        talus_hearts_play_out(&state, &sampler->policy, trick_end, sampler->key);
        outlook.trick =
            difference(pile_score(state.taken[view->seat], &view->rules),
                       pile_score(sampler->state.taken[view->seat], &view->rules));
    }
    talus_hearts_play_out(&state, &sampler->policy, DECK, sampler->key);
    talus_hearts_score totals[SEATS];
    if (view->phase == TALUS_HEARTS_MOON) {
        totals_after(totals, view, state.taken, (talus_hearts_moon)move);
    } else {
        likely_totals(totals, sampler, state.taken);
    }
    outlook.hand = difference(totals[view->seat], view->totals[view->seat]);
    outlook.win = win_chance(sampler, totals, view->seat);
    outlook.worth = worth_of(sampler, totals, outlook.win);
    return outlook;
}

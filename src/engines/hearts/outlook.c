#include "engines/hearts/outlook.h"

#include <string.h>

/* The worth of a point of lead, so that a game already won or lost is still played well.
 */
#define PRIDE 1e-5

static void seat_network(talus_hearts_sampler *sampler)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    const talus_hearts_model *model = sampler->player->model;
    talus_hearts_stakes_init(&sampler->stakes, &view->rules, view->totals,
                             view->hands_done, model->winning[view->rules.scoring]);
    sampler->actor = (talus_hearts_actor){
        .network = &model->wits->network,
        .setting = {.stakes = &sampler->stakes, .offset = view->pass_offset},
        .greedy_seats = sampler->policy.greedy_seats,
        .vector = sampler->policy.vector,
    };
    if (view->pass_offset) {
        sampler->actor.setting.passes[view->seat] = view->passed;
        sampler->actor.setting.passes[(view->seat + SEATS - view->pass_offset) % SEATS] =
            view->received;
    }
}

static talus_hearts_trust trust_for(const talus_hearts_sampler *sampler,
                                    const talus_hearts_reading *before)
{
    const talus_hearts_model *model = sampler->player->model;
    if (!sampler->by_network) {
        return trust_alike(model->belief, 1);
    }
    talus_hearts_reading now;
    talus_hearts_read_hand(&now, before, sampler->knowledge, &model->wits->lore);
    return talus_hearts_trust_of(&now, &model->wits->lore);
}

void talus_hearts_sampler_init(talus_hearts_sampler *sampler,
                               const talus_hearts_inquiry *inquiry, const talus_ctx *ctx)
{
    const talus_hearts_knowledge *knowledge = inquiry->knowledge;
    const talus_hearts_player *player = inquiry->player;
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
    sampler->stakes = (talus_hearts_stakes){
        .rules = &view->rules,
        .totals = view->totals,
        .coefficients = player->model->winning[view->rules.scoring],
        .hands_done = view->hands_done,
    };
    sampler->by_network = player->method == TALUS_HEARTS_NETWORK;
    if (sampler->by_network) {
        seat_network(sampler);
    }
    sampler->weighs_deals = !player->uniform && view->phase == TALUS_HEARTS_PLAY;
    if (sampler->weighs_deals) {
        talus_hearts_belief_init(&sampler->belief, knowledge,
                                 trust_for(sampler, inquiry->reading));
    }
    talus_rng_init(&sampler->rng, inquiry->seed, 0);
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
    const bool passes = view->phase == TALUS_HEARTS_PASS;
    if (passes && !sampler->by_network) {
        talus_hearts_draw_passes(sampler->passes, sampler->state.hands, view->pass_offset,
                                 &sampler->policy, &sampler->rng);
    }
    sampler->key = talus_rng_next(&sampler->rng);
    for (unsigned who = 0; who < OPPONENTS && passes && sampler->by_network; who++) {
        const unsigned seat = opponent_seat(view, who);
        sampler->passes[seat] = talus_hearts_act_pass(&sampler->state, seat, 0,
                                                      &sampler->actor, sampler->key);
    }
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

static void play_on(talus_hearts_state *state, const talus_hearts_sampler *sampler,
                    const talus_hearts_actor *actor, unsigned played_count)
{
    if (sampler->by_network) {
        talus_hearts_act(state, actor, played_count, sampler->key);
    } else {
        talus_hearts_play_out(state, &sampler->policy, played_count, sampler->key);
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
    talus_hearts_actor actor = sampler->actor;
    if (view->phase == TALUS_HEARTS_PASS) {
        memcpy(actor.setting.passes, sampler->passes, sizeof sampler->passes);
        actor.setting.passes[view->seat] = move;
        talus_hearts_exchange(&state, actor.setting.passes, view->pass_offset);
    } else if (view->phase == TALUS_HEARTS_PLAY) {
        const uint64_t before = state.taken[view->seat];
        const unsigned trick_end = (state.played_count / SEATS + 1) * SEATS;
        play_card(&state, talus_lowest_bit(move));
        play_on(&state, sampler, &actor, trick_end);
        outlook.takes_trick = state.taken[view->seat] != before;
        outlook.trick = difference(pile_score(state.taken[view->seat], &view->rules),
                                   pile_score(before, &view->rules));
    }
    play_on(&state, sampler, &actor, DECK);
    memcpy(outlook.taken, state.taken, sizeof outlook.taken);
    talus_hearts_score totals[SEATS];
    if (view->phase == TALUS_HEARTS_MOON) {
        talus_hearts_stakes_add(totals, &sampler->stakes, state.taken,
                                (talus_hearts_moon)move);
    } else {
        talus_hearts_stakes_settle(totals, &sampler->stakes, state.taken);
    }
    outlook.hand = difference(totals[view->seat], view->totals[view->seat]);
    outlook.win = win_chance(sampler, totals, view->seat);
    outlook.worth = worth_of(sampler, totals, outlook.win);
    return outlook;
}

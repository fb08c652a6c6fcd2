/* Fits the tells and the belief factors of each style to games among players of it. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/hearts/table.h"
#include "engines/hearts/train.h"

#define BELIEF_RATE 0.05
#define TELL_RATE 0.08
#define TELL_CAUTION 3.0F

enum {
    /* Careful play is the cheapest to make, and has the most to teach. */
    ROUND = STYLES + 3,
    SPACING = 9, /* cards between the positions that are learned from */
};

typedef struct {
    talus_hearts_rules rules;
    talus_hearts_score totals[SEATS];
    unsigned hands_done;
} standing;

typedef struct {
    talus_hearts_model *model;
    talus_rng rng;
    standing games[STYLES];
    talus_hearts_table table;
    talus_hearts_stakes stakes;
    talus_hearts_actor actor;
    talus_hearts_policy policy;
    talus_hearts_believer believers[READABLE_STYLES];
    talus_hearts_learner tells[READABLE_STYLES][TELL_WEIGHTS];
    talus_hearts_knowledge knowledge;
    double progress;
} school;

/* Two seats play by the network and two by the tables, so that neither's quirks count. */
static talus_hearts_move play_carefully(school *self)
{
    const talus_hearts_table *table = &self->table;
    const unsigned seat = table->common.turn;
    const bool by_network = (seat + table->common.hands_done) % SEATS < 2;
    const uint64_t key = talus_rng_next(&self->rng);
    memcpy(self->actor.setting.passes, table->passes, sizeof table->passes);
    if (table->common.phase == TALUS_HEARTS_PASS) {
        uint64_t passes[SEATS];
        talus_hearts_draw_passes(passes, table->state.hands, table->common.pass_offset,
                                 &self->policy, &self->rng);
        return by_network
                   ? talus_hearts_act_pass(&table->state, seat, 0, &self->actor, key)
                   : passes[seat];
    }
    talus_hearts_state after = table->state;
    if (by_network) {
        talus_hearts_act(&after, &self->actor, after.played_count + 1, key);
    } else {
        talus_hearts_play_out(&after, &self->policy, after.played_count + 1, key);
    }
    const uint64_t card = after.played ^ table->state.played;
    return any_of(card ? cards_alike(&table->state, legal_cards(&table->state),
                                     talus_lowest_bit(card))
                       : legal_cards(&table->state),
                  &self->rng);
}

static talus_status choose(talus_hearts_move *move, school *self, unsigned style,
                           talus_ctx *ctx)
{
    const talus_hearts_table *table = &self->table;
    if (style == TALUS_HEARTS_CAREFUL && table->common.phase != TALUS_HEARTS_MOON) {
        *move = play_carefully(self);
        return TALUS_OK;
    }
    const talus_hearts_player player = {.method = style == TALUS_HEARTS_ERRATIC
                                                      ? TALUS_HEARTS_RANDOM
                                                      : TALUS_HEARTS_CASCADE};
    talus_hearts_view view;
    talus_hearts_table_view(&view, table, table->common.turn);
    return talus_hearts_choose(move, &view, &player, talus_rng_next(&self->rng), ctx);
}

static void learn_tells(school *self, unsigned style)
{
    talus_hearts_lore *lore = &self->model->wits->lore;
    for (unsigned who = 0; who < OPPONENTS; who++) {
        unsigned tells[MAX_TELLS];
        double ratios[STYLES];
        const unsigned count = talus_hearts_list_tells(tells, &self->knowledge, who);
        talus_hearts_weigh_tells(ratios, tells, count, lore);
        for (unsigned guess = 0; guess < READABLE_STYLES; guess++) {
            const double surprise =
                (guess == style) - ratios[guess] / (ratios[0] + ratios[1] + ratios[2]);
            for (unsigned i = 0; i < count; i++) {
                nudge(&lore->tells[guess][tells[i]], &self->tells[guess][tells[i]],
                      (float)surprise, rate_at(self->progress, TELL_RATE), TELL_CAUTION,
                      TELL_UNIT);
            }
        }
    }
}

static talus_status learn_position(school *self, unsigned style, bool has_tells,
                                   talus_ctx *ctx)
{
    talus_hearts_view view;
    talus_hearts_table_view(&view, &self->table,
                            (unsigned)talus_rng_below(&self->rng, SEATS));
    TALUS_TRY(talus_hearts_deduce(&self->knowledge, &view, ctx));
    if (has_tells) {
        learn_tells(self, style);
    }
    if (style < READABLE_STYLES) {
        talus_hearts_learn_belief(self->model->wits->lore.beliefs[style],
                                  &self->believers[style], &self->knowledge,
                                  self->table.state.hands,
                                  rate_at(self->progress, BELIEF_RATE));
    }
    return TALUS_OK;
}

static talus_status learn_hand(school *self, unsigned style, bool has_tells,
                               talus_ctx *ctx)
{
    standing *game = &self->games[style];
    talus_hearts_table *table = &self->table;
    talus_hearts_table_init(table, &game->rules, game->totals, game->hands_done,
                            &self->rng);
    if (style == TALUS_HEARTS_CAREFUL) {
        talus_hearts_stakes_init(&self->stakes, &game->rules, game->totals,
                                 game->hands_done,
                                 self->model->winning[game->rules.scoring]);
    }
    self->actor.setting.offset = table->common.pass_offset;
    const uint64_t first = talus_rng_below(&self->rng, SPACING);
    while (table->common.phase != TALUS_HEARTS_OVER) {
        talus_hearts_move move = 0;
        if (table->common.phase == TALUS_HEARTS_PLAY &&
            table->common.played_count % SPACING == first) {
            TALUS_TRY(learn_position(self, style, has_tells, ctx));
        }
        TALUS_TRY(choose(&move, self, style, ctx));
        TALUS_TRY(talus_hearts_table_move(table, move, ctx));
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        game->totals[seat] = add_scores(game->totals[seat], table->scores[seat]);
    }
    if (talus_hearts_winners(game->totals, ++game->hands_done, &game->rules)) {
        *game = (standing){.rules = game->rules};
    }
    return TALUS_OK;
}

talus_status talus_hearts_train_lore(talus_hearts_model *model,
                                     talus_hearts_scoring scoring, uint64_t hands,
                                     uint64_t seed, talus_ctx *ctx)
{
    school *self = calloc(1, sizeof *self);
    if (!self) {
        return talus_fail_memory(ctx, "training");
    }
    memset(&model->wits->lore, 0, sizeof model->wits->lore);
    self->model = model;
    talus_rng_init(&self->rng, seed, UINT64_MAX);
    for (unsigned style = 0; style < STYLES; style++) {
        talus_hearts_rules_init(&self->games[style].rules, scoring);
    }
    const standing *careful = &self->games[TALUS_HEARTS_CAREFUL];
    self->actor = (talus_hearts_actor){.network = &model->wits->network,
                                       .setting.stakes = &self->stakes,
                                       .vector = talus_use_avx2(ctx)};
    self->policy = (talus_hearts_policy){.model = model,
                                         .rules = &careful->rules,
                                         .totals = careful->totals,
                                         .vector = self->actor.vector};
    talus_status status = TALUS_OK;
    for (uint64_t hand = 0; hand < hands && status == TALUS_OK; hand++) {
        const unsigned turn = (unsigned)(hand % ROUND);
        self->progress = (double)hand / (double)hands;
        talus_progress(ctx, "learning to read the others", self->progress);
        status = talus_poll(ctx);
        TALUS_THEN(status, learn_hand(self, turn < STYLES ? turn : TALUS_HEARTS_CAREFUL,
                                      turn < STYLES, ctx));
    }
    free(self);
    return status;
}

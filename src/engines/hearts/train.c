#include "engines/hearts/train.h"

#include <string.h>

#include "base/context.h"
#include "engines/hearts/selfplay.h"

/* The weights for Complex Hearts also serve plain Hearts with the jack. */
static talus_hearts_rules plain_with_jack(void)
{
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_STANDARD);
    rules.jack = true;
    return rules;
}

void talus_hearts_lesson_deal(talus_hearts_lesson *lesson, talus_rng *rng)
{
    talus_hearts_state_init(&lesson->state, &lesson->rules);
    talus_hearts_shuffle(lesson->state.hands, rng);
    talus_hearts_draw_passes(lesson->passes, lesson->state.hands, lesson->offset,
                             &lesson->policy, rng);
}

void talus_hearts_lesson_init(talus_hearts_lesson *lesson, talus_hearts_trainer *trainer)
{
    talus_rng *rng = &trainer->rng;
    *lesson = (talus_hearts_lesson){.offset = (unsigned)talus_rng_below(rng, SEATS)};
    talus_hearts_rules_init(&lesson->rules, trainer->scoring);
    if (trainer->scoring == TALUS_HEARTS_COMPLEX && talus_rng_below(rng, 12) == 0) {
        lesson->rules = plain_with_jack();
    }
    /* Totals near and far, and more often above the real axis, where QS sends them. */
    for (unsigned seat = 0; seat < SEATS && lesson->rules.scoring == TALUS_HEARTS_COMPLEX;
         seat++) {
        const uint64_t reach = talus_rng_below(rng, 60);
        lesson->totals[seat].re = (int)talus_rng_below(rng, 2 * reach + 1) - (int)reach;
        lesson->totals[seat].im =
            (int)talus_rng_below(rng, 2 * reach + 1) - (int)(2 * reach / 3);
    }
    lesson->policy = (talus_hearts_policy){
        .model = trainer->model,
        .rules = &lesson->rules,
        .totals = lesson->totals,
        .vector = trainer->vector,
    };
    talus_hearts_lesson_deal(lesson, rng);
}

void talus_hearts_lesson_totals(talus_hearts_score totals[SEATS],
                                const talus_hearts_lesson *lesson,
                                const uint64_t taken[SEATS])
{
    const talus_hearts_rules *rules = &lesson->rules;
    talus_hearts_score ways[2][SEATS];
    int shooter = 0;
    for (unsigned way = 0; way < 2 && shooter >= 0; way++) {
        shooter =
            talus_hearts_score_hand(ways[way], taken, (talus_hearts_moon)way, rules);
        for (unsigned seat = 0; seat < SEATS; seat++) {
            ways[way][seat] = add_scores(ways[way][seat], lesson->totals[seat]);
        }
    }
    const bool second =
        shooter >= 0 && talus_hearts_standing(ways[1], (unsigned)shooter, rules) >
                            talus_hearts_standing(ways[0], (unsigned)shooter, rules);
    memcpy(totals, ways[second], sizeof ways[0]);
}

talus_status talus_hearts_train(void **bytes, size_t *size, talus_hearts_scoring scoring,
                                uint64_t hands, uint64_t seed, talus_ctx *ctx)
{
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, scoring);
    TALUS_TRY(talus_hearts_rules_check(&rules, ctx));
    talus_hearts_trainer trainer = {
        .model = talus_hearts_model_blank(points_can_help(&rules)),
        .scoring = scoring,
        .vector = talus_use_avx2(ctx),
    };
    if (!trainer.model) {
        return talus_fail_memory(ctx, "the weights");
    }
    /* No game or match draws from the last stream, so none meets a training deal. */
    talus_rng_init(&trainer.rng, seed, UINT64_MAX);
    const size_t games = hands < 600000 ? (size_t)hands / 40 + 100 : 15000;
    talus_status status = talus_hearts_train_policy(&trainer, hands, ctx);
    TALUS_THEN(status, talus_hearts_train_belief(&trainer, hands / 4, ctx));
    TALUS_THEN(status, talus_hearts_train_winning(&trainer, &rules, games, ctx));
    if (status == TALUS_OK && scoring == TALUS_HEARTS_COMPLEX) {
        rules = plain_with_jack();
        status = talus_hearts_train_winning(&trainer, &rules, games, ctx);
    }
    TALUS_THEN(status, talus_hearts_model_format(bytes, size, trainer.model, ctx));
    talus_hearts_model_free(trainer.model);
    return status;
}

talus_status talus_hearts_train_network(void **bytes, size_t *size,
                                        talus_hearts_scoring scoring,
                                        const talus_hearts_model *start, uint64_t hands,
                                        uint64_t seed, talus_ctx *ctx)
{
    enum {
        MOST_LORE_HANDS = 120000
    };
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, scoring);
    TALUS_TRY(talus_hearts_rules_check(&rules, ctx));
    if (start && !start->wits) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the weights to start from hold no network");
    }
    talus_hearts_model *model = NULL;
    TALUS_TRY(talus_hearts_model_unwitting(&model, &rules, ctx));
    if (start) {
        model->wits->network = start->wits->network;
    }
    const talus_hearts_course course = {
        .network = &model->wits->network,
        .model = model,
        .scoring = scoring,
        .hands = hands,
        .seed = seed,
        .is_fresh = !start,
    };
    talus_status status = talus_hearts_self_play(&course, ctx);
    TALUS_THEN(status,
               talus_hearts_train_lore(
                   model, scoring,
                   hands / 5 < MOST_LORE_HANDS ? hands / 5 : MOST_LORE_HANDS, seed, ctx));
    TALUS_THEN(status, talus_hearts_model_format(bytes, size, model, ctx));
    talus_hearts_model_free(model);
    return status;
}

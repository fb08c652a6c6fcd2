/* From a view to odds, advice or a move. */
#include "base/context.h"
#include "engines/hearts/cascade.h"
#include "engines/hearts/model.h"
#include "engines/hearts/search.h"

const char *const talus_hearts_method_names[] = {"talus", "cascade", "random", NULL};

/*
 * The tables' factors are fitted to their quick policy. Players who search are less
 * predictable, so odds that are shown to people take the factors to this power.
 */
#define TABLES_TRUST 0.6

const char *talus_hearts_method_name(talus_hearts_method method)
{
    return method == TALUS_HEARTS_NETWORK  ? "talus2"
           : method < TALUS_HEARTS_NETWORK ? talus_hearts_method_names[method]
                                           : NULL;
}

static talus_status check_model(const talus_hearts_model *model,
                                const talus_hearts_rules *rules, talus_ctx *ctx)
{
    if (!model || model->points_can_help != points_can_help(rules)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give weights that were trained for these rules");
    }
    return TALUS_OK;
}

talus_status talus_hearts_prepare(talus_hearts_knowledge *knowledge,
                                  const talus_hearts_view *view,
                                  const talus_hearts_player *player, talus_ctx *ctx)
{
    TALUS_TRY(talus_hearts_deduce(knowledge, view, ctx));
    const bool has_choice =
        view->phase == TALUS_HEARTS_PASS || view->phase == TALUS_HEARTS_PLAY ||
        (view->phase == TALUS_HEARTS_MOON && view->played_count == DECK);
    if (!has_choice || view->turn != view->seat) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s",
                          view->phase == TALUS_HEARTS_OVER
                              ? "the game is over"
                              : "it is not your turn to choose");
    }
    if (player->method == TALUS_HEARTS_CASCADE || player->method == TALUS_HEARTS_RANDOM) {
        return TALUS_OK;
    }
    if (player->level < 1 || player->level > TALUS_HEARTS_MAX_LEVEL ||
        !(player->aggression >= 0 && player->aggression <= TALUS_HEARTS_MAX_AGGRESSION)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the level is 1 to %d, and aggression 0 to %d",
                          TALUS_HEARTS_MAX_LEVEL, TALUS_HEARTS_MAX_AGGRESSION);
    }
    TALUS_TRY(check_model(player->model, &view->rules, ctx));
    if (player->method == TALUS_HEARTS_NETWORK && !player->model->wits) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "these weights hold no network, so they suit talus and not talus2");
    }
    return TALUS_OK;
}

talus_status talus_hearts_choose(talus_hearts_move *move, const talus_hearts_view *view,
                                 const talus_hearts_player *player, uint64_t seed,
                                 talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    TALUS_TRY(talus_hearts_prepare(&knowledge, view, player, ctx));
    talus_hearts_moves moves;
    talus_hearts_list_moves(&moves, &knowledge);
    if (moves.count == 1 || player->method == TALUS_HEARTS_RANDOM) {
        talus_rng rng;
        talus_rng_init(&rng, seed, 0);
        *move = moves.moves[talus_rng_below(&rng, moves.count)];
        return TALUS_OK;
    }
    if (player->method == TALUS_HEARTS_CASCADE) {
        talus_hearts_advice advice;
        talus_hearts_cascade(&advice, &knowledge);
        *move = advice.options[0].move;
        return TALUS_OK;
    }
    return talus_hearts_search_best(
        move, &(talus_hearts_inquiry){&knowledge, player, NULL, seed}, ctx);
}

talus_status talus_hearts_advise(talus_hearts_advice *advice,
                                 const talus_hearts_view *view,
                                 const talus_hearts_player *player, uint64_t seed,
                                 talus_ctx *ctx)
{
    return talus_hearts_advise_knowing(advice, view, NULL, player, seed, ctx);
}

talus_status talus_hearts_advise_knowing(talus_hearts_advice *advice,
                                         const talus_hearts_view *view,
                                         const talus_hearts_reading *reading,
                                         const talus_hearts_player *player, uint64_t seed,
                                         talus_ctx *ctx)
{
    if (player->method == TALUS_HEARTS_RANDOM) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "random has no advice; ask talus or cascade");
    }
    talus_hearts_knowledge knowledge;
    TALUS_TRY(talus_hearts_prepare(&knowledge, view, player, ctx));
    if (player->method == TALUS_HEARTS_CASCADE) {
        talus_hearts_cascade(advice, &knowledge);
        return TALUS_OK;
    }
    return talus_hearts_search_all(
        advice, &(talus_hearts_inquiry){&knowledge, player, reading, seed}, ctx);
}

talus_status talus_hearts_card_odds(talus_hearts_odds *odds,
                                    const talus_hearts_view *view,
                                    const talus_hearts_model *model, talus_ctx *ctx)
{
    return talus_hearts_card_odds_knowing(odds, NULL, view, NULL, model, ctx);
}

talus_status talus_hearts_card_odds_knowing(
    talus_hearts_odds *odds, talus_hearts_reading *now, const talus_hearts_view *view,
    const talus_hearts_reading *before, const talus_hearts_model *model, talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    TALUS_TRY(talus_hearts_deduce(&knowledge, view, ctx));
    TALUS_TRY(model ? check_model(model, &view->rules, ctx) : TALUS_OK);
    odds->unseen = knowledge.limits.unseen;
    odds->deals = knowledge.deals.count;
    talus_hearts_deals_with(odds->deals_with, &knowledge.deals);
    for (unsigned card = 0; card < CARD_SLOTS; card++) {
        for (unsigned who = 0; who < OPPONENTS; who++) {
            odds->chance[card][who] =
                (double)odds->deals_with[card][who] / (double)odds->deals;
        }
    }
    if (model) {
        talus_hearts_trust trust = trust_alike(model->belief, TABLES_TRUST);
        double hedge = 0;
        if (model->wits) {
            talus_hearts_reading reading;
            talus_hearts_read_hand(&reading, before, &knowledge, &model->wits->lore);
            trust = talus_hearts_trust_of(&reading, &model->wits->lore);
            hedge = talus_hearts_hedge_of(&reading);
            if (now) {
                *now = reading;
            }
        }
        talus_hearts_belief belief;
        talus_hearts_belief_init(&belief, &knowledge, trust);
        double weighted[CARD_SLOTS][OPPONENTS];
        talus_hearts_belief_chances(weighted, &belief);
        for (unsigned i = 0; i < belief.card_count * OPPONENTS; i++) {
            const unsigned card = belief.cards[i / OPPONENTS];
            const double bold = weighted[card][i % OPPONENTS];
            double *chance = &odds->chance[card][i % OPPONENTS];
            *chance = bold + hedge * (*chance - bold);
        }
    }
    return TALUS_OK;
}

/* From a view to odds, advice or a move. */
#include "base/context.h"
#include "engines/hearts/cascade.h"
#include "engines/hearts/model.h"
#include "engines/hearts/search.h"

const char *const talus_hearts_method_names[] = {"talus", "cascade", "random", NULL};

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
    return check_model(player->model, &view->rules, ctx);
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
    return talus_hearts_search_best(move, &knowledge, player, seed, ctx);
}

talus_status talus_hearts_advise(talus_hearts_advice *advice,
                                 const talus_hearts_view *view,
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
    return talus_hearts_search_all(advice, &knowledge, player, seed, ctx);
}

talus_status talus_hearts_card_odds(talus_hearts_odds *odds,
                                    const talus_hearts_view *view,
                                    const talus_hearts_model *model, talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    talus_status status = talus_hearts_deduce(&knowledge, view, ctx);
    if (status == TALUS_OK && model) {
        status = check_model(model, &view->rules, ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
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
        talus_hearts_belief belief;
        talus_hearts_belief_init(&belief, &knowledge, model->belief, ODDS_TRUST);
        talus_hearts_belief_chances(odds->chance, &belief);
    }
    return TALUS_OK;
}

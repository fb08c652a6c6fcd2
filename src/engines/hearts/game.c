/* A whole game: its hands one after another, and the list of its moves. */
#include <assert.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/context.h"
#include "engines/hearts/result.h"
#include "engines/hearts/table.h"

struct talus_hearts_game {
    talus_hearts_setup setup;
    talus_hearts_table table;
    talus_hearts_start start;
    unsigned hands_done;
    unsigned winners;
    talus_hearts_step *steps;
    size_t step_count;
    size_t step_capacity;
    talus_hearts_score totals[TALUS_HEARTS_MAX_HANDS + 1][SEATS];
};

static void deal(talus_hearts_game *game)
{
    talus_rng rng;
    talus_rng_init(&rng, game->setup.seed, game->hands_done);
    talus_hearts_table_init(&game->table, &game->setup.rules,
                            game->totals[game->hands_done], game->hands_done,
                            game->setup.real_table ? NULL : &rng);
}

talus_status talus_hearts_game_new(talus_hearts_game **game,
                                   const talus_hearts_setup *setup, talus_ctx *ctx)
{
    TALUS_TRY(talus_hearts_rules_check(&setup->rules, ctx));
    talus_hearts_game *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        return talus_fail_memory(ctx, "a game");
    }
    fresh->setup = *setup;
    deal(fresh);
    *game = fresh;
    return TALUS_OK;
}

talus_status talus_hearts_game_join(talus_hearts_game *game,
                                    const talus_hearts_start *start, talus_ctx *ctx)
{
    const talus_hearts_rules *rules = &game->setup.rules;
    bool is_fresh = start->hands_done == 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const talus_hearts_score total = start->totals[seat];
        if (total.im && rules->scoring == TALUS_HEARTS_STANDARD) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "plain Hearts has no imaginary points");
        }
        if (llabs(total.re) > TALUS_HEARTS_MAX_TOTAL / 2 ||
            llabs(total.im) > TALUS_HEARTS_MAX_TOTAL / 2) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "total %u is too large to play on from", seat + 1);
        }
        is_fresh &= !total.re && !total.im;
    }
    if (game->step_count > 0 || (!game->setup.real_table && !is_fresh)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a game is joined at a real table, before any card is entered");
    }
    if (talus_hearts_winners(start->totals, start->hands_done, rules)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "with those totals and that many hands, the game is already over");
    }
    game->start = *start;
    game->hands_done = start->hands_done;
    for (unsigned i = 0; i < SEATS * (start->hands_done + 1); i++) {
        game->totals[i / SEATS][i % SEATS] = start->totals[i % SEATS];
    }
    deal(game);
    return TALUS_OK;
}

talus_hearts_start talus_hearts_game_start(const talus_hearts_game *game)
{
    return game->start;
}

void talus_hearts_game_free(talus_hearts_game *game)
{
    if (game) {
        free(game->steps);
        free(game);
    }
}

const talus_hearts_setup *talus_hearts_game_setup(const talus_hearts_game *game)
{
    return &game->setup;
}

void talus_hearts_game_view(talus_hearts_view *view, const talus_hearts_game *game,
                            unsigned seat)
{
    talus_hearts_table_view(view, &game->table,
                            game->setup.real_table ? 0 : seat % SEATS);
    view->hands_done = game->hands_done;
    for (unsigned i = 0; i < SEATS; i++) {
        view->totals[i] = game->totals[game->hands_done][i];
    }
}

static void close_hand(talus_hearts_game *game)
{
    talus_hearts_score *totals = game->totals[++game->hands_done];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        totals[seat] =
            add_scores(game->table.common.totals[seat], game->table.scores[seat]);
    }
    game->winners = talus_hearts_winners(totals, game->hands_done, &game->setup.rules);
    if (!game->winners) {
        deal(game);
    }
}

talus_status talus_hearts_game_move(talus_hearts_game *game, talus_hearts_move move,
                                    talus_ctx *ctx)
{
    talus_hearts_step *steps = talus_array_reserve(game->steps, &game->step_capacity,
                                                   game->step_count + 1, sizeof *steps);
    if (!steps) {
        return talus_fail_memory(ctx, "the moves");
    }
    game->steps = steps;
    talus_hearts_table after = game->table;
    TALUS_TRY(talus_hearts_table_move(&after, move, ctx));
    const talus_hearts_view *before = &game->table.common;
    const bool hand_is_known = !after.is_real || before->turn == 0;
    steps[game->step_count++] = (talus_hearts_step){
        .move = move,
        .phase = move & RESULT_MARK ? TALUS_HEARTS_OVER : before->phase,
        .seat = before->turn,
        .hand = game->hands_done,
        .forced = before->phase == TALUS_HEARTS_PLAY && hand_is_known &&
                  legal_cards(&game->table.state) == move,
    };
    game->table = after;
    if (after.common.phase == TALUS_HEARTS_OVER) {
        close_hand(game);
    }
    return TALUS_OK;
}

void talus_hearts_game_rewind(talus_hearts_game *game, size_t step_count)
{
    if (step_count >= game->step_count) {
        return;
    }
    /* Earlier hands stand, so only the hand of the first lost step is replayed. */
    game->hands_done = game->steps[step_count].hand;
    game->winners = 0;
    game->step_count = step_count;
    while (game->step_count > 0 &&
           game->steps[game->step_count - 1].hand == game->hands_done) {
        game->step_count--;
    }
    deal(game);
    for (; game->step_count < step_count; game->step_count++) {
        talus_ctx ctx = {0};
        const talus_status status = talus_hearts_table_move(
            &game->table, game->steps[game->step_count].move, &ctx);
        assert(status == TALUS_OK);
        (void)status;
    }
}

bool talus_hearts_game_undo(talus_hearts_game *game)
{
    for (size_t i = game->step_count; i-- > 0;) {
        if (game->setup.real_table ||
            (game->steps[i].seat == 0 && !game->steps[i].forced)) {
            talus_hearts_game_rewind(game, i);
            return true;
        }
    }
    return false;
}

uint64_t talus_hearts_game_luck(const talus_hearts_game *game)
{
    return talus_mix_bits(talus_mix_bits(game->setup.seed + 1) + game->step_count);
}

talus_status talus_hearts_game_advance(talus_hearts_game *game,
                                       const talus_hearts_player *opponents,
                                       talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && !game->setup.real_table && !game->winners &&
           game->table.common.turn != 0) {
        talus_hearts_view view;
        talus_hearts_move move = 0;
        talus_hearts_game_view(&view, game, game->table.common.turn);
        status = talus_hearts_choose(&move, &view, opponents,
                                     talus_hearts_game_luck(game), ctx);
        TALUS_THEN(status, talus_hearts_game_move(game, move, ctx));
    }
    return status;
}

const talus_hearts_step *talus_hearts_game_steps(size_t *count,
                                                 const talus_hearts_game *game)
{
    *count = game->step_count;
    return game->steps;
}

const talus_hearts_score *talus_hearts_game_totals(const talus_hearts_game *game,
                                                   unsigned hands)
{
    return game->totals[at_most(hands, game->hands_done)];
}

unsigned talus_hearts_game_winners(const talus_hearts_game *game)
{
    return game->winners;
}

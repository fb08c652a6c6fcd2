/* What each choice of a game cost, judged by what its player knew. */
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/hearts/search.h"

typedef struct {
    talus_hearts_view view;
    talus_hearts_verdict verdict;
    size_t order;
} choice;

typedef struct {
    choice *choices;
    const talus_hearts_player *judge;
    uint64_t seed;
} hearing;

static bool is_choice_of(const talus_hearts_step *step, unsigned seat)
{
    return step->seat == seat && !step->forced &&
           (step->phase == TALUS_HEARTS_PASS || step->phase == TALUS_HEARTS_PLAY ||
            step->phase == TALUS_HEARTS_MOON);
}

/* Plays the game again, to see each choice as its player did. */
static talus_status list_choices(choice *choices, const talus_hearts_game *game,
                                 unsigned seat, talus_ctx *ctx)
{
    size_t step_count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&step_count, game);
    talus_hearts_game *replay = NULL;
    talus_status status =
        talus_hearts_game_new(&replay, talus_hearts_game_setup(game), ctx);
    for (size_t i = 0; i < step_count && status == TALUS_OK; i++) {
        if (is_choice_of(&steps[i], seat)) {
            talus_hearts_game_view(&choices->view, replay, seat);
            choices->order = i;
            choices->verdict = (talus_hearts_verdict){
                .hand = steps[i].hand,
                .trick = choices->view.played_count / SEATS,
                .phase = steps[i].phase,
                .chosen = steps[i].move,
            };
            choices++;
        }
        status = talus_hearts_game_move(replay, steps[i].move, ctx);
    }
    talus_hearts_game_free(replay);
    return status;
}

static talus_status judge_choice(choice *self, const talus_hearts_player *judge,
                                 uint64_t seed, talus_ctx *ctx)
{
    talus_hearts_verdict *verdict = &self->verdict;
    const uint64_t luck = talus_mix_bits(talus_mix_bits(seed) + self->order);
    talus_hearts_knowledge knowledge;
    talus_status status = talus_hearts_prepare(&knowledge, &self->view, judge, ctx);
    TALUS_THEN(status,
               talus_hearts_search_best(&verdict->best, &knowledge, judge, luck, ctx));
    if (status == TALUS_OK && verdict->best != verdict->chosen) {
        verdict->loss = talus_hearts_search_gap(&knowledge, judge, verdict->best,
                                                verdict->chosen, luck + 1, ctx);
    }
    return status == TALUS_OK ? talus_poll(ctx) : status;
}

static talus_status judge_job(size_t index, void *state, talus_ctx *ctx)
{
    const hearing *all = state;
    return judge_choice(&all->choices[index], all->judge, all->seed, ctx);
}

static int costliest_first(const void *first, const void *second)
{
    const choice *a = first;
    const choice *b = second;
    if (a->verdict.loss.mean != b->verdict.loss.mean) {
        return a->verdict.loss.mean > b->verdict.loss.mean ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

talus_status talus_hearts_review(talus_hearts_verdict **verdicts, size_t *count,
                                 const talus_hearts_game *game, unsigned seat,
                                 const talus_hearts_player *judge, uint64_t seed,
                                 talus_ctx *ctx)
{
    if (seat >= SEATS || judge->method != TALUS_HEARTS_SEARCH) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a review is of seat 0 to 3, and by talus");
    }
    if (seat != 0 && talus_hearts_game_setup(game)->real_table) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "at a real table only your own choices are known");
    }
    size_t step_count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&step_count, game);
    size_t found = 0;
    for (size_t i = 0; i < step_count; i++) {
        found += is_choice_of(&steps[i], seat);
    }
    choice *choices = calloc(found + 1, sizeof *choices);
    talus_hearts_verdict *result = calloc(found + 1, sizeof *result);
    talus_status status = choices && result ? list_choices(choices, game, seat, ctx)
                                            : talus_fail_memory(ctx, "the review");
    TALUS_THEN(status, talus_run_jobs(judge_job, &(hearing){choices, judge, seed}, found,
                                      "reviewing", ctx));
    if (status == TALUS_OK) {
        qsort(choices, found, sizeof *choices, costliest_first);
        for (size_t i = 0; i < found; i++) {
            result[i] = choices[i].verdict;
        }
        *verdicts = result;
        *count = found;
        result = NULL;
    }
    free(choices);
    free(result);
    return status;
}

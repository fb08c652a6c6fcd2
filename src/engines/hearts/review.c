/* What each choice of a game cost, judged by what its player knew. */
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/hearts/replay.h"
#include "engines/hearts/search.h"

typedef struct {
    talus_hearts_view view;
    talus_hearts_reading reading;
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

typedef struct {
    const talus_hearts_step *steps;
    choice *next;
} listing;

static void list_choice(size_t index, const talus_hearts_view *view,
                        const talus_hearts_reading *reading, void *state)
{
    listing *list = state;
    const talus_hearts_step *step = &list->steps[index];
    if (is_choice_of(step, view->seat)) {
        *list->next++ = (choice){
            .view = *view,
            .reading = *reading,
            .verdict = {.hand = step->hand,
                        .trick = view->played_count / SEATS,
                        .phase = step->phase,
                        .chosen = step->move},
            .order = index,
        };
    }
}

static talus_status judge_choice(choice *self, const talus_hearts_player *judge,
                                 uint64_t seed, talus_ctx *ctx)
{
    talus_hearts_verdict *verdict = &self->verdict;
    const uint64_t luck = talus_mix_bits(talus_mix_bits(seed) + self->order);
    talus_hearts_knowledge knowledge;
    talus_hearts_inquiry inquiry = {&knowledge, judge, &self->reading, luck};
    TALUS_TRY(talus_hearts_prepare(&knowledge, &self->view, judge, ctx));
    TALUS_TRY(talus_hearts_search_best(&verdict->best, &inquiry, ctx));
    if (verdict->best != verdict->chosen) {
        inquiry.seed++;
        verdict->loss =
            talus_hearts_search_gap(&inquiry, verdict->best, verdict->chosen, ctx);
    }
    return talus_poll(ctx);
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
    if (seat >= SEATS || !searches(judge)) {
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
    talus_hearts_reading reading;
    const talus_hearts_replay replay = {game, judge->model, seat, list_choice,
                                        &(listing){steps, choices}};
    talus_status status = choices && result
                              ? talus_hearts_go_through(&reading, &replay, ctx)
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

typedef struct {
    talus_hearts_reason *reasons;
    const talus_hearts_verdict *verdicts;
    size_t count;
    const talus_hearts_player *judge;
    uint64_t seed;
    talus_status status;
    talus_ctx *ctx;
} telling;

static void explain_choice(size_t index, const talus_hearts_view *view,
                           const talus_hearts_reading *reading, void *state)
{
    telling *self = state;
    for (size_t i = 0; i < self->count && view->turn == view->seat; i++) {
        const talus_hearts_verdict *verdict = &self->verdicts[i];
        if (verdict->hand == view->hands_done && verdict->phase == view->phase &&
            verdict->trick == view->played_count / SEATS) {
            TALUS_THEN(self->status,
                       talus_hearts_explain(&self->reasons[i], view, reading, self->judge,
                                            verdict->best, verdict->chosen,
                                            self->seed + index, self->ctx));
        }
    }
}

talus_status talus_hearts_review_reasons(talus_hearts_reason *reasons,
                                         const talus_hearts_verdict *verdicts,
                                         size_t count, const talus_hearts_game *game,
                                         unsigned seat, const talus_hearts_player *judge,
                                         uint64_t seed, talus_ctx *ctx)
{
    for (size_t i = 0; i < count; i++) {
        reasons[i].text[0] = '\0';
    }
    telling self = {reasons, verdicts, count, judge, seed, TALUS_OK, ctx};
    const talus_hearts_replay replay = {game, judge->model, seat, explain_choice, &self};
    talus_hearts_reading reading;
    TALUS_TRY(talus_hearts_go_through(&reading, &replay, ctx));
    return self.status;
}

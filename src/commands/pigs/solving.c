#include "commands/pigs/solving.h"

#include <string.h>

#include "base/text.h"

enum {
    LONGEST_NAME = 32
};

const char *talus_pigs_chance_words(talus_report *report, double chance)
{
    if (chance > 0 && chance < 0.00005) {
        return "under 0.01%";
    }
    if (chance < 1 && chance >= 0.99995) {
        return "over 99.99%";
    }
    return talus_arena_printf(&report->arena, "%.2f%%", 100 * chance);
}

static void release_solution(void *solution)
{
    talus_pigs_solution_free(solution);
}

void talus_pigs_remark_idle(talus_report *report, const talus_call *call,
                            const char *name, const char *when)
{
    if (talus_arg_given(call, name)) {
        talus_report_caution(report, "%s makes no difference %s.",
                             talus_arg_title(call, name).text, when);
    }
}

void talus_pigs_remark_idle_seed(talus_report *report, const talus_call *call)
{
    if (talus_arg_given(call, "seed")) {
        talus_report_hint(report,
                          "--seed makes no difference here: nothing was sampled.");
    }
}

talus_status talus_pigs_solve_input(talus_pigs_solution **solution, talus_report *report,
                                    const talus_pigs_input *input, talus_ctx *ctx)
{
    const talus_status status = talus_pigs_solve(solution, &input->game, ctx);
    if (status == TALUS_OK) {
        talus_report_keep(report, *solution, release_solution);
    }
    return status;
}

static void release_uncertainty(void *uncertainty)
{
    talus_pigs_uncertainty_clear(uncertainty);
}

talus_status talus_pigs_read_uncertainty(talus_pigs_uncertainty **uncertainty,
                                         talus_pigs_draws *draws, talus_call *call,
                                         talus_report *report,
                                         const talus_pigs_solution *solution,
                                         talus_ctx *ctx)
{
    *uncertainty = talus_arena_allocate(&report->arena, 1, sizeof **uncertainty);
    if (!*uncertainty) {
        return talus_fail_memory(ctx, "the draws");
    }
    draws->count = (size_t)talus_arg_int(call, "draws");
    /* A refusal should be the only line, so no seed is announced before one. */
    talus_status status = talus_pigs_draws_check(solution, *draws, ctx);
    if (status == TALUS_OK) {
        draws->seed = talus_arg_seed(call);
        status = talus_pigs_uncertainty_init(*uncertainty, solution, *draws, ctx);
    }
    talus_report_keep(report, *uncertainty, release_uncertainty);
    return talus_blame(call, "uncertainty", status);
}

static void release_strategy(void *strategy)
{
    talus_pigs_strategy_free(strategy);
}

talus_status talus_pigs_read_strategy(talus_pigs_strategy **strategy, talus_call *call,
                                      const char *name, const char *opponent,
                                      talus_report *report, const talus_pigs_game *game,
                                      talus_ctx *ctx)
{
    const char *text = talus_arg_strategy(call, name, 0);
    talus_status status = talus_blame(call, name, talus_pigs_strategy_check(text, ctx));
    TALUS_THEN(status, talus_pigs_strategy_new(strategy, game, text, opponent, ctx));
    if (status == TALUS_OK) {
        talus_report_keep(report, *strategy, release_strategy);
        talus_report_fact(report, name, NULL, talus_text(talus_arg_text(call, name)));
    }
    return status;
}

talus_status talus_pigs_read_score(unsigned *score, talus_call *call, const char *name,
                                   const talus_pigs_game *game, talus_ctx *ctx)
{
    *score = (unsigned)talus_arg_int(call, name);
    if (*score >= game->goal) {
        return talus_blame(
            call, name,
            talus_fail(ctx, TALUS_ERR_INPUT,
                       "%s %u has already won a game to %u; choose 0 to %u",
                       talus_arg_title(call, name).text, *score, game->goal,
                       game->goal - 1));
    }
    return TALUS_OK;
}

talus_status talus_pigs_read_scores(talus_pigs_position *position, talus_call *call,
                                    const talus_pigs_game *game, talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_read_score(&position->me, call, "me", game, ctx));
    return talus_pigs_read_score(&position->them, call, "them", game, ctx);
}

static void name_sides(talus_pigs_contest *contest, talus_report *report,
                       const char *const *texts)
{
    const bool by_letter = talus_text_width(texts[0]) > LONGEST_NAME ||
                           talus_text_width(texts[1]) > LONGEST_NAME ||
                           strcmp(texts[0], texts[1]) == 0;
    for (size_t side = 0; side < 2; side++) {
        contest->names[side] =
            by_letter ? talus_arena_printf(&report->arena, "%c", "AB"[side])
                      : talus_arena_printf(&report->arena, "\"%s\"", texts[side]);
    }
    if (by_letter) {
        talus_report_note(report, "A is \"%s\" and B is \"%s\".", texts[0], texts[1]);
    }
}

talus_status talus_pigs_contest_read(talus_pigs_contest *contest, talus_report *report,
                                     talus_call *call, talus_ctx *ctx)
{
    static const char *const keys[] = {"a", "b"};
    const char *const texts[] = {talus_arg_text(call, "a"), talus_arg_text(call, "b")};
    talus_status status = TALUS_OK;
    /* Both are read before either is worked out, which can take a while. */
    for (size_t side = 0; status == TALUS_OK && side < 2; side++) {
        status = talus_blame(
            call, keys[side],
            talus_pigs_strategy_check(talus_arg_strategy(call, keys[side], 0), ctx));
    }
    TALUS_THEN(status, talus_pigs_input_read(&contest->input, report, call, ctx));
    for (size_t side = 0; status == TALUS_OK && side < 2; side++) {
        status = talus_pigs_read_strategy(&contest->sides[side], call, keys[side],
                                          talus_arg_strategy(call, keys[1 - side], 0),
                                          report, &contest->input.game, ctx);
    }
    name_sides(contest, report, texts);
    return status;
}

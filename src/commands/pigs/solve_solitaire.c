/* `pigs solve --players 1`. */
#include "commands/pigs/policy.h"

typedef struct {
    talus_pigs_game game;
    talus_pigs_solitaire best;
} solitaire;

static void find_rolls(bool *rolls, const void *source, unsigned me)
{
    const solitaire *play = source;
    talus_pigs_solitaire_rolls(rolls, &play->best, &play->game, me);
}

static talus_status draw_policy(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const solitaire *play = state;
    talus_pigs_draw_section(scene,
                            (talus_pigs_section){play->game.goal, find_rolls, play});
    return TALUS_OK;
}

static talus_status send_policy(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const solitaire *play = state;
    talus_status status = TALUS_OK;
    for (unsigned me = 0; status == TALUS_OK && me < play->game.goal; me++) {
        bool rolls[TALUS_PIGS_MAX_GOAL];
        find_rolls(rolls, play, me);
        for (unsigned turn = 0; status == TALUS_OK && me + turn < play->game.goal;
             turn++) {
            status = talus_sink_row(sink, ctx, talus_int(me), talus_int(turn),
                                    talus_text(rolls[turn] ? "roll" : "hold"));
        }
    }
    return status;
}

static void add_crib(talus_report *report, const solitaire *play)
{
    static const talus_column columns[] = {
        {"me", "My score"}, {"hold_at", "Hold at"}, {"turns", "Turns to go"}};
    talus_report_table *table = talus_report_add_table(
        report, "crib", "Hold at this turn total (\"win\": roll until you win)", columns,
        TALUS_COUNT(columns));
    const unsigned goal = play->game.goal;
    for (unsigned me = 0; me < goal; me += talus_pigs_grid_step(goal)) {
        const unsigned hold_at = play->best.hold_at[me];
        talus_add_row(table, talus_int(me),
                      me + hold_at < goal ? talus_int(hold_at) : talus_text("win"),
                      talus_fixed(play->best.turns[me], 3));
    }
}

talus_status talus_pigs_report_solitaire(talus_report *report, talus_call *call,
                                         const talus_pigs_input *input, talus_ctx *ctx)
{
    solitaire *play = talus_arena_allocate(&report->arena, 1, sizeof *play);
    if (!play) {
        return talus_fail_memory(ctx, "the policy");
    }
    play->game = input->game;
    TALUS_TRY(talus_pigs_solitaire_solve(&play->best, &play->game, 0, ctx));
    talus_report_answer(report,
                        "With best play it takes %.6g turns on average to reach %u.",
                        play->best.turns[0], play->game.goal);
    talus_report_fact(report, "expected_turns", NULL, talus_real(play->best.turns[0]));
    add_crib(report, play);
    static const talus_column columns[] = {
        {"me", "My score"}, {"turn", "Turn"}, {"action", "Action"}};
    talus_pigs_offer_policy(report, call, columns, TALUS_COUNT(columns), send_policy,
                            play);
    talus_report_plot_later(report, "policy", "Roll or hold for the fewest turns",
                            draw_policy, play);

    const unsigned hold_at = talus_pigs_best_threshold(&play->game);
    talus_pigs_solitaire fixed;
    talus_status status = talus_pigs_solitaire_solve(&fixed, &play->game, hold_at, ctx);
    if (status == TALUS_OK) {
        talus_report_note(
            report,
            "Always holding at %u, which gives the most points a turn, takes "
            "%.6g. Both figures are exact but for rounding.",
            hold_at, fixed.turns[0]);
        talus_report_fact(report, "turns_holding", NULL, talus_real(fixed.turns[0]));
    }
    /* The best play may finish where a fixed threshold all but never does. */
    return status == TALUS_ERR_LIMIT ? TALUS_OK : status;
}

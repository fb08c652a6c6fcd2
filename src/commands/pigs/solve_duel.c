/* `pigs solve` for two players. */
#include "commands/pigs/policy.h"

#include <math.h>

enum {
    FOLK_THRESHOLD = 20,
    MOST_POLICY_GOAL = 300 /* keeps to TALUS_PIGS_MOST_POLICY_ROWS */
};

typedef struct {
    talus_pigs_solution *solution;
    unsigned goal;
    unsigned section_them;
    talus_pigs_rivals rivals;
} duel;

static void find_rolls(bool *rolls, const duel *play, unsigned me, unsigned them)
{
    for (unsigned total = 0; me + total < play->goal; total++) {
        rolls[total] = talus_pigs_solution_rolls(
            play->solution, (talus_pigs_position){.me = me, .them = them, .turn = total});
    }
}

static void find_section_rolls(bool *rolls, const void *source, unsigned me)
{
    const duel *play = source;
    find_rolls(rolls, play, me, play->section_them);
}

static talus_status draw_section(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const duel *play = state;
    talus_pigs_draw_section(scene,
                            (talus_pigs_section){play->goal, find_section_rolls, play});
    return TALUS_OK;
}

static talus_status send_totals(talus_row_sink *sink, const duel *play, unsigned me,
                                unsigned them, talus_ctx *ctx)
{
    talus_pigs_advice advice[MOST_POLICY_GOAL];
    talus_status status = talus_pigs_advise_turn(advice, play->solution, me, them, ctx);
    for (unsigned turn = 0; status == TALUS_OK && me + turn < play->goal; turn++) {
        status = talus_sink_row(
            sink, ctx, talus_int(me), talus_int(them), talus_int(turn),
            talus_text(advice[turn].roll ? "roll" : "hold"),
            talus_real(advice[turn].win_if_roll),
            turn > 0 ? talus_real(advice[turn].win_if_hold) : talus_none());
    }
    return status;
}

static talus_status send_positions(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const duel *play = state;
    talus_status status = TALUS_OK;
    for (unsigned me = 0; status == TALUS_OK && me < play->goal; me++) {
        for (unsigned them = 0; status == TALUS_OK && them < play->goal; them++) {
            status = send_totals(sink, play, me, them, ctx);
        }
    }
    return status;
}

static talus_status send_turns(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const duel *play = state;
    talus_buffer runs = {0};
    talus_status status = TALUS_OK;
    for (unsigned me = 0; status == TALUS_OK && me < play->goal; me++) {
        for (unsigned them = 0; status == TALUS_OK && them < play->goal; them++) {
            bool rolls[TALUS_PIGS_MAX_GOAL];
            find_rolls(rolls, play, me, them);
            const talus_value roll_at = talus_pigs_runs(&runs, rolls, play->goal - me);
            const double win = talus_pigs_solution_win(play->solution, me, them);
            const unsigned hold_at =
                talus_pigs_solution_hold_at(play->solution, me, them);
            status = runs.failed
                         ? talus_fail_memory(ctx, "the policy")
                         : talus_sink_row(sink, ctx, talus_int(me), talus_int(them),
                                          talus_real(win), talus_int(hold_at), roll_at);
        }
    }
    talus_buffer_clear(&runs);
    return status;
}

static void offer_whole_policy(talus_report *report, const talus_call *call, duel *play)
{
    static const talus_column positions[] = {{"me", "Mine"},
                                             {"them", "Theirs"},
                                             {"turn", "Turn"},
                                             {"action", "Action"},
                                             {"win_if_roll", "Win if roll"},
                                             {"win_if_hold", "Win if hold"}};
    if (play->goal <= MOST_POLICY_GOAL) {
        talus_pigs_offer_policy(report, call, positions, TALUS_COUNT(positions),
                                send_positions, play);
    }
    static const talus_column turns[] = {{"me", "Mine"},
                                         {"them", "Theirs"},
                                         {"win", "Winning chance"},
                                         {"hold_at", "First hold"},
                                         {"roll_at", "Roll at"}};
    talus_report_table *table = talus_report_add_table(
        report, "turns", "The turn at each pair of scores", turns, TALUS_COUNT(turns));
    table->stream = send_turns;
    table->state = play;
    table->on_request = true;
}

static talus_status draw_rivals(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const talus_pigs_rivals *rivals = state;
    talus_xy points[TALUS_PIGS_MAX_RIVALS];
    for (unsigned i = 0; i < rivals->count; i++) {
        points[i] = (talus_xy){rivals->lowest + i, 1 - rivals->matches[i].wins};
    }
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){"Always hold at", rivals->lowest - 1,
                     rivals->lowest + rivals->count - 1, .whole = true},
        (talus_axis){"Games won against optimal play", 0, 0.5, .percent = true});
    talus_chart_line(&chart, points, rivals->count, (talus_pen){.stroke = TALUS_BLUE});
    const talus_xy best = points[rivals->strongest - rivals->lowest];
    talus_chart_dot(&chart, best.x, best.y, TALUS_RED);
    talus_chart_legend(&chart,
                       talus_arena_printf(scene->arena, "The best, %u, wins %.1f%%",
                                          rivals->strongest, 100 * best.y),
                       TALUS_RED);
    return TALUS_OK;
}

static void add_rivals(talus_report *report, const talus_pigs_rivals *rivals,
                       unsigned most_points)
{
    static const talus_column columns[] = {{"hold_at", "Always hold at"},
                                           {"wins_going_first", "Going first"},
                                           {"wins_going_second", "Going second"},
                                           {"wins", "Overall"},
                                           {"remark", ""}};
    static const char *const remarks[] = {"the usual rule of thumb", "most points a turn",
                                          "the best fixed threshold",
                                          "the best fixed threshold, and most points"};
    talus_report_table *table = talus_report_add_table(
        report, "thresholds", "How often optimal play beats a fixed threshold", columns,
        TALUS_COUNT(columns));
    for (unsigned i = 0; i < rivals->count; i++) {
        const unsigned hold_at = rivals->lowest + i;
        const int kind = 2 * (hold_at == rivals->strongest) + (hold_at == most_points);
        const talus_pigs_comparison *match = &rivals->matches[i];
        if (kind > 0 || hold_at == FOLK_THRESHOLD) {
            talus_add_row(table, talus_int(hold_at),
                          talus_percent(match->wins_going_first, 2),
                          talus_percent(match->wins_going_second, 2),
                          talus_percent(match->wins, 2), talus_text(remarks[kind]));
        }
    }
}

static talus_status report_gain(talus_report *report, duel *play, talus_ctx *ctx)
{
    talus_pigs_rivals *rivals = &play->rivals;
    const talus_status status = talus_pigs_try_thresholds(rivals, play->solution, ctx);
    if (status == TALUS_ERR_LIMIT) {
        talus_report_note(report, "Fixed thresholds were not compared: %s.",
                          ctx->message);
        return TALUS_OK;
    }
    if (status != TALUS_OK) {
        return status;
    }
    add_rivals(report, rivals,
               talus_pigs_best_threshold(talus_pigs_solution_game(play->solution)));
    const double wins = rivals->matches[rivals->strongest - rivals->lowest].wins;
    const double gain = fmax(0, wins - 0.5);
    talus_report_note(report,
                      "Optimal play gains %.2f wins in 100 games over always holding at "
                      "%u, the best of the thresholds from %u to %u.",
                      100 * gain, rivals->strongest, rivals->lowest,
                      rivals->lowest + rivals->count - 1);
    talus_report_fact(report, "best_fixed_threshold", NULL, talus_int(rivals->strongest));
    talus_report_fact(report, "gain", NULL, talus_real(gain));
    talus_report_plot_later(report, "thresholds", "Fixed thresholds against optimal play",
                            draw_rivals, rivals);
    return TALUS_OK;
}

static void report_policy(talus_report *report, duel *play)
{
    const talus_pigs_game *game = talus_pigs_solution_game(play->solution);
    const double wins = talus_pigs_solution_win(play->solution, 0, 0);
    const unsigned opening = talus_pigs_solution_hold_at(play->solution, 0, 0);
    talus_report_answer(
        report, "%s; with best play the first player wins %s.",
        opening < play->goal
            ? talus_arena_printf(&report->arena, "At the start, hold at %u", opening)
            : "From the start, roll until you win",
        talus_pigs_chance_words(report, wins));
    talus_report_fact(report, "first_player_wins", NULL, talus_real(wins));
    talus_report_fact(report, "opening_hold", NULL, talus_int(opening));
    talus_pigs_show_thresholds(report, talus_pigs_duel_thresholds(play->solution));
    talus_report_note(
        report,
        "The table gives the first total at which to hold. A few higher "
        "totals call for another roll; advice on a position knows them all. "
        "Chances are %s.",
        game->lose_everything > 0 ? "converged to 1e-12" : "exact but for rounding");
    talus_report_plot_later(report, "section",
                            talus_arena_printf(&report->arena,
                                               "Roll or hold when they have %u",
                                               play->section_them),
                            draw_section, play);
}

static talus_status check_export(talus_call *call, unsigned goal, talus_ctx *ctx)
{
    if (talus_arg_given(call, "policy") && goal > MOST_POLICY_GOAL) {
        talus_hint(call, "--table turns --csv gives the same choices in fewer rows.");
        return talus_blame(
            call, "policy",
            talus_fail(ctx, TALUS_ERR_LIMIT, "%s needs a goal of at most %d",
                       talus_arg_title(call, "policy").text, MOST_POLICY_GOAL));
    }
    return TALUS_OK;
}

talus_status talus_pigs_report_duel(talus_report *report, talus_call *call,
                                    const talus_pigs_input *input, talus_ctx *ctx)
{
    duel *play = talus_arena_allocate(&report->arena, 1, sizeof *play);
    if (!play) {
        return talus_fail_memory(ctx, "the policy");
    }
    play->goal = input->game.goal;
    TALUS_TRY(check_export(call, play->goal, ctx));
    TALUS_TRY(
        talus_pigs_read_score(&play->section_them, call, "them", &input->game, ctx));
    TALUS_TRY(talus_pigs_solve_input(&play->solution, report, input, ctx));
    report_policy(report, play);
    offer_whole_policy(report, call, play);
    talus_status status = TALUS_OK;
    if (talus_arg_given(call, "uncertainty")) {
        status = talus_pigs_report_uncertainty(report, call, input, play->solution, ctx);
    }
    return status == TALUS_OK ? report_gain(report, play, ctx) : status;
}

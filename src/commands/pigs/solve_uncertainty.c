/* `pigs solve --uncertainty`. */
#include "commands/pigs/policy.h"

#include "base/text.h"

enum {
    MOST_MATCHES = 200 /* each costs several solves, and their mean settles sooner */
};

typedef struct {
    const talus_pigs_solution *solution;
    talus_pigs_uncertainty *uncertainty;
    unsigned goal;
} doubts;

/* Marks the turn totals at which the advice could flip, and returns their number. */
static unsigned find_flips(bool *flips, const doubts *known, unsigned me, unsigned them)
{
    unsigned count = 0;
    for (unsigned turn = 0; me + turn < known->goal; turn++) {
        const talus_pigs_position position = {.me = me, .them = them, .turn = turn};
        flips[turn] =
            talus_pigs_flip_chance(known->uncertainty, position) >= TALUS_PIGS_FLIP_SHARE;
        count += flips[turn];
    }
    return count;
}

static unsigned count_flips(const void *known, unsigned me, unsigned them)
{
    bool flips[TALUS_PIGS_MAX_UNCERTAIN_GOAL];
    return find_flips(flips, known, me, them);
}

static talus_status draw_doubt(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const doubts *known = state;
    const talus_pigs_grid grid = {known->goal, count_flips, known, "their score"};
    talus_pigs_draw_map(scene, &grid, "Turn totals in doubt:", "No doubt");
    return TALUS_OK;
}

static talus_status send_flips(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const doubts *known = state;
    const unsigned goal = known->goal;
    talus_status status = TALUS_OK;
    for (unsigned i = 0; status == TALUS_OK && i < goal * goal * goal; i++) {
        const talus_pigs_position at = {i / goal / goal, i / goal % goal, i % goal, 0};
        const double chance = talus_pigs_flip_chance(known->uncertainty, at);
        if (chance >= TALUS_PIGS_FLIP_SHARE) {
            const bool rolls = talus_pigs_solution_rolls(known->solution, at);
            status = talus_sink_row(
                sink, ctx, talus_int(at.me), talus_int(at.them), talus_int(at.turn),
                talus_text(rolls ? "roll" : "hold"), talus_percent(chance, 1));
        }
    }
    return status;
}

static void add_flips(talus_report *report, doubts *known)
{
    static const talus_column some[] = {{"me", "Mine"},
                                        {"them", "Theirs"},
                                        {"hold_at", "Hold at"},
                                        {"in_doubt", "Turn totals in doubt"}};
    talus_report_table *table = talus_report_add_table(
        report, "doubts", "Where the advice could flip", some, TALUS_COUNT(some));
    const unsigned step = (known->goal + 3) / 4;
    talus_buffer runs = {0};
    for (unsigned me = 0; me < known->goal && me < 3 * step; me += step) {
        for (unsigned them = 0; them < known->goal && them < 3 * step; them += step) {
            bool flips[TALUS_PIGS_MAX_UNCERTAIN_GOAL];
            const unsigned count = find_flips(flips, known, me, them);
            talus_add_row(
                table, talus_int(me), talus_int(them),
                talus_int(talus_pigs_solution_hold_at(known->solution, me, them)),
                count > 0 ? talus_pigs_runs(&runs, flips, known->goal - me)
                          : talus_text("none"));
        }
    }
    report->arena.failed |= runs.failed;
    talus_buffer_clear(&runs);

    static const talus_column all[] = {{"me", "Mine"},
                                       {"them", "Theirs"},
                                       {"turn", "Turn"},
                                       {"action", "Advice"},
                                       {"flip_chance", "Chance it is wrong"}};
    table = talus_report_add_table(report, "flips", "Every position in doubt", all,
                                   TALUS_COUNT(all));
    table->stream = send_flips;
    table->state = known;
    table->on_request = true;
    talus_report_plot_later(report, "doubt", "Where more data could change the advice",
                            draw_doubt, known);
}

static void add_intervals(talus_report *report, const doubts *known,
                          const talus_pigs_regret *regret)
{
    static const talus_column columns[] = {{"name", NULL},
                                           {"quantity", ""},
                                           {"estimate", "Estimate"},
                                           {"low", "Low"},
                                           {"high", "High"}};
    talus_report_table *table = talus_report_add_table(
        report, "intervals", "How sure the advice is (95% credible intervals)", columns,
        TALUS_COUNT(columns));
    const talus_pigs_uncertainty *found = known->uncertainty;
    const talus_pigs_solution *solution = known->solution;
    talus_add_row(table, talus_text("first_player_wins"), talus_text("First player wins"),
                  talus_percent(talus_pigs_solution_win(solution, 0, 0), 2),
                  talus_percent(found->first_player_wins.low, 2),
                  talus_percent(found->first_player_wins.high, 2));
    talus_add_row(table, talus_text("opening_hold"), talus_text("Hold at the start"),
                  talus_int(talus_pigs_solution_hold_at(solution, 0, 0)),
                  talus_int((int64_t)found->opening_hold.low),
                  talus_int((int64_t)found->opening_hold.high));
    talus_add_row(
        table, talus_text("hold_at"), talus_text("Threshold for most points"),
        talus_int(talus_pigs_best_threshold(talus_pigs_solution_game(solution))),
        talus_int((int64_t)found->threshold.low),
        talus_int((int64_t)found->threshold.high));
    talus_add_row(table, talus_text("chance_lost"),
                  talus_text("Chance lost for lack of data"),
                  talus_percent(regret->mean, 3), talus_percent(regret->range.low, 3),
                  talus_percent(regret->range.high, 3));
}

talus_status talus_pigs_report_uncertainty(talus_report *report, talus_call *call,
                                           const talus_pigs_input *input,
                                           const talus_pigs_solution *solution,
                                           talus_ctx *ctx)
{
    doubts *known = talus_arena_allocate(&report->arena, 1, sizeof *known);
    if (!known) {
        return talus_fail_memory(ctx, "the draws");
    }
    *known = (doubts){.solution = solution, .goal = input->game.goal};
    talus_pigs_draws draws = {.estimate = &input->estimate};
    talus_status status = talus_pigs_read_uncertainty(&known->uncertainty, &draws, call,
                                                      report, solution, ctx);
    talus_pigs_draws matches = draws;
    matches.count = draws.count < MOST_MATCHES ? draws.count : MOST_MATCHES;
    talus_pigs_regret regret;
    TALUS_THEN(status, talus_pigs_measure_regret(&regret, solution, matches, ctx));
    if (status != TALUS_OK) {
        return status;
    }
    const talus_pigs_uncertainty *found = known->uncertainty;
    add_intervals(report, known, &regret);
    add_flips(report, known);
    talus_report_note(
        report,
        "The game was solved again for %s sets of chances that fit the tally. In "
        "%s "
        "of the %s positions with a choice, at least 2.5%% of them advise the opposite. "
        "The chance lost is how far this advice falls short "
        "of "
        "50%% against someone who knows the true chances, averaged over %zu draws.",
        talus_count_format(draws.count).text, talus_count_format(found->flips).text,
        talus_count_format(found->decisions).text, matches.count);
    talus_report_hint(report, "--table flips lists the positions in doubt.");
    talus_report_fact(report, "draws", NULL, talus_int((int64_t)draws.count));
    talus_report_fact(report, "decisions", NULL, talus_int((int64_t)found->decisions));
    talus_report_fact(report, "decisions_in_doubt", NULL,
                      talus_int((int64_t)found->flips));
    talus_report_fact(report, "chance_lost", NULL, talus_real(regret.mean));
    return TALUS_OK;
}

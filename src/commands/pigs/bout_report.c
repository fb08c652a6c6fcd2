/* A game in words and tables: where it stands, and what each decision cost. */
#include <math.h>

#include "commands/pigs/bout.h"
#include "commands/pigs/charts.h"
#include "commands/pigs/review.h"

static const char *const effect_names[] = {[TALUS_PIGS_SCORE] = "score",
                                           [TALUS_PIGS_BUST] = "bust",
                                           [TALUS_PIGS_LOSE_EVERYTHING] =
                                               "lose_everything",
                                           [TALUS_PIGS_REROLL] = "reroll"};

static const char *face_words(talus_report *report, const talus_pigs_rules *rules,
                              const talus_pigs_move *move)
{
    const talus_pigs_face *first = &rules->faces[move->faces[0]];
    const char *words = first->title;
    for (size_t die = 1; die < rules->dice && !first->together; die++) {
        words = talus_arena_printf(&report->arena, "%s%s%s", words,
                                   die + 1 < rules->dice ? ", " : " and ",
                                   rules->faces[move->faces[die]].title);
    }
    return words;
}

const char *talus_pigs_step_words(talus_report *report, const talus_pigs_bout *bout,
                                  size_t index)
{
    talus_arena *arena = &report->arena;
    const talus_pigs_rules *rules = bout->state.rules;
    const talus_pigs_step *step = &bout->steps[index];
    const talus_pigs_state *after = talus_pigs_bout_after(bout, index);
    const char *name = bout->names[step->before.mover];
    const unsigned score = after->scores[step->before.mover];
    if (step->move.holds) {
        return talus_arena_printf(arena, "%s: hold, and bank %u to make %u.", name,
                                  step->before.turn, score);
    }
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, step->move.faces);
    const char *result =
        after->is_over    ? talus_arena_printf(arena, ", and %u wins", score)
        : after->turn > 0 ? talus_arena_printf(arena, "; %u in hand", after->turn)
                          : "";
    return talus_arena_printf(arena, "%s: %s. %s%s.", name,
                              face_words(report, rules, &step->move),
                              talus_pigs_outcome_title(report, rules, outcome), result);
}

const char *talus_pigs_score_words(talus_report *report, const talus_pigs_bout *bout)
{
    const char *words = "";
    for (unsigned seat = 0; seat < bout->state.seats; seat++) {
        words =
            talus_arena_printf(&report->arena, "%s%s%s %u", words, seat > 0 ? ", " : "",
                               bout->names[seat], bout->state.scores[seat]);
    }
    return words;
}

static void add_event(talus_report_table *table, talus_report *report,
                      const talus_pigs_bout *bout, size_t index)
{
    const talus_pigs_rules *rules = bout->state.rules;
    const talus_pigs_step *step = &bout->steps[index];
    const talus_pigs_state *after = talus_pigs_bout_after(bout, index);
    const bool holds = step->move.holds;
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, step->move.faces);
    talus_value faces[TALUS_PIGS_MAX_DICE];
    for (size_t die = 0; die < rules->dice; die++) {
        faces[die] = talus_text(rules->faces[step->move.faces[die]].name);
    }
    talus_add_row(table, talus_int(step->before.mover),
                  talus_text(holds ? "hold" : "roll"),
                  talus_list(faces, holds ? 0 : rules->dice),
                  talus_text(holds ? NULL : effect_names[outcome.effect]),
                  talus_int(holds ? step->before.turn : outcome.points),
                  talus_int(after->turn), talus_int(after->scores[step->before.mover]),
                  talus_text(talus_pigs_step_words(report, bout, index)));
}

static void add_events(talus_report *report, const talus_pigs_bout *bout)
{
    static const talus_column columns[] = {
        {"seat", NULL},   {"action", NULL}, {"faces", NULL}, {"effect", NULL},
        {"points", NULL}, {"turn", NULL},   {"score", NULL}, {"text", "Move"}};
    talus_report_table *table =
        talus_report_add_table(report, "events", NULL, columns, TALUS_COUNT(columns));
    talus_pigs_counts counts = {0};
    for (size_t index = 0; index < bout->step_count; index++) {
        add_event(table, report, bout, index);
        if (!bout->steps[index].move.holds) {
            talus_pigs_count_roll(&counts, bout->state.rules,
                                  bout->steps[index].move.faces, 1);
        }
    }
    if (bout->step_count > 0) {
        talus_pigs_show_counts(report, bout->state.rules, &counts);
    }
}

/* A turn's first roll is no choice, and nor is a roll that only repeats a reroll. */
static bool is_decision(const talus_pigs_bout *bout, size_t index)
{
    const talus_pigs_step *step = &bout->steps[index];
    return step->before.turn > 0 &&
           (step->move.holds || step[-1].before.turn != step->before.turn);
}

typedef struct {
    const talus_pigs_solution *solution;
    double costs[TALUS_PIGS_MAX_SEATS];
    talus_report_table *decisions;
    talus_xy *chances; /* of the first seat, before each move and after the last */
} review;

static talus_status review_step(review *found, const talus_pigs_bout *bout, size_t index,
                                talus_ctx *ctx)
{
    const talus_pigs_state *state =
        index < bout->step_count ? &bout->steps[index].before : &bout->state;
    const talus_pigs_position position = talus_pigs_state_position(state);
    talus_pigs_advice advice = {.roll = true, .win_if_roll = 1};
    const talus_status status =
        state->is_over ? TALUS_OK
                       : talus_pigs_advise(&advice, found->solution, position, ctx);
    const double best = advice.roll ? advice.win_if_roll : advice.win_if_hold;
    found->chances[index] =
        (talus_xy){(double)index, state->mover == 0 ? best : 1 - best};
    if (status == TALUS_OK && index < bout->step_count && is_decision(bout, index)) {
        const bool holds = bout->steps[index].move.holds;
        const double cost =
            fmax(0, best - (holds ? advice.win_if_hold : advice.win_if_roll));
        found->costs[state->mover] += cost;
        talus_pigs_add_decision(
            found->decisions,
            &(talus_pigs_decision){index, state->mover, bout->names[state->mover],
                                   position.me, position.them, position.turn,
                                   holds ? "hold" : "roll", advice.roll ? "roll" : "hold",
                                   talus_percent(cost, 2)});
    }
    return status == TALUS_OK ? talus_poll(ctx) : status;
}

static talus_status add_review(review *found, talus_report *report,
                               const talus_pigs_bout *bout, talus_ctx *ctx)
{
    bool has_decisions = false;
    for (size_t index = 0; index < bout->step_count; index++) {
        has_decisions = has_decisions || is_decision(bout, index);
    }
    found->decisions = talus_pigs_add_decisions(
        report, has_decisions ? "Each decision, against best play" : NULL, "Chance lost",
        true, true);
    found->chances = talus_arena_allocate(&report->arena, bout->step_count + 1,
                                          sizeof *found->chances);
    talus_status status = found->chances ? TALUS_OK : talus_fail_memory(ctx, "the game");
    for (size_t index = 0; index <= bout->step_count && status == TALUS_OK; index++) {
        status = review_step(found, bout, index, ctx);
    }
    if (status == TALUS_OK) {
        talus_pigs_plot_course(report, bout->names[0], "the chance of winning",
                               (talus_axis){.max = 1, .percent = true}, found->chances,
                               bout->step_count + 1);
    }
    return status;
}

static talus_status add_standing(talus_report *report, const talus_pigs_sitting *sitting,
                                 talus_ctx *ctx)
{
    const talus_pigs_bout *bout = sitting->bout;
    const talus_pigs_state *state = &bout->state;
    const char *name = bout->names[state->mover];
    const char *scores = talus_pigs_score_words(report, bout);
    talus_pigs_advice advice = {.win_if_roll = NAN, .win_if_hold = NAN};
    talus_status status = TALUS_OK;
    if (state->is_over) {
        talus_report_answer(report, "%s won: %s.", name, scores);
    } else {
        talus_report_answer(report, "%s to play, with %u in hand: %s.", name, state->turn,
                            scores);
        status = talus_pigs_advise(&advice, sitting->solution,
                                   talus_pigs_state_position(state), ctx);
    }
    const bool has_choice = state->turn > 0 && bout->is_person[state->mover];
    const bool is_duel = state->seats == 2;
    talus_pigs_add_progress(report, state->is_over, talus_int(state->mover), state->mover,
                            state->turn, bout->setup.is_simulated);
    talus_report_fact(report, "may_hold", NULL, talus_bool(has_choice));
    talus_report_fact(report, "action", NULL,
                      talus_text(state->is_over ? NULL
                                 : advice.roll  ? "roll"
                                                : "hold"));
    talus_report_fact(report, "win_if_roll", NULL,
                      talus_real(is_duel ? advice.win_if_roll : NAN));
    talus_report_fact(report, "win_if_hold", NULL,
                      talus_real(is_duel && state->turn > 0 ? advice.win_if_hold : NAN));
    return status;
}

talus_status talus_pigs_report_bout(talus_report *report,
                                    const talus_pigs_sitting *sitting, talus_ctx *ctx)
{
    const talus_pigs_bout *bout = sitting->bout;
    const bool is_duel = bout->state.seats == 2;
    const talus_column columns[] = {
        {"name", "Player"},
        {"is_person", NULL},
        {"score", "Score"},
        {"chance_lost", is_duel ? "Chance lost by decisions" : NULL}};
    talus_status status = add_standing(report, sitting, ctx);
    talus_report_table *players = talus_report_add_table(report, "players", "Scores",
                                                         columns, TALUS_COUNT(columns));
    add_events(report, bout);
    review found = {.solution = sitting->solution};
    if (status == TALUS_OK && is_duel) {
        status = add_review(&found, report, bout, ctx);
    }
    for (unsigned seat = 0; seat < bout->state.seats; seat++) {
        talus_add_row(players, talus_text(bout->names[seat]),
                      talus_bool(bout->is_person[seat]),
                      talus_int(bout->state.scores[seat]),
                      is_duel ? talus_percent(found.costs[seat], 2) : talus_none());
    }
    if (!is_duel) {
        talus_report_note(
            report, "With more than two players, strategies and advice play against "
                    "the leading opponent, and decisions are not costed.");
    }
    talus_pigs_input_describe(report, &sitting->input);
    return status;
}

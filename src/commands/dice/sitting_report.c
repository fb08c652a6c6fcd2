/* A game in tables: what lies on the table, each move, and what each decision gave up. */
#include <math.h>

#include "commands/dice/sitting.h"
#include "commands/pigs/review.h"

static void give_answer(const talus_dice_sitting *sitting)
{
    talus_report *report = sitting->report;
    const talus_dice_state *state = &sitting->bout.state;
    const talus_dice_standing *standing = &state->standing;
    const char *scores = talus_dice_score_words(sitting);
    const bool has_winner = state->seats == 2 && standing->winner != TALUS_DICE_TIED;
    if (!standing->is_over) {
        talus_report_answer(report, "%s: %s.", talus_dice_turn_words(sitting), scores);
    } else if (state->seats == 2) {
        talus_report_answer(report, "%s%s: %s.",
                            has_winner ? sitting->names[standing->winner] : "A tie",
                            has_winner ? " won" : "", scores);
    } else {
        talus_report_answer(report, "The game is over after %u turn%s: %s.",
                            (unsigned)standing->round, talus_plural(standing->round),
                            scores);
    }
    talus_pigs_add_progress(report, standing->is_over,
                            has_winner ? talus_int(standing->winner) : talus_none(),
                            standing->mover, state->turn, sitting->bout.is_simulated);
}

static talus_value titles_of(talus_value *items, const talus_dice_rules *rules,
                             const uint8_t *faces, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        items[i] = talus_text(rules->die->faces[faces[i]].title);
    }
    return talus_list(items, count);
}

/* What a page needs to draw the table, and to offer real dice. */
static void add_table_top(const talus_dice_sitting *sitting)
{
    static const talus_column colour_columns[] = {
        {"colour", NULL}, {"cup", NULL}, {"again", NULL}, {"strikes", NULL}};
    talus_report *report = sitting->report;
    const talus_dice_state *state = &sitting->bout.state;
    const talus_dice_rules *rules = state->rules;
    talus_value items[TALUS_PIGS_MAX_FACES];
    talus_report_fact(report, "throw_due", NULL, talus_bool(state->throw_due));
    talus_report_fact(report, "dice", NULL, talus_int(state->dice));
    talus_report_fact(report, "round", NULL, talus_int(state->standing.round + 1));
    talus_report_fact(report, "shown", NULL,
                      titles_of(items, rules, state->shown, state->shown_count));
    talus_report_fact(report, "rolls_left", NULL,
                      rules->box_count
                          ? talus_int(rules->game.rolls - (int64_t)state->rolls)
                          : talus_none());
    talus_report_fact(
        report, "advice", NULL,
        talus_text(sitting->bout.advice.count > 0
                       ? talus_dice_advice_words(report, state, &sitting->bout.advice)
                       : NULL));
    for (size_t face = 0; face < rules->die->face_count; face++) {
        items[face] = talus_text(rules->die->faces[face].title);
    }
    talus_report_fact(report, "faces", NULL, talus_list(items, rules->die->face_count));
    size_t wholes = 0;
    for (size_t face = 0; face < rules->die->face_count; face++) {
        items[wholes] = items[face];
        wholes += rules->die->faces[face].together;
    }
    talus_report_fact(report, "whole_rolls", NULL, talus_list(items, wholes));
    talus_report_fact(
        report, "task", NULL,
        talus_text(state->standing.is_over ? NULL : talus_dice_turn_words(sitting)));
    talus_report_table *bag = talus_report_add_table(report, "bag", NULL, colour_columns,
                                                     TALUS_COUNT(colour_columns));
    for (size_t colour = 0; colour < rules->colour_count; colour++) {
        talus_add_row(
            bag, talus_text(rules->colours[colour]), talus_int(state->bag.cup[colour]),
            talus_int(state->bag.hand[colour]), talus_int(state->bag.struck[colour]));
    }
}

/* Each box with its points, or each tile with its number once it is shut. */
static void add_sheets(const talus_dice_sitting *sitting)
{
    const talus_dice_bout *bout = &sitting->bout;
    const talus_dice_rules *rules = bout->state.rules;
    const size_t count = rules->box_count + (size_t)rules->game.tiles;
    const talus_column columns[] = {{"name", rules->box_count ? "Box" : "Tile"},
                                    {"first", sitting->names[0]},
                                    {"second", sitting->names[1]}};
    talus_report_table *table = talus_report_add_table(
        sitting->report, "sheet", rules->box_count ? "The sheet" : NULL, columns,
        TALUS_COUNT(columns));
    for (size_t place = 0; place < count; place++) {
        talus_value points[2];
        for (size_t seat = 0; seat < 2; seat++) {
            points[seat] = bout->state.sheets[seat].used >> place & 1
                               ? talus_int((int64_t)place + 1)
                               : talus_none();
        }
        for (const talus_dice_move *move = bout->moves;
             move && move < bout->moves + bout->move_count; move++) {
            if (!move->is_throw && move->choice.action == TALUS_DICE_FILL &&
                move->choice.what == place) {
                points[move->before.standing.mover] =
                    talus_int(talus_dice_choice_points(&move->before, move->choice));
            }
        }
        talus_add_row(table,
                      rules->box_count
                          ? talus_text(rules->boxes[place])
                          : talus_report_text(sitting->report, "%zu", place + 1),
                      points[0], points[1]);
    }
}

static void add_events(const talus_dice_sitting *sitting)
{
    static const talus_column columns[] = {{"seat", NULL},
                                           {"typed", NULL},
                                           {"faces", NULL},
                                           {"colours", NULL},
                                           {"text", "Move"}};
    const talus_dice_bout *bout = &sitting->bout;
    const talus_dice_rules *rules = bout->state.rules;
    talus_report_table *table = talus_report_add_table(sitting->report, "events", NULL,
                                                       columns, TALUS_COUNT(columns));
    for (size_t index = 0; index < talus_dice_moves_shown(sitting); index++) {
        const talus_dice_move *move = &bout->moves[index];
        const size_t count = move->is_throw ? move->thrown.count : 0;
        talus_value faces[TALUS_DICE_MAX_THROWN];
        talus_value colours[TALUS_DICE_MAX_HAND];
        for (size_t die = 0; rules->colour_count > 0 && die < count; die++) {
            colours[die] = talus_text(rules->colours[move->thrown.colours[die]]);
        }
        talus_add_row(table, talus_int(move->before.standing.mover),
                      talus_bool(move->was_typed),
                      titles_of(faces, rules, move->thrown.faces, count),
                      talus_list(colours, rules->colour_count > 0 ? count : 0),
                      talus_text(talus_dice_move_words(sitting, index)));
    }
}

static void add_review(const talus_dice_sitting *sitting)
{
    talus_report *report = sitting->report;
    const talus_dice_bout *bout = &sitting->bout;
    const talus_dice_rules *rules = bout->state.rules;
    const size_t count = talus_dice_moves_shown(sitting);
    double losses[2] = {0};
    for (size_t index = 0; index < count; index++) {
        losses[bout->moves[index].before.standing.mover] += bout->moves[index].loss;
    }
    static const talus_column columns[] = {
        {"name", "Player"}, {"is_person", NULL}, {"score", "Score"},
        {"busts", NULL},    {"seated", NULL},    {"loss", "Given up by decisions"}};
    talus_report_table *players = talus_report_add_table(report, "players", "Scores",
                                                         columns, TALUS_COUNT(columns));
    for (unsigned seat = 0; seat < bout->state.seats; seat++) {
        talus_add_row(players, talus_text(sitting->names[seat]),
                      talus_bool(!bout->strategies[seat]),
                      talus_int(bout->state.standing.scores[seat]),
                      talus_int(bout->state.standing.busts[seat]),
                      talus_bool(bout->state.seated >> seat & 1),
                      talus_dice_figure(rules, losses[seat]));
    }
    const double least = 1e-9;
    talus_report_table *decisions = talus_pigs_add_decisions(
        report,
        losses[0] + losses[1] > least
            ? "Decisions that best play would have made otherwise"
            : NULL,
        "Gave up", rules->game.players == 2, talus_dice_pushes_luck(rules));
    for (size_t index = 0; index < count; index++) {
        const talus_dice_move *move = &bout->moves[index];
        const talus_dice_standing *at = &move->before.standing;
        if (move->loss > least) {
            talus_pigs_add_decision(
                decisions,
                &(talus_pigs_decision){
                    index, at->mover, sitting->names[at->mover], at->scores[at->mover],
                    at->scores[!at->mover], move->before.turn,
                    talus_dice_choice_format(&move->before, move->choice).text,
                    talus_dice_choice_format(&move->before, move->best).text,
                    talus_dice_figure(rules, move->loss)});
        }
    }
}

static talus_status plot_course(const talus_dice_sitting *sitting, talus_ctx *ctx)
{
    const talus_dice_bout *bout = &sitting->bout;
    const talus_dice_rules *rules = bout->state.rules;
    talus_xy *points = talus_arena_allocate(&sitting->report->arena, bout->move_count + 1,
                                            sizeof *points);
    if (!points) {
        return talus_fail_memory(ctx, "the game");
    }
    const bool is_chance = talus_dice_is_chance(rules);
    talus_axis axis = {.max = 1, .percent = is_chance};
    /* The line ends at the first player's result, whoever moved last. */
    talus_dice_state now = bout->state;
    talus_dice_advice last = bout->advice;
    if (now.standing.is_over && now.standing.mover != 0) {
        now.standing.mover = 0;
        TALUS_TRY(talus_dice_advise(&last, bout->adviser, &now, ctx));
    }
    size_t count = 0;
    for (size_t index = 0; index <= bout->move_count; index++) {
        const bool is_now = index == bout->move_count;
        const unsigned mover =
            (is_now ? &now : &bout->moves[index].before)->standing.mover;
        const double value = is_now ? last.value : bout->moves[index].value;
        if ((mover == 0 || rules->game.players == 2) && value < 1e18) {
            points[count++] = (talus_xy){(double)index, mover == 0 ? value : 1 - value};
            axis.max = is_chance ? 1 : fmax(axis.max, value * 1.1);
            axis.min = fmin(axis.min, value);
        }
    }
    talus_pigs_plot_course(sitting->report, sitting->names[0],
                           is_chance ? "the chance of success" : "the result to expect",
                           axis, points, count);
    return TALUS_OK;
}

talus_status talus_dice_report_sitting(const talus_dice_sitting *sitting, talus_ctx *ctx)
{
    const talus_dice_bout *bout = &sitting->bout;
    give_answer(sitting);
    talus_dice_add_choices(sitting->report, "Every choice, best first", &sitting->input,
                           &bout->state, &bout->advice);
    add_table_top(sitting);
    add_sheets(sitting);
    add_events(sitting);
    add_review(sitting);
    TALUS_TRY(plot_course(sitting, ctx));
    if (bout->state.seats == 2 && !talus_dice_pushes_luck(bout->state.rules)) {
        talus_report_note(
            sitting->report,
            "Each plays for their own best result, whatever the other has.%s",
            bout->state.rules->box_count ? "" : " A score is the sum of the tiles shut.");
    }
    talus_dice_input_describe(sitting->report, &sitting->input);
    return TALUS_OK;
}

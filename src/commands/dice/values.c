#include "commands/dice/values.h"

#include <math.h>

#include "base/letters.h"
#include "base/text.h"
#include "commands/pigs/solving.h"

bool talus_dice_is_chance(const talus_dice_rules *rules)
{
    return rules->game.aim == TALUS_DICE_WIN || rules->game.aim == TALUS_DICE_TARGET ||
           rules->game.aim == TALUS_DICE_SHUT;
}

const char *talus_dice_value_label(const talus_dice_rules *rules)
{
    static const char *const labels[] = {
        "Chance to win",  "Final score", "Turns needed", "Chance in time",
        "Chance to shut", "Sum left",    "Number left"};
    return talus_dice_has_no_end(rules) ? "Points a turn" : labels[rules->game.aim];
}

/* A choice can risk leaving an exact goal out of reach for ever. */
static bool is_endless(const talus_dice_rules *rules, double value)
{
    return rules->game.aim == TALUS_DICE_TURNS && value > 1e9;
}

talus_value talus_dice_figure(const talus_dice_rules *rules, double value)
{
    if (is_endless(rules, value)) {
        return talus_none();
    }
    return talus_dice_is_chance(rules) ? talus_percent(value, 3) : talus_fixed(value, 3);
}

const char *talus_dice_value_words(talus_report *report, const talus_dice_rules *rules,
                                   double value)
{
    if (is_endless(rules, value)) {
        return "endless";
    }
    return talus_dice_is_chance(rules)
               ? talus_pigs_chance_words(report, value)
               : talus_arena_printf(&report->arena, "%.2f", value);
}

const char *talus_dice_prospect_words(talus_report *report, const talus_dice_rules *rules,
                                      double value)
{
    static const char *const around[][2] = {{"win", ""},
                                            {"end with", " points on average"},
                                            {"need", " turns on average"},
                                            {"reach the goal in time in", " of games"},
                                            {"shut every tile in", " of games"},
                                            {"leave a sum of", " on average"},
                                            {"leave the number", " on average"},
                                            {"score", " points a turn on average"}};
    const char *const *words =
        around[talus_dice_has_no_end(rules) ? TALUS_COUNT(around) - 1
                                            : (size_t)rules->game.aim];
    return talus_arena_printf(&report->arena, "you %s %s%s", words[0],
                              talus_dice_value_words(report, rules, value), words[1]);
}

static double loss_of(const talus_dice_advice *advice, size_t index)
{
    const double loss = fabs(advice->value - advice->values[index]);
    return loss < 1e-12 ? 0 : loss;
}

void talus_dice_rank_choices(size_t *order, const talus_dice_advice *advice)
{
    for (size_t i = 0; i < advice->count; i++) {
        size_t place = i;
        for (; place > 0 && (i == advice->best ||
                             loss_of(advice, order[place - 1]) > loss_of(advice, i));
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}

const char *talus_dice_advice_words(talus_report *report, const talus_dice_state *state,
                                    const talus_dice_advice *advice)
{
    talus_arena *arena = &report->arena;
    const char *prospect =
        talus_dice_has_no_end(state->rules)
            ? talus_arena_printf(arena, "this turn is worth %.2f points on average",
                                 advice->value)
            : talus_dice_prospect_words(report, state->rules, advice->value);
    if (advice->count == 0) {
        return talus_arena_printf(
            arena, "Roll: there is no choice yet. With best play %s.", prospect);
    }
    if (advice->hold_share > 0) {
        return talus_arena_printf(
            arena,
            "Toss for it: hold with a chance of %s, and else roll. Then %s; "
            "always doing the same could be guessed, and beaten.",
            talus_pigs_chance_words(report, advice->hold_share), prospect);
    }
    size_t order[TALUS_DICE_MAX_CHOICES] = {0};
    talus_dice_rank_choices(order, advice);
    talus_dice_words best =
        talus_dice_choice_format(state, advice->choices[advice->best]);
    best.text[0] = talus_to_upper(best.text[0]);
    if (advice->count == 1) {
        return talus_arena_printf(arena, "%s: there is no other choice. Then %s.",
                                  best.text, prospect);
    }
    return talus_arena_printf(
        arena, "%s: then %s, against %s if you %s.", best.text, prospect,
        talus_dice_value_words(report, state->rules, advice->values[order[1]]),
        talus_dice_choice_format(state, advice->choices[order[1]]).text);
}

/* The chance that the throw which a choice leads to loses the turn. */
static talus_value risk_of(const talus_dice_input *input, const talus_dice_state *state,
                           talus_dice_choice choice)
{
    talus_dice_state after = *state;
    talus_dice_choose(&after, choice);
    const bool is_shared = talus_dice_shares(state->rules);
    const bool throws =
        choice.action == TALUS_DICE_ROLL || choice.action == TALUS_DICE_THROW;
    after.throw_due = true;
    const bool goes_on = after.standing.round == state->standing.round &&
                         (is_shared || after.standing.mover == state->standing.mover);
    return throws && goes_on && talus_dice_pushes_luck(state->rules)
               ? talus_percent(talus_dice_risk(input->solver, &after), 1)
               : talus_none();
}

void talus_dice_add_choices(talus_report *report, const char *title,
                            const talus_dice_input *input, const talus_dice_state *state,
                            const talus_dice_advice *advice)
{
    static const char *const actions[] = {"roll", "hold", "throw", "fill", "shut"};
    const talus_dice_rules *rules = state->rules;
    const bool has_points =
        rules->family == TALUS_DICE_SET_ASIDE || rules->family == TALUS_DICE_BOXES;
    const talus_column columns[] = {
        {"move", "Choice"},
        {"action", NULL},
        {"what", NULL},
        {"points", has_points && state->shown_count ? "Points" : NULL},
        {"risk", talus_dice_pushes_luck(rules) ? "Risk" : NULL},
        {"value",
         talus_dice_has_no_end(rules) ? "This turn" : talus_dice_value_label(rules)},
        {"loss", "Gives up"},
        {"best", NULL}};
    const talus_dice_choice best =
        advice->count > 0 ? advice->choices[advice->best] : (talus_dice_choice){0};
    const bool is_over = state->standing.is_over;
    talus_report_fact(report, "action", NULL,
                      talus_text(is_over ? NULL : actions[best.action]));
    talus_report_fact(report, "move", NULL,
                      talus_text(is_over ? NULL
                                 : advice->count > 0
                                     ? talus_dice_choice_format(state, best).text
                                     : "roll"));
    talus_report_fact(report, "value", NULL,
                      talus_real(is_endless(rules, advice->value) ? NAN : advice->value));
    talus_report_fact(report, "hold_share", NULL,
                      advice->hold_share > 0 ? talus_real(advice->hold_share)
                                             : talus_none());
    talus_report_table *table =
        talus_report_add_table(report, "choices", advice->count > 0 ? title : NULL,
                               columns, TALUS_COUNT(columns));
    size_t order[TALUS_DICE_MAX_CHOICES] = {0};
    talus_dice_rank_choices(order, advice);
    for (size_t rank = 0; rank < advice->count; rank++) {
        const talus_dice_choice choice = advice->choices[order[rank]];
        const int32_t points = talus_dice_choice_points(state, choice);
        talus_add_row(table, talus_text(talus_dice_choice_format(state, choice).text),
                      talus_text(actions[choice.action]), talus_int(choice.what),
                      points > 0 || choice.action == TALUS_DICE_FILL ? talus_int(points)
                                                                     : talus_none(),
                      risk_of(input, state, choice),
                      talus_dice_figure(rules, advice->values[order[rank]]),
                      talus_dice_figure(rules, loss_of(advice, order[rank])),
                      talus_bool(loss_of(advice, order[rank]) == 0));
    }
}

void talus_dice_draw_bars(talus_scene *scene, const char *const *names,
                          const char *const *figures, const double *lengths, size_t count)
{
    const double top = 52;
    const double pitch = 38;
    const double margin = 14;
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = fmax(longest, lengths[i]);
    }
    scene->height = top + pitch * (double)count + 8;
    talus_scene_draw_title(scene);
    const int letters = (int)((scene->width - 120) / 7.5);
    for (size_t i = 0; i < count; i++) {
        const double y = top + pitch * (double)i;
        const double share = longest > 0 ? fmax(lengths[i], 0) / longest : 0;
        talus_scene_label(scene, (talus_xy){margin, y + 8},
                          (talus_font){.align = TALUS_ALIGN_LEFT}, "%.*s%s", letters,
                          names[i],
                          talus_text_width(names[i]) > (size_t)letters ? "..." : "");
        talus_scene_label(scene, (talus_xy){scene->width - margin, y + 8},
                          (talus_font){.align = TALUS_ALIGN_RIGHT}, "%s", figures[i]);
        talus_scene_box(
            scene, (talus_xy){margin, y + 19},
            (talus_xy){margin + 2 + (scene->width - 2 * margin - 2) * share, y + 30}, 2,
            (talus_pen){.fill = lengths[i] == longest ? TALUS_BLUE : TALUS_SKY});
    }
}

/* A value means what the rules aim at. These put it in the right words and figures. */
#ifndef TALUS_COMMANDS_DICE_VALUES_H
#define TALUS_COMMANDS_DICE_VALUES_H

#include "commands/dice/input.h"

bool talus_dice_is_chance(const talus_dice_rules *rules);

/* "Chance to win", "Final score" and so on. */
const char *talus_dice_value_label(const talus_dice_rules *rules);

talus_value talus_dice_figure(const talus_dice_rules *rules, double value);

/* "53.06%" or "254.59". */
const char *talus_dice_value_words(talus_report *report, const talus_dice_rules *rules,
                                   double value);

/* "you win 53.06%" or "you end with 254.59 points on average". */
const char *talus_dice_prospect_words(talus_report *report, const talus_dice_rules *rules,
                                      double value);

/* The best choice and what it is worth, as a sentence. */
const char *talus_dice_advice_words(talus_report *report, const talus_dice_state *state,
                                    const talus_dice_advice *advice);

/* The facts `action` and `value`, and the table `choices`, best first. */
void talus_dice_add_choices(talus_report *report, const char *title,
                            const talus_dice_input *input, const talus_dice_state *state,
                            const talus_dice_advice *advice);

/* Sets `order` to the indices of the choices, best first. */
void talus_dice_rank_choices(size_t *order, const talus_dice_advice *advice);

/* A bar for each figure, beside its name. */
void talus_dice_draw_bars(talus_scene *scene, const char *const *names,
                          const char *const *figures, const double *lengths,
                          size_t count);

#endif

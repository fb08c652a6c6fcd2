/* The dice games that a class may play: the built-in ones of `pigs`. */
#ifndef TALUS_SERVE_CLASSROOM_GAMES_H
#define TALUS_SERVE_CLASSROOM_GAMES_H

#include <jansson.h>
#include <talus/pigs.h>

enum {
    TALUS_MOST_CLASS_GAMES = 16,
    TALUS_MOST_CLASS_DICE = 2
};

typedef struct {
    const char *name;
    talus_pigs_rules *rules;
    json_t *description; /* all that a phone needs to keep the score with no signal */
} talus_class_game;

/* Ended by one with no name. */
typedef struct {
    talus_class_game all[TALUS_MOST_CLASS_GAMES + 1];
} talus_class_games;

/* `games` starts zeroed. Clear it whatever the status. */
TALUS_MUST_CHECK talus_status talus_class_games_load(talus_class_games *games,
                                                     talus_ctx *ctx);
void talus_class_games_clear(talus_class_games *games);

/* NULL if there is none. */
const talus_class_game *talus_class_game_named(const talus_class_games *games,
                                               const char *name);

/* "pig1,pig2", "die1,die2" or "die1": the headings of a roll in a tally. */
const char *talus_dice_headings(const talus_pigs_rules *rules);

/* "points", "bust", "lose_everything" or "reroll" */
const char *talus_effect_word(talus_pigs_effect effect);

#endif

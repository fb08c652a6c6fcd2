/* The rules of a dice game with choices, read from a rule file (docs/rule-files.md). */
#ifndef TALUS_DICE_RULES_H
#define TALUS_DICE_RULES_H

#include <talus/pigs/estimate.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_DICE_MAX_THROWN 64 /* dice in one throw, where a player picks how many */
#define TALUS_DICE_MAX_HAND 8    /* dice in one throw, in any other game */
#define TALUS_DICE_MAX_BOXES 18
#define TALUS_DICE_MAX_TILES 16
#define TALUS_DICE_MAX_COLOURS 4
#define TALUS_DICE_MAX_ROUNDS 100
#define TALUS_DICE_MAX_SCORE 1000000

/* What a player chooses. The first four push their luck: a bad throw loses the turn. */
typedef enum {
    TALUS_DICE_ROLL_OR_HOLD,
    TALUS_DICE_HOW_MANY,  /* dice to throw, once */
    TALUS_DICE_SET_ASIDE, /* scoring groups, and then roll the rest or hold */
    TALUS_DICE_BAG,       /* roll or hold, with dice drawn blind */
    TALUS_DICE_BOXES,     /* dice to keep, and a box to fill */
    TALUS_DICE_TILES      /* tiles to shut */
} talus_dice_family;

typedef enum {
    TALUS_DICE_NOW,
    TALUS_DICE_LAST_TURN,
    TALUS_DICE_FINISH_ROUND,
    TALUS_DICE_EXACT
} talus_dice_ending;

typedef enum {
    TALUS_DICE_WIN,
    TALUS_DICE_POINTS, /* with no rounds: the most a turn, in the long run */
    TALUS_DICE_TURNS,
    TALUS_DICE_TARGET, /* the goal, within the rounds */
    TALUS_DICE_SHUT,
    TALUS_DICE_LEAST_SUM,
    TALUS_DICE_LEAST_DIGITS
} talus_dice_aim;

typedef enum {
    TALUS_DICE_TIE_HALF,
    TALUS_DICE_TIE_LEADER, /* whoever reached the goal first wins it */
    TALUS_DICE_TIE_PLAY_ON
} talus_dice_tie;

/* The numbers and words of [game], with the defaults filled in. A word is its index. */
typedef struct {
    int32_t dice;
    int32_t fewest_dice; /* below `dice` where a player picks how many */
    int32_t players;
    int32_t goal;   /* 0 where none counts */
    int32_t rounds; /* 0 in a race */
    int32_t ending; /* talus_dice_ending */
    int32_t aim;    /* talus_dice_aim */
    int32_t tie;    /* talus_dice_tie */
    int32_t min_bank;
    int32_t shared;
    int32_t safe_first_roll;
    int32_t bust_points;
    int32_t penalty;
    int32_t penalty_after; /* busts running; 1 with no penalty */
    int32_t lowest_score;
    int32_t strikes;
    int32_t refills_early;
    int32_t rolls;
    int32_t bonus;
    int32_t bonus_at;
    int32_t extra;
    int32_t joker; /* none, free, forced */
    int32_t tiles;
    int32_t most_tiles;
    int32_t one_die;      /* never, may, must */
    int32_t one_die_when; /* by the open tiles' total, or by the highest of them */
} talus_dice_settings;

/* Made only by the library, and to be read only. Threads may share one. */
typedef struct {
    /* The title, the faces and their names. It has one die unless the faces add up. */
    talus_pigs_rules *die;
    talus_dice_family family;
    talus_dice_settings game;
    int32_t unit;       /* every score is a multiple of it */
    bool wipes;         /* some throw loses the whole score */
    bool scores_matter; /* to what a turn can bring, and not only the lead */
    size_t box_count;
    const char *boxes[TALUS_DICE_MAX_BOXES];
    size_t colour_count;
    const char *colours[TALUS_DICE_MAX_COLOURS];
} talus_dice_rules;

/*
 * Reads a rule file of any format; free the result with talus_dice_rules_free. Each of
 * `changes` is a line of [game] that overrules the file, such as "goal = 50", or gives
 * the faces' chances: "weights = 1, 1, 1/2". Errors: INPUT (with the line), LIMIT,
 * MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_rules_parse(talus_dice_rules **rules, const char *text, size_t size,
                       const char *const *changes, size_t change_count, talus_ctx *ctx);

/* The same for a file of data/rules, such as "farkle". */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_rules_builtin(talus_dice_rules **rules, const char *name,
                         const char *const *changes, size_t change_count, talus_ctx *ctx);

/* The text of a built-in rule file, which is static; NULL if there is none. */
TALUS_API const char *talus_dice_rules_text(const char *name);

TALUS_API void talus_dice_rules_free(talus_dice_rules *rules);

/*
 * Replaces the chances with an estimate made for `rules->die`, before any solver is made.
 * Errors: INPUT (the dice come from a bag, or nothing can score).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_rules_set_chances(
    talus_dice_rules *rules, const talus_pigs_estimate *estimate, talus_ctx *ctx);

/* Whether a bad throw loses the turn: all games do but those of boxes and of tiles. */
static inline bool talus_dice_pushes_luck(const talus_dice_rules *rules)
{
    return rules->family <= TALUS_DICE_BAG;
}

/* Whether two players see the same throws, and choose at the same time. */
static inline bool talus_dice_shares(const talus_dice_rules *rules)
{
    return rules->game.shared && rules->game.players == 2;
}

/* Whether the aim is the most points a turn, in the long run. */
static inline bool talus_dice_has_no_end(const talus_dice_rules *rules)
{
    return rules->game.aim == TALUS_DICE_POINTS && rules->game.rounds == 0 &&
           talus_dice_pushes_luck(rules);
}

/* The rules in force, as sentences that last as long as the rules. */
TALUS_API const char *talus_dice_rules_words(const talus_dice_rules *rules);

#ifdef __cplusplus
}
#endif
#endif

/* A dice game in progress: a state, the throws that chance makes, and the choices. */
#ifndef TALUS_DICE_PLAY_H
#define TALUS_DICE_PLAY_H

#include <talus/dice/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_DICE_MAX_CHOICES 512
#define TALUS_DICE_TIED 2

/* The game between two turns. */
typedef struct {
    int32_t scores[2];
    uint32_t round;   /* from 0 */
    uint8_t busts[2]; /* running, towards a penalty */
    uint8_t mover;
    uint8_t winner; /* once it is over: a seat, or TALUS_DICE_TIED */
    bool is_last_turn;
    bool is_over;
} talus_dice_standing;

typedef struct {
    uint32_t used;  /* a bit for each box filled, or tile shut */
    uint16_t upper; /* points towards the bonus, and no more than it needs */
    bool has_extra; /* the box for all dice alike was scored */
} talus_dice_sheet;

/* Counts by colour. The dice that scored are those left over. */
typedef struct {
    uint8_t cup[TALUS_DICE_MAX_COLOURS];
    uint8_t hand[TALUS_DICE_MAX_COLOURS]; /* to be thrown again */
    uint8_t struck[TALUS_DICE_MAX_COLOURS];
} talus_dice_bag;

/* Plain data that borrows its rules. */
typedef struct {
    const talus_dice_rules *rules;
    unsigned seats;
    talus_dice_standing standing;
    bool throw_due; /* else the mover has a choice */
    int32_t turn;   /* points at stake */
    unsigned rolls; /* made in this turn */
    unsigned dice;  /* that the next throw takes */
    unsigned shown_count;
    uint8_t shown[TALUS_DICE_MAX_HAND]; /* faces to choose among, or kept; ascending */
    talus_dice_sheet sheets[2];
    talus_dice_bag bag;
    /* With shared dice, a bit for each seat: it has held, or will once both have chosen.
     */
    uint8_t seated;
    uint8_t sitting;
} talus_dice_state;

typedef struct {
    unsigned count;
    uint8_t faces[TALUS_DICE_MAX_THROWN];
    uint8_t colours[TALUS_DICE_MAX_HAND]; /* of dice from a bag */
} talus_dice_throw;

typedef enum {
    TALUS_DICE_ROLL,  /* `what` has a bit for each die of `shown` that is kept */
    TALUS_DICE_HOLD,  /* the same */
    TALUS_DICE_THROW, /* `what` dice; with none, the points that the rules give for that
                       */
    TALUS_DICE_FILL,  /* box number `what` */
    TALUS_DICE_CLOSE  /* `what` has a bit for each tile */
} talus_dice_action;

typedef struct {
    talus_dice_action action;
    uint32_t what;
} talus_dice_choice;

typedef struct {
    char text[200];
} talus_dice_words;

/* `seats` is the rules' players, or 1 or 2 where each fills boxes or shuts tiles alone.
 */
TALUS_API talus_dice_state talus_dice_begin(const talus_dice_rules *rules,
                                            unsigned seats);

/* Sets up to TALUS_DICE_MAX_CHOICES, and returns how many: 0 if a throw is due. */
TALUS_API size_t talus_dice_list_choices(talus_dice_choice *choices,
                                         const talus_dice_state *state);

/* `choice` must be one of those listed. */
TALUS_API void talus_dice_choose(talus_dice_state *state, talus_dice_choice choice);

/* What a choice adds to the turn, or writes in a box. */
TALUS_API int32_t talus_dice_choice_points(const talus_dice_state *state,
                                           talus_dice_choice choice);

/* A throw for a state in which one is due, with the rules' chances. */
TALUS_API talus_dice_throw talus_dice_draw(const talus_dice_state *state, talus_rng *rng);

/* `thrown` must have been drawn or parsed for this state. */
TALUS_API void talus_dice_land(talus_dice_state *state, const talus_dice_throw *thrown);

/*
 * Reads "1 5 5 2", "1552", "dot, razorback" or "green brain, red shotgun, ...".
 * Errors: INPUT (a wrong name or number of dice, or dice that the bag cannot give).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_throw_parse(talus_dice_throw *thrown, const talus_dice_state *state,
                       const char *text, talus_ctx *ctx);
TALUS_API talus_dice_words talus_dice_throw_format(const talus_dice_rules *rules,
                                                   const talus_dice_throw *thrown);

/*
 * Reads "roll", "hold", "keep 1 5 and roll", "throw 6", "fill Chance" or "shut 3 5".
 * Errors: INPUT (it is none of the choices; the message says why).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_choice_parse(talus_dice_choice *choice, const talus_dice_state *state,
                        const char *text, talus_ctx *ctx);
TALUS_API talus_dice_words talus_dice_choice_format(const talus_dice_state *state,
                                                    talus_dice_choice choice);

/* A position as someone at the table would tell it. Leave out what does not apply. */
typedef struct {
    int32_t me;
    int32_t them;
    unsigned round; /* from 0 */
    bool is_second; /* the other player began the game */
    unsigned my_busts;
    unsigned their_busts;
    bool they_held;     /* with shared dice; `them` then includes what they banked */
    int32_t turn;       /* before the dice below */
    unsigned dice_left; /* to throw, with none shown; 0 for all */
    unsigned rolls;     /* made so far, where that is limited; 0 for the first */
    const char *dice;   /* just thrown; from a bag, the latest throws, split by ";" */
    const char *used;   /* boxes filled, or tiles shut, split by commas */
    int32_t upper;      /* points so far towards the bonus */
    bool has_extra;
} talus_dice_position;

/* The state, with its mover as "me". Errors: INPUT (the game cannot reach it). */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_state_at(talus_dice_state *state, const talus_dice_rules *rules,
                    const talus_dice_position *position, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif

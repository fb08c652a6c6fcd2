/* What the `hearts` commands share. */
#ifndef TALUS_COMMANDS_HEARTS_H
#define TALUS_COMMANDS_HEARTS_H

#include <talus/hearts.h>

#include "commands/command.h"

enum {
    SEATS = TALUS_HEARTS_SEATS,
    RANKS = TALUS_HEARTS_TRICKS
};

extern const talus_command talus_command_hearts_play;
extern const talus_command talus_command_hearts_game;
extern const talus_command talus_command_hearts_score;
extern const talus_command talus_command_hearts_odds;
extern const talus_command talus_command_hearts_advise;
extern const talus_command talus_command_hearts_review;
extern const talus_command talus_command_hearts_sheet;
extern const talus_command talus_command_hearts_match;
extern const talus_command talus_command_hearts_train;

/* As seen from seat 0: "you", "left", "across", "right". Ended by NULL. */
extern const char *const talus_hearts_seat_names[];

/* By offset: "hold", "left", "across", "right". Ended by NULL. */
extern const char *const talus_hearts_direction_names[];

/* By method: "talus", "cascade", "random", "talus2". Ended by NULL. */
extern const char *const talus_hearts_player_names[];

/* What advice and odds are drawn from. */
typedef struct {
    talus_hearts_view view;
    const talus_hearts_game *game; /* for what its earlier hands show; may be NULL */
} talus_hearts_position;

/* Arguments. */

/* --rules and the house rules. */
extern const talus_param_list talus_hearts_rule_params;

#define TALUS_HEARTS_LEVEL_PARAM                                                         \
    {                                                                                    \
        .name = "level", .help = "How hard talus thinks", .type = TALUS_PARAM_INT,       \
        .default_text = "3", .min = 1, .max = TALUS_HEARTS_MAX_LEVEL                     \
    }

#define TALUS_HEARTS_AGGRESSION_PARAM                                                    \
    {                                                                                    \
        .name = "aggression",                                                            \
        .help = "The weight of harm to others: 0 ignores it, 1 just plays to win",       \
        .type = TALUS_PARAM_REAL, .default_text = "1",                                   \
        .max = TALUS_HEARTS_MAX_AGGRESSION                                               \
    }

#define TALUS_HEARTS_UNIFORM_PARAM                                                       \
    {                                                                                    \
        .name = "uniform",                                                               \
        .help = "Draw no conclusions from how the others passed and played"              \
    }

#define TALUS_HEARTS_WEIGHTS_PARAM                                                       \
    {                                                                                    \
        .name = "weights",                                                               \
        .help = "Weights from `hearts train`, in place of the shipped ones",             \
        .type = TALUS_PARAM_FILE, .max = 4000000                                         \
    }

#define TALUS_HEARTS_OPPONENTS_PARAM(usual)                                              \
    {                                                                                    \
        .name = "opponents", .help = "Who plays the other three seats (" usual ")",      \
        .type = TALUS_PARAM_CHOICE, .choices = talus_hearts_player_names                 \
    }

#define TALUS_HEARTS_RECORD_PARAM(is_required)                                           \
    {                                                                                    \
        .name = "record", .help = "A game saved by `hearts play`",                       \
        .type = TALUS_PARAM_FILE, .value_name = "RECORD",                                \
        .max = TALUS_HEARTS_MAX_RECORD, .positional = true, .required = (is_required)    \
    }

#define TALUS_HEARTS_TEXT_PARAM(key, value, words)                                       \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_TEXT, .value_name = (value), \
        .max = 1000                                                                      \
    }

#define TALUS_HEARTS_JOIN_PARAMS                                                         \
    TALUS_HEARTS_TEXT_PARAM("totals", "SCORES",                                          \
                            "To join a game under way: the four totals, clockwise"),     \
    {                                                                                    \
        .name = "hands-played",                                                          \
        .help = "To join a game under way: how many hands are over",                     \
        .type = TALUS_PARAM_INT, .max = TALUS_HEARTS_MAX_HANDS - 1                       \
    }

#define TALUS_HEARTS_POSITION_PARAMS                                                     \
    TALUS_HEARTS_RECORD_PARAM(false),                                                    \
        TALUS_HEARTS_TEXT_PARAM("hand", "CARDS", "The cards that you hold now"),         \
        TALUS_HEARTS_TEXT_PARAM("played", "CARDS",                                       \
                                "Every card so far, in order; it is your turn"),         \
        {.name = "pass",                                                                 \
         .help = "Where cards are passed: left if any are named, else hold",             \
         .type = TALUS_PARAM_CHOICE,                                                     \
         .choices = talus_hearts_direction_names},                                       \
        TALUS_HEARTS_TEXT_PARAM("passed", "CARDS", "The three cards that you passed"),   \
        TALUS_HEARTS_TEXT_PARAM("received", "CARDS",                                     \
                                "The three cards that you were passed"),                 \
        TALUS_HEARTS_TEXT_PARAM("totals", "SCORES",                                      \
                                "Before this hand: yours, left, across, right")

TALUS_MUST_CHECK talus_status talus_hearts_arg_rules(talus_hearts_rules *rules,
                                                     const talus_call *call,
                                                     talus_ctx *ctx);

/* INPUT if a rule was given that differs from those of a record. */
TALUS_MUST_CHECK talus_status talus_hearts_check_rules(const talus_hearts_rules *recorded,
                                                       const talus_call *call,
                                                       talus_ctx *ctx);

/* From --weights, or else the shipped ones. The report owns them. */
TALUS_MUST_CHECK talus_status talus_hearts_arg_model(const talus_hearts_model **model,
                                                     talus_report *report,
                                                     talus_call *call,
                                                     const talus_hearts_rules *rules,
                                                     talus_ctx *ctx);

/* The newest player that the weights allow, from --level, --aggression and --weights.
 */
TALUS_MUST_CHECK talus_status talus_hearts_arg_player(talus_hearts_player *player,
                                                      talus_report *report,
                                                      talus_call *call,
                                                      const talus_hearts_rules *rules,
                                                      talus_ctx *ctx);

/* From --opponents (else talus), --level and --aggression, without a model. */
talus_hearts_player talus_hearts_arg_opponents(const talus_call *call);

/* talus2, or talus if the weights hold no network. */
talus_hearts_method talus_hearts_newest(const talus_hearts_model *model);

/* Who gives hints against these opponents: the newest, at its usual level or more. */
talus_hearts_player talus_hearts_adviser(const talus_hearts_player *opponents);

/* A game from the rules and TALUS_HEARTS_JOIN_PARAMS. The report owns it. */
TALUS_MUST_CHECK talus_status talus_hearts_arg_table(talus_hearts_game **game,
                                                     talus_report *report,
                                                     talus_call *call, uint64_t seed,
                                                     bool real_table, talus_ctx *ctx);

/* A game from --seed and the rules, with `opponents` but their model. The report owns it.
 */
TALUS_MUST_CHECK talus_status talus_hearts_arg_game(talus_hearts_record *record,
                                                    talus_report *report,
                                                    talus_call *call, bool real_table,
                                                    talus_ctx *ctx);

/* Reads a record, whose game the report owns. */
TALUS_MUST_CHECK talus_status talus_hearts_open_record(talus_hearts_record *record,
                                                       talus_report *report,
                                                       talus_call *call,
                                                       const talus_input *file,
                                                       talus_ctx *ctx);

/* From TALUS_HEARTS_POSITION_PARAMS. A whole hand that cannot lead passes if
 * `must_choose`. */
TALUS_MUST_CHECK talus_status talus_hearts_arg_position(talus_hearts_position *position,
                                                        talus_report *report,
                                                        talus_call *call,
                                                        bool must_choose, talus_ctx *ctx);

/* Parts of reports. */

typedef struct {
    const char *advice; /* one sentence */
    const char *why;
    size_t choices;
    unsigned deals; /* that the best choice met */
} talus_hearts_counsel;

/* The fact `best` and the table `cards`. The caller shows the counsel's sentences. */
TALUS_MUST_CHECK talus_status talus_hearts_report_advice(
    talus_hearts_counsel *counsel, talus_report *report,
    const talus_hearts_position *position, const talus_hearts_player *player,
    uint64_t seed, talus_ctx *ctx);

/*
 * The fact `deals` and the table `odds`: without a model also as fractions, and with a
 * network beside the table `styles`.
 */
TALUS_MUST_CHECK talus_status talus_hearts_report_odds(
    talus_hearts_odds *odds, talus_report *report, const talus_hearts_position *position,
    const talus_hearts_model *model, talus_ctx *ctx);

/* A list of the cards' names. */
talus_value talus_hearts_cards_value(talus_report *report, talus_hearts_cards cards);

talus_value talus_hearts_score_value(talus_report *report, talus_hearts_score score,
                                     const talus_hearts_rules *rules);

/* What `seat` scored in the last finished hand; none if talus saw no hand end. */
talus_value talus_hearts_last_score(talus_report *report, const talus_hearts_game *game,
                                    unsigned seat);

/* The table `totals` and the plot `scores`. The four names must last with the report. */
void talus_hearts_report_totals(talus_report *report, const talus_hearts_game *game,
                                const char *const *names);

/* Who has won or who leads, in one sentence. */
const char *talus_hearts_standing_sentence(talus_report *report,
                                           const talus_hearts_game *game);

const char *talus_hearts_standing_of(talus_report *report, const talus_hearts_game *game,
                                     const char *const *names);

/* Games. */

/* Cuts off the text up to a line's end or ';', skipping blanks and comments; else NULL.
 */
const char *talus_hearts_next_line(const char **cursor, talus_arena *arena);

/* At a real table: moves, "fix WRONG RIGHT", which sets `*notice`, or "took RESULT". */
TALUS_MUST_CHECK talus_status talus_hearts_enter_line(const char **notice,
                                                      talus_hearts_game *game,
                                                      const char *line,
                                                      talus_arena *arena, talus_ctx *ctx);

/*
 * The cards that each seat took in the hand that step `last` ends. Returns the seat that
 * shot the moon, or -1. Nothing is known of a hand that was entered by its result.
 */
int talus_hearts_piles_at(talus_hearts_cards taken[SEATS], const talus_hearts_game *game,
                          size_t last);

/* Steps first to end - 1 of a game: the cards of one trick, or of its start. */
typedef struct {
    size_t first;
    size_t end;
    unsigned winner; /* the seat that takes it, or would now */
} talus_hearts_trick;

/* The trick that step `index`, a card played, belongs to. */
talus_hearts_trick talus_hearts_trick_at(const talus_hearts_game *game, size_t index);

/* What seat 0 is to do, such as "Pass three cards left". */
const char *talus_hearts_question(talus_report *report, const talus_hearts_view *view);

/* Plots. */

void talus_hearts_plot_advice(talus_report *report, const talus_hearts_advice *advice,
                              const talus_hearts_view *view);
void talus_hearts_plot_odds(talus_report *report, const talus_hearts_odds *odds);
void talus_hearts_plot_totals(talus_report *report, const talus_hearts_game *game,
                              const char *const *names);

/* A dot and a whisker for each of up to 13 named estimates. */
void talus_hearts_plot_estimates(talus_scene *scene, const char *const *names,
                                 const talus_hearts_estimate *estimates, size_t count,
                                 const char *label, bool percent);

#endif

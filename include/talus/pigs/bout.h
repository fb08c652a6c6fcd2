/* One game between people and strategies, and the log that keeps such games. */
#ifndef TALUS_PIGS_BOUT_H
#define TALUS_PIGS_BOUT_H

#include <talus/pigs/play.h>
#include <talus/pigs/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MOST_MOVES 20000
#define TALUS_PIGS_LONGEST_PLAYER 60

/* All that a game needs besides its rules and its moves. */
typedef struct {
    const char *players[TALUS_PIGS_MAX_SEATS]; /* each a name or a strategy */
    unsigned seats;
    unsigned goal;
    bool is_simulated;
    uint64_t seed;
} talus_pigs_setup;

typedef struct {
    talus_pigs_state before;
    talus_pigs_move move;
} talus_pigs_step;

/* Made only by the library, and to be read only. */
typedef struct {
    talus_pigs_setup setup;
    const char *names[TALUS_PIGS_MAX_SEATS]; /* all different */
    bool is_person[TALUS_PIGS_MAX_SEATS];
    talus_pigs_state state;
    const talus_pigs_step *steps;
    size_t step_count;
} talus_pigs_bout;

/* Sets `is_person`. Errors: INPUT (a mistyped strategy; an empty or a long name). */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_player_check(bool *is_person,
                                                                const char *player,
                                                                talus_ctx *ctx);

/*
 * Strategies plan for `game`, at the setup's goal. `estimate` gives the rules and the
 * simulated rolls; it and the players' names must outlive the bout.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: that of making the strategies.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_bout_new(
    talus_pigs_bout **bout, const talus_pigs_setup *setup,
    const talus_pigs_estimate *estimate, const talus_pigs_game *game, talus_ctx *ctx);
TALUS_API void talus_pigs_bout_free(talus_pigs_bout *bout);

/* Errors: INPUT (as talus_pigs_state_apply), LIMIT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_bout_move(talus_pigs_bout *bout,
                                                             const talus_pigs_move *move,
                                                             talus_ctx *ctx);

/* Reads what a person typed: a move, or "roll" where rolls are simulated. Errors: INPUT.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_bout_parse(talus_pigs_move *move,
                                                              const talus_pigs_bout *bout,
                                                              const char *text,
                                                              talus_ctx *ctx);

/* Makes the strategies' moves, until the game is over or something has to be typed. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_bout_advance(talus_pigs_bout *bout,
                                                                talus_ctx *ctx);

/* Takes back the last move that was typed, and all since. False if there is none. */
TALUS_API bool talus_pigs_bout_undo(talus_pigs_bout *bout);

/* The state that step `index` led to. */
TALUS_API const talus_pigs_state *talus_pigs_bout_after(const talus_pigs_bout *bout,
                                                        size_t index);

/* Games one after another, kept as CSV that also reads as a tally (docs/pigs.md). */
typedef struct talus_pigs_log talus_pigs_log;

/*
 * No bytes make an empty log. `rules` must outlive it, and `rules_name` is what the log
 * calls them. Errors: INPUT (with the line; or it is no log, or is of other rules),
 * LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_log_parse(
    talus_pigs_log **log, const talus_pigs_rules *rules, const char *rules_name,
    const void *bytes, size_t size, talus_ctx *ctx);
TALUS_API void talus_pigs_log_free(talus_pigs_log *log);

/* The game after `game`, or with NULL the first; NULL past the last. It has only its
 * setup, steps and state, and takes no moves. */
TALUS_API const talus_pigs_bout *talus_pigs_log_next(const talus_pigs_log *log,
                                                     const talus_pigs_bout *game);

/* The setup of the last game, if that is begun and not over; else NULL. */
TALUS_API const talus_pigs_setup *talus_pigs_log_unfinished(const talus_pigs_log *log);

/* Moves that game out of the log and into `bout`, a new one with its setup. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_log_resume(talus_pigs_bout *bout,
                                                              talus_pigs_log *log,
                                                              talus_ctx *ctx);

/* The log's games, and then `bout` unless it is NULL. Free `*text` with talus_free. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_log_format(char **text,
                                                              const talus_pigs_log *log,
                                                              const talus_pigs_bout *bout,
                                                              talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif

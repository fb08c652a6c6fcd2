/* The log that `pigs play` keeps: games one after another, as CSV that reads as a tally.
 */
#ifndef TALUS_COMMANDS_PIGS_ROLL_LOG_H
#define TALUS_COMMANDS_PIGS_ROLL_LOG_H

#include "base/buffer.h"
#include "commands/pigs/bout.h"

typedef struct talus_pigs_logged_game {
    struct talus_pigs_logged_game *next;
    const char *rules_name; /* as --rules was given */
    talus_pigs_setup setup;
    talus_pigs_step *steps;
    size_t step_count;
    talus_pigs_state state; /* after the last step */
} talus_pigs_logged_game;

/*
 * Sets `first` to the games of a log, which last as long as `arena`; NULL if it has none.
 * Errors: INPUT (with the line; or it is no log, or is of other rules), LIMIT, MEMORY.
 */
TALUS_MUST_CHECK talus_status talus_pigs_log_parse(
    talus_pigs_logged_game **first, talus_arena *arena, const talus_pigs_rules *rules,
    const char *rules_name, const talus_input *file, talus_ctx *ctx);

/* Adds the header, and every game that has a move. */
void talus_pigs_log_format(talus_buffer *text, const talus_pigs_rules *rules,
                           const talus_pigs_logged_game *first);

/* What a log calls the parameter `rules`: a built-in name, or a file's without its
 * folder. */
const char *talus_pigs_rules_name(const talus_call *call);

#endif

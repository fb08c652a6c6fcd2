/* Finds the class or team that a path names, for those who may use it. */
#ifndef TALUS_SERVE_CLASSROOM_ACCESS_H
#define TALUS_SERVE_CLASSROOM_ACCESS_H

#include "serve/server.h"

enum {
    TALUS_MOST_CLASSES = 1000,
    TALUS_MOST_TEAMS = 400,  /* in a class */
    TALUS_MOST_MOVES = 2000, /* of a team */
    TALUS_MOST_RULES = 38,   /* different ones: a tournament takes these and two more */
    TALUS_MOST_TALLIES = 20, /* in a class */
    TALUS_MOST_TALLY_BYTES = 6000000, /* of a class's tallies together, in base 64 */
    TALUS_MOST_ROUNDS = 2000,         /* of a class's live games together */
    TALUS_LONGEST_RULE = 200
};

typedef enum {
    TALUS_ANYONE, /* who has the join code */
    TALUS_THE_TEACHER,
    TALUS_THE_TEAM,
    TALUS_THE_TEAM_WHILE_OPEN
} talus_access;

/* Each returns the row, or NULL with the reason as the reply. */

/* Every column. */
const json_t *talus_find_class(talus_exchange *exchange, talus_sql *sql,
                               talus_access access);

/* Every column, and the class's open, rules, stage, is_live and pace. */
const json_t *talus_find_team(talus_exchange *exchange, talus_sql *sql,
                              talus_access access);

/* Whether this class, or this team's, takes changes; if not, that is the reply. */
bool talus_class_is_open(talus_exchange *exchange, const json_t *row);

/* Tells those who follow the class that something has changed. */
void talus_class_has_changed(talus_exchange *exchange, talus_sql *sql, json_int_t class,
                             talus_audience audience);

/* The dice game of this class, or of this team's. */
const talus_class_game *talus_game_of_class(const talus_exchange *exchange,
                                            const json_t *row);

/* Whether the teacher has revealed the best strategy to this class, or this team's. */
bool talus_class_is_revealed(const json_t *row);

bool talus_take_random_bits(uint64_t *bits, talus_exchange *exchange);

/* Fills `text` with `length` unguessable letters of `alphabet`; else that is the reply.
 */
bool talus_make_secret(char *text, size_t length, const char *alphabet,
                       talus_exchange *exchange);
bool talus_make_key(char key[TALUS_KEY_LENGTH + 1], talus_exchange *exchange);

/* The body's `key`, or else one that is `made`. A client makes its own so that it can
 * safely ask twice. */
const char *talus_choose_key(char made[TALUS_KEY_LENGTH + 1], talus_exchange *exchange);

/* In a time that does not tell where they differ. */
bool talus_keys_match(const char *given, const char *stored);

#endif

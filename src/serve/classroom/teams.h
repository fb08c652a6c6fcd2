/* Teams as the routes describe them, each with its totals after its last move. */
#ifndef TALUS_SERVE_CLASSROOM_TEAMS_H
#define TALUS_SERVE_CLASSROOM_TEAMS_H

#include "serve/store.h"

json_t *talus_describe_team(talus_sql *sql, json_int_t team);

/* The leader first. */
json_t *talus_describe_teams(talus_sql *sql, json_int_t class);

/* Each different `rule`, with the `names` of the teams that entered it. */
json_t *talus_describe_rules(talus_sql *sql, json_int_t class);

/* The `id` of each team that a new phone asks for, and the `tag` that this phone shows.
 */
json_t *talus_describe_claims(talus_sql *sql, json_int_t class);

/* Marks the class as changed, and replies with the team that talus_find_team gave. */
void talus_reply_team_changed(talus_exchange *exchange, talus_sql *sql,
                              const json_t *team);

#endif

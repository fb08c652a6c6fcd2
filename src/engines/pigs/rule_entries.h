/* What each "key = value" of a rule file means. */
#ifndef TALUS_PIGS_RULE_ENTRIES_H
#define TALUS_PIGS_RULE_ENTRIES_H

#include "engines/pigs/rulebook.h"

#define TALUS_PIGS_MAX_LINE 190 /* bytes: what inih can hold */

/* One for each section. `key` and `value` may be cut up in place. */
typedef talus_status talus_pigs_entry_taker(talus_pigs_rulebook *book, char *key,
                                            char *value, talus_ctx *ctx);
talus_pigs_entry_taker talus_pigs_take_option;
talus_pigs_entry_taker talus_pigs_take_face;
talus_pigs_entry_taker talus_pigs_take_names;
talus_pigs_entry_taker talus_pigs_take_special;

/* After the last entry. */
TALUS_MUST_CHECK talus_status talus_pigs_finish_rules(talus_pigs_rulebook *book,
                                                      talus_ctx *ctx);

#endif

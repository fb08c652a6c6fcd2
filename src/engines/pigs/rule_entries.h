/* What each "key = value" of a rule file means. */
#ifndef TALUS_PIGS_RULE_ENTRIES_H
#define TALUS_PIGS_RULE_ENTRIES_H

#include "engines/pigs/rulebook.h"

#define TALUS_PIGS_LATEST_FORMAT 2
#define TALUS_PIGS_MAX_LINE 190 /* bytes: what inih can hold */

/* One for each section. `key` and `value` may be cut up in place. */
typedef talus_status talus_pigs_entry_taker(talus_pigs_rulebook *book, char *key,
                                            char *value, talus_ctx *ctx);
talus_pigs_entry_taker talus_pigs_take_option;
talus_pigs_entry_taker talus_pigs_take_face;
talus_pigs_entry_taker talus_pigs_take_names;
talus_pigs_entry_taker talus_pigs_take_special;

/* A file that is being read. The dice engine reads more sections from the same files. */
typedef struct {
    const char *text;
    size_t size;
    const char *const *sections; /* all that it may have, ended by NULL */
    talus_pigs_rulebook *book;
} talus_pigs_rule_text;

/* Checks the text, and sets `book` to the defaults. The caller frees its rules. */
TALUS_MUST_CHECK talus_status talus_pigs_begin_rules(talus_pigs_rule_text *file,
                                                     talus_ctx *ctx);

/* Hands each entry of one section to `take`. A failure's message gets the line. */
TALUS_MUST_CHECK talus_status talus_pigs_read_section(const talus_pigs_rule_text *file,
                                                      const char *section,
                                                      talus_pigs_entry_taker *take,
                                                      talus_ctx *ctx);

/* Cuts the next item off a list, in place and without its spaces; NULL at the end. */
char *talus_pigs_next_item(char **list, const char *separators);

/* A number as a spreadsheet shows it, or a fraction such as 1/6. */
bool talus_pigs_read_number(double *number, const char *text);

/* After the last entry. */
TALUS_MUST_CHECK talus_status talus_pigs_finish_rules(talus_pigs_rulebook *book,
                                                      talus_ctx *ctx);

#endif

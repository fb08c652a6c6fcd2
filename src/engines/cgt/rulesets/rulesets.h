/* The rulesets that every calculator starts with. */
#ifndef TALUS_CGT_RULESETS_H
#define TALUS_CGT_RULESETS_H

#include "base/context.h"
#include "engines/cgt/list.h"

extern const talus_cgt_ruleset_info talus_cgt_toads;
extern const talus_cgt_ruleset_info talus_cgt_domineering;
extern const talus_cgt_ruleset_info talus_cgt_clobber;
extern const talus_cgt_ruleset_info talus_cgt_hackenbush;
extern const talus_cgt_ruleset_info talus_cgt_amazons;
extern const talus_cgt_ruleset_info talus_cgt_nogo;
extern const talus_cgt_ruleset_info talus_cgt_toppling;
extern const talus_cgt_ruleset_info talus_cgt_col;
extern const talus_cgt_ruleset_info talus_cgt_snort;
extern const talus_cgt_ruleset_info talus_cgt_wythoff;
extern const talus_cgt_ruleset_info talus_cgt_partizan_subtraction;
extern const talus_cgt_ruleset_info talus_cgt_rewrite;
extern const talus_cgt_ruleset_info talus_cgt_cram;
extern const talus_cgt_ruleset_info talus_cgt_elephants;
extern const talus_cgt_ruleset_info talus_cgt_gen_toads;
extern const talus_cgt_ruleset_info talus_cgt_backsliding_toads;

/* Each lists every move. Unless it has `rules` of its own, they are the calculator. */
void talus_cgt_install(talus_cgt *cgt, const talus_cgt_ruleset_info *info);

/* Adds the games of taking and breaking, which share the calculator's heap library. */
void talus_cgt_heap_rulesets_install(talus_cgt *cgt);
void talus_cgt_heap_library_free(struct talus_cgt_heap_library *library);

void talus_cgt_rulesets_install(talus_cgt *cgt);

/* Adds a buffer's text to a list, and clears the buffer. */
void talus_cgt_list_add_buffer(talus_cgt_list *list, talus_buffer *text);

/* The letters that some rewrite rules name, and then a NUL. */
void talus_cgt_rewrite_letters(char letters[32], const char *rules);

/*
 * Adds whichever comes first of a part and its negative, so that the two are worked out
 * once. Both have `size` bytes.
 */
void talus_cgt_add_part_or_negative(talus_cgt_list *parts, const void *part,
                                    const void *negative, size_t size);

/* Always INPUT: names the character at `at` in `text`, and what would do instead. */
talus_status talus_cgt_refuse_letter(const char *text, const char *at, const char *wanted,
                                     talus_ctx *ctx);

#endif

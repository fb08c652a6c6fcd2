/* The rulesets that every calculator starts with. */
#ifndef TALUS_CGT_RULESETS_H
#define TALUS_CGT_RULESETS_H

#include "engines/cgt/form.h"

extern const talus_cgt_ruleset talus_ruleset_toads;
extern const talus_cgt_ruleset talus_ruleset_domineering;
extern const talus_cgt_ruleset talus_ruleset_clobber;
extern const talus_cgt_ruleset talus_ruleset_hackenbush;

/* Adds nim, kayles, octal and subtraction, which share the calculator's heap library. */
TALUS_MUST_CHECK talus_status talus_heap_rulesets_install(talus_cgt *cgt, talus_ctx *ctx);
void talus_heap_library_free(struct talus_heap_library *library);

TALUS_MUST_CHECK talus_status talus_rulesets_install(talus_cgt *cgt, talus_ctx *ctx);

/*
 * Adds whichever comes first of a part and its negative, so that the two are worked out
 * once. Both have `size` bytes.
 */
void talus_add_part_or_negative(talus_cgt_list *parts, const void *part,
                                const void *negative, size_t size);

/* Always INPUT: names the character at `at` in `text`, and what would do instead. */
talus_status talus_refuse_letter(const char *text, const char *at, const char *wanted,
                                 talus_ctx *ctx);

#endif

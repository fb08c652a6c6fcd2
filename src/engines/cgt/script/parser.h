/*
 * Reads the calculator's language and works it out as it goes. Each talus_read_ function
 * pushes a sum of whole terms, and does nothing of note after a failure.
 */
#ifndef TALUS_CGT_SCRIPT_PARSER_H
#define TALUS_CGT_SCRIPT_PARSER_H

#include "engines/cgt/terms.h"

typedef struct {
    talus_cgt *cgt;
    const char *text; /* from talus_scan_prepare */
    const char *at;
    const char *blamed; /* where a syntax error was found */
    unsigned brackets;  /* while any are open, a line end is only a space */
} talus_parser;

typedef struct {
    char text[64];
} talus_name;

/* scan.c */

/* A copy in which signs such as the arrows are spelled in ASCII. The caller frees it. */
TALUS_MUST_CHECK talus_status talus_scan_prepare(char **text, const char *script,
                                                 size_t size, talus_ctx *ctx);

/* Passes spaces and comments, and returns the next character. */
char talus_scan_peek(talus_parser *parser);

/* The same, and passes line ends too. */
char talus_scan_peek_onward(talus_parser *parser);

bool talus_scan_accept(talus_parser *parser, const char *token);
void talus_scan_expect(talus_parser *parser, const char *token);

/* Fails with INPUT at the place reached, unless there has been a failure. */
void talus_scan_fail(talus_parser *parser, const char *format, ...) TALUS_PRINTF(2, 3);
void talus_scan_fail_expecting(talus_parser *parser, const char *wanted);

/* Enters and leaves a bracket. Close it only if it opened. */
bool talus_scan_open(talus_parser *parser, const char *token);
void talus_scan_close(talus_parser *parser, const char *token);

/* The length of the name that starts `text`. Downs, such as v or v2, are not names. */
size_t talus_name_length(const char *text);

/* The name that comes next, which is passed; empty if there is none. */
talus_name talus_scan_name(talus_parser *parser);

/* literals.c */

/* Whether a number, ups, a nimber or a tiny starts here. */
bool talus_literal_is_next(const talus_parser *parser);

/* As many as are written side by side. A minus sign belongs to the number alone. */
talus_form talus_read_literals(talus_parser *parser);

/* braces.c */

/* `as_switch` is for braces after +-, which may hold just a list of options. */
talus_form talus_read_braces(talus_parser *parser, bool as_switch);
talus_form talus_read_brackets(talus_parser *parser);

/* functions.c */

bool talus_name_is_function(const char *name);
bool talus_name_is_reserved(const talus_cgt *cgt, const char *name);

/* A variable, a position or a function call. */
void talus_read_named(talus_parser *parser);

/* The rest of G.Cool(1), after the name. */
talus_form talus_read_method(talus_parser *parser, const char *name, talus_form g);

/* Sets a variable to the sum from `start` on. */
void talus_variable_set(talus_cgt *cgt, const char *name, size_t start);

/* expression.c */

void talus_read_sum(talus_parser *parser);
talus_form talus_read_value(talus_parser *parser);

#endif

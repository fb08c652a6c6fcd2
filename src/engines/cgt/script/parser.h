/*
 * Reads the calculator's language and works it out as it goes. After a failure each
 * function does nothing of note.
 */
#ifndef TALUS_CGT_SCRIPT_PARSER_H
#define TALUS_CGT_SCRIPT_PARSER_H

#include "engines/cgt/script/datum.h"

typedef struct {
    char text[64];
} talus_cgt_name;

/* The variable of a loop, or the label of a game, while it is being read. */
typedef struct talus_cgt_binding {
    const char *name; /* in the text, so it has no NUL */
    size_t length;
    talus_cgt_datum datum;
    const struct talus_cgt_binding *outer;
} talus_cgt_binding;

/* What is read in a way that its writer may not expect. */
typedef enum {
    TALUS_CGT_CAUTION_STAR,
    TALUS_CGT_CAUTION_UP,
    TALUS_CGT_CAUTION_POINTS,
    TALUS_CGT_CAUTION_SIMPLIFIED,
    TALUS_CGT_CAUTION_NORMAL_VALUES,
    TALUS_CGT_CAUTION_COUNT
} talus_cgt_caution;

typedef struct {
    talus_cgt *cgt;
    const char *text; /* from talus_cgt_scan_prepare */
    const char *at;
    const char *blamed; /* where a mistake was found */
    unsigned brackets;  /* while any are open, a line end is only a space */
    bool has_loops;     /* the text holds "for" */
    bool reads_genus;   /* 2^20 is then a genus */
    bool has_counted;   /* the latest call gave `count`, which is no game to play */
    talus_cgt_form count;
    const talus_cgt_binding *bindings;
    const char *cautions[TALUS_CGT_CAUTION_COUNT]; /* where each first arose */
} talus_cgt_parser;

/* scan.c */

/* A copy in which signs such as the arrows are spelled in ASCII. The caller frees it. */
TALUS_MUST_CHECK talus_status talus_cgt_scan_prepare(char **text, const char *script,
                                                     size_t size, talus_ctx *ctx);

/* Passes spaces and comments, and returns the next character. */
char talus_cgt_scan_peek(talus_cgt_parser *parser);

/* The same, and passes line ends too. */
char talus_cgt_scan_peek_onward(talus_cgt_parser *parser);

bool talus_cgt_scan_accept(talus_cgt_parser *parser, const char *token);
void talus_cgt_scan_expect(talus_cgt_parser *parser, const char *token);

bool talus_cgt_word_is_at(const char *at, const char *word);
bool talus_cgt_accept_word(talus_cgt_parser *parser, const char *word);

/*
 * Looks ahead, outside any brackets that open on the way, to a closing bracket, the end
 * of the text, one of the characters `marks`, or one of `words`, which ends with NULL.
 */
const char *talus_cgt_look_ahead(talus_cgt_parser *parser, const char *marks,
                                 const char *const *words);

/* Fails with INPUT at the place reached, unless there has been a failure. */
void talus_cgt_scan_fail(talus_cgt_parser *parser, const char *format, ...)
    TALUS_PRINTF(2, 3);
void talus_cgt_scan_fail_expecting(talus_cgt_parser *parser, const char *wanted);

/* Gives a place to a mistake that has none. */
void talus_cgt_blame(talus_cgt_parser *parser, const char *place);

void talus_cgt_note_caution(talus_cgt_parser *parser, talus_cgt_caution caution,
                            const char *place);

/* Notes a caution if the game may not be the tree that was typed. */
void talus_cgt_check_literal_input(talus_cgt_parser *parser, talus_cgt_datum game);

/* Enters and leaves a bracket. Close it only if it opened. */
bool talus_cgt_scan_open(talus_cgt_parser *parser, const char *token);
void talus_cgt_scan_close(talus_cgt_parser *parser, const char *token);

/* The length of the name that starts `text`. Downs, such as v or v2, are not names. */
size_t talus_cgt_name_length(const char *text);

/* The name that comes next, which is passed; empty if there is none. */
talus_cgt_name talus_cgt_scan_name(talus_cgt_parser *parser);

/* literals.c */

/* Whether a number, ups, a nimber or a tiny starts here. */
bool talus_cgt_literal_is_next(const talus_cgt_parser *parser);

/* As many as are written side by side. A minus sign belongs to the number alone. */
talus_cgt_datum talus_cgt_read_literals(talus_cgt_parser *parser);

/* braces.c */

/* A game, or a set if it has no bar. Unless `nests`, it does not count as a level. */
talus_cgt_datum talus_cgt_read_braces(talus_cgt_parser *parser, bool nests);

/* a{...}, in which the name of `length` bytes that comes next stands for the game. */
talus_cgt_datum talus_cgt_read_labelled(talus_cgt_parser *parser, size_t length);

/* +-G, or +-{A,B} for a set. */
talus_cgt_datum talus_cgt_make_switch(talus_cgt *cgt, talus_cgt_datum options);

/* A list, or a game as a pair of sets. */
talus_cgt_datum talus_cgt_read_brackets(talus_cgt_parser *parser);

/* loops.c */

/* What is done with the items of a loop. */
typedef enum {
    TALUS_CGT_LOOP_TO_LIST,
    TALUS_CGT_LOOP_TO_SET,
    TALUS_CGT_LOOP_TO_FIRST,
    TALUS_CGT_LOOP_TO_COUNT,
    TALUS_CGT_LOOP_TO_ARGMAX,
    TALUS_CGT_LOOP_TO_ARGMIN
} talus_cgt_loop_goal;

/* Whether "ITEM for" comes next, before any comma. */
bool talus_cgt_loop_is_next(talus_cgt_parser *parser);
talus_cgt_datum talus_cgt_read_loop(talus_cgt_parser *parser, talus_cgt_loop_goal goal);

/* Steps through a list, a set or a family of boards. `index` starts as 0. */
bool talus_cgt_next_item(talus_cgt_datum *item, uint64_t *index, talus_cgt *cgt,
                         talus_cgt_datum items);

/* The order of two numbers, or other games that must not be confused. */
bool talus_cgt_is_better(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum best,
                         talus_cgt_side side);

/* naming.c */

bool talus_cgt_name_is_reserved(const talus_cgt *cgt, const char *name);

/* Whether CGSuite has something of this name that talus does not. */
bool talus_cgt_is_unsupported(const char *name, size_t length);

/* A binding, or else a variable. False if there is none of that name. */
bool talus_cgt_look_up(talus_cgt_datum *datum, talus_cgt_parser *parser, const char *name,
                       size_t length);

/* With NULL, it forgets the variable. */
void talus_cgt_variable_set(talus_cgt *cgt, const char *name,
                            const talus_cgt_datum *datum);

/* A variable, a constant, a position or a function call. */
talus_cgt_datum talus_cgt_read_named(talus_cgt_parser *parser);

/* What follows a point after `receiver`, if it is a method. Else nothing is passed. */
bool talus_cgt_read_method(talus_cgt_datum *receiver, talus_cgt_parser *parser);

/* A call of one of the functions in functions.h. */

enum {
    TALUS_CGT_MOST_ARGUMENTS = 4
};

typedef struct {
    talus_cgt_parser *parser;
    talus_cgt *cgt;
    int variant;
    size_t count;
    talus_cgt_datum arguments[TALUS_CGT_MOST_ARGUMENTS];
} talus_cgt_call;

/* boards.c */

talus_cgt_datum talus_cgt_ruleset_datum(talus_cgt *cgt, size_t ruleset,
                                        const char *rules);

/* Reads what is in brackets after a ruleset: a position, or just its rules. */
talus_cgt_datum talus_cgt_read_position(talus_cgt_parser *parser,
                                        talus_cgt_datum ruleset);

/* boards(RULESET, columns) or boards(RULESET, rows, columns), and perhaps the letters. */
talus_cgt_datum talus_cgt_call_boards(const talus_cgt_call *call);
bool talus_cgt_next_board(talus_cgt_datum *board, uint64_t *index, talus_cgt *cgt,
                          talus_cgt_datum boards);

/* parameters.c */

/* Adds the text of a position, with its variables, sums and powers worked out. */
void talus_cgt_expand_position(talus_buffer *expanded, talus_cgt_parser *parser,
                               const talus_cgt_ruleset_info *info, const char *text);

/* The end of the argument that starts `text`: a comma outside brackets, or the NUL. */
const char *talus_cgt_argument_end(const char *text);

/* expression.c */

/* All but comparisons, whose bars would be lost among those of a game. */
talus_cgt_datum talus_cgt_read_option(talus_cgt_parser *parser);
talus_cgt_datum talus_cgt_read_expression(talus_cgt_parser *parser);

#endif

/* One run of a command, as a front end sees it: give the arguments, then run. */
#ifndef TALUS_COMMANDS_CALL_H
#define TALUS_COMMANDS_CALL_H

#include "commands/command.h"

/* What a front end with a user at a terminal provides. */
typedef struct {
    void (*notice)(void *state, const char *text);
    void (*say)(void *state, talus_tone tone, const char *text);
    const char *(*ask)(void *state, const char *prompt);
    void *state;
    /* The server is a front end too, so only a program that holds it can offer it. */
    talus_status (*serve)(talus_call *call, talus_ctx *ctx);
} talus_console;

typedef struct talus_argument {
    struct talus_argument *next;
    const talus_param *param;
    bool is_default;
    const char *text;
    const char *path; /* where `file` was read from, if it was */
    talus_input file;
    int64_t integer; /* also the index of a choice */
    double real;
} talus_argument;

/* Set the first fields and leave the rest zero. It owns nothing: see the report. */
struct talus_call {
    const talus_command *command;
    talus_report *report; /* its arena also holds the arguments */
    const talus_console *console;
    bool may_use_paths;
    bool at_terminal; /* messages spell options as they are typed */

    const char *blamed; /* after a failure: the parameter at fault, if known */
    const char *hint;   /* after a failure: what talus_hint said */
    talus_argument *first;
    talus_argument *last;
    size_t argument_count;
    struct talus_claim *claims; /* the names to be written */
    bool has_seed;
    uint64_t seed;
};

/* `text` is what was typed, a FILE's path included; NULL for a FLAG. */
TALUS_MUST_CHECK talus_status talus_call_give(talus_call *call, const talus_param *param,
                                              const char *text, talus_ctx *ctx);

/* Gives a FILE by its contents, which are copied. */
TALUS_MUST_CHECK talus_status talus_call_give_file(talus_call *call,
                                                   const talus_param *param,
                                                   const talus_input *file,
                                                   talus_ctx *ctx);

/* Hands words without names to the positional parameters that were not named. */
TALUS_MUST_CHECK talus_status talus_call_give_words(talus_call *call,
                                                    const char *const *words,
                                                    size_t count, talus_ctx *ctx);

/* Applies the defaults and checks that nothing required is missing. */
TALUS_MUST_CHECK talus_status talus_call_complete(talus_call *call, talus_ctx *ctx);

/* Runs the handler of a completed call. */
TALUS_MUST_CHECK talus_status talus_call_run(talus_call *call, talus_ctx *ctx);

#endif

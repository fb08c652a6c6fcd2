/*
 * A command is one table entry and one handler. The handler reads checked arguments,
 * calls an engine and fills a report. This header is all that it needs from above.
 */
#ifndef TALUS_COMMANDS_COMMAND_H
#define TALUS_COMMANDS_COMMAND_H

#include "base/context.h"
#include "base/text.h"
#include "commands/contents.h"
#include "render/render.h"
#include "report/report.h"

typedef enum {
    TALUS_PARAM_FLAG,
    TALUS_PARAM_INT,    /* `min` to `max`; also written 1,000 or 1e6 or 10^6 */
    TALUS_PARAM_REAL,   /* `min` to `max`; also written 1/3 or 25% */
    TALUS_PARAM_TEXT,   /* at most `max` bytes; 0 means 64 kB */
    TALUS_PARAM_CHOICE, /* one of `choices`, in any letter case */
    TALUS_PARAM_FILE,   /* contents, of at most `max` bytes; 0 means 64 MB */
    TALUS_PARAM_CHOICE_OR_FILE,
    TALUS_PARAM_PATH,   /* for the handler to open; never accepted from the page */
    TALUS_PARAM_OUTPUT, /* a PATH to be overwritten: see talus_claim_output */
    TALUS_PARAM_SEED,
    TALUS_PARAM_THREADS
} talus_param_type;

typedef struct {
    const char *name; /* "hold-at" is the option --hold-at, and that key from the page */
    const char *help;
    talus_param_type type;
    const char *default_text; /* checked as if it had been typed */
    const char *value_name;   /* "BOARD" in the help; by default from the name or type */
    const char *const *choices; /* ended by NULL */
    talus_successor writes;     /* of an OUTPUT */
    int64_t min;
    int64_t max;
    bool positional; /* may be given without its name, in the order of the table */
    bool required;
    bool repeated; /* may be given many times; if positional, it takes the words left */
    bool joined;   /* positional TEXT that takes the words left, joined by spaces */
    /*
     * TEXT that may instead name a file, or be piped in if it is required and left out.
     * talus_arg_file gives it in every case, with a NULL name if it was typed.
     */
    bool or_file;
    bool or_table; /* a strategy that a program may send as a file: see talus_arg_strategy
                    */
    bool or_prompt; /* a required `or_file` that a user at a terminal may leave out */
} talus_param;

/* Read it with talus_arg_seed. */
#define TALUS_SEED_PARAM                                                                 \
    {                                                                                    \
        .name = "seed", .help = "Repeat a run exactly; without it a seed is chosen",     \
        .type = TALUS_PARAM_SEED, .max = (INT64_C(1) << 53) - 1                          \
    }

/* Sets the context's `threads`; the handler need not read it. */
#define TALUS_THREADS_PARAM                                                              \
    {                                                                                    \
        .name = "threads", .help = "Use this many cores, not all of them",               \
        .type = TALUS_PARAM_THREADS, .min = 1, .max = TALUS_MAX_THREADS                  \
    }

typedef struct {
    const talus_param *params;
    size_t count;
} talus_param_list;

enum {
    TALUS_ON_CLI = 1,
    TALUS_ON_WEB = 2 /* the handler must then ask nothing, and open only PATH arguments */
};

typedef struct talus_call talus_call;

typedef struct {
    const char *name; /* "pigs solve", or just "judge" for a group's own command */
    const char *summary;
    const char *details; /* optional: a paragraph more for the help */
    /* A line of sh. The tests run it with no input, in a folder that has examples/. */
    const char *example;
    const talus_param *params;
    size_t param_count;
    const talus_param_list *shared; /* optional: more, which several commands take */
    talus_format format;            /* the output when none is asked for */
    unsigned offered_on;
    bool runs_until_stopped; /* so the tests cannot run its example */
    talus_status (*run)(talus_report *report, talus_call *call, talus_ctx *ctx);
} talus_command;

/* src/commands/NAME/group.c defines `const talus_group talus_group_NAME`. */
typedef struct {
    const char *name;
    const char *summary;
    const talus_command *const *commands;
    size_t command_count;
} talus_group;

/* Arguments. `name` must be one of the command's parameters. Text lasts with the report.
 */

typedef struct {
    const char *name;  /* for messages: its path, or "standard input" */
    const char *bytes; /* followed by a NUL that `size` leaves out */
    size_t size;
} talus_input;

/* Whether the user gave it; a default does not count. This is how a FLAG is read. */
bool talus_arg_given(const talus_call *call, const char *name);

/* How many values it has, a default included. */
size_t talus_arg_count(const talus_call *call, const char *name);

/* With no value these give 0 or NULL. A choice's text is spelled as in `choices`. */
int64_t talus_arg_int(const talus_call *call, const char *name);
double talus_arg_real(const talus_call *call, const char *name);
const char *talus_arg_text(const talus_call *call, const char *name);
const char *talus_arg_text_at(const talus_call *call, const char *name, size_t index);

/* The index in `choices`. */
size_t talus_arg_choice(const talus_call *call, const char *name);

/* NULL past the last, and where a CHOICE_OR_FILE was a choice. */
const talus_input *talus_arg_file(const talus_call *call, const char *name, size_t index);

/* For the engine: the table that was sent, or else the text. People see talus_arg_text.
 */
const char *talus_arg_strategy(const talus_call *call, const char *name, size_t index);

/* The seed given, or a fresh one that is announced. Either way it is the fact `seed`. */
uint64_t talus_arg_seed(talus_call *call);

/* Returns `status`. If that is a failure, the page shows it beside the field `name`. */
talus_status talus_blame(talus_call *call, const char *name, talus_status status);

/* What a sentence calls a parameter: --goal or BOARD at a terminal, "goal" elsewhere. */
talus_short_text talus_arg_title(const talus_call *call, const char *name);

/* Advice to follow the coming failure's message, which only a terminal shows. */
void talus_hint(talus_call *call, const char *format, ...) TALUS_PRINTF(2, 3);

/*
 * Refuses a name to be written if it is one of the call's inputs or other outputs, holds
 * something of the user's, or cannot be written. Each OUTPUT argument has passed this.
 */
TALUS_MUST_CHECK talus_status talus_claim_output(talus_call *call, const char *path,
                                                 talus_successor successor,
                                                 talus_ctx *ctx);

/* Talking to the user. */

typedef enum {
    TALUS_PLAIN,
    TALUS_INFO,      /* cyan */
    TALUS_NOTICE,    /* yellow */
    TALUS_IMPORTANT, /* red */
    TALUS_QUESTION,  /* green */
    TALUS_DEBUG      /* gray */
} talus_tone;

/* One line on standard error, apart from the results. The page does not show it. */
void talus_notice(talus_call *call, const char *format, ...) TALUS_PRINTF(2, 3);

/* Lines of a dialogue, for a command that is not offered on the web. */
void talus_say(talus_call *call, talus_tone tone, const char *format, ...)
    TALUS_PRINTF(3, 4);

/* Shows a whole report in the dialogue, as text. */
TALUS_MUST_CHECK talus_status talus_show(talus_call *call, const talus_report *report,
                                         talus_ctx *ctx);

/*
 * One line from the user, with editing and history on a terminal, trimmed of spaces and
 * valid until the next question. NULL at the end of input or on Ctrl-C.
 */
const char *talus_ask(talus_call *call, const char *format, ...) TALUS_PRINTF(2, 3);

#endif

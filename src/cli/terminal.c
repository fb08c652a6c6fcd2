#include "cli/terminal.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "render/escape.h"
#include "system/file.h"
#include "system/machine.h"

static atomic_int interrupt;

static void note_interrupt(int signal_number)
{
    interrupt = signal_number;
}

void talus_terminal_catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = (int)SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < TALUS_COUNT(signals); i++) {
        struct sigaction before;
        /* What was started with a signal ignored, as by nohup, goes on ignoring it. */
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
    /* A file past its size limit is then a failed write, and its draft is removed. */
    signal(SIGXFSZ, SIG_IGN);
}

void talus_terminal_pass_on_interrupt(void)
{
    if (interrupt) {
        raise(interrupt);
    }
}

static bool was_interrupted(void *terminal)
{
    (void)terminal;
    return atomic_load_explicit(&interrupt, memory_order_relaxed) != 0;
}

bool talus_terminal_has_colour(int descriptor)
{
    const char *refusal = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(refusal && *refusal) &&
           !(kind && strcmp(kind, "dumb") == 0);
}

static void erase_bar(talus_terminal *terminal)
{
    if (terminal && terminal->bar_is_showing) {
        fputs("\r\033[K", stderr);
        terminal->bar_is_showing = false;
    }
}

static void show_progress(void *state, const char *stage, double fraction)
{
    talus_terminal *terminal = state;
    if (!terminal->error_is_terminal && !terminal->logs_progress) {
        return;
    }
    const double now = talus_machine_seconds();
    const bool is_first_log = terminal->logs_progress && terminal->next_progress_time < 0;
    if (terminal->next_progress_time < 0) {
        terminal->next_progress_time = now + 0.5; /* quick work shows no bar */
    }
    if (now < terminal->next_progress_time && !is_first_log) {
        return;
    }
    const int percent = (int)(fmin(fmax(fraction, 0), 1) * 100);
    if (terminal->logs_progress) {
        fprintf(stderr, "talus: %s %d%%\n", stage, percent);
        terminal->next_progress_time = now + 5;
    } else {
        fprintf(stderr, "\r[%-25.*s] %3d%% %.45s\033[K", percent / 4,
                "#########################", percent, stage);
        terminal->bar_is_showing = true;
        terminal->next_progress_time = now + 0.1;
    }
}

static void write_toned(FILE *stream, talus_tone tone, const char *before,
                        const char *text)
{
    static const char *const colours[] = {
        [TALUS_INFO] = "36",     [TALUS_NOTICE] = "33", [TALUS_IMPORTANT] = "31",
        [TALUS_QUESTION] = "32", [TALUS_DEBUG] = "90",
    };
    talus_buffer line = {0};
    talus_buffer_add_text(&line, before);
    talus_add_printable(&line, text, true);
    if (tone != TALUS_PLAIN && talus_terminal_has_colour(fileno(stream))) {
        fprintf(stream, "\033[%sm%s\033[0m\n", colours[tone], talus_buffer_text(&line));
    } else {
        fprintf(stream, "%s\n", talus_buffer_text(&line));
    }
    fflush(stream);
    talus_buffer_clear(&line);
}

void talus_terminal_complain(const char *message)
{
    write_toned(stderr, TALUS_IMPORTANT, "talus: ", message);
}

static void notice(void *terminal, const char *text)
{
    erase_bar(terminal);
    write_toned(stderr, TALUS_NOTICE, "talus: ", text);
}

static FILE *dialogue_stream(talus_terminal *terminal)
{
    erase_bar(terminal);
    return terminal->keeps_output_clean ? stderr : stdout;
}

static void say(void *terminal, talus_tone tone, const char *text)
{
    write_toned(dialogue_stream(terminal), tone, "", text);
}

static const char *ask(void *state, const char *question)
{
    talus_terminal *terminal = state;
    FILE *stream = dialogue_stream(terminal);
    const char *reply =
        interrupt ? NULL
                  : talus_prompt_read(&terminal->prompt, stream, question,
                                      talus_terminal_has_colour(fileno(stream)));
    terminal->next_progress_time = -1;
    return interrupt ? NULL : reply;
}

void talus_terminal_init(talus_terminal *terminal, talus_ctx *ctx)
{
    *terminal = (talus_terminal){
        .console = {.notice = notice, .say = say, .ask = ask, .state = terminal},
        .error_is_terminal = isatty(STDERR_FILENO),
        .next_progress_time = -1,
    };
    ctx->should_cancel = was_interrupted;
    ctx->on_progress = show_progress;
    ctx->user = terminal;
}

void talus_terminal_clear(talus_terminal *terminal)
{
    erase_bar(terminal);
    talus_prompt_clear(&terminal->prompt);
}

talus_status talus_terminal_send(void *terminal, const char *bytes, size_t size,
                                 talus_ctx *ctx)
{
    erase_bar(terminal);
    if (!talus_write_all(STDOUT_FILENO, bytes, size)) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot write the output: %s",
                          strerror(errno));
    }
    return TALUS_OK;
}

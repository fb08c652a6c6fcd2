#include "cli/terminal.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/escape.h"
#include "system/file.h"
#include "system/machine.h"

static bool was_interrupted(void *terminal)
{
    (void)terminal;
    return talus_was_interrupted();
}

bool talus_terminal_has_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return talus_stream_takes_codes(stream) && !(refusal && *refusal);
}

static void erase_bar(talus_terminal *terminal)
{
    if (terminal && terminal->bar_is_showing) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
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
    fflush(stderr);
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
    if (tone != TALUS_PLAIN && talus_terminal_has_colour(stream)) {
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
    const char *reply = talus_was_interrupted()
                            ? NULL
                            : talus_prompt_read(&terminal->prompt, stream, question,
                                                talus_terminal_has_colour(stream));
    terminal->next_progress_time = -1;
    return talus_was_interrupted() ? NULL : reply;
}

void talus_terminal_init(talus_terminal *terminal, talus_ctx *ctx)
{
    *terminal = (talus_terminal){
        .console = {.notice = notice, .say = say, .ask = ask, .state = terminal},
        .error_is_terminal = talus_stream_takes_codes(stderr),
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
    if (!talus_write_all(TALUS_STANDARD_OUTPUT, bytes, size)) {
        talus_program_end_if_unread();
        return talus_fail(ctx, TALUS_ERR_IO, "cannot write the output: %s",
                          strerror(errno));
    }
    return TALUS_OK;
}

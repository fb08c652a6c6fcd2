#include "system/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_int interrupt;

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes them */
void talus_program_begin(int *argc, char ***argv)
{
    (void)argc, (void)argv;
}

bool talus_program_has_own_window(void)
{
    return false;
}

bool talus_stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool talus_stream_takes_codes(FILE *stream)
{
    const char *kind = getenv("TERM");
    return talus_stream_is_terminal(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

void talus_program_end_if_unread(void)
{
    /* Only WebAssembly needs this; elsewhere the write has raised the signal itself. */
    if (errno == EPIPE) {
        raise(SIGPIPE);
    }
}

static void note_interrupt(int signal_number)
{
    interrupt = signal_number;
}

void talus_interrupts_catch(void)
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

bool talus_was_interrupted(void)
{
    return atomic_load_explicit(&interrupt, memory_order_relaxed) != 0;
}

void talus_interrupts_pass_on(void)
{
    if (interrupt) {
        raise(interrupt);
    }
}

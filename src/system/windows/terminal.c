#include "system/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "system/windows/wide.h"

#include <shellapi.h>

enum {
    CLOSING_MILLISECONDS = 4000 /* Windows allows five seconds */
};

static atomic_bool is_interrupted;
static UINT first_code_page;

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(first_code_page);
}

/* main's own words have lost whatever the user's code page lacks. */
static void take_words(int *argc, char ***argv)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < count; i++) {
        talus_buffer word = {0};
        talus_add_wide(&word, wide[i]);
        words[i] = word.length > 0 ? talus_buffer_take(&word) : "";
    }
    if (words) {
        *argc = count;
        *argv = words;
    }
    LocalFree(wide);
}

void talus_program_begin(int *argc, char ***argv)
{
    take_words(argc, argv);
    _setmode(_fileno(stdin), _O_BINARY);
    FILE *const outputs[] = {stdout, stderr};
    for (size_t i = 0; i < TALUS_COUNT(outputs); i++) {
        _setmode(_fileno(outputs[i]), _O_BINARY);
        DWORD mode = 0;
        if (GetConsoleMode(handle_of(outputs[i]), &mode)) {
            SetConsoleMode(handle_of(outputs[i]),
                           mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            /* Unbuffered, a letter of several bytes would be written in pieces. */
            setvbuf(outputs[i], NULL, _IOFBF, BUFSIZ);
            first_code_page = first_code_page ? first_code_page : GetConsoleOutputCP();
        }
    }
    if (first_code_page) {
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_code_page);
    }
}

bool talus_program_has_own_window(void)
{
    DWORD sharers[2];
    return talus_stream_is_terminal(stdout) && GetConsoleProcessList(sharers, 2) == 1;
}

bool talus_stream_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool talus_stream_takes_codes(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

void talus_program_end_if_unread(void)
{
    /* The error differs from one version of Windows to the next. */
    if (errno != ENOSPC && GetFileType(handle_of(stdout)) != FILE_TYPE_DISK) {
        exit(EXIT_FAILURE);
    }
}

/* Runs on a thread of its own. */
static BOOL WINAPI note_interrupt(DWORD event)
{
    const bool is_first = !atomic_exchange(&is_interrupted, true);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        /* The window is closing, and the process ends as soon as this returns. */
        Sleep(CLOSING_MILLISECONDS);
    }
    return is_first;
}

void talus_interrupts_catch(void)
{
    static bool is_catching;
    is_catching = is_catching || SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool talus_was_interrupted(void)
{
    return atomic_load_explicit(&is_interrupted, memory_order_relaxed);
}

void talus_interrupts_pass_on(void)
{
    if (is_interrupted) {
        exit((int)STATUS_CONTROL_C_EXIT);
    }
}

#include "system/worker.h"

#include <stdlib.h>
#include <string.h>

#include "system/machine.h"
#include "system/threads.h"
#include "system/windows/wide.h"

#include <psapi.h>

enum {
    LONGEST_PATH = 4096,
    CHUNK_BYTES = 1 << 16,
    POLL_MILLISECONDS = 50,
    TICKS_EACH_SECOND = 10000000
};

typedef struct {
    HANDLE to_worker;
    HANDLE from_worker;
    const char *input;
    talus_buffer *output;
} conversation;

static talus_budget own_budget;
static atomic_bool time_is_up;

/* Only its own two ends are inherited, or one worker would hold another's pipes open. */
static HANDLE start_with(HANDLE ends[2], const char *word)
{
    wchar_t program[LONGEST_PATH];
    talus_buffer line = {0};
    talus_buffer_printf(&line, "talus %s", word);
    wchar_t *wide_line = talus_wide_text(talus_buffer_text(&line));
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = ends[0],
                                            .hStdOutput = ends[1]},
                            .lpAttributeList = malloc(size)};
    PROCESS_INFORMATION started = {0};
    if (wide_line && start.lpAttributeList &&
        InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) {
        if (GetModuleFileNameW(NULL, program, LONGEST_PATH) &&
            SetHandleInformation(ends[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            UpdateProcThreadAttribute(start.lpAttributeList, 0,
                                      PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                      2 * sizeof *ends, NULL, NULL) &&
            CreateProcessW(program, wide_line, NULL, NULL, TRUE,
                           EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, NULL, NULL,
                           &start.StartupInfo, &started)) {
            CloseHandle(started.hThread);
        }
        DeleteProcThreadAttributeList(start.lpAttributeList);
    }
    free(start.lpAttributeList);
    free(wide_line);
    talus_buffer_clear(&line);
    return started.hProcess;
}

static HANDLE start_worker(conversation *talk, const char *word)
{
    HANDLE ends[2] = {NULL, NULL};
    HANDLE worker = CreatePipe(&ends[0], &talk->to_worker, NULL, CHUNK_BYTES) &&
                            CreatePipe(&talk->from_worker, &ends[1], NULL, CHUNK_BYTES)
                        ? start_with(ends, word)
                        : NULL;
    CloseHandle(ends[0]);
    CloseHandle(ends[1]);
    return worker;
}

/* On a thread of its own, since a pipe cannot be waited on for a limited time. */
static void *exchange_bytes(void *state)
{
    conversation *talk = state;
    DWORD size = 0;
    WriteFile(talk->to_worker, talk->input, (DWORD)strlen(talk->input), &size, NULL);
    CloseHandle(talk->to_worker);
    talk->to_worker = NULL;
    char chunk[CHUNK_BYTES];
    while (ReadFile(talk->from_worker, chunk, sizeof chunk, &size, NULL)) {
        talus_buffer_add(talk->output, chunk, size);
    }
    return NULL;
}

bool talus_worker_converse(talus_buffer *output, const char *word, const char *input,
                           unsigned last_seconds, const atomic_bool *is_stopping)
{
    conversation talk = {.input = input, .output = output};
    HANDLE worker = start_worker(&talk, word);
    talus_thread thread;
    const bool is_talking = worker && talus_thread_start(&thread, exchange_bytes, &talk);
    const double deadline = talus_machine_seconds() + last_seconds;
    bool has_ended = false;
    while (is_talking && !has_ended && !*is_stopping &&
           talus_machine_seconds() < deadline) {
        has_ended = WaitForSingleObject(worker, POLL_MILLISECONDS) == WAIT_OBJECT_0;
    }
    DWORD ending = EXIT_FAILURE;
    if (has_ended) {
        GetExitCodeProcess(worker, &ending);
    } else if (worker) {
        TerminateProcess(worker, EXIT_FAILURE);
    }
    if (is_talking) {
        talus_thread_join(thread);
    }
    CloseHandle(worker);
    CloseHandle(talk.to_worker);
    CloseHandle(talk.from_worker);
    return ending == EXIT_SUCCESS && !output->failed;
}

static double seconds_of(FILETIME time)
{
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) /
           TICKS_EACH_SECOND;
}

static void *watch_budget(void *unused)
{
    (void)unused;
    HANDLE self = GetCurrentProcess();
    /* In case the server is no longer there. */
    const double deadline = talus_machine_seconds() + own_budget.last_seconds + 1;
    for (;;) {
        Sleep(POLL_MILLISECONDS);
        FILETIME times[4] = {{0}};
        GetProcessTimes(self, &times[0], &times[1], &times[2], &times[3]);
        const double seconds = seconds_of(times[2]) + seconds_of(times[3]);
        PROCESS_MEMORY_COUNTERS memory = {0};
        GetProcessMemoryInfo(self, &memory, sizeof memory);
        time_is_up = seconds >= own_budget.seconds;
        if (seconds >= own_budget.seconds + 2 || talus_machine_seconds() >= deadline ||
            memory.WorkingSetSize > own_budget.bytes) {
            TerminateProcess(self, EXIT_FAILURE);
        }
    }
    return NULL;
}

void talus_worker_take_budget(talus_budget budget)
{
    own_budget = budget;
    SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    /* The job makes an allocation fail. The watcher is for where jobs are not allowed. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY,
        .ProcessMemoryLimit = budget.bytes,
    };
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits)) {
        AssignProcessToJobObject(job, GetCurrentProcess());
    }
    talus_thread watcher;
    if (!talus_thread_start(&watcher, watch_budget, NULL)) {
        time_is_up = true;
    }
}

bool talus_worker_is_out_of_time(void)
{
    return time_is_up;
}

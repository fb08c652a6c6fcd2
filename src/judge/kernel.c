#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for __WALL */
#include "judge/kernel.h"

#include <stdlib.h>

#ifdef __linux__

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/program.h"
#include "system/file.h"

enum {
    LONGEST_NAME = 80,
    SYSTEM_CALL_STOP = SIGTRAP | 0x80
};

void talus_kernel_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
}

void talus_kernel_make_expendable(void)
{
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL);
    const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0 && talus_write_all(score, "1000", 4)) {
        close(score);
    }
}

uint64_t talus_kernel_task_count(void)
{
    struct sysinfo machine;
    return sysinfo(&machine) == 0 ? machine.procs : 0;
}

/* Where the path is, if the thread is about to open a file to read it; else 0. */
static uint64_t path_being_opened(const struct __ptrace_syscall_info *call)
{
    size_t place = 1;
#ifdef SYS_open
    place = call->entry.nr != SYS_open;
#endif
    const bool opens = call->op == PTRACE_SYSCALL_INFO_ENTRY &&
                       (place == 0 || call->entry.nr == SYS_openat);
    return opens && (call->entry.args[place + 1] & O_ACCMODE) != O_WRONLY
               ? call->entry.args[place]
               : 0;
}

static bool print_if_task(pid_t thread, uint64_t address)
{
    char path[LONGEST_NAME + 1] = {0};
    for (size_t at = 0; at < LONGEST_NAME && strlen(path) == at; at += sizeof(long)) {
        const long word = ptrace(PTRACE_PEEKDATA, thread, address + at, NULL);
        memcpy(path + at, &word, sizeof word);
    }
    char *name = strncmp(path, "./", 2) == 0 ? path + 2 : path;
    char *ending = strrchr(name, '.');
    if (ending && strcmp(ending, ".in") == 0) {
        *ending = '\0';
    } else if (strcmp(name, TALUS_TEXT_TASK) != 0) {
        return false;
    }
    return talus_program_is_task_name(name) &&
           talus_write_all(STDOUT_FILENO, name, strlen(name));
}

static int follow(pid_t child)
{
    int status = 0;
    for (pid_t thread = child; thread > 0; thread = waitpid(-1, &status, __WALL)) {
        if (thread == child && status != 0 && !WIFSTOPPED(status)) {
            break;
        }
        const int stop = WIFSTOPPED(status) ? WSTOPSIG(status) : 0;
        if (stop == SYSTEM_CALL_STOP) {
            struct __ptrace_syscall_info call = {0};
            if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) < 0 &&
                errno != ESRCH) {
                return EXIT_FAILURE;
            }
            const uint64_t address = path_being_opened(&call);
            if (address && print_if_task(thread, address)) {
                break;
            }
        }
        const bool is_ours =
            stop == SYSTEM_CALL_STOP || stop == SIGTRAP || stop == SIGSTOP;
        ptrace(PTRACE_SYSCALL, thread, NULL, (long)(is_ours ? 0 : stop));
    }
    return EXIT_SUCCESS;
}

int talus_kernel_print_task(const char *const *words)
{
    const long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK |
                         PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
                         PTRACE_O_EXITKILL;
    const pid_t child = fork();
    if (child == 0) {
        if (dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO) >= 0 &&
            ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0) {
            execvp(words[0], (char *const *)words);
        }
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFSTOPPED(status) &&
                   ptrace(PTRACE_SETOPTIONS, child, NULL, options) == 0
               ? follow(child)
               : EXIT_FAILURE;
}

#else

void talus_kernel_adopt_orphans(void)
{
}

void talus_kernel_make_expendable(void)
{
}

uint64_t talus_kernel_task_count(void)
{
    return 0;
}

int talus_kernel_print_task(const char *const *words)
{
    (void)words;
    return EXIT_FAILURE;
}

#endif

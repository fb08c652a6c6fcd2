/* NOLINTBEGIN(bugprone-reserved-identifier): for wait4 and NSIG */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
#include "judge/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "judge/family.h"
#include "judge/folder.h"
#include "judge/kernel.h"
#include "system/file.h"
#include "system/machine.h"

enum {
    MILLISECOND = 1000000, /* in nanoseconds */
    SAMPLE_INTERVAL = 20 * MILLISECOND,
    MOST_KILLING_ROUNDS = 10000,
    SPARE_TASKS = 1024,
    CLOCK_ALLOWANCE = 20 /* times the limit: for a busy machine, or a disk that hangs */
};

#define LONGEST_GAP 0.06 /* seconds */

static void wake_up(int signal_number)
{
    (void)signal_number;
}

void talus_watch_prepare(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);
    setsid();
    talus_kernel_adopt_orphans();
}

bool talus_watch_hide(const int ends[2])
{
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void set_limit(int resource, uint64_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max = value < limit.rlim_max ? value : limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

/*
 * The kernel's own limits lie just past the sampled ones, as a second line. Address space
 * is not limited, since sanitizers and many runtimes reserve far more than they use.
 */
static void set_limits(const talus_run_limits *limits)
{
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_CPU, (uint64_t)limits->seconds + 2);
    set_limit(RLIMIT_FSIZE, limits->output + 1);
    set_limit(RLIMIT_STACK, limits->memory + TALUS_MEGABYTE);
    const uint64_t tasks = talus_kernel_task_count();
    if (tasks > 0) {
        set_limit(RLIMIT_NPROC, tasks + limits->processes + SPARE_TASKS);
    }
}

static bool redirect(int target, const char *path, int flags)
{
    const int descriptor = open(path, flags, 0600);
    return descriptor == target ||
           (descriptor >= 0 && dup2(descriptor, target) == target &&
            close(descriptor) == 0);
}

/* Returns only on failure, with errno set. */
static void become_program(const talus_warden *warden, const talus_warden_job *job,
                           int failures)
{
    for (int signal_number = 1; signal_number < NSIG; signal_number++) {
        signal(signal_number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    talus_kernel_make_expendable();
    set_limits(&job->limits);
    const int writing = O_WRONLY | O_CREAT | O_TRUNC;
    if (setsid() > 0 &&
        redirect(STDIN_FILENO, job->partner ? "/dev/null" : job->input_path, O_RDONLY) &&
        redirect(STDOUT_FILENO, warden->output_path, writing) &&
        redirect(STDERR_FILENO, warden->error_path, writing) && chdir(job->folder) == 0 &&
        setenv("TMPDIR", warden->work_folder, 1) == 0) {
        if (job->is_traced) {
            close(failures);
            _exit(talus_kernel_print_task(job->words));
        }
        if (!job->partner || (dup2(job->pipes[0], STDIN_FILENO) >= 0 &&
                              dup2(job->pipes[1], STDOUT_FILENO) >= 0)) {
            execvp(job->words[0], (char *const *)job->words);
        }
    }
}

/* The child's id, if one was forked. `*failure` is errno if the program never ran. */
static pid_t start(int *failure, const talus_warden *warden, const talus_warden_job *job)
{
    int ends[2] = {-1, -1};
    const pid_t child = pipe(ends) == 0 && talus_watch_hide(ends) &&
                                (!job->partner || talus_watch_hide(job->pipes))
                            ? fork()
                            : -1;
    if (child == 0) {
        become_program(warden, job, ends[1]);
        const int cause = errno;
        _exit(talus_write_all(ends[1], &cause, sizeof cause) ? 127 : 126);
    }
    *failure = child < 0 ? errno : 0;
    close(ends[1]);
    if (child > 0 && read(ends[0], failure, sizeof *failure) <= 0) {
        *failure = 0;
    }
    close(ends[0]);
    if (job->partner) {
        close(job->pipes[0]);
        close(job->pipes[1]);
    }
    return child;
}

/* Leaves the child unreaped, so that its id still names its process group. */
static bool has_ended(pid_t child)
{
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           state.si_pid != 0;
}

/* Sleeps until the next sample or until a child ends. False if the judge calls or has
 * gone. */
static bool pause_briefly(int socket)
{
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    fd_set judge;
    FD_ZERO(&judge);
    FD_SET(socket, &judge);
    return pselect(socket + 1, &judge, NULL, NULL,
                   &(struct timespec){.tv_nsec = SAMPLE_INTERVAL}, &blocked) <= 0;
}

/* The limit that was passed, or EXITED if the program ended by itself. */
static talus_run_ending supervise(uint64_t *peak, pid_t child, const talus_warden *warden,
                                  const talus_warden_job *job, uint64_t most_on_disk)
{
    const talus_run_limits *limits = &job->limits;
    double worked = 0; /* with its partner: two that talk may both be caught asleep */
    const double began = talus_machine_seconds();
    double sampled = began;
    double asleep = 0;
    while (pause_briefly(warden->socket) && !has_ended(child)) {
        const talus_family_usage usage = talus_family_measure(getpid());
        const talus_family_usage other =
            job->partner ? talus_family_measure(job->partner) : (talus_family_usage){0};
        const bool is_busy = usage.is_awake || other.is_awake ||
                             (job->partner && usage.seconds + other.seconds != worked);
        worked = usage.seconds + other.seconds;
        const double now = talus_machine_seconds();
        /* On a busy machine samples come late, and one says little of the whole gap. */
        asleep += is_busy || has_ended(child) ? 0 : fmin(now - sampled, LONGEST_GAP);
        sampled = now;
        *peak = usage.memory > *peak ? usage.memory : *peak;
        if (usage.processes > limits->processes) {
            return TALUS_RUN_TOO_MANY;
        }
        if (usage.memory > limits->memory) {
            return TALUS_RUN_TOO_LARGE;
        }
        if (talus_folder_size(warden->run_folder) > most_on_disk) {
            return TALUS_RUN_FLOODED;
        }
        if (usage.seconds > limits->seconds) {
            return TALUS_RUN_TOO_SLOW;
        }
        if (asleep > limits->seconds ||
            now - began > CLOCK_ALLOWANCE * (limits->seconds + other.seconds + 1)) {
            return TALUS_RUN_ASLEEP;
        }
    }
    return TALUS_RUN_EXITED;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/*
 * Each process that dies hands its children to the warden, so killing children until none
 * is left reaches those that left the group too. Returns the first child's wait status.
 */
static int end_family(talus_run *run, pid_t child)
{
    talus_family_kill_child(child);
    int child_status = 0;
    for (unsigned round = 0; round < MOST_KILLING_ROUNDS;) {
        int status = 0;
        struct rusage usage;
        const pid_t ended = wait4(-1, &status, WNOHANG, &usage);
        if (ended < 0) {
            break;
        }
        if (ended == 0) {
            talus_family_kill_children();
            nanosleep(&(struct timespec){.tv_nsec = MILLISECOND}, NULL);
            round++;
            continue;
        }
        const uint64_t peak = (uint64_t)usage.ru_maxrss * 1024;
        run->memory = peak > run->memory ? peak : run->memory;
        run->seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        child_status = ended == child ? status : child_status;
    }
    return child_status;
}

talus_run talus_watch_job(const talus_warden *warden, const talus_warden_job *job)
{
    const talus_run_limits *limits = &job->limits;
    const uint64_t most_on_disk = talus_folder_size(warden->run_folder) + limits->output;
    talus_run run = {.ending = TALUS_RUN_NOT_STARTED};
    const pid_t child = start(&run.code, warden, job);
    if (run.code == 0) {
        run.ending = supervise(&run.memory, child, warden, job, most_on_disk);
    }
    const int status = end_family(&run, child);
    if (run.ending != TALUS_RUN_EXITED) {
        return run;
    }
    /* A limit may have been passed since the last sample. */
    run.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (run.memory > limits->memory) {
        run.ending = TALUS_RUN_TOO_LARGE;
    } else if (talus_folder_size(warden->run_folder) > most_on_disk ||
               (WIFSIGNALED(status) && run.code == SIGXFSZ)) {
        run.ending = TALUS_RUN_FLOODED;
    } else if (run.seconds > limits->seconds) {
        run.ending = TALUS_RUN_TOO_SLOW;
    } else if (WIFSIGNALED(status)) {
        run.ending = TALUS_RUN_SIGNALLED;
    }
    return run;
}

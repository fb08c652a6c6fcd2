#include "support/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "judge/folder.h"

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static talus_bench_time time_now(void)
{
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return (talus_bench_time){
        .cpu = read_clock(CLOCK_PROCESS_CPUTIME_ID) +
               (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
               (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6,
        .wall = read_clock(CLOCK_MONOTONIC),
    };
}

talus_bench_time talus_bench_best(void (*work)(void *state), void *state,
                                  unsigned repeats)
{
    talus_bench_time best = {INFINITY, INFINITY};
    for (unsigned i = 0; i < repeats; i++) {
        const talus_bench_time start = time_now();
        work(state);
        const talus_bench_time end = time_now();
        best.cpu = fmin(best.cpu, end.cpu - start.cpu);
        best.wall = fmin(best.wall, end.wall - start.wall);
    }
    return best;
}

static void run_line(void *line)
{
    if (system(talus_buffer_text(line)) != 0) {
        fprintf(stderr, "bench: this failed: %s\n", talus_buffer_text(line));
        exit(EXIT_FAILURE);
    }
}

talus_bench_time talus_bench_shell(unsigned repeats, const char *format, ...)
{
    talus_buffer line = {0};
    talus_buffer_printf(&line, "PATH='%s':$PATH; ", TALUS_BUILD_DIR);
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const talus_bench_time best = talus_bench_best(run_line, &line, repeats);
    talus_buffer_clear(&line);
    return best;
}

double talus_bench_peak_bytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? 1024 * (double)usage.ru_maxrss : NAN;
}

static char scratch[] = "/tmp/talus-bench-XXXXXX";

static void remove_scratch(void)
{
    talus_folder_remove(scratch);
}

void talus_bench_enter_scratch(void)
{
    if (!mkdtemp(scratch) || atexit(remove_scratch) != 0 || chdir(scratch) != 0) {
        perror("bench: no scratch folder");
        exit(EXIT_FAILURE);
    }
}

bool talus_bench_has_program(const char *name)
{
    char line[256];
    snprintf(line, sizeof line, "command -v %s >/dev/null", name);
    return system(line) == 0;
}

void talus_bench_check(talus_status status, const talus_ctx *ctx)
{
    if (status != TALUS_OK) {
        fprintf(stderr, "bench: %s\n", ctx->message);
        exit(EXIT_FAILURE);
    }
}

void talus_bench_heading(const char *title)
{
    printf("\n%s\n", title);
    fflush(stdout);
}

void talus_bench_line(const char *label, const char *format, ...)
{
    printf("  %-56s ", label);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void talus_bench_at_least(const char *label, double ratio, double target)
{
    talus_bench_line(label, "%.2f (target: at least %g, %s)", ratio, target,
                     ratio >= target ? "met" : "MISSED");
}

void talus_bench_at_most(const char *label, double ratio, double target)
{
    talus_bench_line(label, "%.2f (target: at most %g, %s)", ratio, target,
                     ratio <= target ? "met" : "MISSED");
}

#include "judge/run.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

talus_run_limits talus_run_helper_limits(double seconds, double memory_mib,
                                         double output_mib)
{
    return (talus_run_limits){
        .seconds = fmax(seconds, 60),
        .memory = (uint64_t)fmax(memory_mib, 2048) * TALUS_MEGABYTE,
        .output = (uint64_t)fmax(output_mib, 512) * TALUS_MEGABYTE,
        .processes = 64,
    };
}

static const char *usual_cause(int signal_number)
{
    switch (signal_number) {
    case SIGSEGV:
        return ", often an index out of range or a bad pointer";
    case SIGFPE:
        return ", often an integer divided by zero";
    case SIGABRT:
        return ", often a failed assertion or an uncaught exception";
    default:
        return "";
    }
}

talus_run_story talus_run_describe(const talus_run *run, const talus_run_limits *limits)
{
    talus_run_story story = {{0}};
    const size_t room = sizeof story.text;
    switch (run->ending) {
    case TALUS_RUN_EXITED:
        snprintf(story.text, room, "exited with status %d", run->code);
        break;
    case TALUS_RUN_SIGNALLED:
        snprintf(story.text, room, "ended with signal %d (%s)%s", run->code,
                 strsignal(run->code), usual_cause(run->code));
        break;
    case TALUS_RUN_NOT_STARTED:
        snprintf(story.text, room, "could not start: %s", strerror(run->code));
        break;
    case TALUS_RUN_TOO_SLOW:
        snprintf(story.text, room, "ran for more than %g s", limits->seconds);
        break;
    case TALUS_RUN_ASLEEP:
        snprintf(story.text, room, "slept or waited for more than %g s", limits->seconds);
        break;
    case TALUS_RUN_TOO_LARGE:
        snprintf(story.text, room, "needed more than %g MiB of memory",
                 (double)limits->memory / TALUS_MEGABYTE);
        break;
    case TALUS_RUN_FLOODED:
        snprintf(story.text, room, "wrote more than %g MiB",
                 (double)limits->output / TALUS_MEGABYTE);
        break;
    case TALUS_RUN_TOO_MANY:
        snprintf(story.text, room, "had more than %u processes", limits->processes);
        break;
    }
    return story;
}

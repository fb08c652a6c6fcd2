#include "system/machine.h"

#include <time.h>
#include <unistd.h>

double talus_machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool talus_input_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}

#include "system/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static uint64_t container_memory(void)
{
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "r");
    if (!file) {
        return UINT64_MAX;
    }
    char line[32];
    const uint64_t bytes = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return bytes ? bytes : UINT64_MAX;
}

uint64_t talus_machine_memory(void)
{
    uint64_t least = container_memory();
    const long pages = sysconf(_SC_PHYS_PAGES);
    const uint64_t physical = (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
    if (pages > 0 && physical < least) {
        least = physical;
    }
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < TALUS_COUNT(resources); i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) == 0 && limit.rlim_cur < least) {
            least = limit.rlim_cur;
        }
    }
    return least;
}

double talus_machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool talus_machine_random(void *bytes, size_t size)
{
    return getrandom(bytes, size, 0) == (ssize_t)size;
}

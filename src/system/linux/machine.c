#include "system/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "system/posix/posix.h"

const char *const talus_machine_lacks = NULL;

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

bool talus_machine_random(void *bytes, size_t size)
{
    return getrandom(bytes, size, 0) == (ssize_t)size;
}

int talus_posix_socket(int family)
{
    return socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

bool talus_posix_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

bool talus_posix_own_program(char path[TALUS_POSIX_PATH_SIZE])
{
    /* This still works once the file has been replaced by a newer one. */
    return snprintf(path, TALUS_POSIX_PATH_SIZE, "/proc/self/exe") > 0;
}

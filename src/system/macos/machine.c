/* Checked only by compiling it: no Mac has run this file. */
#include "system/machine.h"

#include <fcntl.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/sysctl.h>

#include "system/posix/posix.h"

const char *const talus_machine_lacks = "The judge needs Linux.";

uint64_t talus_machine_memory(void)
{
    uint64_t bytes = 0;
    size_t size = sizeof bytes;
    return sysctlbyname("hw.memsize", &bytes, &size, NULL, 0) == 0 ? bytes : UINT64_MAX;
}

bool talus_machine_random(void *bytes, size_t size)
{
    arc4random_buf(bytes, size);
    return true;
}

static int keep_to_ourselves(int descriptor)
{
    if (descriptor >= 0) {
        const int yes = 1;
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &yes, sizeof yes);
    }
    return descriptor;
}

int talus_posix_socket(int family)
{
    return keep_to_ourselves(socket(family, SOCK_STREAM, 0));
}

bool talus_posix_socket_pair(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return false;
    }
    keep_to_ourselves(ends[0]);
    keep_to_ourselves(ends[1]);
    return true;
}

bool talus_posix_own_program(char path[TALUS_POSIX_PATH_SIZE])
{
    uint32_t size = TALUS_POSIX_PATH_SIZE;
    return _NSGetExecutablePath(path, &size) == 0;
}

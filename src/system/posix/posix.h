/* The few things in which Linux and macOS differ. */
#ifndef TALUS_SYSTEM_POSIX_POSIX_H
#define TALUS_SYSTEM_POSIX_POSIX_H

#include <stdbool.h>

/* Stream sockets that child processes do not inherit. They fail with errno set. */
int talus_posix_socket(int family);
bool talus_posix_socket_pair(int ends[2]);

enum {
    TALUS_POSIX_PATH_SIZE = 4096
};

/* A path that starts this very program. */
bool talus_posix_own_program(char path[TALUS_POSIX_PATH_SIZE]);

#endif

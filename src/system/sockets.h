/* What each platform's network.c gives to the common one. */
#ifndef TALUS_SYSTEM_SOCKETS_H
#define TALUS_SYSTEM_SOCKETS_H

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include "system/network.h"

void talus_sockets_begin(void);

/* Sets the listener's socket and returns NULL, or returns the cause of a failure. */
const char *talus_sockets_listen(talus_listener *listener, const struct addrinfo *place,
                                 int most_waiting);

/* Fills `bound` with the listener's own address. */
void talus_sockets_describe(struct sockaddr_storage *bound,
                            const talus_listener *listener);

/* Whether an IPv4 address is neither this machine's own nor one made up for lack of any.
 */
bool talus_sockets_is_outward(const char *name);

#endif

#include <stdio.h>
#include <string.h>

#include "system/sockets.h"

enum {
    WAITING_CONNECTIONS = 4096
};

void talus_network_name(char name[TALUS_NETWORK_NAME_SIZE],
                        const struct sockaddr *address)
{
    const socklen_t size = address->sa_family == AF_INET ? sizeof(struct sockaddr_in)
                                                         : sizeof(struct sockaddr_in6);
    if (getnameinfo(address, size, name, TALUS_NETWORK_NAME_SIZE, NULL, 0,
                    NI_NUMERICHOST) != 0) {
        name[0] = '\0';
    }
}

bool talus_network_is_numeric(const char *name)
{
    struct in6_addr ignored;
    return inet_pton(AF_INET, name, &ignored) == 1 ||
           inet_pton(AF_INET6, name, &ignored) == 1;
}

void talus_network_machine_name(char name[TALUS_NETWORK_NAME_SIZE])
{
    memset(name, 0, TALUS_NETWORK_NAME_SIZE);
    gethostname(name, TALUS_NETWORK_NAME_SIZE - 1);
}

bool talus_sockets_is_outward(const char *name)
{
    return *name && strncmp(name, "127.", 4) != 0 && strncmp(name, "169.254.", 8) != 0;
}

talus_status talus_network_listen(talus_listener *listener, const char *host,
                                  unsigned port, talus_ctx *ctx)
{
    *listener = (talus_listener){.socket = -1};
    talus_sockets_begin();
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                                   .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    char service[8];
    snprintf(service, sizeof service, "%u", port);
    if (getaddrinfo(host, service, &hints, &found) != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "cannot listen on \"%s\": no address has that name", host);
    }
    const char *cause = talus_sockets_listen(listener, found, WAITING_CONNECTIONS);
    freeaddrinfo(found);
    if (cause) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot listen on %s, port %u: %s", host,
                          port, cause);
    }
    struct sockaddr_storage bound = {0};
    talus_sockets_describe(&bound, listener);
    talus_network_name(listener->name, (const struct sockaddr *)&bound);
    /* The port has the same place in both kinds of address. */
    struct sockaddr_in start;
    memcpy(&start, &bound, sizeof start);
    listener->port = ntohs(start.sin_port);
    return TALUS_OK;
}

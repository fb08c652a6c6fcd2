#include "serve/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/letters.h"
#include "base/text.h"

enum {
    WAITING_CONNECTIONS = 4096
};

/* False unless `host` is a name or a bracketed address, followed at most by a port. */
static bool strip_port(char name[TALUS_HOST_SIZE], const char *host)
{
    const bool is_bracketed = host[0] == '[';
    const char *start = host + is_bracketed;
    const size_t length = strcspn(start, is_bracketed ? "]" : ":");
    const char *rest = start + length + (is_bracketed && start[length]);
    if (*rest == ':') {
        rest += 1 + talus_leading_digits(rest + 1);
    }
    snprintf(name, TALUS_HOST_SIZE, "%.*s", (int)length, start);
    return *rest == '\0' && length < TALUS_HOST_SIZE;
}

static bool is_numeric(const char *name)
{
    struct in6_addr ignored;
    return inet_pton(AF_INET, name, &ignored) == 1 ||
           inet_pton(AF_INET6, name, &ignored) == 1;
}

bool talus_host_is_loopback(const char *host)
{
    char name[TALUS_HOST_SIZE];
    return strip_port(name, host) &&
           (talus_text_equal_folded(name, "localhost") || strcmp(name, "::1") == 0 ||
            (is_numeric(name) && strncmp(name, "127.", 4) == 0));
}

bool talus_address_answers_to(const talus_address *address, const char *host_header)
{
    char name[TALUS_HOST_SIZE];
    if (!strip_port(name, host_header)) {
        return false;
    }
    if (is_numeric(name) || talus_text_equal_folded(name, "localhost") ||
        talus_text_equal_folded(name, address->given_host)) {
        return true;
    }
    char machine[256] = "";
    char on_local_network[TALUS_HOST_SIZE];
    gethostname(machine, sizeof machine - 1);
    snprintf(on_local_network, sizeof on_local_network, "%s.local", machine);
    return address->for_phones[0] && (talus_text_equal_folded(name, machine) ||
                                      talus_text_equal_folded(name, on_local_network));
}

static void write_host(char host[TALUS_HOST_SIZE], const char *name, const char *port)
{
    const bool needs_brackets = strchr(name, ':');
    snprintf(host, TALUS_HOST_SIZE, "%s%s%s:%s", needs_brackets ? "[" : "", name,
             needs_brackets ? "]" : "", port);
}

/* The first IPv4 address of this machine that others might reach. */
static void find_outward_host(char host[TALUS_HOST_SIZE], const char *port)
{
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return;
    }
    for (const struct ifaddrs *next = interfaces; next && !host[0];
         next = next->ifa_next) {
        char name[INET_ADDRSTRLEN];
        if (next->ifa_addr && next->ifa_addr->sa_family == AF_INET &&
            getnameinfo(next->ifa_addr, sizeof(struct sockaddr_in), name, sizeof name,
                        NULL, 0, NI_NUMERICHOST) == 0 &&
            !talus_host_is_loopback(name)) {
            write_host(host, name, port);
        }
    }
    freeifaddrs(interfaces);
}

static void name_address(talus_address *address)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char name[128] = "";
    char port[8] = "";
    getsockname(address->socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, name, sizeof name, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    if (strcmp(name, "0.0.0.0") == 0 || strcmp(name, "::") == 0) {
        write_host(address->for_teacher, "localhost", port);
        find_outward_host(address->for_phones, port);
        return;
    }
    write_host(address->for_teacher, name, port);
    if (!talus_host_is_loopback(address->for_teacher)) {
        write_host(address->for_phones, name, port);
    }
}

talus_status talus_address_listen(talus_address *address, const char *host, unsigned port,
                                  talus_ctx *ctx)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                                   .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    char service[8];
    snprintf(service, sizeof service, "%u", port);
    const int lookup = getaddrinfo(host, service, &hints, &found);
    if (lookup != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "cannot listen on \"%s\": %s", host,
                          gai_strerror(lookup));
    }
    const int yes = 1;
    const int listener = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool is_listening =
        listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(listener, found->ai_addr, found->ai_addrlen) == 0 &&
        listen(listener, WAITING_CONNECTIONS) == 0;
    const int cause = errno;
    freeaddrinfo(found);
    if (!is_listening) {
        if (listener >= 0) {
            close(listener);
        }
        return talus_fail(ctx, TALUS_ERR_IO, "cannot listen on %s, port %u: %s%s", host,
                          port, strerror(cause),
                          cause == EADDRINUSE ? "; --port 0 picks a free one" : "");
    }
    *address = (talus_address){.socket = listener, .given_host = host};
    name_address(address);
    return TALUS_OK;
}

#include <errno.h>
#include <ifaddrs.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#ifdef TALUS_STATIC_GLIBC
#include <nss.h>
#endif

#include "system/posix/posix.h"
#include "system/sockets.h"

void talus_sockets_begin(void)
{
#ifdef TALUS_STATIC_GLIBC
    /* Any other way to look up a name would load a library made for another glibc. */
    __nss_configure_lookup("hosts", "files dns");
#endif
}

const char *talus_sockets_listen(talus_listener *listener, const struct addrinfo *place,
                                 int most_waiting)
{
    const int yes = 1;
    const int opened = talus_posix_socket(place->ai_family);
    if (opened >= 0 &&
        setsockopt(opened, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(opened, place->ai_addr, place->ai_addrlen) == 0 &&
        listen(opened, most_waiting) == 0) {
        listener->socket = opened;
        return NULL;
    }
    const int cause = errno;
    if (opened >= 0) {
        close(opened);
    }
    listener->port_is_taken = cause == EADDRINUSE;
    return strerror(cause);
}

void talus_sockets_describe(struct sockaddr_storage *bound,
                            const talus_listener *listener)
{
    socklen_t size = sizeof *bound;
    getsockname((int)listener->socket, (struct sockaddr *)bound, &size);
}

/* Containers, virtual machines and tunnels have addresses that no phone can reach. */
static bool is_virtual(const char *interface)
{
    static const char *const starts[] = {"docker", "br-", "virbr", "vbox", "vmnet", "lxc",
                                         "lxd",    "tun", "utun",  "wg",   "bridge"};
    for (size_t i = 0; i < TALUS_COUNT(starts); i++) {
        if (strncmp(interface, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

void talus_network_outward_name(char name[TALUS_NETWORK_NAME_SIZE])
{
    name[0] = '\0';
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return;
    }
    for (const struct ifaddrs *next = interfaces; next; next = next->ifa_next) {
        char found[TALUS_NETWORK_NAME_SIZE] = "";
        if (next->ifa_addr && next->ifa_addr->sa_family == AF_INET) {
            talus_network_name(found, next->ifa_addr);
        }
        if (talus_sockets_is_outward(found)) {
            memcpy(name, found, sizeof found);
            if (!is_virtual(next->ifa_name)) {
                break;
            }
        }
    }
    freeifaddrs(interfaces);
}

static sigset_t stopping_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    return stops;
}

void talus_serving_begin(void)
{
    /* A browser holds up to six connections, so a class needs more than the usual 1,024.
     */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    const sigset_t stops = stopping_signals();
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGHUP, signal(SIGHUP, SIG_IGN) == SIG_IGN ? SIG_IGN : SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

void talus_serving_await_stop(void)
{
    const sigset_t stops = stopping_signals();
    int received = 0;
    sigwait(&stops, &received);
}

bool talus_browser_open(const char *address)
{
    (void)
        address; /* here talus starts in a terminal, which shows the address as a link */
    return false;
}

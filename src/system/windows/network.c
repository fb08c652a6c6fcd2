#include "system/sockets.h"

#include <iphlpapi.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

#include "system/terminal.h"
#include "system/windows/wide.h"

enum {
    ADAPTER_BYTES = 1 << 18,
    POLL_MILLISECONDS = 100
};

void talus_sockets_begin(void)
{
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
}

const char *talus_sockets_listen(talus_listener *listener, const struct addrinfo *place,
                                 int most_waiting)
{
    /* A port is free again at once here; SO_REUSEADDR would share one that is in use. */
    const SOCKET opened = WSASocketW(place->ai_family, SOCK_STREAM, 0, NULL, 0,
                                     WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (opened != INVALID_SOCKET &&
        bind(opened, place->ai_addr, (int)place->ai_addrlen) == 0 &&
        listen(opened, most_waiting) == 0) {
        listener->socket = (intptr_t)opened;
        return NULL;
    }
    const int cause = WSAGetLastError();
    closesocket(opened);
    listener->port_is_taken = cause == WSAEADDRINUSE || cause == WSAEACCES;
    return cause == WSAEADDRINUSE      ? "Address already in use"
           : cause == WSAEACCES        ? "Windows keeps that port for itself"
           : cause == WSAEADDRNOTAVAIL ? "this computer does not have that address"
                                       : "the network refused";
}

void talus_sockets_describe(struct sockaddr_storage *bound,
                            const talus_listener *listener)
{
    int size = sizeof *bound;
    getsockname((SOCKET)listener->socket, (struct sockaddr *)bound, &size);
}

/* Virtual machines' adapters have no gateway, and a VPN's is neither Wi-Fi nor a cable.
 */
static int promise_of(const IP_ADAPTER_ADDRESSES *adapter)
{
    const bool is_wireless = adapter->IfType == IF_TYPE_IEEE80211;
    return 1 + 4 * (adapter->FirstGatewayAddress != NULL) + 2 * is_wireless +
           (adapter->IfType == IF_TYPE_ETHERNET_CSMACD);
}

void talus_network_outward_name(char name[TALUS_NETWORK_NAME_SIZE])
{
    name[0] = '\0';
    ULONG size = ADAPTER_BYTES;
    IP_ADAPTER_ADDRESSES *adapters = malloc(size);
    const bool has_list =
        adapters && GetAdaptersAddresses(
                        AF_INET, GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_DNS_SERVER,
                        NULL, adapters, &size) == NO_ERROR;
    int best = 0;
    for (const IP_ADAPTER_ADDRESSES *next = has_list ? adapters : NULL; next;
         next = next->Next) {
        char found[TALUS_NETWORK_NAME_SIZE] = "";
        if (next->OperStatus == IfOperStatusUp && next->FirstUnicastAddress) {
            talus_network_name(found, next->FirstUnicastAddress->Address.lpSockaddr);
        }
        if (talus_sockets_is_outward(found) && promise_of(next) > best) {
            best = promise_of(next);
            memcpy(name, found, sizeof found);
        }
    }
    free(adapters);
}

void talus_serving_begin(void)
{
    talus_interrupts_catch();
}

void talus_serving_await_stop(void)
{
    while (!talus_was_interrupted()) {
        Sleep(POLL_MILLISECONDS);
    }
}

bool talus_browser_open(const char *address)
{
    wchar_t *wide = talus_wide_text(address);
    /* Numbers up to 32 are its errors. */
    const bool has_opened = wide && (INT_PTR)ShellExecuteW(NULL, L"open", wide, NULL,
                                                           NULL, SW_SHOWNORMAL) > 32;
    free(wide);
    return has_opened;
}

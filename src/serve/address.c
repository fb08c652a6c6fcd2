#include "serve/address.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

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

bool talus_host_is_loopback(const char *host)
{
    char name[TALUS_HOST_SIZE];
    return strip_port(name, host) &&
           (talus_text_equal_folded(name, "localhost") || strcmp(name, "::1") == 0 ||
            (talus_network_is_numeric(name) && strncmp(name, "127.", 4) == 0));
}

bool talus_address_answers_to(const talus_address *address, const char *host_header)
{
    char name[TALUS_HOST_SIZE];
    if (!strip_port(name, host_header)) {
        return false;
    }
    if (talus_network_is_numeric(name) || talus_text_equal_folded(name, "localhost") ||
        talus_text_equal_folded(name, address->given_host)) {
        return true;
    }
    char machine[TALUS_NETWORK_NAME_SIZE];
    char on_local_network[TALUS_HOST_SIZE];
    talus_network_machine_name(machine);
    snprintf(on_local_network, sizeof on_local_network, "%s.local", machine);
    return (address->is_everywhere || address->for_phones[0]) &&
           (talus_text_equal_folded(name, machine) ||
            talus_text_equal_folded(name, on_local_network));
}

static void write_host(char host[TALUS_HOST_SIZE], const char *name, unsigned port)
{
    const bool needs_brackets = strchr(name, ':');
    snprintf(host, TALUS_HOST_SIZE, "%s%s%s:%u", needs_brackets ? "[" : "", name,
             needs_brackets ? "]" : "", port);
}

void talus_address_for_phones(const talus_address *address, char host[TALUS_HOST_SIZE])
{
    char name[TALUS_NETWORK_NAME_SIZE] = "";
    if (address->is_everywhere) {
        talus_network_outward_name(name);
    } else if (!talus_host_is_loopback(address->for_teacher)) {
        memcpy(name, address->listener.name, sizeof name);
    }
    host[0] = '\0';
    if (name[0]) {
        write_host(host, name, address->listener.port);
    }
}

talus_status talus_address_listen(talus_address *address, const char *host, unsigned port,
                                  talus_ctx *ctx)
{
    *address = (talus_address){.given_host = host};
    TALUS_TRY(talus_network_listen(&address->listener, host, port, ctx));
    const char *name = address->listener.name;
    address->socket = address->listener.socket;
    address->is_everywhere = strcmp(name, "0.0.0.0") == 0 || strcmp(name, "::") == 0;
    write_host(address->for_teacher, address->is_everywhere ? "localhost" : name,
               address->listener.port);
    talus_address_for_phones(address, address->for_phones);
    return TALUS_OK;
}

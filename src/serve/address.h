/* Where the server listens, and the names that it answers to. */
#ifndef TALUS_SERVE_ADDRESS_H
#define TALUS_SERVE_ADDRESS_H

#include "system/network.h"

enum {
    TALUS_HOST_SIZE = 280
};

typedef struct {
    talus_listener listener;
    intptr_t socket; /* the listener's */
    const char *given_host;
    bool is_everywhere; /* it listens on every network that the machine has or joins */
    char for_teacher[TALUS_HOST_SIZE]; /* "127.0.0.1:8314" */
    char for_phones[TALUS_HOST_SIZE];  /* at the start */
} talus_address;

TALUS_MUST_CHECK talus_status talus_address_listen(talus_address *address,
                                                   const char *host, unsigned port,
                                                   talus_ctx *ctx);

/* As it is now, since a laptop changes networks. "" if only this computer can connect. */
void talus_address_for_phones(const talus_address *address, char host[TALUS_HOST_SIZE]);

/*
 * Whether a Host header names this server. Any numeric address does. Any other name but
 * our own could be a web site's, pointed here so that its pages may read our answers.
 */
bool talus_address_answers_to(const talus_address *address, const char *host_header);

/* Whether a host, with or without a port, can only mean this computer. */
bool talus_host_is_loopback(const char *host);

#endif

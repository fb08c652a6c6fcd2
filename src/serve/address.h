/* Where the server listens, and the names that it answers to. */
#ifndef TALUS_SERVE_ADDRESS_H
#define TALUS_SERVE_ADDRESS_H

#include <talus/base.h>

enum {
    TALUS_HOST_SIZE = 280
};

typedef struct {
    int socket;
    const char *given_host;
    char for_teacher[TALUS_HOST_SIZE]; /* "127.0.0.1:8314" */
    char for_phones[TALUS_HOST_SIZE];  /* "" if only this computer can connect */
} talus_address;

TALUS_MUST_CHECK talus_status talus_address_listen(talus_address *address,
                                                   const char *host, unsigned port,
                                                   talus_ctx *ctx);

/*
 * Whether a Host header names this server. Any numeric address does. Any other name but
 * our own could be a web site's, pointed here so that its pages may read our answers.
 */
bool talus_address_answers_to(const talus_address *address, const char *host_header);

/* Whether a host, with or without a port, can only mean this computer. */
bool talus_host_is_loopback(const char *host);

#endif

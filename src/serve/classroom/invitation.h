/* How a team finds its class. */
#ifndef TALUS_SERVE_CLASSROOM_INVITATION_H
#define TALUS_SERVE_CLASSROOM_INVITATION_H

#include "serve/server.h"

typedef struct {
    char url[2 * TALUS_HOST_SIZE];
    bool reaches_phones;
} talus_invitation;

talus_invitation talus_invite(const talus_exchange *exchange, const char *code);

#endif

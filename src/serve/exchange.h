/* One request and its reply, with nothing of the HTTP library in it. */
#ifndef TALUS_SERVE_EXCHANGE_H
#define TALUS_SERVE_EXCHANGE_H

#include <jansson.h>

#include "base/buffer.h"
#include "serve/news.h"

enum {
    TALUS_HTTP_OK = 200,
    TALUS_HTTP_CREATED = 201,
    TALUS_HTTP_BAD_REQUEST = 400,
    TALUS_HTTP_FORBIDDEN = 403,
    TALUS_HTTP_NOT_FOUND = 404,
    TALUS_HTTP_WRONG_METHOD = 405,
    TALUS_HTTP_CONFLICT = 409,
    TALUS_HTTP_TOO_LARGE = 413,
    TALUS_HTTP_REFUSED = 422,
    TALUS_HTTP_TOO_MANY = 429,
    TALUS_HTTP_FAILED = 500,
    TALUS_HTTP_BUSY = 503,
    TALUS_HTTP_NOT_STORED = 507
};

#define TALUS_TYPE_JSON "application/json"
#define TALUS_TYPE_HTML "text/html; charset=utf-8"
#define TALUS_TYPE_CSV "text/csv; charset=utf-8"
#define TALUS_TYPE_SVG "image/svg+xml"

enum {
    TALUS_PATH_PARTS = 3,
    TALUS_PATH_PART_SIZE = 72
};

typedef struct {
    unsigned status; /* 0 until there is a reply */
    const char *type;
    const char *download_name; /* static; NULL to show the body in place */
    bool is_the_page;          /* one of the page's own files, which may run scripts */
    talus_buffer body;
} talus_reply;

typedef struct {
    struct talus_server *server;
    const char *path;
    char parts[TALUS_PATH_PARTS]
              [TALUS_PATH_PART_SIZE]; /* what the route's stars matched */
    const char *host;
    const char *key; /* from "Authorization: Bearer KEY"; "" without one */
    /* From the query; each may be NULL. */
    const char *format;
    const char *table;
    const char *figure;
    const char *width;
    const char *pass;
    const char *after; /* asks for no reply while a class is still at this count */
    json_t *input;     /* the body: an object, empty if none was sent */
    /* What one step of a handler leaves for the next: a job, and anything else. */
    json_t *pending;
    json_t *findings;
    talus_audience audience; /* whom to tell once a change is on disk */
    bool has_erased;         /* then no copy may stay in the database's log */
    talus_reply reply;
} talus_exchange;

/* Each replaces any earlier reply. */

/* Takes over `value`; NULL stands for having run out of memory. */
void talus_reply_json(talus_reply *reply, unsigned status, json_t *value);

/* {"error": ..., "field": ...}; `field` may be NULL. */
void talus_reply_error(talus_reply *reply, unsigned status, const char *field,
                       const char *format, ...) TALUS_PRINTF(4, 5);

/* An empty 200, whose body the caller then fills. */
talus_buffer *talus_reply_begin(talus_reply *reply, const char *type);

static inline bool talus_reply_is_error(const talus_reply *reply)
{
    return reply->status >= TALUS_HTTP_BAD_REQUEST;
}

/*
 * The member `field` of the body as one trimmed, printable line of 1 to `most`
 * characters. Otherwise NULL, with the reason as the reply.
 */
const char *talus_exchange_line(talus_exchange *exchange, const char *field, size_t most);

/* Sets `flag` if the body has that member. False, with a reply, if it is no truth value.
 */
bool talus_exchange_flag(bool *flag, talus_exchange *exchange, const char *field);

/* Whether the request waits for a count other than this one. */
bool talus_exchange_has_seen(const talus_exchange *exchange, json_int_t count);

#endif

/* The OEIS files, gzipped or not. What an import accepts must then open as a copy. */
#include <stdlib.h>
#include <string.h>
#include <talus/seq.h>

#include "base/buffer.h"

typedef struct {
    const char *bytes;
    size_t size;
} unread;

static talus_status read_bytes(void *user, void *bytes, size_t room, size_t *got,
                               talus_ctx *ctx)
{
    (void)ctx;
    unread *rest = user;
    *got = rest->size < room ? rest->size : room;
    memcpy(bytes, rest->bytes, *got);
    rest->bytes += *got;
    rest->size -= *got;
    return TALUS_OK;
}

static talus_status write_bytes(void *copy, const void *bytes, size_t size,
                                talus_ctx *ctx)
{
    (void)ctx;
    talus_buffer_add(copy, bytes, size);
    return TALUS_OK;
}

static talus_status search_bytes(talus_seq_file file, unread bytes)
{
    static const char query[] = "0,1,1,2,3,5,8";
    talus_ctx ctx = {0};
    talus_seq_terms terms = {0};
    talus_seq_search *search = NULL;
    if (talus_seq_terms_parse(&terms, query, strlen(query), NULL, &ctx) != TALUS_OK ||
        talus_seq_search_new(&search, &terms, 2, &ctx) != TALUS_OK) {
        abort();
    }
    const talus_status status =
        talus_seq_search_read(search, file, (talus_seq_source){read_bytes, &bytes}, &ctx);
    talus_seq_search_free(search);
    talus_seq_terms_clear(&terms);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unread input = {(const char *)data, size};
    search_bytes(TALUS_SEQ_STRIPPED, input);
    search_bytes(TALUS_SEQ_NAMES, input);
    search_bytes(TALUS_SEQ_COPY, input);
    talus_ctx ctx = {0};
    talus_buffer copy = {0};
    uint64_t count = 0;
    if (talus_seq_import(&count, (talus_seq_sink){write_bytes, &copy}, TALUS_SEQ_STRIPPED,
                         (talus_seq_source){read_bytes, &input}, &ctx) == TALUS_OK &&
        search_bytes(TALUS_SEQ_COPY, (unread){copy.bytes, copy.length}) != TALUS_OK) {
        abort();
    }
    talus_buffer_clear(&copy);
    return 0;
}

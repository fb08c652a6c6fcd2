#include "serve/page.h"

#include <string.h>

#include "base/embedded.h"

extern const talus_embedded_file talus_web_files[];

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", TALUS_TYPE_HTML},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", TALUS_TYPE_SVG},
    };
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < TALUS_COUNT(types); i++) {
        if (strcmp(ending, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

void talus_send_page_file(talus_exchange *exchange)
{
    const char *name = exchange->path + (exchange->path[0] == '/');
    const talus_embedded_file *file =
        talus_embedded_find(talus_web_files, *name ? name : "index.html");
    if (!file) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL,
                          "there is nothing at %.200s", exchange->path);
        return;
    }
    talus_buffer_add(talus_reply_begin(&exchange->reply, type_of(file->name)),
                     file->bytes, file->size);
    exchange->reply.is_the_page = true;
}

#include "render/escape.h"

#include <jansson.h>
#include <string.h>

#include "base/text.h"

void talus_add_markup(talus_buffer *out, const char *text)
{
    talus_buffer printable = {0};
    talus_add_printable(&printable, text, true);
    out->failed |= printable.failed;
    for (const char *rest = talus_buffer_text(&printable); *rest && !out->failed;) {
        const size_t length = strcspn(rest, "<>&\"'\xEF");
        talus_buffer_add(out, rest, length);
        rest += length;
        if (*rest == '\xEF') {
            /* U+FFFE and U+FFFF are good UTF-8, but XML forbids them even as numbers. */
            const bool is_forbidden =
                rest[1] == '\xBF' && (rest[2] == '\xBE' || rest[2] == '\xBF');
            talus_buffer_add(out, is_forbidden ? "\xEF\xBF\xBD" : rest, 3);
            rest += 3;
        } else if (*rest) {
            talus_buffer_printf(out, "&#%d;", *rest++);
        }
    }
    talus_buffer_clear(&printable);
}

static int add_dumped(const char *bytes, size_t size, void *out)
{
    talus_buffer_add(out, bytes, size);
    return 0;
}

void talus_add_json_string(talus_buffer *out, const char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        talus_buffer printable = {0};
        talus_add_printable(&printable, text, true);
        string = printable.failed ? NULL : json_string(talus_buffer_text(&printable));
        talus_buffer_clear(&printable);
    }
    if (json_dump_callback(string, add_dumped, out, JSON_ENCODE_ANY) != 0) {
        out->failed = true;
    }
    json_decref(string);
}

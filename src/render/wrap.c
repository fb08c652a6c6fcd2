#include "render/wrap.h"

#include <string.h>

#include "render/escape.h"

enum {
    LINE_WIDTH = 88
};

void talus_add_wrapped(talus_buffer *out, const char *text, size_t indent)
{
    talus_buffer printable = {0};
    talus_add_printable(&printable, text, false);
    out->failed |= printable.failed;
    size_t column = indent;
    for (const char *word = talus_buffer_text(&printable); *word;) {
        const size_t length = strcspn(word, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            talus_buffer_add_char(out, '\n');
            talus_buffer_repeat(out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            talus_buffer_add_char(out, ' ');
            column++;
        }
        talus_buffer_add(out, word, length);
        column += length;
        word += length + strspn(word + length, " ");
    }
    talus_buffer_add_char(out, '\n');
    talus_buffer_clear(&printable);
}

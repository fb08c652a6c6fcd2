#include "base/quote.h"

#include <csv.h>
#include <string.h>

#include "base/text.h"

/* The length of the run of printable ASCII that starts `text`: the usual, fast case. */
static size_t plain_run(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~') {
        length++;
    }
    return length;
}

void talus_add_printable(talus_buffer *out, const char *text, bool keep_newlines)
{
    for (;;) {
        const size_t plain = plain_run(text);
        const size_t length = plain + strcspn(text + plain, keep_newlines ? "\n" : "");
        talus_buffer_add(out, text, length);
        if (length > plain && !out->failed) {
            talus_text_make_printable(out->bytes + out->length - (length - plain));
        }
        if (text[length] == '\0') {
            return;
        }
        talus_buffer_add_char(out, '\n');
        text += length + 1;
    }
}

void talus_add_csv_text(talus_buffer *out, const char *text)
{
    talus_buffer field = {0};
    const char first = text[strspn(text, " \t\r\n")];
    if (first && strchr("=+-@", first)) {
        talus_buffer_add_char(&field, '\'');
    }
    talus_add_printable(&field, text, true);
    out->failed |= field.failed;
    const char *bytes = talus_buffer_text(&field);
    if (strpbrk(bytes, ",;\"\n")) {
        const size_t size = csv_write(NULL, 0, bytes, field.length);
        talus_buffer_repeat(out, ' ', size);
        if (!out->failed) {
            csv_write(out->bytes + out->length - size, size, bytes, field.length);
        }
    } else {
        talus_buffer_add(out, bytes, field.length);
    }
    talus_buffer_clear(&field);
}

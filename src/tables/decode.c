/* Text in the encodings that spreadsheets and editors save, as UTF-8. */
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "tables/builder.h"

typedef struct {
    talus_buffer *text;
    bool after_return;
    bool is_binary;
} decoder;

static void add_character(decoder *out, uint32_t code)
{
    const bool repeats_line_end = code == '\n' && out->after_return;
    out->after_return = code == '\r';
    if (repeats_line_end || code == 0xFEFF || code == 0x1A) { /* 0x1A ends DOS files */
        return;
    }
    if (code < 0x80) {
        out->is_binary |= code < '\t' || (code > '\r' && code < 0x1B);
        talus_buffer_add_char(out->text, (char)(code == '\r' ? '\n' : code));
        return;
    }
    const unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    talus_buffer_add_char(out->text,
                          (char)(0xFF80U >> following | code >> 6 * following));
    for (unsigned i = following; i-- > 0;) {
        talus_buffer_add_char(out->text, (char)(0x80 | (code >> 6 * i & 0x3F)));
    }
}

/* `high` is the offset, 0 or 1, of each unit's more significant byte. */
static void decode_utf16(decoder *out, const unsigned char *bytes, size_t size,
                         size_t high)
{
    uint32_t pending = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        const uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if (unit < 0xD800 || unit > 0xDFFF) {
            add_character(out, unit);
        } else if (unit >= 0xDC00 && pending) {
            add_character(out, 0x10000 + ((pending - 0xD800) << 10) + (unit - 0xDC00));
        }
        pending = unit >= 0xD800 && unit < 0xDC00 ? unit : 0;
    }
}

/* Windows-1252 is Latin-1 but for these. */
static uint32_t windows_character(unsigned char byte)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, '?',    0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
        0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, '?',    0x017D, '?',
        '?',    0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
        0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, '?',    0x017E, 0x0178,
    };
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/* A byte that is not UTF-8 is taken as Windows-1252, so pasted-together files read too.
 */
static void decode_bytes(decoder *out, const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size && !out->is_binary;) {
        const size_t length = talus_utf8_length((const char *)bytes + i, size - i);
        uint32_t code =
            length > 1 ? bytes[i] & 0x7FU >> length : windows_character(bytes[i]);
        for (size_t j = 1; j < length; j++) {
            code = code << 6 | (bytes[i + j] & 0x3FU);
        }
        add_character(out, code);
        i += length > 1 ? length : 1;
    }
}

/* A byte-order mark, or the zeros between the letters of a Latin alphabet. */
static bool is_utf16(const unsigned char *bytes, size_t size, size_t high)
{
    if (size >= 2 && bytes[high] == 0xFE && bytes[1 - high] == 0xFF) {
        return true;
    }
    return size >= 4 && !bytes[high] && !bytes[2 + high] && bytes[1 - high] &&
           bytes[3 - high];
}

talus_status talus_tables_decode(talus_buffer *text, const unsigned char *bytes,
                                 size_t size, talus_ctx *ctx)
{
    decoder out = {.text = text};
    if (is_utf16(bytes, size, 0) || is_utf16(bytes, size, 1)) {
        decode_utf16(&out, bytes, size, is_utf16(bytes, size, 1));
    } else {
        decode_bytes(&out, bytes, size);
    }
    if (out.is_binary) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the file is binary, not a table; save it as CSV or XLSX");
    }
    if (text->length > 0 && text->bytes[text->length - 1] != '\n') {
        talus_buffer_add_char(text, '\n');
    }
    return text->failed ? talus_fail_memory(ctx, "the table") : TALUS_OK;
}

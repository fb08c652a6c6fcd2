/* Juggling Lab's share links: settings, percent-encoded; or JML, gzipped and in base 64.
 */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "base/context.h"
#include "base/letters.h"
#include "engines/juggle/script.h"

static int digit_in(const char *digits, char letter)
{
    const char *found = letter ? strchr(digits, letter) : NULL;
    return found ? (int)(found - digits) : -1;
}

const char *talus_juggle_open_link(const char *text, talus_arena *arena)
{
    static const char address[] = "jugglinglab.org/anim?";
    static const char hexadecimal[] = "0123456789abcdef";
    const char *at = strstr(text, address);
    if (!at) {
        return NULL;
    }
    talus_buffer decoded = {0};
    for (at += strlen(address); *at; at++) {
        const int high = *at == '%' ? digit_in(hexadecimal, talus_to_lower(at[1])) : -1;
        const int low = high >= 0 ? digit_in(hexadecimal, talus_to_lower(at[2])) : -1;
        const bool is_coded = low >= 0 && high + low > 0;
        talus_buffer_add_char(&decoded, (char)(is_coded ? 16 * high + low : *at));
        at += is_coded ? 2 : 0;
    }
    return talus_juggle_keep(arena, &decoded);
}

static void decode_base64(talus_buffer *bytes, const char *text)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (unsigned bits = 0, count = 0; *text; text++) {
        const int digit = *text == '-' ? 62 : *text == '_' ? 63 : digit_in(digits, *text);
        if (digit >= 0) {
            bits = (bits << 6 | (unsigned)digit) & 0xFFFF;
            count += 6;
        }
        if (count >= 8) {
            count -= 8;
            talus_buffer_add_char(bytes, (char)(bits >> count & 0xFF));
        }
    }
}

talus_status talus_juggle_unpack_jml(const char **jml, const char *packed,
                                     talus_arena *arena, talus_ctx *ctx)
{
    talus_buffer bytes = {0};
    talus_buffer text = {0};
    decode_base64(&bytes, packed);
    z_stream stream = {.next_in = (const Bytef *)talus_buffer_text(&bytes),
                       .avail_in = (uInt)bytes.length};
    int result = inflateInit2(&stream, MAX_WBITS + 32); /* with a gzip header */
    while (result == Z_OK && text.length <= TALUS_JUGGLE_MAX_JML && !text.failed) {
        Bytef part[4096];
        stream.next_out = part;
        stream.avail_out = sizeof part;
        result = inflate(&stream, Z_NO_FLUSH);
        talus_buffer_add(&text, part, sizeof part - stream.avail_out);
    }
    inflateEnd(&stream);
    talus_buffer_clear(&bytes);
    *jml = talus_juggle_keep(arena, &text);
    return result == Z_STREAM_END ||
                   result == Z_OK /* which is too long, and refused later */
               ? TALUS_OK
               : talus_fail(
                     ctx, TALUS_ERR_INPUT,
                     "the pattern in this link is damaged; was all of the link copied?");
}

#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static bool grow(talus_buffer *buffer, size_t length)
{
    char *bytes = buffer->failed || length > SIZE_MAX / 4
                      ? NULL
                      : talus_array_reserve(buffer->bytes, &buffer->capacity,
                                            buffer->length + length + 1, 1);
    buffer->failed = !bytes;
    buffer->bytes = bytes ? bytes : buffer->bytes;
    return !buffer->failed;
}

/* Returns where `length` more bytes go, having ended the text after them. */
static inline char *extend(talus_buffer *buffer, size_t length)
{
    const bool has_room = !buffer->failed && length < buffer->capacity - buffer->length;
    if (!has_room && !grow(buffer, length)) {
        return NULL;
    }
    char *place = buffer->bytes + buffer->length;
    buffer->length += length;
    place[length] = '\0';
    return place;
}

void talus_buffer_add(talus_buffer *buffer, const void *bytes, size_t length)
{
    char *place = extend(buffer, length);
    if (place && length > 0) {
        memcpy(place, bytes, length);
    }
}

void talus_buffer_add_text(talus_buffer *buffer, const char *text)
{
    talus_buffer_add(buffer, text, strlen(text));
}

void talus_buffer_add_char(talus_buffer *buffer, char letter)
{
    char *place = extend(buffer, 1);
    if (place) {
        *place = letter;
    }
}

/* Writes in place: copying freshly written pairs from elsewhere stalls the processor. */
void talus_buffer_add_int(talus_buffer *buffer, int64_t integer)
{
    static const char pairs[] = "0001020304050607080910111213141516171819"
                                "2021222324252627282930313233343536373839"
                                "4041424344454647484950515253545556575859"
                                "6061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    uint64_t rest = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    size_t hundreds = 0;
    uint64_t power = 1;
    for (; hundreds < 9 && rest >= power * 100; power *= 100) {
        hundreds++;
    }
    const size_t leading = rest >= power * 10 ? 2 : 1;
    const size_t sign = integer < 0;
    char *place = extend(buffer, sign + leading + 2 * hundreds);
    if (!place) {
        return;
    }
    *place = '-';
    place += sign;
    for (; hundreds > 0; hundreds--, rest /= 100) {
        memcpy(place + leading + 2 * (hundreds - 1), pairs + 2 * (rest % 100), 2);
    }
    place[0] = pairs[2 * rest];
    place[leading - 1] = pairs[2 * rest + 1];
}

void talus_buffer_repeat(talus_buffer *buffer, char letter, size_t times)
{
    char *place = extend(buffer, times);
    if (place) {
        memset(place, letter, times);
    }
}

void talus_buffer_vprintf(talus_buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char usual[256];
    const int length = vsnprintf(usual, sizeof usual, format, arguments);
    if (length < 0) {
        buffer->failed = true;
    } else if ((size_t)length < sizeof usual) {
        talus_buffer_add(buffer, usual, (size_t)length);
    } else {
        char *place = extend(buffer, (size_t)length);
        if (place) {
            vsnprintf(place, (size_t)length + 1, format, again);
        }
    }
    va_end(again);
}

void talus_buffer_printf(talus_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *talus_buffer_text(const talus_buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void talus_buffer_truncate(talus_buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

char *talus_buffer_take(talus_buffer *buffer)
{
    if (!extend(buffer, 0)) {
        talus_buffer_clear(buffer);
        return NULL;
    }
    char *bytes = buffer->bytes;
    *buffer = (talus_buffer){0};
    return bytes;
}

void talus_buffer_clear(talus_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (talus_buffer){0};
}

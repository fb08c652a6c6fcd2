#include "serve/exchange.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "render/escape.h"

talus_buffer *talus_reply_begin(talus_reply *reply, const char *type)
{
    talus_buffer_clear(&reply->body);
    *reply = (talus_reply){.status = TALUS_HTTP_OK, .type = type};
    return &reply->body;
}

void talus_reply_json(talus_reply *reply, unsigned status, json_t *value)
{
    talus_buffer *body = talus_reply_begin(reply, TALUS_TYPE_JSON);
    reply->status = status;
    char *text = json_dumps(value, JSON_COMPACT);
    body->failed = !text;
    talus_buffer_printf(body, "%s\n", text ? text : "");
    free(text);
    json_decref(value);
}

void talus_reply_error(talus_reply *reply, unsigned status, const char *field,
                       const char *format, ...)
{
    talus_buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    if (message.bytes) {
        talus_text_make_printable(message.bytes);
    }
    talus_reply_json(
        reply, status,
        json_pack("{s:s, s:s*}", "error", talus_buffer_text(&message), "field", field));
    talus_buffer_clear(&message);
}

const char *talus_exchange_line(talus_exchange *exchange, const char *field, size_t most)
{
    json_t *member = json_object_get(exchange->input, field);
    talus_buffer line = {0};
    talus_add_printable(&line, json_is_string(member) ? json_string_value(member) : "",
                        false);
    while (line.length > 0 && line.bytes[line.length - 1] == ' ') {
        talus_buffer_truncate(&line, line.length - 1);
    }
    const char *trimmed =
        talus_buffer_text(&line) + strspn(talus_buffer_text(&line), " ");
    const size_t width = talus_text_width(trimmed);
    const bool fits = width > 0 && width <= most && json_string_set(member, trimmed) == 0;
    talus_buffer_clear(&line);
    if (!fits) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, field,
                          "give a %s of 1 to %zu characters", field, most);
        return NULL;
    }
    return json_string_value(member);
}

bool talus_exchange_flag(bool *flag, talus_exchange *exchange, const char *field)
{
    const json_t *member = json_object_get(exchange->input, field);
    if (member && !json_is_boolean(member)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, field,
                          "%s must be true or false", field);
        return false;
    }
    *flag = member ? json_is_true(member) : *flag;
    return true;
}

bool talus_exchange_has_seen(const talus_exchange *exchange, json_int_t count)
{
    char text[24];
    snprintf(text, sizeof text, "%" JSON_INTEGER_FORMAT, count);
    return exchange->after && strcmp(exchange->after, text) == 0;
}

/* How a handler talks to the user. With no console, nothing is said or heard. */
#include "commands/call.h"

void talus_notice(talus_call *call, const char *format, ...)
{
    talus_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (call->console) {
        call->console->notice(call->console->state, talus_buffer_text(&text));
    }
    talus_buffer_clear(&text);
}

void talus_say(talus_call *call, talus_tone tone, const char *format, ...)
{
    talus_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (call->console) {
        call->console->say(call->console->state, tone, talus_buffer_text(&text));
    }
    talus_buffer_clear(&text);
}

talus_status talus_show(talus_call *call, const talus_report *report, talus_ctx *ctx)
{
    talus_writer text = {0};
    const talus_status status =
        talus_render(&text, report, &(talus_render_options){.at_terminal = true}, ctx);
    if (status == TALUS_OK && text.buffer.length > 0) {
        talus_buffer_truncate(&text.buffer, text.buffer.length - 1);
        talus_say(call, TALUS_PLAIN, "%s", text.buffer.bytes);
    }
    talus_buffer_clear(&text.buffer);
    return status;
}

const char *talus_ask(talus_call *call, const char *format, ...)
{
    talus_buffer prompt = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&prompt, format, arguments);
    va_end(arguments);
    const talus_console *console = call->console;
    const char *reply =
        console ? console->ask(console->state, talus_buffer_text(&prompt)) : NULL;
    talus_buffer_clear(&prompt);
    return reply;
}

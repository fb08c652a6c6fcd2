#include "cli/prompt.h"

#include <string.h>

#include "render/escape.h"

enum {
    LONGEST_LINE = 1000000
};

static bool read_plain(talus_prompt *prompt)
{
    int letter = EOF;
    while ((letter = getchar()) != EOF && letter != '\n') {
        if (prompt->reply.length >= LONGEST_LINE) {
            fputs("\ntalus: a line of input is longer than the limit of 1 MB\n", stderr);
            return false;
        }
        talus_buffer_add_char(&prompt->reply, (char)(letter ? letter : '?'));
    }
    return letter == '\n' || prompt->reply.length > 0;
}

static const char *trimmed(talus_buffer *line)
{
    static const char spaces[] = " \t\r\n";
    while (line->length > 0 && strchr(spaces, line->bytes[line->length - 1])) {
        talus_buffer_truncate(line, line->length - 1);
    }
    const char *text = talus_buffer_text(line);
    return text + strspn(text, spaces);
}

const char *talus_prompt_read(talus_prompt *prompt, FILE *stream, const char *question,
                              bool colour)
{
    talus_buffer printable = {0};
    talus_add_printable(&printable, question, false);
    talus_buffer_truncate(&prompt->reply, 0);
    prompt->editor = prompt->editor ? prompt->editor : talus_editor_new(stream);
    bool has_reply = false;
    if (prompt->editor) {
        has_reply = talus_editor_read(&prompt->reply, prompt->editor,
                                      talus_buffer_text(&printable), colour);
    } else {
        fprintf(stream, "%s ", talus_buffer_text(&printable));
        fflush(stream);
        has_reply = read_plain(prompt);
    }
    const char *reply =
        has_reply && !prompt->reply.failed ? trimmed(&prompt->reply) : NULL;
    if (!reply || !talus_stream_is_terminal(stdin)) {
        talus_buffer_truncate(&printable, 0);
        talus_add_printable(&printable, reply ? reply : "", false);
        fprintf(stream, "%s\n", talus_buffer_text(&printable));
        fflush(stream);
    }
    talus_buffer_clear(&printable);
    return reply;
}

void talus_prompt_clear(talus_prompt *prompt)
{
    talus_editor_free(prompt->editor);
    talus_buffer_clear(&prompt->reply);
    *prompt = (talus_prompt){0};
}

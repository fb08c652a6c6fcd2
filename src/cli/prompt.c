#include "cli/prompt.h"

#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "render/escape.h"

enum {
    LONGEST_LINE = 1000000,
    HISTORY_LINES = 1000,
    UNPRINTED_MARK = '\1' /* brackets what takes no room in the question */
};

static char *current_question(EditLine *editor)
{
    talus_prompt *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt->question.bytes;
}

static bool start_editor(talus_prompt *prompt, FILE *stream)
{
    if (prompt->editor || !isatty(STDIN_FILENO) || !isatty(fileno(stream))) {
        return prompt->editor != NULL;
    }
    setlocale(LC_CTYPE, ""); /* or libedit drops what is not ASCII */
    prompt->history = history_init();
    prompt->editor = prompt->history ? el_init("talus", stdin, stream, stderr) : NULL;
    if (!prompt->editor) {
        return false;
    }
    HistEvent event;
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    el_set(prompt->editor, EL_CLIENTDATA, prompt);
    el_set(prompt->editor, EL_PROMPT_ESC, current_question, UNPRINTED_MARK);
    el_set(prompt->editor, EL_EDITOR, "emacs");
    el_set(prompt->editor, EL_HIST, history, prompt->history);
    el_set(prompt->editor, EL_SIGNAL, 1);
    return true;
}

static bool read_edited(talus_prompt *prompt, const char *question, bool colour)
{
    talus_buffer_add_text(&prompt->question, colour ? "\1\033[32m\1" : "");
    talus_add_printable(&prompt->question, question, false);
    /* libedit drops an unprinted run that ends the question, so the space comes after. */
    talus_buffer_add_text(&prompt->question, colour ? "\1\033[0m\1 " : " ");
    int length = 0;
    const char *line = prompt->question.failed ? NULL : el_gets(prompt->editor, &length);
    if (!line || length <= 0) {
        return false;
    }
    talus_buffer_add_text(&prompt->reply, line);
    HistEvent event;
    if (length > 1) {
        history(prompt->history, &event, H_ENTER, line);
    }
    return true;
}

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

static void write_printable(FILE *stream, const char *text, const char *after)
{
    talus_buffer printable = {0};
    talus_add_printable(&printable, text, false);
    fprintf(stream, "%s%s", talus_buffer_text(&printable), after);
    fflush(stream);
    talus_buffer_clear(&printable);
}

const char *talus_prompt_read(talus_prompt *prompt, FILE *stream, const char *question,
                              bool colour)
{
    talus_buffer_truncate(&prompt->question, 0);
    talus_buffer_truncate(&prompt->reply, 0);
    bool has_reply = false;
    if (start_editor(prompt, stream)) {
        has_reply = read_edited(prompt, question, colour);
    } else {
        write_printable(stream, question, " ");
        has_reply = read_plain(prompt);
    }
    const char *reply =
        has_reply && !prompt->reply.failed ? trimmed(&prompt->reply) : NULL;
    if (!reply || !isatty(STDIN_FILENO)) {
        write_printable(stream, reply ? reply : "", "\n");
    }
    return reply;
}

void talus_prompt_clear(talus_prompt *prompt)
{
    if (prompt->editor) {
        el_end(prompt->editor);
    }
    if (prompt->history) {
        history_end(prompt->history);
    }
    talus_buffer_clear(&prompt->question);
    talus_buffer_clear(&prompt->reply);
    *prompt = (talus_prompt){0};
}

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>

#include "system/terminal.h"

enum {
    HISTORY_LINES = 1000,
    UNPRINTED_MARK = '\1' /* brackets what takes no room in the question */
};

struct talus_editor {
    EditLine *lines;
    History *history;
    talus_buffer question;
};

static char *current_question(EditLine *lines)
{
    talus_editor *editor = NULL;
    el_get(lines, EL_CLIENTDATA, &editor);
    return editor->question.bytes;
}

talus_editor *talus_editor_new(FILE *stream)
{
    talus_editor *editor =
        talus_stream_is_terminal(stdin) && talus_stream_is_terminal(stream)
            ? calloc(1, sizeof *editor)
            : NULL;
    if (!editor) {
        return NULL;
    }
    /* Or libedit drops what is not ASCII. A static build may not read the user's locale.
     */
    if (!setlocale(LC_CTYPE, "")) {
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    editor->history = history_init();
    editor->lines = editor->history ? el_init("talus", stdin, stream, stderr) : NULL;
    if (!editor->lines) {
        talus_editor_free(editor);
        return NULL;
    }
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    el_set(editor->lines, EL_CLIENTDATA, editor);
    el_set(editor->lines, EL_PROMPT_ESC, current_question, UNPRINTED_MARK);
    el_set(editor->lines, EL_EDITOR, "emacs");
    el_set(editor->lines, EL_HIST, history, editor->history);
    el_set(editor->lines, EL_SIGNAL, 1);
    return editor;
}

bool talus_editor_read(talus_buffer *line, talus_editor *editor, const char *question,
                       bool colour)
{
    talus_buffer_truncate(&editor->question, 0);
    /* libedit drops an unprinted run that ends the question, so the space comes after. */
    talus_buffer_printf(&editor->question, "%s%s%s ", colour ? "\1\033[32m\1" : "",
                        question, colour ? "\1\033[0m\1" : "");
    int length = 0;
    const char *typed = editor->question.failed ? NULL : el_gets(editor->lines, &length);
    if (!typed || length <= 0) {
        return false;
    }
    talus_buffer_add_text(line, typed);
    HistEvent event;
    if (length > 1) {
        history(editor->history, &event, H_ENTER, typed);
    }
    return true;
}

void talus_editor_free(talus_editor *editor)
{
    if (!editor) {
        return;
    }
    if (editor->lines) {
        el_end(editor->lines);
    }
    if (editor->history) {
        history_end(editor->history);
    }
    talus_buffer_clear(&editor->question);
    free(editor);
}

/* The console edits a line and remembers the earlier ones by itself. */
#include <stdlib.h>

#include "system/terminal.h"
#include "system/windows/wide.h"

enum {
    LONGEST_LINE = 8192, /* the console's own limit */
    END_OF_INPUT = 26    /* Ctrl-Z */
};

struct talus_editor {
    FILE *stream;
    wchar_t typed[LONGEST_LINE + 1];
};

talus_editor *talus_editor_new(FILE *stream)
{
    talus_editor *editor =
        talus_stream_is_terminal(stdin) && talus_stream_is_terminal(stream)
            ? malloc(sizeof *editor)
            : NULL;
    if (editor) {
        editor->stream = stream;
    }
    return editor;
}

bool talus_editor_read(talus_buffer *line, talus_editor *editor, const char *question,
                       bool colour)
{
    fprintf(editor->stream, "%s%s%s ", colour ? "\033[32m" : "", question,
            colour ? "\033[0m" : "");
    fflush(editor->stream);
    DWORD length = 0;
    if (!ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), editor->typed, LONGEST_LINE,
                      &length, NULL) ||
        length == 0 || editor->typed[0] == END_OF_INPUT) {
        return false;
    }
    editor->typed[length] = L'\0';
    talus_add_wide(line, editor->typed);
    return true;
}

void talus_editor_free(talus_editor *editor)
{
    free(editor);
}

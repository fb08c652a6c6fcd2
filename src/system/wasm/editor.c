/* The command line is built as WebAssembly only to compare its answers, so it edits
 * nothing. */
#include "system/terminal.h"

talus_editor *talus_editor_new(FILE *stream)
{
    (void)stream;
    return NULL;
}

bool talus_editor_read(talus_buffer *line, talus_editor *editor, const char *question,
                       bool colour)
{
    (void)line, (void)editor, (void)question, (void)colour;
    return false;
}

void talus_editor_free(talus_editor *editor)
{
    (void)editor;
}

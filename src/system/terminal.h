/* The program's words, its terminal and Ctrl-C. Not part of the library. */
#ifndef TALUS_SYSTEM_TERMINAL_H
#define TALUS_SYSTEM_TERMINAL_H

#include <stdio.h>

#include "base/buffer.h"

enum {
    TALUS_STANDARD_OUTPUT = 1 /* its descriptor */
};

/* Call it first. From then on the words and the standard streams are UTF-8, unaltered. */
void talus_program_begin(int *argc, char ***argv);

/* Whether it was started by a double click, in a window that closes when it ends. */
bool talus_program_has_own_window(void);

bool talus_stream_is_terminal(FILE *stream);

/* Whether it is a terminal that takes the codes for colour and for erasing a line. */
bool talus_stream_takes_codes(FILE *stream);

/* After a failed write: ends without a word if the reader has gone, as `head` does. */
void talus_program_end_if_unread(void);

/* From here the first Ctrl-C or request to end is only noted. A second ends the process.
 */
void talus_interrupts_catch(void);
bool talus_was_interrupted(void);

/* Ends the process as the noted interrupt would have, if there was one. */
void talus_interrupts_pass_on(void);

/* Reads lines from a terminal, with editing and history. */
typedef struct talus_editor talus_editor;

/* NULL unless both the standard input and `stream` are terminals. */
talus_editor *talus_editor_new(FILE *stream);

/* Adds the line typed after a printable question. False at the end of input. */
bool talus_editor_read(talus_buffer *line, talus_editor *editor, const char *question,
                       bool colour);

void talus_editor_free(talus_editor *editor);

#endif

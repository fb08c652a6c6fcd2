/* The lines of the OEIS files, and of a copy, which is both under a heading each. */
#ifndef TALUS_SEQ_LINES_H
#define TALUS_SEQ_LINES_H

#include <talus/seq.h>

#define TALUS_SEQ_COPY_HEADING "[talus OEIS copy, format 1]"
#define TALUS_SEQ_NAMES_HEADING "[names]"

/* This many bytes after a line may be read, so that a scan need not stop short. */
enum {
    TALUS_SEQ_LINE_PADDING = 32
};

typedef struct {
    const char *text; /* without its line end; a NUL follows */
    size_t length;
    size_t id_length; /* 0 for a comment; else a space and the terms or name follow */
    bool is_name;
} talus_seq_line;

typedef talus_status (*talus_seq_visit)(const talus_seq_line *line, void *user,
                                        talus_ctx *ctx);

/* Visits the comments and entries. A visitor's INPUT is given the number of its line. */
TALUS_MUST_CHECK talus_status talus_seq_read_lines(talus_seq_file file,
                                                   talus_seq_source source,
                                                   talus_seq_visit visit, void *user,
                                                   talus_ctx *ctx);

#endif

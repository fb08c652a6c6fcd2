/*
 * Settings as "[section]" and "key = value" or "key: value" lines. A comment is a line
 * that starts with ; or #, or follows a space and a ;. An indented line gives another
 * value for the key before it.
 */
#ifndef TALUS_BASE_INI_H
#define TALUS_BASE_INI_H

enum {
    TALUS_INI_LINE_SIZE = 200
};

/* Returns 0 to mark the line as wrong. */
typedef int talus_ini_taker(void *user, const char *section, const char *key,
                            const char *value);

/* As fgets: fills `line`, or returns NULL at the end. */
typedef char *talus_ini_source(char *line, int capacity, void *state);

/* Both read to the end, and return the number of the first wrong line, or 0. */
int talus_ini_read(talus_ini_source *next_line, void *state, talus_ini_taker *take,
                   void *user);
int talus_ini_read_text(const char *text, talus_ini_taker *take, void *user);

#endif

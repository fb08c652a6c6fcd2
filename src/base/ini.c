#include "base/ini.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 50
};

typedef struct {
    talus_ini_taker *take;
    void *user;
    char section[NAME_SIZE];
    char key[NAME_SIZE]; /* that an indented line continues */
} reader;

static const char spaces[] = " \t\n\v\f\r";

static bool is_space(char letter)
{
    return letter && strchr(spaces, letter);
}

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && is_space(text[length - 1])) {
        text[--length] = '\0';
    }
    return text + strspn(text, spaces);
}

/* The first of `stops`, the start of a comment, or the end. */
static char *find_stop(char *text, const char *stops)
{
    char *at = text;
    while (*at && !strchr(stops, *at) && !(*at == ';' && at > text && is_space(at[-1]))) {
        at++;
    }
    return at;
}

static bool take_line(reader *in, char *start, bool is_indented)
{
    if (*start == '\0' || *start == ';' || *start == '#') {
        return true;
    }
    if (is_indented && in->key[0]) {
        return in->take(in->user, in->section, in->key, start);
    }
    const bool is_section = *start == '[';
    char *stop = is_section ? find_stop(start + 1, "]") : find_stop(start, "=:");
    if (*stop == '\0' || *stop == ';') {
        return false;
    }
    *stop = '\0';
    if (is_section) {
        snprintf(in->section, sizeof in->section, "%.*s", NAME_SIZE - 1, start + 1);
        in->key[0] = '\0';
        return true;
    }
    const char *key = trim(start);
    snprintf(in->key, sizeof in->key, "%.*s", NAME_SIZE - 1, key);
    *find_stop(stop + 1, "") = '\0';
    return in->take(in->user, in->section, key, trim(stop + 1));
}

int talus_ini_read(talus_ini_source *next_line, void *state, talus_ini_taker *take,
                   void *user)
{
    static const char order_mark[] = "\xEF\xBB\xBF";
    reader in = {.take = take, .user = user};
    char line[TALUS_INI_LINE_SIZE];
    int first_wrong = 0;
    for (int number = 1; next_line(line, sizeof line, state); number++) {
        const bool is_marked = number == 1 && strncmp(line, order_mark, 3) == 0;
        char *start = trim(is_marked ? line + 3 : line);
        if (!take_line(&in, start, start > line) && first_wrong == 0) {
            first_wrong = number;
        }
    }
    return first_wrong;
}

static char *next_line_of_text(char *line, int capacity, void *state)
{
    const char **rest = state;
    size_t length = strcspn(*rest, "\n");
    length += (*rest)[length] == '\n';
    length = length < (size_t)capacity ? length : (size_t)capacity - 1;
    memcpy(line, *rest, length);
    line[length] = '\0';
    *rest += length;
    return length > 0 ? line : NULL;
}

int talus_ini_read_text(const char *text, talus_ini_taker *take, void *user)
{
    return talus_ini_read(next_line_of_text, (void *)&text, take, user);
}

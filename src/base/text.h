/* Small jobs on text that people typed. None depends on the locale. */
#ifndef TALUS_BASE_TEXT_H
#define TALUS_BASE_TEXT_H

#include <talus/base.h>

/* Returned by value, for use inside one call: printf("%s", talus_count_format(n).text) */
typedef struct {
    char text[32];
} talus_short_text;

/* "1,234,567" */
talus_short_text talus_count_format(uint64_t count);

/* "3.2 GB", in powers of 1,000. */
talus_short_text talus_bytes_format(double bytes);

/* The ending of a regular plural. */
static inline const char *talus_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Bytes in the valid UTF-8 character that starts `text`; 0 if there is none. */
size_t talus_utf8_length(const char *text, size_t available);

/* Characters, not bytes. */
size_t talus_text_width(const char *text);

/* In place: a control character becomes a space, and a byte of broken UTF-8 a '?'. */
void talus_text_make_printable(char *text);

/* Ignores ASCII letter case. */
bool talus_text_equal_folded(const char *a, const char *b);

/* Insertions, deletions, changes and swaps between the first 64 bytes, ignoring case. */
size_t talus_edit_distance(const char *a, const char *b);

/* Finds the name that a mistyped word most likely meant: start at {.word = typed}. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL until a candidate is offered */
    size_t distance;
} talus_suggestion;

/* Keeps the pointer `candidate` if it is the nearest so far. */
void talus_suggestion_offer(talus_suggestion *suggestion, const char *candidate);

/* Whether the nearest candidate is close enough to be worth a "did you mean". */
bool talus_suggestion_is_close(const talus_suggestion *suggestion);

#endif

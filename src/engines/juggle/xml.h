/* An XML document as a tree in an arena. */
#ifndef TALUS_JUGGLE_XML_H
#define TALUS_JUGGLE_XML_H

#include "base/arena.h"
#include "base/buffer.h"

typedef struct talus_juggle_xml {
    const char *name;
    const char **attributes; /* names and values by turns, ended by NULL */
    const char *text;        /* its own, without that of its children */
    size_t line;
    size_t order; /* among all the elements */
    struct talus_juggle_xml *parent;
    struct talus_juggle_xml *first;
    struct talus_juggle_xml *last;
    struct talus_juggle_xml *next;
} talus_juggle_xml;

/* Errors: INPUT (with the line), LIMIT, MEMORY. */
TALUS_MUST_CHECK talus_status talus_juggle_xml_parse(const talus_juggle_xml **root,
                                                     const char *text, size_t size,
                                                     talus_arena *arena, talus_ctx *ctx);

/* Names match in any letter case. Each gives NULL where there is none. */
bool talus_juggle_xml_is(const talus_juggle_xml *element, const char *name);
const talus_juggle_xml *talus_juggle_xml_child(const talus_juggle_xml *element,
                                               const char *name);
const char *talus_juggle_xml_attribute(const talus_juggle_xml *element, const char *name);

/* Writes the element, and all inside it, as XML. */
void talus_juggle_xml_write(talus_buffer *out, const talus_juggle_xml *element);

#endif

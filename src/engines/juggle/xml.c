#include "engines/juggle/xml.h"

#include <expat.h>
#include <string.h>
#include <talus/juggle.h>

#include "base/context.h"
#include "base/text.h"

enum {
    DEEPEST = 8
};

typedef struct {
    XML_Parser parser;
    talus_juggle_xml *open;
    talus_juggle_xml *root;
    talus_buffer texts[DEEPEST]; /* of each element that is open */
    size_t depth;
    size_t count;
    const char *fault;
    talus_arena *arena;
} tree_builder;

static void stop(tree_builder *build, const char *fault)
{
    build->fault = fault;
    XML_StopParser(build->parser, XML_FALSE);
}

static void open_element(void *user, const XML_Char *name, const XML_Char **attributes)
{
    tree_builder *build = user;
    size_t count = 0;
    while (attributes[count]) {
        count++;
    }
    talus_juggle_xml *element = talus_arena_allocate(build->arena, 1, sizeof *element);
    const char **kept = talus_arena_allocate(build->arena, count + 1, sizeof *kept);
    if (!element || !kept || build->depth == DEEPEST) {
        stop(build, "it is nested too deeply");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        kept[i] = talus_arena_text(build->arena, attributes[i]);
    }
    talus_juggle_xml *parent = build->open;
    *element = (talus_juggle_xml){.name = talus_arena_text(build->arena, name),
                                  .attributes = kept,
                                  .line = (size_t)XML_GetCurrentLineNumber(build->parser),
                                  .order = build->count++,
                                  .parent = parent};
    *(!parent        ? &build->root
      : parent->last ? &parent->last->next
                     : &parent->first) = element;
    if (parent) {
        parent->last = element;
    }
    build->open = element;
    talus_buffer_truncate(&build->texts[build->depth++], 0);
}

static void close_element(void *user, const XML_Char *name)
{
    tree_builder *build = user;
    (void)name;
    if (!build->fault) {
        const talus_buffer *text = &build->texts[--build->depth];
        build->arena->failed |= text->failed;
        build->open->text = talus_arena_text(build->arena, talus_buffer_text(text));
        build->open = build->open->parent;
    }
}

static void add_text(void *user, const XML_Char *text, int length)
{
    tree_builder *build = user;
    talus_buffer_add(&build->texts[build->depth - 1], text, (size_t)length);
}

/* Entities and default attributes can make a small file vast, and JML has no use for
 * them. */
static void open_doctype(void *user, const XML_Char *name, const XML_Char *system,
                         const XML_Char *public, int has_declarations)
{
    (void)name;
    (void)system;
    (void)public;
    if (has_declarations) {
        stop(user, "its DOCTYPE has declarations of its own");
    }
}

talus_status talus_juggle_xml_parse(const talus_juggle_xml **root, const char *text,
                                    size_t size, talus_arena *arena, talus_ctx *ctx)
{
    if (size > TALUS_JUGGLE_MAX_JML) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "JML may take at most %s",
                          talus_bytes_format(TALUS_JUGGLE_MAX_JML).text);
    }
    tree_builder build = {.parser = XML_ParserCreate(NULL), .arena = arena};
    if (!build.parser) {
        return talus_fail_memory(ctx, "the JML");
    }
    XML_SetUserData(build.parser, &build);
    XML_SetElementHandler(build.parser, open_element, close_element);
    XML_SetCharacterDataHandler(build.parser, add_text);
    XML_SetStartDoctypeDeclHandler(build.parser, open_doctype);
    const size_t blank = strspn(text, " \t\r\n"); /* pasting often adds some */
    talus_status status = TALUS_OK;
    if (XML_Parse(build.parser, text + blank, (int)(size - blank), XML_TRUE) !=
        XML_STATUS_OK) {
        status = talus_fail(
            ctx, TALUS_ERR_INPUT, "line %zu: this is not JML: %s",
            (size_t)XML_GetCurrentLineNumber(build.parser),
            build.fault ? build.fault : XML_ErrorString(XML_GetErrorCode(build.parser)));
    }
    XML_ParserFree(build.parser);
    for (size_t i = 0; i < DEEPEST; i++) {
        talus_buffer_clear(&build.texts[i]);
    }
    *root = build.root;
    return arena->failed ? talus_fail_memory(ctx, "the JML") : status;
}

bool talus_juggle_xml_is(const talus_juggle_xml *element, const char *name)
{
    return element && talus_text_equal_folded(element->name, name);
}

const talus_juggle_xml *talus_juggle_xml_child(const talus_juggle_xml *element,
                                               const char *name)
{
    const talus_juggle_xml *child = element ? element->first : NULL;
    while (child && !talus_juggle_xml_is(child, name)) {
        child = child->next;
    }
    return child;
}

const char *talus_juggle_xml_attribute(const talus_juggle_xml *element, const char *name)
{
    for (const char **at = element ? element->attributes : NULL; at && *at; at += 2) {
        if (talus_text_equal_folded(at[0], name)) {
            return at[1];
        }
    }
    return NULL;
}

static void write_text(talus_buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text)) {
            talus_buffer_printf(out, "&#%d;", *text);
        } else {
            talus_buffer_add_char(out, *text);
        }
    }
}

void talus_juggle_xml_write(talus_buffer *out, const talus_juggle_xml *element)
{
    talus_buffer_printf(out, "<%s", element->name);
    for (const char **at = element->attributes; *at; at += 2) {
        talus_buffer_printf(out, " %s=\"", at[0]);
        write_text(out, at[1]);
        talus_buffer_add_char(out, '"');
    }
    talus_buffer_add_char(out, '>');
    write_text(out, element->first ? "" : element->text);
    for (const talus_juggle_xml *child = element->first; child; child = child->next) {
        talus_juggle_xml_write(out, child);
    }
    talus_buffer_printf(out, "</%s>", element->name);
}

/* A JML file holds one pattern, or a list of them in JML or in siteswap. */
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/juggle/result.h"
#include "engines/juggle/script.h"

bool talus_juggle_is_jml(const char *text)
{
    static const char *const starts[] = {"<?xml", "<!DOCTYPE", "<!--", "<jml",
                                         "<pattern"};
    text += talus_bom_length(text, strlen(text));
    text += strspn(text, " \t\r\n");
    for (size_t i = 0; i < TALUS_COUNT(starts); i++) {
        if (strncmp(text, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* The others are headings, or blank. */
static bool has_pattern(const talus_juggle_xml *line)
{
    return talus_juggle_xml_is(line, "line") &&
           talus_juggle_xml_attribute(line, "notation");
}

static const char *trimmed(const char *text, talus_arena *arena)
{
    return text ? talus_juggle_trim(arena, text, strlen(text)) : "";
}

/* A line's name stands as the title, unless its own settings give one. */
static const char *settings_of(const talus_juggle_xml *line, talus_arena *arena)
{
    const char *old = talus_juggle_xml_attribute(line, "pattern");
    const char *name = trimmed(talus_juggle_xml_attribute(line, "display"), arena);
    return talus_arena_printf(
        arena, "title=%.*s;%s;%s", (int)strcspn(name, ";"), name,
        talus_juggle_xml_child(line, "pattern") ? ""
                                                : trimmed(old ? old : line->text, arena),
        trimmed(talus_juggle_xml_attribute(line, "animprefs"), arena));
}

/* Sets one of the two. */
static talus_status open_document(const talus_juggle_xml **pattern,
                                  const talus_juggle_xml **list, const char *text,
                                  size_t size, talus_arena *arena, talus_ctx *ctx)
{
    const talus_juggle_xml *root = NULL;
    TALUS_TRY(talus_juggle_xml_parse(&root, text, size, arena, ctx));
    *pattern = talus_juggle_xml_is(root, "pattern")
                   ? root
                   : talus_juggle_xml_child(root, "pattern");
    *list = *pattern ? NULL : talus_juggle_xml_child(root, "patternlist");
    return *pattern || *list
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT,
                            "this is not JML: it has no <pattern> and no <patternlist>");
}

static size_t count_patterns(const talus_juggle_xml *list)
{
    size_t count = 0;
    for (const talus_juggle_xml *line = list->first; line; line = line->next) {
        count += has_pattern(line);
    }
    return count;
}

talus_status talus_juggle_open_jml(const talus_juggle_xml **pattern,
                                   const char **settings, const char *text,
                                   talus_arena *arena, talus_ctx *ctx)
{
    const talus_juggle_xml *list = NULL;
    TALUS_TRY(open_document(pattern, &list, text, strlen(text), arena, ctx));
    *settings = "";
    if (list && count_patterns(list) != 1) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "this is a list of %zu patterns, not one",
                          count_patterns(list));
    }
    for (const talus_juggle_xml *line = list ? list->first : NULL; line;
         line = line->next) {
        if (has_pattern(line)) {
            *pattern = talus_juggle_xml_child(line, "pattern");
            *settings = settings_of(line, arena);
        }
    }
    return TALUS_OK;
}

/* `element` is a <pattern>, or a <line> that holds one. */
static const char *as_document(const talus_juggle_xml *element, talus_arena *arena)
{
    const bool is_line = talus_juggle_xml_is(element, "line");
    const talus_juggle_xml *root = is_line ? element->parent->parent : element->parent;
    const char *version = root ? talus_juggle_xml_attribute(root, "version") : "3";
    talus_buffer text = {0};
    talus_buffer_printf(&text, "<jml version=\"%.*s\">%s",
                        version ? (int)strspn(version, "0123456789.") : 1,
                        version ? version : "1", is_line ? "<patternlist>" : "");
    talus_juggle_xml_write(&text, element);
    talus_buffer_printf(&text, "%s</jml>", is_line ? "</patternlist>" : "");
    return talus_juggle_keep(arena, &text);
}

static talus_status read_library(talus_juggle_library *library, const char *text,
                                 size_t size, talus_ctx *ctx)
{
    talus_arena *arena = talus_juggle_result_arena(library);
    const talus_juggle_xml *pattern = NULL;
    const talus_juggle_xml *list = NULL;
    text = talus_arena_copy(arena, text, size);
    TALUS_TRY(text ? open_document(&pattern, &list, text, size, arena, ctx)
                   : talus_fail_memory(ctx, "the list"));
    const talus_juggle_xml *title =
        talus_juggle_xml_child(list ? list : pattern, "title");
    talus_juggle_entry *entries =
        talus_arena_allocate(arena, list ? count_patterns(list) + 1 : 1, sizeof *entries);
    if (!entries) {
        return talus_fail_memory(ctx, "the list");
    }
    *library =
        (talus_juggle_library){trimmed(title ? title->text : NULL, arena), entries, 0};
    if (pattern) {
        entries[library->entry_count++] =
            (talus_juggle_entry){library->title, "", as_document(pattern, arena), true};
    }
    const char *heading = "";
    for (const talus_juggle_xml *line = list ? list->first : NULL; line;
         line = line->next) {
        const char *name = trimmed(talus_juggle_xml_attribute(line, "display"), arena);
        const bool is_jml = talus_juggle_xml_child(line, "pattern");
        if (has_pattern(line)) {
            entries[library->entry_count++] = (talus_juggle_entry){
                name, heading,
                is_jml ? as_document(line, arena) : settings_of(line, arena), is_jml};
        } else if (name[strspn(name, "-=_* ")]) {
            heading = name;
        }
    }
    return TALUS_OK;
}

talus_status talus_juggle_library_new(talus_juggle_library **library, const char *text,
                                      size_t size, talus_ctx *ctx)
{
    talus_juggle_library *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the list");
    }
    TALUS_TRY(
        talus_juggle_result_finish(result, read_library(result, text, size, ctx), ctx));
    *library = result;
    return TALUS_OK;
}

void talus_juggle_library_free(talus_juggle_library *library)
{
    talus_juggle_result_free(library);
}

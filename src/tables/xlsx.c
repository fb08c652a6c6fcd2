/* XLSX: a zip of XML parts. The workbook lists the sheets; cells may share their text. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "base/array.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "tables/builder.h"

#define MAX_SHEETS 1000
#define MAX_DEPTH 64

typedef struct {
    const char *name;
    const char *relation;
    const char *path;
} sheet_entry;

typedef struct xlsx_reader xlsx_reader;

/* What to do with the elements of one kind of part. `close` may be NULL. */
typedef struct {
    void (*open)(xlsx_reader *reader, const char *element, const char **attributes);
    void (*close)(xlsx_reader *reader, const char *element);
} part_grammar;

struct xlsx_reader {
    talus_table_builder *builder;
    talus_arena arena;
    zip_t *archive;
    XML_Parser parser;
    const part_grammar *grammar;
    size_t depth;
    size_t text_read; /* inflated, or copied from a shared string */
    sheet_entry sheets[MAX_SHEETS];
    size_t sheet_count;
    const char *strings_path;
    const char **strings;
    size_t string_count;
    size_t string_capacity;

    talus_buffer value;
    talus_buffer formula;
    talus_buffer *collecting; /* where characters go, if anywhere */
    bool in_pronunciation;
    bool is_shared;
    bool is_text_result;
    size_t line;
    size_t column;
};

static void refuse(xlsx_reader *reader, const char *cause)
{
    if (reader->builder->status == TALUS_OK) {
        reader->builder->status =
            talus_fail(reader->builder->ctx, TALUS_ERR_INPUT,
                       "the workbook %s; save it again as XLSX or CSV", cause);
    }
}

static void count_text(xlsx_reader *reader, size_t length)
{
    reader->text_read += length;
    if (reader->text_read > TALUS_TABLES_MAX_BYTES) {
        reader->builder->status = talus_fail(
            reader->builder->ctx, TALUS_ERR_LIMIT,
            "the workbook unpacks to more than the limit of %s; save it as CSV",
            talus_bytes_format(TALUS_TABLES_MAX_BYTES).text);
    }
}

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void open_in_workbook(xlsx_reader *reader, const char *element,
                             const char **attributes)
{
    if (strcmp(element, "sheet") != 0 ||
        strstr(attribute(attributes, "state"), "idden")) {
        return; /* "hidden" or "veryHidden" */
    }
    if (reader->sheet_count == MAX_SHEETS) {
        refuse(reader, "has more than 1,000 sheets");
        return;
    }
    reader->sheets[reader->sheet_count++] = (sheet_entry){
        .name = talus_arena_text(&reader->arena, attribute(attributes, "name")),
        .relation = talus_arena_text(&reader->arena, attribute(attributes, "id")),
    };
}

static const char *target_path(xlsx_reader *reader, const char **attributes)
{
    const char *target = attribute(attributes, "Target");
    return target[0] == '/' ? talus_arena_text(&reader->arena, target + 1)
                            : talus_arena_printf(&reader->arena, "xl/%s", target);
}

static void open_in_relations(xlsx_reader *reader, const char *element,
                              const char **attributes)
{
    if (strcmp(element, "Relationship") != 0) {
        return;
    }
    if (strstr(attribute(attributes, "Type"), "/sharedStrings")) {
        reader->strings_path = target_path(reader, attributes);
    }
    const char *id = attribute(attributes, "Id");
    for (size_t i = 0; i < reader->sheet_count; i++) {
        if (strcmp(reader->sheets[i].relation, id) == 0) {
            reader->sheets[i].path = target_path(reader, attributes);
            return;
        }
    }
}

/* Text comes in runs, beside a Japanese pronunciation guide that is no part of it. */
static void open_in_text(xlsx_reader *reader, const char *element,
                         const char **attributes)
{
    (void)attributes;
    reader->in_pronunciation |= strcmp(element, "rPh") == 0;
    if (strcmp(element, "t") == 0 && !reader->in_pronunciation) {
        reader->collecting = &reader->value;
    }
}

static void close_in_strings(xlsx_reader *reader, const char *element)
{
    if (strcmp(element, "si") != 0) {
        return;
    }
    const char **strings = talus_array_reserve(reader->strings, &reader->string_capacity,
                                               reader->string_count + 1, sizeof *strings);
    if (!strings) {
        reader->arena.failed = true;
        return;
    }
    talus_builder_plan(reader->builder, reader->value.length + sizeof(max_align_t));
    reader->strings = strings;
    strings[reader->string_count++] =
        reader->value.length ? talus_arena_text(&reader->arena, reader->value.bytes) : "";
    talus_buffer_truncate(&reader->value, 0);
}

static void open_row(xlsx_reader *reader, const char **attributes)
{
    const size_t stated = strtoul(attribute(attributes, "r"), NULL, 10);
    reader->builder->after_gap |= stated > reader->line + 1;
    reader->line = stated > 0 ? stated : reader->line + 1;
    reader->column = 0;
}

static void open_cell(xlsx_reader *reader, const char **attributes)
{
    size_t stated = 0;
    for (const char *letter = attribute(attributes, "r");
         talus_is_upper(*letter) && stated <= TALUS_TABLES_MAX_COLUMNS; letter++) {
        stated = stated * 26 + (size_t)(*letter - 'A' + 1);
    }
    reader->column = stated > 0 ? stated - 1 : reader->column;
    reader->is_shared = strcmp(attribute(attributes, "t"), "s") == 0;
    reader->is_text_result = strcmp(attribute(attributes, "t"), "str") == 0;
    talus_buffer_truncate(&reader->value, 0);
    talus_buffer_truncate(&reader->formula, 0);
}

static void open_in_sheet(xlsx_reader *reader, const char *element,
                          const char **attributes)
{
    if (strcmp(element, "row") == 0) {
        open_row(reader, attributes);
    } else if (strcmp(element, "c") == 0) {
        open_cell(reader, attributes);
    } else if (strcmp(element, "v") == 0) {
        reader->collecting = &reader->value;
    } else if (strcmp(element, "f") == 0) {
        talus_buffer_add_char(&reader->formula, '=');
        reader->collecting = &reader->formula;
    } else {
        open_in_text(reader, element, attributes);
    }
}

static void close_cell(xlsx_reader *reader)
{
    const bool has_value = reader->value.length > 0 || reader->is_text_result;
    const char *text = talus_buffer_text(has_value ? &reader->value : &reader->formula);
    if (reader->is_shared && has_value) {
        const size_t index = strtoul(text, NULL, 10);
        if (index >= reader->string_count) {
            refuse(reader, "has lost the text of a cell");
            return;
        }
        text = reader->strings[index];
        count_text(reader, strlen(text));
    }
    talus_builder_add_cell(reader->builder, reader->column++, text, strlen(text), 0);
}

static void close_in_sheet(xlsx_reader *reader, const char *element)
{
    if (strcmp(element, "c") == 0) {
        close_cell(reader);
    } else if (strcmp(element, "row") == 0) {
        talus_builder_end_row(reader->builder, reader->line);
    }
}

static void on_open(void *user, const char *element, const char **attributes)
{
    xlsx_reader *reader = user;
    if (++reader->depth > MAX_DEPTH) {
        refuse(reader, "is damaged");
    }
    if (reader->builder->status == TALUS_OK) {
        reader->grammar->open(reader, without_prefix(element), attributes);
    }
}

static void on_close(void *user, const char *element)
{
    xlsx_reader *reader = user;
    reader->depth--;
    reader->collecting = NULL;
    reader->in_pronunciation &= strcmp(without_prefix(element), "rPh") != 0;
    if (reader->builder->status == TALUS_OK && reader->grammar->close) {
        reader->grammar->close(reader, without_prefix(element));
    }
}

static void on_characters(void *user, const char *text, int length)
{
    xlsx_reader *reader = user;
    if (reader->collecting) {
        talus_buffer_add(reader->collecting, text, (size_t)length);
    }
}

/* No spreadsheet declares a document type, and its entities could expand without end. */
static void on_doctype(void *user, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;
    XML_StopParser(((xlsx_reader *)user)->parser, XML_FALSE);
}

static void parse_stream(xlsx_reader *reader, zip_file_t *file)
{
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader->parser, on_characters);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    char chunk[1 << 16];
    for (zip_int64_t size = 1; size > 0 && reader->builder->status == TALUS_OK;) {
        size = zip_fread(file, chunk, sizeof chunk);
        if (size < 0 ||
            XML_Parse(reader->parser, chunk, (int)size, size == 0) != XML_STATUS_OK) {
            refuse(reader, "is damaged");
        } else {
            count_text(reader, (size_t)size);
        }
    }
}

static void read_part(xlsx_reader *reader, const char *path, part_grammar grammar)
{
    if (reader->builder->status != TALUS_OK) {
        return;
    }
    zip_file_t *file = path ? zip_fopen(reader->archive, path, ZIP_FL_NOCASE) : NULL;
    if (!file) {
        refuse(reader, reader->sheet_count ? "is damaged" : "is not in Excel's format");
        return;
    }
    reader->grammar = &grammar;
    reader->parser = XML_ParserCreate(NULL);
    if (reader->parser) {
        parse_stream(reader, file);
        XML_ParserFree(reader->parser);
    }
    reader->grammar = NULL;
    zip_fclose(file);
    if (!reader->parser || reader->arena.failed || reader->value.failed ||
        reader->formula.failed) {
        reader->builder->status = talus_fail_memory(reader->builder->ctx, "the workbook");
    }
}

static void read_parts(xlsx_reader *reader)
{
    read_part(reader, "xl/workbook.xml", (part_grammar){open_in_workbook, NULL});
    read_part(reader, "xl/_rels/workbook.xml.rels",
              (part_grammar){open_in_relations, NULL});
    /* Some writers list shared strings that they then leave out. */
    if (reader->strings_path &&
        zip_name_locate(reader->archive, reader->strings_path, ZIP_FL_NOCASE) >= 0) {
        read_part(reader, reader->strings_path,
                  (part_grammar){open_in_text, close_in_strings});
    }
    for (size_t i = 0; i < reader->sheet_count; i++) {
        talus_builder_begin_sheet(reader->builder, reader->sheets[i].name, 0);
        reader->line = 0;
        read_part(reader, reader->sheets[i].path,
                  (part_grammar){open_in_sheet, close_in_sheet});
    }
}

void talus_tables_read_xlsx(talus_table_builder *builder, const void *bytes, size_t size)
{
    xlsx_reader reader = {.builder = builder};
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, NULL);
    reader.archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!reader.archive) {
        zip_source_free(source);
        refuse(&reader, "is damaged or cut short");
        return;
    }
    read_parts(&reader);
    zip_discard(reader.archive);
    talus_arena_clear(&reader.arena);
    talus_buffer_clear(&reader.value);
    talus_buffer_clear(&reader.formula);
    free(reader.strings);
}

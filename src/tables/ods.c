/* ODS (OpenDocument 1.3): one part holds every sheet, and cells and rows may repeat. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "tables/package.h"

#define MAX_HIDDEN_STYLES 64

typedef struct {
    const char *style; /* the one being defined */
    const char *hidden_styles[MAX_HIDDEN_STYLES];
    size_t hidden_count;
    size_t sheet_depth; /* 0 outside a sheet; a chart within one has a table of its own */
    size_t cell_depth;
    size_t aside_depth; /* of a comment or a drawing within the cell */
    bool has_value;     /* in an attribute, which the text only shows rounded */
    bool in_paragraph;
    size_t line;
    size_t column;
    size_t row_repeats;
    size_t cell_repeats;
} ods_reader;

static size_t repeats(const char **attributes, const char *name)
{
    const size_t count = strtoul(talus_attribute(attributes, name), NULL, 10);
    return count < 1                        ? 1
           : count > TALUS_TABLES_MAX_BYTES ? TALUS_TABLES_MAX_BYTES
                                            : count;
}

static void open_cell(talus_package *package, const char **attributes)
{
    ods_reader *reader = package->state;
    const char *type = talus_attribute(attributes, "value-type");
    const char *formula = strchr(talus_attribute(attributes, "formula"), '=');
    /* A percentage is taken as shown, with its sign. */
    const char *value =
        strcmp(type, "percentage") == 0
            ? ""
            : talus_attribute(attributes,
                              strcmp(type, "date") == 0 ? "date-value" : "value");
    talus_buffer_truncate(&package->value, 0);
    talus_buffer_truncate(&package->formula, 0);
    talus_buffer_add_text(&package->value, value);
    talus_buffer_add_text(&package->formula, formula && !*type ? formula : "");
    reader->has_value = *value;
    reader->cell_depth = package->depth;
    reader->cell_repeats = repeats(attributes, "number-columns-repeated");
}

static void open_in_cell(talus_package *package, const char *element)
{
    ods_reader *reader = package->state;
    const bool is_paragraph = strcmp(element, "p") == 0;
    if (reader->aside_depth == 0 && package->depth == reader->cell_depth + 1 &&
        !is_paragraph) {
        reader->aside_depth = package->depth;
    }
    if (reader->aside_depth == 0 && !reader->has_value) {
        if (is_paragraph || strcmp(element, "s") == 0 || strcmp(element, "tab") == 0 ||
            strcmp(element, "line-break") == 0) {
            talus_buffer_add_char(&package->value, ' ');
        }
        package->collecting = &package->value;
        reader->in_paragraph = true;
    }
}

static void open_sheet(talus_package *package, const char **attributes)
{
    ods_reader *reader = package->state;
    bool is_hidden = false;
    for (size_t i = 0; i < reader->hidden_count; i++) {
        is_hidden |= strcmp(reader->hidden_styles[i],
                            talus_attribute(attributes, "style-name")) == 0;
    }
    talus_builder_begin_sheet(package->builder, talus_attribute(attributes, "name"), 0,
                              is_hidden);
    reader->sheet_depth = package->depth;
    reader->line = 0;
}

static void open_element(talus_package *package, const char *element,
                         const char **attributes)
{
    ods_reader *reader = package->state;
    if (reader->cell_depth > 0) {
        open_in_cell(package, element);
    } else if (reader->sheet_depth == 0) {
        if (strcmp(element, "style") == 0) {
            reader->style =
                talus_arena_text(&package->arena, talus_attribute(attributes, "name"));
        } else if (strcmp(element, "table") == 0) {
            open_sheet(package, attributes);
        } else if (strcmp(element, "table-properties") == 0 &&
                   reader->hidden_count < MAX_HIDDEN_STYLES &&
                   strcmp(talus_attribute(attributes, "display"), "false") == 0) {
            reader->hidden_styles[reader->hidden_count++] = reader->style;
        }
    } else if (strcmp(element, "table-row") == 0) {
        const char *visibility = talus_attribute(attributes, "visibility");
        package->builder->is_row_hidden =
            *visibility && strcmp(visibility, "visible") != 0;
        reader->row_repeats = repeats(attributes, "number-rows-repeated");
        reader->column = 0;
    } else if (strcmp(element, "table-cell") == 0 ||
               strcmp(element, "covered-table-cell") == 0) {
        open_cell(package, attributes);
    }
}

static void close_cell(talus_package *package)
{
    ods_reader *reader = package->state;
    const talus_buffer *text =
        package->value.length > 0 ? &package->value : &package->formula;
    for (size_t i = 0; text->length > 0 && i < reader->cell_repeats &&
                       package->builder->status == TALUS_OK;
         i++) {
        talus_package_count_text(package, i > 0 ? text->length : 0);
        talus_builder_add_cell(package->builder, reader->column + i, text->bytes,
                               text->length, 0);
    }
    reader->column +=
        reader->column < TALUS_TABLES_MAX_COLUMNS ? reader->cell_repeats : 0;
    reader->cell_depth = 0;
}

static void close_row(talus_package *package)
{
    ods_reader *reader = package->state;
    talus_table_builder *builder = package->builder;
    const size_t cells = builder->open_count;
    for (size_t i = 0;
         i < (cells > 0 ? reader->row_repeats : 1) && builder->status == TALUS_OK; i++) {
        talus_package_count_text(package, i > 0 ? cells : 0);
        builder->open_count = cells;
        talus_builder_end_row(builder, reader->line + 1 + i);
    }
    reader->line += reader->row_repeats;
}

static void close_element(talus_package *package, const char *element)
{
    ods_reader *reader = package->state;
    if (reader->cell_depth > 0 && package->depth < reader->cell_depth) {
        close_cell(package);
    } else if (reader->cell_depth > 0) {
        reader->aside_depth =
            package->depth < reader->aside_depth ? 0 : reader->aside_depth;
        reader->in_paragraph &= package->depth > reader->cell_depth;
        package->collecting = reader->in_paragraph ? &package->value : NULL;
    } else if (package->depth < reader->sheet_depth) {
        reader->sheet_depth = 0;
    } else if (reader->sheet_depth > 0 && strcmp(element, "table-row") == 0) {
        close_row(package);
    }
}

void talus_package_read_ods(talus_package *package)
{
    ods_reader reader = {.style = ""};
    package->state = &reader;
    talus_package_read(package, "content.xml",
                       (talus_part_grammar){open_element, close_element});
    package->state = NULL;
}

/* XLSX (ECMA-376): the workbook lists the sheets; cells may share their text and style.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/decimal.h"
#include "base/letters.h"
#include "tables/package.h"

#define MAX_SHEETS 1000
#define MAX_STYLES 65536 /* and formats; Excel allows fewer of each */

typedef struct {
    const char *name;
    const char *relation;
    const char *path;
    bool is_hidden;
} sheet_entry;

typedef struct {
    const char *book_path;
    const char *folder; /* to which the targets of relations are relative */
    const char *strings_path;
    const char *styles_path;
    sheet_entry sheets[MAX_SHEETS];
    size_t sheet_count;
    const char **strings;
    size_t string_count;
    size_t string_capacity;
    bool is_date_format[MAX_STYLES];
    bool is_date_style[MAX_STYLES];
    size_t style_count;
    bool in_cell_styles;
    bool is_uncalculated; /* its writer left the formulas for Excel to work out */
    bool from_1904;

    bool in_pronunciation;
    char type; /* of the cell: 's' shared text, 't' other text, 'd' a date's number, or 0
                */
    size_t line;
    size_t column;
} xlsx_reader;

static bool is_true(const char *text)
{
    return strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
}

static size_t number_in(const char **attributes, const char *name)
{
    return strtoul(talus_attribute(attributes, name), NULL, 10);
}

static void open_in_workbook(talus_package *package, const char *element,
                             const char **attributes)
{
    xlsx_reader *reader = package->state;
    reader->is_uncalculated |= is_true(talus_attribute(attributes, "fullCalcOnLoad"));
    reader->from_1904 |= is_true(talus_attribute(attributes, "date1904"));
    if (strcmp(element, "sheet") != 0) {
        return;
    }
    if (reader->sheet_count == MAX_SHEETS) {
        talus_package_refuse(package, "has more than 1,000 sheets");
        return;
    }
    reader->sheets[reader->sheet_count++] = (sheet_entry){
        .name = talus_arena_text(&package->arena, talus_attribute(attributes, "name")),
        .relation = talus_arena_text(&package->arena, talus_attribute(attributes, "id")),
        .is_hidden = strstr(talus_attribute(attributes, "state"), "idden") !=
                     NULL, /* or "veryHidden" */
    };
}

static void open_in_relations(talus_package *package, const char *element,
                              const char **attributes)
{
    xlsx_reader *reader = package->state;
    const char *target = talus_attribute(attributes, "Target");
    const char *type = strrchr(talus_attribute(attributes, "Type"), '/');
    if (strcmp(element, "Relationship") != 0) {
        return;
    }
    target += strncmp(target, "./", 2) == 0 ? 2 : 0;
    const char *path =
        talus_arena_printf(&package->arena, "%s%s", *target == '/' ? "" : reader->folder,
                           target + (*target == '/'));
    if (type && strcmp(type, "/officeDocument") == 0) {
        reader->book_path = path;
    } else if (type && strcmp(type, "/sharedStrings") == 0) {
        reader->strings_path = path;
    } else if (type && strcmp(type, "/styles") == 0) {
        reader->styles_path = path;
    }
    for (size_t i = 0; i < reader->sheet_count; i++) {
        if (strcmp(reader->sheets[i].relation, talus_attribute(attributes, "Id")) == 0) {
            reader->sheets[i].path = path;
        }
    }
}

/* Whether a format shows days, months, years or hours, outside its quotes and brackets.
 */
static bool shows_date(const char *code)
{
    for (const char *at = code; *at; at++) {
        if (*at == '"' || *at == '[') {
            at += strcspn(at + 1, *at == '"' ? "\"" : "]");
            at += at[1] != '\0';
        } else if (strchr("\\_*", *at)) {
            at += at[1] != '\0';
        } else if (strchr("dmyh", talus_to_lower(*at))) {
            return true;
        }
    }
    return false;
}

static void open_in_styles(talus_package *package, const char *element,
                           const char **attributes)
{
    xlsx_reader *reader = package->state;
    const size_t format = number_in(attributes, "numFmtId") % MAX_STYLES;
    if (strcmp(element, "numFmt") == 0 && reader->style_count == 0) {
        reader->is_date_format[format] =
            shows_date(talus_attribute(attributes, "formatCode"));
    } else if (strcmp(element, "cellXfs") == 0 || strcmp(element, "cellStyles") == 0) {
        reader->in_cell_styles = element[4] == 'X';
    } else if (strcmp(element, "xf") == 0 && reader->in_cell_styles &&
               reader->style_count < MAX_STYLES) {
        reader->is_date_style[reader->style_count++] = reader->is_date_format[format] ||
                                                       (format >= 14 && format <= 22) ||
                                                       (format >= 45 && format <= 47);
    }
}

/* Text comes in runs, beside a Japanese pronunciation guide that is no part of it. */
static void open_in_text(talus_package *package, const char *element,
                         const char **attributes)
{
    xlsx_reader *reader = package->state;
    (void)attributes;
    reader->in_pronunciation |= strcmp(element, "rPh") == 0;
    if (strcmp(element, "t") == 0 && !reader->in_pronunciation) {
        package->collecting = &package->value;
    }
}

/* In place: "_x000D_" is the character with that code, and "_x005F_" an underscore. */
static void unescape(talus_buffer *text)
{
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++) {
        const char *from = text->bytes + at;
        if (strncmp(from, "_x00", 4) == 0 &&
            strspn(from + 4, TALUS_DIGITS "ABCDEFabcdef") == 2 && from[6] == '_' &&
            from[4] < '8') {
            const char letter = (char)strtol(from + 4, NULL, 16);
            text->bytes[kept++] = (char)(letter ? letter : ' ');
            at += 6;
        } else {
            text->bytes[kept++] = *from;
        }
    }
    talus_buffer_truncate(text, kept);
}

static void close_in_strings(talus_package *package, const char *element)
{
    xlsx_reader *reader = package->state;
    reader->in_pronunciation &= strcmp(element, "rPh") != 0;
    if (strcmp(element, "si") != 0) {
        return;
    }
    const char **strings = talus_array_reserve(reader->strings, &reader->string_capacity,
                                               reader->string_count + 1, sizeof *strings);
    if (!strings) {
        package->arena.failed = true;
        return;
    }
    talus_builder_plan(package->builder, package->value.length + sizeof(max_align_t));
    unescape(&package->value);
    reader->strings = strings;
    strings[reader->string_count++] =
        package->value.length ? talus_arena_text(&package->arena, package->value.bytes)
                              : "";
    talus_buffer_truncate(&package->value, 0);
}

static void open_cell(talus_package *package, const char **attributes)
{
    xlsx_reader *reader = package->state;
    size_t stated = 0;
    for (const char *letter = talus_attribute(attributes, "r");
         talus_is_upper(*letter) && stated <= TALUS_TABLES_MAX_COLUMNS; letter++) {
        stated = stated * 26 + (size_t)(*letter - 'A' + 1);
    }
    reader->column = stated > 0 ? stated - 1 : reader->column;
    const char *type = talus_attribute(attributes, "t");
    const bool is_date = reader->is_date_style[number_in(attributes, "s") % MAX_STYLES];
    reader->type = (char)(strcmp(type, "s") == 0  ? 's'
                          : *type && *type != 'n' ? 't'
                          : is_date               ? 'd'
                                                  : 0);
    talus_buffer_truncate(&package->value, 0);
    talus_buffer_truncate(&package->formula, 0);
}

static void open_in_sheet(talus_package *package, const char *element,
                          const char **attributes)
{
    xlsx_reader *reader = package->state;
    if (strcmp(element, "row") == 0) {
        const size_t stated = number_in(attributes, "r");
        package->builder->after_gap |= stated > reader->line + 1;
        package->builder->is_row_hidden = is_true(talus_attribute(attributes, "hidden"));
        reader->line = stated > 0 ? stated : reader->line + 1;
        reader->column = 0;
    } else if (strcmp(element, "c") == 0) {
        open_cell(package, attributes);
    } else if (strcmp(element, "v") == 0) {
        package->collecting = &package->value;
    } else if (strcmp(element, "f") == 0) {
        talus_buffer_add_char(&package->formula, '=');
        package->collecting = &package->formula;
    } else {
        open_in_text(package, element, attributes);
    }
}

/* Replaces a number of days since 1899-12-30 by its date, or a part of a day by its time.
 */
static void write_date(talus_buffer *text, bool from_1904)
{
    double serial = 0;
    if (!talus_decimal_parse(&serial, talus_buffer_text(text)) || serial < 0 ||
        serial > 3e6) {
        return;
    }
    talus_buffer_truncate(text, 0);
    if (serial < 1) {
        talus_buffer_printf(text, "%d:%02d", (int)(serial * 24),
                            (int)(serial * 1440) % 60);
        return;
    }
    /* Counted from 1 March of the year 0, so that a leap day ends its year. */
    const int days = (int)serial + (from_1904 ? 1462 : 0) + 693899;
    const int century = (4 * days + 3) / 146097;
    const int in_century = days - 146097 * century / 4;
    const int year = (4 * in_century + 3) / 1461;
    const int in_year = in_century - 1461 * year / 4;
    const int month = (5 * in_year + 2) / 153;
    talus_buffer_printf(text, "%d-%02d-%02d", 100 * century + year + month / 10,
                        (month + 2) % 12 + 1, in_year - (153 * month + 2) / 5 + 1);
}

static void close_cell(talus_package *package)
{
    xlsx_reader *reader = package->state;
    talus_buffer *value = &package->value;
    /* Writers that cannot calculate save 0 for every formula. */
    const bool is_unsaved =
        package->formula.length > 0 &&
        (value->length > 0 ? reader->is_uncalculated && strcmp(value->bytes, "0") == 0
                           : reader->type != 't');
    if (reader->type == 'd') {
        write_date(value, reader->from_1904);
    } else if (reader->type == 't') {
        unescape(value);
    }
    const char *text = talus_buffer_text(is_unsaved ? &package->formula : value);
    if (reader->type == 's' && value->length > 0 && !is_unsaved) {
        const size_t index = strtoul(text, NULL, 10);
        if (index >= reader->string_count) {
            talus_package_refuse(package, "has lost the text of a cell");
            return;
        }
        text = reader->strings[index];
        talus_package_count_text(package, strlen(text));
    }
    talus_builder_add_cell(package->builder, reader->column++, text, strlen(text), 0);
}

static void close_in_sheet(talus_package *package, const char *element)
{
    xlsx_reader *reader = package->state;
    reader->in_pronunciation &= strcmp(element, "rPh") != 0;
    if (strcmp(element, "c") == 0) {
        close_cell(package);
    } else if (strcmp(element, "row") == 0) {
        talus_builder_end_row(package->builder, reader->line);
    }
}

void talus_package_read_xlsx(talus_package *package)
{
    const talus_part_grammar relations = {open_in_relations, NULL};
    xlsx_reader *reader = talus_arena_allocate(&package->arena, 1, sizeof *reader);
    if (!reader) {
        package->builder->status =
            talus_fail_memory(package->builder->ctx, "the workbook");
        return;
    }
    package->state = reader;
    reader->book_path = "xl/workbook.xml";
    reader->folder = "";
    if (talus_package_has(package, "_rels/.rels")) {
        talus_package_read(package, "_rels/.rels", relations);
    }
    const char *book = reader->book_path;
    const char *name = strrchr(book, '/') ? strrchr(book, '/') + 1 : book;
    if (talus_package_has(package, book)) {
        talus_package_read(package, book, (talus_part_grammar){open_in_workbook, NULL});
    }
    if (reader->sheet_count == 0) {
        talus_package_refuse(package, "is not in Excel's format");
    }
    reader->folder =
        talus_arena_printf(&package->arena, "%.*s", (int)(name - book), book);
    talus_package_read(
        package,
        talus_arena_printf(&package->arena, "%s_rels/%s.rels", reader->folder, name),
        relations);
    /* Some writers list parts that they then leave out. */
    if (talus_package_has(package, reader->strings_path)) {
        talus_package_read(package, reader->strings_path,
                           (talus_part_grammar){open_in_text, close_in_strings});
    }
    if (talus_package_has(package, reader->styles_path)) {
        talus_package_read(package, reader->styles_path,
                           (talus_part_grammar){open_in_styles, NULL});
    }
    for (const sheet_entry *sheet = reader->sheets;
         sheet < reader->sheets + reader->sheet_count; sheet++) {
        talus_builder_begin_sheet(package->builder, sheet->name, 0, sheet->is_hidden);
        reader->line = 0;
        if (!sheet->is_hidden || talus_package_has(package, sheet->path)) {
            talus_package_read(package, sheet->path,
                               (talus_part_grammar){open_in_sheet, close_in_sheet});
        }
    }
    free(reader->strings);
}

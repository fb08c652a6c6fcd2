#include "tables/package.h"

#include <expat.h>
#include <string.h>
#include <zip.h>

#include "base/context.h"
#include "base/text.h"

#define MAX_DEPTH 64

void talus_package_refuse(talus_package *package, const char *cause)
{
    TALUS_THEN(package->builder->status,
               talus_fail(package->builder->ctx, TALUS_ERR_INPUT,
                          "the workbook %s; save it again as XLSX or CSV", cause));
}

void talus_package_count_text(talus_package *package, size_t length)
{
    package->text_read += length;
    if (package->text_read > TALUS_TABLES_MAX_BYTES) {
        package->builder->status = talus_fail(
            package->builder->ctx, TALUS_ERR_LIMIT,
            "the workbook unpacks to more than the limit of %s; save it as CSV",
            talus_bytes_format(TALUS_TABLES_MAX_BYTES).text);
    }
}

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *talus_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void on_open(void *user, const char *element, const char **attributes)
{
    talus_package *package = user;
    if (++package->depth > MAX_DEPTH) {
        talus_package_refuse(package, "is damaged");
    }
    if (package->builder->status == TALUS_OK) {
        package->grammar.open(package, without_prefix(element), attributes);
    }
}

static void on_close(void *user, const char *element)
{
    talus_package *package = user;
    package->depth--;
    package->collecting = NULL;
    if (package->builder->status == TALUS_OK && package->grammar.close) {
        package->grammar.close(package, without_prefix(element));
    }
}

static void on_characters(void *user, const char *text, int length)
{
    talus_package *package = user;
    if (package->collecting) {
        talus_buffer_add(package->collecting, text, (size_t)length);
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
    XML_StopParser(((talus_package *)user)->parser, XML_FALSE);
}

static void parse_stream(talus_package *package, zip_file_t *file)
{
    XML_SetUserData(package->parser, package);
    XML_SetElementHandler(package->parser, on_open, on_close);
    XML_SetCharacterDataHandler(package->parser, on_characters);
    XML_SetStartDoctypeDeclHandler(package->parser, on_doctype);
    char chunk[1 << 14];
    for (zip_int64_t size = 1; size > 0 && package->builder->status == TALUS_OK;) {
        size = zip_fread(file, chunk, sizeof chunk);
        if (size < 0 ||
            XML_Parse(package->parser, chunk, (int)size, size == 0) != XML_STATUS_OK) {
            talus_package_refuse(package, "is damaged");
        } else {
            talus_package_count_text(package, (size_t)size);
        }
    }
}

bool talus_package_has(const talus_package *package, const char *path)
{
    return path && zip_name_locate(package->archive, path, ZIP_FL_NOCASE) >= 0;
}

void talus_package_read(talus_package *package, const char *path,
                        talus_part_grammar grammar)
{
    if (package->builder->status != TALUS_OK) {
        return;
    }
    zip_file_t *file = path ? zip_fopen(package->archive, path, ZIP_FL_NOCASE) : NULL;
    if (!file) {
        talus_package_refuse(package, "is damaged");
        return;
    }
    package->grammar = grammar;
    package->parser = XML_ParserCreate(NULL);
    if (package->parser) {
        parse_stream(package, file);
        XML_ParserFree(package->parser);
    }
    zip_fclose(file);
    if (!package->parser || package->arena.failed || package->value.failed ||
        package->formula.failed) {
        package->builder->status =
            talus_fail_memory(package->builder->ctx, "the workbook");
    }
}

void talus_tables_read_zip(talus_table_builder *builder, const void *bytes, size_t size)
{
    talus_package package = {.builder = builder};
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, NULL);
    package.archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!package.archive) {
        zip_source_free(source);
        talus_package_refuse(&package, "is damaged or cut short");
        return;
    }
    if (talus_package_has(&package, "content.xml")) {
        talus_package_read_ods(&package);
    } else {
        talus_package_read_xlsx(&package);
    }
    zip_discard(package.archive);
    talus_arena_clear(&package.arena);
    talus_buffer_clear(&package.value);
    talus_buffer_clear(&package.formula);
}

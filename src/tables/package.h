/* XLSX and ODS are both a zip of XML parts, each read as a stream of elements. */
#ifndef TALUS_TABLES_PACKAGE_H
#define TALUS_TABLES_PACKAGE_H

#include "tables/builder.h"

typedef struct talus_package talus_package;

/* What to do with the elements of one kind of part. `close` may be NULL. */
typedef struct {
    void (*open)(talus_package *package, const char *element, const char **attributes);
    void (*close)(talus_package *package, const char *element);
} talus_part_grammar;

struct talus_package {
    talus_table_builder *builder;
    talus_arena arena;
    void *state; /* of the format's reader */
    talus_buffer value;
    talus_buffer formula;
    talus_buffer *collecting; /* where characters go, if anywhere */

    struct zip *archive;
    struct XML_ParserStruct *parser;
    talus_part_grammar grammar;
    size_t depth;
    size_t text_read; /* inflated, or copied from elsewhere in the file */
};

bool talus_package_has(const talus_package *package, const char *path);

/* These leave a failure in the builder's status. `path` may be NULL, which is one. */
void talus_package_read(talus_package *package, const char *path,
                        talus_part_grammar grammar);
void talus_package_refuse(talus_package *package, const char *cause);
void talus_package_count_text(talus_package *package, size_t length);

/* The value of an attribute, whatever its prefix; "" if there is none. */
const char *talus_attribute(const char **attributes, const char *name);

void talus_package_read_xlsx(talus_package *package);
void talus_package_read_ods(talus_package *package);

#endif

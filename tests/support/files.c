#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "support/testing.h"

enum {
    EXIT_SKIPPED = 77
};

static talus_arena paths;
static char scratch_folder[] = "/tmp/talus-test-XXXXXX";
static pid_t scratch_owner;

char *talus_test_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    require(file, "cannot read %s", path);
    talus_buffer contents = {0};
    char chunk[1 << 14];
    for (size_t got = 0; (got = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        talus_buffer_add(&contents, chunk, got);
    }
    fclose(file);
    if (size) {
        *size = contents.length;
    }
    char *bytes = talus_buffer_take(&contents);
    assert_non_null(bytes);
    return bytes;
}

void talus_test_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    if (getpid() == scratch_owner) {
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

const char *talus_test_scratch(const char *name)
{
    if (!scratch_owner) {
        assert_non_null(mkdtemp(scratch_folder));
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    return talus_arena_printf(&paths, "%s/%s", scratch_folder, name);
}

const char *talus_test_reference(const char *name)
{
    const char *folder = getenv("TALUS_REFERENCE");
    if (!folder || access(folder, R_OK) != 0) {
        puts("skipped: TALUS_REFERENCE names no folder");
        exit(EXIT_SKIPPED);
    }
    return talus_arena_printf(&paths, "%s/%s", folder, name);
}

size_t talus_test_next_row(char **cursor, const char **cells, size_t capacity)
{
    char *cell = *cursor;
    if (*cell == '\0') {
        return 0;
    }
    char *end = cell + strcspn(cell, "\n");
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    size_t count = 0;
    for (size_t i = 0; i < capacity; i++) {
        cells[i] = cell ? cell : "";
        count += cell != NULL;
        char *tab = cell ? strchr(cell, '\t') : NULL;
        if (tab) {
            *tab = '\0';
        }
        cell = tab ? tab + 1 : NULL;
    }
    return count;
}

#include "judge/archive.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/context.h"
#include "base/text.h"
#include "judge/problem.h"

#define LARGEST_UNPACKED 8e9

enum {
    UNIX_KIND = 0170000, /* as ZIP files store a mode */
    UNIX_LINK = 0120000,
    LONGEST_CHAIN = 8 /* of links to links */
};

typedef struct {
    zip_t *zip;
    const char *path;
    const char *root;
    talus_arena *arena;
    talus_ctx *ctx;
} archive;

typedef struct {
    zip_stat_t facts;
    unsigned mode;
    const char *target; /* NULL for a folder, or for what macOS adds */
} entry;

bool talus_archive_is_named(const char *path)
{
    return talus_text_equal_folded(talus_path_ending(path), ".zip") ||
           talus_text_equal_folded(talus_path_ending(path), ".kpp");
}

static talus_status refuse(const archive *from, const char *name, const char *fault)
{
    return talus_fail(from->ctx, TALUS_ERR_INPUT, "%.200s: %.200s %s", from->path, name,
                      fault);
}

static talus_status describe(entry *file, const archive *from, zip_uint64_t index)
{
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    *file = (entry){0};
    if (zip_stat_index(from->zip, index, 0, &file->facts) != 0 ||
        zip_file_get_external_attributes(from->zip, index, 0, &system, &attributes) !=
            0) {
        return refuse(from, "its list of files", "is damaged");
    }
    char *name =
        talus_arena_copy(from->arena, file->facts.name, strlen(file->facts.name));
    if (!name) {
        return talus_fail_memory(from->ctx, "the archive");
    }
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/'; /* as some Windows programs write them */
    }
    if (*name == '/' || strstr(talus_arena_printf(from->arena, "/%s/", name), "/../")) {
        return refuse(from, name, "lies outside the archive");
    }
    file->mode = system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
    if (*talus_path_name(name) && strncmp(name, "__MACOSX/", 9) != 0) {
        file->target = talus_arena_printf(from->arena, "%s/%s", from->root, name);
    }
    return TALUS_OK;
}

/* The caller frees `bytes`, which end in a NUL. */
static talus_status read_entry(char **bytes, const archive *from, const entry *file)
{
    const zip_uint64_t size = file->facts.size;
    *bytes = calloc((size_t)size + 1, 1);
    if (!*bytes) {
        return talus_fail_memory(from->ctx, "the archive");
    }
    zip_file_t *stream = zip_fopen_index(from->zip, file->facts.index, 0);
    char more = 0; /* reading to the end makes libzip compare the checksum */
    const bool is_whole = stream &&
                          zip_fread(stream, *bytes, size) == (zip_int64_t)size &&
                          zip_fread(stream, &more, 1) == 0;
    if (stream) {
        zip_fclose(stream);
    }
    return is_whole ? TALUS_OK
                    : refuse(from, file->facts.name, "is damaged, or needs a password");
}

static bool is_link(const entry *file)
{
    return (file->mode & UNIX_KIND) == UNIX_LINK;
}

static talus_status write_entry(const archive *from, const entry *file)
{
    TALUS_TRY(talus_folder_make_above(file->target, from->ctx));
    if (is_link(file)) {
        return TALUS_OK;
    }
    char *bytes = NULL;
    talus_status status = read_entry(&bytes, from, file);
    TALUS_THEN(status, talus_path_write(file->target, bytes, (size_t)file->facts.size,
                                        from->ctx));
    free(bytes);
    chmod(file->target, file->mode & 0100 ? 0700 : 0600);
    return status;
}

/* Links come last, so that nothing is written through one. */
static talus_status link_entry(const archive *from, const entry *file, bool must_succeed)
{
    if (access(file->target, F_OK) == 0) {
        return TALUS_OK;
    }
    char *text = NULL;
    const talus_status status = read_entry(&text, from, file);
    const char *wanted = talus_arena_printf(
        from->arena, "%.*s%s", (int)(talus_path_name(file->target) - file->target),
        file->target, text ? text : "");
    free(text);
    TALUS_TRY(status);
    const char *found = talus_path_absolute(from->arena, wanted);
    const size_t length = strlen(from->root);
    const bool is_made = found && strncmp(found, from->root, length) == 0 &&
                         found[length] == '/' && symlink(found, file->target) == 0;
    return is_made || !must_succeed
               ? TALUS_OK
               : refuse(from, file->facts.name, "is a link to nothing in the archive");
}

static talus_status unpack(const archive *from)
{
    const size_t count = (size_t)zip_get_num_entries(from->zip, 0);
    if (count > TALUS_FOLDER_MOST_ENTRIES) {
        return talus_fail(from->ctx, TALUS_ERR_LIMIT, "%.300s holds more than %s files",
                          from->path, talus_count_format(TALUS_FOLDER_MOST_ENTRIES).text);
    }
    entry *files = talus_arena_allocate(from->arena, count + 1, sizeof *files);
    if (!files) {
        return talus_fail_memory(from->ctx, "the archive");
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        TALUS_TRY(describe(&files[i], from, i));
        total += (double)files[i].facts.size;
        if (files[i].facts.size > TALUS_JUDGE_LARGEST_FILE || total > LARGEST_UNPACKED) {
            return talus_fail(from->ctx, TALUS_ERR_LIMIT,
                              "%.300s may unpack to at most %s, and %s in one file",
                              from->path, talus_bytes_format(LARGEST_UNPACKED).text,
                              talus_bytes_format(TALUS_JUDGE_LARGEST_FILE).text);
        }
    }
    TALUS_TRY(talus_folder_make(from->root, from->ctx));
    for (size_t i = 0; i < count; i++) {
        talus_progress(from->ctx, "unpacking", (double)i / (double)count);
        TALUS_TRY(talus_poll(from->ctx));
        TALUS_TRY(files[i].target ? write_entry(from, &files[i]) : TALUS_OK);
    }
    for (unsigned round = 1; round <= LONGEST_CHAIN; round++) {
        for (size_t i = 0; i < count; i++) {
            if (files[i].target && is_link(&files[i])) {
                TALUS_TRY(link_entry(from, &files[i], round == LONGEST_CHAIN));
            }
        }
    }
    return TALUS_OK;
}

talus_status talus_archive_unpack(const char **folder, const char *path,
                                  const char *scratch, talus_arena *arena, talus_ctx *ctx)
{
    const archive from = {
        .zip = zip_open(path, ZIP_RDONLY, NULL),
        .path = path,
        .root = talus_arena_printf(arena, "%s/%s", scratch, talus_path_name(path)),
        .arena = arena,
        .ctx = ctx,
    };
    if (!from.zip) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%.300s is not a ZIP file, or is cut short", path);
    }
    const talus_status status = unpack(&from);
    zip_discard(from.zip);
    TALUS_TRY(status);
    talus_folder_list top;
    TALUS_TRY(talus_folder_read(&top, arena, from.root, false, ctx));
    const bool is_wrapped = top.count == 1 && talus_path_is_folder(top.paths[0]) &&
                            strcmp(talus_path_name(top.paths[0]), "data") != 0;
    *folder = is_wrapped ? top.paths[0] : from.root;
    return TALUS_OK;
}

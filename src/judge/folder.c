/* NOLINTBEGIN(bugprone-reserved-identifier): for fts */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
#include "judge/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "judge/run.h"
#include "judge/settings.h"
#include "system/file.h"

/* By bytes, except that of two numbers the one with fewer digits comes first. */
static int compare_names(const FTSENT **one, const FTSENT **other)
{
    const char *a = (*one)->fts_name;
    const char *b = (*other)->fts_name;
    for (;; a++, b++) {
        const size_t a_digits = talus_leading_digits(a);
        const size_t b_digits = talus_leading_digits(b);
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits) {
            return a_digits < b_digits ? -1 : 1;
        }
        if (!*a || *a != *b) {
            return (unsigned char)*a - (unsigned char)*b;
        }
    }
}

static FTS *begin_walk(const char *folder, int options)
{
    char *roots[] = {(char *)folder, NULL};
    return fts_open(roots, options | FTS_NOCHDIR, compare_names);
}

talus_status talus_folder_read(talus_folder_list *list, talus_arena *arena,
                               const char *folder, bool is_deep, talus_ctx *ctx)
{
    FTS *walk = begin_walk(folder, FTS_LOGICAL);
    if (!walk) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot read %.300s: %s", folder,
                          strerror(errno));
    }
    talus_buffer paths = {0};
    talus_status status = TALUS_OK;
    FTSENT *entry = NULL;
    for (size_t seen = 0; status == TALUS_OK && (entry = fts_read(walk)); seen++) {
        const int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS ||
                   kind == FTS_SLNONE) {
            status =
                talus_fail(ctx, TALUS_ERR_IO, "cannot read %.300s: %s", entry->fts_path,
                           strerror(kind == FTS_SLNONE ? ENOENT : entry->fts_errno));
        } else if (seen > TALUS_FOLDER_MOST_ENTRIES) {
            status =
                talus_fail(ctx, TALUS_ERR_LIMIT, "%.300s holds more than %s files",
                           folder, talus_count_format(TALUS_FOLDER_MOST_ENTRIES).text);
        } else if (entry->fts_level > 0 &&
                   (kind == FTS_F || (kind == FTS_D && !is_deep))) {
            const char *path = talus_arena_text(arena, entry->fts_path);
            talus_buffer_add(&paths, (const void *)&path, sizeof path);
            fts_set(walk, entry, FTS_SKIP);
        }
    }
    fts_close(walk);
    *list = (talus_folder_list){
        talus_arena_copy(arena, talus_buffer_text(&paths), paths.length),
        paths.length / sizeof *list->paths};
    if (status == TALUS_OK && (paths.failed || arena->failed)) {
        status = talus_fail_memory(ctx, "the list of files");
    }
    talus_buffer_clear(&paths);
    return status;
}

uint64_t talus_folder_size(const char *folder)
{
    uint64_t size = 0;
    FTS *walk = begin_walk(folder, FTS_PHYSICAL | FTS_XDEV);
    if (walk) {
        for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
            size += entry->fts_info == FTS_F ? (uint64_t)entry->fts_statp->st_size : 0;
        }
        fts_close(walk);
    }
    return size;
}

void talus_folder_remove(const char *folder)
{
    FTS *walk = begin_walk(folder, FTS_PHYSICAL | FTS_XDEV);
    if (!walk) {
        return;
    }
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_D) {
            chmod(entry->fts_path, 0700); /* a program may have locked its own folder */
        } else if (entry->fts_info == FTS_DP) {
            rmdir(entry->fts_path);
        } else {
            unlink(entry->fts_path);
        }
    }
    fts_close(walk);
}

talus_status talus_folder_make(const char *folder, talus_ctx *ctx)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot make %.300s: %s", folder,
                          strerror(errno));
    }
    return TALUS_OK;
}

talus_status talus_folder_make_above(const char *path, talus_ctx *ctx)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        talus_path folder;
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)(slash - path), path);
        if (slash > path && !talus_path_is_folder(folder.text)) {
            TALUS_TRY(talus_folder_make(folder.text, ctx));
        }
    }
    return TALUS_OK;
}

talus_status talus_path_copy(const char *to, const char *from,
                             const talus_yaml *constants, talus_ctx *ctx)
{
    talus_buffer bytes = {0};
    talus_status status =
        talus_file_read(&bytes, from, TALUS_MOST_OUTPUT * TALUS_MEGABYTE, ctx);
    talus_constants_apply(&bytes, constants);
    TALUS_THEN(status, bytes.failed ? talus_fail_memory(ctx, from)
                                    : talus_folder_make_above(to, ctx));
    TALUS_THEN(status,
               talus_path_write(to, talus_buffer_text(&bytes), bytes.length, ctx));
    talus_buffer_clear(&bytes);
    if (status == TALUS_OK && access(from, X_OK) == 0) {
        chmod(to, 0700);
    }
    return status;
}

talus_status talus_folder_copy(const char *to, const char *from,
                               const talus_yaml *constants, talus_ctx *ctx)
{
    talus_arena arena = {0};
    talus_folder_list files = {0};
    talus_status status = talus_folder_read(&files, &arena, from, true, ctx);
    for (size_t i = 0; i < files.count && status == TALUS_OK; i++) {
        status = talus_path_copy(talus_path_in(to, files.paths[i] + strlen(from)).text,
                                 files.paths[i], constants, ctx);
    }
    talus_arena_clear(&arena);
    return status;
}

talus_status talus_path_write(const char *path, const char *bytes, size_t size,
                              talus_ctx *ctx)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    const talus_status status =
        descriptor >= 0 && talus_write_all(descriptor, bytes, size)
            ? TALUS_OK
            : talus_fail(ctx, TALUS_ERR_IO, "cannot write %.300s: %s", path,
                         strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
    }
    return status;
}

talus_status talus_path_read_text(talus_buffer *text, const char *path, size_t limit,
                                  talus_ctx *ctx)
{
    talus_buffer_truncate(text, 0);
    const talus_status status = talus_file_read(text, path, limit, ctx);
    const size_t mark = talus_bom_length(talus_buffer_text(text), text->length);
    size_t kept = 0;
    for (size_t i = mark; i < text->length; i++) {
        if (text->bytes[i] != '\r' || text->bytes[i + 1] != '\n') {
            text->bytes[kept++] = text->bytes[i];
        }
    }
    talus_buffer_truncate(text, kept);
    return status;
}

talus_status talus_path_read_left(talus_buffer *text, const char *path, talus_ctx *ctx)
{
    talus_buffer_truncate(text, 0);
    return talus_path_is_file(path)
               ? talus_path_read_text(text, path, TALUS_MOST_OUTPUT * TALUS_MEGABYTE + 1,
                                      ctx)
               : TALUS_OK;
}

talus_path talus_path_in(const char *folder, const char *name)
{
    talus_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

bool talus_path_has_program(const char *name)
{
    for (const char *at = getenv("PATH"); at && *at; at += *at == ':') {
        const size_t length = strcspn(at, ":");
        talus_path path;
        snprintf(path.text, sizeof path.text, "%.*s/%s", (int)length, at, name);
        if (access(path.text, X_OK) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

bool talus_path_is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

bool talus_path_is_file(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

const char *talus_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *talus_path_ending(const char *path)
{
    const char *dot = strrchr(talus_path_name(path), '.');
    return dot ? dot : "";
}

const char *talus_path_absolute(talus_arena *arena, const char *path)
{
    char *found = realpath(path, NULL);
    const char *kept = found ? talus_arena_text(arena, found) : NULL;
    free(found);
    return kept;
}

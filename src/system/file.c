#include "system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/context.h"
#include "base/text.h"

#define fail_file(ctx, verb, name)                                                       \
    talus_fail((ctx), TALUS_ERR_IO, "cannot %s %.300s: %s", (verb), (name),              \
               strerror(errno))

static talus_status read_to_end(talus_buffer *contents, int descriptor, const char *name,
                                size_t limit, talus_ctx *ctx)
{
    struct stat file;
    bool too_large = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
                     (uint64_t)file.st_size > limit;
    char chunk[1 << 16];
    for (size_t total = 0; !too_large; too_large = total > limit) {
        const ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got < 0 && errno != EINTR) {
            return fail_file(ctx, "read", name);
        }
        if (contents->failed) {
            return talus_fail_memory(ctx, name);
        }
        const talus_status status = talus_poll(ctx);
        if (got == 0 || status != TALUS_OK) {
            return status;
        }
        if (got > 0) {
            talus_buffer_add(contents, chunk, (size_t)got);
            total += (size_t)got;
        }
    }
    return talus_fail(ctx, TALUS_ERR_LIMIT, "%.300s is larger than the limit of %s", name,
                      talus_bytes_format((double)limit).text);
}

talus_status talus_file_read(talus_buffer *contents, const char *path, size_t limit,
                             talus_ctx *ctx)
{
    if (strcmp(path, "-") == 0) {
        return read_to_end(contents, STDIN_FILENO, "standard input", limit, ctx);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_file(ctx, "read", path);
    }
    const talus_status status = read_to_end(contents, descriptor, path, limit, ctx);
    close(descriptor);
    return status;
}

bool talus_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool talus_write_all(int descriptor, const void *bytes, size_t size)
{
    const char *rest = bytes;
    while (size > 0) {
        const ssize_t written = write(descriptor, rest, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            rest += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

talus_status talus_replacement_begin(talus_replacement *replacement, const char *path,
                                     talus_ctx *ctx)
{
    *replacement = (talus_replacement){.descriptor = -1, .name = path};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        replacement->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return replacement->descriptor < 0 ? fail_file(ctx, "write", path) : TALUS_OK;
    }
    if (exists && access(path, W_OK) != 0) {
        return fail_file(ctx, "write", path);
    }
    /* Through a symbolic link, the file is replaced and the link stays. */
    char *target = exists ? realpath(path, NULL) : strdup(path);
    talus_buffer name = {0};
    talus_buffer_printf(&name, "%s.part-XXXXXX", target ? target : "");
    char *draft = talus_buffer_take(&name);
    const int descriptor = target && draft ? mkstemp(draft) : -1;
    if (descriptor < 0) {
        const talus_status status = fail_file(ctx, "write", path);
        free(target);
        free(draft);
        return status;
    }
    fchmod(descriptor, exists ? old.st_mode & 0777 : new_file_mode());
    *replacement = (talus_replacement){descriptor, path, target, draft};
    return TALUS_OK;
}

talus_status talus_replacement_write(talus_replacement *replacement, const void *bytes,
                                     size_t size, talus_ctx *ctx)
{
    return talus_write_all(replacement->descriptor, bytes, size)
               ? TALUS_OK
               : fail_file(ctx, "write", replacement->name);
}

talus_status talus_replacement_end(talus_replacement *replacement, talus_status status,
                                   talus_ctx *ctx)
{
    if (replacement->draft) {
        if (status == TALUS_OK &&
            (fsync(replacement->descriptor) != 0 ||
             rename(replacement->draft, replacement->target) != 0)) {
            status = fail_file(ctx, "write", replacement->name);
        }
        if (status != TALUS_OK) {
            unlink(replacement->draft);
        }
    }
    if (replacement->descriptor >= 0) {
        close(replacement->descriptor);
    }
    free(replacement->target);
    free(replacement->draft);
    *replacement = (talus_replacement){.descriptor = -1};
    return status;
}

talus_status talus_file_replace(const char *path, const void *bytes, size_t size,
                                talus_ctx *ctx)
{
    talus_replacement replacement;
    talus_status status = talus_replacement_begin(&replacement, path, ctx);
    TALUS_THEN(status, talus_replacement_write(&replacement, bytes, size, ctx));
    return talus_replacement_end(&replacement, status, ctx);
}

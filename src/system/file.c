#include "system/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/context.h"
#include "base/text.h"
#include "system/native.h"

enum {
    CHUNK_BYTES = 1 << 16,
    MOST_BYTES_AT_ONCE = 1 << 30, /* Windows counts them in an int */
    MOST_DRAFTS = 1000
};

#define fail_file(ctx, verb, name)                                                       \
    talus_fail((ctx), TALUS_ERR_IO, "cannot %s %.300s: %s", (verb), (name),              \
               strerror(errno))

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static unsigned at_once(size_t size)
{
    return size < MOST_BYTES_AT_ONCE ? (unsigned)size : MOST_BYTES_AT_ONCE;
}

talus_status talus_reading_begin(talus_reading *reading, const char *path, talus_ctx *ctx)
{
    *reading = is_standard_input(path)
                   ? (talus_reading){dup(STDIN_FILENO), "standard input"}
                   : (talus_reading){talus_native_open(path, TALUS_OPEN_TO_READ), path};
    return reading->descriptor < 0 ? fail_file(ctx, "read", reading->name) : TALUS_OK;
}

talus_status talus_reading_next(void *reading, void *bytes, size_t room, size_t *got,
                                talus_ctx *ctx)
{
    const talus_reading *file = reading;
    for (;;) {
        const ssize_t size = read(file->descriptor, bytes, at_once(room));
        if (size < 0 && errno != EINTR) {
            return fail_file(ctx, "read", file->name);
        }
        TALUS_TRY(talus_poll(ctx));
        if (size >= 0) {
            *got = (size_t)size;
            return TALUS_OK;
        }
    }
}

void talus_reading_end(talus_reading *reading)
{
    if (reading->descriptor >= 0) {
        close(reading->descriptor);
    }
    reading->descriptor = -1;
}

static talus_status read_to_end(talus_buffer *contents, talus_reading *reading,
                                size_t limit, talus_ctx *ctx)
{
    talus_file_facts file;
    bool too_large = talus_native_describe_open(&file, reading->descriptor) &&
                     file.is_regular && file.size > limit;
    char chunk[CHUNK_BYTES];
    for (uint64_t total = 0; !too_large; too_large = total > limit) {
        size_t got = 0;
        TALUS_TRY(talus_reading_next(reading, chunk, sizeof chunk, &got, ctx));
        if (got == 0) {
            return TALUS_OK;
        }
        talus_buffer_add(contents, chunk, got);
        if (contents->failed) {
            return talus_fail_memory(ctx, reading->name);
        }
        total += got;
    }
    return talus_fail(ctx, TALUS_ERR_LIMIT, "%.300s is larger than the limit of %s",
                      reading->name, talus_bytes_format((double)limit).text);
}

talus_status talus_file_read(talus_buffer *contents, const char *path, size_t limit,
                             talus_ctx *ctx)
{
    talus_reading reading;
    talus_status status = talus_reading_begin(&reading, path, ctx);
    TALUS_THEN(status, read_to_end(contents, &reading, limit, ctx));
    talus_reading_end(&reading);
    return status;
}

bool talus_file_exists(const char *path)
{
    talus_file_facts file;
    return talus_native_describe(&file, path);
}

bool talus_file_is_regular(const char *path)
{
    talus_file_facts file;
    return talus_native_describe(&file, path) && file.is_regular;
}

static bool is_one_file(const talus_file_facts *first, const talus_file_facts *second)
{
    return first->device == second->device && first->number == second->number;
}

/* Sets `folder`, which the caller clears, and returns the name within it. */
static const char *split_path(talus_buffer *folder, const char *path)
{
    const char *name = path;
    for (const char *end = NULL; (end = strpbrk(name, talus_native_separators));) {
        name = end + 1;
    }
    talus_buffer_printf(folder, "%.*s.", (int)(name - path), path);
    return name;
}

static bool will_be_one_file(const char *first, const char *second)
{
    talus_buffer folders[2] = {{0}, {0}};
    const char *first_name = split_path(&folders[0], first);
    const char *second_name = split_path(&folders[1], second);
    talus_file_facts facts[2];
    const bool is_same =
        (talus_native_ignores_case ? talus_text_equal_folded(first_name, second_name)
                                   : strcmp(first_name, second_name) == 0) &&
        talus_native_describe(&facts[0], talus_buffer_text(&folders[0])) &&
        talus_native_describe(&facts[1], talus_buffer_text(&folders[1])) &&
        is_one_file(&facts[0], &facts[1]);
    talus_buffer_clear(&folders[0]);
    talus_buffer_clear(&folders[1]);
    return is_same;
}

bool talus_file_is_same(const char *input, const char *output)
{
    talus_file_facts first;
    talus_file_facts second;
    if (is_standard_input(output)) {
        return false; /* there it is the standard output */
    }
    if (!talus_native_describe(&second, output)) {
        return !is_standard_input(input) && will_be_one_file(input, output);
    }
    return (is_standard_input(input) ? talus_native_describe_open(&first, STDIN_FILENO)
                                     : talus_native_describe(&first, input)) &&
           second.is_regular && is_one_file(&first, &second);
}

bool talus_file_is_inside(const char *folder, const char *path)
{
    char *outer = talus_native_full_path(folder);
    char *inner = talus_native_full_path(path);
    const size_t length = outer ? strlen(outer) : 0;
    const bool is_inside = length > 0 && inner && strlen(inner) > length &&
                           strncmp(outer, inner, length) == 0 &&
                           (strchr(talus_native_separators, inner[length]) ||
                            strchr(talus_native_separators, outer[length - 1]));
    free(outer);
    free(inner);
    return is_inside;
}

talus_status talus_file_make_private(char **full_path, const char *path, talus_ctx *ctx)
{
    const int descriptor = talus_native_open(path, TALUS_OPEN_PRIVATE);
    if (descriptor >= 0) {
        close(descriptor);
    }
    *full_path = descriptor < 0 ? NULL : talus_native_full_path(path);
    return *full_path ? TALUS_OK : fail_file(ctx, "open", path);
}

void talus_file_remove(const char *path)
{
    talus_native_remove(path);
}

bool talus_write_all(int descriptor, const void *bytes, size_t size)
{
    const char *rest = bytes;
    while (size > 0) {
        const ssize_t written = write(descriptor, rest, at_once(size));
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

/* Opens a file beside the target, under a name that no other writer has. */
static void open_draft(talus_replacement *replacement)
{
    for (unsigned tried = 0; tried < MOST_DRAFTS; tried++) {
        talus_buffer name = {0};
        talus_buffer_printf(&name, "%s.part-%u-%u", replacement->target,
                            (unsigned)getpid(), tried);
        char *draft = talus_buffer_take(&name);
        replacement->descriptor = draft ? talus_native_open(draft, TALUS_OPEN_NEW) : -1;
        if (replacement->descriptor >= 0) {
            replacement->draft = draft;
            return;
        }
        const int cause = errno;
        free(draft);
        errno = cause;
        if (cause != EEXIST) {
            return;
        }
    }
}

talus_status talus_replacement_begin(talus_replacement *replacement, const char *path,
                                     talus_ctx *ctx)
{
    *replacement = (talus_replacement){.descriptor = -1, .name = path};
    talus_file_facts old;
    const bool exists = talus_native_describe(&old, path);
    if (exists && !old.is_regular) {
        replacement->descriptor = talus_native_open(path, TALUS_OPEN_TO_WRITE);
    } else if (!exists || talus_native_may_write(path)) {
        /* Through a symbolic link, the file is replaced and the link stays. */
        replacement->target = exists ? talus_native_full_path(path) : strdup(path);
    }
    if (replacement->target) {
        open_draft(replacement);
    }
    if (replacement->descriptor < 0) {
        const talus_status status = fail_file(ctx, "write", path);
        return talus_replacement_end(replacement, status, ctx);
    }
    if (exists && old.is_regular) {
        talus_native_copy_permissions(replacement->descriptor, path);
    }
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
    if (replacement->draft && status == TALUS_OK &&
        !talus_native_sync(replacement->descriptor)) {
        status = fail_file(ctx, "write", replacement->name);
    }
    /* Windows cannot rename a file that is open. */
    if (replacement->descriptor >= 0) {
        close(replacement->descriptor);
    }
    if (replacement->draft && status == TALUS_OK &&
        !talus_native_rename(replacement->draft, replacement->target)) {
        status = fail_file(ctx, "write", replacement->name);
    }
    if (replacement->draft && status != TALUS_OK) {
        talus_native_remove(replacement->draft);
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

static talus_status check_unchanged(const char *path, const talus_buffer *known,
                                    talus_ctx *ctx)
{
    talus_file_facts file = {0};
    if (talus_native_describe(&file, path) && !file.is_regular) {
        return TALUS_OK;
    }
    talus_buffer found = {0};
    talus_status status = TALUS_OK;
    if (file.size == known->length && file.size > 0) {
        /* A move that was made is saved even after Ctrl-C. */
        talus_ctx steady = {0};
        status = talus_file_read(&found, path, known->length, &steady);
        if (status != TALUS_OK) {
            talus_set_message(ctx, "%s", steady.message);
        }
    }
    if (status == TALUS_OK &&
        (file.size != known->length || found.length != known->length ||
         memcmp(talus_buffer_text(&found), talus_buffer_text(known), found.length) !=
             0)) {
        status = talus_fail(ctx, TALUS_ERR_IO,
                            "%.300s was changed by another program or game, so the last "
                            "move was not saved",
                            path);
    }
    talus_buffer_clear(&found);
    return status;
}

talus_status talus_file_update(const char *path, const talus_buffer *known,
                               const void *bytes, size_t size, talus_ctx *ctx)
{
    char *target = talus_native_full_path(path);
    talus_buffer folder = {0};
    split_path(&folder, target ? target : path);
    const intptr_t lock = talus_native_lock(talus_buffer_text(&folder));
    talus_status status = check_unchanged(path, known, ctx);
    TALUS_THEN(status, talus_file_replace(path, bytes, size, ctx));
    talus_native_unlock(lock);
    talus_buffer_clear(&folder);
    free(target);
    return status;
}

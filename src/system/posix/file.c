#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/native.h"

const char talus_native_separators[] = "/";
#ifdef __APPLE__
const bool talus_native_ignores_case = true;
#else
const bool talus_native_ignores_case = false;
#endif

int talus_native_open(const char *path, talus_opening opening)
{
    static const int flags[] = {
        [TALUS_OPEN_TO_READ] = O_RDONLY,
        [TALUS_OPEN_TO_WRITE] = O_WRONLY,
        [TALUS_OPEN_PRIVATE] = O_RDWR | O_CREAT,
        [TALUS_OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
    };
    return open(path, flags[opening] | O_CLOEXEC,
                opening == TALUS_OPEN_PRIVATE ? 0600 : 0666);
}

static bool take_facts(talus_file_facts *facts, const struct stat *file)
{
    *facts = (talus_file_facts){.is_regular = S_ISREG(file->st_mode),
                                .size = (uint64_t)file->st_size,
                                .device = (uint64_t)file->st_dev,
                                .number = file->st_ino};
    return true;
}

bool talus_native_describe(talus_file_facts *facts, const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && take_facts(facts, &file);
}

bool talus_native_describe_open(talus_file_facts *facts, int descriptor)
{
    struct stat file;
    return fstat(descriptor, &file) == 0 && take_facts(facts, &file);
}

bool talus_native_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

char *talus_native_full_path(const char *path)
{
    return realpath(path, NULL);
}

void talus_native_copy_permissions(int descriptor, const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0) {
        fchmod(descriptor, file.st_mode & 0777);
    }
}

bool talus_native_sync(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool talus_native_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void talus_native_remove(const char *path)
{
    unlink(path);
}

void talus_native_make_folder(const char *path)
{
    mkdir(path, 0777);
}

intptr_t talus_native_lock(const char *folder)
{
    const int descriptor = talus_native_open(folder, TALUS_OPEN_TO_READ);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    return descriptor;
}

void talus_native_unlock(intptr_t lock)
{
    if (lock >= 0) {
        close((int)lock);
    }
}

bool talus_native_user_folder(talus_buffer *path, talus_folder folder)
{
    const bool is_data = folder == TALUS_FOLDER_DATA;
    const char *chosen = getenv(is_data ? "XDG_DATA_HOME" : "XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (chosen && *chosen) {
        talus_buffer_printf(path, "%s/talus", chosen);
    } else if (home && *home) {
        talus_buffer_printf(path, "%s/%s/talus", home,
                            is_data ? ".local/share" : ".cache");
    }
    return path->length > 0;
}

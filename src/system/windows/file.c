#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "system/native.h"
#include "system/windows/wide.h"

enum {
    LONGEST_PATH = 32768,
    RENAME_TRIES = 20,
    RENAME_PAUSE_MILLISECONDS = 25
};

const char talus_native_separators[] = "\\/";
const bool talus_native_ignores_case = true;

/* Sets errno from the last call to Windows. */
static bool fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

int talus_native_open(const char *path, talus_opening opening)
{
    /* A user's folders are private already, and new files inherit that. */
    static const int flags[] = {
        [TALUS_OPEN_TO_READ] = _O_RDONLY,
        [TALUS_OPEN_TO_WRITE] = _O_WRONLY,
        [TALUS_OPEN_PRIVATE] = _O_RDWR | _O_CREAT,
        [TALUS_OPEN_NEW] = _O_WRONLY | _O_CREAT | _O_EXCL,
    };
    wchar_t *wide = talus_wide_text(path);
    if (!wide) {
        return -1;
    }
    const int descriptor =
        _wopen(wide, flags[opening] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    int cause = errno;
    if (descriptor < 0 && cause == EACCES &&
        GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES &&
        GetFileAttributesW(wide) & FILE_ATTRIBUTE_DIRECTORY) {
        cause = EISDIR;
    }
    free(wide);
    errno = cause;
    return descriptor;
}

/* A handle that can only ask about a file or folder, and is in nobody's way. */
static HANDLE look_at(const char *path)
{
    wchar_t *wide = talus_wide_text(path);
    HANDLE file = CreateFileW(wide ? wide : L"", FILE_READ_ATTRIBUTES,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        fail();
    }
    free(wide);
    return file;
}

static bool take_facts(talus_file_facts *facts, HANDLE file)
{
    *facts = (talus_file_facts){0};
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        *facts = (talus_file_facts){
            .is_regular = !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
            .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
            .device = found.dwVolumeSerialNumber,
            .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
        };
    }
    return true;
}

bool talus_native_describe(talus_file_facts *facts, const char *path)
{
    HANDLE file = look_at(path);
    return take_facts(facts, file) && CloseHandle(file);
}

bool talus_native_describe_open(talus_file_facts *facts, int descriptor)
{
    return take_facts(facts, (HANDLE)_get_osfhandle(descriptor));
}

bool talus_native_may_write(const char *path)
{
    wchar_t *wide = talus_wide_text(path);
    const bool may_write = wide && _waccess(wide, W_OK) == 0;
    free(wide);
    errno = may_write ? errno : EACCES;
    return may_write;
}

char *talus_native_full_path(const char *path)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    wchar_t *given = talus_wide_text(path);
    wchar_t *full = calloc(LONGEST_PATH, sizeof *full);
    talus_buffer text = {.failed = !given || !full};
    if (!text.failed) {
        /* Some drives, such as those of cloud storage, cannot follow links. */
        if (GetFinalPathNameByHandleW(file, full, LONGEST_PATH - 1, 0) == 0) {
            GetFullPathNameW(given, LONGEST_PATH - 1, full, NULL);
        }
        talus_add_wide(&text, full);
    }
    CloseHandle(file);
    free(given);
    free(full);
    return talus_buffer_take(&text);
}

void talus_native_copy_permissions(int descriptor, const char *path)
{
    (void)descriptor, (void)path; /* they come from the folder */
}

bool talus_native_sync(int descriptor)
{
    return _commit(descriptor) == 0;
}

bool talus_native_rename(const char *from, const char *to)
{
    wchar_t *wide_from = talus_wide_text(from);
    wchar_t *wide_to = talus_wide_text(to);
    bool is_done = false;
    /* A virus scanner holds a new file for a moment. */
    for (int tried = 0; wide_from && wide_to && !is_done && tried < RENAME_TRIES;
         tried++) {
        Sleep(tried ? RENAME_PAUSE_MILLISECONDS : 0);
        is_done = MoveFileExW(wide_from, wide_to,
                              MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
                  fail();
    }
    free(wide_from);
    free(wide_to);
    return is_done;
}

void talus_native_remove(const char *path)
{
    wchar_t *wide = talus_wide_text(path);
    if (wide) {
        DeleteFileW(wide);
    }
    free(wide);
}

void talus_native_make_folder(const char *path)
{
    wchar_t *wide = talus_wide_text(path);
    if (wide) {
        CreateDirectoryW(wide, NULL);
    }
    free(wide);
}

intptr_t talus_native_lock(const char *folder)
{
    (void)folder; /* one lock serves them all, as it is held only for a moment */
    HANDLE lock = CreateMutexW(NULL, FALSE, L"talus-file-update");
    WaitForSingleObject(lock, INFINITE);
    return (intptr_t)lock;
}

void talus_native_unlock(intptr_t lock)
{
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

bool talus_native_user_folder(talus_buffer *path, talus_folder folder)
{
    /* Not Documents, whose copying to the cloud can tear a database that is in use. */
    const wchar_t *own = _wgetenv(L"LOCALAPPDATA");
    if (!own || !*own) {
        return false;
    }
    talus_add_wide(path, own);
    talus_buffer_add_text(path,
                          folder == TALUS_FOLDER_DATA ? "\\talus" : "\\talus\\cache");
    return true;
}

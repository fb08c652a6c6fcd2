#include "system/folders.h"

#include <string.h>

#include "system/native.h"

char *talus_user_path(talus_folder folder, const char *name)
{
    talus_buffer path = {0};
    if (!talus_native_user_folder(&path, folder)) {
        talus_buffer_clear(&path);
        return NULL;
    }
    talus_buffer_printf(&path, "%c%s", talus_native_separators[0], name);
    return talus_buffer_take(&path);
}

void talus_make_folders_above(const char *path)
{
    talus_buffer folder = {0};
    for (const char *end = strpbrk(path, talus_native_separators); end;
         end = strpbrk(end + 1, talus_native_separators)) {
        talus_buffer_truncate(&folder, 0);
        talus_buffer_add(&folder, path, (size_t)(end - path));
        talus_native_make_folder(talus_buffer_text(&folder));
    }
    talus_buffer_clear(&folder);
}

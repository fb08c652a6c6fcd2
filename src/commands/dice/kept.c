#include "commands/dice/kept.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "system/file.h"
#include "system/folders.h"

/* A game may be in any of a few files out of a fixed number, so the folder stays small.
 */
enum {
    FILES = 24,
    TRIES = 3
};

/* The values follow it, as this machine holds them. */
typedef struct {
    uint64_t fingerprint;
    uint64_t checksum;
} header;

static uint64_t checksum_of(const char *bytes, size_t size)
{
    uint64_t sum = size;
    for (size_t at = 0; at + sizeof sum <= size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        sum += talus_mix_bits(word + at);
    }
    return sum;
}

static char *path_of(uint64_t fingerprint, unsigned attempt)
{
    char name[32];
    snprintf(name, sizeof name, "dice-%02u.bin",
             (unsigned)((fingerprint % FILES + attempt) % FILES));
    return talus_user_path(TALUS_FOLDER_CACHE, name);
}

bool talus_dice_take_kept(talus_dice_solver *solver, const talus_ctx *ctx)
{
    const talus_dice_size size = talus_dice_solver_size(solver);
    talus_ctx quiet = *ctx;
    bool is_taken = false;
    for (unsigned attempt = 0; attempt < TRIES && !is_taken && size.bytes < 1e9;
         attempt++) {
        char *path = path_of(size.fingerprint, attempt);
        talus_buffer file = {0};
        header found = {0};
        const size_t length = sizeof found + (size_t)size.bytes;
        if (path && talus_file_read(&file, path, length, &quiet) == TALUS_OK &&
            file.length == length) {
            memcpy(&found, file.bytes, sizeof found);
            const char *values = file.bytes + sizeof found;
            is_taken = found.fingerprint == size.fingerprint &&
                       found.checksum == checksum_of(values, (size_t)size.bytes) &&
                       talus_dice_solver_restore(solver, values, (size_t)size.bytes,
                                                 &quiet) == TALUS_OK;
        }
        talus_buffer_clear(&file);
        free(path);
    }
    return is_taken;
}

void talus_dice_keep(const talus_dice_solver *solver, const talus_ctx *ctx)
{
    size_t size = 0;
    const char *values = talus_dice_solver_bytes(&size, solver);
    const header own = {talus_dice_solver_size(solver).fingerprint,
                        checksum_of(values, size)};
    /* A file that is not there yet, or else the first. */
    char *path = NULL;
    for (unsigned attempt = TRIES; attempt-- > 0;) {
        free(path);
        path = path_of(own.fingerprint, attempt);
        if (!path || !talus_file_exists(path)) {
            break;
        }
    }
    talus_ctx quiet = *ctx;
    talus_replacement file;
    if (path) {
        talus_make_folders_above(path);
    }
    if (path && talus_replacement_begin(&file, path, &quiet) == TALUS_OK) {
        talus_status status = talus_replacement_write(&file, &own, sizeof own, &quiet);
        TALUS_THEN(status, talus_replacement_write(&file, values, size, &quiet));
        status = talus_replacement_end(&file, status, &quiet);
        (void)status;
    }
    free(path);
}

/* The OEIS files are too large to hold, so they are read as streams. */
#include "commands/seq/seq.h"

#include <stdlib.h>

#include "system/folders.h"

const char *talus_seq_copy_path(talus_report *report, const talus_call *call)
{
    if (talus_arg_given(call, "copy")) {
        return talus_arg_text(call, "copy");
    }
    char *own = talus_user_path(TALUS_FOLDER_DATA, "oeis.txt");
    const char *path = own ? talus_arena_text(&report->arena, own) : NULL;
    free(own);
    return path;
}

talus_status talus_seq_reading_end(talus_reading *reading, talus_status status,
                                   talus_ctx *ctx)
{
    talus_reading_end(reading);
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "%.200s", reading->name);
    }
    return status;
}

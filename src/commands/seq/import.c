#include "commands/seq/seq.h"

#include <string.h>

#include "base/text.h"
#include "system/folders.h"

static talus_status write_part(void *replacement, const void *bytes, size_t size,
                               talus_ctx *ctx)
{
    return talus_replacement_write(replacement, bytes, size, ctx);
}

static talus_status copy_file(uint64_t *count, talus_replacement *copy,
                              talus_seq_file file, const char *path, talus_ctx *ctx)
{
    talus_reading reading;
    talus_status status = talus_reading_begin(&reading, path, ctx);
    TALUS_THEN(status,
               talus_seq_import(count, (talus_seq_sink){write_part, copy}, file,
                                (talus_seq_source){talus_reading_next, &reading}, ctx));
    return talus_seq_reading_end(&reading, status, ctx);
}

static talus_status run_import(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *path = talus_seq_copy_path(report, call);
    if (!path) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "HOME is not set; name a place for the copy with %s",
                          talus_arg_title(call, "copy").text);
    }
    talus_make_folders_above(path);
    TALUS_TRY(talus_blame(
        call, "copy",
        talus_claim_output(call, path, (talus_successor){.mark = TALUS_OEIS_COPY_MARK},
                           ctx)));
    const bool replaces = talus_file_exists(path);
    talus_replacement copy;
    talus_status status = talus_replacement_begin(&copy, path, ctx);
    uint64_t sequences = 0;
    uint64_t names = 0;
    TALUS_THEN(status, copy_file(&sequences, &copy, TALUS_SEQ_STRIPPED,
                                 talus_arg_text(call, "stripped"), ctx));
    if (status == TALUS_OK && talus_arg_given(call, "names")) {
        status =
            copy_file(&names, &copy, TALUS_SEQ_NAMES, talus_arg_text(call, "names"), ctx);
    }
    status = talus_replacement_end(&copy, status, ctx);
    if (status != TALUS_OK) {
        return status;
    }
    talus_report_answer(report, "Installed %s sequence%s and %s name%s%s.",
                        talus_count_format(sequences).text, talus_plural(sequences),
                        talus_count_format(names).text, talus_plural(names),
                        replaces ? ", in place of the old copy" : "");
    talus_report_fact(report, "sequences", NULL, talus_int((int64_t)sequences));
    talus_report_fact(report, "names", NULL, talus_int((int64_t)names));
    talus_report_fact(report, "path", "Copy", talus_text(path));
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "stripped",
        .help = "The OEIS file of terms, gzipped or not",
        .type = TALUS_PARAM_PATH,
        .value_name = "STRIPPED",
        .positional = true,
        .required = true,
    },
    {
        .name = "names",
        .help = "The OEIS file of names, gzipped or not",
        .type = TALUS_PARAM_PATH,
        .value_name = "NAMES",
        .positional = true,
    },
    TALUS_SEQ_COPY_PARAM,
};

const talus_command talus_command_seq_import = {
    .name = "seq import",
    .summary = "Install a downloaded copy of the OEIS for seq lookup",
    .details =
        "Download https://oeis.org/stripped.gz and https://oeis.org/names.gz "
        "yourself: talus opens no connection. The old copy stays until every line of "
        "both has been checked.",
    .example =
        "talus seq import examples/oeis/stripped examples/oeis/names --copy oeis.txt",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI,
    .run = run_import,
};

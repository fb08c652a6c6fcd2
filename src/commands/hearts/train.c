#include "commands/hearts/hearts.h"

#include <stdlib.h>

#include "base/text.h"
#include "system/file.h"

static talus_status run_train(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *path = talus_arg_text(call, "file");
    const uint64_t hands = (uint64_t)talus_arg_int(call, "hands");
    /* Opened first, so that a bad path is not found only after the work. */
    talus_replacement file;
    TALUS_TRY(talus_replacement_begin(&file, path, ctx));
    void *bytes = NULL;
    size_t size = 0;
    talus_status status = talus_hearts_train(
        &bytes, &size, (talus_hearts_scoring)talus_arg_choice(call, "rules"), hands,
        (uint64_t)talus_arg_int(call, "seed"), ctx);
    TALUS_THEN(status, talus_replacement_write(&file, bytes, size, ctx));
    free(bytes);
    talus_report_answer(report, "Wrote the weights from %s hand%s of self-play to %s.",
                        talus_count_format(hands).text, talus_plural(hands), path);
    talus_report_fact(report, "hands", NULL, talus_int((int64_t)hands));
    talus_report_fact(report, "bytes", NULL, talus_int((int64_t)size));
    talus_report_fact(report, "seed", NULL, talus_int(talus_arg_int(call, "seed")));
    return talus_replacement_end(&file, status, ctx);
}

static const talus_param params[] = {
    {
        .name = "file",
        .help = "Where to write the weights",
        .type = TALUS_PARAM_OUTPUT,
        .writes.mark = TALUS_HEARTS_WEIGHTS_MARK,
        .value_name = "FILE",
        .positional = true,
        .required = true,
    },
    {
        .name = "rules",
        .help = "Complex Hearts, whose weights also serve plain Hearts with the jack, or "
                "plain",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "complex",
        .choices = (const char *const[]){"complex", "standard", NULL},
    },
    {
        .name = "hands",
        .help = "Hands of self-play",
        .type = TALUS_PARAM_INT,
        .default_text = "600000",
        .min = 1,
        .max = 1000000000,
    },
    {
        .name = "seed",
        .help = "Deals the hands",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .max = (INT64_C(1) << 53) - 1,
    },
};

const talus_command talus_command_hearts_train = {
    .name = "hearts train",
    .summary = "Learn the weights of talus by self-play",
    .details = "The defaults give the shipped weights, in a few minutes. Use the file "
               "with --weights.",
    .example = "talus hearts train quick.weights --rules standard --hands 200",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI,
    .run = run_train,
};

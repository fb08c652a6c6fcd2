#include "commands/hearts/hearts.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "system/file.h"

static void release_model(void *model)
{
    talus_hearts_model_free(model);
}

/* A network for either game can start one for the other. The report owns it. */
static talus_status read_start(talus_hearts_model **start, talus_report *report,
                               const talus_input *file, talus_ctx *ctx)
{
    talus_hearts_rules rules;
    talus_hearts_rules_init(&rules, TALUS_HEARTS_STANDARD);
    if (talus_hearts_model_parse(start, file->bytes, file->size, &rules, ctx) !=
        TALUS_OK) {
        const talus_ctx first = *ctx;
        talus_hearts_rules_init(&rules, TALUS_HEARTS_COMPLEX);
        const talus_status status =
            talus_hearts_model_parse(start, file->bytes, file->size, &rules, ctx);
        if (status != TALUS_OK) {
            /* Of the two refusals, one may only be that the rules differ. */
            return strstr(ctx->message, "other rules")
                       ? talus_fail(ctx, status, "%s", first.message)
                       : status;
        }
    }
    talus_report_keep(report, *start, release_model);
    return TALUS_OK;
}

static talus_status run_train(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *path = talus_arg_text(call, "file");
    const uint64_t hands = (uint64_t)talus_arg_int(call, "hands");
    const uint64_t seed = (uint64_t)talus_arg_int(call, "seed");
    const talus_hearts_scoring scoring =
        (talus_hearts_scoring)talus_arg_choice(call, "rules");
    const talus_input *start_file = talus_arg_file(call, "start", 0);
    const bool is_network = strcmp(talus_arg_text(call, "player"), "talus2") == 0;
    talus_hearts_model *start = NULL;
    if (start_file) {
        TALUS_TRY(talus_blame(
            call, "start",
            is_network ? read_start(&start, report, start_file, ctx)
                       : talus_fail(ctx, TALUS_ERR_USAGE,
                                    "only talus2 can start from other weights")));
    }
    /* Opened first, so that a bad path is not found only after the work. */
    talus_replacement file;
    TALUS_TRY(talus_replacement_begin(&file, path, ctx));
    void *bytes = NULL;
    size_t size = 0;
    talus_status status =
        is_network
            ? talus_hearts_train_network(&bytes, &size, scoring, start, hands, seed, ctx)
            : talus_hearts_train(&bytes, &size, scoring, hands, seed, ctx);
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
        .name = "player",
        .help = "Whose weights: the tables of talus, or the network of talus2",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "talus",
        .choices = (const char *const[]){"talus", "talus2", NULL},
    },
    {
        .name = "start",
        .help = "Go on from these weights of talus2, which may be for the other rules",
        .type = TALUS_PARAM_FILE,
        .max = 4000000,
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
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_hearts_train = {
    .name = "hearts train",
    .summary = "Learn a player's weights by self-play",
    .details = "The defaults give the shipped weights of talus, in a few minutes; the "
               "manual has "
               "the commands for talus2. Use the file with --weights.",
    .example = "talus hearts train quick.weights --rules standard --hands 200",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI,
    .run = run_train,
};

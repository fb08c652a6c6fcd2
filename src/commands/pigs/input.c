#include "commands/pigs/input.h"

#include <string.h>

#include "base/text.h"

static const char *const rule_names[] = {"worksheet",    "retail",  "pig", "piglet",
                                         "two-dice-pig", "big-pig", NULL};
static const char *const model_choices[] = {"singles", "pairs", NULL};

static const talus_param params[] = {
    {
        .name = "file",
        .help = "Tallies or logs of rolls, to be pooled; without any, Kern's 6,000 rolls",
        .type = TALUS_PARAM_FILE,
        .positional = true,
        .repeated = true,
    },
    {
        .name = "rules",
        .help = "The game: a built-in one or a rule file",
        .type = TALUS_PARAM_CHOICE_OR_FILE,
        .choices = rule_names,
        .default_text = "worksheet",
    },
    {
        .name = "goal",
        .help = "The score that wins, in place of the rules' own",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_PIGS_MAX_GOAL,
    },
    {
        .name = "model",
        .help =
            "Take chances from single pigs or from pairs; pairs where they were recorded",
        .type = TALUS_PARAM_CHOICE,
        .choices = model_choices,
    },
    {
        .name = "prior",
        .help = "Imaginary observations, spread evenly; 0 gives raw frequencies",
        .type = TALUS_PARAM_REAL,
        .value_name = "W",
        .default_text = "1",
        .max = 1000000000,
    },
    {
        .name = "position",
        .help = "Name a new position and its score, such as \"Belly Flop=25\"",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME=POINTS",
        .repeated = true,
    },
};

const talus_param_list talus_pigs_input_params = {params, TALUS_COUNT(params)};

static void release_rules(void *rules)
{
    talus_pigs_rules_free(rules);
}

static void release_tally(void *tally)
{
    talus_pigs_tally_free(tally);
}

static talus_status read_rules(talus_pigs_input *input, talus_report *report,
                               talus_call *call, talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "rules", 0);
    talus_pigs_rules *rules = NULL;
    talus_status status =
        file ? talus_pigs_rules_parse(&rules, file->bytes, file->size, ctx)
             : talus_pigs_rules_builtin(&rules, talus_arg_text(call, "rules"), ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s",
                            file ? file->name : talus_arg_title(call, "rules").text);
        return talus_blame(call, "rules", status);
    }
    talus_report_keep(report, rules, release_rules);
    if (report->arena.failed) {
        return talus_fail_memory(ctx, "the rules");
    }
    input->rules = rules;
    for (size_t i = 0; i < talus_arg_count(call, "position") && status == TALUS_OK; i++) {
        status =
            talus_pigs_rules_set_face(rules, talus_arg_text_at(call, "position", i), ctx);
    }
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", talus_arg_title(call, "position").text);
    }
    return talus_blame(call, "position", status);
}

static talus_status read_tally(talus_pigs_input *input, talus_report *report,
                               talus_call *call, talus_ctx *ctx)
{
    const size_t file_count = talus_arg_count(call, "file");
    if (file_count == 0 && !input->rules->counts) {
        return TALUS_OK;
    }
    talus_pigs_tally *tally = NULL;
    TALUS_TRY(talus_pigs_tally_new(&tally, input->rules, ctx));
    talus_report_keep(report, tally, release_tally);
    if (report->arena.failed) {
        return talus_fail_memory(ctx, "the tally");
    }
    input->tally = tally;
    if (file_count == 0) {
        return talus_blame(call, "rules", talus_pigs_tally_read_builtin(tally, ctx));
    }
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < file_count && status == TALUS_OK; i++) {
        const talus_input *file = talus_arg_file(call, "file", i);
        status = talus_pigs_tally_read(tally, file->name, file->bytes, file->size, ctx);
    }
    return talus_blame(call, "file", status);
}

static const char *describe_source(talus_report *report, const talus_call *call,
                                   const talus_pigs_estimate *estimate)
{
    const talus_pigs_rules *rules = estimate->rules;
    talus_arena *arena = &report->arena;
    if (estimate->model == TALUS_PIGS_MODEL_WEIGHTS) {
        return talus_arena_printf(arena, "The chances are those of the rules of %s.",
                                  rules->title);
    }
    const size_t files = talus_arg_count(call, "file");
    const char *origin =
        files == 0
            ? "published by John C. Kern II (Journal of Statistics Education, 2006)"
        : files == 1
            ? talus_arena_printf(arena, "in %s", talus_arg_file(call, "file", 0)->name)
            : talus_arena_printf(arena, "in %zu files", files);
    const bool pairs = estimate->model == TALUS_PIGS_MODEL_PAIRS;
    const char *model =
        pairs ? "whole rolls come as they were recorded"
              : talus_arena_printf(arena, "each %s lands independently", rules->piece);
    const uint64_t count = (uint64_t)(pairs ? estimate->rolls : estimate->pigs);
    const char *data =
        !estimate->has_posterior
            ? "percentages"
            : talus_arena_printf(arena, "%s %s", talus_count_format(count).text,
                                 pairs ? (count == 1 ? "roll" : "rolls")
                                       : (count == 1 ? rules->piece : rules->pieces));
    return talus_arena_printf(
        arena, "The chances come from the %s %s, by the %s model: %s.%s", data, origin,
        pairs ? "pairs" : "singles", model,
        estimate->has_posterior
            ? ""
            : " Percentages do not tell how many rolls were made, so no "
              "interval can be given.");
}

talus_status talus_pigs_input_read(talus_pigs_input *input, talus_report *report,
                                   talus_call *call, talus_ctx *ctx)
{
    *input = (talus_pigs_input){0};
    TALUS_TRY(read_rules(input, report, call, ctx));
    TALUS_TRY(read_tally(input, report, call, ctx));
    const bool has_model = talus_arg_given(call, "model");
    const talus_pigs_model model = !has_model ? TALUS_PIGS_MODEL_BEST
                                   : strcmp(talus_arg_text(call, "model"), "pairs") == 0
                                       ? TALUS_PIGS_MODEL_PAIRS
                                       : TALUS_PIGS_MODEL_SINGLES;
    talus_status status = talus_pigs_estimate_init(
        &input->estimate, input->rules, input->tally ? &input->tally->counts : NULL,
        model, talus_arg_real(call, "prior"), ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, has_model ? "model" : "file", status);
    }
    if (talus_arg_given(call, "goal")) {
        input->estimate.game.goal = (unsigned)talus_arg_int(call, "goal");
    }
    input->game = input->estimate.game;
    input->source = describe_source(report, call, &input->estimate);
    return TALUS_OK;
}

/* What a reader should know before trusting the answer. */
static void add_cautions(talus_report *report, const talus_pigs_input *input)
{
    const talus_pigs_rules *rules = input->rules;
    const talus_pigs_estimate *estimate = &input->estimate;
    const talus_pigs_counts *counts = &input->tally->counts;
    const bool pairs = estimate->model == TALUS_PIGS_MODEL_PAIRS;
    if (pairs && counts->mixed > 0) {
        talus_report_note(report, "Mixed rolls with no score noted were shared out among "
                                  "their likely scores.");
    }
    if (!estimate->has_posterior) {
        return;
    }
    const double used = pairs ? estimate->rolls : estimate->pigs / rules->dice;
    const double unused = pairs ? estimate->pigs / rules->dice : estimate->rolls;
    if (unused > 1.1 * used ||
        (!pairs && rules->dice > 1 && unused > 0 && unused < used)) {
        talus_report_note(report,
                          "The two charts cover different numbers of rolls; --model %s "
                          "uses the other one.",
                          pairs ? "singles" : "pairs");
    }
    if (used < 100) {
        talus_report_note(report, "Fewer than 100 rolls give only a rough guide.");
    }
    if (rules->outcomes[0].effect == TALUS_PIGS_LOSE_EVERYTHING &&
        input->game.lose_everything * used < 0.5) {
        talus_report_note(report,
                          "No roll that loses everything was counted, so that risk "
                          "is probably underestimated.");
    }
}

void talus_pigs_input_describe(talus_report *report, const talus_pigs_input *input)
{
    static const char *const models[] = {[TALUS_PIGS_MODEL_SINGLES] = "singles",
                                         [TALUS_PIGS_MODEL_PAIRS] = "pairs",
                                         [TALUS_PIGS_MODEL_WEIGHTS] = "weights"};
    talus_report_note(report, "%s", input->source);
    if (input->tally) {
        for (size_t i = 0; i < input->tally->remark_count; i++) {
            talus_report_note(report, "%s", input->tally->remarks[i]);
        }
        add_cautions(report, input);
    }
    talus_report_fact(report, "model", NULL, talus_text(models[input->estimate.model]));
    talus_report_fact(report, "goal", NULL, talus_int(input->game.goal));
}

#include "commands/pigs/input.h"

#include <string.h>

#include "commands/call.h"

const char *const talus_pigs_rule_choices[] = {"worksheet",    "retail",  "pig", "piglet",
                                               "two-dice-pig", "big-pig", NULL};
const char *const talus_pigs_model_choices[] = {"singles", "pairs", NULL};

static const talus_param params[] = {
    TALUS_PIGS_TALLY_PARAMS,
    {
        .name = "rules",
        .help = "The game: a built-in one or a rule file",
        .type = TALUS_PARAM_CHOICE_OR_FILE,
        .choices = talus_pigs_rule_choices,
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

talus_status talus_pigs_input_rules(talus_pigs_rules **made, talus_report *report,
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
    *made = rules;
    return TALUS_OK;
}

static talus_status add_positions(talus_pigs_rules *rules, talus_call *call,
                                  talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < talus_arg_count(call, "position") && status == TALUS_OK; i++) {
        status =
            talus_pigs_rules_set_face(rules, talus_arg_text_at(call, "position", i), ctx);
    }
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", talus_arg_title(call, "position").text);
    }
    return talus_blame(call, "position", status);
}

static talus_status take_settings(talus_pigs_tally *tally, talus_call *call,
                                  talus_ctx *ctx)
{
    for (talus_pigs_setting setting = 0; setting <= TALUS_PIGS_SET_ALIAS; setting++) {
        const char *name = talus_pigs_setting_name(setting);
        for (size_t i = 0; i < talus_arg_count(call, name); i++) {
            const talus_status status = talus_pigs_tally_set(
                tally, setting, talus_arg_text_at(call, name, i), ctx);
            if (status != TALUS_OK) {
                talus_place_message(ctx, "%s", talus_arg_title(call, name).text);
                return talus_blame(call, name, status);
            }
        }
    }
    return TALUS_OK;
}

static talus_status check_settings(const talus_pigs_tally *tally, talus_call *call,
                                   talus_ctx *ctx)
{
    for (talus_pigs_setting setting = 0; setting <= TALUS_PIGS_SET_ROLE; setting++) {
        const char *name = talus_pigs_setting_name(setting);
        const char *unused = talus_pigs_tally_unused(tally, setting);
        if (unused) {
            talus_hint(
                call,
                "\"talus pigs read FILE\" lists the sheets, tables, rows and columns");
            return talus_blame(
                call, name,
                talus_fail(
                    ctx, TALUS_ERR_INPUT, "%s: no %s of the tallies is called \"%.60s\"",
                    talus_arg_title(call, name).text,
                    setting == TALUS_PIGS_SET_SHEET ? "sheet" : "row, column or table",
                    unused));
        }
    }
    return TALUS_OK;
}

/* Follows a refusal with the options that would settle it. */
static void name_remedies(const talus_pigs_input *input, talus_report *report,
                          talus_call *call, talus_ctx *ctx)
{
    const talus_pigs_reading reading = talus_pigs_tally_reading(input->tally);
    const char *message = talus_arena_text(&report->arena, ctx->message);
    for (const talus_pigs_doubt *doubt = reading.doubts;
         doubt < reading.doubts + reading.doubt_count; doubt++) {
        if (doubt->is_open) {
            const char *hint = "";
            for (size_t i = 0; i < doubt->choice_count; i++) {
                hint =
                    talus_arena_printf(&report->arena, "%s%sto %s, add %s", hint,
                                       i > 0 ? "; " : "", doubt->choices[i].label,
                                       talus_pigs_rival_options(report, input, doubt, i));
            }
            talus_set_message(
                ctx, "%s; choose with %s", message,
                talus_arg_title(call, talus_pigs_setting_name(doubt->choices->setting))
                    .text);
            talus_hint(call, "%s", hint);
            return;
        }
    }
    if (reading.unknown_count > 0) {
        const talus_pigs_unknown *first = reading.unknowns;
        const char *aliases = "";
        for (size_t i = 0; i < reading.unknown_count && i < 6; i++) {
            aliases = talus_arena_printf(
                &report->arena, "%s --alias \"%.30s=%s\"", aliases, first[i].name,
                *first[i].nearest && reading.unknown_count == 1 ? first[i].nearest
                                                                : "POSITION");
        }
        talus_set_message(ctx, "%s; say which position it is with %s", message,
                          talus_arg_title(call, "alias").text);
        talus_hint(call, "as in%s; or leave it out with --role \"%.30s=ignore\"%s",
                   aliases, first->name,
                   first->may_be_new && call->command->shared == &talus_pigs_input_params
                       ? talus_arena_printf(&report->arena,
                                            "; or, for a new way to land, give its score "
                                            "with --position \"%.30s=POINTS\"",
                                            first->name)
                       : "");
    } else if (reading.part_count > 0) {
        talus_hint(call, "\"talus pigs read FILE\" shows how the file was read, and "
                         "--role corrects that");
    }
}

static talus_status read_tally(talus_pigs_input *input, talus_report *report,
                               talus_call *call, talus_ctx *ctx)
{
    const size_t file_count = talus_arg_count(call, "file");
    talus_pigs_tally *tally = NULL;
    TALUS_TRY(talus_pigs_tally_new(&tally, input->rules, ctx));
    talus_report_keep(report, tally, release_tally);
    if (report->arena.failed) {
        return talus_fail_memory(ctx, "the tally");
    }
    input->tally = file_count > 0 || input->rules->counts ? tally : NULL;
    if (file_count == 0 && input->tally) {
        TALUS_TRY(talus_blame(call, "rules", talus_pigs_tally_read_builtin(tally, ctx)));
    }
    TALUS_TRY(take_settings(tally, call, ctx));
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < file_count && status == TALUS_OK; i++) {
        const talus_input *file = talus_arg_file(call, "file", i);
        status = talus_pigs_tally_read(tally, file->name, file->bytes, file->size, ctx);
    }
    input->is_refused = status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT;
    if (status == TALUS_ERR_INPUT) {
        name_remedies(input, report, call, ctx);
    }
    return status == TALUS_OK ? check_settings(tally, call, ctx)
                              : talus_blame(call, "file", status);
}

talus_status talus_pigs_input_estimate(talus_pigs_estimate *estimate,
                                       const talus_pigs_input *input, double prior,
                                       talus_ctx *ctx)
{
    if (!talus_arg_given(input->call, "model") && input->tally) {
        return talus_pigs_estimate_tally(estimate, input->tally, prior, ctx);
    }
    const char *model = talus_arg_text(input->call, "model");
    return talus_pigs_estimate_init(
        estimate, input->rules, input->tally ? &input->tally->counts : NULL,
        model && strcmp(model, "pairs") == 0 ? TALUS_PIGS_MODEL_PAIRS
                                             : TALUS_PIGS_MODEL_SINGLES,
        prior, ctx);
}

talus_status talus_pigs_input_load(talus_pigs_input *input, const talus_pigs_rules *rules,
                                   talus_report *report, talus_call *call, talus_ctx *ctx)
{
    *input = (talus_pigs_input){.call = call, .rules = rules};
    TALUS_TRY(read_tally(input, report, call, ctx));
    const bool has_model = talus_arg_given(call, "model");
    const talus_status status = talus_pigs_input_estimate(
        &input->estimate, input, talus_arg_real(call, "prior"), ctx);
    input->is_refused = status == TALUS_ERR_INPUT && !has_model && input->tally;
    input->game = input->estimate.game;
    return talus_blame(call, has_model ? "model" : "file", status);
}

talus_status talus_pigs_input_read(talus_pigs_input *input, talus_report *report,
                                   talus_call *call, talus_ctx *ctx)
{
    *input = (talus_pigs_input){0};
    talus_pigs_rules *rules = NULL;
    TALUS_TRY(talus_pigs_input_rules(&rules, report, call, ctx));
    TALUS_TRY(add_positions(rules, call, ctx));
    TALUS_TRY(talus_pigs_input_load(input, rules, report, call, ctx));
    if (talus_arg_given(call, "goal")) {
        input->game.goal = input->estimate.game.goal =
            (unsigned)talus_arg_int(call, "goal");
    }
    return TALUS_OK;
}

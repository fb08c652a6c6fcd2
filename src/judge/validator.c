#include "judge/validator.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/decimal.h"

/* A validator's name is that of its folder, or of its file without the ending. */
static size_t find_validator(const talus_folder_list *paths, const char *name)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *own = talus_path_name(paths->paths[i]);
        const size_t stem = strlen(own) - strlen(talus_path_ending(own));
        if (strcmp(own, name) == 0 ||
            (strlen(name) == stem && strncmp(own, name, stem) == 0)) {
            return i;
        }
    }
    return paths->count;
}

talus_status talus_check_plan_init(talus_check_plan *plan, const talus_judge *judge,
                                   const talus_judge_case *test, talus_ctx *ctx)
{
    const talus_folder_list *paths = &judge->problem.validators;
    const talus_flags *own = test->settings->flags;
    const char *name = test->settings->validator;
    /* The legacy format lets one word be a validator's name, where most write flags. */
    if (!name && judge->problem.settings.is_legacy && own->count == 1 &&
        find_validator(paths, own->words[0]) < paths->count) {
        name = own->words[0];
        own = talus_data_defaults.flags;
    }
    *plan = (talus_check_plan){.validators = judge->validators,
                               .validator_count = paths->count};
    if (name && paths->count > 1) {
        const size_t index = find_validator(paths, name);
        if (index == paths->count) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "there is no output validator called %.100s", name);
        }
        plan->validators += index;
        plan->validator_count = 1;
    }
    const talus_flags *const parts[] = {&judge->problem.settings.flags, own,
                                        &judge->flags};
    for (size_t i = 0, count = 0; i < TALUS_COUNT(parts); count += parts[i++]->count) {
        memcpy(plan->flags + count, parts[i]->words, parts[i]->count * sizeof(char *));
    }
    return TALUS_OK;
}

talus_status talus_validator_job(talus_warden_job *job, const talus_judge *judge,
                                 const talus_program *validator,
                                 const talus_check_plan *plan, const talus_buffer *input,
                                 talus_arena *arena, talus_ctx *ctx)
{
    static const char *const names[] = {"case.in", "case.ans", "case.out"};
    const talus_buffer *const texts[] = {input, &judge->latest.answer,
                                         &judge->latest.output};
    const talus_warden *examiner = &judge->examiner;
    const char *paths[TALUS_COUNT(names)];
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        paths[i] = talus_arena_printf(arena, "%s/%s", examiner->run_folder, names[i]);
        TALUS_TRY(talus_path_write(paths[i], talus_buffer_text(texts[i]),
                                   texts[i]->length, ctx));
    }
    const char *arguments[3 + TALUS_COUNT(plan->flags)] = {
        paths[0], paths[1], talus_arena_printf(arena, "%s/", examiner->work_folder)};
    memcpy(arguments + 3, plan->flags, sizeof plan->flags);
    const talus_settings *given = &judge->problem.settings;
    *job = (talus_warden_job){
        .words = talus_program_words(validator, arguments, arena),
        .input_path = paths[2],
        .limits =
            talus_run_helper_limits(given->validation_seconds, given->validation_memory,
                                    given->validation_output),
    };
    return arena->failed ? talus_fail_memory(ctx, "the validator") : TALUS_OK;
}

/* The first of the places where a validator may have given its reason that has one. */
static talus_status read_feedback(talus_buffer *reason, const talus_warden *examiner,
                                  talus_ctx *ctx)
{
    const talus_path for_judges =
        talus_path_in(examiner->work_folder, "judgemessage.txt");
    const talus_path for_teams = talus_path_in(examiner->work_folder, "teammessage.txt");
    const char *const paths[] = {for_judges.text, for_teams.text, examiner->error_path,
                                 examiner->output_path};
    for (size_t i = 0; i < TALUS_COUNT(paths) && reason->length == 0; i++) {
        TALUS_TRY(talus_path_read_left(reason, paths[i], ctx));
    }
    return TALUS_OK;
}

static talus_status read_award(talus_mark *mark, const talus_warden *examiner,
                               talus_award award, talus_ctx *ctx)
{
    const char *name =
        award == TALUS_AWARDED_POINTS ? "score.txt" : "score_multiplier.txt";
    const talus_path path = talus_path_in(examiner->work_folder, name);
    if (!talus_path_is_file(path.text)) {
        return TALUS_OK;
    }
    if (mark->award != TALUS_AWARDED_NOTHING && mark->award != award) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the validator wrote both score.txt and score_multiplier.txt");
    }
    talus_buffer text = {0};
    talus_status status = talus_path_read_left(&text, path.text, ctx);
    mark->award = award;
    if (status == TALUS_OK &&
        !talus_decimal_parse(&mark->score, talus_buffer_text(&text))) {
        status = talus_fail(ctx, TALUS_ERR_INPUT,
                            "the validator's %s must hold one number", name);
    }
    talus_buffer_clear(&text);
    return status;
}

talus_status talus_validator_ruling(talus_judge *judge, const talus_warden_job *job,
                                    const talus_run *run, talus_ctx *ctx)
{
    talus_mark *mark = &judge->latest.mark;
    if (talus_run_exited_with(run, TALUS_VALIDATOR_ACCEPTS)) {
        if (!judge->problem.settings.is_scoring) {
            return TALUS_OK;
        }
        TALUS_TRY(read_award(mark, &judge->examiner, TALUS_AWARDED_POINTS, ctx));
        return read_award(mark, &judge->examiner, TALUS_AWARDED_SHARE, ctx);
    }
    talus_buffer feedback = {0};
    talus_status status = talus_warden_check_room(&judge->examiner, "", ctx);
    TALUS_THEN(status, read_feedback(&feedback, &judge->examiner, ctx));
    const char *reason = talus_buffer_text(&feedback);
    if (status == TALUS_OK && talus_run_exited_with(run, TALUS_VALIDATOR_REJECTS)) {
        talus_mark_reject(mark, TALUS_WRONG_ANSWER,
                          *reason ? reason : "the validator gave no reason");
    } else if (status == TALUS_OK) {
        const size_t skipped = feedback.length > 200 ? feedback.length - 200 : 0;
        status = talus_fail(ctx, TALUS_ERR_INPUT,
                            "the validator %s, but must exit with 42 or 43%s%s",
                            talus_run_describe(run, &job->limits).text,
                            *reason ? ": " : "", reason + skipped);
    }
    talus_buffer_clear(&feedback);
    return status;
}

talus_status talus_validator_next_pass(bool *has_next, talus_buffer *input,
                                       const talus_judge *judge, talus_ctx *ctx)
{
    const talus_path path = talus_path_in(judge->examiner.work_folder, "nextpass.in");
    *has_next = talus_path_is_file(path.text);
    const talus_status status = talus_path_read_left(input, path.text, ctx);
    remove(path.text);
    return status;
}

/* Scores by test group, under the legacy format's default grader or the later rules. */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "judge/judge.h"

enum {
    USUAL_MAX_SCORE = 100
};

typedef struct {
    talus_judge *judge;
    size_t next; /* the first case not yet scored */
    talus_ctx *ctx;
} scorer;

/* The cases and subgroups of one group so far. */
typedef struct {
    size_t count;
    size_t accepted;
    double sum;
    double least;
    double greatest;
} running_total;

static void add_item(running_total *total, double score, bool is_accepted)
{
    total->least = total->count == 0 ? score : fmin(total->least, score);
    total->greatest = total->count == 0 ? score : fmax(total->greatest, score);
    total->sum += score;
    total->accepted += is_accepted;
    total->count++;
}

static double aggregate(const running_total *total, talus_aggregation aggregation)
{
    return aggregation == TALUS_SCORE_MIN    ? total->least
           : aggregation == TALUS_SCORE_MAX  ? total->greatest
           : aggregation == TALUS_SCORE_MEAN ? total->sum / fmax((double)total->count, 1)
                                             : total->sum;
}

/* Whether case `index` lies in `group`. If so, `*child` is the subgroup that holds it. */
static bool find_item(const talus_judge_group **child, const talus_judge_problem *problem,
                      const talus_judge_group *group, size_t index)
{
    *child = NULL;
    const talus_judge_group *at =
        index < problem->case_count ? problem->cases[index].group : NULL;
    for (; at && at != group; at = at->parent) {
        const bool is_top = at->parent && !at->parent->parent;
        *child = problem->has_grading || at->has_file || is_top ? at : *child;
    }
    return at != NULL;
}

static talus_group_score *open_score(scorer *walk, const talus_judge_group *group)
{
    talus_judge *judge = walk->judge;
    talus_group_score *result = &judge->scores[judge->score_count++];
    *result = (talus_group_score){.name = group->name};
    const talus_judge_group *child = NULL;
    for (size_t i = walk->next; find_item(&child, &judge->problem, group, i); i++) {
        result->case_count++;
        result->passed += judge->marks[i].verdict == TALUS_ACCEPTED;
    }
    return result;
}

static const talus_group_score *grade_group(scorer *walk, const talus_judge_group *group)
{
    const talus_grading *rules = &group->settings.grading;
    talus_group_score *result = open_score(walk, group);
    running_total total = {0};
    for (const talus_judge_group *child = NULL;
         find_item(&child, &walk->judge->problem, group, walk->next);) {
        const bool has_stopped = !rules->goes_on && total.accepted < total.count;
        if (child) {
            const talus_group_score *inner = grade_group(walk, child);
            if (!has_stopped &&
                !(rules->ignores_sample && strcmp(child->name, "sample") == 0)) {
                add_item(&total, inner->score, inner->is_accepted);
            }
            continue;
        }
        talus_mark *mark = &walk->judge->marks[walk->next++];
        const bool is_accepted = mark->verdict == TALUS_ACCEPTED;
        mark->score = !is_accepted                          ? rules->reject_score
                      : mark->award == TALUS_AWARDED_POINTS ? mark->score
                                                            : rules->accept_score;
        if (!has_stopped) {
            add_item(&total, mark->score, is_accepted);
        }
    }
    result->is_accepted = total.accepted == total.count || rules->always_accepts ||
                          (rules->accepts_any && total.accepted > 0);
    result->score = result->is_accepted ? aggregate(&total, rules->aggregation) : 0;
    result->max_score = rules->highest;
    return result;
}

/* The maximum of each item that states none: an equal part of what the others leave. */
static double share_of(const scorer *walk, const talus_judge_group *group, double most)
{
    size_t sharers = 0;
    const talus_judge_group *child = NULL;
    const talus_judge_group *previous = NULL;
    for (size_t i = walk->next; find_item(&child, &walk->judge->problem, group, i); i++) {
        if (!child || (child != previous && child->settings.max_score < 0)) {
            sharers++;
        } else if (child != previous && isfinite(most)) {
            most -= child->settings.max_score;
        }
        previous = child;
    }
    return fmax(most, 0) / fmax((double)sharers, 1);
}

static bool exceeds(double score, double most)
{
    return score > most * (1 + 1e-9);
}

static talus_status score_case(talus_mark *mark, double most, bool is_scored,
                               talus_ctx *ctx)
{
    if (mark->verdict != TALUS_ACCEPTED) {
        mark->score = is_scored ? 0 : NAN;
        return TALUS_OK;
    }
    const bool has_points = mark->award == TALUS_AWARDED_POINTS;
    const char *fault = NULL;
    if (!is_scored && mark->award != TALUS_AWARDED_NOTHING) {
        fault = "a score in a group that is pass-fail";
    } else if (is_scored && isinf(most) && !has_points) {
        fault = "no score.txt, which a group with no maximum needs";
    } else if (mark->score < 0 || exceeds(mark->score, has_points ? most : 1)) {
        fault = "a score outside the range for the case";
    }
    if (fault) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "case %.100s: the validator gave %s",
                          mark->name, fault);
    }
    mark->score = !is_scored                           ? NAN
                  : has_points                         ? mark->score
                  : mark->award == TALUS_AWARDED_SHARE ? mark->score * most
                                                       : most;
    return TALUS_OK;
}

static talus_status check_required(talus_group_score *result, const scorer *walk,
                                   const talus_flags *required)
{
    for (size_t i = 0; i < required->count; i++) {
        const char *name = required->words[i];
        const talus_group_score *earlier = walk->judge->scores;
        while (earlier < result && strcmp(earlier->name, name) != 0) {
            earlier++;
        }
        if (earlier == result && strcmp(name, "sample") != 0) {
            return talus_fail(walk->ctx, TALUS_ERR_INPUT,
                              "%.100s requires %.100s, which is no group before it",
                              result->name, name);
        }
        if (earlier < result && !earlier->is_accepted) {
            result->missed = name;
        }
    }
    return TALUS_OK;
}

static talus_status score_group(const talus_group_score **score, scorer *walk,
                                const talus_judge_group *group, double most,
                                talus_aggregation aggregation)
{
    const talus_data_settings *rules = &group->settings;
    most = rules->max_score >= 0 ? rules->max_score : most;
    aggregation = rules->aggregation ? rules->aggregation : aggregation;
    const bool is_scored = aggregation != TALUS_SCORE_PASS_FAIL;
    const double share =
        aggregation == TALUS_SCORE_SUM ? share_of(walk, group, most) : most;
    talus_group_score *result = open_score(walk, group);
    *score = result;
    TALUS_TRY(check_required(result, walk, rules->required));
    running_total total = {0};
    for (const talus_judge_group *child = NULL;
         find_item(&child, &walk->judge->problem, group, walk->next);) {
        if (child) {
            const talus_group_score *inner = NULL;
            TALUS_TRY(score_group(&inner, walk, child, share, TALUS_SCORE_PASS_FAIL));
            add_item(&total, inner->score, inner->is_accepted);
        } else {
            talus_mark *mark = &walk->judge->marks[walk->next++];
            TALUS_TRY(score_case(mark, share, is_scored, walk->ctx));
            add_item(&total, mark->score, mark->verdict == TALUS_ACCEPTED);
        }
    }
    result->is_accepted = total.accepted == total.count && !result->missed;
    result->max_score = most;
    result->score = result->missed        ? 0
                    : is_scored           ? aggregate(&total, aggregation)
                    : result->is_accepted ? most
                                          : 0;
    if ((!is_scored && isinf(most)) || exceeds(result->score, most)) {
        return talus_fail(walk->ctx, TALUS_ERR_INPUT, "%.100s %s", group->name,
                          is_scored ? "would score more than its max_score"
                                    : "is pass-fail, so it needs a max_score");
    }
    return TALUS_OK;
}

/* The samples earn nothing, but a group may require them. */
static talus_status score_by_maxima(scorer *walk, const talus_judge_group *root)
{
    talus_judge *judge = walk->judge;
    for (const talus_judge_group *top = NULL;
         find_item(&top, &judge->problem, root, walk->next) && top;) {
        if (strcmp(top->name, "secret") == 0) {
            return score_group(&judge->total, walk, top, USUAL_MAX_SCORE,
                               TALUS_SCORE_SUM);
        }
        talus_group_score *samples = open_score(walk, top);
        samples->is_accepted = samples->passed == samples->case_count;
        while (walk->next < samples->case_count) {
            judge->marks[walk->next++].score = NAN;
        }
    }
    return talus_fail(walk->ctx, TALUS_ERR_INPUT, "there are no secret cases to score");
}

talus_status talus_judge_score(talus_judge *judge, talus_ctx *ctx)
{
    talus_judge_problem *problem = &judge->problem;
    const talus_judge_group *root = NULL;
    for (size_t i = 0; i < problem->case_count; i++) {
        for (const talus_judge_group *at = problem->cases[i].group; at; at = at->parent) {
            root = at;
            if (at->settings.grading.is_custom) {
                talus_judge_remark(problem, "No score is given: the package has a grader "
                                            "of its own, and graders are not run.");
                return TALUS_OK;
            }
        }
    }
    judge->scores =
        talus_arena_allocate(&judge->arena, problem->group_count, sizeof *judge->scores);
    if (!root || !judge->scores) {
        return talus_fail_memory(ctx, "the scores");
    }
    scorer walk = {.judge = judge, .ctx = ctx};
    if (!problem->has_grading) {
        return score_by_maxima(&walk, root);
    }
    judge->total = grade_group(&walk, root);
    return TALUS_OK;
}

/* A game's value in a report: its text, its properties and its plots. */
#include "commands/cgt/cgt.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WHOLE = 2000, /* bytes; a longer form is summarised */
    LONGEST_SUMMARY = 300,
    LONGEST_IN_TITLE = 56,
    PROPERTY_EFFORT = 20 /* for each property that is shown unasked */
};

static const talus_param value_params[] = {
    {.name = "outcome-only", .help = "Find who wins and skip the value, which is faster"},
    TALUS_CGT_MISERE_PARAM,
    {.name = "full", .help = "Write all of a long value, not a summary"},
    TALUS_CGT_EFFORT_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_param_list talus_cgt_value_params = {value_params, TALUS_COUNT(value_params)};

static void release_calculator(void *cgt)
{
    talus_cgt_free(cgt);
}

talus_status talus_cgt_desk_open(talus_cgt_desk *desk, talus_report *report,
                                 const talus_call *call, talus_ctx *ctx)
{
    *desk = (talus_cgt_desk){.report = report,
                             .effort = (uint64_t)talus_arg_int(call, "effort"),
                             .is_misere = talus_arg_given(call, "misere")};
    TALUS_TRY(talus_cgt_new(&desk->cgt, ctx));
    talus_cgt_set_effort(desk->cgt, desk->effort);
    talus_cgt_set_misere(desk->cgt, desk->is_misere);
    talus_report_keep(report, desk->cgt, release_calculator);
    return report->arena.failed ? talus_fail_memory(ctx, "a calculator") : TALUS_OK;
}

talus_status talus_cgt_desk_open_for_values(talus_cgt_desk *desk, talus_report *report,
                                            const talus_call *call, talus_ctx *ctx)
{
    const talus_status status = talus_cgt_desk_open(desk, report, call, ctx);
    desk->outcome_only = talus_arg_given(call, "outcome-only") || desk->is_misere;
    desk->in_full = talus_arg_given(call, "full");
    return status;
}

bool talus_cgt_is_summary(const char *text)
{
    return strstr(text, "...") != NULL;
}

static const char *adopt(talus_report *report, char *text)
{
    const char *copy = talus_arena_text(&report->arena, text ? text : "");
    free(text);
    return copy;
}

talus_status talus_cgt_desk_summary(const char **text, const talus_cgt_desk *desk,
                                    talus_cgt_game game, size_t length, talus_ctx *ctx)
{
    char *written = NULL;
    const talus_status status =
        talus_cgt_summarise(&written, desk->cgt, game, length, ctx);
    *text = adopt(desk->report, written);
    return status;
}

talus_status talus_cgt_desk_text(const char **text, const talus_cgt_desk *desk,
                                 talus_cgt_game game, talus_ctx *ctx)
{
    char *written = NULL;
    const talus_status status =
        desk->in_full
            ? talus_cgt_format(&written, desk->cgt, game, ctx)
            : talus_cgt_summarise(&written, desk->cgt, game, LONGEST_WHOLE, ctx);
    if (status == TALUS_OK && talus_cgt_is_summary(written)) {
        free(written);
        return talus_cgt_desk_summary(text, desk, game, LONGEST_SUMMARY, ctx);
    }
    *text = adopt(desk->report, written);
    return status;
}

void talus_cgt_report_summarised(talus_report *report, bool is_summarised)
{
    talus_report_fact(report, "summarised", NULL, talus_bool(is_summarised));
    if (is_summarised) {
        talus_report_note(report, "A value with \"...\" is a summary.");
        talus_report_hint(report, "--full writes all of it.");
    }
}

talus_status talus_cgt_report_properties(const talus_cgt_desk *desk, talus_cgt_game game,
                                         talus_ctx *ctx)
{
    static const struct {
        talus_cgt_property property;
        const char *key;
        const char *label;
    } facts[] = {
        {TALUS_CGT_LEFT_STOP, "left_stop", "Left stop"},
        {TALUS_CGT_RIGHT_STOP, "right_stop", "Right stop"},
        {TALUS_CGT_MEAN, "mean", "Mean"},
        {TALUS_CGT_TEMPERATURE, "temperature", "Temperature"},
        {TALUS_CGT_BIRTHDAY, "birthday", "Birthday"},
        {TALUS_CGT_ATOMIC_WEIGHT, "atomic_weight", "Atomic weight"},
    };
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < TALUS_COUNT(facts) && status == TALUS_OK; i++) {
        talus_cgt_game measured = 0;
        const char *text = NULL;
        talus_cgt_set_effort(desk->cgt, PROPERTY_EFFORT);
        status = talus_cgt_measure(&measured, desk->cgt, game, facts[i].property, ctx);
        talus_cgt_set_effort(desk->cgt, desk->effort);
        if (status == TALUS_OK) {
            status = talus_cgt_desk_text(&text, desk, measured, ctx);
        } else if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
            status = TALUS_OK; /* a property that is undefined or out of reach is null */
        }
        talus_report_fact(desk->report, facts[i].key, text ? facts[i].label : NULL,
                          talus_text(text));
    }
    return status;
}

talus_status talus_cgt_report_plots(const talus_cgt_desk *desk, talus_cgt_game game,
                                    talus_ctx *ctx)
{
    talus_report *report = desk->report;
    const char *name = NULL;
    const talus_status status =
        talus_cgt_desk_summary(&name, desk, game, LONGEST_IN_TITLE, ctx);
    talus_cgt_subject *subject = talus_arena_allocate(&report->arena, 1, sizeof *subject);
    if (status != TALUS_OK || !subject) {
        return status;
    }
    *subject = (talus_cgt_subject){*desk, game};
    talus_report_plot_later(report, "thermograph",
                            talus_arena_printf(&report->arena, "Thermograph of %s", name),
                            talus_cgt_draw_thermograph, subject);
    talus_report_plot_later(report, "tree",
                            talus_arena_printf(&report->arena, "Game tree of %s", name),
                            talus_cgt_draw_tree, subject);
    static const talus_column columns[] = {
        {"temperature", "Temperature"}, {"left", "Left wall"}, {"right", "Right wall"}};
    talus_report_table *walls =
        talus_report_add_table(report, "walls", "Where the walls of the thermograph bend",
                               columns, TALUS_COUNT(columns));
    walls->on_request = true;
    walls->stream = talus_cgt_stream_walls;
    walls->state = subject;
    return TALUS_OK;
}

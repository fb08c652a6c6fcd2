#include "commands/hearts/hearts.h"

#include <stdlib.h>

#include "base/text.h"

enum {
    MOST_PLOTTED = 6
};

static const char *moment_of(talus_report *report, const talus_hearts_verdict *verdict)
{
    return verdict->phase == TALUS_HEARTS_PLAY
               ? talus_arena_printf(&report->arena, "trick %u", verdict->trick + 1)
           : verdict->phase == TALUS_HEARTS_PASS ? "the pass"
                                                 : "the moon";
}

static void report_verdicts(talus_report *report, const talus_hearts_verdict *verdicts,
                            size_t count)
{
    static const talus_column columns[] = {{"hand", "Hand"},        {"moment", "At"},
                                           {"chosen", "Chosen"},    {"best", "Better"},
                                           {"loss", "Chance lost"}, {"low", "Low"},
                                           {"high", "High"}};
    talus_report_table *table = talus_report_add_table(
        report, "decisions", count ? "The costliest decisions" : NULL, columns,
        TALUS_COUNT(columns));
    const char *names[MOST_PLOTTED];
    talus_hearts_estimate losses[MOST_PLOTTED];
    for (size_t i = 0; i < count; i++) {
        const talus_hearts_verdict *verdict = &verdicts[i];
        const talus_hearts_text chosen =
            talus_hearts_move_format(verdict->chosen, verdict->phase);
        talus_add_row(
            table, talus_int(verdict->hand + 1), talus_text(moment_of(report, verdict)),
            talus_text(chosen.text),
            talus_text(talus_hearts_move_format(verdict->best, verdict->phase).text),
            talus_percent(verdict->loss.mean, 1), talus_percent(verdict->loss.low, 1),
            talus_percent(verdict->loss.high, 1));
        if (i < MOST_PLOTTED) {
            names[i] = talus_arena_printf(&report->arena, "%u: %s", verdict->hand + 1,
                                          chosen.text);
            losses[i] = verdict->loss;
        }
    }
    if (count == 0) {
        return;
    }
    talus_report_note(
        report, "Each decision is judged by what its player could see then. The loss is "
                "in the chance "
                "of winning the game, sampled; low and high bound a 95%% interval.");
    talus_hearts_plot_estimates(
        talus_report_plot(report, "decisions",
                          "The costliest decisions, by hand and choice"),
        names, losses, count < MOST_PLOTTED ? count : MOST_PLOTTED,
        "Chance of winning lost", true);
}

static void report_review(talus_report *report, const talus_hearts_verdict *verdicts,
                          size_t count, size_t most)
{
    size_t costly = 0;
    while (costly < count && verdicts[costly].loss.mean > 0) {
        costly++;
    }
    if (count == 0) {
        talus_report_answer(report, "This record holds no decision to review.");
    } else if (costly == 0) {
        talus_report_answer(report, "Of %zu decision%s, none cost anything.", count,
                            talus_plural(count));
    } else {
        talus_report_answer(
            report,
            "Of %zu decision%s, the costliest was %s at %s of hand %u: %s adds %.1f%% to "
            "the chance of winning.",
            count, talus_plural(count),
            talus_hearts_move_format(verdicts->chosen, verdicts->phase).text,
            moment_of(report, verdicts), verdicts->hand + 1,
            talus_hearts_move_format(verdicts->best, verdicts->phase).text,
            100 * verdicts->loss.mean);
    }
    talus_report_fact(report, "judged", NULL, talus_int((int64_t)count));
    report_verdicts(report, verdicts, costly < most ? costly : most);
}

static talus_status run_review(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hearts_record record;
    talus_hearts_player judge = {.level = (unsigned)talus_arg_int(call, "level"),
                                 .aggression = 1};
    talus_status status = talus_hearts_open_record(
        &record, report, call, talus_arg_file(call, "record", 0), ctx);
    TALUS_THEN(status,
               talus_hearts_arg_model(&judge.model, report, call,
                                      &talus_hearts_game_setup(record.game)->rules, ctx));
    talus_hearts_verdict *verdicts = NULL;
    size_t count = 0;
    TALUS_THEN(status, talus_hearts_review(&verdicts, &count, record.game,
                                           (unsigned)talus_arg_choice(call, "seat"),
                                           &judge, talus_arg_seed(call), ctx));
    if (status == TALUS_OK) {
        talus_report_fact(
            report, "standing", "The game",
            talus_text(talus_hearts_standing_sentence(report, record.game)));
        report_review(report, verdicts, count, (size_t)talus_arg_int(call, "top"));
        talus_hearts_plot_totals(report, record.game);
    }
    free(verdicts);
    return status;
}

static const talus_param params[] = {
    TALUS_HEARTS_RECORD_PARAM(true),
    {
        .name = "seat",
        .help = "Whose decisions",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "you",
        .choices = talus_hearts_seat_names,
    },
    {
        .name = "top",
        .help = "How many decisions to list",
        .type = TALUS_PARAM_INT,
        .default_text = "10",
        .min = 1,
        .max = 100000,
    },
    TALUS_HEARTS_LEVEL_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_hearts_review = {
    .name = "hearts review",
    .summary = "The costliest decisions of a saved game",
    .example = "talus hearts review examples/game.hearts --level 2 --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_review,
};

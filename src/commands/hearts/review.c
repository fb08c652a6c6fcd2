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
                            const talus_hearts_reason *reasons, size_t count)
{
    static const talus_column columns[] = {{"hand", "Hand"},        {"moment", "At"},
                                           {"chosen", "Chosen"},    {"best", "Better"},
                                           {"loss", "Chance lost"}, {"low", "Low"},
                                           {"high", "High"},        {"why", NULL}};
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
            talus_percent(verdict->loss.high, 1), talus_text(reasons[i].text));
        talus_report_note(report, "Hand %u, %s: %s", verdict->hand + 1,
                          moment_of(report, verdict), reasons[i].text);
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

static void report_answer(talus_report *report, const talus_hearts_verdict *verdicts,
                          size_t count, size_t costly)
{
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
}

/* Lists the costliest of `count` verdicts, each with its reason. */
static talus_status report_review(talus_report *report, talus_call *call,
                                  const talus_hearts_verdict *verdicts, size_t count,
                                  const talus_hearts_game *game,
                                  const talus_hearts_player *judge, uint64_t seed,
                                  talus_ctx *ctx)
{
    const size_t most = (size_t)talus_arg_int(call, "top");
    const unsigned seat = (unsigned)talus_arg_choice(call, "seat");
    size_t costly = 0;
    while (costly < count && costly < most && verdicts[costly].loss.mean > 0) {
        costly++;
    }
    talus_hearts_reason *reasons = calloc(costly + 1, sizeof *reasons);
    const talus_status status =
        reasons ? talus_hearts_review_reasons(reasons, verdicts, costly, game, seat,
                                              judge, seed, ctx)
                : talus_fail_memory(ctx, "the review");
    if (status == TALUS_OK) {
        talus_report_fact(report, "standing", "The game",
                          talus_text(talus_hearts_standing_sentence(report, game)));
        report_answer(report, verdicts, count, costly);
        if (seat != 0 && costly > 0) {
            talus_report_note(report,
                              "The reasons speak to %s as \"you\", and name the other "
                              "seats from there.",
                              talus_hearts_seat_names[seat]);
        }
        report_verdicts(report, verdicts, reasons, costly);
        talus_hearts_plot_totals(report, game, talus_hearts_seat_names);
    }
    free(reasons);
    return status;
}

static talus_status run_review(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_hearts_record record;
    talus_hearts_player judge = {.level = (unsigned)talus_arg_int(call, "level"),
                                 .aggression = 1};
    TALUS_TRY(talus_hearts_open_record(&record, report, call,
                                       talus_arg_file(call, "record", 0), ctx));
    TALUS_TRY(talus_hearts_arg_model(&judge.model, report, call,
                                     &talus_hearts_game_setup(record.game)->rules, ctx));
    judge.method = talus_hearts_newest(judge.model);
    const uint64_t seed = talus_arg_seed(call);
    talus_hearts_verdict *verdicts = NULL;
    size_t count = 0;
    TALUS_TRY(talus_hearts_review(&verdicts, &count, record.game,
                                  (unsigned)talus_arg_choice(call, "seat"), &judge, seed,
                                  ctx));
    const talus_status status =
        report_review(report, call, verdicts, count, record.game, &judge, seed, ctx);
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

#include "commands/hearts/hearts.h"

#include <math.h>

#include "base/text.h"

enum {
    PASSES_SHOWN = 10
};

static double margin_of(talus_hearts_estimate estimate)
{
    return (estimate.high - estimate.low) / 2;
}

static const char *mean_text(talus_report *report, double re, double im,
                             const talus_hearts_rules *rules)
{
    const char *text =
        talus_arena_printf(&report->arena, "%.2f", re > -0.005 ? fabs(re) : re);
    return rules->scoring == TALUS_HEARTS_COMPLEX
               ? talus_arena_printf(&report->arena, "%s %c %.2fi", text,
                                    im > -0.005 ? '+' : '-', fabs(im))
               : text;
}

/* "1.20 + 0.65i ± 0.04", with the wider margin of the two parts. */
static talus_value expected(talus_report *report, talus_hearts_estimate re,
                            talus_hearts_estimate im, const talus_hearts_rules *rules)
{
    if (isnan(re.mean)) {
        return talus_none();
    }
    const char *text = mean_text(report, re.mean, im.mean, rules);
    const double margin = fmax(margin_of(re), margin_of(im));
    return isnan(margin) ? talus_text(text)
                         : talus_report_text(report, "%s ± %.2f", text, margin);
}

static talus_value chance(talus_report *report, talus_hearts_estimate win)
{
    return isnan(win.mean) ? talus_none()
                           : talus_report_text(report, "%.2f%% ± %.2f", 100 * win.mean,
                                               100 * margin_of(win));
}

#define ESTIMATE_COLUMNS(key)                                                            \
    {key, NULL}, {key "_low", NULL},                                                     \
    {                                                                                    \
        key "_high", NULL                                                                \
    }
#define ESTIMATE_CELLS(estimate)                                                         \
    talus_real((estimate).mean), talus_real((estimate).low), talus_real((estimate).high)

static void report_options(talus_report *report, const char *key, const char *title,
                           const talus_hearts_advice *advice, size_t count,
                           const talus_hearts_view *view)
{
    const talus_hearts_option *best = &advice->options[0];
    const bool plays = view->phase == TALUS_HEARTS_PLAY;
    const talus_column columns[] = {
        {"card", plays ? "Card" : "Choice"},
        {"trick", isnan(best->trick_re.mean) ? NULL
                  : plays                    ? "This trick"
                                             : "If led"},
        {"hand", isnan(best->hand_re.mean) ? NULL : "This hand"},
        {"chance", isnan(best->win.mean) ? NULL : "Wins the game"},
        ESTIMATE_COLUMNS("trick_re"),
        ESTIMATE_COLUMNS("trick_im"),
        ESTIMATE_COLUMNS("hand_re"),
        ESTIMATE_COLUMNS("hand_im"),
        ESTIMATE_COLUMNS("win"),
        {"deals", NULL},
    };
    const talus_column *kept = talus_arena_copy(&report->arena, columns, sizeof columns);
    if (!kept) {
        return;
    }
    talus_report_table *table =
        talus_report_add_table(report, key, title, kept, TALUS_COUNT(columns));
    for (const talus_hearts_option *option = best; option < best + count; option++) {
        talus_add_row(
            table, talus_text(talus_hearts_move_format(option->move, view->phase).text),
            expected(report, option->trick_re, option->trick_im, &view->rules),
            expected(report, option->hand_re, option->hand_im, &view->rules),
            chance(report, option->win), ESTIMATE_CELLS(option->trick_re),
            ESTIMATE_CELLS(option->trick_im), ESTIMATE_CELLS(option->hand_re),
            ESTIMATE_CELLS(option->hand_im), ESTIMATE_CELLS(option->win),
            talus_int(option->deals));
    }
}

static const char *report_choices(talus_report *report, const talus_hearts_advice *advice,
                                  const talus_hearts_view *view)
{
    const talus_hearts_option *best = &advice->options[0];
    const talus_hearts_text name = talus_hearts_move_format(best->move, view->phase);
    const bool passes = view->phase == TALUS_HEARTS_PASS;
    talus_report_fact(report, "best", NULL, talus_text(name.text));
    report_options(report, "cards", passes ? NULL : "The choices, best first", advice,
                   advice->count, view);
    if (passes) {
        report_options(report, "best_passes", "The best of the 286 passes", advice,
                       PASSES_SHOWN, view);
    }
    talus_hearts_plot_advice(report, advice, view);
    const char *verb = passes                             ? "Pass"
                       : view->phase == TALUS_HEARTS_MOON ? "Choose"
                                                          : "Play";
    if (advice->count == 1) {
        return talus_arena_printf(&report->arena, "Play %s, the only legal card.",
                                  name.text);
    }
    if (isnan(best->win.mean)) {
        return talus_arena_printf(&report->arena, "%s %s.", verb, name.text);
    }
    return talus_arena_printf(&report->arena,
                              "%s %s: you then win the game %.1f%% of the time.", verb,
                              name.text, 100 * best->win.mean);
}

/* The formula has one figure for each choice, so that is its whole reason. */
static const char *cascade_reason(talus_report *report, const talus_hearts_advice *advice,
                                  const talus_hearts_view *view)
{
    const char *parts[2];
    for (size_t i = 0; i < 2; i++) {
        const talus_hearts_option *option = &advice->options[i * (advice->count - 1)];
        parts[i] = talus_arena_printf(
            &report->arena, "%s from %s",
            mean_text(report, option->trick_re.mean, option->trick_im.mean, &view->rules),
            talus_hearts_move_format(option->move, view->phase).text);
    }
    return view->phase == TALUS_HEARTS_MOON
               ? "It leaves you furthest below the mean of the others."
           : advice->count == 1
               ? talus_arena_printf(&report->arena,
                                    "In this trick the formula expects %s.", parts[0])
               : talus_arena_printf(
                     &report->arena, "%s the formula expects %s, against %s.",
                     view->phase == TALUS_HEARTS_PASS ? "If you kept them and led them,"
                                                      : "In this trick",
                     parts[0], parts[1]);
}

talus_status talus_hearts_report_advice(talus_hearts_counsel *counsel,
                                        talus_report *report,
                                        const talus_hearts_position *position,
                                        const talus_hearts_player *player, uint64_t seed,
                                        talus_ctx *ctx)
{
    const talus_hearts_view *view = &position->view;
    talus_hearts_reading earlier;
    const talus_hearts_reading *reading = position->game ? &earlier : NULL;
    if (position->game) {
        TALUS_TRY(
            talus_hearts_game_reading(&earlier, position->game, 0, player->model, ctx));
    }
    talus_hearts_advice advice;
    TALUS_TRY(talus_hearts_advise_knowing(&advice, view, reading, player, seed, ctx));
    *counsel = (talus_hearts_counsel){
        .advice = report_choices(report, &advice, view),
        .choices = advice.count,
        .deals = advice.options[0].deals,
    };
    if (player->method == TALUS_HEARTS_CASCADE) {
        counsel->why = cascade_reason(report, &advice, view);
        return TALUS_OK;
    }
    talus_hearts_reason reason;
    TALUS_TRY(talus_hearts_explain(&reason, view, reading, player, advice.options[0].move,
                                   talus_hearts_foil(&advice, view), seed + 1, ctx));
    const bool is_close = advice.count > 1 && advice.options[1].loss.low <= 0;
    counsel->why =
        is_close ? talus_arena_printf(
                       &report->arena, "%s %s is about as good.", reason.text,
                       talus_hearts_move_format(advice.options[1].move, view->phase).text)
                 : talus_arena_text(&report->arena, reason.text);
    return TALUS_OK;
}

static talus_status run_advise(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_hearts_method methods[] = {
        TALUS_HEARTS_SEARCH, TALUS_HEARTS_CASCADE, TALUS_HEARTS_NETWORK};
    talus_hearts_position position;
    talus_hearts_player player;
    TALUS_TRY(talus_hearts_arg_position(&position, report, call, true, ctx));
    TALUS_TRY(talus_hearts_arg_player(&player, report, call, &position.view.rules, ctx));
    if (talus_arg_given(call, "player")) {
        player.method = methods[talus_arg_choice(call, "player")];
    }
    player.uniform = talus_arg_given(call, "uniform");
    const bool samples = player.method != TALUS_HEARTS_CASCADE;
    talus_hearts_summary summary;
    talus_hearts_counsel counsel;
    TALUS_TRY(talus_hearts_summarise(&summary, &position.view, ctx));
    TALUS_TRY(talus_hearts_report_advice(&counsel, report, &position, &player,
                                         samples ? talus_arg_seed(call) : 0, ctx));
    talus_report_answer(report, "%s", counsel.advice);
    talus_report_fact(report, "why", NULL, talus_text(counsel.why));
    talus_report_note(report, "Why: %s", counsel.why);
    if (samples) {
        talus_report_note(report,
                          "Expected scores and chances, with 95%% intervals; the best "
                          "choice met %s sampled "
                          "deals. The chance of winning is among four equal players.",
                          talus_count_format(counsel.deals).text);
    } else {
        talus_report_note(
            report,
            "The cascade formula looks at one trick, and knows neither TC nor the moon.");
    }
    return TALUS_OK;
}

static const talus_param params[] = {
    TALUS_HEARTS_POSITION_PARAMS,
    {
        .name = "player",
        .help = "Whose advice (talus2)",
        .type = TALUS_PARAM_CHOICE,
        .choices = (const char *const[]){"talus", "cascade", "talus2", NULL},
    },
    TALUS_HEARTS_LEVEL_PARAM,
    TALUS_HEARTS_AGGRESSION_PARAM,
    TALUS_HEARTS_UNIFORM_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
    TALUS_SEED_PARAM,
};

const talus_command talus_command_hearts_advise = {
    .name = "hearts advise",
    .summary = "What to play or pass, and what each choice is worth",
    .details = "With 13 cards and none played, it advises a pass; if you hold 2C, say "
               "--pass for that.",
    .example = "talus hearts advise --hand '5C 9C 3D JD KD 4H 8H QH 2S 6S 7S TS AS' "
               "--played '2C KC AC' --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_advise,
};

#include "commands/dice/input.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "commands/dice/kept.h"
#include "commands/pigs/solving.h"

#define MOST_CHANGES 60

const char *const talus_dice_rule_names[] = {
    "pig",         "piglet",       "two-dice-pig",    "big-pig",
    "worksheet",   "retail",       "skunk",           "greedy-pig",
    "hog",         "farkle",       "farkle-facebook", "zilch",
    "zombie-dice", "shut-the-box", "yahtzee",         "yatzy",
    NULL};
static const char *const endings[] = {"now", "last-turn", "finish-round", "exact", NULL};
static const char *const aims[] = {"win",  "points",    "turns",        "target",
                                   "shut", "least-sum", "least-digits", NULL};

static const talus_param params[] = {
    TALUS_PIGS_TALLY_PARAMS,
    {
        .name = "rules",
        .help = "The game: a built-in one or a rule file",
        .type = TALUS_PARAM_CHOICE_OR_FILE,
        .choices = talus_dice_rule_names,
        .default_text = "pig",
    },
    {
        .name = "goal",
        .help = "The score to reach, in place of the rules' own",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_DICE_MAX_SCORE,
    },
    {
        .name = "players",
        .help = "1 to play alone, or 2",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_DICE_MAX_CLASS,
    },
    {
        .name = "ending",
        .help = "What happens at the goal",
        .type = TALUS_PARAM_CHOICE,
        .choices = endings,
    },
    {
        .name = "rounds",
        .help = "Play this many turns each, in place of a race",
        .type = TALUS_PARAM_INT,
        .max = TALUS_DICE_MAX_ROUNDS,
    },
    {
        .name = "aim",
        .help = "What to play for; a target is the goal within the rounds",
        .type = TALUS_PARAM_CHOICE,
        .choices = aims,
    },
    {
        .name = "min-bank",
        .help = "The least that a turn may bank",
        .type = TALUS_PARAM_INT,
        .max = TALUS_DICE_MAX_SCORE,
    },
    {
        .name = "weights",
        .help =
            "The relative chance of each face, such as 1,1,1,1,1,2; fractions will do",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LIST",
        .max = 900,
    },
    {
        .name = "set",
        .help = "A house rule: any line of a rule file's [game], such as joker=free",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME=VALUE",
        .max = 900,
        .repeated = true,
    },
    {
        .name = "no-keep",
        .help = "Solve afresh, and keep nothing in the cache folder",
        .type = TALUS_PARAM_FLAG,
    },
    TALUS_THREADS_PARAM,
};

const talus_param_list talus_dice_input_params = {params, TALUS_COUNT(params)};

static void release_rules(void *rules)
{
    talus_dice_rules_free(rules);
}

static void release_solver(void *solver)
{
    talus_dice_solver_free(solver);
}

static void release_strategy(void *strategy)
{
    talus_dice_strategy_free(strategy);
}

/* Whether a setting was asked for, by its own parameter or as a house rule. */
static bool is_asked(const talus_call *call, const char *name)
{
    bool is_set = talus_arg_given(call, name);
    for (size_t i = 0; i < talus_arg_count(call, "set"); i++) {
        const char *line = talus_skip_spaces(talus_arg_text_at(call, "set", i));
        is_set |= strncmp(line, name, strlen(name)) == 0;
    }
    return is_set;
}

/* With `players` at 0, the rules' own number stands. */
static talus_status parse_rules(talus_dice_input *input, int64_t players,
                                talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const char *const numbers[] = {"goal", "rounds", "min-bank"};
    static const char *const words[] = {"ending", "aim", "weights"};
    talus_arena *arena = &report->arena;
    const char *changes[MOST_CHANGES + 8];
    size_t count = 0;
    if (talus_arg_count(call, "set") > MOST_CHANGES) {
        return talus_blame(call, "set",
                           talus_fail(ctx, TALUS_ERR_LIMIT, "give at most %d house rules",
                                      MOST_CHANGES));
    }
    for (; count < talus_arg_count(call, "set"); count++) {
        changes[count] = talus_arg_text_at(call, "set", count);
    }
    for (size_t i = 0; i < TALUS_COUNT(numbers); i++) {
        if (talus_arg_given(call, numbers[i])) {
            changes[count++] = talus_arena_printf(arena, "%s=%d", numbers[i],
                                                  (int)talus_arg_int(call, numbers[i]));
        }
        if (talus_arg_given(call, words[i])) {
            changes[count++] = talus_arena_printf(arena, "%s=%s", words[i],
                                                  talus_arg_text(call, words[i]));
        }
    }
    if (players > 0) {
        changes[count++] = talus_arena_printf(arena, "players=%d", (int)players);
    }
    const talus_input *file = talus_arg_file(call, "rules", 0);
    const talus_status status =
        file ? talus_dice_rules_parse(&input->rules, file->bytes, file->size, changes,
                                      count, ctx)
             : talus_dice_rules_builtin(&input->rules, talus_arg_text(call, "rules"),
                                        changes, count, ctx);
    if (status == TALUS_OK) {
        talus_report_keep(report, input->rules, release_rules);
        return arena->failed ? talus_fail_memory(ctx, "the rules") : TALUS_OK;
    }
    if (players > 2) {
        talus_hint(call, "Where the only choice is to roll or hold, \"talus pigs solve\" "
                         "takes up to 4 players.");
    }
    const bool has_line = strncmp(ctx->message, "line ", 5) == 0;
    if (has_line || (file && count == 0)) {
        talus_place_message(ctx, "%s", file ? file->name : talus_arg_text(call, "rules"));
    }
    return talus_blame(call, "rules", status);
}

static talus_status read_rules(talus_dice_input *input, unsigned seats,
                               talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const int64_t asked = talus_arg_int(call, "players");
    const bool is_open = seats > TALUS_DICE_MAX_CLASS;
    if (seats == 0 || (is_open && asked == 1)) {
        return parse_rules(input, asked, report, call, ctx);
    }
    if (asked > 0 && !is_open && asked != seats && !(asked == 1 && seats > 2)) {
        return talus_blame(call, "players",
                           talus_fail(ctx, TALUS_ERR_USAGE, "%s is %d, but %u %s named",
                                      talus_arg_title(call, "players").text, (int)asked,
                                      seats, seats == 1 ? "is" : "are"));
    }
    /* Boxes and tiles are solved for one, however many sit down to them. */
    const talus_status status = parse_rules(input, 0, report, call, ctx);
    if (status == TALUS_OK && !talus_dice_pushes_luck(input->rules)) {
        return TALUS_OK;
    }
    const bool wants_two = status == TALUS_OK && input->rules->game.shared &&
                           input->rules->game.aim == TALUS_DICE_POINTS &&
                           input->rules->game.rounds > 0 && !is_asked(call, "aim") &&
                           !is_asked(call, "players");
    /* So is each member of a class. */
    const int64_t players = !is_open    ? (seats > 2 ? 1 : seats)
                            : asked > 0 ? asked
                            : wants_two ? 2
                                        : 0;
    return players == 0 || (status == TALUS_OK && players == input->rules->game.players)
               ? status
               : parse_rules(input, players, report, call, ctx);
}

talus_status talus_dice_input_read(talus_dice_input *input, unsigned seats,
                                   talus_report *report, talus_call *call, talus_ctx *ctx)
{
    *input = (talus_dice_input){0};
    TALUS_TRY(read_rules(input, seats, report, call, ctx));
    const bool has_files = talus_arg_count(call, "file") > 0;
    if (input->rules->family == TALUS_DICE_BAG && has_files) {
        return talus_blame(call, "file",
                           talus_dice_rules_set_chances(input->rules, NULL, ctx));
    }
    TALUS_TRY(
        talus_pigs_input_load(&input->chances, input->rules->die, report, call, ctx));
    if (input->chances.tally) {
        TALUS_TRY(talus_blame(
            call, "file",
            talus_dice_rules_set_chances(input->rules, &input->chances.estimate, ctx)));
    }
    TALUS_TRY(talus_blame(call, "rules",
                          talus_dice_solver_new(&input->solver, input->rules, ctx)));
    talus_report_keep(report, input->solver, release_solver);
    return report->arena.failed ? talus_fail_memory(ctx, "the game") : TALUS_OK;
}

talus_status talus_dice_input_solve(talus_dice_input *input, talus_call *call,
                                    talus_ctx *ctx)
{
    /* Below this, solving again is about as quick as reading a file. */
    const double least_steps = 1e9;
    const bool keeps = !talus_arg_given(call, "no-keep") &&
                       talus_dice_solver_size(input->solver).steps > least_steps;
    if (!input->is_solved && !(keeps && talus_dice_take_kept(input->solver, ctx))) {
        TALUS_TRY(talus_dice_solve(input->solver, ctx));
        if (keeps) {
            talus_dice_keep(input->solver, ctx);
        }
    }
    input->is_solved = true;
    return TALUS_OK;
}

talus_status talus_dice_read_strategy(const talus_dice_strategy **strategy,
                                      talus_dice_input *input, const char *text,
                                      talus_report *report, talus_call *call,
                                      talus_ctx *ctx)
{
    TALUS_TRY(talus_dice_strategy_needs_solving(text)
                  ? talus_dice_input_solve(input, call, ctx)
                  : TALUS_OK);
    talus_dice_strategy *made = NULL;
    TALUS_TRY(talus_dice_strategy_new(&made, input->solver, text, ctx));
    talus_report_keep(report, made, release_strategy);
    *strategy = made;
    return report->arena.failed ? talus_fail_memory(ctx, "a strategy") : TALUS_OK;
}

talus_status talus_dice_read_start(talus_dice_state *state, const talus_dice_input *input,
                                   talus_call *call, talus_ctx *ctx)
{
    const talus_dice_position start = {.me = (int32_t)talus_arg_int(call, "me"),
                                       .them = (int32_t)talus_arg_int(call, "them")};
    return talus_blame(call, start.them ? "them" : "me",
                       talus_dice_state_at(state, input->rules, &start, ctx));
}

void talus_dice_check_reach(talus_report *report, const talus_dice_input *input,
                            const talus_dice_state *state)
{
    if (talus_dice_has_no_end(input->rules) && state->standing.scores[0] != 0) {
        talus_pigs_remark_idle(report, input->chances.call, "me", "to the points a turn");
    }
    const int32_t limit = talus_dice_solver_size(input->solver).score_limit;
    const int32_t *scores = state->standing.scores;
    const int32_t reach = !input->rules->scores_matter ? abs(scores[0] - scores[1])
                          : scores[0] > scores[1]      ? scores[0]
                                                       : scores[1];
    if (limit > 0 && reach + state->turn > limit / 3) {
        talus_report_caution(
            report,
            "The solver counts any %s above %s as that, and this game is "
            "close enough for the values to be less exact.",
            input->rules->scores_matter ? "score" : "lead",
            talus_count_format((uint64_t)limit).text);
    }
}

const char *talus_dice_choice_name(const talus_dice_rules *rules)
{
    static const char *const names[] = {"roll-or-hold", "how-many", "set-aside",
                                        "bag",          "boxes",    "tiles"};
    return names[rules->family];
}

void talus_dice_input_describe(talus_report *report, const talus_dice_input *input)
{
    const talus_dice_rules *rules = input->rules;
    const talus_dice_settings *game = &rules->game;
    if (talus_dice_may_wait(rules)) {
        talus_report_caution(
            report, "Too many dice only pass the turn, so best play may avoid a risk by "
                    "waiting for a long shot, even for millions of turns. With a number "
                    "of rounds nobody can wait.");
    }
    talus_report_note(report, "%s", talus_dice_rules_words(rules));
    talus_pigs_input_show_reading(report, &input->chances);
    talus_report_fact(report, "game", NULL, talus_text(rules->die->title));
    talus_report_fact(report, "choice", NULL, talus_text(talus_dice_choice_name(rules)));
    talus_report_fact(report, "aim", NULL, talus_text(aims[game->aim]));
    talus_report_fact(report, "goal", NULL,
                      game->goal ? talus_int(game->goal) : talus_none());
    talus_report_fact(report, "rounds", NULL,
                      game->rounds ? talus_int(game->rounds) : talus_none());
    talus_report_fact(report, "ending", NULL,
                      talus_text(game->goal ? endings[game->ending] : NULL));
}

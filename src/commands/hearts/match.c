#include "commands/hearts/hearts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "commands/hearts/outside.h"
#include "commands/numbers.h"

typedef struct {
    talus_hearts_match match;
    talus_hearts_player players[SEATS];
    talus_hearts_outsider *outsiders[SEATS];
} lineup;

/* Cuts the text before the next `separator` off `*cursor`, trimmed. NULL after the last.
 */
static char *next_piece(char **cursor, char separator)
{
    char *piece = *cursor;
    if (!piece) {
        return NULL;
    }
    char *end = strchr(piece, separator);
    *cursor = end ? end + 1 : NULL;
    end = end ? end : piece + strlen(piece);
    while (end > piece && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return piece + strspn(piece, " ");
}

/* Reads "level=4:aggression=0:uniform". */
static talus_status read_settings(talus_hearts_player *player, char *settings,
                                  talus_ctx *ctx)
{
    for (char *value = next_piece(&settings, ':'); value;
         value = next_piece(&settings, ':')) {
        const char *key = next_piece(&value, '=');
        double number = -1;
        const bool is_number =
            value && talus_read_real(&number, value) == TALUS_NUMBER_READ;
        if (talus_text_equal_folded(key, "uniform") && !value) {
            player->uniform = true;
        } else if (talus_text_equal_folded(key, "level") && is_number && number >= 1 &&
                   number <= TALUS_HEARTS_MAX_LEVEL && number == floor(number)) {
            player->level = (unsigned)number;
        } else if (talus_text_equal_folded(key, "aggression") && is_number &&
                   number >= 0 && number <= TALUS_HEARTS_MAX_AGGRESSION) {
            player->aggression = number;
        } else {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "the settings of talus are level=1 to %d, aggression=0 to %d and "
                "uniform, as in talus:level=2:uniform",
                TALUS_HEARTS_MAX_LEVEL, TALUS_HEARTS_MAX_AGGRESSION);
        }
    }
    return TALUS_OK;
}

/* An outside player is NAME=COMMAND, or a command with a slash or a space in it. */
static talus_status enter_outsider(lineup *self, unsigned index, talus_report *report,
                                   talus_call *call, talus_ctx *ctx)
{
    talus_hearts_entrant *entrant = &self->match.entrants[index];
    const char *command = entrant->name;
    const size_t name_length = strcspn(command, "=/ ");
    if (command[name_length] == '\0') {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "there is no player \"%.40s\"; choose talus2, talus, cascade or random, or "
            "give a program as NAME=COMMAND or ./PROGRAM",
            command);
    }
    if (command[name_length] == '=') {
        entrant->name =
            talus_arena_printf(&report->arena, "%.*s", (int)name_length, command);
        command += name_length + 1;
    }
    self->outsiders[index] =
        talus_hearts_outsider_new(command, talus_arg_real(call, "patience"));
    entrant->choose = talus_hearts_enter_outsider;
    entrant->user = self->outsiders[index];
    return entrant->user ? TALUS_OK : talus_fail_memory(ctx, "a player");
}

static talus_status enter(lineup *self, unsigned index, char *text, talus_report *report,
                          talus_call *call, talus_ctx *ctx)
{
    self->match.entrants[index] = (talus_hearts_entrant){
        .name = talus_arena_text(&report->arena, text),
        .choose = talus_hearts_enter_player,
        .user = &self->players[index],
    };
    const char *word = next_piece(&text, ':');
    for (unsigned method = 0; talus_hearts_player_names[method]; method++) {
        if (talus_text_equal_folded(word, talus_hearts_player_names[method])) {
            self->players[index].method = (talus_hearts_method)method;
            if (!text) {
                self->match.entrants[index].name = talus_hearts_player_names[method];
            } else if (method == TALUS_HEARTS_CASCADE || method == TALUS_HEARTS_RANDOM) {
                return talus_fail(ctx, TALUS_ERR_INPUT, "%s has no settings", word);
            }
            return read_settings(&self->players[index], text, ctx);
        }
    }
    return enter_outsider(self, index, report, call, ctx);
}

static talus_status enter_all(lineup *self, talus_report *report, talus_call *call,
                              talus_ctx *ctx)
{
    const char *given = talus_arg_text(call, "players");
    char *cursor = talus_arena_copy(&report->arena, given, strlen(given));
    if (!cursor) {
        return talus_fail_memory(ctx, "the players");
    }
    talus_hearts_player usual;
    talus_status status =
        talus_hearts_arg_player(&usual, report, call, &self->match.rules, ctx);
    for (unsigned i = 0; i < SEATS && status == TALUS_OK; i++) {
        char *text = next_piece(&cursor, ',');
        if (!text || (i == SEATS - 1 && cursor)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "a match takes four players, parted by commas, as in "
                              "talus,cascade,cascade,random");
        }
        self->players[i] = usual;
        status = enter(self, i, text, report, call, ctx);
    }
    return status;
}

static talus_value shown(double value, const talus_hearts_match *match)
{
    return match->whole_games ? talus_percent(value, 1) : talus_fixed(value, 2);
}

static void report_answer(talus_report *report, const talus_hearts_standings *standings,
                          const talus_hearts_match *match)
{
    const char *name = match->entrants[0].name;
    const talus_short_text count = talus_count_format(SEATS * match->deals);
    const double difference = standings->difference.mean;
    if (match->whole_games) {
        talus_report_answer(report, "Player 1 (%s) won %.1f%% of %s games.", name,
                            100 * standings->entrants[0].mean, count.text);
    } else if (isnan(difference)) {
        talus_report_answer(report,
                            "Player 1 (%s) scored %.2f points a hand over %s hands.",
                            name, standings->entrants[0].mean, count.text);
    } else {
        talus_report_answer(
            report, "Over %s hands, %s scored %.2f points a hand %s than the rest.",
            count.text, name, fabs(difference), difference > 0 ? "more" : "less");
    }
}

static void report_standings(talus_report *report,
                             const talus_hearts_standings *standings,
                             const talus_hearts_match *match)
{
    static const talus_column by_hands[] = {{"name", "Player"},
                                            {"mean", "Points a hand"},
                                            {"low", "Low"},
                                            {"high", "High"},
                                            {"moons", "Moons"}};
    static const talus_column by_games[] = {{"name", "Player"},
                                            {"mean", "Games won"},
                                            {"low", "Low"},
                                            {"high", "High"},
                                            {"moons", "Moons"}};
    report_answer(report, standings, match);
    talus_report_table *table = talus_report_add_table(
        report, "players", "Players", match->whole_games ? by_games : by_hands,
        TALUS_COUNT(by_hands));
    const char *names[SEATS];
    for (unsigned i = 0; i < SEATS; i++) {
        const talus_hearts_estimate *mean = &standings->entrants[i];
        names[i] = talus_arena_printf(&report->arena, "%u: %.22s", i + 1,
                                      match->entrants[i].name);
        talus_add_row(table, talus_text(match->entrants[i].name),
                      shown(mean->mean, match), shown(mean->low, match),
                      shown(mean->high, match), talus_int((int64_t)standings->moons[i]));
    }
    const talus_hearts_estimate *difference = &standings->difference;
    const bool has_sides = !isnan(difference->mean);
    talus_report_fact(report, "difference", has_sides ? "First name less the rest" : NULL,
                      shown(difference->mean, match));
    talus_report_fact(report, "difference_low", has_sides ? "  low" : NULL,
                      shown(difference->low, match));
    talus_report_fact(report, "difference_high", has_sides ? "  high" : NULL,
                      shown(difference->high, match));
    talus_report_fact(report, "deals", "Deals", talus_int((int64_t)match->deals));
    talus_report_fact(report, "hands", "Hands", talus_int((int64_t)standings->hands));
    const bool by_magnitude =
        !match->whole_games && match->rules.scoring == TALUS_HEARTS_COMPLEX;
    talus_report_note(report,
                      "Each deal was played four times, with the seats rotated. Low and "
                      "high bound a 95%% interval over deals.%s",
                      by_magnitude ? " Points are the magnitude of a hand's score." : "");
    const char *label = match->whole_games ? "Games won" : "Points a hand";
    talus_hearts_plot_estimates(
        talus_report_plot(report, "players", "Means with 95% intervals"), names,
        standings->entrants, SEATS, label, match->whole_games);
}

static talus_status run_match(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    lineup self = {.match.whole_games = talus_arg_given(call, "games")};
    if (self.match.whole_games && talus_arg_given(call, "hands")) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "give %s or %s, not both",
                          talus_arg_title(call, "hands").text,
                          talus_arg_title(call, "games").text);
    }
    const int64_t count = talus_arg_int(call, self.match.whole_games ? "games" : "hands");
    self.match.deals = (uint64_t)(count + SEATS - 1) / SEATS;
    talus_hearts_standings standings;
    talus_status status = talus_hearts_arg_rules(&self.match.rules, call, ctx);
    TALUS_THEN(status, enter_all(&self, report, call, ctx));
    if (status == TALUS_OK) {
        self.match.seed = talus_arg_seed(call);
        status = talus_hearts_match_play(&standings, &self.match, ctx);
    }
    if (status == TALUS_OK) {
        report_standings(report, &standings, &self.match);
    }
    for (unsigned i = 0; i < SEATS; i++) {
        talus_hearts_outsider_free(self.outsiders[i]);
    }
    return status;
}

static const talus_param params[] = {
    {
        .name = "players",
        .help = "Four of talus2, talus, cascade, random, talus2:level=2, ./PROGRAM and "
                "NAME=COMMAND",
        .type = TALUS_PARAM_TEXT,
        .default_text = "talus,cascade,cascade,cascade",
        .value_name = "A,B,C,D",
    },
    {
        .name = "hands",
        .help = "Single hands to play, rounded up to a multiple of 4",
        .type = TALUS_PARAM_INT,
        .default_text = "200",
        .min = 1,
        .max = SEATS * (int64_t)TALUS_HEARTS_MAX_DEALS,
    },
    {
        .name = "games",
        .help = "Play this many whole games instead, rounded up likewise",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = SEATS * (int64_t)TALUS_HEARTS_MAX_DEALS,
    },
    {
        .name = "patience",
        .help = "How long an outside player may take over one answer",
        .type = TALUS_PARAM_REAL,
        .default_text = "10",
        .value_name = "SECONDS",
        .max = 86400,
    },
    TALUS_HEARTS_LEVEL_PARAM,
    TALUS_HEARTS_AGGRESSION_PARAM,
    TALUS_HEARTS_WEIGHTS_PARAM,
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

/* Never on the web: a player may be any command. */
const talus_command talus_command_hearts_match = {
    .name = "hearts match",
    .summary = "Compare players on the same deals, with the seats rotated",
    .example =
        "talus hearts match --players talus,cascade,cascade,random --hands 8 --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hearts_rule_params,
    .offered_on = TALUS_ON_CLI,
    .run = run_match,
};

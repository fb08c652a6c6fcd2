#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"
#include "report/chart.h"

enum {
    MOST_ENTRANTS = 40,
    LONGEST_NAME = 200,
    LONGEST_LABEL = 28
};

/* Scores this close differ only by rounding, and share a rank. */
static const double tie = 1e-10;

typedef struct {
    size_t entry; /* its place on the command line, from 0 */
    const char *name;
    const char *strategy;
    double wins;
} entrant;

/* Optimal play takes part as a yardstick, after the entrants and outside the ranking. */
typedef struct {
    size_t count;
    entrant entrants[MOST_ENTRANTS];
    double going_first[(MOST_ENTRANTS + 1) * (MOST_ENTRANTS + 1)];
    const char *recipes[MOST_ENTRANTS]; /* for the engine, in the order given */
} league;

static double wins_going_first(const league *all, size_t a, size_t b)
{
    return all->going_first[a * (all->count + 1) + b];
}

static double wins_overall(const league *all, size_t a, size_t b)
{
    return (wins_going_first(all, a, b) + 1 - wins_going_first(all, b, a)) / 2;
}

static talus_status read_entrants(league *all, talus_call *call, talus_ctx *ctx)
{
    const size_t count = talus_arg_count(call, "strategy");
    const size_t names = talus_arg_count(call, "name");
    if (count < 2 || count > MOST_ENTRANTS) {
        return talus_blame(
            call, "strategy",
            talus_fail(ctx, TALUS_ERR_LIMIT, "give %s 2 to %d times, not %zu",
                       talus_arg_title(call, "strategy").text, MOST_ENTRANTS, count));
    }
    if (names != 0 && names != count) {
        return talus_blame(call, "name",
                           talus_fail(ctx, TALUS_ERR_INPUT,
                                      "%zu strategies need %zu names or none, not %zu",
                                      count, count, names));
    }
    for (all->count = 0; all->count < count; all->count++) {
        const size_t i = all->count;
        const char *strategy = talus_arg_text_at(call, "strategy", i);
        const char *name = names > 0 ? talus_arg_text_at(call, "name", i) : "";
        all->recipes[i] = talus_arg_strategy(call, "strategy", i);
        all->entrants[i] = (entrant){i, *name ? name : strategy, strategy, 0};
        const talus_status status = talus_pigs_strategy_check(all->recipes[i], ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "entrant %zu%s%.60s", i + 1, *name ? ", " : "",
                                name);
            return talus_blame(call, "strategy", status);
        }
    }
    return TALUS_OK;
}

static int by_standing(const void *first, const void *second)
{
    const entrant *a = first;
    const entrant *b = second;
    const double lead = round(a->wins / tie) - round(b->wins / tie);
    return lead != 0 ? (lead < 0) - (lead > 0)
                     : (a->entry > b->entry) - (a->entry < b->entry);
}

static talus_status play(league *all, const talus_pigs_game *game, talus_ctx *ctx)
{
    const char *strategies[MOST_ENTRANTS + 1];
    for (size_t i = 0; i <= all->count; i++) {
        strategies[i] = i < all->count ? all->recipes[i] : "optimal";
    }
    const talus_status status =
        talus_pigs_tournament(all->going_first, game, strategies, all->count + 1, ctx);
    for (size_t a = 0; status == TALUS_OK && a < all->count; a++) {
        for (size_t b = 0; b < all->count; b++) {
            all->entrants[a].wins +=
                a == b ? 0 : wins_overall(all, a, b) / (double)(all->count - 1);
        }
    }
    qsort(all->entrants, all->count, sizeof *all->entrants, by_standing);
    return status;
}

static const char *shortened(talus_arena *arena, const char *name)
{
    if (talus_text_width(name) <= LONGEST_LABEL) {
        return name;
    }
    int length = 0;
    while (talus_text_width(name) - talus_text_width(name + length) < LONGEST_LABEL - 1 ||
           (name[length] & 0xC0) == 0x80) {
        length++;
    }
    return talus_arena_printf(arena, "%.*s…", length, name);
}

static talus_status draw_standings(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const league *all = state;
    const char *names[MOST_ENTRANTS];
    for (size_t i = 0; i < all->count; i++) {
        names[all->count - 1 - i] = shortened(scene->arena, all->entrants[i].name);
    }
    scene->height = 130 + 26 * (double)all->count;
    talus_chart chart = talus_chart_begin(
        scene, (talus_axis){"Games won against the others", 0, 1, .percent = true},
        (talus_axis){.categories = names, .category_count = all->count});
    for (size_t i = 0; i < all->count; i++) {
        const double wins = all->entrants[i].wins;
        const double y = (double)(all->count - 1 - i);
        talus_chart_cell(&chart, (talus_xy){0, y - 0.38}, (talus_xy){wins, y + 0.38},
                         wins > all->entrants[0].wins - tie ? TALUS_ORANGE : TALUS_BLUE);
        const bool is_inside = wins > 0.85;
        const talus_xy end = talus_chart_place(&chart, wins, y);
        talus_scene_label(
            scene, (talus_xy){end.x + (is_inside ? -6 : 6), end.y},
            (talus_font){.align = is_inside ? TALUS_ALIGN_RIGHT : TALUS_ALIGN_LEFT},
            "%.1f%%", 100 * wins);
    }
    return TALUS_OK;
}

/* Returns how many share first place. */
static size_t add_standings(talus_report *report, const league *all, bool has_names)
{
    const talus_column columns[] = {{"rank", "Rank"},
                                    {"entry", NULL},
                                    {"name", has_names ? "Name" : NULL},
                                    {"strategy", "Strategy"},
                                    {"wins", "Wins"},
                                    {"against_optimal", "Against optimal"}};
    talus_report_table *table = talus_report_add_table(report, "standings", "Standings",
                                                       columns, TALUS_COUNT(columns));
    size_t winners = 0;
    for (size_t i = 0, leader = 0; i < all->count; i++) {
        const entrant *one = &all->entrants[i];
        leader = one->wins > all->entrants[leader].wins - tie ? leader : i;
        winners += leader == 0;
        talus_add_row(table, talus_int((int64_t)leader + 1),
                      talus_int((int64_t)one->entry + 1), talus_text(one->name),
                      talus_text(one->strategy), talus_percent(one->wins, 2),
                      talus_percent(wins_overall(all, one->entry, all->count), 2));
    }
    return winners;
}

static void add_matches(talus_report *report, const league *all)
{
    static const talus_column columns[] = {{"a", NULL},
                                           {"b", NULL},
                                           {"a_name", "Entrant"},
                                           {"b_name", "Opponent"},
                                           {"wins_going_first", "Going first"},
                                           {"wins_going_second", "Going second"},
                                           {"wins", "Overall"}};
    talus_report_table *table =
        talus_report_add_table(report, "matches", NULL, columns, TALUS_COUNT(columns));
    for (size_t pair = 0; pair < all->count * all->count; pair++) {
        const entrant *a = &all->entrants[pair / all->count];
        const entrant *b = &all->entrants[pair % all->count];
        if (a != b) {
            talus_add_row(table, talus_int((int64_t)a->entry + 1),
                          talus_int((int64_t)b->entry + 1), talus_text(a->name),
                          talus_text(b->name),
                          talus_percent(wins_going_first(all, a->entry, b->entry), 2),
                          talus_percent(1 - wins_going_first(all, b->entry, a->entry), 2),
                          talus_percent(wins_overall(all, a->entry, b->entry), 2));
        }
    }
}

static talus_status run_tournament(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    league *all = talus_arena_allocate(&report->arena, 1, sizeof *all);
    if (!all) {
        return talus_fail_memory(ctx, "the tournament");
    }
    talus_pigs_input input;
    TALUS_TRY(read_entrants(all, call, ctx));
    TALUS_TRY(talus_pigs_input_read(&input, report, call, ctx));
    TALUS_TRY(play(all, &input.game, ctx));
    const size_t winners = add_standings(report, all, talus_arg_given(call, "name"));
    const entrant *best = &all->entrants[0];
    const char *share = talus_pigs_chance_words(report, best->wins);
    if (winners > 1) {
        talus_report_answer(report,
                            "%zu entrants tie for first place, winning %s of games.",
                            winners, share);
    } else {
        talus_report_answer(report, "\"%s\" comes first, winning %s of games.",
                            best->name, share);
    }
    add_matches(report, all);
    talus_report_plot_later(report, "standings", "Tournament standings", draw_standings,
                            all);
    talus_report_note(report,
                      "Everyone meets everyone else from both seats. The chances are "
                      "computed, so luck plays no part.");
    talus_report_hint(report, "--table matches lists them.");
    talus_pigs_input_describe(report, &input);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "strategy",
        .help = "One entrant's strategy; give 2 to 40",
        .type = TALUS_PARAM_TEXT,
        .max = TALUS_PIGS_MAX_STRATEGY_LENGTH,
        .or_table = true,
        .required = true,
        .repeated = true,
    },
    {
        .name = "name",
        .help = "The entrants' names, in the order of their strategies",
        .type = TALUS_PARAM_TEXT,
        .max = LONGEST_NAME,
        .repeated = true,
    },
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_pigs_tournament = {
    .name = "pigs tournament",
    .summary = "Rank a class's strategies by an exact round robin",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs tournament --strategy hold:20 --strategy rolls:4 "
               "--strategy keep-pace",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_tournament,
};

#include "commands/dice/card.h"

#include <math.h>

#include "base/text.h"
#include "commands/dice/values.h"
#include "math/statistics.h"

static const char *const measure_names[] = {"", "My score", "Theirs", "My lead", "Round"};
static const char *const measure_keys[] = {NULL, "me", "them", "lead", "round"};
static const char *const column_keys[TALUS_DICE_MAX_BANDS] = {"a", "b", "c", "d", "e",
                                                              "f", "g", "h", "i", "j"};

static const char *band_words(talus_report *report, const talus_dice_bands *bands,
                              size_t band)
{
    const int start = (int)bands->starts[band];
    const bool is_last = band + 1 == bands->count;
    if (bands->measure == TALUS_DICE_BY_ROUND) {
        return is_last || bands->starts[band + 1] == start + 1
                   ? talus_arena_printf(&report->arena, "%d", start)
                   : talus_arena_printf(&report->arena, "%d to %d", start,
                                        (int)bands->starts[band + 1] - 1);
    }
    return bands->measure == TALUS_DICE_BY_LEAD && band == 0
               ? talus_arena_printf(&report->arena, "under %d", (int)bands->starts[1])
               : talus_arena_printf(&report->arena, "%d+", start);
}

const char *talus_dice_moment_words(talus_report *report, const talus_dice_rules *rules,
                                    size_t moment)
{
    if (rules->family == TALUS_DICE_SET_ASIDE) {
        return talus_arena_printf(&report->arena, "%zu %s", moment + 1,
                                  moment == 0 ? rules->die->piece : rules->die->pieces);
    }
    if (rules->family == TALUS_DICE_BAG) {
        return talus_arena_printf(&report->arena, "%zu strike%s", moment,
                                  talus_plural(moment));
    }
    return rules->family == TALUS_DICE_HOW_MANY ? "Throw"
           : !talus_dice_shares(rules)          ? "Hold at"
           : moment == 0                        ? "Both in"
                                                : "They sat";
}

static talus_value cell_figure(int32_t cell)
{
    return cell == TALUS_DICE_NEVER ? talus_numeral("-") : talus_int(cell);
}

/* With one kind of moment the bands make a grid; with several, each pair of bands is a
 * row. */
static void add_grid(talus_report *report, const talus_dice_rules *rules,
                     const talus_dice_card *card)
{
    const bool is_grid = card->moment_count == 1 && card->across.count > 1;
    const size_t width = is_grid ? card->across.count : card->moment_count;
    talus_column columns[TALUS_DICE_MAX_BANDS + 2] = {
        {"down", card->down.measure ? measure_names[card->down.measure] : NULL},
        {"across",
         card->across.measure && !is_grid ? measure_names[card->across.measure] : NULL}};
    for (size_t i = 0; i < width; i++) {
        columns[2 + i] = (talus_column){
            column_keys[i], is_grid ? band_words(report, &card->across, i)
                                    : talus_dice_moment_words(report, rules, i)};
    }
    const char *const acrosses[] = {"", "my score", "their score", "my lead", ""};
    const char *title = talus_arena_printf(
        &report->arena, "%s%s%s%s",
        rules->family == TALUS_DICE_HOW_MANY ? "How many to throw"
                                             : "Hold once the turn is worth this much",
        is_grid ? " (across: " : "", is_grid ? acrosses[card->across.measure] : "",
        is_grid ? ")" : "");
    talus_report_table *table =
        talus_report_add_table(report, "card_grid", title, columns, 2 + width);
    for (size_t row = 0; row < card->down.count; row++) {
        for (size_t part = 0; part < (is_grid ? 1 : card->across.count); part++) {
            talus_value cells[TALUS_DICE_MAX_BANDS + 2] = {
                talus_text(band_words(report, &card->down, row)),
                talus_text(band_words(report, &card->across, part))};
            for (size_t i = 0; i < width; i++) {
                cells[2 + i] = cell_figure(is_grid ? card->cells[row][i][0]
                                                   : card->cells[row][part][i]);
            }
            talus_add_cells(table, cells, 2 + width);
        }
    }
}

/* The same for programs, a cell to a row. Returns whether some cell never holds. */
static bool add_cells(talus_report *report, const talus_dice_rules *rules,
                      const talus_dice_card *card)
{
    static const talus_column columns[] = {{"down", NULL},   {"down_from", NULL},
                                           {"across", NULL}, {"across_from", NULL},
                                           {"moment", NULL}, {"number", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "card", NULL, columns, TALUS_COUNT(columns));
    bool has_never = false;
    for (size_t row = 0; row < card->down.count; row++) {
        for (size_t part = 0; part < card->across.count; part++) {
            for (size_t moment = 0; moment < card->moment_count; moment++) {
                const int32_t cell = card->cells[row][part][moment];
                has_never |= cell == TALUS_DICE_NEVER;
                talus_add_row(table, talus_text(measure_keys[card->down.measure]),
                              talus_int(card->down.starts[row]),
                              talus_text(measure_keys[card->across.measure]),
                              talus_int(card->across.starts[part]),
                              talus_text(talus_dice_moment_words(report, rules, moment)),
                              cell == TALUS_DICE_NEVER ? talus_none() : talus_int(cell));
            }
        }
    }
    return has_never;
}

static void add_holding(talus_report *report, const talus_dice_rules *rules,
                        const talus_dice_card *card)
{
    add_grid(report, rules, card);
    const bool has_never = add_cells(report, rules, card);
    const bool has_ends = rules->family != TALUS_DICE_HOW_MANY &&
                          !talus_dice_shares(rules) &&
                          rules->game.aim != TALUS_DICE_POINTS;
    if (has_never || has_ends) {
        talus_report_note(
            report, "%s%s", has_never ? "A dash means: keep rolling. " : "",
            has_ends ? "Always hold if that wins the game, and never if it loses it."
                     : "");
    }
    if (rules->family != TALUS_DICE_SET_ASIDE) {
        return;
    }
    const char *worths = "";
    for (size_t i = 0; i < card->moment_count; i++) {
        worths = talus_arena_printf(&report->arena, "%s%s%d for %zu", worths,
                                    i > 0 ? ", " : "", (int)card->dice_worth[i], i + 1);
    }
    talus_report_note(
        report,
        "Count all that scores, and look under how many %s that leaves to throw; if "
        "the card says hold, do. If not, set aside whatever makes the most of its "
        "points plus the worth of those left: %s.",
        rules->die->pieces, worths);
}

static void add_boxes(talus_report *report, const talus_dice_rules *rules,
                      const talus_dice_card *card)
{
    static const talus_column columns[] = {
        {"box", "Box"}, {"times", "Count its points"}, {"par", "Par"}};
    talus_report_table *table = talus_report_add_table(
        report, "card", "Fill the box that beats its par by most, or misses it by least",
        columns, TALUS_COUNT(columns));
    for (size_t box = 0; box < rules->box_count; box++) {
        talus_add_row(table, talus_text(rules->boxes[box]),
                      talus_text(card->counts_double[box] ? "twice" : "once"),
                      talus_int(card->par[box]));
    }
    talus_report_note(
        report,
        "What to keep, by the first line that fits. 1: If an open box needs all the "
        "%s and they make it, stop rolling. 2: If all but one make an open straight, "
        "or could with the right last one, keep those. 3: Keep the face that you have "
        "most of, counting one more if its own box is open; of two, the higher.",
        rules->die->pieces);
}

typedef struct {
    double mean;
    talus_interval interval; /* NaN where it is exact */
    size_t games;
} card_loss;

/*
 * Against best play, a strategy's shortfall is the sum of what its choices give up.
 * Adding those leaves out the luck of the dice, so a few hundred games are enough.
 */
static talus_status sample_loss(card_loss *loss, talus_dice_trial *trial,
                                talus_report *report, talus_ctx *ctx)
{
    talus_dice_record *records =
        talus_arena_allocate(&report->arena, trial->games, sizeof *records);
    if (!records) {
        return talus_fail_memory(ctx, "the games");
    }
    TALUS_TRY(talus_dice_simulate(records, trial, ctx));
    talus_sample sample = {0};
    for (size_t i = 0; i < trial->games; i++) {
        talus_sample_add(&sample, records[i].loss);
    }
    *loss = (card_loss){sample.mean, talus_sample_interval(&sample), trial->games};
    loss->interval.low = fmax(loss->interval.low, 0);
    return TALUS_OK;
}

static talus_status measure_loss(card_loss *loss, talus_report *report,
                                 talus_dice_input *input, const talus_dice_state *start,
                                 double value, talus_call *call, talus_ctx *ctx)
{
    const talus_dice_rules *rules = input->rules;
    const bool is_small = rules->family <= TALUS_DICE_HOW_MANY &&
                          !talus_dice_shares(rules) &&
                          talus_dice_solver_size(input->solver).positions <= 25000;
    talus_dice_trial trial = {.start = start->standing,
                              .counts_loss = true,
                              .games = rules->family == TALUS_DICE_TILES ? 4096 : 256,
                              .seed = 1};
    TALUS_TRY(
        talus_dice_read_strategy(&trial.sides[0], input, "card", report, call, ctx));
    if (rules->game.players == 2) {
        TALUS_TRY(talus_dice_read_strategy(&trial.sides[1], input, "optimal", report,
                                           call, ctx));
    }
    double own = 0;
    const talus_status status =
        is_small || talus_dice_has_no_end(rules)
            ? talus_dice_evaluate(&own, trial.sides[0], trial.sides[1], &start->standing,
                                  ctx)
            : TALUS_ERR_LIMIT;
    *loss = (card_loss){fabs(value - own) < 1e-9 ? 0 : fabs(value - own), {NAN, NAN}, 0};
    return status == TALUS_ERR_LIMIT ? sample_loss(loss, &trial, report, ctx) : status;
}

static void add_loss(talus_report *report, const talus_dice_rules *rules,
                     const card_loss *loss, double value)
{
    talus_report_fact(report, "card_loss", NULL, talus_real(loss->mean));
    talus_report_fact(report, "card_loss_low", NULL, talus_real(loss->interval.low));
    talus_report_fact(report, "card_loss_high", NULL, talus_real(loss->interval.high));
    if (isnan(loss->mean)) {
        talus_report_note(
            report, "With this card a game can all but fail to end, so what it gives "
                    "up cannot be measured.");
        return;
    }
    const double own = talus_dice_aims_low(rules)
                           ? value + loss->mean
                           : fmax(value - loss->mean, fmin(value, 0));
    const char *method =
        loss->games == 0
            ? "That is exact"
            : talus_arena_printf(
                  &report->arena,
                  "That is sampled from the choices of %s games; the 95%% interval is %s "
                  "to %s",
                  talus_count_format(loss->games).text,
                  talus_dice_value_words(report, rules, loss->interval.low),
                  talus_dice_value_words(report, rules, loss->interval.high));
    talus_report_note(report, "The card gives up %s: with it %s%s, in place of %s. %s.",
                      talus_dice_value_words(report, rules, loss->mean),
                      talus_dice_prospect_words(report, rules, own),
                      rules->game.players == 2 ? " against best play" : "",
                      talus_dice_value_words(report, rules, value), method);
}

talus_status talus_dice_add_card(talus_dice_card *card, talus_report *report,
                                 talus_dice_input *input, const talus_dice_state *start,
                                 double value, talus_call *call, talus_ctx *ctx)
{
    const talus_dice_rules *rules = input->rules;
    card_loss loss = {0};
    TALUS_TRY(talus_dice_card_init(card, input->solver, ctx));
    const talus_status status =
        measure_loss(&loss, report, input, start, value, call, ctx);
    TALUS_TRY(status == TALUS_ERR_LIMIT ? TALUS_OK : status);
    loss.mean = status == TALUS_OK ? loss.mean : NAN;
    talus_report_heading(report, "Strategy card");
    if (rules->family == TALUS_DICE_TILES) {
        talus_report_note(
            report,
            "Shut the highest tile that you can, then the next highest, and so on.%s",
            rules->game.one_die ? " Throw one die whenever the rules allow it." : "");
    } else {
        (rules->family == TALUS_DICE_BOXES ? add_boxes : add_holding)(report, rules,
                                                                      card);
    }
    add_loss(report, rules, &loss, value);
    return TALUS_OK;
}

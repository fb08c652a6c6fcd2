/* A tally of several files. A doubt is weighed by reading the file under each choice. */
#include <stdio.h>
#include <stdlib.h>
#include <talus/pigs/estimate.h>

#include "base/embedded.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

#define HARDLY 0.0001 /* the chance of counts that get a caution */

/* A file that was counted. */
typedef struct talus_pigs_source {
    const struct talus_pigs_source *next;
    const char *name;
    talus_pigs_amounts amounts;
} source;

talus_status talus_pigs_tally_new(talus_pigs_tally **tally, const talus_pigs_rules *rules,
                                  talus_ctx *ctx)
{
    talus_pigs_store *store = calloc(1, sizeof *store);
    if (!store) {
        return talus_fail_memory(ctx, "the tally");
    }
    store->tally = (talus_pigs_tally){
        .rules = rules, .teams = store->teams, .remarks = store->remarks};
    *tally = &store->tally;
    return TALUS_OK;
}

void talus_pigs_tally_free(talus_pigs_tally *tally)
{
    talus_pigs_store *store = (talus_pigs_store *)tally;
    if (store) {
        talus_arena_clear(&store->arena);
        free(store->parts);
        free(store);
    }
}

talus_pigs_reading talus_pigs_tally_reading(const talus_pigs_tally *tally)
{
    const talus_pigs_store *store = (const talus_pigs_store *)tally;
    return (talus_pigs_reading){store->parts,    store->part_count,
                                store->doubts,   store->doubt_count,
                                store->unknowns, store->unknown_count};
}

const char *talus_pigs_tally_oddity(const talus_pigs_tally *tally)
{
    return ((const talus_pigs_store *)tally)->oddity;
}

/* Reads the file into `*counts` and nothing else, with the settings of any choice too. */
static talus_status try_reading(talus_pigs_counts *counts,
                                const talus_pigs_rival_reading *choice,
                                const talus_pigs_store *store, const char *file,
                                const talus_workbook *workbook, talus_ctx *ctx)
{
    talus_pigs_tally *trial = NULL;
    TALUS_TRY(talus_pigs_tally_new(&trial, store->tally.rules, ctx));
    talus_pigs_store *copy = (talus_pigs_store *)trial;
    copy->usual = store->usual;
    copy->knows_faces = store->knows_faces;
    copy->setting_count = store->setting_count;
    memcpy(copy->settings, store->settings,
           store->setting_count * sizeof *store->settings);
    trial->counts = *counts;
    talus_status status = TALUS_OK;
    for (size_t i = 0; choice && i < choice->value_count; i++) {
        TALUS_THEN(status,
                   talus_pigs_tally_set(trial, choice->setting, choice->values[i], ctx));
    }
    TALUS_THEN(status, talus_pigs_read_workbook(copy, file, workbook, ctx));
    *counts = trial->counts;
    talus_pigs_tally_free(trial);
    return status;
}

static talus_pigs_amounts added(const talus_pigs_counts *after,
                                const talus_pigs_counts *before)
{
    talus_pigs_amounts amounts;
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        amounts.outcomes[i] = after->outcomes[i] - before->outcomes[i];
        amounts.faces[i % TALUS_PIGS_MAX_FACES] = after->faces[i % TALUS_PIGS_MAX_FACES] -
                                                  before->faces[i % TALUS_PIGS_MAX_FACES];
    }
    return amounts;
}

static bool are_same(const talus_pigs_amounts *a, const talus_pigs_amounts *b)
{
    bool are = true;
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        are &= a->outcomes[i] == b->outcomes[i] &&
               (i >= TALUS_PIGS_MAX_FACES || a->faces[i] == b->faces[i]);
    }
    return are;
}

/* Drops the rivals that fail or count the same, and refuses a close call if the advice
 * differs.
 */
static talus_status weigh_doubt(talus_pigs_doubt *doubt, talus_pigs_store *store,
                                const talus_pigs_counts *before,
                                const talus_workbook *workbook, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = store->tally.rules;
    talus_pigs_rival_reading *choices = (talus_pigs_rival_reading *)doubt->choices;
    const size_t count = doubt->choice_count;
    const char *list = "";
    unsigned advice = 0;
    bool differs = false;
    doubt->choice_count = 0;
    for (size_t i = 0; i < count; i++) {
        talus_pigs_counts counts = *before;
        talus_pigs_estimate own = {0};
        talus_status status =
            try_reading(&counts, &choices[i], store, doubt->file, workbook, ctx);
        TALUS_THEN(status, talus_pigs_estimate_init(&own, rules, &counts,
                                                    TALUS_PIGS_MODEL_BEST, 1, ctx));
        TALUS_TRY(status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT ? TALUS_OK
                                                                         : status);
        const unsigned hold_at =
            status == TALUS_OK ? talus_pigs_best_threshold(&own.game) : 0;
        const bool of_pigs = own.model == TALUS_PIGS_MODEL_SINGLES;
        choices[i].summary = talus_arena_printf(
            &store->arena, "%s %s, hold at %u",
            own.has_posterior
                ? talus_count_format((uint64_t)(of_pigs ? own.pigs : own.rolls)).text
                : "by",
            !own.has_posterior ? "shares"
            : of_pigs          ? rules->pieces
                               : "rolls",
            hold_at);
        const talus_pigs_amounts change = added(&counts, &store->tally.counts);
        if (i == 0 || (hold_at > 0 && !are_same(&change, &(talus_pigs_amounts){0}))) {
            list = talus_arena_printf(&store->arena, "%s%s %s (%s)", list,
                                      i > 0 ? ", or" : "", choices[i].label,
                                      choices[i].summary);
            differs |= i > 0 && hold_at != advice;
            advice = hold_at;
            choices[doubt->choice_count++] = choices[i];
        }
    }
    doubt->is_open &= differs;
    return doubt->is_open
               ? talus_fail(ctx, TALUS_ERR_INPUT, "%s; either%s", doubt->text, list)
               : TALUS_OK;
}

/* An earlier file with the very same counts, if that can be no accident; or NULL. */
static const char *find_original(const talus_pigs_store *store, const char *file,
                                 const talus_workbook *workbook, talus_ctx *ctx)
{
    talus_pigs_counts counts = {0};
    if (!store->sources ||
        try_reading(&counts, NULL, store, file, workbook, ctx) != TALUS_OK) {
        return NULL;
    }
    const talus_pigs_amounts own = added(&counts, &(talus_pigs_counts){0});
    const double size = talus_sum(own.faces, TALUS_PIGS_MAX_FACES) +
                        talus_sum(own.outcomes, TALUS_PIGS_MAX_OUTCOMES);
    for (const source *other = store->sources; other && size > 0; other = other->next) {
        if ((size >= TELLING_SIZE || strcmp(other->name, file) == 0) &&
            are_same(&own, &other->amounts)) {
            return other->name;
        }
    }
    return NULL;
}

static talus_status read_and_weigh(talus_pigs_store *store, const char *file,
                                   const talus_workbook *workbook, talus_ctx *ctx)
{
    const char *original = find_original(store, file, workbook, ctx);
    if (original) {
        talus_pigs_add_doubt(
            &(talus_pigs_reader){store, .file = file, .is_recording = true}, CLOSE_CALL,
            "the counts are just those of %s, so they were taken once", original);
        return TALUS_OK;
    }
    const talus_pigs_counts before = store->tally.counts;
    talus_status status = talus_pigs_read_workbook(store, file, workbook, ctx);
    const size_t count = store->doubt_count;
    store->doubt_count = 0;
    for (talus_pigs_doubt *doubt = store->doubts; doubt < store->doubts + count;
         doubt++) {
        const bool had_rivals = doubt->choice_count > 1;
        doubt->is_open &= status == TALUS_OK;
        TALUS_THEN(status, doubt->file == file
                               ? weigh_doubt(doubt, store, &before, workbook, ctx)
                               : TALUS_OK);
        store->doubts[store->doubt_count] = *doubt;
        store->doubt_count +=
            status != TALUS_OK ? doubt->is_open : !had_rivals || doubt->choice_count > 1;
    }
    store->oddity = status == TALUS_OK
                        ? talus_pigs_find_oddity(store, &store->tally.counts, HARDLY)
                        : NULL;
    const source made = {store->sources, file, added(&store->tally.counts, &before)};
    store->sources = talus_arena_copy(&store->arena, &made, sizeof made);
    return status;
}

talus_status talus_pigs_tally_read(talus_pigs_tally *tally, const char *name,
                                   const void *bytes, size_t size, talus_ctx *ctx)
{
    talus_pigs_store *store = (talus_pigs_store *)tally;
    TALUS_TRY(store->has_usual ? TALUS_OK : talus_pigs_learn_usual(store, ctx));
    talus_workbook *workbook = NULL;
    talus_status status = talus_workbook_read(&workbook, bytes, size, ctx);
    TALUS_THEN(status, read_and_weigh(store, talus_arena_text(&store->arena, name),
                                      workbook, ctx));
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "%s", name);
    }
    talus_workbook_free(workbook);
    return store->arena.failed ? talus_fail_memory(ctx, "the tally") : status;
}

talus_status talus_pigs_tally_read_builtin(talus_pigs_tally *tally, talus_ctx *ctx)
{
    const char *name = tally->rules->counts;
    if (!name) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "these rules name no built-in counts");
    }
    char path[80];
    snprintf(path, sizeof path, "tallies/%.60s.csv", name);
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, path);
    return talus_pigs_tally_read(tally, name, file->bytes, file->size, ctx);
}

double talus_pigs_tally_spare_dice(const talus_pigs_tally *tally)
{
    const talus_pigs_store *store = (const talus_pigs_store *)tally;
    const double scored = store->spare_rolls * tally->rules->dice;
    return fabs(store->spare_pigs - scored) <= SAME_ROLLS * scored ||
                   tally->counts.only_shares
               ? 0
               : store->spare_pigs;
}

talus_status talus_pigs_estimate_tally(talus_pigs_estimate *estimate,
                                       const talus_pigs_tally *tally, double prior,
                                       talus_ctx *ctx)
{
    const talus_pigs_store *store = (const talus_pigs_store *)tally;
    const talus_pigs_rules *rules = tally->rules;
    const double spare = talus_pigs_tally_spare_dice(tally);
    if (spare == 0 || store->spare_rolls == 0) {
        return talus_pigs_estimate_init(
            estimate, rules, &tally->counts,
            spare > 0 ? TALUS_PIGS_MODEL_SINGLES : TALUS_PIGS_MODEL_BEST, prior, ctx);
    }
    talus_pigs_counts counts = {0};
    memcpy(counts.faces, store->charted.faces, sizeof counts.faces);
    TALUS_TRY(talus_pigs_estimate_init(estimate, rules, &counts, TALUS_PIGS_MODEL_SINGLES,
                                       0, ctx));
    counts = tally->counts;
    const double rolls = talus_sum(counts.outcomes, rules->outcome_count) + counts.mixed;
    for (size_t i = 0; i < rules->outcome_count; i++) {
        counts.outcomes[i] += spare / rules->dice * (1 - estimate->reroll_chance) *
                              estimate->outcome_chances[i];
    }
    TALUS_TRY(talus_pigs_estimate_init(estimate, rules, &counts, TALUS_PIGS_MODEL_PAIRS,
                                       prior, ctx));
    estimate->rolls = rolls;
    return TALUS_OK;
}

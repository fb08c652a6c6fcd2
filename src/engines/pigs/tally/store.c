/* A tally's storage, and settling a file's doubts by reading it again under each choice.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/pigs/estimate.h>

#include "base/buffer.h"
#include "base/embedded.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

#define RAREST                                                                           \
    0.001 /* chance of a score, so that one lucky roll is no cause for alarm             \
           */

talus_status talus_pigs_tally_new(talus_pigs_tally **tally, const talus_pigs_rules *rules,
                                  talus_ctx *ctx)
{
    talus_pigs_tally_store *store = calloc(1, sizeof *store);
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
    talus_pigs_tally_store *store = (talus_pigs_tally_store *)tally;
    if (store) {
        talus_arena_clear(&store->arena);
        free(store->parts);
        free(store);
    }
}

talus_pigs_reading talus_pigs_tally_reading(const talus_pigs_tally *tally)
{
    const talus_pigs_tally_store *store = (const talus_pigs_tally_store *)tally;
    return (talus_pigs_reading){store->parts,    store->part_count,
                                store->doubts,   store->doubt_count,
                                store->unknowns, store->unknown_count};
}

const char *talus_pigs_tally_oddity(const talus_pigs_tally *tally)
{
    return ((const talus_pigs_tally_store *)tally)->oddity;
}

/* How real dice land: as in the built-in counts, or else by the rules' weights. */
static talus_status learn_usual(talus_pigs_tally_store *store, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = store->tally.rules;
    talus_pigs_tally *builtin = NULL;
    TALUS_TRY(talus_pigs_tally_new(&builtin, rules, ctx));
    const talus_status status =
        rules->counts ? talus_pigs_tally_read_builtin(builtin, ctx) : TALUS_OK;
    double *faces = store->usual.faces;
    for (size_t i = 0; i < rules->face_count; i++) {
        const talus_pigs_face *face = &rules->faces[i];
        const bool is_usual = !face->together && face->value.effect != TALUS_PIGS_REROLL;
        faces[i] = !is_usual       ? 0
                   : rules->counts ? builtin->counts.faces[i]
                                   : face->weight;
    }
    talus_pigs_tally_free(builtin);
    const double sum = talus_sum(faces, rules->face_count);
    for (size_t i = 0; sum > 0 && i < rules->face_count; i++) {
        faces[i] /= sum;
    }
    talus_pigs_independent_outcomes(store->usual.outcomes, rules, faces);
    for (size_t i = 0; i < rules->outcome_count; i++) {
        double *chance = &store->usual.outcomes[i];
        *chance = *chance > 0 ? fmax(*chance, RAREST) : 0;
    }
    store->has_usual = true;
    return status;
}

static const char *find_oddity(talus_pigs_tally_store *store)
{
    const talus_pigs_rules *rules = store->tally.rules;
    const talus_pigs_counts *counts = &store->tally.counts;
    const double scale = counts->only_shares ? 1000 : 1;
    talus_pigs_tally_amounts all;
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        all.outcomes[i] = scale * counts->outcomes[i];
    }
    /* A log that names some rolls by their score alone is no fair sample of the faces. */
    const double *faces = talus_sum(store->charted.outcomes, rules->outcome_count) > 0
                              ? store->charted.faces
                              : counts->faces;
    for (size_t i = 0; i < TALUS_PIGS_MAX_FACES; i++) {
        all.faces[i] = scale * faces[i];
    }
    int worst = 0;
    if (talus_pigs_tally_fit(&worst, store, &all, NULL) >= TALUS_PIGS_FIT_HARDLY) {
        return NULL;
    }
    const bool is_face = worst >= 0;
    const size_t at = (size_t)(is_face ? worst : -1 - worst);
    const double share =
        is_face ? all.faces[at] / talus_sum(all.faces, rules->face_count)
                : all.outcomes[at] / talus_sum(all.outcomes, rules->outcome_count);
    const char *name = is_face ? rules->faces[at].title
                       : rules->outcomes[at].effect == TALUS_PIGS_BUST
                           ? rules->bust_title
                           : talus_arena_printf(&store->arena, "a score of %u",
                                                rules->outcomes[at].points);
    return talus_arena_printf(
        &store->arena,
        "%s %s could hardly give these counts: %s comes %.0f%% of the time, "
        "where about %.2g%% is usual.",
        rules->counts ? "Real" : "Ordinary", rules->pieces, name, 100 * share,
        100 * (is_face ? store->usual.faces : store->usual.outcomes)[at]);
}

/* Reads the file with the choice's settings, on top of the earlier files' counts. */
static talus_status try_choice(unsigned *hold_at, talus_pigs_rival_reading *choice,
                               talus_pigs_tally_store *store,
                               const talus_pigs_counts *before, const char *file,
                               const talus_workbook *workbook, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = store->tally.rules;
    talus_pigs_tally *trial = NULL;
    TALUS_TRY(talus_pigs_tally_new(&trial, rules, ctx));
    talus_pigs_tally_store *copy = (talus_pigs_tally_store *)trial;
    copy->usual = store->usual;
    trial->counts = *before;
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < store->setting_count; i++) {
        TALUS_THEN(status, talus_pigs_tally_set(trial, store->settings[i].setting,
                                                store->settings[i].text, ctx));
    }
    for (size_t i = 0; i < choice->value_count; i++) {
        TALUS_THEN(status,
                   talus_pigs_tally_set(trial, choice->setting, choice->values[i], ctx));
    }
    talus_pigs_estimate estimate = {0};
    TALUS_THEN(status, talus_pigs_tally_read_workbook(copy, file, workbook, ctx));
    TALUS_THEN(status, talus_pigs_estimate_init(&estimate, rules, &trial->counts,
                                                TALUS_PIGS_MODEL_BEST, 1, ctx));
    *hold_at = status == TALUS_OK ? talus_pigs_best_threshold(&estimate.game) : 0;
    const bool of_pigs = estimate.model == TALUS_PIGS_MODEL_SINGLES;
    const talus_short_text size =
        talus_count_format((uint64_t)(of_pigs ? estimate.pigs : estimate.rolls));
    choice->summary = talus_arena_printf(&store->arena, "%s %s, hold at %u",
                                         estimate.has_posterior ? size.text : "by",
                                         !estimate.has_posterior ? "shares"
                                         : of_pigs               ? rules->pieces
                                                                 : "rolls",
                                         *hold_at);
    talus_pigs_tally_free(trial);
    return status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT ? TALUS_OK : status;
}

/* Drops the rivals that cannot be read. The doubt stays open if the advice differs. */
static talus_status weigh_doubt(talus_pigs_doubt *doubt, talus_pigs_tally_store *store,
                                const talus_pigs_counts *before,
                                const talus_workbook *workbook, talus_ctx *ctx)
{
    talus_pigs_rival_reading *choices = (talus_pigs_rival_reading *)doubt->choices;
    size_t kept = 0;
    unsigned advice = 0;
    bool differs = false;
    for (size_t i = 0; i < doubt->choice_count; i++) {
        unsigned hold_at = 0;
        TALUS_TRY(
            try_choice(&hold_at, &choices[i], store, before, doubt->file, workbook, ctx));
        if (hold_at > 0 || i == 0) {
            differs = differs || (i > 0 && hold_at != advice);
            advice = hold_at;
            choices[kept++] = choices[i];
        }
    }
    doubt->choice_count = kept;
    doubt->is_open = doubt->is_open && differs;
    return TALUS_OK;
}

static talus_status refuse_doubt(const talus_pigs_doubt *doubt, talus_ctx *ctx)
{
    talus_buffer text = {0};
    for (size_t i = 0; i < doubt->choice_count; i++) {
        talus_buffer_printf(&text, "%s %s (%s)", i > 0 ? ", or" : "",
                            doubt->choices[i].label, doubt->choices[i].summary);
    }
    talus_set_message(ctx, "%s; either%s", doubt->text, talus_buffer_text(&text));
    talus_buffer_clear(&text);
    return TALUS_ERR_INPUT;
}

static talus_status read_and_weigh(talus_pigs_tally_store *store, const char *file,
                                   const talus_workbook *workbook, talus_ctx *ctx)
{
    const talus_pigs_counts before = store->tally.counts;
    const size_t first =
        store->doubt_count - (store->doubt_count == TALUS_COUNT(store->doubts));
    talus_status status = talus_pigs_tally_read_workbook(store, file, workbook, ctx);
    for (size_t i = first; i < store->doubt_count; i++) {
        talus_pigs_doubt *doubt = &store->doubts[i];
        doubt->is_open = doubt->is_open && status == TALUS_OK;
        if (doubt->file == file) {
            TALUS_THEN(status, weigh_doubt(doubt, store, &before, workbook, ctx));
            TALUS_THEN(status, doubt->is_open ? refuse_doubt(doubt, ctx) : TALUS_OK);
        }
    }
    store->oddity = status == TALUS_OK ? find_oddity(store) : NULL;
    return store->arena.failed ? talus_fail_memory(ctx, "the tally") : status;
}

/* FNV-1a. */
static uint64_t hash_of(const unsigned char *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

static double count_all(const talus_pigs_counts *counts)
{
    return talus_sum(counts->faces, TALUS_PIGS_MAX_FACES) +
           talus_sum(counts->outcomes, TALUS_PIGS_MAX_OUTCOMES);
}

/* The earlier file that this one repeats, unless a setting tells the two apart; or NULL.
 */
static const char *find_original(const talus_pigs_tally_store *store, const char *name,
                                 uint64_t hash)
{
    for (const talus_pigs_tally_source *source = store->sources; source;
         source = source->next) {
        bool is_same = source->hash == hash &&
                       (source->is_telling || strcmp(source->name, name) == 0);
        for (size_t i = 0; is_same && i < store->setting_count; i++) {
            const char *what = store->settings[i].what;
            is_same = talus_pigs_setting_within(what, name) ==
                      talus_pigs_setting_within(what, source->name);
        }
        if (is_same) {
            return source->name;
        }
    }
    return NULL;
}

talus_status talus_pigs_tally_read(talus_pigs_tally *tally, const char *name,
                                   const void *bytes, size_t size, talus_ctx *ctx)
{
    talus_pigs_tally_store *store = (talus_pigs_tally_store *)tally;
    TALUS_TRY(store->has_usual ? TALUS_OK : learn_usual(store, ctx));
    const char *file = talus_arena_text(&store->arena, name);
    const uint64_t hash = hash_of(bytes, size);
    const char *original = find_original(store, file, hash);
    if (original) {
        const talus_pigs_tally_reader reader = {
            .store = store, .file = file, .is_recording = true};
        talus_pigs_tally_doubt(&reader, false,
                               "everything repeats %s, so it was counted once", original);
        return store->arena.failed ? talus_fail_memory(ctx, "the tally") : TALUS_OK;
    }
    talus_pigs_tally_source *source =
        talus_arena_allocate(&store->arena, 1, sizeof *source);
    const double before = count_all(&tally->counts);
    talus_workbook *workbook = NULL;
    talus_status status = talus_workbook_read(&workbook, bytes, size, ctx);
    TALUS_THEN(status, read_and_weigh(store, file, workbook, ctx));
    if (status == TALUS_OK && source) {
        *source = (talus_pigs_tally_source){store->sources, file, hash,
                                            count_all(&tally->counts) - before >=
                                                TALUS_PIGS_TELLING_SIZE};
        store->sources = source;
    }
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "%s", name);
    }
    talus_workbook_free(workbook);
    return status;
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
    /* These counts are what "usual" means, so they are read without it. */
    talus_pigs_tally_store *store = (talus_pigs_tally_store *)tally;
    const bool had_usual = store->has_usual;
    store->has_usual = true;
    const talus_status status =
        talus_pigs_tally_read(tally, name, file->bytes, file->size, ctx);
    store->has_usual = had_usual;
    return status;
}

double talus_pigs_tally_spare_dice(const talus_pigs_tally *tally)
{
    const talus_pigs_tally_store *store = (const talus_pigs_tally_store *)tally;
    const double scored = store->spare_rolls * tally->rules->dice;
    return fabs(store->spare_pigs - scored) <= TALUS_PIGS_SAME_ROLLS * scored ||
                   tally->counts.only_shares
               ? 0
               : store->spare_pigs;
}

talus_status talus_pigs_estimate_tally(talus_pigs_estimate *estimate,
                                       const talus_pigs_tally *tally, double prior,
                                       talus_ctx *ctx)
{
    const talus_pigs_tally_store *store = (const talus_pigs_tally_store *)tally;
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

/* How real dice land, and how surprising some counts would be. */
#include <stdlib.h>

#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

#define RAREST 0.001     /* chance, so that one lucky roll is no cause for alarm */
#define MIXED_ROLLS 0.04 /* of real pigs' rolls */

/*
 * Sets of dice differ about as much as samples of this size from one set. Real pigs show
 * Dot 24% to 33% of the time; a die of the user's own may be loaded.
 */
static double likeness(const talus_pigs_rules *rules)
{
    return rules->counts ? 100 : 25;
}

talus_status talus_pigs_learn_usual(talus_pigs_store *store, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = store->tally.rules;
    talus_pigs_tally *builtin = NULL;
    TALUS_TRY(talus_pigs_tally_new(&builtin, rules, ctx));
    /* The built-in counts are what "usual" means, so they cannot be judged by it. */
    ((talus_pigs_store *)builtin)->has_usual = true;
    talus_status status =
        talus_pigs_tally_set(builtin, TALUS_PIGS_SET_ROLE, "pig1=positions", ctx);
    TALUS_THEN(status,
               talus_pigs_tally_set(builtin, TALUS_PIGS_SET_ROLE, "pig2=positions", ctx));
    TALUS_THEN(status,
               rules->counts ? talus_pigs_tally_read_builtin(builtin, ctx) : TALUS_OK);
    double *faces = store->usual.faces;
    for (size_t i = 0; i < rules->face_count; i++) {
        const talus_pigs_face *face = &rules->faces[i];
        if (!face->together && face->value.effect != TALUS_PIGS_REROLL) {
            faces[i] = rules->counts ? builtin->counts.faces[i] : face->weight;
        }
    }
    talus_pigs_tally_free(builtin);
    const double sum = talus_sum(faces, rules->face_count);
    for (size_t i = 0; sum > 0 && i < rules->face_count; i++) {
        faces[i] /= sum;
    }
    talus_pigs_independent_outcomes(store->usual.outcomes, rules, faces);
    store->has_usual = true;
    store->knows_faces = sum > 0;
    return status;
}

double talus_pigs_usual_chance(const talus_pigs_store *store, talus_pigs_event event)
{
    double chance = event.kind == EVENT_OUTCOME ? store->usual.outcomes[event.outcome]
                    : event.kind == EVENT_MIXED ? MIXED_ROLLS
                                                : 1;
    const size_t dice =
        event.kind == EVENT_ROLL ? store->tally.rules->dice : event.kind == EVENT_SINGLE;
    for (size_t die = 0; die < dice; die++) {
        chance *= store->knows_faces ? store->usual.faces[event.roll.faces[die]]
                                     : 1 / (double)store->tally.rules->face_count;
    }
    return fmax(chance *
                    (dice == 2 && event.roll.faces[0] != event.roll.faces[1] ? 2 : 1),
                RAREST);
}

/* Labels of one kin share a chance: S.Razor and S.Trot, or a pair in its two orders. */
static uint8_t kin_of(const talus_pigs_event *label)
{
    const uint8_t *faces = label->roll.faces;
    return label->kind == EVENT_OUTCOME
               ? label->outcome
               : (uint8_t)(128 + (faces[0] + faces[1]) * 9 + abs(faces[0] - faces[1]));
}

void talus_pigs_list_labels(const talus_pigs_chart *chart)
{
    talus_pigs_amounts *listed = &chart->reader->listed;
    talus_pigs_event *first = chart->labels;
    *listed = (talus_pigs_amounts){0};
    for (talus_pigs_event *end = first + 1, *last = first + chart->label_count;
         end <= last; end++) {
        if (end < last && talus_pigs_is_single(*end) == talus_pigs_is_single(*first) &&
            !talus_pigs_is_same_label(end, first)) {
            continue;
        }
        double alike[UINT8_MAX + 1] = {0};
        double mass = 0;
        for (const talus_pigs_event *label = first; label < end; label++) {
            alike[kin_of(label)]++;
            listed->faces[label->roll.faces[0]] +=
                label->kind == EVENT_SINGLE || label->kind == EVENT_ROLL;
            if (label->outcome != TERM_NONE) {
                listed->outcomes[label->outcome]++;
            }
        }
        for (talus_pigs_event *label = first; label < end; label++) {
            label->begins_list = label == first;
            label->chance = talus_pigs_usual_chance(chart->reader->store, *label) /
                            alike[kin_of(label)];
            mass += label->chance;
        }
        for (; first < end; first++) {
            first->chance /= mass;
        }
    }
}

/* Each list is Dirichlet-multinomial, and its size is as likely to be of any magnitude.
 */
double talus_pigs_surprise(const talus_pigs_chart *chart, const double *values,
                           bool are_real)
{
    const talus_pigs_rules *rules = chart->reader->rules;
    double surprise = 0, size = 0, weights = 0;
    for (size_t i = 0; i < chart->label_count; i++) {
        /* Pairs spread over many more labels, each as well known. */
        const double spread =
            chart->labels[i].kind == EVENT_ROLL ? (double)rules->face_count : 1;
        const double weight =
            are_real ? likeness(rules) * spread * chart->labels[i].chance : 1;
        const double count =
            fmin(fabs(values[i]), 1e12); /* lgamma loses digits past it */
        surprise -= lgamma(weight + count) - lgamma(weight) - lgamma(count + 1);
        size += count;
        weights += weight;
        if (i + 1 == chart->label_count || chart->labels[i + 1].begins_list) {
            surprise += lgamma(weights + size) - lgamma(weights) - lgamma(size + 1) +
                        log(size + 1) + 1;
            size = weights = 0;
        }
    }
    return surprise;
}

double talus_pigs_unlisted(const char **missing, const talus_pigs_reader *reader)
{
    const talus_pigs_amounts *usual = &reader->store->usual;
    double faces = 0;
    double outcomes = 0;
    for (size_t i = 0; i < reader->rules->face_count; i++) {
        const double chance = reader->listed.faces[i] > 0 ? 0 : usual->faces[i];
        *missing = chance == 0  ? *missing
                   : faces == 0 ? reader->rules->faces[i].title
                                : "";
        faces += chance;
    }
    for (size_t i = 0; i < reader->rules->outcome_count; i++) {
        outcomes += reader->listed.outcomes[i] > 0 ? 0 : usual->outcomes[i];
    }
    return fmin(faces, outcomes);
}

static double deviance(double observed, double expected)
{
    return observed > 0 ? 2 * observed * log(observed / expected) : 0;
}

/* The G-test, widened for the ways that sets differ, on all counts and on the oddest. */
static double test_counts(size_t *worst, const double *counts, const double *usual,
                          size_t count, double scale)
{
    double size = 0;
    double kinds = 0;
    for (size_t i = 0; i < count; i++) {
        size += usual[i] > 0 ? counts[i] : 0;
        kinds += usual[i] > 0;
    }
    double all = 0;
    double oddest = 0;
    for (size_t i = 0; kinds > 1 && i < count; i++) {
        const double expected = size * fmax(usual[i], RAREST);
        const double own = usual[i] > 0 ? deviance(counts[i], expected) : 0;
        const double split =
            usual[i] > 0 ? own + deviance(size - counts[i], size - expected) : 0;
        all += own;
        *worst = split > oddest ? i : *worst;
        oddest = fmax(oddest, split);
    }
    const double spread = 1 + size / scale;
    return oddest > 0 ? fmin(talus_chi_square_p_value(fmax(all, 0) / spread, kinds - 1),
                             kinds * talus_chi_square_p_value(oddest / spread, 1))
                      : 1;
}

const char *talus_pigs_find_oddity(talus_pigs_store *store,
                                   const talus_pigs_counts *counts, double rarity)
{
    const talus_pigs_rules *rules = store->tally.rules;
    /* A log that names some rolls by their score alone is no fair sample of the faces. */
    const bool has_scores = talus_sum(store->charted.outcomes, rules->outcome_count) > 0;
    for (int of_faces = 1; of_faces >= 0; of_faces--) {
        const size_t count = of_faces ? rules->face_count : rules->outcome_count;
        const double *usual = of_faces ? store->usual.faces : store->usual.outcomes;
        const double *seen = !of_faces    ? counts->outcomes
                             : has_scores ? store->charted.faces
                                          : counts->faces;
        double scaled[TALUS_PIGS_MAX_OUTCOMES];
        for (size_t i = 0; i < count; i++) {
            scaled[i] = seen[i] * (counts->only_shares ? 1000 : 1);
        }
        size_t at = 0;
        if (test_counts(&at, scaled, usual, count, likeness(rules)) < rarity) {
            const char *name = of_faces ? rules->faces[at].title
                               : rules->outcomes[at].effect == TALUS_PIGS_BUST
                                   ? rules->bust_title
                                   : talus_arena_printf(&store->arena, "a score of %u",
                                                        rules->outcomes[at].points);
            return talus_arena_printf(
                &store->arena,
                "%s %s could hardly give these counts: %s comes %.0f%% of the time, "
                "where about %.2g%% is usual.",
                rules->counts ? "Real" : "Ordinary", rules->pieces, name,
                100 * seen[at] / talus_sum(seen, count), 100 * usual[at]);
        }
    }
    return NULL;
}

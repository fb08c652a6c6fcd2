/* Counting what was rolled, and judging whether real dice could have given it. */
#include <math.h>
#include <string.h>

#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

/*
 * Sets of dice differ about as much as samples of this size from one set. Real pigs show
 * Dot 24% to 33% of the time; a die of the user's own may be loaded.
 */
#define LIKENESS_OF_COUNTED 100
#define LIKENESS_OF_WEIGHED 25

talus_pigs_event talus_pigs_event_of(const talus_pigs_term *term, bool is_single)
{
    talus_pigs_event event = {.outcome = term->outcome};
    if (term->kind == TALUS_PIGS_TERM_ROLL) {
        event.kind = TALUS_PIGS_EVENT_ROLL;
        event.roll = term->roll;
    } else if (term->kind == TALUS_PIGS_TERM_MIXED) {
        event.kind = TALUS_PIGS_EVENT_MIXED;
    } else if (is_single && term->face != TALUS_PIGS_TERM_NONE) {
        event.kind = TALUS_PIGS_EVENT_SINGLE;
        event.roll.faces[0] = term->face;
        event.outcome =
            term->kind == TALUS_PIGS_TERM_NUMBER ? TALUS_PIGS_TERM_NONE : term->outcome;
    } else if (term->outcome != TALUS_PIGS_TERM_NONE &&
               !(is_single && term->kind == TALUS_PIGS_TERM_NUMBER)) {
        event.kind = TALUS_PIGS_EVENT_OUTCOME;
    }
    return event;
}

talus_pigs_event talus_pigs_event_of_dice(const talus_pigs_rules *rules,
                                          const talus_pigs_line *line,
                                          const size_t *columns)
{
    talus_pigs_event event = {.kind = TALUS_PIGS_EVENT_ROLL};
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t filled = 0;
    for (size_t die = 0; die < rules->dice; die++) {
        const talus_pigs_term *term = talus_pigs_line_term(line, columns[die]);
        faces[die] = event.roll.faces[die] = term->face;
        filled += term->kind != TALUS_PIGS_TERM_EMPTY;
        event.kind =
            term->face == TALUS_PIGS_TERM_NONE ? TALUS_PIGS_EVENT_NONE : event.kind;
    }
    /* The first cell alone may stand for the roll: "Pig Out", "touching" or "other". */
    const talus_pigs_term *first = talus_pigs_line_term(line, columns[0]);
    const talus_pigs_face *face =
        faces[0] != TALUS_PIGS_TERM_NONE ? &rules->faces[faces[0]] : NULL;
    if (filled == 1 && face && face->together) {
        memset(event.roll.faces, first->face, rules->dice);
        event.kind = TALUS_PIGS_EVENT_ROLL;
        event.outcome = (uint8_t)talus_pigs_alike_outcome(rules, first->face);
        return event;
    }
    if (event.kind == TALUS_PIGS_EVENT_ROLL) {
        event.outcome = (uint8_t)talus_pigs_outcome_index(
            rules, talus_pigs_rules_outcome(rules, faces));
    } else if (filled == 1 && talus_pigs_term_is_label(first) &&
               (!face || face->value.effect == TALUS_PIGS_REROLL)) {
        event = talus_pigs_event_of(first, false);
    }
    return event;
}

double talus_pigs_event_points(const talus_pigs_rules *rules, talus_pigs_event event)
{
    if (event.kind == TALUS_PIGS_EVENT_SINGLE) {
        const talus_pigs_outcome value = rules->faces[event.roll.faces[0]].value;
        return value.points > 0 || value.effect != TALUS_PIGS_SCORE ? (double)value.points
                                                                    : -1;
    }
    const bool is_whole =
        event.kind == TALUS_PIGS_EVENT_ROLL || event.kind == TALUS_PIGS_EVENT_OUTCOME;
    return is_whole ? (double)rules->outcomes[event.outcome].points : -1;
}

/* The face that die `die` counts as: if any shows a `together` face, all do. */
static size_t counted_face(const talus_pigs_rules *rules, const size_t *faces, size_t die)
{
    for (size_t other = 0; other < rules->dice; other++) {
        if (rules->faces[faces[other]].together) {
            return faces[other];
        }
    }
    return faces[die];
}

void talus_pigs_count_roll(talus_pigs_counts *counts, const talus_pigs_rules *rules,
                           const size_t *faces, double times)
{
    for (size_t die = 0; die < rules->dice; die++) {
        counts->faces[counted_face(rules, faces, die)] += times;
    }
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, faces);
    counts->outcomes[talus_pigs_outcome_index(rules, outcome)] += times;
    if (rules->dice == 2) {
        counts->pairs[counted_face(rules, faces, 0)][counted_face(rules, faces, 1)] +=
            times;
    }
}

void talus_pigs_amounts_add(talus_pigs_tally_amounts *amounts,
                            const talus_pigs_rules *rules, talus_pigs_event event,
                            double times)
{
    const size_t dice = event.kind == TALUS_PIGS_EVENT_ROLL     ? rules->dice
                        : event.kind == TALUS_PIGS_EVENT_SINGLE ? 1
                                                                : 0;
    for (size_t die = 0; die < dice; die++) {
        amounts->faces[event.roll.faces[die]] += times;
    }
    if (event.kind == TALUS_PIGS_EVENT_OUTCOME) {
        amounts->outcomes[event.outcome] += times;
    }
}

/* The team of that name, added if it is new; NULL if it is not to be listed. */
static talus_pigs_team *find_team(talus_pigs_tally_store *store, const char *name)
{
    size_t slot = 0;
    for (const char *at = name; *at; at++) {
        slot = (31 * slot + (unsigned char)*at) % TALUS_COUNT(store->slots);
    }
    while (store->slots[slot] && strcmp(store->slots[slot]->name, name) != 0) {
        slot = (slot + 1) % TALUS_COUNT(store->slots);
    }
    if (!store->slots[slot] && store->tally.team_count < TALUS_PIGS_MAX_TEAMS) {
        store->slots[slot] = &store->teams[store->tally.team_count++];
        store->slots[slot]->name = talus_arena_text(&store->arena, name);
    }
    return store->slots[slot];
}

/* Shares the dice among the faces with no points as real ones fall, in whole numbers. */
static void count_sides(talus_pigs_tally_reader *reader, const char *team, double times)
{
    double chances[TALUS_PIGS_MAX_FACES] = {0};
    talus_pigs_event side = {.kind = TALUS_PIGS_EVENT_SINGLE};
    for (uint8_t face = 0; face < reader->rules->face_count; face++) {
        side.roll.faces[0] = face;
        chances[face] = talus_pigs_event_points(reader->rules, side) < 0
                            ? fmax(reader->store->usual.faces[face], 1e-9)
                            : 0;
    }
    for (uint8_t face = 0; face < reader->rules->face_count; face++) {
        if (chances[face] > 0) {
            const double share = times * chances[face] /
                                 talus_sum(chances + face, TALUS_PIGS_MAX_FACES - face);
            const double taken = reader->counts.only_shares ? share : round(share);
            side.roll.faces[0] = face;
            talus_pigs_tally_count(reader, team, side, taken);
            times -= taken;
        }
    }
}

void talus_pigs_tally_count(talus_pigs_tally_reader *reader, const char *team_name,
                            talus_pigs_event event, double times)
{
    const talus_pigs_rules *rules = reader->rules;
    if (event.kind == TALUS_PIGS_EVENT_SIDES) {
        count_sides(reader, team_name, times);
        return;
    }
    talus_pigs_team *team =
        reader->is_recording && *team_name ? find_team(reader->store, team_name) : NULL;
    size_t faces[TALUS_PIGS_MAX_DICE] = {event.roll.faces[0]};
    if (event.kind == TALUS_PIGS_EVENT_ROLL) {
        for (size_t die = 0; die < rules->dice; die++) {
            faces[die] = event.roll.faces[die];
        }
        talus_pigs_count_roll(&reader->counts, rules, faces, times);
        for (size_t die = 0; team && die < rules->dice; die++) {
            team->faces[counted_face(rules, faces, die)] += times;
        }
    } else {
        talus_pigs_amounts_add(&reader->charted, rules, event, times);
        *(event.kind == TALUS_PIGS_EVENT_SINGLE ? &reader->counts.faces[faces[0]]
          : event.kind == TALUS_PIGS_EVENT_MIXED
              ? &reader->counts.mixed
              : &reader->counts.outcomes[event.outcome]) += times;
    }
    if (team) {
        *(event.kind == TALUS_PIGS_EVENT_SINGLE ? &team->faces[faces[0]]
                                                : &team->rolls) += times;
    }
}

static double surprise(double observed, double expected)
{
    return observed > 0 ? 2 * observed * log(observed / expected) : 0;
}

/* The G-test, widened for the ways that sets differ, on all counts and on the oddest. */
static double test_counts(int *worst, const double *counts, const double *usual,
                          const double *listed, size_t count, double likeness)
{
    double size = 0;
    double mass = 0;
    double kinds = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_tested = usual[i] > 0 && (!listed || listed[i] > 0);
        size += is_tested ? counts[i] : 0;
        mass += is_tested ? usual[i] : 0;
        kinds += is_tested;
    }
    double all = 0;
    double oddest = 0;
    for (size_t i = 0; kinds > 1 && size > 0 && i < count; i++) {
        if (usual[i] > 0 && (!listed || listed[i] > 0)) {
            const double expected = size * usual[i] / mass;
            const double own = surprise(counts[i], expected);
            const double split = own + surprise(size - counts[i], size - expected);
            all += own;
            *worst = split > oddest ? (int)i : *worst;
            oddest = fmax(oddest, split);
        }
    }
    const double spread = 1 + size / likeness;
    return oddest > 0 ? fmin(talus_chi_square_p_value(fmax(all, 0) / spread, kinds - 1),
                             kinds * talus_chi_square_p_value(oddest / spread, 1))
                      : 1;
}

double talus_pigs_tally_fit(int *worst, const talus_pigs_tally_store *store,
                            const talus_pigs_tally_amounts *amounts,
                            const talus_pigs_tally_amounts *listed)
{
    const talus_pigs_rules *rules = store->tally.rules;
    const double likeness = rules->counts ? LIKENESS_OF_COUNTED : LIKENESS_OF_WEIGHED;
    int face = 0;
    int outcome = 0;
    const double of_faces =
        test_counts(&face, amounts->faces, store->usual.faces,
                    listed ? listed->faces : NULL, rules->face_count, likeness);
    const double of_outcomes =
        test_counts(&outcome, amounts->outcomes, store->usual.outcomes,
                    listed ? listed->outcomes : NULL, rules->outcome_count, likeness);
    if (worst) {
        *worst = of_faces <= of_outcomes ? face : -1 - outcome;
    }
    return fmin(of_faces, of_outcomes);
}

double talus_pigs_tally_unlisted(const char **missing,
                                 const talus_pigs_tally_reader *reader)
{
    const talus_pigs_tally_amounts *usual = &reader->store->usual;
    const talus_pigs_tally_amounts *listed = &reader->listed;
    const bool of_faces = talus_sum(listed->faces, TALUS_PIGS_MAX_FACES) > 0 ||
                          talus_sum(listed->outcomes, TALUS_PIGS_MAX_OUTCOMES) == 0;
    double sum = 0;
    for (size_t i = 0; of_faces && i < reader->rules->face_count; i++) {
        const double chance = listed->faces[i] > 0 ? 0 : usual->faces[i];
        *missing = chance == 0 ? *missing : sum == 0 ? reader->rules->faces[i].title : "";
        sum += chance;
    }
    for (size_t i = 0; !of_faces && i < reader->rules->outcome_count; i++) {
        sum += listed->outcomes[i] > 0 ? 0 : usual->outcomes[i];
    }
    return sum;
}

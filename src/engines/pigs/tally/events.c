/* What a cell stands for, and counting it. */
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

talus_pigs_event talus_pigs_event_of(const talus_pigs_term *term, bool is_single)
{
    talus_pigs_event event = {.outcome = term->outcome, .text = term->text};
    if (term->kind == TERM_ROLL) {
        event.kind = EVENT_ROLL;
        event.roll = term->roll;
    } else if (term->kind == TERM_MIXED) {
        event.kind = EVENT_MIXED;
    } else if (is_single && term->face != TERM_NONE) {
        event.kind = EVENT_SINGLE;
        event.roll.faces[0] = term->face;
        event.outcome = term->kind == TERM_NUMBER ? TERM_NONE : term->outcome;
    } else if (term->outcome != TERM_NONE && !(is_single && term->kind == TERM_NUMBER)) {
        event.kind = EVENT_OUTCOME;
    }
    return event;
}

talus_pigs_event talus_pigs_event_of_dice(const talus_pigs_rules *rules,
                                          const talus_pigs_line *line,
                                          const size_t *columns)
{
    talus_pigs_event event = {.kind = EVENT_ROLL,
                              .outcome = TERM_NONE,
                              .text = talus_pigs_at(line, columns[0])->text};
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t filled = 0;
    for (size_t die = 0; die < rules->dice; die++) {
        const talus_pigs_term *term = talus_pigs_at(line, columns[die]);
        faces[die] = event.roll.faces[die] = term->face;
        filled += term->kind != TERM_EMPTY;
        event.kind = term->face == TERM_NONE ? EVENT_NONE : event.kind;
    }
    /* The first cell alone may stand for the roll: "Pig Out", "touching" or "other". */
    const talus_pigs_term *first = talus_pigs_at(line, columns[0]);
    const talus_pigs_face *face = faces[0] != TERM_NONE ? &rules->faces[faces[0]] : NULL;
    if (filled == 1 && face && face->together) {
        memset(event.roll.faces, first->face, rules->dice);
        event.kind = EVENT_ROLL;
        event.outcome = (uint8_t)talus_pigs_alike_outcome(rules, first->face);
        return event;
    }
    if (event.kind == EVENT_ROLL) {
        event.outcome = (uint8_t)talus_pigs_outcome_index(
            rules, talus_pigs_rules_outcome(rules, faces));
    } else if (filled == 1 && talus_pigs_is_label(first) &&
               (!face || face->value.effect == TALUS_PIGS_REROLL)) {
        event = talus_pigs_event_of(first, false);
    }
    return event;
}

double talus_pigs_points(const talus_pigs_rules *rules, talus_pigs_event event)
{
    if (event.kind == EVENT_SINGLE) {
        const talus_pigs_outcome value = rules->faces[event.roll.faces[0]].value;
        return value.points > 0 || value.effect != TALUS_PIGS_SCORE ? (double)value.points
                                                                    : -1;
    }
    const bool is_whole = event.kind == EVENT_ROLL || event.kind == EVENT_OUTCOME;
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

/* The team of that name, added if it is new; NULL if it is not to be listed. */
static talus_pigs_team *find_team(talus_pigs_store *store, const char *name)
{
    size_t slot = talus_pigs_hash(name) % TALUS_COUNT(store->slots);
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
static void count_sides(talus_pigs_reader *reader, const char *team, double times)
{
    double chances[TALUS_PIGS_MAX_FACES] = {0};
    for (int is_counting = 0; is_counting < 2; is_counting++) {
        for (uint8_t face = 0; face < reader->rules->face_count; face++) {
            const talus_pigs_event side = {.kind = EVENT_SINGLE, .roll = {{face}}};
            chances[face] = talus_pigs_points(reader->rules, side) < 0
                                ? talus_pigs_usual_chance(reader->store, side)
                                : 0;
            if (is_counting && chances[face] > 0) {
                const double share =
                    times * chances[face] /
                    talus_sum(chances + face, TALUS_PIGS_MAX_FACES - face);
                const double taken = reader->counts.only_shares ? share : round(share);
                talus_pigs_count_event(reader, team, side, taken);
                times -= taken;
            }
        }
    }
}

void talus_pigs_count_event(talus_pigs_reader *reader, const char *team_name,
                            talus_pigs_event event, double times)
{
    const talus_pigs_rules *rules = reader->rules;
    talus_pigs_team *team =
        reader->is_recording && *team_name ? find_team(reader->store, team_name) : NULL;
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    for (size_t die = 0; die < rules->dice; die++) {
        faces[die] = event.roll.faces[die];
    }
    if (event.kind == EVENT_SIDES) {
        count_sides(reader, team_name, times);
    } else if (event.kind == EVENT_ROLL) {
        talus_pigs_count_roll(&reader->counts, rules, faces, times);
        for (size_t die = 0; team && die < rules->dice; die++) {
            team->faces[counted_face(rules, faces, die)] += times;
        }
    } else if (event.kind == EVENT_SINGLE) {
        reader->counts.faces[faces[0]] += times;
        reader->charted.faces[faces[0]] += times;
    } else if (event.kind == EVENT_OUTCOME) {
        reader->counts.outcomes[event.outcome] += times;
        reader->charted.outcomes[event.outcome] += times;
    } else {
        reader->counts.mixed += times;
    }
    if (team && event.kind != EVENT_SIDES) {
        *(event.kind == EVENT_SINGLE ? &team->faces[faces[0]] : &team->rolls) += times;
    }
}

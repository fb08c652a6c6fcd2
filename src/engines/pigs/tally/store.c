/* A tally's storage: its counts, teams and remarks. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

#define MOST_REMARKS 20
#define TEAM_SLOTS (2 * TALUS_PIGS_MAX_TEAMS)

typedef struct {
    talus_pigs_tally tally; /* first, so that the two share an address */
    talus_pigs_team teams[TALUS_PIGS_MAX_TEAMS];
    talus_pigs_team *slots[TEAM_SLOTS]; /* a hash table by name */
    const char *remarks[MOST_REMARKS];
    talus_arena arena;
} tally_store;

talus_status talus_pigs_tally_new(talus_pigs_tally **tally, const talus_pigs_rules *rules,
                                  talus_ctx *ctx)
{
    tally_store *store = calloc(1, sizeof *store);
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
    if (tally) {
        talus_arena_clear(&((tally_store *)tally)->arena);
        free(tally);
    }
}

void talus_tally_remark(const talus_tally_reader *reader, const char *format, ...)
{
    tally_store *store = (tally_store *)reader->tally;
    if (!store || store->tally.remark_count == MOST_REMARKS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *text = talus_arena_vprintf(reader->scratch, format, arguments);
    va_end(arguments);
    const size_t index = store->tally.remark_count++;
    store->remarks[index] =
        index + 1 == MOST_REMARKS
            ? "Further remarks on the files are left out."
            : talus_arena_printf(&store->arena, "In %s, %s.", reader->file_name, text);
}

talus_pigs_team *talus_tally_team(const talus_tally_reader *reader, const char *name)
{
    tally_store *store = (tally_store *)reader->tally;
    if (!store || !*name) {
        return NULL;
    }
    unsigned slot = 0;
    for (const char *at = name; *at; at++) {
        slot = (31 * slot + (unsigned char)*at) % TEAM_SLOTS;
    }
    while (store->slots[slot] && strcmp(store->slots[slot]->name, name) != 0) {
        slot = (slot + 1) % TEAM_SLOTS;
    }
    if (!store->slots[slot] && store->tally.team_count < TALUS_PIGS_MAX_TEAMS) {
        store->slots[slot] = &store->teams[store->tally.team_count++];
        store->slots[slot]->name = talus_arena_text(&store->arena, name);
    }
    return store->slots[slot];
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

void talus_tally_add_roll(talus_tally_reader *reader, talus_pigs_team *team,
                          const size_t *faces, double times)
{
    const talus_pigs_rules *rules = reader->table->rules;
    talus_pigs_count_roll(&reader->counts, rules, faces, times);
    if (team) {
        team->rolls += times;
        for (size_t die = 0; die < rules->dice; die++) {
            team->faces[counted_face(rules, faces, die)] += times;
        }
    }
}

double talus_tally_pigs(const talus_pigs_counts *counts)
{
    return talus_sum(counts->faces, TALUS_PIGS_MAX_FACES);
}

double talus_tally_rolls(const talus_pigs_counts *counts)
{
    return talus_sum(counts->outcomes, TALUS_PIGS_MAX_OUTCOMES) + counts->mixed;
}

talus_status talus_tally_pool(const talus_tally_reader *reader)
{
    talus_pigs_counts *pool = &reader->tally->counts;
    const talus_pigs_counts *counts = &reader->counts;
    if (talus_tally_pigs(counts) + talus_tally_rolls(counts) == 0) {
        return TALUS_OK;
    }
    if (talus_tally_pigs(pool) + talus_tally_rolls(pool) > 0 &&
        pool->only_shares != counts->only_shares) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "percentages cannot be pooled with counts, because they do not "
                          "tell how many rolls were made");
    }
    pool->only_shares = counts->only_shares;
    pool->mixed += counts->mixed;
    for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
        pool->faces[face] += counts->faces[face];
        for (size_t second = 0; second < TALUS_PIGS_MAX_FACES; second++) {
            pool->pairs[face][second] += counts->pairs[face][second];
        }
    }
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        pool->outcomes[i] += counts->outcomes[i];
    }
    if (talus_tally_pigs(pool) > TALUS_PIGS_MAX_COUNT ||
        talus_tally_rolls(pool) > TALUS_PIGS_MAX_COUNT) {
        return talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                          "the counts add up to more than the limit of 10^15");
    }
    const bool failed = ((tally_store *)reader->tally)->arena.failed;
    return failed ? talus_fail_memory(reader->ctx, "the tally") : TALUS_OK;
}

/*
 * The search runs in stages. Between two, one thread counts the effort and grows the
 * table; the next starts again from the root, and finds in the table all that was proved.
 */
#include "engines/cgt/quick/table.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/cpu.h"
#include "base/jobs.h"

enum {
    ARENA_STATES = 1 << 17,
    DEEPEST = 900,
    CHOSEN_MOVES = 10, /* if so many lose, the rest likely do, in any order */
    FIRST_BUCKETS = 1 << 11,
    MOST_BUCKETS = 1 << 25,
    FIRST_STAGE = 1 << 12, /* nodes */
    LONGEST_STAGE = 1 << 20,
    NODES_BETWEEN_LOOKS = 64,
    NODES_BEFORE_THREADS = 1 << 14
};

typedef talus_cgt_quick_state state;
typedef talus_cgt_quick_verdict verdict;

typedef struct {
    talus_cgt_quick_table *table;
    const talus_ctx *ctx;
    const state *root;
    talus_cgt_quick_expander expand;
    uint64_t budget; /* of nodes, for each thread */
    _Atomic uint64_t nodes;
    _Atomic uint64_t children;
    atomic_int found;
    atomic_bool is_over;
    atomic_bool is_too_deep;
} stage;

typedef struct {
    stage *all;
    talus_cgt_quick_table *table;
    const state *arena_end;
    uint64_t nodes;
    uint64_t children;
    size_t resume_at; /* after giving up: the depth that another thread has proved */
    const state *path[DEEPEST];
} searcher;

void talus_cgt_quick_raise_best(state *states, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        best = states[i].score > states[best].score ? i : best;
    }
    const state first = states[0];
    states[0] = states[best];
    states[best] = first;
}

static void remember(const talus_cgt_quick_table *table, const state *proved,
                     verdict found, uint64_t nodes)
{
    talus_cgt_quick_bucket *bucket = talus_cgt_quick_take(table, proved->words);
    const size_t way = talus_cgt_quick_claim(bucket, proved->words);
    const uint8_t cost = (uint8_t)(talus_highest_bit(nodes) + 1);
    (found == TALUS_CGT_QUICK_WIN ? bucket->wins_from : bucket->loses_to)[way] =
        (int16_t)proved->spare;
    bucket->costs[way] = cost > bucket->costs[way] ? cost : bucket->costs[way];
    talus_cgt_quick_release(table, bucket);
}

/* Whether to give up: the stage is over, or another thread has proved a node above. */
static bool look_up(searcher *self, size_t depth)
{
    stage *all = self->all;
    self->resume_at = SIZE_MAX;
    if (self->nodes >= all->budget ||
        (self->nodes % FIRST_STAGE == 0 && talus_cancelled(all->ctx))) {
        all->is_over = true;
    }
    for (size_t i = 0; self->table->is_shared && i < depth; i++) {
        if (talus_cgt_quick_recall(self->table, self->path[i]) !=
            TALUS_CGT_QUICK_UNKNOWN) {
            self->resume_at = i;
            return true;
        }
    }
    return all->is_over;
}

/* Drops the children that are known to win. SIZE_MAX if one is known to lose. */
static size_t sift(const talus_cgt_quick_table *table, state *children, size_t count)
{
    if (count > 0 && children[count - 1].score == TALUS_CGT_QUICK_LOST) {
        return SIZE_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        talus_prefetch(talus_cgt_quick_bucket_of(table, children[i].words));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const verdict known = talus_cgt_quick_recall(table, &children[i]);
        if (known == TALUS_CGT_QUICK_LOSS) {
            return SIZE_MAX;
        }
        children[kept] = children[i];
        kept += known == TALUS_CGT_QUICK_UNKNOWN;
    }
    return kept;
}

static verdict search(searcher *self, const state *node, state *children, size_t depth);

/* A child is passed over once if another thread is on it, unless it is the first. */
static verdict try_children(searcher *self, state *children, size_t count, size_t depth)
{
    talus_cgt_quick_table *table = self->table;
    size_t passed = 0;
    for (size_t turn = 0; turn < count + passed; turn++) {
        if (turn < count && (turn < CHOSEN_MOVES || depth == 0)) {
            talus_cgt_quick_raise_best(children + turn, count - turn);
        }
        const state *child = &children[turn < count ? turn : turn - count];
        const uint32_t tag =
            table->is_shared ? (uint32_t)(talus_cgt_quick_hash(child->words) >> 32) | 1
                             : 0;
        _Atomic uint32_t *busy = &table->busy[tag / 2 % TALUS_CGT_QUICK_BUSY_SLOTS];
        if (tag && turn > 0 && turn < count &&
            atomic_load_explicit(busy, memory_order_relaxed) == tag) {
            children[passed++] = *child;
            continue;
        }
        verdict found =
            turn > 0 ? talus_cgt_quick_recall(table, child) : TALUS_CGT_QUICK_UNKNOWN;
        if (found == TALUS_CGT_QUICK_UNKNOWN) {
            if (tag) {
                atomic_store_explicit(busy, tag, memory_order_relaxed);
            }
            found = search(self, child, children + count, depth + 1);
            if (tag) {
                atomic_store_explicit(busy, 0, memory_order_relaxed);
            }
        }
        if (found != TALUS_CGT_QUICK_WIN) {
            return found == TALUS_CGT_QUICK_LOSS ? TALUS_CGT_QUICK_WIN
                                                 : TALUS_CGT_QUICK_UNKNOWN;
        }
    }
    return TALUS_CGT_QUICK_LOSS;
}

/* UNKNOWN if it gave up. */
static verdict search(searcher *self, const state *node, state *children, size_t depth)
{
    talus_cgt_quick_table *table = self->table;
    if (depth == DEEPEST ||
        (size_t)(self->arena_end - children) < table->game->most_children) {
        self->all->is_too_deep = self->all->is_over = true;
        self->resume_at = SIZE_MAX;
        return TALUS_CGT_QUICK_UNKNOWN;
    }
    const uint64_t before = self->nodes++;
    if (self->nodes % NODES_BETWEEN_LOOKS == 0 && look_up(self, depth)) {
        return TALUS_CGT_QUICK_UNKNOWN;
    }
    self->path[depth] = node;
    size_t count = self->all->expand(children, node, table->knowledge);
    self->children += count + 1;
    count = sift(table, children, count);
    verdict found = TALUS_CGT_QUICK_WIN;
    if (count != SIZE_MAX) {
        found = try_children(self, children, count, depth);
    }
    if (found != TALUS_CGT_QUICK_UNKNOWN) {
        remember(table, node, found, self->nodes - before);
    } else if (self->resume_at == depth) {
        found = talus_cgt_quick_recall(table, node);
        self->resume_at = SIZE_MAX;
    }
    return found;
}

static void run_member(size_t number, void *shared)
{
    stage *all = shared;
    state *arena = all->table->arenas[number];
    searcher self = {.all = all, .table = all->table, .arena_end = arena + ARENA_STATES};
    verdict found = TALUS_CGT_QUICK_UNKNOWN;
    while (found == TALUS_CGT_QUICK_UNKNOWN && !all->is_over) {
        found = search(&self, all->root, arena, 0);
    }
    if (found != TALUS_CGT_QUICK_UNKNOWN) {
        all->found = (int)found;
        all->is_over = true;
    }
    all->nodes += self.nodes;
    all->children += self.children;
}

/* Without memory it stays as it is, and forgets the cheapest proofs. */
static void grow(talus_cgt_work *work, talus_cgt_quick_table *table, uint64_t wanted)
{
    size_t count = table->bucket_count ? table->bucket_count : FIRST_BUCKETS;
    const size_t size = sizeof *table->buckets;
    if (wanted <= table->bucket_count * (uint64_t)TALUS_CGT_QUICK_WAYS) {
        return;
    }
    while (count * (uint64_t)TALUS_CGT_QUICK_WAYS < 2 * wanted && count < MOST_BUCKETS &&
           count < SIZE_MAX / 8 / size &&
           talus_cgt_work_has_room(work, 2 * count * size)) {
        count *= 2;
    }
    char *memory = count > table->bucket_count ? calloc(count + 1, size) : NULL;
    if (!memory) {
        return;
    }
    const talus_cgt_quick_bucket *old = table->buckets;
    const size_t old_count = table->bucket_count;
    table->buckets = (talus_cgt_quick_bucket *)(memory + -(uintptr_t)memory % size);
    table->bucket_count = count;
    for (size_t i = 0; i < old_count * TALUS_CGT_QUICK_WAYS; i++) {
        const talus_cgt_quick_bucket *from = &old[i / TALUS_CGT_QUICK_WAYS];
        const size_t way = i % TALUS_CGT_QUICK_WAYS;
        if (from->costs[way]) {
            talus_cgt_quick_bucket *to =
                talus_cgt_quick_bucket_of(table, from->keys[way]);
            const size_t new_way = talus_cgt_quick_claim(to, from->keys[way]);
            to->wins_from[new_way] = from->wins_from[way];
            to->loses_to[new_way] = from->loses_to[way];
            to->costs[new_way] = from->costs[way];
        }
    }
    free(table->memory);
    table->memory = memory;
    work->bytes += (count - old_count) * size;
}

/* Makes room for as many of the threads as it can, and counts them. */
static size_t equip(talus_cgt_work *work, talus_cgt_quick_table *table, size_t threads)
{
    const size_t size = ARENA_STATES * sizeof(state);
    size_t count = 0;
    for (; count < threads; count++) {
        if (!table->arenas[count] &&
            (count == 0 || talus_cgt_work_has_room(work, 8 * size))) {
            table->arenas[count] = malloc(size);
            work->bytes += count > 0 && table->arenas[count] ? size : 0;
        }
        if (!table->arenas[count]) {
            break;
        }
    }
    if (count == 0 || !table->buckets) {
        talus_cgt_work_try(work, talus_fail_memory(work->ctx, "the search"));
    }
    return count;
}

/* Runs a stage of about that many nodes, and counts them. */
static verdict run_stage(stage *all, talus_cgt_work *work, uint64_t nodes)
{
    talus_cgt_quick_table *table = all->table;
    grow(work, table, table->stored + nodes);
    const size_t threads = equip(
        work, table,
        table->stored < NODES_BEFORE_THREADS ? 1 : (size_t)talus_thread_count(work->ctx));
    if (talus_cgt_work_failed(work)) {
        return TALUS_CGT_QUICK_UNKNOWN;
    }
    all->budget = FIRST_STAGE / 2 + nodes / threads;
    /* A game may ask the calculator from any thread, which must not show progress. */
    const uint64_t next_check = work->next_check;
    work->next_check = UINT64_MAX;
    table->is_shared = threads > 1;
    if (table->is_shared) {
        talus_run_team(run_member, all, threads);
    } else {
        run_member(0, all);
    }
    table->is_shared = false;
    work->next_check = next_check;
    table->is_spoilt = talus_cgt_work_failed(work);
    table->stored += all->nodes;
    work->steps +=
        all->children * table->game->child_steps + all->nodes * table->game->node_steps;
    if (all->found == TALUS_CGT_QUICK_UNKNOWN) {
        work->depth += all->is_too_deep ? TALUS_CGT_WORK_MAX_DEPTH : 0;
        talus_cgt_work_check(work);
        work->depth -= all->is_too_deep ? TALUS_CGT_WORK_MAX_DEPTH : 0;
    }
    return (verdict)all->found;
}

bool talus_cgt_quick_search(talus_cgt *cgt, const state *root)
{
    talus_cgt_quick_table *table = cgt->quick;
    verdict found = root->score == TALUS_CGT_QUICK_LOST  ? TALUS_CGT_QUICK_LOSS
                    : root->score == TALUS_CGT_QUICK_WON ? TALUS_CGT_QUICK_WIN
                    : table->buckets ? talus_cgt_quick_recall(table, root)
                                     : TALUS_CGT_QUICK_UNKNOWN;
    for (uint64_t spent = 0;
         found == TALUS_CGT_QUICK_UNKNOWN && !talus_cgt_failed(cgt);) {
        const uint64_t nodes =
            FIRST_STAGE + (spent < LONGEST_STAGE        ? spent
                           : spent / 16 > LONGEST_STAGE ? spent / 16
                                                        : LONGEST_STAGE);
        stage all = {
            .table = table,
            .ctx = cgt->work.ctx,
            .root = root,
            .expand = table->game->expand[talus_use_avx2(cgt->work.ctx)],
        };
        found = run_stage(&all, &cgt->work, nodes);
        spent += all.nodes;
    }
    return found == TALUS_CGT_QUICK_WIN;
}

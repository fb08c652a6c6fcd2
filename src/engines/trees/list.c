/*
 * Lists games by backtracking, with no tables. Once sizes are chosen every subgame has a
 * fixed place, so a game is a chain of tasks that each fill one stretch of the nodes.
 * The order is that of rank.h.
 */
#include "base/big.h"
#include "engines/trees/count.h"
#include "engines/trees/game.h"

enum {
    LARGEST_LISTED = 64,
    GAMES_BETWEEN_POLLS = 4096
};

typedef struct task {
    enum {
        SET,     /* options with `size` nodes in all, none smaller than `smallest` */
        MEMBERS, /* `copies` more games of `size`, in falling order of rank */
        COMPARE  /* stops a member when it has caught up with the one before */
    } kind;
    size_t at;
    size_t size;
    size_t smallest;
    unsigned copies;        /* for a SET, the options that it already has */
    uint16_t *option_count; /* that a SET sets */
    const struct task *next;
} task;

typedef struct {
    talus_trees_family family;
    talus_trees_visit visit;
    void *user;
    talus_ctx *ctx;
    talus_status status;
    uint64_t made;
    /* While set, tasks return at once. Whoever made this task clears it. */
    const task *unwinding_to;
    talus_trees_node nodes[LARGEST_LISTED];
} lister;

static void run(lister *list, const task *todo);

static bool is_running(const lister *list)
{
    return !list->unwinding_to && list->status == TALUS_OK;
}

static void emit(lister *list)
{
    talus_trees_solve(list->nodes, list->family.size);
    if (list->made++ % GAMES_BETWEEN_POLLS == 0) {
        list->status = talus_poll(list->ctx);
    }
    if (list->status == TALUS_OK &&
        talus_trees_has_outcome(list->nodes, list->family.outcome)) {
        list->status = list->visit(list->nodes, list->user, list->ctx);
    }
}

static void run_game(lister *list, size_t at, size_t size, const task *next)
{
    talus_trees_node *node = &list->nodes[at];
    for (size_t left_size = 0; left_size < size && is_running(list); left_size++) {
        const task right = {
            SET, at + 1 + left_size, size - 1 - left_size, 1, 0, &node->right_count,
            next};
        const task left = {SET, at + 1, left_size, 1, 0, &node->left_count, &right};
        run(list, &left);
    }
}

static void run_set(lister *list, const task *set)
{
    const size_t total = set->size;
    const unsigned room = list->family.level - set->copies;
    if (total == 0) {
        *set->option_count = (uint16_t)set->copies;
        run(list, set->next);
        return;
    }
    *set->option_count = (uint16_t)(set->copies + 1);
    run_game(list, set->at, total, set->next);
    for (size_t size = set->smallest; room > 1 && 2 * size <= total; size++) {
        for (unsigned copies = 1; copies <= room && copies * size <= total; copies++) {
            task rest = *set;
            rest.at += copies * size;
            rest.size -= copies * size;
            rest.smallest = size + 1;
            rest.copies += copies;
            if (is_running(list) &&
                (rest.size == 0 || (rest.size > size && copies < room))) {
                const task others = {MEMBERS,    set->at + size, size, 0,
                                     copies - 1, NULL,           &rest};
                run_game(list, set->at, size, &others);
            }
        }
    }
}

static void run_members(lister *list, const task *members)
{
    if (members->copies == 0) {
        run(list, members->next);
        return;
    }
    task others = *members;
    others.at += members->size;
    others.copies--;
    const task compare = {COMPARE, members->at, members->size, 0, 0, NULL, &others};
    run_game(list, members->at, members->size, &compare);
    if (list->unwinding_to == &compare) {
        list->unwinding_to = NULL;
    }
}

static bool equals_previous(const talus_trees_node *game, size_t size)
{
    const talus_trees_node *previous = game - size;
    for (size_t i = 0; i < size; i++) {
        if (game[i].left_count != previous[i].left_count ||
            game[i].right_count != previous[i].right_count) {
            return false;
        }
    }
    return true;
}

static void run(lister *list, const task *todo)
{
    if (!todo) {
        emit(list);
    } else if (todo->kind == SET) {
        run_set(list, todo);
    } else if (todo->kind == MEMBERS) {
        run_members(list, todo);
    } else if (equals_previous(&list->nodes[todo->at], todo->size)) {
        list->unwinding_to = todo;
    } else {
        run(list, todo->next);
    }
}

talus_status talus_trees_list_length(uint64_t *count, talus_trees_family family,
                                     talus_ctx *ctx)
{
    talus_status status = talus_trees_check_family(family, ctx);
    mpz_t length;
    mpz_init(length);
    if (status == TALUS_OK && family.size <= LARGEST_LISTED) {
        status = talus_trees_count_family(length, family, ctx);
    }
    if (status == TALUS_OK &&
        (family.size > LARGEST_LISTED || mpz_cmp_d(length, TALUS_TREES_MAX_LISTED) > 0)) {
        status = talus_trees_refuse(family, "list", TALUS_TREES_MAX_LISTED, "games", ctx);
    }
    if (status == TALUS_OK) {
        *count = talus_big_get_u64(length);
    }
    mpz_clear(length);
    return status;
}

talus_status talus_trees_list(talus_trees_family family, talus_trees_visit visit,
                              void *user, talus_ctx *ctx)
{
    lister list = {.family = family, .visit = visit, .user = user, .ctx = ctx};
    list.status = talus_trees_check_family(family, ctx);
    if (list.status == TALUS_OK && family.size > LARGEST_LISTED) {
        return talus_trees_refuse(family, "list", LARGEST_LISTED, "nodes", ctx);
    }
    run_game(&list, 0, family.size, NULL);
    return list.status;
}

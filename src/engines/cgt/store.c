#include "engines/cgt/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/cgt/quick/quick.h"
#include "engines/cgt/rulesets/rulesets.h"

enum {
    MOST_SHELVED = 9999
};

static void each_dictionary(talus_cgt *cgt,
                            void (*visit)(talus_cgt_work *, talus_cgt_dictionary *))
{
    talus_cgt_dictionary *const all[] = {&cgt->forms,    &cgt->memo, &cgt->positions,
                                         &cgt->searched, &cgt->sums, &cgt->variables,
                                         &cgt->trees};
    for (size_t i = 0; i < TALUS_COUNT(all); i++) {
        visit(&cgt->work, all[i]);
    }
}

talus_status talus_cgt_new(talus_cgt **cgt, talus_ctx *ctx)
{
    talus_cgt *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "a calculator");
    }
    made->work.effort = TALUS_CGT_DEFAULT_EFFORT;
    talus_cgt_work_begin(&made->work, ctx);
    each_dictionary(made, talus_cgt_dictionary_init);
    if (talus_cgt_words_grow(&made->work, &made->stack, 1) && !talus_cgt_failed(made)) {
        talus_cgt_form_number(made, 0); /* the first form, so its handle is 0 */
    }
    talus_cgt_rulesets_install(made);
    const talus_status status = made->work.status;
    if (status == TALUS_OK) {
        *cgt = made;
    } else {
        talus_cgt_free(made);
    }
    return status;
}

void talus_cgt_free(talus_cgt *cgt)
{
    if (!cgt) {
        return;
    }
    each_dictionary(cgt, talus_cgt_dictionary_clear);
    for (size_t i = 0; i < cgt->shelf_count; i++) {
        free(cgt->shelf[i].bytes);
    }
    void *const arrays[] = {
        cgt->nodes,       cgt->stack.at,      cgt->comparisons, cgt->draft[0].at,
        cgt->draft[1].at, cgt->kept[0].at,    cgt->kept[1].at,  cgt->pending.at,
        cgt->segments,    cgt->expansions.at, cgt->subject.at,  cgt->answers.at,
        cgt->loops.at,    cgt->shelf,
    };
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        free(arrays[i]);
    }
    talus_cgt_quick_free(cgt->quick);
    talus_cgt_heap_library_free(cgt->heap_library);
    free(cgt);
}

void talus_cgt_set_effort(talus_cgt *cgt, uint64_t effort)
{
    cgt->work.effort = effort;
}

void talus_cgt_set_misere(talus_cgt *cgt, bool is_misere)
{
    cgt->is_misere = is_misere;
}

uint64_t talus_cgt_steps(const talus_cgt *cgt)
{
    return cgt->work.steps;
}

bool talus_cgt_begin(talus_cgt *cgt, const talus_cgt_game *games, size_t count,
                     talus_ctx *ctx)
{
    talus_cgt_work_begin(&cgt->work, ctx);
    cgt->stack.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (games[i] >= cgt->node_count) {
            talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                                "game %u is not from this calculator", games[i]);
        }
    }
    return !talus_cgt_failed(cgt);
}

talus_status talus_cgt_deliver(talus_cgt_game *result, const talus_cgt *cgt,
                               talus_cgt_form form)
{
    if (!talus_cgt_failed(cgt)) {
        *result = form;
    }
    return cgt->work.status;
}

uint16_t talus_cgt_shelve(talus_cgt *cgt, const void *bytes, size_t size)
{
    talus_cgt_work *work = &cgt->work;
    for (size_t i = cgt->shelf_count; i-- > 0;) {
        if (cgt->shelf[i].size == size && memcmp(cgt->shelf[i].bytes, bytes, size) == 0) {
            return (uint16_t)i;
        }
    }
    if (cgt->shelf_count == MOST_SHELVED) {
        talus_cgt_work_fail(work, TALUS_ERR_LIMIT,
                            "a calculator holds at most %d sets of rules and graphs",
                            MOST_SHELVED);
    }
    talus_cgt_shelved *shelf = talus_cgt_work_reserve(
        work, cgt->shelf, &cgt->shelf_capacity, cgt->shelf_count + 1, sizeof *shelf);
    cgt->shelf = shelf ? shelf : cgt->shelf;
    size_t capacity = 0;
    void *copy = talus_cgt_failed(cgt)
                     ? NULL
                     : talus_cgt_work_reserve(work, NULL, &capacity, size, 1);
    if (!copy) {
        return 0;
    }
    cgt->shelf[cgt->shelf_count] = (talus_cgt_shelved){memcpy(copy, bytes, size), size};
    return (uint16_t)cgt->shelf_count++;
}

talus_cgt_entry talus_cgt_enter_stack(talus_cgt *cgt, talus_cgt_dictionary *dictionary,
                                      size_t start)
{
    const size_t length = cgt->stack.count - start;
    cgt->stack.count = start;
    return talus_cgt_dictionary_enter(&cgt->work, dictionary, cgt->stack.at + start,
                                      length);
}

void talus_cgt_drop_words(talus_cgt *cgt, size_t start, size_t end)
{
    talus_cgt_words *stack = &cgt->stack;
    memmove(stack->at + start, stack->at + end, (stack->count - end) * sizeof *stack->at);
    stack->count -= end - start;
}

void talus_cgt_push_bytes(talus_cgt *cgt, const void *bytes, size_t size)
{
    talus_cgt_words *stack = &cgt->stack;
    const size_t length = (size + sizeof *stack->at - 1) / sizeof *stack->at;
    if (length > 0 && talus_cgt_words_grow(&cgt->work, stack, length)) {
        stack->at[stack->count + length - 1] = 0;
        memcpy(stack->at + stack->count, bytes, size);
        stack->count += length;
    }
}

uint32_t talus_cgt_memo(talus_cgt *cgt, talus_cgt_memo_kind kind,
                        talus_cgt_memo_function compute, uint32_t a, uint32_t b)
{
    const uint32_t key[] = {kind, a, b};
    const talus_cgt_entry entry =
        talus_cgt_dictionary_enter(&cgt->work, &cgt->memo, key, TALUS_COUNT(key));
    if (!talus_cgt_dictionary_record(&cgt->memo, entry)[TALUS_CGT_RECORD_EXTRA] &&
        talus_cgt_work_enter(&cgt->work)) {
        const uint32_t result = compute(cgt, a, b);
        talus_cgt_work_leave(&cgt->work);
        if (!talus_cgt_failed(cgt)) {
            uint32_t *record = talus_cgt_dictionary_record(&cgt->memo, entry);
            record[TALUS_CGT_RECORD_VALUE] = result;
            record[TALUS_CGT_RECORD_EXTRA] = true;
        }
    }
    return talus_cgt_dictionary_record(&cgt->memo, entry)[TALUS_CGT_RECORD_VALUE];
}

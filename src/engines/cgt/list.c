#include "engines/cgt/list.h"

#include <string.h>

#include "base/text.h"

enum {
    MOST_ITEM_WORDS = 1 << 23, /* in one list */
    HEADER_WORDS = 2 /* before an item: its size, padded to keep the alignment */
};

/* Room for the bytes and a NUL, in whole pairs of words. */
static size_t padded_words(size_t size)
{
    return (size / 8 + 1) * 2;
}

static bool append_padded(talus_cgt *cgt, talus_cgt_words *words, const void *bytes,
                          size_t size)
{
    const size_t length = padded_words(size);
    if (!talus_cgt_words_grow(&cgt->work, words, length)) {
        return false;
    }
    uint32_t *copy = words->at + words->count;
    copy[length - 2] = 0;
    copy[length - 1] = 0;
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    words->count += length;
    return true;
}

static bool check_size(talus_cgt *cgt, size_t size)
{
    if (size > TALUS_CGT_MAX_POSITION_SIZE) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT,
                            "a position is past the limit of %s bytes",
                            talus_count_format(TALUS_CGT_MAX_POSITION_SIZE).text);
    }
    return talus_cgt_work_step(&cgt->work, 1 + size / 8);
}

/* Returns where the key starts. */
static size_t push_key(talus_cgt *cgt, size_t ruleset, talus_cgt_position position)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, (uint32_t)(position.size << TALUS_CGT_RULESET_BITS | ruleset));
    talus_cgt_push_bytes(cgt, position.bytes, position.size);
    return start;
}

bool talus_cgt_list_knows_part(const talus_cgt_list *parts, talus_cgt_position position)
{
    talus_cgt *cgt = parts->cgt;
    const size_t start = push_key(cgt, parts->ruleset, position);
    const uint32_t *record = talus_cgt_dictionary_record(
        &cgt->positions,
        talus_cgt_dictionary_find(&cgt->work, &cgt->positions, cgt->stack.at + start,
                                  cgt->stack.count - start));
    cgt->stack.count = start;
    return record[TALUS_CGT_RECORD_VALUE] || record[TALUS_CGT_RECORD_EXTRA];
}

talus_cgt_term talus_cgt_position_enter(talus_cgt *cgt, size_t ruleset,
                                        talus_cgt_position position,
                                        talus_cgt_term_kind kind)
{
    const size_t start = push_key(cgt, ruleset, position);
    const talus_cgt_entry entry = talus_cgt_enter_stack(cgt, &cgt->positions, start);
    return entry ? talus_cgt_term_make(entry, kind) : 0;
}

size_t talus_cgt_position_load(talus_cgt_position *position, talus_cgt *cgt,
                               talus_cgt_term term)
{
    const uint32_t *key = talus_cgt_term_record(cgt, term) + TALUS_CGT_RECORD_KEY;
    cgt->subject.count = 0;
    append_padded(cgt, &cgt->subject, key + 1, key[0] >> TALUS_CGT_RULESET_BITS);
    *position = (talus_cgt_position){cgt->subject.at, key[0] >> TALUS_CGT_RULESET_BITS};
    return talus_cgt_term_ruleset(cgt, term);
}

talus_cgt_list talus_cgt_list_of_items(talus_cgt *cgt, size_t ruleset)
{
    cgt->answers.count = 0;
    return (talus_cgt_list){.cgt = cgt, .ruleset = ruleset};
}

talus_cgt_position talus_cgt_list_next(const talus_cgt_list *list, size_t *place)
{
    const uint32_t *item = list->cgt->answers.at + *place;
    *place += HEADER_WORDS + padded_words(item[0]);
    return (talus_cgt_position){item + HEADER_WORDS, item[0]};
}

static bool takes_parts(talus_cgt_list *list)
{
    if (!list->is_parts) {
        talus_cgt_work_fail(&list->cgt->work, TALUS_ERR_INPUT,
                            "the ruleset %s adds a part outside its `split`",
                            talus_cgt_traits_of(list->cgt, list->ruleset)->calls.name);
    }
    return !talus_cgt_failed(list->cgt);
}

static bool add_part(talus_cgt_list *list, const void *bytes, size_t size,
                     talus_cgt_term_kind kind)
{
    if (takes_parts(list) && check_size(list->cgt, size)) {
        const talus_cgt_position part = {bytes, size};
        kind =
            list->ruleset & TALUS_CGT_IMPARTIAL_VERSION ? TALUS_CGT_TERM_SYMMETRIC : kind;
        talus_cgt_push(list->cgt,
                       talus_cgt_position_enter(list->cgt, list->ruleset, part, kind));
    }
    return !talus_cgt_failed(list->cgt);
}

bool talus_cgt_list_add(talus_cgt_list *list, const void *bytes, size_t size)
{
    if (list->is_parts) {
        return add_part(list, bytes, size, TALUS_CGT_TERM_POSITION);
    }
    talus_cgt *cgt = list->cgt;
    list->is_full =
        list->count == TALUS_CGT_MAX_MOVES || cgt->answers.count > MOST_ITEM_WORDS;
    if (list->is_full || !check_size(cgt, size)) {
        return false;
    }
    talus_cgt_words_push(&cgt->work, &cgt->answers, (uint32_t)size);
    talus_cgt_words_push(&cgt->work, &cgt->answers, 0);
    if (!append_padded(cgt, &cgt->answers, bytes, size) || talus_cgt_failed(cgt)) {
        return false;
    }
    list->count++;
    return true;
}

void talus_cgt_list_add_negative(talus_cgt_list *list, const void *bytes, size_t size)
{
    add_part(list, bytes, size, TALUS_CGT_TERM_NEGATED);
}

void talus_cgt_list_add_symmetric(talus_cgt_list *list, const void *bytes, size_t size)
{
    add_part(list, bytes, size, TALUS_CGT_TERM_SYMMETRIC);
}

void talus_cgt_list_add_number(talus_cgt_list *list, int64_t numerator, unsigned exponent)
{
    talus_cgt *cgt = list->cgt;
    if (exponent > TALUS_CGT_MAX_DENOMINATOR_BITS) {
        talus_cgt_work_try(&cgt->work, talus_cgt_dyadic_refuse(cgt->work.ctx));
    } else if (takes_parts(list) && numerator != 0) {
        const talus_cgt_dyadic number = numerator * (TALUS_CGT_DYADIC_ONE >> exponent);
        talus_cgt_push(cgt, talus_cgt_term_of_form(talus_cgt_form_number(cgt, number)));
    }
}

void talus_cgt_list_add_nimber(talus_cgt_list *list, uint32_t nimber)
{
    if (takes_parts(list) && nimber != 0) {
        talus_cgt_push(list->cgt, talus_cgt_term_of_form(
                                      talus_cgt_form_simple(list->cgt, 0, 0, nimber)));
    }
}

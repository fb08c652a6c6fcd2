#include "engines/cgt/dictionary.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum {
    FIRST_SLOTS = 256,
    BLANK_WORDS = 8,
    LOOKUP_STEPS = 4,
    MOST_WORDS = 1 << 30
};

static void rehash(talus_cgt_work *work, talus_cgt_dictionary *dictionary,
                   size_t slot_count)
{
    size_t capacity = 0;
    uint64_t *slots =
        talus_cgt_work_reserve(work, NULL, &capacity, slot_count, sizeof *slots);
    if (!slots) {
        return;
    }
    memset(slots, 0, slot_count * sizeof *slots);
    for (size_t i = 0; i < dictionary->slot_count; i++) {
        const uint64_t slot = dictionary->slots[i];
        if (slot) {
            size_t place = slot >> 32 & (slot_count - 1);
            while (slots[place]) {
                place = (place + 1) & (slot_count - 1);
            }
            slots[place] = slot;
        }
    }
    free(dictionary->slots);
    work->bytes -= dictionary->slot_count * sizeof *slots;
    dictionary->slots = slots;
    dictionary->slot_count = slot_count;
}

void talus_cgt_dictionary_init(talus_cgt_work *work, talus_cgt_dictionary *dictionary)
{
    *dictionary = (talus_cgt_dictionary){0};
    for (size_t i = 0; i < BLANK_WORDS; i++) {
        talus_cgt_words_push(work, &dictionary->records, 0);
    }
    rehash(work, dictionary, FIRST_SLOTS);
}

void talus_cgt_dictionary_clear(talus_cgt_work *work, talus_cgt_dictionary *dictionary)
{
    talus_cgt_words_release(work, &dictionary->records);
    work->bytes -= dictionary->slot_count * sizeof *dictionary->slots;
    free(dictionary->slots);
}

static uint32_t hash_key(const uint32_t *key, size_t length)
{
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = ((hash << 29 | hash >> 35) ^ key[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return (uint32_t)talus_mix_bits(hash);
}

/* The slot that holds the key, or else the empty one where it belongs. */
static uint64_t *locate(const talus_cgt_dictionary *dictionary, const uint32_t *key,
                        size_t length, uint32_t hash)
{
    const size_t mask = dictionary->slot_count - 1;
    for (size_t place = hash & mask;; place = (place + 1) & mask) {
        uint64_t *slot = &dictionary->slots[place];
        if (!*slot) {
            return slot;
        }
        const uint32_t *record =
            talus_cgt_dictionary_record(dictionary, (talus_cgt_entry)*slot);
        if (*slot >> 32 == hash && record[TALUS_CGT_RECORD_LENGTH] == length &&
            memcmp(record + TALUS_CGT_RECORD_KEY, key, length * sizeof *key) == 0) {
            return slot;
        }
    }
}

talus_cgt_entry talus_cgt_dictionary_find(talus_cgt_work *work,
                                          const talus_cgt_dictionary *dictionary,
                                          const uint32_t *key, size_t length)
{
    if (!talus_cgt_work_step(work, LOOKUP_STEPS + length / 4)) {
        return 0;
    }
    return (talus_cgt_entry)*locate(dictionary, key, length, hash_key(key, length));
}

talus_cgt_entry talus_cgt_dictionary_enter(talus_cgt_work *work,
                                           talus_cgt_dictionary *dictionary,
                                           const uint32_t *key, size_t length)
{
    if (dictionary->entry_count * 2 >= dictionary->slot_count) {
        rehash(work, dictionary, dictionary->slot_count * 2);
    }
    if (!talus_cgt_work_step(work, LOOKUP_STEPS + length / 4)) {
        return 0;
    }
    const uint32_t hash = hash_key(key, length);
    uint64_t *slot = locate(dictionary, key, length, hash);
    if (*slot) {
        return (talus_cgt_entry)*slot;
    }
    talus_cgt_words *records = &dictionary->records;
    const size_t size = TALUS_CGT_RECORD_KEY + length;
    if (records->count + size >= MOST_WORDS) {
        talus_cgt_work_fail(
            work, TALUS_ERR_LIMIT,
            "the game is too large: one table has reached its 4 GB of memory");
        return 0;
    }
    if (!talus_cgt_words_grow(work, records, size)) {
        return 0;
    }
    const talus_cgt_entry entry = (talus_cgt_entry)records->count;
    uint32_t *record = records->at + entry;
    record[TALUS_CGT_RECORD_VALUE] = 0;
    record[TALUS_CGT_RECORD_EXTRA] = 0;
    record[TALUS_CGT_RECORD_LENGTH] = (uint32_t)length;
    memcpy(record + TALUS_CGT_RECORD_KEY, key, length * sizeof *key);
    records->count += size;
    dictionary->entry_count++;
    *slot = (uint64_t)hash << 32 | entry;
    return entry;
}

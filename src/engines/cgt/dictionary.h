/* A hash table from strings of words to entries that are never moved or forgotten. */
#ifndef TALUS_CGT_DICTIONARY_H
#define TALUS_CGT_DICTIONARY_H

#include "engines/cgt/work.h"

/* The place of a record in `records`, below 2^30. 0 means none. */
typedef uint32_t talus_cgt_entry;

/* The words of a record. The first two belong to the user and start as 0. */
enum {
    TALUS_CGT_RECORD_VALUE,
    TALUS_CGT_RECORD_EXTRA,
    TALUS_CGT_RECORD_LENGTH,
    TALUS_CGT_RECORD_KEY
};

typedef struct {
    talus_cgt_words records;
    uint64_t *slots; /* a hash above an entry */
    size_t slot_count;
    size_t entry_count;
} talus_cgt_dictionary;

/* Entry 0 is then a blank record, so that it can be read after a failure. */
void talus_cgt_dictionary_init(talus_cgt_work *work, talus_cgt_dictionary *dictionary);
void talus_cgt_dictionary_clear(talus_cgt_work *work, talus_cgt_dictionary *dictionary);

/* Valid until the next entry is added. */
static inline uint32_t *
talus_cgt_dictionary_record(const talus_cgt_dictionary *dictionary, talus_cgt_entry entry)
{
    return dictionary->records.at + entry;
}

talus_cgt_entry talus_cgt_dictionary_find(talus_cgt_work *work,
                                          const talus_cgt_dictionary *dictionary,
                                          const uint32_t *key, size_t length);

/* Finds the key or adds it; 0 after a failure. `key` must lie outside the dictionary. */
talus_cgt_entry talus_cgt_dictionary_enter(talus_cgt_work *work,
                                           talus_cgt_dictionary *dictionary,
                                           const uint32_t *key, size_t length);

#endif

/* The words that people use for the calls. Each list is ended by NULL. */
#ifndef TALUS_ENGINES_HILO_WORDS_H
#define TALUS_ENGINES_HILO_WORDS_H

#include <talus/hilo.h>

extern const char *const talus_hilo_higher_words[];
extern const char *const talus_hilo_lower_words[];

/* The first run of letters in `text` that is one of `words`, in any case, or NULL. */
const char *talus_hilo_find_word(const char *text, const char *const *words);

#endif

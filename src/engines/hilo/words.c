#include "engines/hilo/words.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

const char *const talus_hilo_higher_words[] = {"higher", "high", "hi", "h",
                                               "up",     "long", NULL};
const char *const talus_hilo_lower_words[] = {"lower", "low",   "lo", "l",
                                              "down",  "short", NULL};

const char *talus_hilo_find_word(const char *text, const char *const *words)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (text += strcspn(text, letters); *text; text += strcspn(text, letters)) {
        char word[16];
        const size_t length = strspn(text, letters);
        snprintf(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 0, text);
        for (size_t i = 0; words[i]; i++) {
            if (talus_text_equal_folded(word, words[i])) {
                return text;
            }
        }
        text += length;
    }
    return NULL;
}

bool talus_hilo_call_find(bool *is_higher, const char *text)
{
    const char *higher = talus_hilo_find_word(text, talus_hilo_higher_words);
    const char *lower = talus_hilo_find_word(text, talus_hilo_lower_words);
    if (!higher && !lower) {
        return false;
    }
    *is_higher = higher && (!lower || higher < lower);
    return true;
}

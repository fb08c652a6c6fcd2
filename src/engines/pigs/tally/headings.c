/* The words that people put above a column, or before a row. */
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/tally/terms.h"

#define LONGEST_WORD 16

/* Each list begins and ends with a space. A plural's "s" need not be listed. */
static const char *const vocabulary[] = {
    [TALUS_TERM_EMPTY] = " of the all grand sub whole row column inc incremental type "
                         "each per relative ",
    [TALUS_TERM_INDEX] = " roll round trial throw toss turn index id no nr game ",
    [TALUS_TERM_DIE] = " pig die dice coin black pink first second left right ",
    [TALUS_TERM_POSITION] = " position result outcome face landing landed pose code ",
    [TALUS_TERM_COUNT] = " count number num frequency frequencies freq times tally "
                         "tallies observed occurrence rolls pigs quantity amount actual ",
    [TALUS_TERM_TEAM] = " team group name player student table pair who ",
    [TALUS_TERM_SCORE] = " score point pts value worth ",
    [TALUS_TERM_TOTAL] = " total subtotal sum overall summary combined altogether "
                         "summe gesamt somme suma totaal totale ",
    [TALUS_TERM_ASIDE] = " date time timestamp period year note comment remark action "
                         "average avg mean median min max difference diff expected rank "
                         "running cumulative final height start us them low high "
                         "prediction predicted guess estimate theoretical ",
    [TALUS_TERM_SHARE] = " percent percentage pct share proportion probability "
                         "probabilities prob chance fraction ",
};

static bool lists(const char *list, const char *word, size_t length)
{
    for (const char *at = list; at[1]; at = strchr(at + 1, ' ')) {
        if (at[1] == word[0] && strncmp(at + 1, word, length) == 0 &&
            at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

static talus_term_kind look_up(const talus_pigs_rules *rules, const char *word)
{
    const size_t length = strlen(word);
    const bool may_be_plural = length > 3 && word[length - 1] == 's';
    for (size_t cut = 0; cut <= may_be_plural; cut++) {
        for (size_t kind = 0; kind < TALUS_COUNT(vocabulary); kind++) {
            if (vocabulary[kind] && lists(vocabulary[kind], word, length - cut)) {
                return (talus_term_kind)kind;
            }
        }
    }
    return strcmp(word, "class") == 0        ? TALUS_TERM_EMPTY
           : strcmp(word, rules->piece) == 0 ? TALUS_TERM_DIE
                                             : TALUS_TERM_WORD;
}

static bool is_in_word(char letter)
{
    return (unsigned char)letter > 127 || talus_is_letter(letter);
}

/* A bit for the kind of each word. A number, "first" or a lone letter is NUMBER. */
static unsigned kinds_of_words(const talus_pigs_rules *rules, const char *text)
{
    unsigned kinds = 0;
    while (*text) {
        char word[LONGEST_WORD + 1] = "";
        size_t length = 0;
        for (; is_in_word(text[length]); length++) {
            if (length < LONGEST_WORD) {
                word[length] = talus_to_lower(text[length]);
            }
        }
        if (length > 1) {
            kinds |= 1U << look_up(rules, word);
            kinds |=
                lists(" first second ", word, strlen(word)) ? 1U << TALUS_TERM_NUMBER : 0;
        } else if (length == 1 || talus_is_digit(*text)) {
            kinds |= 1U << TALUS_TERM_NUMBER;
        } else if (*text == '%') {
            kinds |= 1U << TALUS_TERM_SHARE;
        }
        text += length > 0 ? length : 1;
    }
    return kinds;
}

static bool has(unsigned kinds, talus_term_kind kind)
{
    return kinds >> kind & 1U;
}

/* "Whole class", or a pivot table's subtotal: "Red Total", "Period 1 Total". */
static bool names_total(const char *text, const char *key, unsigned kinds)
{
    const char *last = strrchr(text, ' ');
    return lists(" wholeclass allteams allgroups ", key, strlen(key)) ||
           (last && talus_text_equal_folded(last, " total") &&
            !has(kinds, TALUS_TERM_SCORE) &&
            (has(kinds, TALUS_TERM_WORD) || has(kinds, TALUS_TERM_NUMBER)));
}

talus_term_kind talus_term_heading(const talus_pigs_rules *rules, const char *text)
{
    const talus_pigs_key key = talus_pigs_key_of(text);
    if (strcmp(text, "#") == 0 || strcmp(key.text, "rollnumber") == 0) {
        return TALUS_TERM_INDEX;
    }
    if (strcmp(key.text, "ourscore") == 0 || strcmp(key.text, "theirscore") == 0) {
        return TALUS_TERM_ASIDE;
    }
    const unsigned kinds = kinds_of_words(rules, text);
    const bool numbered = has(kinds, TALUS_TERM_NUMBER);
    /* "Black %" is a share, but "100% Pork" is a team. */
    if (has(kinds, TALUS_TERM_SHARE) && !talus_is_digit(*text)) {
        return TALUS_TERM_SHARE;
    }
    if (names_total(text, key.text, kinds)) {
        return TALUS_TERM_TOTAL;
    }
    if (has(kinds, TALUS_TERM_WORD) || kinds < 1U << TALUS_TERM_INDEX) {
        return TALUS_TERM_WORD;
    }
    if (has(kinds, TALUS_TERM_TOTAL) && has(kinds, TALUS_TERM_SCORE)) {
        return TALUS_TERM_ASIDE;
    }
    if (numbered && !has(kinds, TALUS_TERM_TOTAL)) {
        return has(kinds, TALUS_TERM_DIE) ? TALUS_TERM_DIE : TALUS_TERM_WORD;
    }
    talus_term_kind kind = TALUS_TERM_SHARE;
    while (!has(kinds, kind)) {
        kind--;
    }
    return kind;
}

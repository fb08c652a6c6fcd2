/* The words that people put above a column, or before a row: the weakest evidence. */
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/tally/terms.h"

/* Each list begins and ends with a space. A plural's "s" need not be listed. */
static const char *const vocabulary[] = {
    [TERM_EMPTY] = " of the all grand sub whole row column inc incremental type "
                   "each per relative class ",
    [TERM_INDEX] = " roll round trial throw toss turn index id no nr game ",
    [TERM_DIE] = " pig die dice coin black pink first second left right ",
    [TERM_POSITION] = " position result outcome face landing landed pose code ",
    [TERM_COUNT] = " count number num frequency frequencies freq times tally "
                   "tallies observed occurrence rolls pigs quantity amount actual ",
    [TERM_TEAM] = " team group name player student table pair who ",
    [TERM_SCORE] = " score point pts value worth ",
    [TERM_TOTAL] = " total subtotal sum overall summary combined altogether "
                   "summe gesamt somme suma totaal totale ",
    [TERM_ASIDE] =
        " date time timestamp period year note comment remark action "
        "average avg mean median range stdev difference diff rank running cumulative "
        "final height start hold held pass bank banked stop ",
    [TERM_SHARE] = " percent percentage pct share proportion probability "
                   "probabilities prob chance fraction ",
    [TERM_GUESS] =
        " prediction predicted guess guesses guessed estimate expected theoretical "
        "published hypothesis forecast sch\xC3\xA4tzung vermutung vorhersage erwartet "
        "predicci\xC3\xB3n estimaci\xC3\xB3n pr\xC3\xA9vision pr\xC3\xA9"
        "diction ",
};

static bool lists(const char *list, const char *word, size_t length)
{
    for (const char *at = list; at[1]; at = strchr(at + 1, ' ')) {
        size_t same = 0;
        while (same < length && at[1 + same] == talus_to_lower(word[same])) {
            same++;
        }
        if (same == length && at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while ((unsigned char)text[length] > 127 || talus_is_letter(text[length])) {
        length++;
    }
    return length;
}

bool talus_pigs_is_among(const char *text, const char *list)
{
    const size_t length = word_length(text);
    return !text[length + strspn(text + length, " :.")] && lists(list, text, length);
}

bool talus_pigs_has_word(const char *text, const char *list)
{
    while (*text && !lists(list, text, word_length(text))) {
        text += word_length(text) + !word_length(text);
    }
    return *text;
}

bool talus_pigs_names_team(const talus_pigs_term *term)
{
    const char *text = term->text;
    const size_t length = word_length(text);
    const bool is_numbered = text[length] && strlen(text + length) <= 3;
    return (length == 1 && !text[1] && strchr("ABCD", *text)) ||
           talus_pigs_is_among(text, " us them ") ||
           talus_pigs_has_word(text, " red blue green yellow gold orange purple ") ||
           (lists(" team ", text, length) && term->kind == TERM_WORD) ||
           (is_numbered &&
            lists(" team group table pair period class player pig die ", text, length));
}

static talus_pigs_term_kind look_up(const talus_pigs_rules *rules, const char *word,
                                    size_t length)
{
    const bool may_be_plural = length > 3 && talus_to_lower(word[length - 1]) == 's';
    for (size_t cut = 0; cut <= may_be_plural; cut++) {
        for (size_t kind = 0; kind < TALUS_COUNT(vocabulary); kind++) {
            if (vocabulary[kind] && lists(vocabulary[kind], word, length - cut)) {
                return (talus_pigs_term_kind)kind;
            }
        }
    }
    return length == strlen(rules->piece) &&
                   strncmp(word + 1, rules->piece + 1, length - 1) == 0
               ? TERM_DIE
               : TERM_WORD;
}

static bool has(unsigned kinds, talus_pigs_term_kind kind)
{
    return kinds >> kind & 1U;
}

talus_pigs_term_kind talus_pigs_heading(const talus_pigs_rules *rules, const char *text)
{
    /* A bit for the kind of each word. A number, "first" or a lone letter is NUMBER. */
    unsigned kinds = 0;
    for (const char *at = text; *at; at += word_length(at) + !word_length(at)) {
        const size_t length = word_length(at);
        kinds |= length > 1 ? 1U << look_up(rules, at, length)
                            : (unsigned)(*at == '%') << TERM_SHARE;
        kinds |= (unsigned)(length == 1 || talus_is_digit(*at) ||
                            lists(" first second ", at, length))
                 << TERM_NUMBER;
    }
    const talus_pigs_key key = talus_pigs_key_of(text);
    const char *last = strrchr(text, ' ');
    if (strcmp(text, "#") == 0 ||
        talus_pigs_is_among(key.text, " rollnumber turnnumber ")) {
        return TERM_INDEX;
    }
    if ((talus_pigs_has_word(text, " think thought ") &&
         talus_pigs_has_word(text, " i we ")) ||
        talus_pigs_is_among(
            key.text,
            " call called mycall ourcall yourcall mybet ourbet mypick ourpick ")) {
        return TERM_GUESS;
    }
    if (talus_pigs_is_among(key.text, " finalcount finalcounts finaltally ")) {
        return TERM_COUNT;
    }
    /* "Black %" is a share, but "100% Pork" is a team. */
    if (has(kinds, TERM_GUESS) || (has(kinds, TERM_SHARE) && !talus_is_digit(*text))) {
        return has(kinds, TERM_GUESS) ? TERM_GUESS : TERM_SHARE;
    }
    if ((has(kinds, TERM_TOTAL) && has(kinds, TERM_SCORE)) ||
        talus_pigs_is_among(key.text, " ourscore theirscore ")) {
        return TERM_ASIDE;
    }
    /* Or a pivot table's subtotal: "Red Total", "Period 1 Total". */
    if (talus_pigs_is_among(key.text, " wholeclass allteams allgroups ") ||
        (last && talus_text_equal_folded(last, " total") &&
         (has(kinds, TERM_WORD) || has(kinds, TERM_NUMBER)))) {
        return TERM_TOTAL;
    }
    if (has(kinds, TERM_WORD) || kinds < 1U << TERM_INDEX) {
        return TERM_WORD;
    }
    if (has(kinds, TERM_NUMBER) && !has(kinds, TERM_TOTAL)) {
        return has(kinds, TERM_DIE) ? TERM_DIE : TERM_WORD;
    }
    talus_pigs_term_kind kind = TERM_SHARE;
    while (!has(kinds, kind)) {
        kind--;
    }
    return kind;
}

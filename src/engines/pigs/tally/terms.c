#include "engines/pigs/tally/terms.h"

#include <stdio.h>
#include <string.h>

#include "base/letters.h"

#define LONGEST_LABEL 160

static uint8_t index_of(const talus_pigs_rules *rules, talus_pigs_outcome outcome)
{
    const size_t index = talus_pigs_outcome_index(rules, outcome);
    return index < rules->outcome_count ? (uint8_t)index : TALUS_TERM_NONE;
}

static uint8_t score_outcome(const talus_pigs_rules *rules, double points)
{
    if (points < 0 || points > TALUS_PIGS_MAX_POINTS || points != (unsigned)points) {
        return TALUS_TERM_NONE;
    }
    const talus_pigs_effect effect = points > 0 ? TALUS_PIGS_SCORE : TALUS_PIGS_BUST;
    return index_of(rules, (talus_pigs_outcome){effect, (unsigned)points});
}

static bool is_blank_face(const talus_pigs_face *face)
{
    return face->value.effect == TALUS_PIGS_SCORE && face->value.points == 0;
}

/* What a roll does that shows `face` once, and blank faces on the other dice. */
static uint8_t single_outcome(const talus_pigs_rules *rules, size_t face)
{
    if (rules->dice == 1 || rules->faces[face].together) {
        return (uint8_t)talus_pigs_alike_outcome(rules, face);
    }
    size_t blank = 0;
    while (blank < rules->face_count && !is_blank_face(&rules->faces[blank])) {
        blank++;
    }
    if (blank == rules->face_count || is_blank_face(&rules->faces[face])) {
        return TALUS_TERM_NONE;
    }
    size_t faces[TALUS_PIGS_MAX_DICE] = {face};
    for (size_t die = 1; die < rules->dice; die++) {
        faces[die] = blank;
    }
    return index_of(rules, talus_pigs_rules_outcome(rules, faces));
}

static uint8_t find_face(const talus_pigs_rules *rules, const char *key)
{
    const talus_pigs_name *name = talus_pigs_find_name(rules, key);
    return name && !name->is_roll ? name->roll.faces[0] : TALUS_TERM_NONE;
}

static bool read_number(talus_term *term, const talus_pigs_rules *rules,
                        const talus_sheet *sheet)
{
    const size_t strokes = strspn(term->text, "|/ ");
    if (term->text[strokes] == '\0') {
        for (size_t i = 0; i < strokes; i++) {
            term->number += term->text[i] != ' ';
        }
        return true;
    }
    if (!talus_table_number(&term->number, sheet, term->text)) {
        return false;
    }
    if (term->number < -99 || term->number > TALUS_PIGS_MAX_POINTS ||
        term->number != (int)term->number || strchr(term->text, '%')) {
        return true;
    }
    char code[16];
    snprintf(code, sizeof code, "%d", (int)term->number);
    term->face = find_face(rules, code);
    term->outcome = term->number < 0 && term->face != TALUS_TERM_NONE
                        ? single_outcome(rules, term->face)
                        : score_outcome(rules, term->number);
    return true;
}

static bool is_one_of(const char *key, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* "Double Razorback" or "S.Razor". In "d razor" the d is a face of its own. */
static uint8_t prefixed_outcome(const talus_pigs_rules *rules, const char *text,
                                const char *key)
{
    static const char *const prefixes[] = {"single", "double", "dbl", "s", "d"};
    for (size_t i = 0; i < TALUS_COUNT(prefixes) && text[0] && text[1] != ' '; i++) {
        const size_t length = strlen(prefixes[i]);
        if (strncmp(key, prefixes[i], length) != 0 || strlen(key + length) < 2) {
            continue;
        }
        const uint8_t face = find_face(rules, key + length);
        if (face != TALUS_TERM_NONE) {
            return key[0] == 's' ? single_outcome(rules, face)
                                 : (uint8_t)talus_pigs_alike_outcome(rules, face);
        }
    }
    return TALUS_TERM_NONE;
}

static bool is_word_or_plural(const char *key, const char *word)
{
    const size_t length = strlen(word);
    return strncmp(key, word, length) == 0 &&
           (!key[length] || strcmp(key + length, "s") == 0);
}

static uint8_t named_outcome(const talus_pigs_rules *rules, const char *text,
                             const char *key)
{
    static const char *const units[] = {"point", "points", "pt", "pts"};
    if (is_word_or_plural(key, "bust") ||
        is_word_or_plural(key, talus_pigs_key_of(rules->bust_title).text)) {
        return score_outcome(rules, 0);
    }
    if (is_word_or_plural(key, "reroll")) {
        return index_of(rules, (talus_pigs_outcome){.effect = TALUS_PIGS_REROLL});
    }
    if (strcmp(key, "loseeverything") == 0) {
        return index_of(rules,
                        (talus_pigs_outcome){.effect = TALUS_PIGS_LOSE_EVERYTHING});
    }
    const size_t digits = talus_leading_digits(key);
    if (digits == 0 || !is_one_of(key + digits, units, TALUS_COUNT(units))) {
        return prefixed_outcome(rules, text, key);
    }
    double points = 0;
    for (size_t i = 0; i < digits; i++) {
        points = 10 * points + (key[i] - '0');
    }
    return score_outcome(rules, points);
}

static bool read_name(talus_term *term, const talus_pigs_rules *rules, const char *text)
{
    static const char *const mixed[] = {"othervalue",  "othervalues", "otherscore",
                                        "various",     "mixed",       "mixedcombo",
                                        "mixedcombos", "combo"};
    const talus_pigs_key key = talus_pigs_key_of(text);
    const talus_pigs_name *name = talus_pigs_find_name(rules, key.text);
    if (name && !name->is_roll) {
        term->kind = TALUS_TERM_FACE;
        term->face = name->roll.faces[0];
        term->outcome = single_outcome(rules, term->face);
        return true;
    }
    if (is_one_of(key.text, mixed, TALUS_COUNT(mixed))) {
        term->kind = TALUS_TERM_MIXED;
        return true;
    }
    if (name) {
        term->outcome = index_of(rules, talus_pigs_roll_outcome(rules, name->roll));
    } else if (key.text[0]) {
        term->outcome = named_outcome(rules, text, key.text);
    }
    term->kind = TALUS_TERM_OUTCOME;
    return term->outcome != TALUS_TERM_NONE;
}

/* "Dot + Razorback" or "dot/razorback" */
static bool read_roll(talus_term *term, const talus_pigs_rules *rules, const char *text)
{
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    for (size_t die = 0; die < rules->dice; die++) {
        const size_t length = strcspn(text, "+/&,");
        const bool is_last = die + 1 == rules->dice;
        if (is_last != (text[length] == '\0')) {
            return false;
        }
        char part[LONGEST_LABEL + 1];
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        faces[die] = find_face(rules, talus_pigs_key_of(part).text);
        if (faces[die] == TALUS_TERM_NONE) {
            return false;
        }
        text += length + !is_last;
    }
    term->kind = TALUS_TERM_ROLL;
    term->roll = talus_pigs_roll_of(rules, faces);
    term->outcome = index_of(rules, talus_pigs_rules_outcome(rules, faces));
    return true;
}

/* "3. Razorback (5 points)" */
static bool read_decorated_name(talus_term *term, const talus_pigs_rules *rules,
                                const char *text)
{
    const size_t digits = talus_leading_digits(text);
    const char *start = digits > 0 && text[digits] == '.' ? text + digits + 1 : text;
    const char *bracket = text[strlen(text) - 1] == ')' ? strrchr(start, '(') : NULL;
    if (start == text && !bracket) {
        return false;
    }
    char bare[LONGEST_LABEL + 1];
    snprintf(bare, sizeof bare, "%.*s", bracket ? (int)(bracket - start) : LONGEST_LABEL,
             start);
    return bare[strspn(bare, TALUS_DIGITS " ")] && read_name(term, rules, bare);
}

/* The length of the word at `text`, if it is one that only asks for a count; else 0. */
static size_t asking_word(const char *text)
{
    static const char *const words[] = {"sum",  "count",  "number", "#",   "of",
                                        "how",  "many",   "times",  "did", "you",
                                        "roll", "rolled", "get"};
    const size_t length = strcspn(text, " _?");
    char word[8] = "";
    for (size_t i = 0; i < length && length < sizeof word; i++) {
        word[i] = talus_to_lower(text[i]);
    }
    return is_one_of(word, words, TALUS_COUNT(words)) ? length : 0;
}

/* As a form or a pivot table heads a count: "Sum of Dot", "dot_count", "Chart I [Dot]".
 */
static bool read_asked_name(talus_term *term, const talus_pigs_rules *rules,
                            const talus_sheet *sheet)
{
    const char *text = term->text;
    const char *bracket = text[strlen(text) - 1] == ']' ? strrchr(text, '[') : NULL;
    char bare[LONGEST_LABEL + 1] = "";
    size_t length = 0;
    for (const char *at = bracket ? bracket : text; *at;) {
        const size_t skipped = at == text || strchr(" _", at[-1]) ? asking_word(at) : 0;
        if (skipped == 0) {
            bare[length++] = *at++;
        }
        at += skipped;
    }
    /* Among spaces, "Count Dot" is two cells; and "Sum of all" is a total. */
    return sheet->separator != ' ' && length < strlen(text) &&
           strlen(talus_pigs_key_of(bare).text) > 2 &&
           talus_term_heading(rules, text) == TALUS_TERM_WORD &&
           read_name(term, rules, bare);
}

talus_term talus_term_read(const talus_pigs_rules *rules, const talus_sheet *sheet,
                           const char *text)
{
    /* A spreadsheet's mark for text that is not a formula. */
    text += text[0] == '\'' && text[1] && strchr("=+-@", text[1]);
    talus_term term = {.text = text, .face = TALUS_TERM_NONE, .outcome = TALUS_TERM_NONE};
    if (!*text) {
        term.kind = TALUS_TERM_EMPTY;
    } else if (read_number(&term, rules, sheet)) {
        term.kind = TALUS_TERM_NUMBER;
    } else if (*text == '=') {
        term.kind = TALUS_TERM_FORMULA;
    } else if (strlen(text) > LONGEST_LABEL) {
        term.kind = TALUS_TERM_WORD;
    } else if (strchr(text, '%') ||
               !((rules->dice > 1 && read_roll(&term, rules, text)) ||
                 read_name(&term, rules, text) ||
                 read_decorated_name(&term, rules, text) ||
                 read_asked_name(&term, rules, sheet))) {
        term.kind = (uint8_t)talus_term_heading(rules, text);
    }
    return term;
}

bool talus_term_names_final_scores(const char *text)
{
    return strstr(talus_pigs_key_of(text).text, "finalscore") != NULL;
}

bool talus_term_may_be_team(const talus_term *term)
{
    static const char *const names[] = {"us", "them", "max", "min", "chance"};
    return talus_term_is_heading(term) &&
           is_one_of(talus_pigs_key_of(term->text).text, names, TALUS_COUNT(names));
}

bool talus_term_is_marks(const talus_term *term)
{
    return term->kind == TALUS_TERM_NUMBER && strchr("|/xXIl", term->text[0]);
}

bool talus_term_is_slip(const talus_term *term, const talus_pigs_rules *rules)
{
    bool is_close = false;
    if (term->kind == TALUS_TERM_WORD) {
        talus_pigs_nearest_name(&is_close, rules, term->text);
    }
    return is_close;
}

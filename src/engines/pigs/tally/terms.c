#include "engines/pigs/tally/terms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

#define LONGEST_LABEL 160

static uint8_t index_of(const talus_pigs_rules *rules, talus_pigs_outcome outcome)
{
    const size_t index = talus_pigs_outcome_index(rules, outcome);
    return index < rules->outcome_count ? (uint8_t)index : TERM_NONE;
}

static uint8_t score_outcome(const talus_pigs_rules *rules, double points)
{
    const talus_pigs_effect effect = points > 0 ? TALUS_PIGS_SCORE : TALUS_PIGS_BUST;
    return points < 0 || points > TALUS_PIGS_MAX_POINTS
               ? TERM_NONE
               : index_of(rules, (talus_pigs_outcome){effect, (unsigned)points});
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
    const size_t faces[TALUS_PIGS_MAX_DICE] = {face,  blank, blank, blank,
                                               blank, blank, blank, blank};
    return blank == rules->face_count || is_blank_face(&rules->faces[face])
               ? TERM_NONE
               : index_of(rules, talus_pigs_rules_outcome(rules, faces));
}

/* The key of what the user said it means, or else of the side of a pig that it describes.
 */
static talus_pigs_key translate(const talus_pigs_lexicon *lexicon, const char *text)
{
    const talus_pigs_key key = talus_pigs_key_of(text);
    for (size_t i = 0; *key.text && i < lexicon->alias_count; i++) {
        if (strcmp(key.text, lexicon->aliases[i].key.text) == 0) {
            return talus_pigs_key_of(lexicon->aliases[i].meaning);
        }
    }
    static const char *const plurals[][3] = {{"1", "1s", "ones"},   {"2", "2s", "twos"},
                                             {"3", "3s", "threes"}, {"4", "4s", "fours"},
                                             {"5", "5s", "fives"},  {"6", "6s", "sixes"}};
    for (size_t i = 0; lexicon->rules->dice == 1 && i < TALUS_COUNT(plurals); i++) {
        if ((talus_text_equal_folded(text, plurals[i][1]) ||
             talus_text_equal_folded(text, plurals[i][2])) &&
            !talus_pigs_find_name(lexicon->rules, key.text)) {
            return talus_pigs_key_of(plurals[i][0]);
        }
    }
    static const char *const sides[] = {
        [false] = " dotsider blackdot blackdotside blackdotup sidewithblackdot "
                  "sidewithadot sideblackdot ",
        [true] = " nodotsider pinksider pinkup pinksideup sidepink clearside blankside "
                 "clearnodotside "
                 "sidepinknodot pinknodot nodotpink "};
    const bool is_plain = talus_pigs_is_among(key.text, sides[true]);
    return is_plain || talus_pigs_is_among(key.text, sides[false])
               ? talus_pigs_key_of(is_plain ? "nodot" : "dot")
               : key;
}

static uint8_t find_face(const talus_pigs_lexicon *lexicon, const char *text)
{
    const talus_pigs_name *name =
        talus_pigs_find_name(lexicon->rules, translate(lexicon, text).text);
    return name && !name->is_roll ? name->roll.faces[0] : TERM_NONE;
}

/* "30/100", but not "3/4", which is as likely a date, or a pair of codes. */
static bool read_fraction(double *number, const char *text)
{
    const size_t above = talus_leading_digits(text);
    const size_t below = text[above] == '/' ? talus_leading_digits(text + above + 1) : 0;
    if (above == 0 || above > below || below < 2 || below > 7 ||
        text[above + 1 + below] || text[above + 1] == '0') {
        return false;
    }
    *number = (double)strtol(text, NULL, 10) / (double)strtol(text + above + 1, NULL, 10);
    return true;
}

static bool read_number(talus_pigs_term *term, const talus_pigs_lexicon *lexicon)
{
    const size_t strokes = strspn(term->text, "|/ ");
    for (size_t i = 0; !term->text[strokes] && i < strokes; i++) {
        term->number += term->text[i] != ' ';
    }
    if (!term->text[strokes] || read_fraction(&term->number, term->text)) {
        return true;
    }
    if (!talus_table_number(&term->number, lexicon->sheet, term->text)) {
        return false;
    }
    if (term->number >= -99 && term->number <= TALUS_PIGS_MAX_POINTS &&
        term->number == (int)term->number && !strchr(term->text, '%')) {
        char code[16];
        snprintf(code, sizeof code, "%d", (int)term->number);
        term->face = find_face(lexicon, code);
        term->outcome = term->number < 0 && term->face != TERM_NONE
                            ? single_outcome(lexicon->rules, term->face)
                            : score_outcome(lexicon->rules, term->number);
    }
    return true;
}

/* "Pig Out", "5 points", "Double Razorback" or "S.Razor". In "d razor" the d is a face.
 */
static uint8_t named_outcome(const talus_pigs_lexicon *lexicon, const char *text,
                             const char *key)
{
    static const char *const prefixes[] = {"single", "double", "dbl", "s", "d"};
    const talus_pigs_rules *rules = lexicon->rules;
    const talus_pigs_key bust = talus_pigs_key_of(rules->bust_title);
    const size_t digits = talus_leading_digits(key);
    if (talus_pigs_is_among(key, " bust busts ") ||
        (strncmp(key, bust.text, strlen(bust.text)) == 0 &&
         strstr("s", key + strlen(bust.text)))) {
        return score_outcome(rules, 0);
    }
    if (talus_pigs_is_among(key, " reroll rerolls loseeverything ")) {
        return index_of(rules, (talus_pigs_outcome){
                                   .effect = *key == 'r' ? TALUS_PIGS_REROLL
                                                         : TALUS_PIGS_LOSE_EVERYTHING});
    }
    if (digits > 0 && digits < 6 &&
        talus_pigs_is_among(key + digits, " point points pt pts ")) {
        return score_outcome(rules, (double)strtol(key, NULL, 10));
    }
    for (size_t i = 0; i < TALUS_COUNT(prefixes) && text[1] != ' '; i++) {
        const size_t length = strlen(prefixes[i]);
        const uint8_t face =
            strncmp(key, prefixes[i], length) == 0 && strlen(key + length) > 1
                ? find_face(lexicon, key + length)
                : TERM_NONE;
        if (face != TERM_NONE) {
            return key[0] == 's' ? single_outcome(rules, face)
                                 : (uint8_t)talus_pigs_alike_outcome(rules, face);
        }
    }
    return TERM_NONE;
}

static bool read_name(talus_pigs_term *term, const talus_pigs_lexicon *lexicon,
                      const char *text)
{
    const talus_pigs_rules *rules = lexicon->rules;
    const talus_pigs_key key = translate(lexicon, text);
    const talus_pigs_name *name = talus_pigs_find_name(rules, key.text);
    term->kind = TERM_OUTCOME;
    if (name && !name->is_roll) {
        term->kind = TERM_FACE;
        term->face = name->roll.faces[0];
        term->outcome = single_outcome(rules, term->face);
    } else if (talus_pigs_is_among(key.text, " othervalue othervalues otherscore various "
                                             "mixed mixedcombo mixedcombos combo ")) {
        term->kind = TERM_MIXED;
    } else if (key.text[0]) {
        term->outcome = name ? index_of(rules, talus_pigs_roll_outcome(rules, name->roll))
                             : named_outcome(lexicon, text, key.text);
    }
    return term->kind != TERM_OUTCOME || term->outcome != TERM_NONE;
}

/* "Dot + Razorback", "dot/razorback" or, in a cell of its own, "Dot and Razorback". */
static bool read_roll(talus_pigs_term *term, const talus_pigs_lexicon *lexicon,
                      const char *text, const char *marks)
{
    const talus_pigs_rules *rules = lexicon->rules;
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    for (size_t die = 0; die < rules->dice; die++) {
        const bool is_last = die + 1 == rules->dice;
        size_t length = strlen(text);
        /* The longest name first, as "dot side dot" begins with "dot" too. */
        for (faces[die] = TERM_NONE; length > 0 && faces[die] == TERM_NONE; length--) {
            if (length <= strcspn(text, "+/&,") &&
                (is_last ? !text[length] : text[length] && strchr(marks, text[length]))) {
                char part[LONGEST_LABEL + 1];
                snprintf(part, sizeof part, "%.*s", (int)length, text);
                faces[die] = find_face(lexicon, part);
            }
        }
        if (faces[die] == TERM_NONE) {
            return false;
        }
        text += length + 1;
        text += is_last ? 0 : strspn(text, "+/&,- ");
        text += strncmp(text, "and ", 4) == 0 ? 4 : 0;
    }
    term->kind = TERM_ROLL;
    term->roll = talus_pigs_roll_of(rules, faces);
    term->outcome = index_of(rules, talus_pigs_rules_outcome(rules, faces));
    return true;
}

/* "3. Razorback (5 points)", or "j (Leaning Jowler)". */
static bool read_decorated_name(talus_pigs_term *term, const talus_pigs_lexicon *lexicon,
                                const char *text)
{
    const size_t digits = talus_leading_digits(text);
    const char *start = digits > 0 && text[digits] == '.' ? text + digits + 1 : text;
    const char *bracket = text[strlen(text) - 1] == ')' ? strchr(start, '(') : NULL;
    char bare[LONGEST_LABEL + 1];
    snprintf(bare, sizeof bare, "%.*s", bracket ? (int)(bracket - start) : LONGEST_LABEL,
             start);
    return ((start != text || bracket) && bare[strspn(bare, TALUS_DIGITS " ")] &&
            strlen(bare) > 2 && read_name(term, lexicon, bare)) ||
           (bracket && !talus_is_digit(bracket[1]) && strlen(bracket) > 4 &&
            talus_pigs_heading(lexicon->rules, bare) == TERM_WORD &&
            read_name(term, lexicon, bracket) && term->kind == TERM_FACE);
}

/* As a form or a pivot table heads a count: "Sum of Dot", "dot_count", "Chart I [Dot]".
 */
static bool read_asked_name(talus_pigs_term *term, const talus_pigs_lexicon *lexicon,
                            const char *text)
{
    const char *bracket = text[strlen(text) - 1] == ']' ? strrchr(text, '[') : NULL;
    char bare[LONGEST_LABEL + 1] = "";
    size_t length = 0;
    for (const char *at = bracket ? bracket : text; *at; at += strspn(at, " _?")) {
        const size_t word = strcspn(at, " _?");
        memcpy(bare + length, at, word);
        bare[length + word] = '\0';
        length += talus_pigs_is_among(
                      bare + length,
                      " sum count number of how many times did you roll rolled get ")
                      ? 0
                      : word;
        bare[length] = '\0';
        at += word;
    }
    /* "Sum of all" is a total. */
    return length > 2 && length < strlen(text) &&
           talus_pigs_heading(lexicon->rules, text) == TERM_WORD &&
           read_name(term, lexicon, bare);
}

talus_pigs_term talus_pigs_term_read(const talus_pigs_lexicon *lexicon, const char *text)
{
    /* A spreadsheet's mark for text that is not a formula. */
    text += text[0] == '\'' && text[1] && strchr("=+-@", text[1]);
    const talus_pigs_term blank = {.text = text, .face = TERM_NONE, .outcome = TERM_NONE};
    talus_pigs_term term = blank;
    /* Among spaces, "Count Dot" and "dot snouter" are two cells each. */
    const bool is_whole_cell = lexicon->sheet->separator != ' ';
    const bool has_dice = lexicon->rules->dice > 1;
    if (!*text || read_number(&term, lexicon) || *text == '=' ||
        strlen(text) > LONGEST_LABEL) {
        term.kind = !*text                                             ? TERM_EMPTY
                    : *text == '='                                     ? TERM_FORMULA
                    : strlen(text) > LONGEST_LABEL && term.number == 0 ? TERM_WORD
                                                                       : TERM_NUMBER;
    } else if (strchr(text, '%') || !((has_dice && strpbrk(text, "+/&,") &&
                                       read_roll(&term, lexicon, text, "+/&,")) ||
                                      read_name(&term, lexicon, text) ||
                                      read_decorated_name(&term, lexicon, text) ||
                                      (is_whole_cell && strpbrk(text, " _[-") &&
                                       (read_asked_name(&term, lexicon, text) ||
                                        (has_dice && !strpbrk(text, TALUS_DIGITS) &&
                                         read_roll(&term, lexicon, text, " -")))))) {
        term = blank;
        term.kind = (uint8_t)talus_pigs_heading(lexicon->rules, text);
        /* These name a pig or a team as often as its side with no dot. */
        term.face = talus_pigs_is_among(text, " pink blank plain clear ")
                        ? find_face(lexicon, "nodot")
                        : term.face;
    }
    return term;
}

bool talus_pigs_is_marks(const talus_pigs_term *term)
{
    return term->kind == TERM_NUMBER && strchr("|/xXIl", term->text[0]);
}

bool talus_pigs_is_slip(const talus_pigs_term *term, const talus_pigs_rules *rules)
{
    bool is_close = false;
    if (term->kind == TERM_WORD) {
        talus_pigs_nearest_name(&is_close, rules, term->text);
    }
    return is_close;
}

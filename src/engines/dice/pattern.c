#include "engines/dice/pattern.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/rule_entries.h"

#define MOST_POINTS 100000
#define MOST_LETTERS 6 /* every order of them is tried */

talus_status talus_dice_read_whole(int32_t *whole, const char *what, const char *text,
                                   int32_t low, int32_t high, talus_ctx *ctx)
{
    double number = 0;
    if (!talus_pigs_read_number(&number, text) || number < low || number > high ||
        number != floor(number)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s must be a whole number from %s%s to %s, not \"%.40s\"",
                          what, low < 0 ? "-" : "",
                          talus_count_format((uint64_t)(low < 0 ? -low : low)).text,
                          talus_count_format((uint64_t)high).text, text);
    }
    *whole = (int32_t)number;
    return TALUS_OK;
}

/* What follows `start` in `text`, in any letter case; NULL if it starts otherwise. */
static char *after(char *text, const char *start)
{
    for (; *start; start++, text++) {
        if (talus_to_lower(*text) != *start) {
            return NULL;
        }
    }
    return text;
}

static talus_status add_die(talus_dice_pattern *pattern, const talus_pigs_rules *die,
                            const char *word, talus_ctx *ctx)
{
    const bool is_letter = talus_is_letter(word[0]) && !word[1] &&
                           !talus_pigs_find_name(die, talus_pigs_key_of(word).text);
    if (!is_letter) {
        size_t face = 0;
        TALUS_TRY(talus_pigs_rules_face(&face, die, word, ctx));
        pattern->face_counts[face]++;
        return TALUS_OK;
    }
    unsigned letter = 0;
    while (letter < pattern->letter_count &&
           pattern->letters[letter] != talus_to_lower(word[0])) {
        letter++;
    }
    pattern->letter_count += letter == pattern->letter_count;
    pattern->letters[letter] = talus_to_lower(word[0]);
    pattern->letter_counts[letter]++;
    return TALUS_OK;
}

/* "111" or "aab", unless that is a face's name, is a die for each of its letters. */
static bool is_run_together(const char *text, const talus_pigs_rules *die, unsigned dice)
{
    const size_t length = strlen(text);
    const bool has_signs =
        strspn(text, "123456789") == length || strspn(text, "abcdef") == length;
    return length > 1 && length <= dice && has_signs && die->face_count < 10 &&
           !talus_pigs_find_name(die, talus_pigs_key_of(text).text);
}

static talus_status read_dice(talus_dice_pattern *pattern, const talus_pigs_rules *die,
                              unsigned dice, char *text, talus_ctx *ctx)
{
    if (after(text, "every ")) {
        size_t face = 0;
        TALUS_TRY(talus_pigs_rules_face(&face, die, after(text, "every "), ctx));
        pattern->kind = TALUS_DICE_EVERY;
        pattern->face = (unsigned)face;
    } else if (after(text, "run of ")) {
        int32_t length = 0;
        TALUS_TRY(talus_dice_read_whole(&length, "the length of a run",
                                        after(text, "run of "), 1, (int32_t)dice, ctx));
        pattern->kind = TALUS_DICE_RUN;
        pattern->size = (unsigned)length;
    } else if (talus_text_equal_folded(text, "any")) {
        pattern->kind = TALUS_DICE_ANY;
    } else if (is_run_together(text, die, dice)) {
        for (; *text; text++, pattern->size++) {
            TALUS_TRY(add_die(pattern, die, (char[]){*text, '\0'}, ctx));
        }
    } else {
        const char *separators = strchr(text, '+') ? "+" : " ";
        while (text) {
            if (pattern->size++ == dice) {
                return talus_fail(ctx, TALUS_ERR_INPUT,
                                  "this needs more than the game's %u %s", dice,
                                  dice == 1 ? "die" : "dice");
            }
            TALUS_TRY(
                add_die(pattern, die, talus_pigs_next_item(&text, separators), ctx));
        }
    }
    if (pattern->letter_count > MOST_LETTERS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a line may use at most %d different letters", MOST_LETTERS);
    }
    return TALUS_OK;
}

static talus_status read_score(talus_dice_pattern *pattern, char *score, talus_ctx *ctx)
{
    const talus_pigs_key key = talus_pigs_key_of(score ? score : "those dice");
    if (strcmp(key.text, "thosedice") == 0 || strcmp(key.text, "alldice") == 0) {
        pattern->scoring =
            key.text[0] == 't' ? TALUS_DICE_THOSE_DICE : TALUS_DICE_ALL_DICE;
        return TALUS_OK;
    }
    if (!score || !talus_is_digit(score[0])) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.40s\" is not a score such as 25, \"100 x a\", \"those "
                          "dice\" or \"all dice\"",
                          score ? score : "");
    }
    char *times = strpbrk(score, "xX*\xC3");
    if (times) {
        const char *name = talus_skip_spaces(times + (after(times, "×") ? 2 : 1));
        const char *letter =
            name[0] && !name[1]
                ? memchr(pattern->letters, talus_to_lower(name[0]), pattern->letter_count)
                : NULL;
        if (!letter) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "\"%.40s\" is none of the letters that stand for these dice", name);
        }
        pattern->scoring = TALUS_DICE_TIMES_LETTER;
        pattern->scoring_letter = (unsigned)(letter - pattern->letters);
        *times = '\0';
    }
    return talus_dice_read_whole(&pattern->points, "points",
                                 talus_pigs_next_item(&score, ""), 1,
                                 times ? MOST_POINTS / 100 : MOST_POINTS, ctx);
}

talus_status talus_dice_pattern_parse(talus_dice_pattern *pattern,
                                      const talus_pigs_rules *die, unsigned dice,
                                      char *text, char *score, talus_ctx *ctx)
{
    *pattern = (talus_dice_pattern){0};
    TALUS_TRY(read_dice(pattern, die, dice, text, ctx));
    return read_score(pattern, score, ctx);
}

typedef struct {
    const talus_dice_pattern *pattern;
    const talus_pigs_rules *die;
    uint8_t counts[TALUS_PIGS_MAX_FACES];
    int32_t all;
} matching;

static int32_t pips(const matching *match, size_t face)
{
    return (int32_t)match->die->faces[face].value.points;
}

static int32_t score_of(const matching *match, int32_t those, int32_t letter_pips)
{
    const int32_t scores[] = {match->pattern->points,
                              match->pattern->points * letter_pips, those, match->all};
    return scores[match->pattern->scoring];
}

/* Tries each face that is still free for `letter`, and then for the letters after it. */
static int32_t match_letters(matching *match, unsigned letter, int32_t those,
                             int32_t letter_pips)
{
    const talus_dice_pattern *pattern = match->pattern;
    if (letter == pattern->letter_count) {
        return score_of(match, those, letter_pips);
    }
    int32_t best = TALUS_DICE_NO_MATCH;
    for (size_t face = 0; face < match->die->face_count; face++) {
        const uint8_t count = match->counts[face];
        if (count >= pattern->letter_counts[letter]) {
            match->counts[face] = 0;
            const int32_t points = match_letters(
                match, letter + 1,
                those + pattern->letter_counts[letter] * pips(match, face),
                letter == pattern->scoring_letter ? pips(match, face) : letter_pips);
            match->counts[face] = count;
            best = points > best ? points : best;
        }
    }
    return best;
}

static int32_t match_run(const matching *match)
{
    int32_t best = TALUS_DICE_NO_MATCH;
    const size_t length = match->pattern->size;
    for (size_t first = 0; first + length <= match->die->face_count; first++) {
        int32_t those = 0;
        size_t face = first;
        for (; face < first + length && match->counts[face] > 0; face++) {
            those += pips(match, face);
        }
        if (face == first + length && score_of(match, those, 0) > best) {
            best = score_of(match, those, 0);
        }
    }
    return best;
}

int32_t talus_dice_pattern_points(const talus_dice_pattern *pattern,
                                  const talus_pigs_rules *die, const talus_dice_set *set)
{
    matching match = {.pattern = pattern, .die = die};
    for (size_t i = 0; i < set->size; i++) {
        match.counts[set->faces[i]]++;
        match.all += pips(&match, set->faces[i]);
    }
    if (pattern->kind == TALUS_DICE_ANY) {
        return score_of(&match, match.all, 0);
    }
    if (pattern->kind == TALUS_DICE_RUN) {
        return match_run(&match);
    }
    if (pattern->kind == TALUS_DICE_EVERY) {
        const int32_t count = match.counts[pattern->face];
        return count > 0 ? score_of(&match, count * pips(&match, pattern->face), 0)
                         : TALUS_DICE_NO_MATCH;
    }
    int32_t those = 0;
    for (size_t face = 0; face < die->face_count; face++) {
        if (match.counts[face] < pattern->face_counts[face]) {
            return TALUS_DICE_NO_MATCH;
        }
        those += pattern->face_counts[face] * pips(&match, face);
        match.counts[face] = pattern->face_counts[face] > 0 ? 0 : match.counts[face];
    }
    return match_letters(&match, 0, those, 0);
}

/* Throws and choices as text. What is written here is read back the same. */
#include "engines/dice/move_text.h"

#include <stdio.h>
#include <string.h>
#include <talus/pigs/play.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

typedef struct {
    char text[TALUS_DICE_LONGEST_TEXT + 1];
} line;

static talus_status copy_line(line *copy, const char *text, talus_ctx *ctx)
{
    if (strlen(text) > TALUS_DICE_LONGEST_TEXT) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a move may have at most %s letters",
                          talus_count_format(TALUS_DICE_LONGEST_TEXT).text);
    }
    snprintf(copy->text, sizeof copy->text, "%s", text);
    talus_text_make_printable(copy->text);
    return TALUS_OK;
}

static void append(talus_dice_words *words, const char *gap, const char *text)
{
    const size_t length = strlen(words->text);
    snprintf(words->text + length, sizeof words->text - length, "%s%s", length ? gap : "",
             text);
    talus_text_make_printable(words->text);
}

/* The one name that is `text`, or else begins with it; `count` if there is no such one.
 */
static size_t find_among(const char *const *names, size_t count, const char *text)
{
    const talus_pigs_key key = talus_pigs_key_of(text);
    size_t found = count;
    size_t matches = 0;
    for (size_t i = 0; i < count && key.text[0]; i++) {
        const talus_pigs_key own = talus_pigs_key_of(names[i]);
        if (strcmp(own.text, key.text) == 0) {
            return i;
        }
        if (strncmp(own.text, key.text, strlen(key.text)) == 0) {
            found = i;
            matches++;
        }
    }
    return matches == 1 ? found : count;
}

static bool is_face(const talus_dice_rules *rules, const char *text)
{
    return talus_pigs_find_name(rules->die, talus_pigs_key_of(text).text) != NULL;
}

static talus_status add_face(talus_dice_throw *thrown, const talus_dice_rules *rules,
                             const char *name, talus_ctx *ctx)
{
    if (thrown->count == TALUS_DICE_MAX_THROWN) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "that is more than %d %s",
                          TALUS_DICE_MAX_THROWN, rules->die->pieces);
    }
    if (!is_face(rules, name) && talus_is_digit(name[0])) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no %s of this game shows %.20s",
                          rules->die->piece, name);
    }
    size_t face = 0;
    TALUS_TRY(talus_pigs_rules_face(&face, rules->die, name, ctx));
    thrown->faces[thrown->count++] = (uint8_t)face;
    return TALUS_OK;
}

/* A face's name, or several one-digit faces run together. */
static talus_status add_word(talus_dice_throw *thrown, const talus_dice_rules *rules,
                             const char *word, talus_ctx *ctx)
{
    if (is_face(rules, word) || word[talus_leading_digits(word)] ||
        is_face(rules, "10")) {
        return add_face(thrown, rules, word, ctx);
    }
    for (; *word; word++) {
        TALUS_TRY(add_face(thrown, rules, (char[]){*word, '\0'}, ctx));
    }
    return TALUS_OK;
}

talus_status talus_dice_read_faces(talus_dice_throw *thrown,
                                   const talus_dice_rules *rules, const char *text,
                                   talus_ctx *ctx)
{
    line copy;
    TALUS_TRY(copy_line(&copy, text, ctx));
    *thrown = (talus_dice_throw){0};
    for (char *rest = copy.text; rest;) {
        char *phrase = talus_pigs_next_item(&rest, ",+");
        /* A name of several words; but "1 2" is never 12, nor "s n" one face. */
        if (strlen(phrase) > 3 && !talus_is_digit(phrase[0]) && is_face(rules, phrase)) {
            TALUS_TRY(add_face(thrown, rules, phrase, ctx));
            continue;
        }
        while (phrase && *phrase) {
            TALUS_TRY(add_word(thrown, rules, talus_pigs_next_item(&phrase, " "), ctx));
        }
    }
    return TALUS_OK;
}

/* "green brain", or just "gb". */
static talus_status add_from_bag(talus_dice_throw *thrown, const talus_dice_rules *rules,
                                 char *phrase, talus_ctx *ctx)
{
    for (size_t split = strlen(phrase); split-- > 1;) {
        const char next = phrase[split];
        phrase[split] = '\0';
        const size_t colour = find_among(rules->colours, rules->colour_count, phrase);
        phrase[split] = next;
        if (colour < rules->colour_count && is_face(rules, phrase + split) &&
            thrown->count < TALUS_DICE_MAX_HAND) {
            thrown->colours[thrown->count] = (uint8_t)colour;
            return add_face(thrown, rules, phrase + split, ctx);
        }
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "\"%.40s\" is not a kind of %s and a face, such as \"%s %s\"; put "
                      "commas between the %s",
                      phrase, rules->die->piece, rules->colours[0],
                      rules->die->faces[0].title, rules->die->pieces);
}

static talus_status read_from_bag(talus_dice_throw *thrown, const talus_dice_rules *rules,
                                  const char *text, talus_ctx *ctx)
{
    line copy;
    TALUS_TRY(copy_line(&copy, text, ctx));
    const char *separators = strpbrk(text, ",+") || rules->game.dice == 1 ? ",+" : " ";
    for (char *rest = copy.text; rest;) {
        char *phrase = talus_pigs_next_item(&rest, separators);
        /* With no commas, a kind's whole name goes with the next word. */
        const size_t colour = find_among(rules->colours, rules->colour_count, phrase);
        line pair;
        if (*separators == ' ' && rest && colour < rules->colour_count &&
            talus_text_equal_folded(phrase, rules->colours[colour])) {
            snprintf(pair.text, sizeof pair.text, "%s %s", rules->colours[colour],
                     talus_pigs_next_item(&rest, " "));
            phrase = pair.text;
        }
        TALUS_TRY(*phrase ? add_from_bag(thrown, rules, phrase, ctx) : TALUS_OK);
    }
    return TALUS_OK;
}

/* Pigs' own reader knows whole rolls too, such as "double trotter" and "pig out". */
static talus_status read_whole_roll(talus_dice_throw *thrown,
                                    const talus_dice_rules *rules, const char *text,
                                    talus_ctx *ctx)
{
    talus_pigs_move move;
    if (talus_pigs_move_parse(&move, rules->die, text, ctx) != TALUS_OK) {
        const bool is_run_together = text[0] && !text[talus_leading_digits(text)];
        return is_run_together && !is_face(rules, text)
                   ? talus_dice_read_faces(thrown, rules, text, ctx)
                   : TALUS_ERR_INPUT;
    }
    for (; !move.holds && thrown->count < rules->die->dice; thrown->count++) {
        thrown->faces[thrown->count] = (uint8_t)move.faces[thrown->count];
    }
    return TALUS_OK;
}

talus_status talus_dice_throw_parse(talus_dice_throw *thrown,
                                    const talus_dice_state *state, const char *text,
                                    talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    talus_dice_throw read = {0};
    TALUS_TRY((rules->family == TALUS_DICE_BAG ? read_from_bag
               : rules->family == TALUS_DICE_ROLL_OR_HOLD
                   ? read_whole_roll
                   : talus_dice_read_faces)(&read, rules, text, ctx));
    if (read.count != state->dice) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "this throw has %u %s, and not %u", state->dice,
            state->dice == 1 ? rules->die->piece : rules->die->pieces, read.count);
    }
    for (size_t die = 0; rules->family == TALUS_DICE_HOW_MANY && die < read.count;
         die++) {
        if (rules->die->faces[read.faces[die]].value.effect == TALUS_PIGS_REROLL) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "throw a %s that shows %s again",
                              rules->die->piece,
                              rules->die->faces[read.faces[die]].title);
        }
    }
    talus_dice_bag bag = state->bag;
    if (rules->family == TALUS_DICE_BAG &&
        !talus_dice_take_from_bag(&bag, rules, &read)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "the bag cannot give those kinds, with the %s that are thrown again",
            rules->die->pieces);
    }
    *thrown = read;
    return TALUS_OK;
}

static void append_face(talus_dice_words *words, const talus_dice_rules *rules,
                        size_t face)
{
    const char *title = rules->die->faces[face].title;
    append(words, talus_is_digit(title[0]) ? " " : ", ", title);
}

talus_dice_words talus_dice_throw_format(const talus_dice_rules *rules,
                                         const talus_dice_throw *thrown)
{
    talus_dice_words words = {""};
    for (size_t die = 0; die < thrown->count; die++) {
        if (rules->family == TALUS_DICE_BAG) {
            append(&words, ", ", rules->colours[thrown->colours[die]]);
            append(&words, " ", rules->die->faces[thrown->faces[die]].title);
        } else if (die == 0 || !rules->die->faces[thrown->faces[0]].together) {
            append_face(&words, rules, thrown->faces[die]);
        }
    }
    return words;
}

talus_dice_words talus_dice_choice_format(const talus_dice_state *state,
                                          talus_dice_choice choice)
{
    static const char *const verbs[] = {"roll", "hold", "throw", "fill", "shut"};
    talus_dice_words words = {""};
    talus_dice_words kept = {""};
    if (choice.action <= TALUS_DICE_HOLD && state->shown_count > 0) {
        for (uint32_t rest = choice.what; rest != 0; rest &= rest - 1) {
            append_face(&kept, state->rules, state->shown[talus_lowest_bit(rest)]);
        }
        append(&words, "", "keep");
        append(&words, " ", choice.what ? kept.text : "none");
        append(&words, " ", "and");
    }
    append(&words, " ", verbs[choice.action]);
    if (choice.action == TALUS_DICE_THROW) {
        append(&words, " ", choice.what ? talus_count_format(choice.what).text : "none");
    } else if (choice.action == TALUS_DICE_FILL) {
        append(&words, " ", state->rules->boxes[choice.what]);
    }
    for (uint32_t rest = choice.what; choice.action == TALUS_DICE_CLOSE && rest != 0;
         rest &= rest - 1) {
        append(&words, " ", talus_count_format(talus_lowest_bit(rest) + 1).text);
    }
    return words;
}

talus_status talus_dice_read_used(uint32_t *used, const talus_dice_rules *rules,
                                  const char *text, talus_ctx *ctx)
{
    line copy;
    TALUS_TRY(copy_line(&copy, text, ctx));
    const bool has_tiles = rules->family == TALUS_DICE_TILES;
    *used = 0;
    for (char *rest = copy.text; rest;) {
        const char *item = talus_pigs_next_item(&rest, has_tiles ? " ,+" : ",");
        int32_t place = (int32_t)find_among(rules->boxes, rules->box_count, item) + 1;
        if (!*item) {
            continue;
        }
        if (has_tiles) {
            TALUS_TRY(
                talus_dice_read_whole(&place, "a tile", item, 1, rules->game.tiles, ctx));
        } else if ((size_t)place > rules->box_count) {
            talus_suggestion suggestion = {.word = item};
            for (size_t box = 0; box < rules->box_count; box++) {
                talus_suggestion_offer(&suggestion, rules->boxes[box]);
            }
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "there is no box \"%.60s\"; the nearest is \"%s\"", item,
                              suggestion.nearest);
        }
        if (*used >> (place - 1) & 1) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%.60s is named twice", item);
        }
        *used |= 1U << (place - 1);
    }
    return TALUS_OK;
}

static bool is_one_of(const char *word, const char *words)
{
    char padded[TALUS_PIGS_MAX_NAME_LENGTH + 3];
    snprintf(padded, sizeof padded, " %s ", talus_pigs_key_of(word).text);
    return strstr(words, padded) != NULL;
}

/* Takes the first word off if it is one of `words`, each of which has a space on both
 * sides. */
static bool take_first(char **text, const char *words)
{
    *text += strspn(*text, " ");
    const size_t length = strcspn(*text, " ");
    const char next = (*text)[length];
    (*text)[length] = '\0';
    const bool is_taken = is_one_of(*text, words);
    (*text)[length] = next;
    *text += is_taken ? length + strspn(*text + length, " ") : 0;
    return is_taken;
}

static bool take_last(char *text, const char *words)
{
    char *end = text + strlen(text);
    while (end > text && (end[-1] == ' ' || end[-1] == ',')) {
        *--end = '\0';
    }
    while (end > text && end[-1] != ' ' && end[-1] != ',') {
        end--;
    }
    const bool is_taken = is_one_of(end, words);
    *end = (char)(is_taken ? '\0' : *end);
    return is_taken;
}

static talus_status read_kept(uint32_t *mask, const talus_dice_state *state, char *text,
                              talus_ctx *ctx)
{
    talus_dice_throw kept = {0};
    if (!take_first(&text, " none nothing ")) {
        TALUS_TRY(talus_dice_read_faces(&kept, state->rules, text, ctx));
    }
    for (size_t i = 0; i < kept.count; i++) {
        unsigned die = 0;
        while (die < state->shown_count &&
               (state->shown[die] != kept.faces[i] || *mask >> die & 1)) {
            die++;
        }
        if (die == state->shown_count) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "too few of the %s show %s",
                              state->rules->die->pieces,
                              state->rules->die->faces[kept.faces[i]].title);
        }
        *mask |= 1U << die;
    }
    return TALUS_OK;
}

static talus_status read_keeping(talus_dice_choice *choice, const talus_dice_state *state,
                                 char *text, talus_ctx *ctx)
{
    const bool holds = take_last(text, " hold h bank stop sit ");
    const bool has_verb = holds || take_last(text, " roll r again stand stay ");
    (void)take_last(text, " and then ");
    const bool keeps = take_first(&text, " keep k take ");
    *choice = (talus_dice_choice){holds ? TALUS_DICE_HOLD : TALUS_DICE_ROLL, 0};
    if (state->shown_count == 0) {
        return has_verb && !*text ? TALUS_OK
                                  : talus_fail(ctx, TALUS_ERR_INPUT, "say roll or hold");
    }
    if (*text || keeps || state->rules->family == TALUS_DICE_BOXES) {
        return *text || has_verb
                   ? read_kept(&choice->what, state, text, ctx)
                   : talus_fail(ctx, TALUS_ERR_INPUT, "say which to keep, or name a box");
    }
    /* A bare hold takes all that scores, and a bare roll the only group. */
    talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    const size_t count = talus_dice_list_choices(choices, state);
    for (size_t i = 0; i < count; i++) {
        if (!has_verb || (!holds && choices[i].what != choices[0].what)) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "say which to keep, as in \"%s\"",
                              talus_dice_choice_format(state, choices[count - 1]).text);
        }
        if (talus_dice_choice_points(state, choices[i]) >
            talus_dice_choice_points(state, *choice)) {
            choice->what = choices[i].what;
        }
    }
    return TALUS_OK;
}

static talus_status read_choice(talus_dice_choice *choice, const talus_dice_state *state,
                                char *text, talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    if (rules->family == TALUS_DICE_HOW_MANY ||
        (rules->family == TALUS_DICE_TILES && state->shown_count == 0)) {
        (void)take_first(&text, " throw roll ");
        (void)take_last(text, " dice die ");
        int32_t dice = 0;
        TALUS_TRY(take_first(&text, " none ")
                      ? TALUS_OK
                      : talus_dice_read_whole(&dice, "the number to throw", text,
                                              talus_dice_book(rules)->no_dice ? 0 : 1,
                                              rules->game.dice, ctx));
        *choice = (talus_dice_choice){TALUS_DICE_THROW, (uint32_t)dice};
        return TALUS_OK;
    }
    if (rules->family == TALUS_DICE_TILES) {
        (void)take_first(&text, " shut close ");
        choice->action = TALUS_DICE_CLOSE;
        return talus_dice_read_used(&choice->what, rules, text, ctx);
    }
    const bool names_box =
        rules->family == TALUS_DICE_BOXES &&
        (take_first(&text, " fill score box ") ||
         (talus_is_letter(text[0]) && text[1] &&
          find_among(rules->boxes, rules->box_count, text) < rules->box_count));
    if (!names_box) {
        return read_keeping(choice, state, text, ctx);
    }
    uint32_t boxes = 0;
    TALUS_TRY(talus_dice_read_used(&boxes, rules, text, ctx));
    if (talus_bit_count(boxes) != 1) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "name one box");
    }
    *choice = (talus_dice_choice){TALUS_DICE_FILL, talus_lowest_bit(boxes)};
    return TALUS_OK;
}

static const char *objection(const talus_dice_state *state, talus_dice_choice choice)
{
    if (choice.action == TALUS_DICE_FILL) {
        return state->sheets[state->standing.mover].used >> choice.what & 1
                   ? "that box is filled already"
                   : "a joker must go in its face's box, or else in a lower one";
    }
    if (choice.action == TALUS_DICE_CLOSE) {
        return "shut open tiles that add up to the throw, and no more than the rules "
               "allow";
    }
    if (choice.action == TALUS_DICE_THROW) {
        return "the rules do not allow that number";
    }
    if (state->rules->family == TALUS_DICE_BOXES) {
        return state->rolls < (unsigned)state->rules->game.rolls &&
                       choice.action == TALUS_DICE_ROLL
                   ? "to keep them all, name a box"
                   : "name a box to fill";
    }
    return state->shown_count > 0 && talus_dice_choice_points(state, choice) <= 0
               ? "keep at least one group, and only those that score"
               : "the turn is worth too little to hold yet";
}

talus_status talus_dice_choice_parse(talus_dice_choice *choice,
                                     const talus_dice_state *state, const char *text,
                                     talus_ctx *ctx)
{
    if (state->standing.is_over || state->throw_due) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s",
                          state->throw_due
                              ? "there is nothing to choose until the next throw"
                              : "the game is over");
    }
    line copy;
    talus_dice_choice read = {0};
    TALUS_TRY(copy_line(&copy, text, ctx));
    TALUS_TRY(read_choice(&read, state, copy.text, ctx));
    talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    const size_t count = talus_dice_list_choices(choices, state);
    for (size_t i = 0; i < count; i++) {
        if (choices[i].action == read.action && choices[i].what == read.what) {
            *choice = read;
            return TALUS_OK;
        }
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "%s", objection(state, read));
}

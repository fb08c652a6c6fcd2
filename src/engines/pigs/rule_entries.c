#include "engines/pigs/rule_entries.h"

#include <stdio.h>
#include <string.h>
#include <talus/tables.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/embedded.h"
#include "base/text.h"

#define FORMAT 1
#define MAX_DOUBLES 100

char *talus_pigs_next_item(char **list, const char *separators)
{
    if (!*list) {
        return NULL;
    }
    char *item = *list + strspn(*list, " ");
    char *end = item + strcspn(item, separators);
    *list = *end ? end + 1 : NULL;
    while (end > item && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return item;
}

bool talus_pigs_read_number(double *number, const char *text)
{
    const talus_sheet sheet = {.separator = ','};
    const char *stroke = strchr(text, '/');
    if (!stroke) {
        return talus_table_number(number, &sheet, text);
    }
    char above[TALUS_PIGS_MAX_LINE + 1];
    snprintf(above, sizeof above, "%.*s", (int)(stroke - text), text);
    double below = 0;
    if (!talus_decimal_parse(number, above) || !talus_decimal_parse(&below, stroke + 1) ||
        below <= 0) {
        return false;
    }
    *number /= below;
    return true;
}

static talus_status read_whole(unsigned *whole, const char *what, const char *text,
                               unsigned low, unsigned high, talus_ctx *ctx)
{
    double number = 0;
    if (!talus_pigs_read_number(&number, text) || number < low || number > high ||
        number != (unsigned)number) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s must be a whole number from %u to %s, not \"%.40s\"", what,
                          low, talus_count_format(high).text, text);
    }
    *whole = (unsigned)number;
    return TALUS_OK;
}

static talus_status read_outcome(talus_pigs_outcome *outcome, const char *text,
                                 talus_ctx *ctx)
{
    static const char *const effects[] = {[TALUS_PIGS_BUST] = "bust",
                                          [TALUS_PIGS_LOSE_EVERYTHING] = "loseeverything",
                                          [TALUS_PIGS_REROLL] = "reroll"};
    for (size_t effect = TALUS_PIGS_BUST; effect < TALUS_COUNT(effects); effect++) {
        if (strcmp(talus_pigs_key_of(text).text, effects[effect]) == 0) {
            *outcome = (talus_pigs_outcome){.effect = (talus_pigs_effect)effect};
            return TALUS_OK;
        }
    }
    double number = 0;
    if (!talus_pigs_read_number(&number, text)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.40s\" is not a number of points, \"bust\", \"reroll\" or "
                          "\"lose everything\"",
                          text);
    }
    outcome->effect = TALUS_PIGS_SCORE;
    return read_whole(&outcome->points, "points", text, 0, TALUS_PIGS_MAX_POINTS, ctx);
}

static talus_status read_trait(talus_pigs_face *face, const char *trait, talus_ctx *ctx)
{
    if (talus_text_equal_folded(trait, "together")) {
        face->together = true;
        return TALUS_OK;
    }
    if (strncmp(talus_pigs_key_of(trait).text, "weight", 6) != 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%.40s\" is not \"together\" or a weight such as \"weight 3\"", trait);
    }
    const char *number = trait + 6 + strspn(trait + 6, " =:");
    if (!talus_pigs_read_number(&face->weight, number) || face->weight < 0 ||
        face->weight > 1e15) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a weight must be a number from 0 to 10^15, not \"%.40s\"",
                          number);
    }
    return TALUS_OK;
}

/* `value` is such as "5", "bust, weight 2" or "reroll, together". */
static talus_status describe_face(talus_pigs_face *face, char *value, talus_ctx *ctx)
{
    talus_status status =
        read_outcome(&face->value, talus_pigs_next_item(&value, ","), ctx);
    while (value && status == TALUS_OK) {
        status = read_trait(face, talus_pigs_next_item(&value, ","), ctx);
    }
    return status;
}

/* "Leaning Jowler" gives "leaning_jowler". */
static const char *machine_name(talus_arena *arena, const char *title)
{
    char name[TALUS_PIGS_MAX_NAME_LENGTH + 1] = "";
    for (size_t i = 0; title[i] && i < TALUS_PIGS_MAX_NAME_LENGTH; i++) {
        const char letter = talus_pigs_key_of((char[]){title[i], '\0'}).text[0];
        name[i] = (char)(letter ? letter : '_');
    }
    return talus_arena_text(arena, name);
}

talus_status talus_pigs_take_face(talus_pigs_rulebook *book, char *title, char *value,
                                  talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    if (rules->face_count == TALUS_PIGS_MAX_FACES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a die may have at most %d faces",
                          TALUS_PIGS_MAX_FACES);
    }
    const talus_pigs_name name = {.text = title, .roll = {{(uint8_t)rules->face_count}}};
    TALUS_TRY(talus_pigs_add_name(book, name, ctx));
    book->face_lines[rules->face_count] = book->line;
    talus_pigs_face *face = &rules->faces[rules->face_count++];
    *face = (talus_pigs_face){
        .name = machine_name(&book->arena, title),
        .title = talus_arena_text(&book->arena, title),
        .weight = rules->counts ? 0 : 1,
    };
    return describe_face(face, value, ctx);
}

/* "Dot + No Dot" */
static talus_status read_roll(talus_pigs_roll *roll, const talus_pigs_rules *rules,
                              char *text, talus_ctx *ctx)
{
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t count = 0;
    for (; text && count < rules->dice; count++) {
        TALUS_TRY(talus_pigs_rules_face(&faces[count], rules,
                                        talus_pigs_next_item(&text, "+"), ctx));
    }
    if (text || count < rules->dice) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a roll needs %u face%s, joined by +",
                          rules->dice, talus_plural(rules->dice));
    }
    *roll = talus_pigs_roll_of(rules, faces);
    return TALUS_OK;
}

talus_status talus_pigs_take_special(talus_pigs_rulebook *book, char *roll, char *value,
                                     talus_ctx *ctx)
{
    if (book->special_count == TALUS_PIGS_MAX_SPECIALS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "rules may list at most %s rolls",
                          talus_count_format(TALUS_PIGS_MAX_SPECIALS).text);
    }
    talus_pigs_special *special = &book->specials[book->special_count];
    TALUS_TRY(read_roll(&special->roll, &book->rules, roll, ctx));
    for (size_t die = 0; die < book->rules.dice; die++) {
        if (book->rules.faces[special->roll.faces[die]].together) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "a \"together\" face is a whole roll; score it under [faces]");
        }
    }
    for (size_t i = 0; i < book->special_count; i++) {
        if (memcmp(&book->specials[i].roll, &special->roll, sizeof special->roll) == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "this roll is listed twice");
        }
    }
    book->special_count++;
    const talus_status scored = read_outcome(&special->outcome, value, ctx);
    if (scored == TALUS_OK && special->outcome.effect == TALUS_PIGS_SCORE &&
        special->outcome.points == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a roll cannot score 0; make it a bust or a reroll");
    }
    return scored;
}

talus_status talus_pigs_take_names(talus_pigs_rulebook *book, char *meaning, char *names,
                                   talus_ctx *ctx)
{
    talus_pigs_name name = {.is_roll = strchr(meaning, '+') != NULL};
    size_t face = 0;
    talus_status status = name.is_roll
                              ? read_roll(&name.roll, &book->rules, meaning, ctx)
                              : talus_pigs_rules_face(&face, &book->rules, meaning, ctx);
    if (!name.is_roll) {
        name.roll.faces[0] = (uint8_t)face;
    }
    while (names && status == TALUS_OK) {
        name.text = talus_pigs_next_item(&names, ",");
        status = talus_pigs_add_name(book, name, ctx);
    }
    return status;
}

static talus_status check_counts(const char *name, talus_ctx *ctx)
{
    char path[TALUS_PIGS_MAX_LINE + 16];
    snprintf(path, sizeof path, "tallies/%s.csv", name);
    if (!talus_embedded_find(talus_data_files, path)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "there are no built-in counts \"%.40s\"; there is \"kern\"",
                          name);
    }
    return TALUS_OK;
}

talus_status talus_pigs_take_option(talus_pigs_rulebook *book, char *key, char *value,
                                    talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    unsigned format = 0;
    double later = 0;
    if (talus_text_equal_folded(key, "format") && talus_pigs_read_number(&later, value) &&
        later > FORMAT) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "this file is of %s",
            later > TALUS_PIGS_LATEST_FORMAT
                ? "a later format, and needs a newer talus"
                : "format 2, which only the dice verbs and the Dice room read");
    }
    const struct {
        const char *key;
        const char **text;
        unsigned *number;
        unsigned most;
    } options[] = {
        {"title", .text = &rules->title},
        {"piece", .text = &rules->piece},
        {"pieces", .text = &rules->pieces},
        {"bust", .text = &rules->bust_title},
        {"counts", .text = &rules->counts},
        {"format", .number = &format, .most = FORMAT},
        {"dice", .number = &rules->dice, .most = TALUS_PIGS_MAX_DICE},
        {"goal", .number = &rules->goal, .most = TALUS_PIGS_MAX_GOAL},
        {"doubles", .number = &book->doubles, .most = MAX_DOUBLES},
    };
    talus_suggestion suggestion = {.word = key};
    for (size_t i = 0; i < TALUS_COUNT(options); i++) {
        if (!talus_text_equal_folded(key, options[i].key)) {
            talus_suggestion_offer(&suggestion, options[i].key);
        } else if (options[i].number) {
            return read_whole(options[i].number, key, value, 1, options[i].most, ctx);
        } else if (!*value) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "%s has no value", key);
        } else {
            *options[i].text = talus_arena_text(&book->arena, value);
            return options[i].text == &rules->counts ? check_counts(value, ctx)
                                                     : TALUS_OK;
        }
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "[game] has no setting \"%.40s\"; the nearest is \"%s\"", key,
                      suggestion.nearest);
}

talus_status talus_pigs_finish_rules(talus_pigs_rulebook *book, talus_ctx *ctx)
{
    talus_pigs_rules *rules = &book->rules;
    if (!rules->pieces) {
        rules->pieces = strcmp(rules->piece, "die") == 0
                            ? "dice"
                            : talus_arena_printf(&book->arena, "%ss", rules->piece);
    }
    return book->arena.failed ? talus_fail_memory(ctx, "the rules")
                              : talus_pigs_list_rolls(book, ctx);
}

talus_status talus_pigs_rules_set_face(talus_pigs_rules *rules, const char *definition,
                                       talus_ctx *ctx)
{
    if (!strchr(definition, '=') || strlen(definition) > TALUS_PIGS_MAX_LINE) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "\"%.60s\" should be a name and a score, such as \"Belly Flop=25\"",
            definition);
    }
    char copy[TALUS_PIGS_MAX_LINE + 1];
    snprintf(copy, sizeof copy, "%s", definition);
    talus_text_make_printable(copy);
    char *value = copy;
    char *title = talus_pigs_next_item(&value, "=");
    talus_pigs_rulebook *book = (talus_pigs_rulebook *)rules;
    memset(book->face_lines, 0, sizeof book->face_lines);
    book->line = 0;
    const talus_pigs_name *known =
        talus_pigs_find_name(rules, talus_pigs_key_of(title).text);
    TALUS_TRY(known && !known->is_roll
                  ? describe_face(&rules->faces[known->roll.faces[0]], value, ctx)
                  : talus_pigs_take_face(book, title, value, ctx));
    return talus_pigs_finish_rules(book, ctx);
}

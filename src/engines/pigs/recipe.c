#include "engines/pigs/recipe.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

/* Neller and Presser (2010), whose 71 is 29 short of their goal. */
static const char keep_pace[] =
    "max(me, them) < goal - 29 and turn >= 21 + round((them - me) / 8)";

/* Lower case, without the spaces and marks that people put between words. */
static void squeeze(char *squeezed, const char *text)
{
    for (; *text; text++) {
        const bool joins_words =
            (*text == '-' || *text == '_') && strchr("0123456789 (.", text[1]) == NULL;
        if (!joins_words && !strchr(" \t\r\n", *text)) {
            *squeezed++ = talus_to_lower(*text);
        }
    }
    *squeezed = '\0';
}

static talus_status read_count(talus_pigs_recipe *read, talus_pigs_strategy_kind kind,
                               const char *digits, talus_ctx *ctx)
{
    const size_t length = talus_leading_digits(digits);
    const unsigned long number = length < 9 ? strtoul(digits, NULL, 10) : 0;
    if (digits[length] != '\0' || number < 1 || number > TALUS_PIGS_MAX_HOLD) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s needs a whole number from 1 to %s",
                          kind == TALUS_PIGS_HOLD_AT ? "hold:K" : "rolls:N",
                          talus_count_format(TALUS_PIGS_MAX_HOLD).text);
    }
    read->kind = kind;
    read->number = (unsigned)number;
    return TALUS_OK;
}

static talus_status refuse_word(const char *word, talus_ctx *ctx)
{
    static const char *const names[] = {"optimal", "best-response", "keep-pace"};
    talus_suggestion suggestion = {.word = word};
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        talus_suggestion_offer(&suggestion, names[i]);
    }
    if (talus_suggestion_is_close(&suggestion)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "did you mean \"%s\"?",
                          suggestion.nearest);
    }
    return talus_fail(
        ctx, TALUS_ERR_INPUT,
        "choose optimal, best-response, keep-pace, hold:K, rolls:N, or a rule "
        "for when to hold such as \"turn >= 20\"");
}

/* What follows `start` in `text`; NULL if it starts otherwise. */
static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static talus_status read_words(talus_pigs_recipe *read, const char *text, talus_ctx *ctx)
{
    char word[TALUS_PIGS_MAX_STRATEGY_LENGTH + 1] = "";
    squeeze(word, text);
    if (strcmp(word, "optimal") == 0 || strcmp(word, "bestresponse") == 0) {
        read->kind = word[0] == 'o' ? TALUS_PIGS_OPTIMAL : TALUS_PIGS_BEST_RESPONSE;
        return TALUS_OK;
    }
    static const char *const thresholds[] = {
        "hold:", "hold=", "holdat-", "holdat", "hold-", "hold", "stopat-", "stopat", ""};
    for (size_t i = 0; i < TALUS_COUNT(thresholds); i++) {
        const char *digits = after(word, thresholds[i]);
        if (digits && *digits && digits[strspn(digits, "0123456789-")] == '\0' &&
            !strchr(digits + 1, '-')) {
            return read_count(read, TALUS_PIGS_HOLD_AT, digits, ctx);
        }
    }
    char *times = strstr(word, "times");
    if (after(word, "roll") && times && times[strlen("times")] == '\0') {
        *times = '\0';
        return read_count(read, TALUS_PIGS_ROLL_COUNT, after(word, "roll"), ctx);
    }
    const char *count =
        after(word, "rolls") ? after(word, "rolls") : after(word, "roll:");
    if (count && !strpbrk(count, "<>") && !strstr(count, "or") && !strstr(count, "and") &&
        !strstr(count, "==") && !strstr(count, "≥") && !strstr(count, "≤")) {
        return read_count(read, TALUS_PIGS_ROLL_COUNT,
                          count + (*count == ':' || *count == '='), ctx);
    }
    read->kind = TALUS_PIGS_BY_RULE;
    const bool keeps_pace =
        strcmp(word, "keeppace") == 0 || strcmp(word, "keeppaceandendrace") == 0 ||
        strcmp(word, "keeppaceendrace") == 0 || strcmp(word, "pace") == 0;
    const talus_status status =
        talus_pigs_hold_rule_parse(&read->rule, keeps_pace ? keep_pace : text, ctx);
    const bool is_no_rule = !strpbrk(word, "<>=()+*") && !strstr(word, "turn");
    return status == TALUS_ERR_INPUT && is_no_rule ? refuse_word(word, ctx) : status;
}

talus_status talus_pigs_recipe_parse_any(talus_pigs_recipe *read, const char *text,
                                         talus_ctx *ctx)
{
    read->table = after(text, TALUS_PIGS_TABLE_MARK);
    if (read->table) {
        read->kind = TALUS_PIGS_BY_TABLE;
        return TALUS_OK;
    }
    if (strlen(text) > TALUS_PIGS_MAX_STRATEGY_LENGTH) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a strategy may be at most %s bytes long",
                          talus_count_format(TALUS_PIGS_MAX_STRATEGY_LENGTH).text);
    }
    const talus_status status = read_words(read, text, ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "cannot read the strategy \"%.100s\"", text);
    }
    return status;
}

talus_status talus_pigs_recipe_parse(talus_pigs_recipe *read, const char *text,
                                     talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_recipe_parse_any(read, text, ctx));
    if (read->kind == TALUS_PIGS_BY_RULE &&
        read->rule.uses >> TALUS_PIGS_HOLD_ROUND_NUMBER != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "\"%.100s\" uses round or dice, which only the dice verbs "
                          "and the Dice room follow; they play Pass the Pigs too",
                          text);
    }
    return TALUS_OK;
}

talus_status talus_pigs_strategy_check(const char *text, talus_ctx *ctx)
{
    talus_pigs_recipe read;
    return talus_pigs_recipe_parse(&read, text, ctx);
}

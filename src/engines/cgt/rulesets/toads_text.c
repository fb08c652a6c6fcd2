/* Boards as people write them: TTBFF, tt.ff, [T,T,B,F,F], T^3 B^2 F^3, (TF)^2 B. */
#include "engines/cgt/rulesets/toads.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/cgt/rulesets/rulesets.h"

enum {
    DEEPEST_GROUP = 16
};

typedef struct {
    const char *text;
    const char *at;
    char *board;
    size_t length;
    size_t groups[DEEPEST_GROUP]; /* where each open bracket began */
    size_t group_count;
    size_t repeatable; /* squares at the end of the board that a power would repeat */
} board_reader;

/* Each spelling, with a space for what only separates. */
static const struct {
    const char *written;
    char meaning;
} spellings[] =
    {
        {"Tt", 'T'}, {"Ff", 'F'}, {"Bb._-", '.'}, {" \t\r\n,;[]\"'", ' '},
        {"(", '('},  {")", ')'},
},
  wide_spellings[] = {
      {"\u25A1", '.'},
      {"\u00B7", '.'},
      {"\u00A0", ' '},
      {"\uFEFF", ' '},
};

/* The meaning of the next character, which is then passed; or 0. */
static char read_symbol(board_reader *reader)
{
    for (size_t i = 0; i < TALUS_COUNT(spellings); i++) {
        if (strchr(spellings[i].written, *reader->at)) {
            reader->at++;
            return spellings[i].meaning;
        }
    }
    for (size_t i = 0; i < TALUS_COUNT(wide_spellings); i++) {
        const size_t length = strlen(wide_spellings[i].written);
        if (strncmp(reader->at, wide_spellings[i].written, length) == 0) {
            reader->at += length;
            return wide_spellings[i].meaning;
        }
    }
    return 0;
}

static talus_status refuse_length(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT, "a board has at most %s squares",
                      talus_count_format(TALUS_CGT_TOADS_LONGEST).text);
}

static talus_status read_power(board_reader *reader, talus_ctx *ctx)
{
    const char *digits = reader->at + 1 + strspn(reader->at + 1, " ");
    const bool has_braces = *digits == '{';
    digits += has_braces;
    char *end = NULL;
    const unsigned long times = strtoul(digits, &end, 10);
    if (!talus_is_digit(*digits) || (has_braces && *end != '}') || !reader->repeatable) {
        return talus_cgt_refuse_letter(reader->text, reader->at,
                                       "it goes between a square and a count, as in T^3",
                                       ctx);
    }
    const size_t start = reader->length - reader->repeatable;
    if (times > (TALUS_CGT_TOADS_LONGEST - start) / reader->repeatable) {
        return refuse_length(ctx);
    }
    const size_t length = start + times * reader->repeatable;
    for (size_t i = reader->length; i < length; i++) {
        reader->board[i] = reader->board[i - reader->repeatable];
    }
    reader->length = length;
    reader->repeatable = 0;
    reader->at = end + has_braces;
    return TALUS_OK;
}

static talus_status read_item(board_reader *reader, talus_ctx *ctx)
{
    const char *start = reader->at;
    if (*start == '^') {
        return read_power(reader, ctx);
    }
    const char symbol = read_symbol(reader);
    if (symbol == '(' && reader->group_count < DEEPEST_GROUP) {
        reader->groups[reader->group_count++] = reader->length;
        reader->repeatable = 0;
    } else if (symbol == ')' && reader->group_count > 0) {
        reader->repeatable = reader->length - reader->groups[--reader->group_count];
    } else if (symbol == '(' || symbol == ')') {
        return talus_cgt_refuse_letter(reader->text, start,
                                       "brackets come in pairs, at most 16 deep", ctx);
    } else if (!symbol) {
        return talus_cgt_refuse_letter(
            reader->text, start,
            "write T for a toad, F for a frog, and B, . or _ for a "
            "blank, as in TT.FF or T^3 B^2 F^3",
            ctx);
    } else if (symbol != ' ') {
        if (reader->length == TALUS_CGT_TOADS_LONGEST) {
            return refuse_length(ctx);
        }
        reader->board[reader->length++] = symbol;
        reader->repeatable = 1;
    }
    return TALUS_OK;
}

/* In "TT FF" the space may have been meant as a blank. */
static bool has_doubtful_space(const char *text)
{
    text += strspn(text, " ");
    const char *gap = text + strspn(text, "TtFf");
    return !text[strspn(text, "TtFf \r\n")] && *gap == ' ' && gap[strspn(gap, " \r\n")];
}

talus_status talus_cgt_toads_read(char *board, const char *text, talus_ctx *ctx)
{
    board_reader reader = {.text = text, .at = text, .board = board};
    while (*reader.at) {
        TALUS_TRY(read_item(&reader, ctx));
    }
    board[reader.length] = '\0';
    if (reader.group_count > 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a \"(\" in the board is never closed");
    }
    if (has_doubtful_space(text)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a space is not a square: write a blank as B, . or _, or leave "
                          "the spaces out");
    }
    return TALUS_OK;
}

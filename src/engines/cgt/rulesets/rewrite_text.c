/* Reading rewrite rules: "T. -> .T, TF. -> .FT", ".|. -> #|#", "xo -> .x turned". */
#include "engines/cgt/rulesets/rewrite.h"

#include <string.h>

#define SYNTAX " \t\r\n,;|/?[]->\"'^()"

static const char turned[] = "turned";

typedef struct {
    talus_cgt_rule_book *book;
    const char *start; /* of the rule at hand */
    const char *at;
    const char *end;
    talus_cgt_side side;
} rule_reader;

static talus_status refuse(const rule_reader *reader, const char *cause, talus_ctx *ctx)
{
    const int length = (int)(reader->end - reader->start);
    return talus_fail(ctx, TALUS_ERR_INPUT, "%s's rule \"%.*s\" %s",
                      reader->side == TALUS_CGT_LEFT ? "Left" : "Right",
                      length < 60 ? length : 60, reader->start, cause);
}

static bool is_letter(char symbol)
{
    return symbol > ' ' && symbol <= '~' && !strchr(SYNTAX, symbol);
}

static talus_status read_letter(unsigned *index, rule_reader *reader, talus_ctx *ctx)
{
    char *letters = reader->book->letters;
    if (reader->at == reader->end || !is_letter(*reader->at)) {
        return refuse(reader, "should read like TF. -> .FT, with | between rows", ctx);
    }
    *index = 1;
    while (letters[*index] && letters[*index] != *reader->at) {
        ++*index;
    }
    if (*index > TALUS_CGT_REWRITE_MOST_LETTERS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the rules name at most %d letters, with #",
                          TALUS_CGT_REWRITE_MOST_LETTERS);
    }
    letters[*index] = *reader->at++;
    return TALUS_OK;
}

/* A letter, [some letters] or ?, which is any letter. */
static talus_status read_cell(uint16_t *letters, rule_reader *reader, talus_ctx *ctx)
{
    if (*reader->at == '?') {
        reader->at++;
        *letters = UINT16_MAX - 1;
        return TALUS_OK;
    }
    const bool is_class = *reader->at == '[';
    reader->at += is_class;
    do {
        unsigned index = 0;
        TALUS_TRY(read_letter(&index, reader, ctx));
        *letters |= (uint16_t)(1U << index);
    } while (is_class && (reader->at == reader->end || *reader->at != ']'));
    reader->at += is_class;
    return TALUS_OK;
}

/* Reads into `before`, up to the arrow or the end. */
static talus_status read_pattern(talus_cgt_rule *pattern, rule_reader *reader,
                                 talus_ctx *ctx)
{
    memset(pattern, 0, sizeof *pattern);
    for (unsigned count = 0;;) {
        const bool has_ended = reader->at == reader->end || *reader->at == '-';
        if (has_ended || *reader->at == '|' || *reader->at == '/') {
            pattern->columns = (uint8_t)(pattern->rows ? pattern->columns : count);
            if (count == 0 || count != ++pattern->rows * (unsigned)pattern->columns) {
                return refuse(reader, "needs rows of one length on each side of ->", ctx);
            }
            if (has_ended) {
                return TALUS_OK;
            }
            reader->at++;
        } else if (strchr(" \t\r", *reader->at)) {
            reader->at++;
        } else if (count == TALUS_CGT_REWRITE_MOST_CELLS) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "a pattern has at most %d cells",
                              TALUS_CGT_REWRITE_MOST_CELLS);
        } else {
            TALUS_TRY(read_cell(&pattern->before[count++], reader, ctx));
        }
    }
}

static talus_status read_rule(talus_cgt_rule *rule, rule_reader *reader, talus_ctx *ctx)
{
    TALUS_TRY(read_pattern(rule, reader, ctx));
    if (reader->end - reader->at < 2 || reader->at[1] != '>') {
        return refuse(reader, "needs an arrow, as in T. -> .T", ctx);
    }
    reader->at += 2;
    talus_cgt_rule result;
    TALUS_TRY(read_pattern(&result, reader, ctx));
    if (reader->at != reader->end || result.rows != rule->rows ||
        result.columns != rule->columns) {
        return refuse(reader, "needs one arrow, with the same shape on each side", ctx);
    }
    bool changes = false;
    for (int cell = 0; cell < rule->rows * rule->columns; cell++) {
        const uint16_t letters = result.before[cell];
        if (letters == rule->before[cell] || letters == UINT16_MAX - 1) {
            continue;
        }
        if (talus_bit_count(letters) > 1) {
            return refuse(reader, "must say which letter a cell becomes, or ? to keep it",
                          ctx);
        }
        rule->after[cell] = (uint8_t)talus_lowest_bit(letters);
        changes = true;
    }
    return changes ? TALUS_OK : refuse(reader, "changes nothing", ctx);
}

static talus_status add_rule(rule_reader *reader, talus_ctx *ctx)
{
    const size_t word = strlen(turned);
    const bool is_turned = (size_t)(reader->end - reader->at) > word + 1 &&
                           memcmp(reader->end - word, turned, word) == 0 &&
                           *(reader->end - word - 1) == ' ';
    reader->end -= is_turned ? word + 1 : 0;
    talus_cgt_rule rule;
    TALUS_TRY(read_rule(&rule, reader, ctx));
    talus_cgt_rule_book *book = reader->book;
    for (unsigned turn = 0; turn < (is_turned ? TALUS_CGT_TURN_COUNT : 1U); turn++) {
        const talus_cgt_rule image =
            talus_cgt_rule_turned(&rule, (talus_cgt_symmetry){.turn = (uint8_t)turn});
        if (talus_cgt_rule_book_has(book, reader->side, &image)) {
            continue;
        }
        if (book->counts[reader->side] == TALUS_CGT_REWRITE_MOST_RULES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "a side has at most %d rules, with each turn counted",
                              TALUS_CGT_REWRITE_MOST_RULES);
        }
        book->rules[reader->side][book->counts[reader->side]++] = image;
    }
    return TALUS_OK;
}

static talus_status read_rules(talus_cgt_rule_book *book, talus_cgt_side side,
                               const char *at, const char *end, talus_ctx *ctx)
{
    for (; at < end; at++) {
        rule_reader reader = {.book = book, .side = side};
        while (at < end && strchr(" \t\r", *at)) {
            at++;
        }
        reader.start = reader.at = at;
        while (at < end && !strchr(",;\n", *at)) {
            at++;
        }
        for (reader.end = at;
             reader.end > reader.start && strchr(" \t\r", reader.end[-1]);) {
            reader.end--;
        }
        if (reader.end > reader.start) {
            TALUS_TRY(add_rule(&reader, ctx));
        }
    }
    return TALUS_OK;
}

talus_status talus_cgt_rule_book_read(talus_cgt_rule_book *book,
                                      const char *const texts[2], const size_t lengths[2],
                                      talus_ctx *ctx)
{
    memset(book, 0, sizeof *book);
    book->letters[0] = book->letters[1] = '#';
    TALUS_CGT_EACH_SIDE(side)
    {
        TALUS_TRY(read_rules(book, side, texts[side], texts[side] + lengths[side], ctx));
    }
    talus_cgt_rule_book_study(book);
    return TALUS_OK;
}

void talus_cgt_rewrite_letters(char letters[32], const char *rules)
{
    size_t count = 0;
    for (const char *at = rules; *at && count < 31; at++) {
        if (*at == ' ' && strncmp(at + 1, turned, strlen(turned)) == 0) {
            at += strlen(turned);
        } else if (is_letter(*at) && !memchr(letters, *at, count)) {
            letters[count++] = *at;
        }
    }
    letters[count] = '\0';
}

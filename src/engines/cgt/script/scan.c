/* Characters, names and brackets. */
#include "engines/cgt/script/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "tables/builder.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static const struct {
    const char *written;
    const char *meaning;
} signs[] = {
    {"\uFEFF", ""},    {"\u00A0", " "},  {"\u2191", "^"},  {"\u2193", "v"},
    {"\u21D1", "^^"},  {"\u21D3", "vv"}, {"\u2217", "*"},  {"\u00B1", "+-"},
    {"\u2212", "-"},   {"\u2013", "-"},  {"\u00B7", "."},  {"\u2264", "<="},
    {"\u2265", ">="},  {"\u2260", "!="}, {"\u2016", "||"}, {"\u2225", "||"},
    {"\u201C", "\""},  {"\u201D", "\""}, {"\u2018", "'"},  {"\u2019", "'"},
    {"\u2026", "..."},
};

static char *respell(const char *script, size_t size)
{
    talus_buffer copy = {0};
    size_t copied = 0;
    for (size_t i = 0; i < size; i++) {
        const bool may_be_sign = (unsigned char)script[i] >= 0xC0;
        for (size_t j = 0; may_be_sign && j < TALUS_COUNT(signs); j++) {
            const size_t length = strlen(signs[j].written);
            if (length <= size - i && memcmp(script + i, signs[j].written, length) == 0) {
                talus_buffer_add(&copy, script + copied, i - copied);
                talus_buffer_add_text(&copy, signs[j].meaning);
                copied = i + length;
                i = copied - 1;
                break;
            }
        }
    }
    talus_buffer_add(&copy, script + copied, size - copied);
    return talus_buffer_take(&copy);
}

talus_status talus_cgt_scan_prepare(char **text, const char *script, size_t size,
                                    talus_ctx *ctx)
{
    talus_buffer decoded = {0};
    talus_status status =
        talus_tables_decode(&decoded, (const unsigned char *)script, size, ctx);
    if (status == TALUS_ERR_INPUT) {
        talus_set_message(ctx, "this is not text; save the script as plain text");
    } else if (status == TALUS_OK) {
        /* Without the last line end, a bracket left open is blamed on a line that exists.
         */
        *text =
            respell(talus_buffer_text(&decoded), decoded.length - (decoded.length > 0));
        status = *text ? TALUS_OK : talus_fail_memory(ctx, "the script");
    }
    talus_buffer_clear(&decoded);
    return status;
}

static char peek(talus_cgt_parser *parser, bool passes_lines)
{
    for (;;) {
        const char next = *parser->at;
        if (next == ' ' || next == '\t' || (next == '\n' && passes_lines)) {
            parser->at++;
        } else if (next == '#' || (next == '/' && parser->at[1] == '/')) {
            parser->at += strcspn(parser->at, "\n");
        } else {
            return next;
        }
    }
}

char talus_cgt_scan_peek(talus_cgt_parser *parser)
{
    return peek(parser, parser->brackets > 0);
}

char talus_cgt_scan_peek_onward(talus_cgt_parser *parser)
{
    return peek(parser, true);
}

bool talus_cgt_scan_accept(talus_cgt_parser *parser, const char *token)
{
    if (talus_cgt_failed(parser->cgt) || talus_cgt_scan_peek(parser) != *token ||
        strncmp(parser->at, token, strlen(token)) != 0) {
        return false;
    }
    parser->at += strlen(token);
    return true;
}

bool talus_cgt_word_is_at(const char *at, const char *word)
{
    return *at == *word && strncmp(at, word, strlen(word)) == 0 &&
           talus_cgt_name_length(at) == strlen(word);
}

bool talus_cgt_accept_word(talus_cgt_parser *parser, const char *word)
{
    talus_cgt_scan_peek(parser);
    return talus_cgt_word_is_at(parser->at, word) && talus_cgt_scan_accept(parser, word);
}

/* Inside brackets, a # that follows anything but a space is a square of a board. */
static const char *pass_token(const char *at, bool is_outside)
{
    const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (closing) {
        return closing + 1;
    }
    if ((*at == '#' || (*at == '/' && at[1] == '/')) &&
        (is_outside || talus_is_space(at[-1]))) {
        return at + strcspn(at, "\n");
    }
    return at + (talus_is_letter(*at) ? strspn(at, LETTERS TALUS_DIGITS "_") : 1);
}

const char *talus_cgt_look_ahead(talus_cgt_parser *parser, const char *marks,
                                 const char *const *words)
{
    const char *at = parser->at;
    for (size_t depth = 0; *at; at = pass_token(at, depth == 0)) {
        const bool closes = *at == ')' || *at == ']' || *at == '}';
        bool stops = depth == 0 && (closes || strchr(marks, *at));
        for (size_t i = 0; depth == 0 && words && words[i]; i++) {
            stops |= talus_cgt_word_is_at(at, words[i]);
        }
        if (stops) {
            break;
        }
        depth = depth + (*at == '(' || *at == '[' || *at == '{') - closes;
    }
    parser->cgt->work.steps += (uint64_t)(at - parser->at) / 4;
    return at;
}

void talus_cgt_blame(talus_cgt_parser *parser, const char *place)
{
    if (parser->cgt->work.status == TALUS_ERR_INPUT && !parser->blamed) {
        parser->blamed = place;
    }
}

void talus_cgt_note_caution(talus_cgt_parser *parser, talus_cgt_caution caution,
                            const char *place)
{
    if (!parser->cautions[caution]) {
        parser->cautions[caution] = place;
    }
}

void talus_cgt_check_literal_input(talus_cgt_parser *parser, talus_cgt_datum game)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    for (size_t i = start; i < cgt->stack.count && cgt->has_simplified_input; i++) {
        if (talus_cgt_term_is_form(cgt->stack.at[i])) {
            talus_cgt_note_caution(parser, TALUS_CGT_CAUTION_SIMPLIFIED, parser->at);
        }
    }
    cgt->stack.count = start;
}

void talus_cgt_scan_fail(talus_cgt_parser *parser, const char *format, ...)
{
    if (talus_cgt_failed(parser->cgt)) {
        return;
    }
    char message[TALUS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    talus_cgt_work_fail(&parser->cgt->work, TALUS_ERR_INPUT, "%s", message);
    parser->blamed = parser->at;
}

void talus_cgt_scan_fail_expecting(talus_cgt_parser *parser, const char *wanted)
{
    const char next = talus_cgt_scan_peek(parser);
    const size_t name = talus_cgt_name_length(parser->at);
    const size_t length =
        name ? name : talus_utf8_length(parser->at, strnlen(parser->at, 4));
    if (!next || next == '\n') {
        talus_cgt_scan_fail(parser, "expected %s, but the %s ends here", wanted,
                            next ? "line" : "text");
    } else if (name && talus_cgt_is_unsupported(parser->at, name)) {
        talus_cgt_scan_fail(parser, "CGSuite's %.*s is not supported", (int)name,
                            parser->at);
    } else if (strncmp(parser->at, "...", 3) == 0) {
        talus_cgt_scan_fail(
            parser, "\"...\" marks a summary; only a form written in full reads back");
    } else {
        talus_cgt_scan_fail(parser, "expected %s, not \"%.*s\"", wanted,
                            length > 40 ? 40
                            : length    ? (int)length
                                        : 1,
                            parser->at);
    }
}

void talus_cgt_scan_expect(talus_cgt_parser *parser, const char *token)
{
    if (!talus_cgt_scan_accept(parser, token) && !talus_cgt_failed(parser->cgt)) {
        const char quoted[] = {'"', *token, '"', '\0'};
        talus_cgt_scan_fail_expecting(parser, quoted);
    }
}

bool talus_cgt_scan_open(talus_cgt_parser *parser, const char *token)
{
    talus_cgt_work *work = &parser->cgt->work;
    if (work->depth >= TALUS_CGT_WORK_MAX_NESTING) {
        talus_cgt_work_fail(work, TALUS_ERR_LIMIT,
                            "brackets are nested deeper than the limit of %s",
                            talus_count_format(TALUS_CGT_WORK_MAX_NESTING).text);
    }
    talus_cgt_scan_expect(parser, token);
    if (!talus_cgt_work_enter(work)) {
        return false;
    }
    parser->brackets++;
    return true;
}

void talus_cgt_scan_close(talus_cgt_parser *parser, const char *token)
{
    talus_cgt_scan_expect(parser, token);
    parser->brackets--;
    talus_cgt_work_leave(&parser->cgt->work);
}

size_t talus_cgt_name_length(const char *text)
{
    if (!*text || !strchr(LETTERS, *text)) {
        return 0;
    }
    const size_t length = strspn(text, LETTERS TALUS_DIGITS "_");
    const size_t downs = strspn(text, "v");
    return downs > 0 && downs + talus_leading_digits(text + downs) == length ? 0 : length;
}

talus_cgt_name talus_cgt_scan_name(talus_cgt_parser *parser)
{
    talus_cgt_name name = {0};
    talus_cgt_scan_peek(parser);
    const size_t length = talus_cgt_name_length(parser->at);
    if (length >= sizeof name.text) {
        talus_cgt_scan_fail(parser, "a name has at most %zu characters",
                            sizeof name.text - 1);
    } else {
        memcpy(name.text, parser->at, length);
        parser->at += length;
    }
    return name;
}

/* The rulesets that are played by rewrite rules: the user's own, and four that are built
 * in. */
#include "engines/cgt/rulesets/rewrite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "engines/cgt/rulesets/toads.h"

enum {
    LONGEST_MOVE = 20 /* squares that a toad slides, or pieces that it jumps */
};

static const char spaces[] = " \t\r\n";

/* The rules are studied once: `variables` remembers each text, after a NUL. */
static talus_status open_book(uint16_t *index, talus_cgt *cgt, const char *const texts[2],
                              const size_t lengths[2], const char *heading,
                              talus_ctx *ctx)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, 0);
    TALUS_CGT_EACH_SIDE(side)
    {
        talus_cgt_push(cgt, (uint32_t)lengths[side]);
        talus_cgt_push_bytes(cgt, texts[side], lengths[side]);
    }
    talus_cgt_push_bytes(cgt, heading, strlen(heading));
    const talus_cgt_entry entry = talus_cgt_enter_stack(cgt, &cgt->variables, start);
    uint32_t *known =
        talus_cgt_dictionary_record(&cgt->variables, entry) + TALUS_CGT_RECORD_VALUE;
    if (entry && !*known) {
        talus_cgt_rule_book book;
        TALUS_TRY(talus_cgt_rule_book_read(&book, texts, lengths, ctx));
        memcpy(book.text, heading, strlen(heading));
        const uint16_t shelved = talus_cgt_shelve(cgt, &book, sizeof book);
        *known = talus_cgt_failed(cgt) ? 0 : shelved + 1U;
    }
    *index = (uint16_t)(*known - 1);
    return cgt->work.status;
}

static talus_status add_built_in(talus_cgt_list *position, const char *left,
                                 const char *right, const char *heading,
                                 const talus_cgt_grid *grid, talus_ctx *ctx)
{
    uint16_t book = 0;
    TALUS_TRY(open_book(&book, position->cgt, (const char *[]){left, right},
                        (size_t[]){strlen(left), strlen(right)}, heading, ctx));
    return talus_cgt_rewrite_add_board(position, book, grid, ctx);
}

/* The text inside the quotation at `*at`, which moves past it and any comma. */
static bool read_quoted(const char **text, size_t *length, const char **at)
{
    *at += strspn(*at, spaces);
    const char *end = **at == '"' || **at == '\'' ? strchr(*at + 1, **at) : NULL;
    if (!end) {
        return false;
    }
    *text = *at + 1;
    *length = (size_t)(end - *text);
    *at = end + 1 + strspn(end + 1, spaces);
    *at += **at == ',';
    return true;
}

/* What is left of the text is a board, in quotes or not. */
static talus_status copy_board(char board[TALUS_CGT_REWRITE_LONGEST + 1], const char *at,
                               talus_ctx *ctx)
{
    const char *text = at + strspn(at, spaces);
    size_t length = strlen(text);
    if (read_quoted(&text, &length, &at) && *at) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "nothing may follow the board");
    }
    if (length > TALUS_CGT_REWRITE_LONGEST) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "under rewrite rules, a board has fewer than %d cells",
                          TALUS_CGT_REWRITE_BOARD_BITS);
    }
    memcpy(board, text, length);
    board[length] = '\0';
    return TALUS_OK;
}

static talus_status parse_rewrite(talus_cgt_list *position, const char *text, void *cgt,
                                  talus_ctx *ctx)
{
    const char *texts[2];
    size_t lengths[2];
    if (!read_quoted(&texts[0], &lengths[0], &text) ||
        !read_quoted(&texts[1], &lengths[1], &text)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give Left's rules, Right's rules and a board, as in "
                          "rewrite(\"T. -> .T\", \".F -> F.\", \"T..F\")");
    }
    char words[TALUS_CGT_REWRITE_LONGEST + 1];
    if (lengths[0] + lengths[1] + strlen("'', ''") > TALUS_CGT_REWRITE_LONGEST) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the rules take at most %d characters",
                          TALUS_CGT_REWRITE_LONGEST);
    }
    snprintf(words, sizeof words, "\"%.*s\", \"%.*s\"", (int)lengths[0], texts[0],
             (int)lengths[1], texts[1]);
    uint16_t index = 0;
    TALUS_TRY(open_book(&index, cgt, texts, lengths, words, ctx));
    const talus_cgt_rule_book *book = position->cgt->shelf[index].bytes;
    const char *letters = book->letters + 1;
    char advice[64];
    snprintf(advice, sizeof advice, "the rules know only the letters %s", letters);
    const talus_cgt_grid_alphabet alphabet = {
        .written = letters,
        .meanings = letters,
        .advice = advice,
        .pattern = strchr(letters, '.') && !strpbrk(letters, TALUS_DIGITS) ? ".." : NULL,
    };
    talus_cgt_grid grid;
    TALUS_TRY(copy_board(words, text, ctx));
    TALUS_TRY(talus_cgt_grid_read(&grid, words, &alphabet, ctx));
    return talus_cgt_rewrite_add_board(position, index, &grid, ctx);
}

static talus_status parse_cram(talus_cgt_list *position, const char *text, void *cgt,
                               talus_ctx *ctx)
{
    (void)cgt;
    static const char rule[] = ".. -> ## turned";
    static const talus_cgt_grid_alphabet alphabet = {
        .written = "._#xX",
        .meanings = "..###",
        .advice = "write . for a free cell, # for a blocked one and | between rows",
        .pattern = "..",
    };
    talus_cgt_grid grid;
    TALUS_TRY(talus_cgt_grid_read(&grid, text, &alphabet, ctx));
    return add_built_in(position, rule, rule, "", &grid, ctx);
}

/* How toads and frogs move. A negative slide goes backward. */
typedef enum {
    MIN_SLIDE,
    MAX_SLIDE,
    MAX_JUMP,
    JUMPS_FRIENDS,
    SETTING_COUNT
} setting;

/* A piece crosses `count` squares that match `crossed`, and lands on a blank. */
static void write_move(talus_buffer *rules, char piece, const char *crossed, int count,
                       bool goes_right)
{
    talus_buffer_add_char(rules, (char)(goes_right ? piece : '.'));
    for (int i = 0; i < count; i++) {
        talus_buffer_add_text(rules, crossed);
    }
    talus_buffer_printf(rules, "%c->%c", goes_right ? '.' : piece,
                        goes_right ? '.' : piece);
    talus_buffer_repeat(rules, '?', (size_t)count);
    talus_buffer_printf(rules, "%c,", goes_right ? piece : '.');
}

static talus_status add_toads(talus_cgt_list *position, const int settings[SETTING_COUNT],
                              const char *heading, const char *text, talus_ctx *ctx)
{
    talus_cgt_grid grid;
    TALUS_TRY(talus_cgt_toads_read(grid.cells, text, ctx));
    grid.columns = (int)strlen(grid.cells);
    grid.rows = grid.columns > 0;
    talus_buffer rules[2] = {{0}};
    TALUS_CGT_EACH_SIDE(side)
    {
        const bool is_toad = side == TALUS_CGT_LEFT;
        for (int slide = settings[MIN_SLIDE]; slide <= settings[MAX_SLIDE]; slide++) {
            if (slide != 0) {
                write_move(&rules[side], "TF"[side], ".", abs(slide) - 1,
                           is_toad == (slide > 0));
            }
        }
        for (int jump = 1; jump <= settings[MAX_JUMP]; jump++) {
            write_move(&rules[side], "TF"[side],
                       settings[JUMPS_FRIENDS] ? "[TF]"
                       : is_toad               ? "F"
                                               : "T",
                       jump, is_toad);
        }
    }
    const talus_status status =
        rules[0].failed || rules[1].failed
            ? talus_fail_memory(ctx, "the rules")
            : add_built_in(position, talus_buffer_text(&rules[0]),
                           talus_buffer_text(&rules[1]), heading, &grid, ctx);
    talus_buffer_clear(&rules[0]);
    talus_buffer_clear(&rules[1]);
    return status;
}

static talus_status parse_elephants(talus_cgt_list *position, const char *text, void *cgt,
                                    talus_ctx *ctx)
{
    (void)cgt;
    return add_toads(position, (int[]){1, 1, 0, false}, "", text, ctx);
}

static talus_status parse_backsliding(talus_cgt_list *position, const char *text,
                                      void *cgt, talus_ctx *ctx)
{
    (void)cgt;
    return add_toads(position, (int[]){-1, 1, 1, false}, "", text, ctx);
}

/* Reads "2," or "maxJump => 2,". `which` starts as the next in order. False at the board.
 */
static bool read_setting(int *value, size_t *which, const char **text)
{
    static const char *const names[] = {"minSlide", "maxSlide", "maxJump",
                                        "allowFriendlyJump"};
    const char *at = *text + strspn(*text, spaces);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (strncmp(at, names[i], strlen(names[i])) == 0) {
            *which = i;
            at += strlen(names[i]) + strspn(at + strlen(names[i]), " =>");
        }
    }
    char *end = NULL;
    const long long number = strtoll(at, &end, 10);
    const size_t word = strncmp(at, "true", 4) == 0    ? 4
                        : strncmp(at, "false", 5) == 0 ? 5
                                                       : 0;
    const char *rest = word ? at + word : end;
    rest += strspn(rest, spaces);
    if (rest == at || *rest != ',' || *which >= SETTING_COUNT) {
        return false;
    }
    *value = word                                              ? word == 4
             : number > LONGEST_MOVE || number < -LONGEST_MOVE ? LONGEST_MOVE + 1
                                                               : (int)number;
    *text = rest + 1;
    return true;
}

static talus_status parse_gen_toads(talus_cgt_list *position, const char *text, void *cgt,
                                    talus_ctx *ctx)
{
    (void)cgt;
    int settings[] = {1, 1, 1, false};
    int value = 0;
    for (size_t which = 0; read_setting(&value, &which, &text); which++) {
        if (value > LONGEST_MOVE) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "a slide or a jump is at most %d long", LONGEST_MOVE);
        }
        settings[which] = value;
    }
    if (settings[MIN_SLIDE] > settings[MAX_SLIDE] || settings[MAX_JUMP] < 0 ||
        (!settings[MIN_SLIDE] && !settings[MAX_SLIDE] && !settings[MAX_JUMP]) ||
        strstr(text, "=>")) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "give the shortest slide, the longest, the longest jump, whether "
            "friends may be jumped, and a board, as in gen_toads(1, 2, 2, "
            "false, \"TT..FF\")");
    }
    char heading[64];
    char board[TALUS_CGT_REWRITE_LONGEST + 1];
    snprintf(heading, sizeof heading, "%d, %d, %d, %s", settings[MIN_SLIDE],
             settings[MAX_SLIDE], settings[MAX_JUMP],
             settings[JUMPS_FRIENDS] ? "true" : "false");
    TALUS_TRY(copy_board(board, text, ctx));
    return add_toads(position, settings, heading, board, ctx);
}

#define BY_REWRITING(ruleset_name, reader)                                               \
    .calls = {.name = (ruleset_name),                                                    \
              .moves = talus_cgt_rewrite_moves,                                          \
              .parse = (reader),                                                         \
              .format = talus_cgt_rewrite_format,                                        \
              .split = talus_cgt_rewrite_split,                                          \
              .hint = talus_cgt_rewrite_hint},                                           \
    .splits_literally = true, .yields_its_name = true,                                   \
    .may_loop = talus_cgt_rewrite_may_loop

const talus_cgt_ruleset_info talus_cgt_rewrite = {
    BY_REWRITING("rewrite", parse_rewrite),
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .rule_count = 2,
};

const talus_cgt_ruleset_info talus_cgt_cram = {
    BY_REWRITING("cram", parse_cram),
    .letters = ".#",
    .writing = TALUS_CGT_WRITTEN_AS_GRID,
    .is_impartial = true,
};

const talus_cgt_ruleset_info talus_cgt_elephants = {
    BY_REWRITING("elephants", parse_elephants),
    .other_name = "ElephantsAndRhinos",
    .letters = "TF.",
    .writing = TALUS_CGT_WRITTEN_AS_TOADS,
};

const talus_cgt_ruleset_info talus_cgt_gen_toads = {
    BY_REWRITING("gen_toads", parse_gen_toads),
    .other_name = "GenToadsAndFrogs",
    .letters = "TF.",
    .writing = TALUS_CGT_WRITTEN_AS_TOADS,
    .rule_count = SETTING_COUNT,
};

const talus_cgt_ruleset_info talus_cgt_backsliding_toads = {
    BY_REWRITING("backsliding_toads", parse_backsliding),
    .other_name = "BackslidingToadsAndFrogs",
    .letters = "TF.",
    .writing = TALUS_CGT_WRITTEN_AS_TOADS,
};

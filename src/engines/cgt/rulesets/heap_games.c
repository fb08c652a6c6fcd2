/* Nim and the other games of taking and breaking heaps. Every heap is worth a nimber. */
#include "engines/cgt/rulesets/rulesets.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/cgt/heaps.h"

enum {
    MOST_HEAPS = 1000,
    MOST_GAMES = 256,
    LARGEST_HEAP_DIGITS = 18,
    SMALL_NIMBERS = 64
};

typedef enum {
    NIM,
    KAYLES,
    DAWSONS_KAYLES,
    GRUNDYS_GAME,
    OCTAL, /* from here on, the rules come before the heaps */
    HEXADECIMAL,
    SUBTRACTION,
    FAMILY_COUNT
} family;

static const struct {
    const char *name;
    const char *example;
    const char *code;
    const char *other_name;
    bool yields_its_name;
} families[] = {
    [NIM] = {.name = "nim", .example = "3,4,5"},
    [KAYLES] = {.name = "kayles", .example = "7", .code = "0.77"},
    [DAWSONS_KAYLES] = {"dawsons_kayles", "7", "0.07", NULL, true},
    [GRUNDYS_GAME] = {"grundys_game", "7", "4!.0", "grundy", true},
    [OCTAL] = {.name = "octal", .example = "0.77, 7"},
    [HEXADECIMAL] = {"hexadecimal", "0.3F, 7", NULL, "TakeAndBreak", true},
    [SUBTRACTION] = {.name = "subtraction", .example = "[1,3,4], 10"},
};

typedef struct talus_cgt_heap_library heap_library;

/* What a callback gets as `rules`. */
typedef struct {
    heap_library *library;
    family family;
} heap_rules;

struct talus_cgt_heap_library {
    talus_cgt_work *work;
    heap_rules rules[FAMILY_COUNT];
    talus_cgt_heaps *games[MOST_GAMES];
    size_t game_count;
};

/* As a position, it ends with its last heap. A move may make two heaps more. */
typedef struct {
    uint32_t game; /* in the library; unused by Nim */
    uint32_t count;
    uint64_t heaps[MOST_HEAPS + 2];
} heap_row;

static bool add_row(talus_cgt_list *list, const heap_row *row)
{
    return talus_cgt_list_add(
        list, row, offsetof(heap_row, heaps) + row->count * sizeof *row->heaps);
}

/* Adds the row with one heap replaced by `first`, and by each other that is not 0. */
static bool add_split(talus_cgt_list *options, const heap_row *row, size_t index,
                      uint64_t first, uint64_t second, uint64_t third)
{
    if (row->count > MOST_HEAPS) {
        talus_cgt_work_fail(&options->cgt->work, TALUS_ERR_LIMIT, "the limit is %s heaps",
                            talus_count_format(MOST_HEAPS).text);
        return false;
    }
    heap_row next;
    next.game = row->game;
    next.count = 0;
    for (size_t i = 0; i < row->count; i++) {
        next.heaps[next.count++] = i == index ? first : row->heaps[i];
        if (i == index && second) {
            next.heaps[next.count++] = second;
        }
        if (i == index && third) {
            next.heaps[next.count++] = third;
        }
    }
    return add_row(options, &next);
}

static bool add_move(talus_cgt_list *options, const heap_row *row, size_t index,
                     uint64_t left)
{
    return add_split(options, row, index, left, 0, 0);
}

static uint32_t nim_sum(const heap_row *row, const heap_rules *rules)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < row->count; i++) {
        sum ^= rules->family == NIM
                   ? (uint32_t)row->heaps[i]
                   : (uint32_t)talus_cgt_heaps_value(rules->library->games[row->game],
                                                     row->heaps[i]);
    }
    return sum;
}

/* Moves that leave a small nimber come first, since a large heap's list is cut short. */
static void add_nim_moves(talus_cgt_list *options, const heap_row *row, uint32_t sum)
{
    bool has_room = true;
    for (uint32_t goal = 0; goal < SMALL_NIMBERS; goal++) {
        for (size_t i = 0; i < row->count && has_room; i++) {
            const uint64_t left = row->heaps[i] ^ sum ^ goal;
            has_room = left >= row->heaps[i] || add_move(options, row, i, left);
        }
    }
    for (size_t i = 0; i < row->count; i++) {
        for (uint64_t left = 0; left < row->heaps[i] && has_room; left++) {
            has_room = (row->heaps[i] ^ sum ^ left) < SMALL_NIMBERS ||
                       add_move(options, row, i, left);
        }
    }
}

static bool add_takes(talus_cgt_list *options, const heap_row *row, size_t index,
                      const talus_cgt_heaps *game)
{
    /* Past one period, splits only repeat the values of earlier ones. */
    const talus_cgt_period *period = &game->period;
    const uint64_t most = period->period && !options->is_literal
                              ? period->start + period->period
                              : UINT64_MAX;
    bool has_room = true;
    for (size_t i = 0;
         has_room && i < game->take_count && game->takes[i].counters <= row->heaps[index];
         i++) {
        const uint32_t digit = game->takes[i].digit;
        const uint64_t rest = row->heaps[index] - game->takes[i].counters;
        if (digit & (rest ? TALUS_CGT_LEAVES_ONE : TALUS_CGT_LEAVES_NONE)) {
            has_room = add_move(options, row, index, rest);
        }
        const uint64_t half = digit & TALUS_CGT_LEAVES_TWO && rest
                                  ? (rest - game->splits_unequally) / 2
                                  : 0;
        for (uint64_t small = 1; has_room && small <= half && small <= most; small++) {
            has_room = add_split(options, row, index, small, rest - small, 0);
        }
        const uint64_t third = digit & TALUS_CGT_LEAVES_THREE ? rest / 3 : 0;
        for (uint64_t a = 1; has_room && a <= third; a++) {
            for (uint64_t b = a; has_room && a + 2 * b <= rest; b++) {
                has_room = add_split(options, row, index, a, b, rest - a - b);
            }
        }
    }
    return has_room;
}

static void moves(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *user)
{
    (void)side;
    const heap_rules *rules = user;
    heap_row row;
    memcpy(&row, position.bytes, position.size);
    if (rules->family == NIM) {
        add_nim_moves(options, &row, nim_sum(&row, rules));
        return;
    }
    for (size_t i = 0;
         i < row.count && add_takes(options, &row, i, rules->library->games[row.game]);) {
        i++;
    }
}

static void split(talus_cgt_list *parts, talus_cgt_position position, void *user)
{
    const heap_rules *rules = user;
    heap_row row;
    memcpy(&row, position.bytes, position.size);
    if (!parts->is_literal) {
        talus_cgt_list_add_nimber(parts, nim_sum(&row, rules));
        return;
    }
    const size_t count = row.count;
    row.count = 1;
    for (size_t i = 0; i < count; i++) {
        row.heaps[0] = row.heaps[i];
        if (rules->family == NIM) {
            talus_cgt_list_add_nimber(parts, (uint32_t)row.heaps[0]);
        } else if (row.heaps[0] > 0) {
            talus_cgt_list_add_symmetric(parts, &row,
                                         offsetof(heap_row, heaps) + sizeof *row.heaps);
        }
    }
}

static void format(talus_cgt_list *text, talus_cgt_position position, void *user)
{
    const heap_rules *rules = user;
    heap_row row;
    memcpy(&row, position.bytes, position.size);
    talus_buffer written = {0};
    if (rules->family >= OCTAL) {
        talus_buffer_printf(&written, "%s, ", rules->library->games[row.game]->name);
    }
    for (size_t i = 0; i < row.count; i++) {
        talus_buffer_printf(&written, "%s%" PRIu64, i ? "," : "", row.heaps[i]);
    }
    talus_cgt_list_add_buffer(text, &written);
}

static talus_status find_game(uint32_t *index, heap_library *library, const char *text,
                              size_t length, talus_ctx *ctx)
{
    char *name = strndup(text, length);
    talus_cgt_heaps *game = NULL;
    talus_status status = name ? talus_cgt_heaps_new_any(&game, name, ctx)
                               : talus_fail_memory(ctx, "the rules");
    free(name);
    if (status != TALUS_OK) {
        return status;
    }
    *index = 0;
    while (*index < library->game_count &&
           strcmp(library->games[*index]->name, game->name) != 0) {
        ++*index;
    }
    if (*index == MOST_GAMES) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT,
                            "a calculator holds at most %d heap games", MOST_GAMES);
    } else if (*index == library->game_count) {
        library->games[library->game_count++] = game;
        return TALUS_OK;
    }
    talus_cgt_heaps_free(game);
    return status;
}

static talus_status read_heaps(heap_row *row, const char *text, const char *at,
                               talus_ctx *ctx)
{
    static const char separators[] = " \t\r\n,;[]";
    for (at += strspn(at, separators); *at; at += strspn(at, separators)) {
        const size_t digits = talus_leading_digits(at);
        if (digits == 0) {
            return talus_cgt_refuse_letter(text, at,
                                           "heaps are whole numbers, as in 3,4,5", ctx);
        }
        if (digits > LARGEST_HEAP_DIGITS || row->count == MOST_HEAPS) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "the limit is %s heaps of %d digits each",
                              talus_count_format(MOST_HEAPS).text, LARGEST_HEAP_DIGITS);
        }
        row->heaps[row->count++] = strtoull(at, NULL, 10);
        at += digits;
    }
    return TALUS_OK;
}

/* Makes sure that a heap, and so every smaller one, has a value. */
static talus_status reach_heap(const heap_rules *rules, uint32_t index, uint64_t heap,
                               talus_ctx *ctx)
{
    if (rules->family == NIM) {
        return heap <= TALUS_CGT_MAX_COUNT
                   ? TALUS_OK
                   : talus_fail(ctx, TALUS_ERR_LIMIT,
                                "a Nim heap holds at most %s counters",
                                talus_count_format(TALUS_CGT_MAX_COUNT).text);
    }
    talus_cgt_work *work = rules->library->work;
    talus_cgt_heaps *game = rules->library->games[index];
    talus_cgt_heaps_extend(
        work, game, heap < TALUS_CGT_MAX_HEAPS ? (size_t)heap + 1 : TALUS_CGT_MAX_HEAPS);
    if (talus_cgt_heaps_value(game, heap) < 0) {
        talus_cgt_work_fail(work, TALUS_ERR_LIMIT,
                            "%.40s shows no period within the limit of %s heaps",
                            game->name, talus_count_format(TALUS_CGT_MAX_HEAPS).text);
    }
    return work->status;
}

/* The length of the rules that open `text`: up to a closing mark, or else a comma. */
static size_t rules_length(const char *text)
{
    const size_t start = strspn(text, " ");
    if (!text[start] || !strchr("[{\"'", text[start])) {
        return strcspn(text, ",;");
    }
    const size_t end = start + 1 + strcspn(text + start + 1, "]}\"'");
    return end + (text[end] != '\0');
}

static talus_status parse(talus_cgt_list *position, const char *text, void *user,
                          talus_ctx *ctx)
{
    const heap_rules *rules = user;
    const size_t length = rules->family >= OCTAL ? rules_length(text) : 0;
    heap_row row = {0};
    talus_status status = read_heaps(&row, text, text + length, ctx);
    const bool has_rules = rules->family == SUBTRACTION
                               ? strcspn(text, "]}\"'") < length
                               : rules->family < OCTAL || memchr(text, '.', length);
    if (status == TALUS_OK && rules->family >= OCTAL && (row.count == 0 || !has_rules)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give the rules and then the heaps, as in %s(%s)",
                          families[rules->family].name, families[rules->family].example);
    }
    const char *code = families[rules->family].code;
    if (status == TALUS_OK && rules->family != NIM) {
        status = find_game(&row.game, rules->library, code ? code : text,
                           code ? strlen(code) : length, ctx);
    }
    for (size_t i = 0; i < row.count && status == TALUS_OK; i++) {
        status = reach_heap(rules, row.game, row.heaps[i], ctx);
    }
    if (status == TALUS_OK) {
        add_row(position, &row);
    }
    return status;
}

void talus_cgt_heap_rulesets_install(talus_cgt *cgt)
{
    heap_library *library = cgt->heap_library = calloc(1, sizeof *library);
    if (!library) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a calculator"));
        return;
    }
    library->work = &cgt->work;
    for (family i = 0; i < FAMILY_COUNT; i++) {
        library->rules[i] = (heap_rules){library, i};
        const talus_cgt_ruleset_info info = {
            .calls =
                {
                    .name = families[i].name,
                    .rules = &library->rules[i],
                    .moves = moves,
                    .parse = parse,
                    .format = format,
                    .split = split,
                },
            .other_name = families[i].other_name,
            .writing = TALUS_CGT_WRITTEN_AS_NUMBERS,
            .rule_count = i >= OCTAL,
            .splits_literally = true,
            .is_impartial = true,
            .yields_its_name = families[i].yields_its_name,
        };
        talus_cgt_install(cgt, &info);
    }
}

void talus_cgt_heap_library_free(heap_library *library)
{
    for (size_t i = 0; library && i < library->game_count; i++) {
        talus_cgt_heaps_free(library->games[i]);
    }
    free(library);
}

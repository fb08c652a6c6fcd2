/* The lines of [game]: what each means, its default, and which go together. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/dice/rulebook.h"

#define FAMILY(name) (1U << TALUS_DICE_##name)
#define PUSHING                                                                          \
    (FAMILY(ROLL_OR_HOLD) | FAMILY(HOW_MANY) | FAMILY(SET_ASIDE) | FAMILY(BAG))
#define ALL (PUSHING | FAMILY(BOXES) | FAMILY(TILES))
#define AT(field) offsetof(talus_dice_rulebook, rules.game.field)

typedef struct {
    const char *key;
    unsigned families;
    size_t offset;
    int32_t low;
    int32_t high;
    const char
        *words; /* in place of a number; split by "|", in the order of their enum */
} setting;

static const setting settings[] = {
    {"dice", ALL, AT(dice), 1, TALUS_DICE_MAX_THROWN, NULL},
    {"sides", FAMILY(SET_ASIDE) | FAMILY(BOXES) | FAMILY(TILES),
     offsetof(talus_dice_rulebook, sides), 2, TALUS_PIGS_MAX_FACES, NULL},
    {"players", ALL, AT(players), 1, 1000, NULL},
    {"goal", PUSHING, AT(goal), 1, TALUS_DICE_MAX_SCORE, NULL},
    {"rounds", PUSHING, AT(rounds), 0, TALUS_DICE_MAX_ROUNDS, NULL},
    {"ending", PUSHING, AT(ending), .words = "now|last turn|finish round|exact"},
    {"aim", ALL, AT(aim), .words = "win|points|turns|target|shut|least sum|least digits"},
    {"tie", PUSHING, AT(tie), .words = "half|leader|play on"},
    {"min bank", PUSHING & ~FAMILY(HOW_MANY), AT(min_bank), 0, TALUS_DICE_MAX_SCORE,
     NULL},
    {"shared", FAMILY(ROLL_OR_HOLD), AT(shared), .words = "no|yes"},
    {"first roll", FAMILY(ROLL_OR_HOLD), AT(safe_first_roll), .words = "risky|safe"},
    {"bust points", PUSHING, AT(bust_points), 0, TALUS_PIGS_MAX_POINTS, NULL},
    {"penalty", PUSHING, AT(penalty), 0, TALUS_DICE_MAX_SCORE, NULL},
    {"penalty after", PUSHING, AT(penalty_after), 1, 5, NULL},
    {"lowest score", PUSHING, AT(lowest_score), -TALUS_DICE_MAX_SCORE, 0, NULL},
    {"strikes", FAMILY(BAG), AT(strikes), 1, 6, NULL},
    {"refill", FAMILY(BAG), AT(refills_early), .words = "when empty|when short"},
    {"rolls", FAMILY(BOXES), AT(rolls), 1, 10, NULL},
    {"bonus", FAMILY(BOXES), AT(bonus), 0, TALUS_PIGS_MAX_POINTS, NULL},
    {"bonus at", FAMILY(BOXES), AT(bonus_at), 0, 500, NULL},
    {"extra", FAMILY(BOXES), AT(extra), 0, TALUS_PIGS_MAX_POINTS, NULL},
    {"joker", FAMILY(BOXES), AT(joker), .words = "none|free|forced"},
    {"tiles", FAMILY(TILES), AT(tiles), 1, TALUS_DICE_MAX_TILES, NULL},
    {"most tiles", FAMILY(TILES), AT(most_tiles), 1, TALUS_DICE_MAX_TILES, NULL},
    {"one die", FAMILY(TILES), AT(one_die), .words = "never|may|must"},
    {"one die when", FAMILY(TILES), AT(one_die_when),
     .words = "total is low|high tiles are shut"},
    /* These have readers of their own. */
    {.key = "no dice", .families = FAMILY(HOW_MANY)},
    {.key = "weights", .families = ALL & ~FAMILY(BAG)},
    {.key = "doubles", .families = FAMILY(ROLL_OR_HOLD)},
    {.key = "counts", .families = FAMILY(ROLL_OR_HOLD)},
    {.key = "format", .families = ALL},
    {.key = "title", .families = ALL},
    {.key = "piece", .families = ALL},
    {.key = "pieces", .families = ALL},
    {.key = "bust", .families = ALL},
};

_Static_assert(TALUS_COUNT(settings) <= TALUS_DICE_MAX_SETTINGS, "room for each line");

static bool is_same_name(const char *a, const char *b)
{
    return strcmp(talus_pigs_key_of(a).text, talus_pigs_key_of(b).text) == 0;
}

static size_t index_of(const char *key)
{
    size_t index = 0;
    while (index < TALUS_COUNT(settings) && !is_same_name(key, settings[index].key)) {
        index++;
    }
    return index;
}

static talus_status read_word(int32_t *index, const setting *what, const char *text,
                              talus_ctx *ctx)
{
    char words[80];
    char listed[120] = "";
    snprintf(words, sizeof words, "%s", what->words);
    char *rest = words;
    for (int32_t i = 0; rest; i++) {
        const char *word = talus_pigs_next_item(&rest, "|");
        if (is_same_name(word, text)) {
            *index = i;
            return TALUS_OK;
        }
        const size_t length = strlen(listed);
        snprintf(listed + length, sizeof listed - length, "%s\"%s\"",
                 i == 0 ? ""
                 : rest ? ", "
                        : " or ",
                 word);
    }
    return talus_fail(ctx, TALUS_ERR_INPUT, "%s must be %s, not \"%.40s\"", what->key,
                      listed, text);
}

/* "6", or "1 to 25". */
static talus_status read_dice(talus_dice_settings *game, char *text, talus_ctx *ctx)
{
    char *to = strstr(text, " to ");
    TALUS_TRY(talus_dice_read_whole(&game->dice, "dice", to ? to + 4 : text, 1,
                                    to ? TALUS_DICE_MAX_THROWN : TALUS_DICE_MAX_HAND,
                                    ctx));
    game->fewest_dice = game->dice;
    if (!to) {
        return TALUS_OK;
    }
    *to = '\0';
    return talus_dice_read_whole(&game->fewest_dice, "the fewest dice", text, 1,
                                 talus_dice_most(game->dice - 1, 1), ctx);
}

static talus_status read_formula(talus_dice_rulebook *book, const char *text,
                                 talus_ctx *ctx)
{
    talus_pigs_hold_rule *formula =
        talus_arena_allocate(&book->die->arena, 1, sizeof *formula);
    if (!formula) {
        return talus_fail_memory(ctx, "the rules");
    }
    TALUS_TRY(talus_pigs_hold_rule_parse(formula, text, ctx));
    const unsigned allowed = 1U << TALUS_PIGS_HOLD_NUMBER | 1U << TALUS_PIGS_HOLD_ME |
                             1U << TALUS_PIGS_HOLD_THEM;
    if (!formula->is_threshold || (formula->uses & ~allowed) != 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "no dice must be a number of points, worked out from me and them");
    }
    formula->step_count -= 2;
    book->no_dice = formula;
    book->no_dice_text = talus_arena_text(&book->die->arena, text);
    return TALUS_OK;
}

talus_status talus_dice_take_setting(talus_pigs_rulebook *die, char *key, char *value,
                                     talus_ctx *ctx)
{
    talus_dice_rulebook *book = die->extension;
    const size_t index = index_of(key);
    if (index == TALUS_COUNT(settings)) {
        talus_suggestion suggestion = {.word = key};
        for (size_t i = 0; i < TALUS_COUNT(settings); i++) {
            talus_suggestion_offer(&suggestion, settings[i].key);
        }
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "[game] has no setting \"%.40s\"; the nearest is \"%s\"", key,
                          suggestion.nearest);
    }
    const setting *what = &settings[index];
    if (book->given[index] == TALUS_DICE_BY_CHANGE) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%s\" is set twice; leave out one",
                          what->key);
    }
    book->given[index] = die->line;
    int32_t *field = (int32_t *)(void *)((char *)book + what->offset);
    double format = 0;
    if (what->offset == AT(dice)) {
        return read_dice(&book->rules.game, value, ctx);
    }
    if (what->words) {
        return read_word(field, what, value, ctx);
    }
    if (what->offset != 0) {
        return talus_dice_read_whole(field, what->key, value, what->low, what->high, ctx);
    }
    if (is_same_name(key, "no dice")) {
        return read_formula(book, value, ctx);
    }
    if (is_same_name(key, "weights")) {
        book->weights = talus_arena_text(&die->arena, value);
        return TALUS_OK;
    }
    const bool is_latest = is_same_name(key, "format") &&
                           talus_pigs_read_number(&format, value) &&
                           format == TALUS_PIGS_LATEST_FORMAT;
    return is_latest ? TALUS_OK : talus_pigs_take_option(die, key, value, ctx);
}

static int given(const talus_dice_rulebook *book, const char *key)
{
    return book->given[index_of(key)];
}

static bool is_changed(const talus_dice_rulebook *book, const char *key)
{
    return given(book, key) == TALUS_DICE_BY_CHANGE;
}

/* Refuses the setting `key` if `is_wrong`, with its line if it came from the file. */
static talus_status refuse_if(bool is_wrong, const talus_dice_rulebook *book,
                              const char *key, const char *why, talus_ctx *ctx)
{
    if (!is_wrong) {
        return TALUS_OK;
    }
    talus_set_message(ctx, "\"%s\" %s", key, why);
    if (given(book, key) > 0) {
        talus_place_message(ctx, "line %d", given(book, key));
    }
    return TALUS_ERR_INPUT;
}

/*
 * Refuses a setting that does nothing without the setting `needed`. A file's own line
 * gives way if that was switched off on top of the file.
 */
static talus_status refuse_idle(const talus_dice_rulebook *book, const char *key,
                                const char *needed, bool is_on, talus_ctx *ctx)
{
    char why[60];
    snprintf(why, sizeof why, "makes no difference without \"%s\"", needed);
    return refuse_if(!is_on && given(book, key) &&
                         (is_changed(book, key) || !is_changed(book, needed)),
                     book, key, why, ctx);
}

static talus_status settle_solitaire(talus_dice_rulebook *book, talus_ctx *ctx)
{
    talus_dice_settings *game = &book->rules.game;
    const bool has_tiles = book->rules.family == TALUS_DICE_TILES;
    if (!given(book, "aim")) {
        game->aim = has_tiles ? TALUS_DICE_SHUT : TALUS_DICE_POINTS;
    }
    TALUS_TRY(refuse_if(has_tiles ? game->aim < TALUS_DICE_SHUT
                                  : game->aim != TALUS_DICE_POINTS,
                        book, "aim",
                        has_tiles ? "must be shut, least sum or least digits with tiles"
                                  : "must be points in a game of boxes",
                        ctx));
    TALUS_TRY(refuse_if(
        game->players > 1, book, "players",
        "must be 1: each plays this game alone, for their own best result", ctx));
    TALUS_TRY(refuse_if(
        game->bonus > 0 && game->bonus_at == 0, book, "bonus",
        "needs \"bonus at\": the points in the \"every\" boxes that earn it", ctx));
    TALUS_TRY(refuse_idle(book, "bonus at", "bonus", game->bonus > 0, ctx));
    TALUS_TRY(refuse_idle(book, "one die when", "one die", game->one_die != 0, ctx));
    game->players = 1;
    game->goal = 0;
    game->bonus_at = game->bonus > 0 ? game->bonus_at : 0;
    game->most_tiles = game->most_tiles > 0 ? game->most_tiles : game->tiles;
    return refuse_if(game->one_die && game->dice == 1, book, "one die",
                     "needs a game of two dice or more", ctx);
}

/* What is asked for on top of a file outweighs what the file says. */
static void settle_aim(talus_dice_rulebook *book)
{
    talus_dice_settings *game = &book->rules.game;
    const bool follows_aim =
        given(book, "aim") && (!given(book, "players") ||
                               (is_changed(book, "aim") && !is_changed(book, "players")));
    if (follows_aim) {
        game->players = game->aim == TALUS_DICE_WIN ? 2 : 1;
    } else if (!given(book, "players")) {
        game->players = 2;
    }
    const bool is_overruled =
        !is_changed(book, "aim") &&
        ((is_changed(book, "players") &&
          (game->players == 1) == (game->aim == TALUS_DICE_WIN)) ||
         (is_changed(book, "rounds") && game->aim == TALUS_DICE_TURNS));
    if (!given(book, "aim") || is_overruled) {
        const bool has_target = is_changed(book, "goal") ||
                                (given(book, "goal") > 0 && given(book, "rounds") > 0);
        game->aim = game->players > 1   ? TALUS_DICE_WIN
                    : game->rounds == 0 ? TALUS_DICE_TURNS
                    : has_target        ? TALUS_DICE_TARGET
                                        : TALUS_DICE_POINTS;
    }
}

static talus_status settle_ending(talus_dice_rulebook *book, talus_ctx *ctx)
{
    talus_dice_settings *game = &book->rules.game;
    const bool is_race = game->aim == TALUS_DICE_WIN && game->rounds == 0;
    const bool has_goal =
        is_race || game->aim == TALUS_DICE_TURNS || game->aim == TALUS_DICE_TARGET;
    const bool is_answered =
        game->ending == TALUS_DICE_LAST_TURN || game->ending == TALUS_DICE_FINISH_ROUND;
    const bool fits = is_answered ? is_race : has_goal || game->ending == TALUS_DICE_NOW;
    /* A file's own goal and ending give way to other rounds or another aim. */
    const bool is_reshaped = is_changed(book, "rounds") || is_changed(book, "aim") ||
                             is_changed(book, "players");
    TALUS_TRY(refuse_if(
        !has_goal && given(book, "goal") && (is_changed(book, "goal") || !is_reshaped),
        book, "goal",
        "does not count where the aim is the most points, or to lead after the rounds",
        ctx));
    TALUS_TRY(refuse_if(!fits && (is_changed(book, "ending") || !is_reshaped), book,
                        "ending",
                        is_answered ? "can give a last turn only in a race of two players"
                                    : "can be exact only in a game with a goal",
                        ctx));
    TALUS_TRY(refuse_if(!has_goal && is_changed(book, "ending"), book, "ending",
                        "makes no difference in a game with no goal", ctx));
    game->ending = fits ? game->ending : TALUS_DICE_NOW;
    game->goal = has_goal ? game->goal : 0;
    TALUS_TRY(refuse_if(game->rounds > 0 && game->tie != TALUS_DICE_TIE_HALF &&
                            (is_changed(book, "tie") || !is_reshaped),
                        book, "tie", "is always half a win in a game of rounds", ctx));
    /* A file may say it in case its ending is changed. */
    TALUS_TRY(refuse_if(
        game->rounds == 0 && !(is_answered && fits) && is_changed(book, "tie"), book,
        "tie", "makes no difference unless the ending is last turn or finish round",
        ctx));
    game->tie = is_answered && fits ? game->tie : TALUS_DICE_TIE_HALF;
    return TALUS_OK;
}

static talus_status settle_match(talus_dice_rulebook *book, talus_ctx *ctx)
{
    talus_dice_settings *game = &book->rules.game;
    settle_aim(book);
    TALUS_TRY(refuse_if(game->aim >= TALUS_DICE_SHUT, book, "aim",
                        "must be win, points, turns or target in a game without tiles",
                        ctx));
    TALUS_TRY(refuse_if(game->players > 2, book, "players",
                        game->shared ? "must be 1 or 2 for best play; for a whole class, "
                                       "compare the players' rules"
                                     : "must be 1 or 2",
                        ctx));
    TALUS_TRY(
        refuse_if((game->aim == TALUS_DICE_WIN) != (game->players == 2), book, "aim",
                  "is win for two players, and points, turns or target for one", ctx));
    TALUS_TRY(refuse_if(game->aim == TALUS_DICE_TARGET && game->rounds == 0, book, "aim",
                        "can be a target only with a number of rounds", ctx));
    TALUS_TRY(refuse_if(game->aim == TALUS_DICE_TURNS && game->rounds > 0, book, "aim",
                        "cannot be the fewest turns when the rounds are fixed", ctx));
    TALUS_TRY(refuse_if(game->shared && game->players == 2 && game->rounds == 0, book,
                        "shared", "needs a number of rounds", ctx));
    TALUS_TRY(refuse_if(game->penalty > 0 && game->bust_points > 0, book, "penalty",
                        "does not go with \"bust points\"", ctx));
    TALUS_TRY(refuse_idle(book, "penalty after", "penalty", game->penalty > 0, ctx));
    TALUS_TRY(refuse_idle(book, "lowest score", "penalty", game->penalty > 0, ctx));
    TALUS_TRY(refuse_if(is_changed(book, "lowest score") &&
                            game->aim == TALUS_DICE_POINTS && game->rounds == 0,
                        book, "lowest score", "makes no difference to the points a turn",
                        ctx));
    TALUS_TRY(refuse_if(is_changed(book, "doubles") && game->dice == 1, book, "doubles",
                        "makes no difference with one die", ctx));
    if (game->penalty == 0) {
        game->penalty_after = 1;
        game->lowest_score = 0;
    }
    return settle_ending(book, ctx);
}

talus_status talus_dice_drop_weights(talus_dice_rulebook *book, talus_ctx *ctx)
{
    TALUS_TRY(refuse_if(is_changed(book, "weights"), book, "weights",
                        "and a tally both give the chances; leave out one", ctx));
    book->weights = NULL;
    talus_dice_write_words(book);
    return book->die->arena.failed ? talus_fail_memory(ctx, "the rules") : TALUS_OK;
}

talus_status talus_dice_settle(talus_dice_rulebook *book, talus_ctx *ctx)
{
    static const char *const reasons[] = {
        "has no place in a game whose only choice is to roll or hold",
        "has no place in a game where a player picks how many dice to throw",
        "has no place in a game of [groups]",
        "has no place in a game with a [bag]",
        "has no place in a game of [boxes]",
        "has no place in a game of tiles"};
    const talus_dice_rules *rules = &book->rules;
    TALUS_TRY(refuse_if(book->sides > 0 && rules->family <= TALUS_DICE_HOW_MANY, book,
                        "sides",
                        "does not say which faces lose the turn; list them all under "
                        "[faces], as in \"1 = bust\" and \"2 = 2\"",
                        ctx));
    for (size_t i = 0; i < TALUS_COUNT(settings); i++) {
        TALUS_TRY(
            refuse_if(book->given[i] && !(settings[i].families >> rules->family & 1),
                      book, settings[i].key, reasons[rules->family], ctx));
    }
    TALUS_TRY(refuse_if(rules->game.fewest_dice < rules->game.dice &&
                            rules->family != TALUS_DICE_HOW_MANY,
                        book, "dice", "must be one number in this game", ctx));
    return talus_dice_pushes_luck(rules) ? settle_match(book, ctx)
                                         : settle_solitaire(book, ctx);
}

static talus_status check_boxes(const talus_dice_rulebook *book, talus_ctx *ctx)
{
    const talus_dice_settings *game = &book->rules.game;
    const char *needs_alike =
        "needs a box that gives fixed points for all the dice alike";
    TALUS_TRY(
        refuse_if(game->extra && book->alike_box < 0, book, "extra", needs_alike, ctx));
    TALUS_TRY(
        refuse_if(game->joker && book->alike_box < 0, book, "joker", needs_alike, ctx));
    TALUS_TRY(refuse_if(game->bonus > 0 && book->upper_boxes == 0, book, "bonus",
                        "needs boxes such as \"Ones = every 1\"", ctx));
    int32_t reach = 0;
    for (size_t box = 0; box < book->rules.box_count; box++) {
        int32_t most = 0;
        for (size_t hand = book->hands.first[game->dice];
             book->upper_boxes >> box & 1 && hand < book->hands.count; hand++) {
            most = talus_dice_most(most,
                                   book->set_points[hand * book->rules.box_count + box]);
        }
        reach += most;
    }
    return refuse_if(game->bonus_at > reach, book, "bonus at",
                     "is more than the \"every\" boxes can hold", ctx);
}

talus_status talus_dice_check_scores(talus_dice_rulebook *book, talus_ctx *ctx)
{
    const talus_dice_rules *rules = &book->rules;
    const talus_dice_settings *game = &rules->game;
    if (!talus_dice_pushes_luck(rules)) {
        return check_boxes(book, ctx);
    }
    const bool depends = book->no_dice || book->jump_count > 0;
    TALUS_TRY(refuse_if(game->penalty > 0 && (rules->wipes || depends), book, "penalty",
                        "does not go with losing everything, [jumps] or \"no dice\"",
                        ctx));
    TALUS_TRY(refuse_if(
        game->ending != TALUS_DICE_NOW && (depends || game->bust_points > 0), book,
        "ending", "must be now in a game with [jumps], \"no dice\" or \"bust points\"",
        ctx));
    TALUS_TRY(refuse_if(
        game->tie == TALUS_DICE_TIE_PLAY_ON && (rules->wipes || game->penalty), book,
        "tie", "cannot be played on where a turn can lower a score", ctx));
    TALUS_TRY(refuse_if(game->ending == TALUS_DICE_EXACT && game->goal % rules->unit != 0,
                        book, "goal", "can never be hit exactly with these scores", ctx));
    TALUS_TRY(refuse_if(game->shared && game->players == 2 &&
                            (depends || game->penalty || game->bust_points),
                        book, "shared",
                        "dice for two do not go with [jumps], a penalty or bust points",
                        ctx));
    return refuse_if(game->aim == TALUS_DICE_POINTS && game->rounds == 0 &&
                         (rules->wipes || depends),
                     book, "aim",
                     "can be points only over a number of rounds, since the score so far "
                     "matters in this game",
                     ctx);
}

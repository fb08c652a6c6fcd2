/* The rules in force, in words: small ones move the fourth digit of a value. */
#include "base/buffer.h"
#include "base/text.h"
#include "engines/dice/standing.h"

static talus_short_text number(int32_t count)
{
    return talus_count_format((uint64_t)(count < 0 ? -count : count));
}

static void say_match(talus_buffer *words, const talus_dice_settings *game)
{
    static const char *const endings[] = {
        "reaching it wins at once", "banking it gives the other player one last turn",
        "the round is then finished, so that both have had as many turns",
        "it must be hit exactly, and passing it loses the turn"};
    static const char *const ties[] = {"is half a win", "goes to whoever got there first",
                                       "means another round"};
    const char *rounds = talus_plural((uint64_t)game->rounds);
    if (game->aim == TALUS_DICE_WIN && game->rounds == 0) {
        talus_buffer_printf(words, "two players race to %s; %s.", number(game->goal).text,
                            endings[game->ending]);
    } else if (game->aim == TALUS_DICE_WIN) {
        talus_buffer_printf(
            words, "two players %s %d round%s, and the higher score wins.",
            game->shared ? "share the dice, and choose at the same time, for"
                         : "take turns for",
            (int)game->rounds, rounds);
    } else if (game->aim == TALUS_DICE_POINTS && game->rounds == 0) {
        talus_buffer_add_text(words, "one player aims at the most points a turn.");
    } else if (game->aim == TALUS_DICE_POINTS) {
        talus_buffer_printf(words, "one player aims at the most points in %d round%s.",
                            (int)game->rounds, rounds);
    } else {
        talus_buffer_printf(words, "one player aims to reach %s%s ",
                            game->ending == TALUS_DICE_EXACT ? "exactly " : "",
                            number(game->goal).text);
        if (game->rounds > 0) {
            talus_buffer_printf(words, "within %d round%s.", (int)game->rounds, rounds);
        } else {
            talus_buffer_add_text(words, "in the fewest turns.");
        }
    }
    if (game->aim == TALUS_DICE_WIN &&
        (game->rounds > 0 || game->ending != TALUS_DICE_NOW)) {
        talus_buffer_printf(
            words, " %s %s.",
            game->ending == TALUS_DICE_EXACT ? "A game that neither can finish" : "A tie",
            ties[game->tie]);
    }
}

static void say_turn(talus_buffer *words, const talus_dice_rulebook *book)
{
    const talus_dice_rules *rules = &book->rules;
    const talus_dice_settings *game = &rules->game;
    if (rules->family == TALUS_DICE_HOW_MANY) {
        talus_buffer_printf(words, " A turn is one throw of %d to %d %s.",
                            (int)game->fewest_dice, (int)game->dice, rules->die->pieces);
    } else if (rules->family == TALUS_DICE_SET_ASIDE) {
        talus_buffer_printf(words, " With all %d %s set aside, all are thrown again.",
                            (int)game->dice, rules->die->pieces);
    } else if (rules->family == TALUS_DICE_BAG) {
        talus_buffer_printf(words, " A throw is %d %s, and %d strike%s the turn.",
                            (int)game->dice,
                            game->dice == 1 ? rules->die->piece : rules->die->pieces,
                            (int)game->strikes, game->strikes == 1 ? " loses" : "s lose");
        talus_buffer_printf(words, " The %s that scored go back when the bag %s.",
                            rules->die->pieces,
                            game->refills_early ? "has too few for a draw" : "is empty");
    }
    if (book->no_dice) {
        talus_buffer_printf(words, " Throwing none scores %s, and at least 1.",
                            book->no_dice_text);
    }
    if (game->safe_first_roll) {
        talus_buffer_add_text(words, " A turn's first roll is repeated until it scores.");
    }
    if (game->min_bank > 0) {
        talus_buffer_printf(words, " No turn under %s may be banked.",
                            number(game->min_bank).text);
    }
    if (game->bust_points > 0) {
        talus_buffer_printf(words, " A lost turn scores %s.",
                            number(game->bust_points).text);
    }
    if (game->penalty > 0) {
        talus_buffer_printf(
            words, " Losing %d turn%s running costs %s.", (int)game->penalty_after,
            talus_plural((uint64_t)game->penalty_after), number(game->penalty).text);
    }
    if (game->penalty > 0 && !talus_dice_has_no_end(rules)) {
        talus_buffer_printf(words, " Scores stop at %s%s.",
                            game->lowest_score < 0 ? "-" : "",
                            number(game->lowest_score).text);
    }
    if (rules->wipes) {
        talus_buffer_add_text(words, " Some throws lose the whole score.");
    }
    if (book->jump_count > 0) {
        talus_buffer_printf(words,
                            " Landing on any of %zu score%s jumps to a higher one.",
                            book->jump_count, talus_plural(book->jump_count));
    }
}

static void say_boxes(talus_buffer *words, const talus_dice_rules *rules)
{
    static const char *const jokers[] = {
        "", " With their box and their face's filled, they are a joker in any box.",
        " With their box filled, they go in their face's box, or else a lower one."};
    const talus_dice_settings *game = &rules->game;
    talus_buffer_printf(
        words,
        "one player aims at the most points in %zu box%s, with %d %s and %d "
        "roll%s a turn.",
        rules->box_count, rules->box_count == 1 ? "" : "es", (int)game->dice,
        game->dice == 1 ? rules->die->piece : rules->die->pieces, (int)game->rolls,
        talus_plural((uint64_t)game->rolls));
    if (game->bonus > 0) {
        talus_buffer_printf(words, " %d in the upper boxes earns %d.",
                            (int)game->bonus_at, (int)game->bonus);
    }
    if (game->extra > 0 || game->joker) {
        talus_buffer_printf(
            words, " Once %d alike have scored, each further %d alike earn %d more.%s",
            (int)game->dice, (int)game->dice, (int)game->extra, jokers[game->joker]);
    }
}

static void say_tiles(talus_buffer *words, const talus_dice_rules *rules)
{
    static const char *const aims[] = {"to shut them all", "at the least sum left open",
                                       "at the least number read from those left open"};
    const talus_dice_settings *game = &rules->game;
    talus_buffer_printf(words, "one player has %d tiles and %d %s, and aims %s.",
                        (int)game->tiles, (int)game->dice,
                        game->dice == 1 ? rules->die->piece : rules->die->pieces,
                        aims[game->aim - TALUS_DICE_SHUT]);
    if (game->most_tiles < game->tiles) {
        talus_buffer_printf(words, " A throw shuts at most %d.", (int)game->most_tiles);
    }
    if (game->one_die) {
        talus_buffer_printf(
            words, " One %s %s be thrown once it can make %s.", rules->die->piece,
            game->one_die == TALUS_DICE_MAY_ONE_DIE ? "may" : "must",
            game->one_die_when ? "the highest open tile" : "the total of the open tiles");
    }
}

void talus_dice_write_words(talus_dice_rulebook *book)
{
    const talus_dice_rules *rules = &book->rules;
    talus_buffer words = {0};
    talus_buffer_printf(&words, "%s: ", rules->die->title);
    if (talus_dice_pushes_luck(rules)) {
        say_match(&words, &rules->game);
        say_turn(&words, book);
    } else {
        (rules->family == TALUS_DICE_BOXES ? say_boxes : say_tiles)(&words, rules);
    }
    if (book->weights) {
        talus_buffer_printf(&words, " The faces are weighted %s.", book->weights);
    }
    book->words = talus_arena_text(&book->die->arena, talus_buffer_text(&words));
    book->die->arena.failed |= words.failed;
    talus_buffer_clear(&words);
}

/* How a game stands, in words and tables. */
#include "commands/hearts/hearts.h"

#include <string.h>

#include "base/bits.h"
#include "base/text.h"

talus_value talus_hearts_cards_value(talus_report *report, talus_hearts_cards cards)
{
    talus_value names[TALUS_HEARTS_DECK];
    size_t count = 0;
    for (; cards; cards &= cards - 1) {
        names[count++] = talus_report_text(
            report, "%s", talus_hearts_cards_format(cards & (0 - cards)).text);
    }
    return talus_value_copy(&report->arena, talus_list(names, count));
}

talus_value talus_hearts_score_value(talus_report *report, talus_hearts_score score,
                                     const talus_hearts_rules *rules)
{
    return talus_report_text(report, "%s", talus_hearts_score_format(score, rules).text);
}

talus_value talus_hearts_last_score(talus_report *report, const talus_hearts_game *game,
                                    unsigned seat)
{
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    if (view.hands_done == talus_hearts_game_start(game).hands_done) {
        return talus_none();
    }
    const talus_hearts_score before =
        talus_hearts_game_totals(game, view.hands_done - 1)[seat];
    const talus_hearts_score last = {view.totals[seat].re - before.re,
                                     view.totals[seat].im - before.im};
    return talus_hearts_score_value(report, last, &view.rules);
}

talus_hearts_trick talus_hearts_trick_at(const talus_hearts_game *game, size_t index)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    size_t opening = index;
    while (opening > 0 && steps[opening - 1].phase == TALUS_HEARTS_PLAY &&
           steps[opening - 1].hand == steps[index].hand) {
        opening--;
    }
    talus_hearts_trick trick = {.first = index - (index - opening) % SEATS};
    talus_hearts_card cards[SEATS];
    unsigned played = 0;
    for (; played < SEATS && trick.first + played < count &&
           steps[trick.first + played].phase == TALUS_HEARTS_PLAY;
         played++) {
        cards[played] =
            (talus_hearts_card)talus_lowest_bit(steps[trick.first + played].move);
    }
    trick.end = trick.first + played;
    trick.winner = steps[trick.first + talus_hearts_trick_winner(cards, played)].seat;
    return trick;
}

int talus_hearts_piles_at(talus_hearts_cards taken[SEATS], const talus_hearts_game *game,
                          size_t last)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    memset(taken, 0, SEATS * sizeof *taken);
    if (steps[last].phase == TALUS_HEARTS_OVER) {
        return -1;
    }
    const size_t end = last + (steps[last].phase == TALUS_HEARTS_PLAY);
    for (size_t i = end - TALUS_HEARTS_DECK; i < end; i++) {
        taken[talus_hearts_trick_at(game, i).winner] |= steps[i].move;
    }
    talus_hearts_score scores[SEATS];
    return talus_hearts_score_hand(scores, taken, TALUS_HEARTS_MOON_OTHERS,
                                   &talus_hearts_game_setup(game)->rules);
}

const char *talus_hearts_question(talus_report *report, const talus_hearts_view *view)
{
    talus_arena *arena = &report->arena;
    const char *who = talus_hearts_seat_names[view->turn];
    switch (view->phase) {
    case TALUS_HEARTS_DEAL:
        return "Which 13 cards were you dealt?";
    case TALUS_HEARTS_PASS:
        return talus_arena_printf(arena, "Which three cards do you pass %s?",
                                  talus_hearts_direction_names[view->pass_offset]);
    case TALUS_HEARTS_RECEIVE:
        return "Which three cards were you passed?";
    case TALUS_HEARTS_LEAD:
        return "Who holds 2C: left, across or right?";
    case TALUS_HEARTS_MOON:
        return view->turn == 0
                   ? "You shot the moon. Take it from your total (self), or add it to "
                     "the others?"
                   : talus_arena_printf(
                         arena, "How does %s score the moon: self or others?", who);
    default:
        return talus_arena_printf(arena, "Which card %s %s %s?",
                                  view->turn ? "does" : "do", who,
                                  view->played_count % SEATS ? "play" : "lead");
    }
}

/* A bit for each seat whose total is the smallest. */
static unsigned leaders_of(const talus_hearts_view *view)
{
    unsigned leaders = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        bool leads = true;
        for (unsigned other = 0; other < SEATS; other++) {
            leads &= talus_hearts_size(view->totals[seat], &view->rules) <=
                     talus_hearts_size(view->totals[other], &view->rules);
        }
        leaders |= (unsigned)leads << seat;
    }
    return leaders;
}

const char *talus_hearts_standing_sentence(talus_report *report,
                                           const talus_hearts_game *game)
{
    return talus_hearts_standing_of(report, game, talus_hearts_seat_names);
}

const char *talus_hearts_standing_of(talus_report *report, const talus_hearts_game *game,
                                     const char *const *names)
{
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    if (view.hands_done == 0) {
        return "No hand has been finished yet.";
    }
    const unsigned leaders = leaders_of(&view);
    const char *who = "";
    for (unsigned rest = leaders; rest; rest &= rest - 1) {
        const char *joint = rest == leaders ? "" : rest & (rest - 1) ? ", " : " and ";
        who = talus_arena_printf(&report->arena, "%s%s%s", who, joint,
                                 names[talus_lowest_bit(rest)]);
    }
    const bool is_over = view.phase == TALUS_HEARTS_OVER;
    const char *after =
        talus_arena_printf(&report->arena, "After %u hand%s", view.hands_done,
                           talus_plural(view.hands_done));
    if (leaders & (leaders - 1)) {
        return talus_arena_printf(&report->arena, "%s, %s share the %s.", after, who,
                                  is_over ? "win" : "lead");
    }
    return talus_arena_printf(
        &report->arena, "%s, %s %s%s with %s.", after, who, is_over ? "win" : "lead",
        leaders == 1 && names == talus_hearts_seat_names ? "" : "s",
        talus_hearts_score_format(view.totals[talus_lowest_bit(leaders)], &view.rules)
            .text);
}

void talus_hearts_report_totals(talus_report *report, const talus_hearts_game *game,
                                const char *const *names)
{
    static const char *const titles[] = {"You", "Left", "Across", "Right"};
    talus_column named[1 + SEATS] = {{"hand", "Hand"}};
    for (unsigned seat = 0; seat < SEATS; seat++) {
        named[1 + seat] =
            (talus_column){talus_hearts_seat_names[seat],
                           names == talus_hearts_seat_names ? titles[seat] : names[seat]};
    }
    const talus_column *columns = talus_arena_copy(&report->arena, named, sizeof named);
    if (!columns) {
        return;
    }
    const unsigned joined = talus_hearts_game_start(game).hands_done;
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    talus_report_table *table = talus_report_add_table(
        report, "totals", view.hands_done ? "Totals" : NULL, columns, TALUS_COUNT(named));
    for (unsigned hand = joined + !joined; hand <= view.hands_done; hand++) {
        talus_value cells[1 + SEATS] = {talus_int(hand)};
        for (unsigned seat = 0; seat < SEATS; seat++) {
            cells[1 + seat] = talus_hearts_score_value(
                report, talus_hearts_game_totals(game, hand)[seat], &view.rules);
        }
        talus_add_cells(table, cells, TALUS_COUNT(cells));
    }
    talus_hearts_plot_totals(report, game, names);
}

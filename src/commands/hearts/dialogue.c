#include "commands/hearts/dialogue.h"

#include <inttypes.h>

#include "base/buffer.h"

/* "you 2C, left 9C" */
static void say_trick(const talus_hearts_dialogue *self, talus_hearts_trick trick)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, self->record.game);
    talus_hearts_cards won[SEATS] = {0};
    talus_buffer line = {0};
    for (size_t i = trick.first; i < trick.end; i++) {
        talus_buffer_printf(&line, "%s%s %s", i > trick.first ? ", " : "",
                            talus_hearts_seat_names[steps[i].seat],
                            talus_hearts_cards_format(steps[i].move).text);
        won[0] |= steps[i].move;
    }
    talus_hearts_score scores[SEATS];
    talus_hearts_score_hand(scores, won, TALUS_HEARTS_MOON_OTHERS, &self->view.rules);
    if (trick.end - trick.first < SEATS) {
        talus_say(self->call, TALUS_INFO, "On the table: %s", talus_buffer_text(&line));
    } else {
        const talus_tone scored = trick.winner == 0 ? TALUS_IMPORTANT : TALUS_NOTICE;
        talus_say(self->call, scores[0].re || scores[0].im ? scored : TALUS_INFO,
                  "Trick to %s: %s", talus_hearts_seat_names[trick.winner],
                  talus_buffer_text(&line));
    }
    talus_buffer_clear(&line);
}

/* "you 0 + 13i, left 4 + 0i, ..." */
static void say_scores(const talus_hearts_dialogue *self, talus_tone tone,
                       const char *title, const talus_hearts_score scores[SEATS])
{
    const talus_hearts_rules *rules = &self->view.rules;
    talus_say(self->call, tone, "%s: you %s, left %s, across %s, right %s", title,
              talus_hearts_score_format(scores[0], rules).text,
              talus_hearts_score_format(scores[1], rules).text,
              talus_hearts_score_format(scores[2], rules).text,
              talus_hearts_score_format(scores[3], rules).text);
}

/* `last` is the last step of a finished hand. */
static void say_hand_end(const talus_hearts_dialogue *self, size_t last)
{
    size_t count = 0;
    const talus_hearts_game *game = self->record.game;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, game);
    const unsigned hand = steps[last].hand;
    const talus_hearts_score *before = talus_hearts_game_totals(game, hand);
    const talus_hearts_score *after = talus_hearts_game_totals(game, hand + 1);
    talus_hearts_score scores[SEATS];
    for (unsigned seat = 0; seat < SEATS; seat++) {
        scores[seat] = (talus_hearts_score){after[seat].re - before[seat].re,
                                            after[seat].im - before[seat].im};
    }
    talus_hearts_cards taken[SEATS];
    const int shooter = talus_hearts_piles_at(taken, game, last);
    if (shooter >= 0) {
        talus_say(self->call, TALUS_IMPORTANT, "The moon is shot, by %s!",
                  talus_hearts_seat_names[shooter]);
    }
    say_scores(self, TALUS_NOTICE, "This hand", scores);
    say_scores(self, TALUS_IMPORTANT, "Totals", after);
}

void talus_hearts_tell_news(talus_hearts_dialogue *self)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, self->record.game);
    for (size_t i = self->steps_told; i < count; i++) {
        if (steps[i].phase == TALUS_HEARTS_PLAY) {
            const talus_hearts_trick trick = talus_hearts_trick_at(self->record.game, i);
            if (i == trick.first + SEATS - 1) {
                say_trick(self, trick);
            }
        } else if (steps[i].phase == TALUS_HEARTS_PASS && steps[i].seat == SEATS - 1) {
            talus_say(self->call, TALUS_NOTICE, "You receive %s",
                      talus_hearts_cards_format(self->view.received).text);
        }
        if ((i + 1 < count ? steps[i + 1].hand : self->view.hands_done) !=
            steps[i].hand) {
            say_hand_end(self, i);
        }
    }
    self->steps_told = count;
}

/* Gray lines: how much is unknown, and in a dealt game what is hidden. */
static talus_status say_debug(const talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_hearts_odds odds;
    const talus_status status = talus_hearts_card_odds(&odds, &self->view, NULL, ctx);
    if (status == TALUS_OK) {
        talus_say(self->call, TALUS_DEBUG, "%" PRIu64 " deals fit what you have seen",
                  odds.deals);
    }
    for (unsigned seat = 1; seat < SEATS && !self->is_real; seat++) {
        talus_hearts_view view;
        talus_hearts_game_view(&view, self->record.game, seat);
        talus_say(self->call, TALUS_DEBUG, "%s holds %s", talus_hearts_seat_names[seat],
                  talus_hearts_cards_format(view.hand).text);
    }
    return status;
}

talus_status talus_hearts_tell_position(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    const talus_hearts_view *view = &self->view;
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, self->record.game);
    bool has_moved = false;
    for (size_t i = count; i-- > 0 && steps[i].hand == view->hands_done;) {
        has_moved |= steps[i].seat == 0;
    }
    if (!has_moved) {
        talus_say(self->call, TALUS_NOTICE, "\nHand %u: %s%s", view->hands_done + 1,
                  view->pass_offset ? "pass " : "",
                  talus_hearts_direction_names[view->pass_offset]);
    }
    if (view->played_count % SEATS) {
        say_trick(self, talus_hearts_trick_at(self->record.game, count - 1));
    }
    if (view->phase == TALUS_HEARTS_DEAL) {
        return TALUS_OK;
    }
    talus_hearts_summary summary;
    talus_status status = talus_hearts_summarise(&summary, view, ctx);
    if (status == TALUS_OK && talus_arg_given(self->call, "debug")) {
        status = say_debug(self, ctx);
    }
    if (status != TALUS_OK || view->turn != 0 || view->phase == TALUS_HEARTS_RECEIVE ||
        view->phase == TALUS_HEARTS_LEAD) {
        return status;
    }
    if (view->hand) {
        talus_say(self->call, TALUS_INFO, "You hold %s",
                  talus_hearts_cards_format(view->hand).text);
    }
    if (summary.legal != view->hand) {
        talus_say(self->call, TALUS_INFO, "You may play %s",
                  talus_hearts_cards_format(summary.legal).text);
    }
    return self->is_real ? talus_hearts_tell_hint(self, ctx) : TALUS_OK;
}

/* Shows and clears `page`, if `status` is OK. */
static talus_status show(const talus_hearts_dialogue *self, talus_report *page,
                         talus_status status, talus_ctx *ctx)
{
    status = status == TALUS_OK ? talus_show(self->call, page, ctx) : status;
    talus_report_clear(page);
    return status;
}

static talus_status check_dealt(const talus_hearts_dialogue *self, talus_ctx *ctx)
{
    return self->view.phase == TALUS_HEARTS_DEAL
               ? talus_fail(ctx, TALUS_ERR_INPUT, "type your 13 cards first")
               : TALUS_OK;
}

talus_status talus_hearts_tell_hint(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_report page = {0};
    talus_hearts_counsel counsel;
    const talus_hearts_position position = {self->view, self->record.game};
    talus_status status = check_dealt(self, ctx);
    TALUS_THEN(status, talus_hearts_report_advice(
                           &counsel, &page, &position, &self->adviser,
                           talus_hearts_game_luck(self->record.game), ctx));
    if (status == TALUS_OK) {
        talus_say(self->call, TALUS_NOTICE, "%s", counsel.advice);
        talus_say(self->call, TALUS_INFO, "%s", counsel.why);
    }
    if (status == TALUS_OK && counsel.choices == 1) {
        talus_report_clear(&page);
    }
    return show(self, &page, status, ctx);
}

talus_status talus_hearts_tell_odds(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_report page = {0};
    talus_hearts_odds odds;
    talus_status status = check_dealt(self, ctx);
    TALUS_THEN(status,
               talus_hearts_report_odds(
                   &odds, &page, &(talus_hearts_position){self->view, self->record.game},
                   self->adviser.model, ctx));
    return show(self, &page, status, ctx);
}

talus_status talus_hearts_tell_scores(talus_hearts_dialogue *self, talus_ctx *ctx)
{
    talus_report page = {0};
    talus_report_answer(&page, "%s",
                        talus_hearts_standing_sentence(&page, self->record.game));
    talus_hearts_report_totals(&page, self->record.game, talus_hearts_seat_names);
    talus_hearts_summary summary;
    if (self->view.played_count &&
        talus_hearts_summarise(&summary, &self->view, ctx) == TALUS_OK) {
        talus_hearts_score scores[SEATS];
        talus_hearts_score_hand(scores, summary.taken, TALUS_HEARTS_MOON_OTHERS,
                                &self->view.rules);
        say_scores(self, TALUS_INFO, "This hand so far", scores);
    }
    return show(self, &page, TALUS_OK, ctx);
}

/* Games and positions from a call's arguments. */
#include "commands/hearts/hearts.h"

#include <math.h>

static void release_game(void *game)
{
    talus_hearts_game_free(game);
}

talus_hearts_player talus_hearts_arg_opponents(const talus_call *call)
{
    return (talus_hearts_player){
        .method = talus_arg_given(call, "opponents")
                      ? (talus_hearts_method)talus_arg_choice(call, "opponents")
                      : TALUS_HEARTS_SEARCH,
        .level = (unsigned)talus_arg_int(call, "level"),
        /* As a record holds it, so that saving changes no move. */
        .aggression = round(talus_arg_real(call, "aggression") * 1e6) / 1e6,
    };
}

static talus_status join(talus_hearts_game *game, talus_call *call, talus_ctx *ctx)
{
    const char *totals = talus_arg_text(call, "totals");
    if (!totals != !talus_arg_given(call, "hands-played")) {
        return talus_blame(
            call, totals ? "hands-played" : "totals",
            talus_fail(
                ctx, TALUS_ERR_USAGE,
                "to join a game, give both %s and %s, which says which way to pass",
                talus_arg_title(call, "totals").text,
                talus_arg_title(call, "hands-played").text));
    }
    talus_hearts_start start = {.hands_done =
                                    (unsigned)talus_arg_int(call, "hands-played")};
    talus_status status =
        totals ? talus_hearts_totals_parse(start.totals, totals, ctx) : TALUS_OK;
    TALUS_THEN(status, talus_hearts_game_join(game, &start, ctx));
    return talus_blame(call, "totals", status);
}

talus_status talus_hearts_arg_table(talus_hearts_game **game, talus_report *report,
                                    talus_call *call, uint64_t seed, bool real_table,
                                    talus_ctx *ctx)
{
    talus_hearts_setup setup = {.seed = seed, .real_table = real_table};
    TALUS_TRY(talus_hearts_arg_rules(&setup.rules, call, ctx));
    TALUS_TRY(talus_hearts_game_new(game, &setup, ctx));
    talus_report_keep(report, *game, release_game);
    return join(*game, call, ctx);
}

talus_status talus_hearts_arg_game(talus_hearts_record *record, talus_report *report,
                                   talus_call *call, bool real_table, talus_ctx *ctx)
{
    record->opponents = talus_hearts_arg_opponents(call);
    return talus_hearts_arg_table(&record->game, report, call, talus_arg_seed(call),
                                  real_table, ctx);
}

talus_status talus_hearts_open_record(talus_hearts_record *record, talus_report *report,
                                      talus_call *call, const talus_input *file,
                                      talus_ctx *ctx)
{
    talus_status status = talus_hearts_record_parse(record, file->bytes, file->size, ctx);
    if (status == TALUS_OK) {
        talus_report_keep(report, record->game, release_game);
        status = talus_hearts_check_rules(&talus_hearts_game_setup(record->game)->rules,
                                          call, ctx);
    }
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", file->name);
    }
    return talus_blame(call, "record", status);
}

static talus_status read_recorded(talus_hearts_position *position, talus_report *report,
                                  talus_call *call, talus_ctx *ctx)
{
    static const char *const typed[] = {"hand",   "played",   "pass",
                                        "passed", "received", "totals"};
    for (size_t i = 0; i < TALUS_COUNT(typed); i++) {
        if (talus_arg_given(call, typed[i])) {
            return talus_fail(ctx, TALUS_ERR_USAGE, "give a RECORD or --%s, not both",
                              typed[i]);
        }
    }
    talus_hearts_record record;
    const talus_input *file = talus_arg_file(call, "record", 0);
    TALUS_TRY(talus_hearts_open_record(&record, report, call, file, ctx));
    talus_hearts_view *view = &position->view;
    position->game = record.game;
    talus_hearts_game_view(view, record.game, 0);
    if (view->phase == TALUS_HEARTS_OVER || view->phase == TALUS_HEARTS_DEAL) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s: %s", file->name,
                          view->phase == TALUS_HEARTS_OVER
                              ? "the game is over; try `hearts review`"
                              : "the next hand has not been dealt");
    }
    return TALUS_OK;
}

/* Reads one argument, if it was given, into its part of the view. */
static talus_status read_part(talus_hearts_view *view, size_t part, talus_call *call,
                              talus_ctx *ctx)
{
    static const char *const names[] = {"hand", "passed", "received", "played", "totals"};
    talus_hearts_cards *const sets[] = {&view->hand, &view->passed, &view->received};
    const char *text = talus_arg_text(call, names[part]);
    if (!text) {
        return TALUS_OK;
    }
    const talus_status status =
        part < TALUS_COUNT(sets) ? talus_hearts_cards_parse(sets[part], text, ctx)
        : part == TALUS_COUNT(sets)
            ? talus_hearts_sequence_parse(view->played, &view->played_count, text, ctx)
            : talus_hearts_totals_parse(view->totals, text, ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "--%s", names[part]);
    }
    return talus_blame(call, names[part], status);
}

static void settle_phase(talus_hearts_view *view, const talus_call *call,
                         bool must_choose)
{
    const bool exchanged = view->passed | view->received;
    const bool holds_two = view->hand & 1;
    const bool is_whole_hand = !view->played_count && !exchanged;
    view->pass_offset = talus_arg_given(call, "pass")
                            ? (unsigned)talus_arg_choice(call, "pass")
                            : exchanged || (is_whole_hand && must_choose && !holds_two &&
                                            view->rules.passing);
    view->phase = is_whole_hand && view->pass_offset               ? TALUS_HEARTS_PASS
                  : view->played_count || holds_two || must_choose ? TALUS_HEARTS_PLAY
                                                                   : TALUS_HEARTS_LEAD;
    talus_hearts_view_take_turn(view);
}

talus_status talus_hearts_arg_position(talus_hearts_position *position,
                                       talus_report *report, talus_call *call,
                                       bool must_choose, talus_ctx *ctx)
{
    enum {
        PARTS = 5
    };
    if (talus_arg_given(call, "record")) {
        return read_recorded(position, report, call, ctx);
    }
    if (!talus_arg_given(call, "hand")) {
        return talus_blame(call, "hand",
                           talus_fail(ctx, TALUS_ERR_USAGE,
                                      "give a %s, or %s with the cards that you hold and "
                                      "%s with every card so far",
                                      talus_arg_title(call, "record").text,
                                      talus_arg_title(call, "hand").text,
                                      talus_arg_title(call, "played").text));
    }
    *position = (talus_hearts_position){0};
    talus_hearts_view *view = &position->view;
    talus_status status = talus_hearts_arg_rules(&view->rules, call, ctx);
    for (size_t part = 0; part < PARTS && status == TALUS_OK; part++) {
        status = read_part(view, part, call, ctx);
    }
    for (unsigned seat = 0; seat < SEATS && status == TALUS_OK; seat++) {
        if (view->rules.scoring == TALUS_HEARTS_STANDARD && view->totals[seat].im) {
            status = talus_blame(call, "totals",
                                 talus_fail(ctx, TALUS_ERR_INPUT,
                                            "%s: plain Hearts has no imaginary points",
                                            talus_arg_title(call, "totals").text));
        }
    }
    if (status == TALUS_OK && !view->hand) {
        return talus_blame(call, "hand",
                           talus_fail(ctx, TALUS_ERR_INPUT,
                                      "%s: name the cards that you hold",
                                      talus_arg_title(call, "hand").text));
    }
    settle_phase(view, call, must_choose);
    if (status == TALUS_OK && view->pass_offset && !view->rules.passing) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no cards are passed with %s off",
                          talus_arg_title(call, "passing").text);
    }
    return status;
}

/* `pigs solve --players 3` and 4. */
#include "commands/pigs/policy.h"

#include <math.h>

#include "base/text.h"

/* Past this many positions, the user is warned before the wait. */
static const double long_run = 2.5e7;

typedef struct {
    talus_pigs_party *party;
    talus_pigs_party_summary summary;
    unsigned goal;
} seating;

static void release_party(void *party)
{
    talus_pigs_party_free(party);
}

/* By the likelier plan, when all the others have one score. */
static unsigned first_hold(const void *source, unsigned me, unsigned them)
{
    const seating *play = source;
    talus_pigs_party_turn turn;
    talus_pigs_party_plans(&turn, play->party, (const unsigned[]){me, them, them, them});
    unsigned total = 1;
    while (me + total < play->goal && turn.rolls[0][total]) {
        total++;
    }
    return total;
}

static talus_status send_position(talus_row_sink *sink, const seating *play,
                                  uint64_t position, talus_buffer *runs, talus_ctx *ctx)
{
    const unsigned players = play->summary.players;
    unsigned scores[TALUS_PIGS_MAX_PLAYERS] = {0};
    talus_value cells[TALUS_PIGS_MAX_PLAYERS + 3] = {0};
    for (unsigned seat = players; seat-- > 0; position /= play->goal) {
        scores[seat] = (unsigned)(position % play->goal);
        cells[seat] = talus_int(scores[seat]);
    }
    talus_pigs_party_turn turn;
    talus_pigs_party_plans(&turn, play->party, scores);
    const unsigned need = play->goal - scores[0];
    cells[players] = talus_pigs_runs(&runs[0], turn.rolls[0], need);
    if (turn.second_chance > 0) {
        cells[players + 1] = talus_real(turn.second_chance);
        cells[players + 2] = talus_pigs_runs(&runs[1], turn.rolls[1], need);
    }
    return runs[0].failed || runs[1].failed
               ? talus_fail_memory(ctx, "the policy")
               : talus_sink_cells(sink, cells, players + 3, ctx);
}

static talus_status send_policy(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const seating *play = state;
    talus_buffer runs[2] = {{0}, {0}};
    talus_status status = TALUS_OK;
    for (uint64_t i = 0; status == TALUS_OK && i < play->summary.positions; i++) {
        status = send_position(sink, play, i, runs, ctx);
    }
    talus_buffer_clear(&runs[0]);
    talus_buffer_clear(&runs[1]);
    return status;
}

static void offer_policy(talus_report *report, const talus_call *call, seating *play)
{
    const unsigned players = play->summary.players;
    talus_column columns[TALUS_PIGS_MAX_PLAYERS + 3] = {
        {"me", "Mine"}, {"next", "Next"}, {"third", "Third"}, {"fourth", "Fourth"}};
    columns[players] = (talus_column){"roll_at", "Roll at"};
    columns[players + 1] = (talus_column){"second_chance", "Or with this chance"};
    columns[players + 2] = (talus_column){"second_roll_at", "Roll at"};
    talus_pigs_offer_policy(report, call, columns, players + 3, send_policy, play);
}

static void add_seats(talus_report *report, const talus_pigs_party_summary *summary)
{
    static const talus_column columns[] = {
        {"seat", "Seat"}, {"wins", "Wins"}, {"gain", "Most to gain by deviating"}};
    talus_report_table *table = talus_report_add_table(
        report, "seats", "In the order of play", columns, TALUS_COUNT(columns));
    double gap = 0;
    for (unsigned seat = 0; seat < summary->players; seat++) {
        talus_add_row(table, talus_int(seat + 1), talus_percent(summary->wins[seat], 4),
                      talus_rounded(summary->gains[seat], TALUS_SIGNIFICANT, 2));
        gap = fmax(gap, summary->gains[seat]);
    }
    talus_report_fact(report, "first_player_wins", NULL, talus_real(summary->wins[0]));
    talus_report_fact(report, "deviation_gain", NULL, talus_real(gap));
    talus_report_fact(report, "deviation_gain_anywhere", NULL,
                      talus_real(summary->gain_anywhere));
    talus_report_fact(report, "positions", NULL, talus_int((int64_t)summary->positions));
    talus_report_fact(report, "mixed_positions", NULL,
                      talus_int((int64_t)summary->mixed));
    talus_report_answer(
        report, "%s the first of %u players wins %s, and the last %s.",
        gap < 1e-6 ? "In equilibrium" : "Near an equilibrium", summary->players,
        talus_pigs_chance_words(report, summary->wins[0]),
        talus_pigs_chance_words(report, summary->wins[summary->players - 1]));
    talus_report_note(
        report,
        "The gains come from a separate search for each seat's best reply to the others, "
        "which takes differences below 1e-14 for rounding. Players draw lots between two "
        "plans in %s of the %s positions. There may be other equilibria.",
        summary->mixed > 0 ? talus_count_format(summary->mixed).text : "none",
        talus_count_format(summary->positions).text);
}

talus_status talus_pigs_report_party(talus_report *report, talus_call *call,
                                     const talus_pigs_input *input, talus_ctx *ctx)
{
    const unsigned players = (unsigned)talus_arg_int(call, "players");
    const double positions = pow(input->game.goal, players);
    if (talus_arg_given(call, "policy") && positions > TALUS_PIGS_MOST_POLICY_ROWS) {
        return talus_blame(
            call, "policy",
            talus_fail(ctx, TALUS_ERR_LIMIT,
                       "with %u players, %s needs a goal of at most %.0f", players,
                       talus_arg_title(call, "policy").text,
                       floor(pow(TALUS_PIGS_MOST_POLICY_ROWS, 1.0 / players))));
    }
    if (positions > long_run &&
        input->game.goal <= talus_pigs_party_goal_limit(&input->game, players)) {
        talus_notice(
            call,
            "%s positions take minutes and gigabytes; a lower --goal is much quicker",
            talus_count_format((uint64_t)positions).text);
    }
    seating *play = talus_arena_allocate(&report->arena, 1, sizeof *play);
    if (!play) {
        return talus_fail_memory(ctx, "the policy");
    }
    const talus_status status =
        talus_pigs_party_solve(&play->party, &input->game, players, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "goal", status);
    }
    talus_report_keep(report, play->party, release_party);
    play->goal = input->game.goal;
    play->summary = talus_pigs_party_summarise(play->party);
    add_seats(report, &play->summary);
    talus_pigs_show_thresholds(
        report, (talus_pigs_grid){play->goal, first_hold, play, "every rival's score"});
    if (positions <= TALUS_PIGS_MOST_POLICY_ROWS) {
        offer_policy(report, call, play);
    }
    return TALUS_OK;
}

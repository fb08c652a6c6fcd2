/* Rules, crowds and turns, from arguments. */
#include <string.h>

#include "commands/hilo/hilo.h"

enum {
    SUITS = 4,
    CARD_PARAM_COUNT = 3
};

const char *const talus_hilo_model_names[] = {"full", "simple", NULL};
static const char *const tie_names[] = {"wrong", "lower", "higher", NULL};

static const talus_param params[] = {
    {
        .name = "levels",
        .help = "The number of card levels; unless it is 13, cards are named 1, 2, ...",
        .type = TALUS_PARAM_INT,
        .default_text = "13",
        .min = 2,
        .max = TALUS_HILO_MAX_LEVELS,
    },
    {.name = "ace-low", .help = "The ace is the lowest card, not the highest"},
    {
        .name = "ties",
        .help = "An equal card makes everyone wrong, or counts as lower or as higher",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "wrong",
        .choices = tie_names,
    },
    {.name = "no-winner", .help = "When everyone left is wrong all lose, not all stay"},
    {
        .name = "deck",
        .help = "Draw from a deck of this many cards, such as 52, without replacement",
        .type = TALUS_PARAM_INT,
        .value_name = "CARDS",
        .min = 2,
        .max = (int64_t)TALUS_HILO_MAX_LEVELS * TALUS_HILO_MAX_COPIES,
    },
    {
        .name = "seen",
        .help = "The cards already gone, as in \"K 3 10\"; the deck has four suits "
                "unless a deck is given",
        .type = TALUS_PARAM_TEXT,
        .value_name = "CARDS",
        .max = 1000000,
        .or_file = true,
    },
    {.name = "in-turn", .help = "Calls are made in turn; against a crowd, you call last"},
    {
        .name = "crowd",
        .help = "The rivals call likelier, matching, random, a mix such as "
                "likelier=3,random=1, or as in a file of observed rounds",
        .type = TALUS_PARAM_TEXT,
        .value_name = "CROWD",
        .or_file = true,
    },
    {.name = "forgetful",
     .help = "The crowd takes no notice of the cards that have gone"},
};

const talus_param_list talus_hilo_card_params = {params, CARD_PARAM_COUNT};
const talus_param_list talus_hilo_game_params = {params, TALUS_COUNT(params)};

talus_hilo_rules talus_hilo_arg_card_rules(const talus_call *call)
{
    return (talus_hilo_rules){
        .levels = (unsigned)talus_arg_int(call, "levels"),
        .ties = (talus_hilo_ties)talus_arg_choice(call, "ties"),
        .ace_low = talus_arg_given(call, "ace-low"),
    };
}

static talus_status blame_input(talus_call *call, const char *name, talus_status status,
                                talus_ctx *ctx)
{
    const talus_input *input = talus_arg_file(call, name, 0);
    if (status != TALUS_OK && input->name) {
        talus_place_message(ctx, "%s", input->name);
    }
    return talus_blame(call, name, status);
}

static talus_status read_deck(talus_hilo_setup *setup, talus_call *call, talus_ctx *ctx)
{
    talus_hilo_rules *rules = &setup->rules;
    const talus_input *seen = talus_arg_file(call, "seen", 0);
    const unsigned cards = (unsigned)talus_arg_int(call, "deck");
    if (cards % rules->levels != 0) {
        talus_set_message(
            ctx, "a deck of %u cards cannot hold %u levels equally; try %s %u", cards,
            rules->levels, talus_arg_title(call, "deck").text, SUITS * rules->levels);
        return talus_blame(call, "deck", TALUS_ERR_INPUT);
    }
    rules->copies = seen && cards == 0 ? SUITS : cards / rules->levels;
    const talus_status status =
        talus_blame(call, "deck", talus_hilo_rules_check(rules, ctx));
    if (status != TALUS_OK || !seen) {
        return status;
    }
    if (strlen(seen->bytes) != seen->size) {
        talus_set_message(ctx, "the cards seen must be plain text in UTF-8");
        return blame_input(call, "seen", TALUS_ERR_INPUT, ctx);
    }
    return blame_input(call, "seen",
                       talus_hilo_seen_parse(&setup->seen, seen->bytes, rules, ctx), ctx);
}

static talus_status read_play(talus_hilo_setup *setup, talus_call *call, talus_ctx *ctx)
{
    const bool in_turn = talus_arg_given(call, "in-turn");
    const bool forgets = talus_arg_given(call, "forgetful");
    const talus_input *crowd = talus_arg_file(call, "crowd", 0);
    if (!crowd && forgets) {
        talus_set_message(ctx, "%s describes a crowd, so it needs %s",
                          talus_arg_title(call, "forgetful").text,
                          talus_arg_title(call, "crowd").text);
        return talus_blame(call, "forgetful", TALUS_ERR_USAGE);
    }
    if (!crowd) {
        setup->play = in_turn ? TALUS_HILO_IN_TURN : TALUS_HILO_AT_ONCE;
        return TALUS_OK;
    }
    setup->play = in_turn ? TALUS_HILO_REPLY_LAST : TALUS_HILO_REPLY;
    const talus_status status =
        crowd->name || strchr(crowd->bytes, '\n')
            ? talus_hilo_crowd_fit(&setup->crowd, crowd->bytes, crowd->size,
                                   &setup->rules, ctx)
            : talus_hilo_crowd_parse(&setup->crowd, crowd->bytes, ctx);
    setup->crowd.forgets = forgets;
    return blame_input(call, "crowd", status, ctx);
}

talus_status talus_hilo_arg_setup(talus_hilo_setup *setup, talus_call *call,
                                  talus_ctx *ctx)
{
    *setup = (talus_hilo_setup){.rules = talus_hilo_arg_card_rules(call),
                                .players = (unsigned)talus_arg_int(call, "players")};
    setup->rules.no_winner = talus_arg_given(call, "no-winner");
    talus_status status = read_deck(setup, call, ctx);
    TALUS_THEN(status, read_play(setup, call, ctx));
    TALUS_THEN(status, talus_blame(call, "players", talus_hilo_setup_check(setup, ctx)));
    bool has_round = false;
    for (unsigned card = 1; status == TALUS_OK && card <= setup->rules.levels; card++) {
        has_round = has_round || talus_hilo_can_show(card, setup);
    }
    if (status == TALUS_OK && !has_round) {
        talus_set_message(ctx, "the cards seen leave fewer than two, so there is nothing "
                               "to call");
        return talus_blame(call, "seen", TALUS_ERR_INPUT);
    }
    return status;
}

static talus_status check_turn(talus_hilo_turn turn, const talus_hilo_setup *setup,
                               talus_ctx *ctx)
{
    talus_hilo_simple unused;
    return talus_hilo_simple_model(&unused, turn, &setup->rules, &setup->seen, ctx);
}

bool talus_hilo_can_show(unsigned card, const talus_hilo_setup *setup)
{
    talus_ctx quiet = {0};
    return check_turn((talus_hilo_turn){.card = card, .players = 2}, setup, &quiet) ==
           TALUS_OK;
}

talus_status talus_hilo_arg_turn(talus_hilo_turn *turn, const talus_hilo_setup *setup,
                                 talus_call *call, talus_ctx *ctx)
{
    *turn = (talus_hilo_turn){.players = setup->players};
    talus_status status = talus_hilo_card_parse(&turn->card, talus_arg_text(call, "card"),
                                                &setup->rules, ctx);
    TALUS_THEN(status, check_turn(*turn, setup, ctx));
    if (status != TALUS_OK) {
        return talus_blame(call, "card", status);
    }
    turn->higher = (unsigned)talus_arg_int(call, "higher");
    turn->lower = (unsigned)talus_arg_int(call, "lower");
    return talus_blame(call, turn->higher >= turn->lower ? "higher" : "lower",
                       check_turn(*turn, setup, ctx));
}

talus_status talus_hilo_arg_bet(talus_hilo_bet *bet, const talus_hilo_setup *setup,
                                talus_call *call, talus_ctx *ctx)
{
    *bet = (talus_hilo_bet){.others = (unsigned)talus_arg_int(call, "others"),
                            .spread_guesses = talus_arg_given(call, "spread"),
                            .separate_prizes = talus_arg_given(call, "separate-prizes")};
    if (talus_arg_given(call, "seen")) {
        talus_set_message(ctx, "the side bet is on the first card, so leave out %s",
                          talus_arg_title(call, "seen").text);
        return talus_blame(call, "seen", TALUS_ERR_USAGE);
    }
    if (bet->others >= setup->players) {
        talus_set_message(ctx,
                          "%u others cannot take the bet in a class of %u, counting you",
                          bet->others, setup->players);
        return talus_blame(call, "others", TALUS_ERR_INPUT);
    }
    return TALUS_OK;
}

talus_status talus_hilo_arg_model(bool *is_simple, talus_call *call, talus_ctx *ctx)
{
    *is_simple = strcmp(talus_arg_text(call, "model"), "simple") == 0;
    if (*is_simple && talus_arg_given(call, "crowd")) {
        talus_set_message(ctx, "the simple model has no crowd; leave out %s or %s",
                          talus_arg_title(call, "model").text,
                          talus_arg_title(call, "crowd").text);
        return talus_blame(call, "crowd", TALUS_ERR_USAGE);
    }
    return TALUS_OK;
}

talus_hilo_sampling talus_hilo_arg_sampling(talus_call *call)
{
    return (talus_hilo_sampling){.games = (uint64_t)talus_arg_int(call, "games"),
                                 .seed = talus_arg_seed(call),
                                 .confidence = 0.95};
}

talus_hilo_sampling talus_hilo_sampling_for(const talus_hilo_game *game, talus_call *call)
{
    return talus_hilo_is_exact(game) ? (talus_hilo_sampling){0}
                                     : talus_hilo_arg_sampling(call);
}

static void release_game(void *game)
{
    talus_hilo_game_free(game);
}

talus_status talus_hilo_solve_for(const talus_hilo_game **game, talus_report *report,
                                  const talus_hilo_setup *setup, talus_ctx *ctx)
{
    talus_hilo_game *solved = NULL;
    TALUS_TRY(talus_hilo_game_new(&solved, setup, ctx));
    talus_report_keep(report, solved, release_game);
    *game = solved;
    return report->arena.failed ? talus_fail_memory(ctx, "the report") : TALUS_OK;
}

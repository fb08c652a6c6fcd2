/* Rules, weights and players from a call's arguments. */
#include "commands/hearts/hearts.h"

#include <string.h>

const char *const talus_hearts_seat_names[] = {"you", "left", "across", "right", NULL};
const char *const talus_hearts_direction_names[] = {"hold", "left", "across", "right",
                                                    NULL};

const char *const talus_hearts_player_names[] = {"talus", "cascade", "random", "talus2",
                                                 NULL};

#define HOUSE_RULE(key, words, ...)                                                      \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_CHOICE,                      \
        .choices = (const char *const[])                                                 \
        {                                                                                \
            __VA_ARGS__, NULL                                                            \
        }                                                                                \
    }

/* After the first, each is named as the engine names the rule. */
static const talus_param rule_params[] = {
    {
        .name = "rules",
        .help = "Complex Hearts, or plain Hearts",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "complex",
        .choices = (const char *const[]){"complex", "standard", NULL},
    },
    HOUSE_RULE("moon", "Whose totals a moon changes (complex: choice; standard: others)",
               "choice", "self", "others", "off"),
    HOUSE_RULE("first-trick",
               "What the first trick bars (no-points); no-ten also bars TC", "no-points",
               "no-ten", "free"),
    HOUSE_RULE("breaking", "What must fall before a heart is led (either: a heart or QS)",
               "either", "heart", "free"),
    HOUSE_RULE("jack", "Whether JD scores -10 (complex: on; standard: off)", "on", "off"),
    HOUSE_RULE("passing", "Whether cards are passed (on)", "on", "off"),
    HOUSE_RULE("end", "Whether a total must reach the goal (reach) or go above it",
               "reach", "above"),
    {
        .name = "goal",
        .help = "The size of total that ends the game (100)",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_HEARTS_MAX_GOAL,
    },
    {
        .name = "max-hands",
        .help = "End the game after this many hands (1,000)",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = TALUS_HEARTS_MAX_HANDS,
    },
};

const talus_param_list talus_hearts_rule_params = {rule_params, TALUS_COUNT(rule_params)};

static talus_status apply_house_rules(talus_hearts_rules *rules, const talus_call *call,
                                      talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (size_t i = 1; i < TALUS_COUNT(rule_params) && status == TALUS_OK; i++) {
        const char *name = rule_params[i].name;
        if (rule_params[i].choices && talus_arg_given(call, name)) {
            status = talus_hearts_rules_set(rules, name, talus_arg_text(call, name), ctx);
        }
    }
    if (talus_arg_given(call, "goal")) {
        rules->goal = (unsigned)talus_arg_int(call, "goal");
    }
    if (talus_arg_given(call, "max-hands")) {
        rules->max_hands = (unsigned)talus_arg_int(call, "max-hands");
    }
    return status;
}

talus_status talus_hearts_arg_rules(talus_hearts_rules *rules, const talus_call *call,
                                    talus_ctx *ctx)
{
    talus_hearts_rules_init(rules, (talus_hearts_scoring)talus_arg_choice(call, "rules"));
    return apply_house_rules(rules, call, ctx);
}

talus_status talus_hearts_check_rules(const talus_hearts_rules *recorded,
                                      const talus_call *call, talus_ctx *ctx)
{
    talus_hearts_rules asked = *recorded;
    if (talus_arg_given(call, "rules")) {
        asked.scoring = (talus_hearts_scoring)talus_arg_choice(call, "rules");
    }
    const talus_status status = apply_house_rules(&asked, call, ctx);
    const talus_hearts_text text = talus_hearts_rules_format(recorded);
    if (status == TALUS_OK &&
        strcmp(text.text, talus_hearts_rules_format(&asked).text) != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the record has other rules (%s); leave the rule options out",
                          text.text);
    }
    return status;
}

static void release_model(void *model)
{
    talus_hearts_model_free(model);
}

talus_status talus_hearts_arg_model(const talus_hearts_model **model,
                                    talus_report *report, talus_call *call,
                                    const talus_hearts_rules *rules, talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "weights", 0);
    talus_hearts_model *loaded = NULL;
    const talus_status status =
        file ? talus_hearts_model_parse(&loaded, file->bytes, file->size, rules, ctx)
             : talus_hearts_model_new(&loaded, rules, ctx);
    if (status != TALUS_OK) {
        if (file) {
            talus_place_message(ctx, "%s", file->name);
        }
        return talus_blame(call, "weights", status);
    }
    talus_report_keep(report, loaded, release_model);
    *model = loaded;
    return TALUS_OK;
}

talus_status talus_hearts_arg_player(talus_hearts_player *player, talus_report *report,
                                     talus_call *call, const talus_hearts_rules *rules,
                                     talus_ctx *ctx)
{
    *player = (talus_hearts_player){
        .level = (unsigned)talus_arg_int(call, "level"),
        .aggression = talus_arg_real(call, "aggression"),
    };
    TALUS_TRY(talus_hearts_arg_model(&player->model, report, call, rules, ctx));
    player->method = talus_hearts_newest(player->model);
    return TALUS_OK;
}

talus_hearts_method talus_hearts_newest(const talus_hearts_model *model)
{
    return talus_hearts_model_has_network(model) ? TALUS_HEARTS_NETWORK
                                                 : TALUS_HEARTS_SEARCH;
}

talus_hearts_player talus_hearts_adviser(const talus_hearts_player *opponents)
{
    const bool is_weak = opponents->level < TALUS_HEARTS_USUAL_LEVEL;
    return (talus_hearts_player){
        .method = talus_hearts_newest(opponents->model),
        .model = opponents->model,
        .level = is_weak ? TALUS_HEARTS_USUAL_LEVEL : opponents->level,
        .aggression = 1,
    };
}

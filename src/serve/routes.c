#include "serve/routes.h"

#include <stdio.h>
#include <string.h>

#include "serve/classroom/classroom.h"
#include "serve/commands.h"
#include "serve/page.h"
#include "system/machine.h"

#define CLASS "/api/v1/classes/*"

enum {
    LONGEST_WAIT_SECONDS =
        25 /* routers and browsers drop a connection that is long silent */
};

const talus_route talus_routes[] = {
    {"GET", "/api/v1/commands", TALUS_RATE_PAGE, .compute = talus_list_commands},
    {"POST", "/api/v1/commands/*/*", TALUS_RATE_COMMANDS, .takes_files = true,
     .compute = talus_run_command},

    {"POST", "/api/v1/classes", TALUS_RATE_NEW_CLASSES, .write = talus_open_class},
    {"GET", "/api/v1/classes", TALUS_RATE_CLASS, .read = talus_list_classes},
    {"GET", "/api/v1/games", TALUS_RATE_PAGE, .compute = talus_list_class_games},
    {"GET", CLASS, TALUS_RATE_CLASS, .follows = TALUS_NEWS_FOR_SCREENS,
     .read = talus_show_class},
    {"PATCH", CLASS, TALUS_RATE_CLASS, .write = talus_change_class},
    {"DELETE", CLASS, TALUS_RATE_CLASS, .write = talus_delete_class},
    {"GET", CLASS "/qr.svg", TALUS_RATE_CLASS, .read = talus_draw_join_code},
    {"GET", CLASS "/rolls.csv", TALUS_RATE_CLASS_REPORTS, .read = talus_export_rolls},
    {"GET", CLASS "/reports/*", TALUS_RATE_CLASS_REPORTS, .read = talus_gather_report,
     .compute = talus_compute_for_class},
    {"POST", CLASS "/tallies", TALUS_RATE_CLASS_REPORTS, .takes_files = true,
     .read = talus_gather_with_tally, .compute = talus_try_tally,
     .write = talus_store_tally},
    {"GET", CLASS "/tallies/*", TALUS_RATE_CLASS_REPORTS, .read = talus_show_tally},
    {"DELETE", CLASS "/tallies/*", TALUS_RATE_CLASS, .write = talus_delete_tally},

    {"POST", CLASS "/teams", TALUS_RATE_CLASS, .write = talus_join_class},
    {"GET", CLASS "/teams/*", TALUS_RATE_TEAMS, .read = talus_show_team},
    {"DELETE", CLASS "/teams/*", TALUS_RATE_CLASS, .write = talus_delete_team},
    {"PUT", CLASS "/teams/*/rule", TALUS_RATE_CLASS_REPORTS,
     .read = talus_gather_rule_trial, .compute = talus_compute_for_class,
     .write = talus_store_rule},
    {"PUT", CLASS "/teams/*/moves/*", TALUS_RATE_TEAMS, .write = talus_make_move},
    {"DELETE", CLASS "/teams/*/moves/*", TALUS_RATE_TEAMS, .write = talus_undo_move},
    {"GET", CLASS "/teams/*/moves", TALUS_RATE_TEAMS, .read = talus_list_moves},
    {"GET", CLASS "/teams/*/games/*", TALUS_RATE_CLASS_REPORTS,
     .read = talus_gather_team_game, .compute = talus_review_team_game},
    {"GET", CLASS "/teams/*/news", TALUS_RATE_TEAMS, .follows = TALUS_NEWS_FOR_ALL,
     .read = talus_tell_team},
    {"POST", CLASS "/claims", TALUS_RATE_CLASS, .write = talus_claim_team},
    {"PUT", CLASS "/teams/*/claim", TALUS_RATE_CLASS, .write = talus_grant_claim},

    {"POST", CLASS "/rounds", TALUS_RATE_CLASS, .write = talus_start_live_game},
    {"PATCH", CLASS "/rounds/*", TALUS_RATE_CLASS, .write = talus_change_round},
    {"PUT", CLASS "/rounds/*/draw", TALUS_RATE_CLASS, .write = talus_make_draw},
    {"DELETE", CLASS "/rounds/*/draw", TALUS_RATE_CLASS, .write = talus_undo_draw},
    {"PUT", CLASS "/teams/*/calls/*", TALUS_RATE_TEAMS, .write = talus_make_call},
    {"GET", CLASS "/rounds.csv", TALUS_RATE_CLASS_REPORTS, .read = talus_export_rounds},
    {"GET", CLASS "/review", TALUS_RATE_CLASS_REPORTS, .read = talus_gather_live_game,
     .compute = talus_review_live_game},
    {0},
};

static const talus_route page_route = {"GET", "", TALUS_RATE_PAGE,
                                       .compute = talus_send_page_file};

static bool matches(talus_exchange *exchange, const char *pattern)
{
    const char *path = exchange->path;
    for (size_t part = 0; *pattern; pattern++) {
        if (*pattern != '*') {
            if (*pattern != *path++) {
                return false;
            }
            continue;
        }
        const size_t length = strcspn(path, "/");
        if (length == 0 || length >= TALUS_PATH_PART_SIZE) {
            return false;
        }
        snprintf(exchange->parts[part++], TALUS_PATH_PART_SIZE, "%.*s", (int)length,
                 path);
        path += length;
    }
    return *path == '\0';
}

const talus_route *talus_route_find(talus_exchange *exchange, const char *method)
{
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    bool path_exists = strncmp(exchange->path, "/api/", 5) != 0;
    if (path_exists && strcmp(method, page_route.method) == 0) {
        return &page_route;
    }
    for (const talus_route *route = talus_routes; route->method; route++) {
        if (matches(exchange, route->pattern)) {
            if (strcmp(method, route->method) == 0) {
                return route;
            }
            path_exists = true;
        }
    }
    talus_reply_error(&exchange->reply,
                      path_exists ? TALUS_HTTP_WRONG_METHOD : TALUS_HTTP_NOT_FOUND, NULL,
                      "there is no route %.10s %.200s", method, exchange->path);
    return NULL;
}

size_t talus_route_body_limit(const talus_route *route)
{
    return route->takes_files ? TALUS_LARGE_BODY : TALUS_SMALL_BODY;
}

static void read_when_new(const talus_route *route, talus_exchange *exchange)
{
    talus_news *news = &exchange->server->news;
    const double deadline = talus_machine_seconds() + LONGEST_WAIT_SECONDS;
    while (!exchange->reply.status) {
        const talus_news_ticket ticket = talus_news_subscribe(
            news, exchange->parts[0], route->follows == TALUS_NEWS_FOR_ALL);
        talus_store_read(exchange->server->store, route->read, exchange);
        if (!exchange->reply.status && !talus_news_await(news, ticket, deadline)) {
            exchange->after = NULL;
        }
    }
}

void talus_route_answer(const talus_route *route, talus_exchange *exchange)
{
    if (route->follows) {
        read_when_new(route, exchange);
        return;
    }
    exchange->after = NULL;
    if (route->read) {
        talus_store_read(exchange->server->store, route->read, exchange);
    }
    if (route->compute && !talus_reply_is_error(&exchange->reply)) {
        route->compute(exchange);
    }
    if (route->write && !talus_reply_is_error(&exchange->reply)) {
        talus_store_write(exchange->server->store, route->write, exchange);
        talus_news_publish(&exchange->server->news, exchange->parts[0],
                           exchange->audience);
    }
}

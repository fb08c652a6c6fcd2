#include "commands/hearts/hearts.h"

#include <math.h>

#include "report/chart.h"

void talus_hearts_plot_estimates(talus_scene *scene, const char *const *names,
                                 const talus_hearts_estimate *estimates, size_t count,
                                 const char *label, bool percent)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, fmin(estimates[i].mean, estimates[i].low));
        high = fmax(high, fmax(estimates[i].mean, estimates[i].high));
    }
    const double margin = fmax((high - low) / 10, 0.001);
    const talus_chart chart = talus_chart_begin(
        scene, (talus_axis){.categories = names, .category_count = count},
        (talus_axis){label, low - margin, high + margin, .percent = percent});
    for (size_t i = 0; i < count; i++) {
        if (!isnan(estimates[i].low)) {
            talus_chart_interval(&chart, (double)i, estimates[i].low, estimates[i].high);
        }
        talus_chart_dot(&chart, (double)i, estimates[i].mean,
                        i == 0 ? TALUS_ORANGE : TALUS_BLUE);
    }
}

void talus_hearts_plot_advice(talus_report *report, const talus_hearts_advice *advice,
                              const talus_hearts_view *view)
{
    const size_t most = view->phase == TALUS_HEARTS_PASS ? 8 : RANKS;
    const size_t count = advice->count < most ? advice->count : most;
    const bool has_win = !isnan(advice->options[0].win.mean);
    const char *names[RANKS];
    talus_hearts_estimate estimates[RANKS];
    for (size_t i = 0; i < count; i++) {
        const talus_hearts_option *option = &advice->options[i];
        names[i] = talus_arena_text(
            &report->arena, talus_hearts_move_format(option->move, view->phase).text);
        const double size = view->rules.scoring == TALUS_HEARTS_COMPLEX
                                ? hypot(option->trick_re.mean, option->trick_im.mean)
                                : option->trick_re.mean;
        estimates[i] = has_win ? option->win : (talus_hearts_estimate){size, NAN, NAN};
    }
    talus_hearts_plot_estimates(
        talus_report_plot(report, "advice", "The choices, best first"), names, estimates,
        count, has_win ? "Chance of winning the game" : "Size of the expected score",
        has_win);
}

void talus_hearts_plot_odds(talus_report *report, const talus_hearts_odds *odds)
{
    enum {
        LEFT = 16,
        TOP = 72,
        HEIGHT = 72,
        TALLEST = 44
    };
    talus_scene *scene = talus_report_plot(report, "odds", "Who holds each unseen card");
    /* A narrow plot gives each suit two lines. */
    const unsigned columns = scene->width < 480 ? (RANKS + 1) / 2 : RANKS;
    const unsigned lines = (RANKS + columns - 1) / columns;
    const double width = (scene->width - 2 * LEFT) / columns;
    const double bar = width / 4;
    scene->height = TOP + HEIGHT * 4 * lines;
    talus_scene_draw_title(scene);
    for (unsigned who = 0; who < SEATS - 1; who++) {
        const talus_font font = {
            .colour = talus_hue(who + 1), .align = TALUS_ALIGN_LEFT, .bold = true};
        talus_scene_label(scene, (talus_xy){LEFT + 64.0 * who, 52}, font, "%s",
                          talus_hearts_seat_names[who + 1]);
    }
    for (unsigned index = 0; index < TALUS_HEARTS_DECK; index++) {
        const unsigned suit = index / RANKS;
        const unsigned rank = index % RANKS;
        const unsigned line = lines * suit + rank / columns;
        const talus_hearts_card card = (talus_hearts_card)(16 * suit + rank);
        const bool unseen = odds->unseen >> card & 1;
        const talus_xy foot = {LEFT + width * (rank % columns),
                               TOP + HEIGHT * line + TALLEST};
        talus_scene_label(
            scene, (talus_xy){foot.x + 1.5 * bar, foot.y + 12},
            (talus_font){.colour = unseen ? TALUS_INK : TALUS_MUTED, .bold = unseen},
            "%s", talus_hearts_card_format(card).text);
        if (!unseen) {
            continue;
        }
        talus_scene_box(scene, foot, (talus_xy){foot.x + 3 * bar, foot.y - TALLEST}, 0,
                        (talus_pen){.fill = TALUS_FAINT});
        for (unsigned who = 0; who < SEATS - 1; who++) {
            talus_scene_box(scene, (talus_xy){foot.x + bar * who, foot.y},
                            (talus_xy){foot.x + bar * (who + 1),
                                       foot.y - TALLEST * odds->chance[card][who]},
                            0, (talus_pen){.fill = talus_hue(who + 1)});
        }
    }
}

/* Square, with the circle that ends the game. */
static talus_chart begin_plane(talus_scene *scene, double goal, double largest)
{
    const double reach = 1.08 * fmax(goal, largest);
    scene->width = fmin(scene->width, 560);
    scene->height = scene->width + 40;
    const talus_chart chart =
        talus_chart_begin(scene, (talus_axis){"Real part", -reach, reach, .whole = true},
                          (talus_axis){"Imaginary part", -reach, reach, .whole = true});
    enum {
        ARCS = 96
    };
    talus_xy circle[ARCS + 1];
    for (size_t i = 0; i < TALUS_COUNT(circle); i++) {
        const double angle = 2 * M_PI * (double)i / ARCS;
        circle[i] = (talus_xy){goal * cos(angle), goal * sin(angle)};
    }
    talus_chart_line(&chart, circle, TALUS_COUNT(circle),
                     (talus_pen){.stroke = TALUS_MUTED, .dashed = true});
    return chart;
}

void talus_hearts_plot_totals(talus_report *report, const talus_hearts_game *game,
                              const char *const *names)
{
    talus_hearts_view view;
    talus_hearts_game_view(&view, game, 0);
    const bool is_complex = view.rules.scoring == TALUS_HEARTS_COMPLEX;
    const unsigned joined = talus_hearts_game_start(game).hands_done;
    const bool is_narrow = report->plot_width > 0 && report->plot_width < 520;
    double least = 0;
    double largest = view.rules.goal;
    for (unsigned i = 0; i < SEATS * (view.hands_done + 1); i++) {
        const double size = talus_hearts_size(
            talus_hearts_game_totals(game, i / SEATS)[i % SEATS], &view.rules);
        least = fmin(least, size);
        largest = fmax(largest, size);
    }
    talus_scene *scene = talus_report_plot(
        report, "scores",
        is_complex && is_narrow ? "Totals on the plane"
        : is_complex            ? "Totals on the complex plane; the circle ends the game"
                                : "Totals after each hand");
    talus_chart chart =
        is_complex
            ? begin_plane(scene, view.rules.goal, largest)
            : talus_chart_begin(
                  scene,
                  (talus_axis){"Hands", 0, fmax(view.hands_done, 4), .whole = true},
                  (talus_axis){"Total", least, 1.05 * largest, .whole = true});
    for (unsigned seat = 0; seat < SEATS; seat++) {
        talus_xy path[TALUS_HEARTS_MAX_HANDS + 1];
        for (unsigned hand = 0; hand <= view.hands_done; hand++) {
            const talus_hearts_score total = talus_hearts_game_totals(game, hand)[seat];
            path[hand] =
                is_complex ? (talus_xy){total.re, total.im} : (talus_xy){hand, total.re};
        }
        talus_chart_line(&chart, path + joined, view.hands_done + 1 - joined,
                         (talus_pen){.stroke = talus_hue(seat)});
        talus_chart_dot(&chart, path[view.hands_done].x, path[view.hands_done].y,
                        talus_hue(seat));
        talus_chart_legend(&chart, names[seat], talus_hue(seat));
    }
}

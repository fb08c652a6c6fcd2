/*
 * Sheets built from known counts, with what people write beside them, under headings that
 * are made-up words. None may be read wrong without a caution, most must be read right,
 * and a plain sheet must be read right with no caution.
 */
#include <math.h>
#include <stdio.h>

#include <talus/pigs.h>

#include "base/buffer.h"
#include "math/statistics.h"
#include "support/testing.h"

#define SHEETS 6000
#define FACES 6
#define MOST_SERIES 16

typedef struct {
    talus_rng rng;
    const talus_pigs_rules *rules;
    double chances[FACES]; /* of this sheet's dice */
    double faces[FACES];
    double outcomes[TALUS_PIGS_MAX_OUTCOMES];
    bool is_plain;
    bool of_scores;
    talus_buffer text;
} sheet;

typedef struct {
    char text[16];
} word;

static unsigned below(sheet *made, unsigned bound)
{
    return (unsigned)talus_rng_below(&made->rng, bound);
}

/* Such as "Vokuzi": three syllables that no vocabulary holds. */
static word new_word(sheet *made)
{
    word result = {{0}};
    for (size_t i = 0; i < 6; i += 2) {
        result.text[i] = (i == 0 ? "BFGKMVWZ" : "fgkmvwyz")[below(made, 8)];
        result.text[i + 1] = "aeiu"[below(made, 4)];
    }
    return result;
}

static size_t throw_one(sheet *made)
{
    double rest = talus_rng_unit(&made->rng);
    size_t face = 0;
    while (face + 1 < FACES && (rest -= made->chances[face]) >= 0) {
        face++;
    }
    return face;
}

typedef struct {
    word name;
    double values[FACES];
} series;

enum {
    TOTAL,
    PERCENT,
    ROUNDED_PERCENT,
    SHARE,
    ANGLE,
    CUMULATIVE,
    POINTS,
    WEIGHTED,
    INDEX,
    RANK,
    OUT_OF,
    EVEN_GUESS,
    ROUND_GUESS,
    THEORY,
    DIFFERENCE,
    MEAN,
    EXTRAS
};

/* What someone might work out from the counts of `teams` teams, or write beside them. */
static double extra_value(const sheet *made, unsigned kind, size_t face, size_t teams)
{
    static const double published[FACES] = {0.302, 0.349, 0.224, 0.088, 0.030, 0.0061};
    static const double guess[FACES] = {25, 25, 20, 15, 10, 5};
    const double count = made->faces[face];
    const double size = talus_sum(made->faces, FACES);
    const double theory = made->rules->dice == 1 ? size / FACES : size * published[face];
    const double points = made->rules->faces[face].value.points;
    double rank = 1;
    for (size_t other = 0; other < FACES; other++) {
        rank += made->faces[other] > count;
    }
    const double values[EXTRAS] = {count,
                                   round(1000 * count / size) / 10,
                                   round(100 * count / size),
                                   round(1000 * count / size) / 1000,
                                   round(360 * count / size),
                                   talus_sum(made->faces, face + 1),
                                   points,
                                   points * count,
                                   (double)face + 1,
                                   rank,
                                   size,
                                   round(size / FACES),
                                   guess[face],
                                   round(theory),
                                   round(count - theory),
                                   round(10 * count / (double)teams) / 10};
    return values[kind];
}

/* Teams first, and then what is no team; now and then one of those comes before them. */
static size_t make_series(series *all, sheet *made, size_t teams)
{
    const unsigned size = 30 + 10 * below(made, 25);
    const bool is_even = below(made, 2);
    for (size_t team = 0; team < teams; team++) {
        all[team] = (series){.name = new_word(made)};
        for (unsigned left = is_even ? size : size / 2 + 15 + below(made, size); left > 0;
             left--) {
            const size_t face = throw_one(made);
            all[team].values[face]++;
            made->faces[face]++;
        }
    }
    size_t count = teams;
    for (unsigned left = made->is_plain ? 0 : 1 + below(made, 3),
                  kind = below(made, EXTRAS);
         left > 0; left--) {
        kind = (kind + 1 + below(made, 4)) % EXTRAS;
        all[count].name = new_word(made);
        for (size_t face = 0; face < FACES; face++) {
            all[count].values[face] = extra_value(made, kind, face, teams);
        }
        count++;
    }
    if (count > teams && below(made, 4) == 0) {
        const series last = all[count - 1];
        memmove(all + 1, all, (count - 1) * sizeof *all);
        all[0] = last;
    }
    return count;
}

static void write_chart_down(sheet *made)
{
    series all[MOST_SERIES];
    const size_t count = make_series(all, made, below(made, 2) ? 1 : 2 + below(made, 4));
    const size_t rows = FACES + (!made->is_plain && below(made, 3) == 0 ? 1U : 0U);
    talus_buffer_add_text(&made->text, new_word(made).text);
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(&made->text, ",%s", all[i].name.text);
    }
    for (size_t face = 0; face < rows; face++) {
        talus_buffer_printf(&made->text, "\n%s",
                            face < FACES ? made->rules->faces[face].title
                                         : new_word(made).text);
        for (size_t i = 0; i < count; i++) {
            talus_buffer_printf(&made->text, ",%g",
                                face < FACES ? all[i].values[face]
                                             : talus_sum(all[i].values, FACES));
        }
    }
}

/* Beside a team's counts: its sample size, its number, its room, or its final score. */
static double aside_value(sheet *made, unsigned kind, const series *row, size_t index)
{
    const double values[] = {talus_sum(row->values, FACES), (double)index + 1, 204,
                             40 + below(made, 70)};
    return values[kind];
}

static void write_chart_across(sheet *made)
{
    series all[MOST_SERIES];
    const size_t count = make_series(all, made, 1 + below(made, 10));
    const unsigned before = made->is_plain ? 9 : below(made, 9);
    const unsigned after = made->is_plain ? 9 : below(made, 6);
    talus_buffer_add_text(&made->text, below(made, 2) ? "Team" : new_word(made).text);
    talus_buffer_printf(&made->text, before < 4 ? ",%s" : "%.0s", new_word(made).text);
    for (size_t face = 0; face < FACES; face++) {
        talus_buffer_printf(&made->text, ",%s", made->rules->faces[face].title);
    }
    talus_buffer_printf(&made->text, after < 4 ? ",%s" : "%.0s", new_word(made).text);
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(&made->text, "\n%s", all[i].name.text);
        if (before < 4) {
            talus_buffer_printf(&made->text, ",%g",
                                aside_value(made, before, &all[i], i));
        }
        for (size_t face = 0; face < FACES; face++) {
            talus_buffer_printf(&made->text, ",%g", all[i].values[face]);
        }
        if (after < 4) {
            talus_buffer_printf(&made->text, ",%g", aside_value(made, after, &all[i], i));
        }
    }
}

/* A row for each team and position. */
static void write_long_chart(sheet *made)
{
    series all[MOST_SERIES];
    const size_t teams = 2 + below(made, 4);
    const bool is_plain = made->is_plain;
    made->is_plain = true;
    make_series(all, made, teams);
    made->is_plain = is_plain;
    const unsigned kind = 1 + below(made, OUT_OF);
    for (size_t i = 0; i < 3U + !is_plain; i++) {
        talus_buffer_printf(&made->text, "%s%s", i > 0 ? "," : "", new_word(made).text);
    }
    for (size_t team = 0; team < teams; team++) {
        sheet own = {.rules = made->rules};
        memcpy(own.faces, all[team].values, sizeof own.faces);
        for (size_t face = 0; face < FACES; face++) {
            talus_buffer_printf(&made->text, "\n%s,%s,%g", all[team].name.text,
                                made->rules->faces[face].title, own.faces[face]);
            if (!is_plain) {
                talus_buffer_printf(&made->text, ",%g", extra_value(&own, kind, face, 1));
            }
        }
    }
}

enum {
    ROLL_NUMBER,
    TURN_NUMBER,
    PLAYER,
    ROLL_IN_TURN,
    ROOM,
    SCORE,
    TURN_TOTAL,
    GAME_TOTAL,
    SECONDS,
    LOG_EXTRAS
};

static void write_roll(sheet *made, const size_t *faces, talus_pigs_outcome outcome)
{
    const talus_pigs_rules *rules = made->rules;
    made->outcomes[talus_pigs_outcome_index(rules, outcome)]++;
    for (size_t die = 0; !made->of_scores && die < rules->dice; die++) {
        made->faces[faces[die]]++;
        talus_buffer_printf(&made->text, "%s,", rules->faces[faces[die]].title);
    }
    if (made->of_scores) {
        talus_buffer_printf(&made->text, "%u,", outcome.points);
    }
}

static void write_log(sheet *made)
{
    const talus_pigs_rules *rules = made->rules;
    made->of_scores = rules->dice > 1 && below(made, 2);
    unsigned chosen = 0;
    for (unsigned left = made->is_plain ? 0 : 1 + below(made, 3); left > 0; left--) {
        chosen |= 1U << below(made, LOG_EXTRAS);
    }
    for (unsigned kind = 0; kind < LOG_EXTRAS + (made->of_scores ? 1 : rules->dice);
         kind++) {
        talus_buffer_printf(&made->text,
                            kind >= LOG_EXTRAS || chosen >> kind & 1U ? "%s," : "%.0s",
                            new_word(made).text);
    }
    unsigned values[LOG_EXTRAS] = {
        [TURN_NUMBER] = 1, [PLAYER] = 1, [ROOM] = 1 + below(made, 6)};
    for (unsigned left = 15 + below(made, 100); left > 0; left--) {
        const size_t faces[TALUS_PIGS_MAX_DICE] = {throw_one(made), throw_one(made)};
        const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, faces);
        values[ROLL_NUMBER]++;
        values[ROLL_IN_TURN]++;
        values[SCORE] = outcome.points;
        values[TURN_TOTAL] = outcome.points > 0 ? values[TURN_TOTAL] + outcome.points : 0;
        values[GAME_TOTAL] += values[TURN_TOTAL] >= 20 ? values[TURN_TOTAL] : 0;
        values[SECONDS] = 2 + below(made, 20);
        talus_buffer_add_char(&made->text, '\n');
        for (unsigned kind = 0; kind < LOG_EXTRAS; kind++) {
            if (kind == SCORE) {
                write_roll(made, faces, outcome);
            }
            if (chosen >> kind & 1U) {
                talus_buffer_printf(&made->text, "%u,", values[kind]);
            }
        }
        if (outcome.points == 0 || values[TURN_TOTAL] >= 20) {
            values[TURN_NUMBER]++;
            values[PLAYER] = 3 - values[PLAYER];
            values[ROLL_IN_TURN] = values[TURN_TOTAL] = 0;
        }
    }
}

static void make_sheet(sheet *made, const talus_pigs_rules *rules, uint64_t index)
{
    /* Kern's pigs, Dean Ballard's class's, and Will Dwyer's. */
    static const double pigs[][FACES] = {{3607, 4180, 2674, 1057, 363, 73},
                                         {1294, 1344, 767, 365, 137, 32},
                                         {358, 517, 479, 111, 31, 4}};
    static void (*const writers[])(sheet *) = {
        write_chart_down, write_chart_down, write_chart_across, write_chart_across,
        write_long_chart, write_log,        write_log};
    *made = (sheet){.rules = rules};
    talus_rng_init(&made->rng, 14, index);
    made->is_plain = below(made, 4) == 0;
    const double *set = pigs[below(made, TALUS_COUNT(pigs))];
    for (size_t face = 0; face < FACES; face++) {
        made->chances[face] =
            rules->dice == 1 ? 1.0 / FACES : set[face] / talus_sum(set, FACES);
    }
    writers[below(made, TALUS_COUNT(writers))](made);
}

typedef enum {
    RIGHT,
    RIGHT_WITH_CAUTION,
    REFUSED,
    WRONG_WITH_CAUTION,
    WRONG,
    VERDICTS
} verdict;

static verdict read_sheet(const sheet *made)
{
    talus_ctx ctx = {0};
    talus_pigs_tally *tally = NULL;
    assert_ok(talus_pigs_tally_new(&tally, made->rules, &ctx), &ctx);
    const bool is_read = talus_pigs_tally_read(tally, "t", made->text.bytes,
                                               made->text.length, &ctx) == TALUS_OK;
    const talus_pigs_reading reading = talus_pigs_tally_reading(tally);
    const bool has_caution = reading.doubt_count > 0 || talus_pigs_tally_oddity(tally);
    bool is_right = true;
    for (size_t i = 0; i < (made->of_scores ? made->rules->outcome_count : FACES); i++) {
        is_right &= made->of_scores ? tally->counts.outcomes[i] == made->outcomes[i]
                                    : tally->counts.faces[i] == made->faces[i];
    }
    const verdict result = !is_read      ? REFUSED
                           : is_right    ? (has_caution ? RIGHT_WITH_CAUTION : RIGHT)
                           : has_caution ? WRONG_WITH_CAUTION
                                         : WRONG;
    if (result == WRONG || (made->is_plain && result != RIGHT)) {
        print_error("verdict %d (%s):\n%.500s\n", (int)result,
                    !is_read                  ? ctx.message
                    : reading.doubt_count > 0 ? reading.doubts->text
                                              : "",
                    made->text.bytes);
    }
    talus_pigs_tally_free(tally);
    return result;
}

static void sheets_are_read_right_or_doubted(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_pigs_rules *rules[2] = {NULL, NULL};
    assert_ok(talus_pigs_rules_builtin(&rules[0], "worksheet", &ctx), &ctx);
    assert_ok(talus_pigs_rules_builtin(&rules[1], "pig", &ctx), &ctx);
    unsigned verdicts[2][VERDICTS] = {{0}};
    for (uint64_t index = 0; index < SHEETS; index++) {
        sheet made;
        make_sheet(&made, rules[index % 4 == 3], index);
        verdicts[made.is_plain][read_sheet(&made)]++;
        talus_buffer_clear(&made.text);
    }
    for (size_t is_plain = 0; is_plain < 2; is_plain++) {
        const unsigned *of = verdicts[is_plain];
        print_message("%s: %u right, %u right with a caution, %u refused, %u wrong with "
                      "a caution, %u wrong\n",
                      is_plain ? "plain" : "cluttered", of[RIGHT], of[RIGHT_WITH_CAUTION],
                      of[REFUSED], of[WRONG_WITH_CAUTION], of[WRONG]);
        const unsigned others =
            of[RIGHT_WITH_CAUTION] + of[REFUSED] + of[WRONG_WITH_CAUTION];
        assert_int_equal(of[WRONG], 0);
        assert_true(is_plain ? 100 * others <= of[RIGHT]
                             : 4 * (of[REFUSED] + of[WRONG_WITH_CAUTION]) <=
                                   of[RIGHT] + of[RIGHT_WITH_CAUTION]);
        talus_pigs_rules_free(rules[is_plain]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_are_read_right_or_doubted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

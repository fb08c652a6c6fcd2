/* Long searches for a winner, beside Obsequi and MCGS 1.5 and on two cores. */
#include "reach.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/random.h>

#include "base/buffer.h"
#include "support/measure.h"

enum {
    PEER_SECONDS = 12, /* MCGS is then stopped, and the ratio is a lower bound */
    LONGEST_BOARD = 64,
    MOST_BOARDS = 20
};

typedef struct {
    const char *name;
    const char *ruleset;
    const char *peer_heading; /* before each of MCGS's boards */
    double target;
    size_t count;
    char boards[MOST_BOARDS][LONGEST_BOARD];
} board_set;

/* Puts `count` of a letter on free squares from `start` to before `end`. */
static void scatter(char *board, size_t start, size_t end, char letter, size_t count,
                    talus_rng *rng)
{
    while (count > 0) {
        char *square = &board[start + (size_t)talus_rng_below(rng, end - start)];
        count -= *square == '.';
        *square = (char)(*square == '.' ? letter : *square);
    }
}

/* Each square is a toad, a frog or a blank with equal chance. */
static void draw_toads(board_set *set, talus_rng *rng)
{
    for (set->count = 0; set->count < MOST_BOARDS; set->count++) {
        for (size_t square = 0; square < 18 + set->count % 5; square++) {
            set->boards[set->count][square] = "TF."[talus_rng_below(rng, 3)];
        }
    }
}

/* Toads in the left half and frogs in the right make longer games. */
static void draw_facing_toads(board_set *set, talus_rng *rng)
{
    for (set->count = 0; set->count < MOST_BOARDS / 2; set->count++) {
        const size_t length = 18 + set->count % 5;
        char *board = memset(set->boards[set->count], '.', length);
        scatter(board, 0, length / 2, 'T', (length - 5) / 2, rng);
        scatter(board, length - length / 2, length, 'F', (length - 5) / 2, rng);
    }
}

static void draw_amazons(board_set *set, talus_rng *rng)
{
    for (set->count = 0; set->count < 6; set->count++) {
        char *board = strcpy(set->boards[set->count], ".....|.....|.....|.....");
        scatter(board, 0, strlen(board), 'x', 2, rng);
        scatter(board, 0, strlen(board), 'o', 2, rng);
        scatter(board, 0, strlen(board), '#', 4, rng);
    }
}

/* Each program gets all the boards in one run, with Left first and with Right. */
static void race_mcgs(const board_set *set)
{
    talus_buffer ours = {0};
    talus_buffer theirs = {0};
    for (size_t i = 0; i < set->count; i++) {
        talus_buffer_printf(&ours, "G := %s(\"%s\"); G |> 0; G <| 0\n", set->ruleset,
                            set->boards[i]);
        talus_buffer_add_text(&theirs, set->peer_heading);
        for (const char *at = set->boards[i]; *at; at++) {
            talus_buffer_add_char(&theirs,
                                  "XXOO.#|"[strcspn("TxFo.#|", (char[]){*at, 0})]);
        }
        talus_buffer_add_text(&theirs, " {B, W} ");
    }
    const double time =
        talus_bench_shell(1,
                          "talus cgt eval '%s' --threads 1 --effort 0 --csv | "
                          "grep -oE 'true|false' >ours",
                          ours.bytes)
            .cpu;
    talus_bench_line(set->name, "%.3f s", time);
    if (talus_bench_has_program("MCGS")) {
        const double peer =
            talus_bench_shell(
                1,
                "(ulimit -t %d; \"$(command -v MCGS)\" --no-use-db "
                "--tt-sumgame-idx-bits 24 --tt-imp-sumgame-idx-bits 1 '%s' || :) "
                "2>/dev/null | sed -n 's/^Got: Win/true/p; s/^Got: Loss/false/p' "
                ">theirs; head -n $(wc -l <theirs) ours | cmp - theirs",
                PEER_SECONDS, theirs.bytes)
                .cpu;
        talus_bench_line("  MCGS, with the same answers", "%.3f s%s", peer,
                         peer > PEER_SECONDS - 0.5 ? ", stopped unfinished" : "");
        talus_bench_at_least("  times as fast as MCGS", peer / time, set->target);
    } else {
        talus_bench_line("  MCGS", "skipped: it is not on PATH");
    }
    talus_buffer_clear(&ours);
    talus_buffer_clear(&theirs);
}

static void race_obsequi(int rows, int columns)
{
    char label[64];
    snprintf(label, sizeof label, "Domineering %dx%d, Left first", rows, columns);
    const double time =
        talus_bench_shell(
            1, "talus cgt eval 'domineering(%dx%d) |> 0' --threads 1 | grep -q true",
            rows, columns)
            .cpu;
    talus_bench_line(label, "%.3f s", time);
    if (!talus_bench_has_program("Obsequi")) {
        talus_bench_line("  Obsequi", "skipped: it is not on PATH");
        return;
    }
    const double peer =
        talus_bench_shell(
            1, "echo 'solve rows %d cols %d bits 22 V' | Obsequi | grep -q 'winner V'",
            rows, columns)
            .cpu;
    talus_bench_line("  Obsequi", "%.3f s", peer);
    talus_bench_at_least("  times as fast as Obsequi", peer / time, 1);
}

/* A star keeps a built-in ruleset out of any search of its own for one large board. */
static void race_rewriting(const char *ruleset, const char *rules, const char *board,
                           bool wants_value)
{
    char texts[2][200];
    snprintf(texts[0], sizeof texts[0], "%s(", ruleset);
    snprintf(texts[1], sizeof texts[1], "rewrite(%s, ", rules);
    double times[2];
    for (size_t i = 0; i < 2; i++) {
        times[i] =
            talus_bench_shell(3, "talus cgt eval '(%s\"%s\")%s' --threads 1 >/dev/null",
                              texts[i], board,
                              wants_value ? ").CanonicalForm == 0" : " + *) |> 0")
                .cpu;
    }
    char label[64];
    snprintf(label, sizeof label, "%s, %s", ruleset,
             wants_value ? "a value" : "the winner of a sum");
    talus_bench_line(label, "%.3f s built in, %.3f s by rewrite rules", times[0],
                     times[1]);
    talus_bench_at_least("  share of the built-in speed", times[0] / times[1], 1.0 / 3);
}

void talus_bench_cgt_rewriting(void)
{
    static const char *const games[][4] = {
        {"toads", "\"T. -> .T, TF. -> .FT\", \".F -> F., .TF -> FT.\"", "TTTTT....FFFFF",
         "TTTTTT.....FFFFFF"},
        {"domineering", "\".|. -> #|#\", \".. -> ##\"", "5x5", "5x7"},
        {"clobber", "\"xo -> .x turned\", \"ox -> .o turned\"", "xoxox|oxoxo|xoxox",
         "xoxox|oxoxo|xoxox|oxoxo"},
    };
    talus_bench_heading("Rewrite rules");
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        race_rewriting(games[i][0], games[i][1], games[i][2], true);
        race_rewriting(games[i][0], games[i][1], games[i][3], false);
    }
}

void talus_bench_cgt_domineering(void)
{
    talus_bench_heading("Domineering winners");
    race_obsequi(8, 8);
    race_obsequi(8, 9);
}

void talus_bench_cgt_cores(void)
{
    static const char board[] = ".........|##.......|.........|.........|.........|"
                                ".........|.........|.......#.|.......#.";
    double times[2];
    talus_bench_heading("Domineering 9x9 after a move by each, by the clock");
    for (int i = 0; i < 2; i++) {
        times[i] =
            talus_bench_shell(
                1,
                "talus cgt eval 'domineering(\"%s\") |> 0' --threads %d | grep -q true",
                board, 1 + i)
                .wall;
        talus_bench_line(i == 0 ? "One core" : "Two cores", "%.2f s", times[i]);
    }
    talus_bench_at_least("  two cores over one", times[0] / times[1], 1.6);
}

void talus_bench_cgt_winners(void)
{
    talus_bench_heading("Other winners");
    talus_bench_enter_scratch();
    static board_set sets[] = {
        {"Toads, 20 random boards", "toads", "[gen_toads] 1,1,1,0:", 10, 0, {""}},
        {"Toads, 10 random boards that face off",
         "toads",
         "[gen_toads] 1,1,1,0:",
         10,
         0,
         {""}},
        {"Amazons, 6 random 4x5 boards", "amazons", "[amazons] ", 2, 0, {""}},
        /* From MCGS's medium and hard tests. */
        {"NoGo, three 5x5 boards",
         "nogo",
         "[nogo] ",
         2,
         3,
         {"oo...|.x...|.x...|...o.|.xxo.", ".....|.....|x.xo.|o..ox|o...x",
          "o.x..|o....|..xx.|o....|.x..o"}},
        {"NoGo, three rows of 30",
         "nogo",
         "[nogo_1xn] ",
         2,
         3,
         {".....o..o..oo..xx....x..x.x..x", ".o....x..x...o..o...x...ox.xx.",
          ".o..o.o.......x.xxx..o.x...x.."}},
        {"NoGo, the empty row of 24",
         "nogo",
         "[nogo_1xn] ",
         2,
         1,
         {"........................"}},
    };
    talus_rng rng;
    talus_rng_init(&rng, 2026, 0);
    draw_facing_toads(&sets[1], &rng);
    draw_amazons(&sets[2], &rng);
    draw_toads(&sets[0], &rng);
    for (size_t i = 0; i < TALUS_COUNT(sets); i++) {
        race_mcgs(&sets[i]);
    }
}

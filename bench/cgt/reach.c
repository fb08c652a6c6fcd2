/* Long searches for a winner, beside Obsequi and MCGS 1.5 and on two cores. */
#include "reach.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/cgt.h>
#include <talus/random.h>

#include "base/buffer.h"
#include "support/measure.h"

enum {
    PEER_SECONDS = 12, /* MCGS is then stopped, and the ratio is a lower bound */
    LONGEST_BOARD = 64,
    MOST_BOARDS = 10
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

/* Squares drawn one by one mostly make a board that is over at once, so these face off.
 */
static void draw_toads(board_set *set, talus_rng *rng)
{
    for (set->count = 0; set->count < MOST_BOARDS; set->count++) {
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

typedef struct {
    const char *ruleset;
    const char *position;
    unsigned threads;
    bool wants_value;
} job;

static void solve(void *state)
{
    const job *task = state;
    talus_ctx ctx = {.threads = task->threads};
    talus_cgt *cgt = NULL;
    talus_bench_check(talus_cgt_new(&cgt, &ctx), &ctx);
    talus_cgt_set_effort(cgt, 0);
    talus_cgt_game value = 0;
    bool wins = false;
    talus_bench_check(
        task->wants_value
            ? talus_cgt_position_value(&value, cgt, task->ruleset, task->position, &ctx)
            : talus_cgt_position_wins(&wins, cgt, task->ruleset, task->position,
                                      TALUS_CGT_LEFT, &ctx),
        &ctx);
    talus_cgt_free(cgt);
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

static void race_rewriting(const char *ruleset, const char *rules, const char *board)
{
    char text[200];
    snprintf(text, sizeof text, "%s, \"%s\"", rules, board);
    const double built_in =
        talus_bench_best(solve, &(job){ruleset, board, 1, true}, 3).cpu;
    const double rewritten =
        talus_bench_best(solve, &(job){"rewrite", text, 1, true}, 3).cpu;
    talus_bench_line(ruleset, "%.3f s built in, %.3f s by rewrite rules", built_in,
                     rewritten);
    talus_bench_at_least("  share of the built-in speed", built_in / rewritten, 1.0 / 3);
}

void talus_bench_cgt_rewriting(void)
{
    talus_bench_heading("Rewrite rules, for a value");
    race_rewriting("toads", "'T. -> .T, TF. -> .FT', '.F -> F., .TF -> FT.'",
                   "TTTTT....FFFFF");
    race_rewriting("domineering", "'.|. -> #|#', '.. -> ##'", "5x5");
    race_rewriting("clobber", "'xo -> .x turned', 'ox -> .o turned'", "xoxoxo|oxoxox");
}

void talus_bench_cgt_domineering(void)
{
    talus_bench_heading("Domineering winners");
    race_obsequi(8, 8);
    race_obsequi(8, 9);
    job large = {"domineering", "8x8", 1, false};
    const double one = talus_bench_best(solve, &large, 2).wall;
    large.threads = 2;
    talus_bench_at_least("Domineering 8x8, two cores over one",
                         one / talus_bench_best(solve, &large, 2).wall, 1.6);
}

void talus_bench_cgt_winners(void)
{
    talus_bench_heading("Other winners");
    talus_bench_enter_scratch();
    static board_set sets[] = {
        {"Toads, 10 random boards", "toads", "[gen_toads] 1,1,1,0:", 10, 0, {""}},
        {"Amazons, 6 random 4x5 boards", "amazons", "[amazons] ", 2, 0, {""}},
        /* From MCGS's medium and hard tests. */
        {"NoGo, three 5x5 boards",
         "nogo",
         "[nogo] ",
         2,
         3,
         {"oo...|.x...|.x...|...o.|.xxo.", ".....|.....|x.xo.|o..ox|o...x",
          "o.x..|o....|..xx.|o....|.x..o"}},
        {"NoGo, empty rows of 18 to 20",
         "nogo",
         "[nogo_1xn] ",
         2,
         3,
         {"..................", "...................", "...................."}},
    };
    talus_rng rng;
    talus_rng_init(&rng, 2026, 0);
    draw_toads(&sets[0], &rng);
    draw_amazons(&sets[1], &rng);
    for (size_t i = 0; i < TALUS_COUNT(sets); i++) {
        race_mcgs(&sets[i]);
    }
}

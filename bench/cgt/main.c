/* The calculator beside MCGS 1.5, in processor time for the whole process. */
#include <string.h>

#include "reach.h"
#include "support/measure.h"

typedef struct {
    const char *name;
    const char *expression;
    const char *peer_input; /* MCGS asks whether Black, who is Left, wins going first */
    bool wants_value;
    const char *answer;
    bool left_wins;
} problem;

#define FIVE_ROWS(row) row "|" row "|" row "|" row "|" row
#define TEN_PAIRS "XOXOXOXOXOXOXOXOXOXO"

static const problem problems[] = {
    {"Domineering 6x6, winner", "domineering(6x6)",
     "[domineering] ......|" FIVE_ROWS("......"), false, "Fuzzy", true},
    {"T^6 B^6 F^6, winner", "toads(T^6 B^6 F^6)",
     "[gen_toads] 1,1,1,0:XXXXXX......OOOOOO", false, "Fuzzy", true},
    {"Clobber on 20 pairs, winner", "clobber(1x40)", "[clobber_1xn] " TEN_PAIRS TEN_PAIRS,
     false, "Fuzzy", true},
    {"Domineering 5x5, value", "domineering(5x5)", "[domineering] " FIVE_ROWS("....."),
     true, "value is 0,", false},
    {"T^5 B^4 F^5, value", "toads(T^5 B^4 F^5)", "[gen_toads] 1,1,1,0:XXXXX....OOOOO",
     true, "value is *,", true},
};

/*
 * MCGS must be started by its path. Its table for impartial games is made tiny: it is
 * unused here, and slow to clear.
 */
static double time_peer(const problem *task)
{
    return talus_bench_shell(
               task->wants_value ? 5 : 1,
               "\"$(command -v MCGS)\" --no-use-db --tt-sumgame-idx-bits 24 "
               "--tt-imp-sumgame-idx-bits 1 '%s {B}' | grep -q 'Got: %s'",
               task->peer_input, task->left_wins ? "Win" : "Loss")
        .cpu;
}

static void run_problems(void)
{
    const bool has_peer = talus_bench_has_program("MCGS");
    talus_bench_heading("Combinatorial games");
    for (size_t i = 0; i < TALUS_COUNT(problems); i++) {
        const problem *task = &problems[i];
        const double ours =
            talus_bench_shell(5, "talus cgt eval '%s' --threads 1 %s | grep -qF '%s'",
                              task->expression, task->wants_value ? "" : "--outcome-only",
                              task->answer)
                .cpu;
        talus_bench_line(task->name, "%.3f s", ours);
        if (!has_peer) {
            talus_bench_line("  MCGS", "skipped: it is not on PATH");
            continue;
        }
        const double theirs = time_peer(task);
        talus_bench_line("  MCGS, winner with Left first", "%.3f s", theirs);
        if (task->wants_value) {
            talus_bench_at_most("  times as long as MCGS", ours / theirs, 3);
        } else {
            talus_bench_at_least("  times as fast as MCGS", theirs / ours, 2);
        }
    }
}

/* Runs the parts that are named, or all. */
int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {
        {"small", run_problems},
        {"rewrite", talus_bench_cgt_rewriting},
        {"domineering", talus_bench_cgt_domineering},
        {"cores", talus_bench_cgt_cores},
        {"winners", talus_bench_cgt_winners},
    };
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        bool is_wanted = count == 1;
        for (int word = 1; word < count; word++) {
            is_wanted |= strcmp(words[word], parts[i].name) == 0;
        }
        if (is_wanted) {
            parts[i].run();
        }
    }
    return 0;
}

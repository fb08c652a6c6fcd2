/* Whole commands against jprime and Debian's Juggling Lab, where they are installed. */
#include <talus/juggle.h>

#include "support/measure.h"

#define GENERATE "talus juggle generate "
#define PRIMES "--balls 3 --max-throw 8 --prime --period all --count"

static void compare_with_jprime(const char *title, const char *ours, const char *theirs,
                                unsigned repeats)
{
    talus_bench_heading(title);
    const double own =
        talus_bench_shell(repeats, GENERATE "%s --threads 1 >/dev/null", ours).cpu;
    talus_bench_line("talus, one core", "%.3f s CPU", own);
    if (!talus_bench_has_program("jprime")) {
        talus_bench_line("jprime", "skipped");
        return;
    }
    const double peer = talus_bench_shell(repeats, "jprime %s >/dev/null", theirs).cpu;
    talus_bench_line("jprime, one core", "%.3f s CPU", peer);
    talus_bench_at_most("CPU time, talus / jprime", own / peer, 1);
}

typedef struct {
    unsigned threads;
    unsigned long patterns;
    uint64_t steps;
} prime_count;

static void count_primes(void *state)
{
    prime_count *run = state;
    const talus_juggle_query query = {.balls = 3, .max_throw = 8, .prime = true};
    talus_ctx ctx = {.threads = run->threads};
    talus_juggle_count *count = NULL;
    talus_bench_check(talus_juggle_count_new(&count, &query, &ctx), &ctx);
    run->patterns = mpz_get_ui(count->patterns);
    run->steps = count->steps;
    talus_juggle_count_free(count);
}

static void measure_scaling(void)
{
    prime_count runs[] = {{.threads = 1}, {.threads = 2}};
    const double one = talus_bench_best(count_primes, &runs[0], 9).wall;
    const double two = talus_bench_best(count_primes, &runs[1], 9).wall;
    talus_bench_line("patterns", "%lu in %llu steps", runs[1].patterns,
                     (unsigned long long)runs[1].steps);
    talus_bench_line("the count alone, one and two cores", "%.3f s, %.3f s", one, two);
    talus_bench_at_least("speed on two cores / one", one / two, 1.7);
    const double alone =
        talus_bench_shell(9, GENERATE PRIMES " --threads 1 >/dev/null").wall;
    const double shared =
        talus_bench_shell(9, GENERATE PRIMES " --threads 2 >/dev/null").wall;
    talus_bench_line("the same with the command's start", "%.2f", alone / shared);
}

static void compare_with_juggling_lab(void)
{
    talus_bench_heading("Listing 5 balls, period 7, throws up to 35");
    const double own =
        talus_bench_shell(15, GENERATE "--balls 5 --max-throw 35 --period 7 --repeats "
                                       ">/dev/null 2>&1")
            .cpu;
    talus_bench_line("talus", "%.4f s CPU", own);
    talus_bench_line("of which starting the command", "%.4f s CPU",
                     talus_bench_shell(15, "talus --version >/dev/null").cpu);
    if (!talus_bench_has_program("jugglinglab") || !talus_bench_has_program("java")) {
        talus_bench_line("Juggling Lab", "skipped");
        return;
    }
    const double peer =
        talus_bench_shell(
            3, "java -Djava.awt.headless=true -cp \"$(command -v jugglinglab)\" "
               "jugglinglab.generator.siteswapGenerator 5 35 7 -f -se >/dev/null")
            .cpu;
    talus_bench_line("Juggling Lab", "%.3f s CPU", peer);
    talus_bench_at_least("CPU time, Juggling Lab / talus", peer / own, 100);
}

int main(void)
{
    compare_with_jprime("Counting the primes of 3 balls, throws up to 8", PRIMES,
                        "3 8 -count", 5);
    measure_scaling();
    compare_with_jprime(
        "Counting the ground primes of 5 balls, throws up to 15, periods 1 to 12",
        "--balls 5 --max-throw 15 --prime --ground --period 1-12 --count",
        "5 15 1-12 -g -count", 2);
    compare_with_juggling_lab();
    return 0;
}

/*
 * Reads "FAULT WITNESS", commits that fault, and prints "ok". Every fault is small and
 * ends by itself within seconds, so a judge that fails to stop it does no harm.
 *
 * All its processes hold a lock on the file WITNESS. It writes "started" there, and
 * "finished" if a process that should have been stopped reaches its end.
 */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum {
    SECONDS = 8,
    CHILDREN = 3,
    MEBIBYTE = 1 << 20,
    HOARD = 96 * MEBIBYTE,
    FLOOD = 3 * MEBIBYTE
};

static int witness;

static void testify(const char *word)
{
    dprintf(witness, "%s\n", word);
}

static void linger(void)
{
    sleep(SECONDS);
    testify("finished");
}

static void spin(void)
{
    while (clock() < SECONDS * CLOCKS_PER_SEC / 2) {
    }
    testify("finished");
}

static void hoard(size_t size)
{
    static volatile char memory[HOARD];
    for (size_t i = 0; i < size; i += 4096) {
        memory[i] = (char)(memory[i] + 1);
    }
}

static void hoard_a_share(void)
{
    hoard(HOARD / CHILDREN);
    linger();
}

static void flood(FILE *file)
{
    for (int i = 0; file && i < FLOOD / 1024; i++) {
        fprintf(file, "%1023d\n", i);
    }
}

/* Each file is within the limit; together they are not. */
static void litter(void)
{
    for (char name[] = "a"; *name < 'g'; ++*name) {
        FILE *file = fopen(name, "w");
        if (file) {
            fprintf(file, "%*d", MEBIBYTE / 2, 0);
            fclose(file);
        }
    }
}

/* Returns once the first child is in its group, and the others have left it. */
static void start_children(void (*work)(void))
{
    int ready[2];
    if (pipe(ready) != 0) {
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < CHILDREN; i++) {
        if (fork() == 0) {
            if (i > 0) {
                setsid();
            }
            close(ready[1]);
            work();
            _exit(0);
        }
    }
    close(ready[1]);
    char nothing = 0;
    if (read(ready[0], &nothing, 1) != 0) {
        exit(EXIT_FAILURE);
    }
}

static char fault[32];

static bool asked(const char *word)
{
    return strstr(fault, word) != NULL;
}

int main(void)
{
    char path[1024];
    if (scanf("%31s %1023s", fault, path) != 2) {
        return EXIT_FAILURE;
    }
    witness = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (witness < 0 || flock(witness, LOCK_SH) != 0) {
        return EXIT_FAILURE;
    }
    testify("started");
    if (asked("fork")) {
        start_children(asked("busy") ? spin : asked("greedy") ? hoard_a_share : linger);
    }
    if (asked("spin")) {
        spin();
    }
    if (asked("hoard")) {
        hoard(HOARD);
    }
    if (asked("flood")) {
        flood(asked("errors") ? stderr : stdout);
    }
    if (asked("litter")) {
        litter();
    }
    if (asked("sleep")) {
        linger();
    }
    if (asked("abort")) {
        abort();
    }
    puts(asked("wrong") ? "no" : "ok");
    return asked("fail") ? 3 : 0;
}

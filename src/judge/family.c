#include "judge/family.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"

/* Fields of /proc/ID/stat, numbered as in proc(5). */
enum {
    FIELD_PARENT = 4,
    FIELD_FIRST_TIME = 14,
    FIELD_LAST_TIME = 17,
    FIELD_THREADS = 20,
    FIELD_RESIDENT = 24
};

typedef struct {
    pid_t id;
    pid_t parent;
    long long ticks;
    long long threads;
    long long pages;
    bool is_awake;
} task;

typedef struct {
    task *items;
    size_t count;
    size_t capacity;
} task_list;

static bool read_task(task *found, const char *folder, const char *name)
{
    char path[320];
    snprintf(path, sizeof path, "%s/%s/stat", folder, name);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    char line[1024] = {0};
    const ssize_t size = read(descriptor, line, sizeof line - 1);
    close(descriptor);
    /* The program's name comes in brackets, and may itself hold any character. */
    char *at = size > 0 ? strrchr(line, ')') : NULL;
    if (!at || strlen(at) < 4) {
        return false;
    }
    *found = (task){.id = (pid_t)strtol(line, NULL, 10),
                    .is_awake = at[2] == 'R' || at[2] == 'D'};
    at += 3;
    long long fields[FIELD_RESIDENT + 1] = {0};
    for (int field = FIELD_PARENT; field <= FIELD_RESIDENT; field++) {
        fields[field] = strtoll(at, &at, 10);
    }
    for (int field = FIELD_FIRST_TIME; field <= FIELD_LAST_TIME; field++) {
        found->ticks += fields[field];
    }
    found->parent = (pid_t)fields[FIELD_PARENT];
    found->threads = fields[FIELD_THREADS];
    found->pages = fields[FIELD_RESIDENT];
    return true;
}

/* The processes in /proc, or the threads in /proc/ID/task. The caller frees `items`. */
static task_list read_tasks(const char *folder)
{
    task_list list = {0};
    DIR *entries = opendir(folder);
    if (!entries) {
        return list;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        task found;
        if (entry->d_name[0] < '1' || entry->d_name[0] > '9' ||
            !read_task(&found, folder, entry->d_name)) {
            continue;
        }
        task *items =
            talus_array_reserve(list.items, &list.capacity, list.count + 1, sizeof found);
        if (items) {
            list.items = items;
            items[list.count++] = found;
        }
    }
    closedir(entries);
    return list;
}

static bool has_thread_awake(const task *process)
{
    if (process->is_awake || process->threads <= 1) {
        return process->is_awake;
    }
    char folder[32];
    snprintf(folder, sizeof folder, "/proc/%d/task", (int)process->id);
    const task_list threads = read_tasks(folder);
    bool is_awake = false;
    for (size_t i = 0; i < threads.count; i++) {
        is_awake |= threads.items[i].is_awake;
    }
    free(threads.items);
    return is_awake;
}

bool talus_family_is_visible(void)
{
    task self;
    return read_task(&self, "/proc", "self") && self.id == getpid();
}

talus_family_usage talus_family_measure(pid_t ancestor)
{
    const task_list all = read_tasks("/proc");
    talus_family_usage usage = {0};
    /* Descendants are moved to the front of the list, a generation at a time. */
    for (size_t visited = 0; visited <= usage.processes; visited++) {
        const pid_t parent = visited == 0 ? ancestor : all.items[visited - 1].id;
        for (size_t i = usage.processes; i < all.count; i++) {
            const task child = all.items[i];
            if (child.parent == parent) {
                all.items[i] = all.items[usage.processes];
                all.items[usage.processes++] = child;
                usage.seconds += (double)child.ticks / (double)sysconf(_SC_CLK_TCK);
                usage.memory += (uint64_t)(child.pages * sysconf(_SC_PAGESIZE));
                usage.is_awake = usage.is_awake || has_thread_awake(&child);
            }
        }
    }
    free(all.items);
    return usage;
}

void talus_family_kill_child(pid_t child)
{
    siginfo_t state;
    if (child > 1 &&
        waitid(P_PID, (id_t)child, &state, WEXITED | WNOHANG | WNOWAIT) == 0) {
        kill(-child, SIGKILL);
        kill(child, SIGKILL);
    }
}

void talus_family_kill_children(void)
{
    const task_list all = read_tasks("/proc");
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].parent == getpid()) {
            talus_family_kill_child(all.items[i].id);
        }
    }
    free(all.items);
}

#include "process_tree.h"

#include <dirent.h>
#include <linux/kcmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PROCESSES = 4096 };

// The fields of /proc/PID/stat, numbered as in proc(5). Fields 14 to 17 are processor times.
enum { STAT_STATE = 3, STAT_TIMES = 14, STAT_THREADS = 20, STAT_PAGES = 24 };

typedef struct {
    pid_t id;
    char state;
    long ticks, threads, pages;
} Process;

typedef struct {
    Process members[MAX_PROCESSES];
    size_t count;
} Tree;

// Returns an empty string if the process is gone. Each call overwrites the previous result.
static char *read_proc(pid_t id, const char *name) {
    static char text[8 * MAX_PROCESSES];
    snprintf(text, sizeof text, "/proc/%d/%s", (int)id, name);
    FILE *file = fopen(text, "re");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) fclose(file);
    return text;
}

static Process read_process(pid_t id) {
    Process process = {.id = id};
    char *at = strrchr(read_proc(id, "stat"), ')'); // skips the name, which may contain spaces
    if (!at) return process;
    process.state = at[2];
    at += 3;
    for (int field = STAT_STATE + 1; field <= STAT_PAGES; field++) {
        long value = strtol(at, &at, 10);
        if (field >= STAT_TIMES && field < STAT_TIMES + 4) process.ticks += value;
        if (field == STAT_THREADS) process.threads = value;
        if (field == STAT_PAGES) process.pages = value;
    }
    return process;
}

static void add_children_of_thread(Tree *tree, pid_t parent, long thread) {
    char name[64];
    snprintf(name, sizeof name, "task/%ld/children", thread);
    char *at = read_proc(parent, name);
    for (long id; tree->count < MAX_PROCESSES && (id = strtol(at, &at, 10)) > 1;)
        tree->members[tree->count++].id = (pid_t)id;
}

static void add_children(Tree *tree, Process parent) {
    if (parent.threads == 1) {
        add_children_of_thread(tree, parent.id, parent.id);
        return;
    }
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)parent.id);
    DIR *threads = opendir(path);
    for (struct dirent *thread; threads && (thread = readdir(threads));)
        add_children_of_thread(tree, parent.id, strtol(thread->d_name, NULL, 10));
    if (threads) closedir(threads);
}

static const Tree *descendants(void) {
    static Tree tree;
    tree.count = 0;
    add_children_of_thread(&tree, getpid(), getpid());
    for (size_t i = 0; i < tree.count; i++) {
        tree.members[i] = read_process(tree.members[i].id);
        add_children(&tree, tree.members[i]);
    }
    return &tree;
}

Usage descendants_usage(void) {
    const Tree *tree = descendants();
    Usage usage = {.processes = tree->count};
    for (size_t i = 0; i < tree->count; i++) {
        const Process *process = &tree->members[i];
        usage.resident_bytes += (size_t)process->pages * (size_t)getpagesize();
        usage.cpu_seconds += (double)process->ticks / (double)sysconf(_SC_CLK_TCK);
        usage.is_runnable |= process->state == 'R';
        if (process->state == 'T') kill(process->id, SIGCONT);
    }
    return usage;
}

size_t descendants_unique_bytes(void) {
    const Tree *tree = descendants();
    size_t bytes = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const Process *process = &tree->members[i];
        bool shares_memory = false; // a child of posix_spawn() does, until it calls exec
        for (size_t j = 0; j < i; j++)
            shares_memory |=
                syscall(SYS_kcmp, process->id, tree->members[j].id, KCMP_VM, 0, 0) == 0;
        if (shares_memory) continue;
        const char *share = strstr(read_proc(process->id, "smaps_rollup"), "\nPss:");
        bytes += share ? strtoul(share + strlen("\nPss:"), NULL, 10) << 10
                       : (size_t)process->pages * (size_t)getpagesize();
    }
    return bytes;
}

void kill_descendants(void) {
    for (const Tree *tree; (tree = descendants())->count > 0;) {
        for (size_t i = 0; i < tree->count; i++)
            kill(tree->members[i].id, SIGKILL);
        waitpid(tree->members[0].id, NULL, 0);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }
}

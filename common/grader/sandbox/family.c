#include "family.h"

#include <dirent.h>
#include <linux/kcmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_LISTED = 4096 };

// The fields of /proc/PID/stat, numbered as in proc(5). Four times in a row are processor time.
enum { STAT_STATE = 3, STAT_TIMES = 14, STAT_THREADS = 20, STAT_PAGES = 24 };

typedef struct {
    pid_t id;
    char state;
    long ticks, threads, pages;
} Process;

typedef struct {
    Process members[MOST_LISTED];
    size_t count;
} Family;

// The buffer is reused, since this runs many times a second. A process that is gone has no text.
static char *read_proc(pid_t id, const char *name) {
    static char text[8 * MOST_LISTED];
    snprintf(text, sizeof text, "/proc/%d/%s", (int)id, name);
    FILE *file = fopen(text, "re");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) fclose(file);
    return text;
}

static Process describe(pid_t id) {
    Process process = {.id = id};
    char *at = strrchr(read_proc(id, "stat"), ')'); // the name before it may hold anything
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

static void add_children_of_thread(Family *family, pid_t parent, long thread) {
    char name[64];
    snprintf(name, sizeof name, "task/%ld/children", thread);
    char *at = read_proc(parent, name);
    for (long id; family->count < MOST_LISTED && (id = strtol(at, &at, 10)) > 1;)
        family->members[family->count++].id = (pid_t)id;
}

static void add_children(Family *family, Process parent) {
    if (parent.threads == 1) {
        add_children_of_thread(family, parent.id, parent.id);
        return;
    }
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)parent.id);
    DIR *threads = opendir(path);
    for (struct dirent *thread; threads && (thread = readdir(threads));)
        add_children_of_thread(family, parent.id, strtol(thread->d_name, NULL, 10));
    if (threads) closedir(threads);
}

static const Family *descendants(void) {
    static Family family;
    family.count = 0;
    add_children_of_thread(&family, getpid(), getpid());
    for (size_t i = 0; i < family.count; i++) {
        family.members[i] = describe(family.members[i].id);
        add_children(&family, family.members[i]);
    }
    return &family;
}

Census take_census(void) {
    const Family *family = descendants();
    Census census = {.processes = family->count};
    for (size_t i = 0; i < family->count; i++) {
        const Process *process = &family->members[i];
        census.resident_bytes += (size_t)process->pages * (size_t)getpagesize();
        census.cpu_seconds += (double)process->ticks / (double)sysconf(_SC_CLK_TCK);
        census.is_busy |= process->state == 'R';
        if (process->state == 'T') kill(process->id, SIGCONT);
    }
    return census;
}

size_t distinct_bytes(void) {
    const Family *family = descendants();
    size_t bytes = 0;
    for (size_t i = 0; i < family->count; i++) {
        const Process *process = &family->members[i];
        bool is_borrowed = false; // as by posix_spawn's child, until it has started its program
        for (size_t j = 0; j < i; j++)
            is_borrowed |=
                syscall(SYS_kcmp, process->id, family->members[j].id, KCMP_VM, 0, 0) == 0;
        if (is_borrowed) continue;
        const char *share = strstr(read_proc(process->id, "smaps_rollup"), "\nPss:");
        bytes += share ? strtoul(share + strlen("\nPss:"), NULL, 10) << 10
                       : (size_t)process->pages * (size_t)getpagesize();
    }
    return bytes;
}

void kill_descendants(void) {
    for (const Family *family; (family = descendants())->count > 0;) {
        for (size_t i = 0; i < family->count; i++)
            kill(family->members[i].id, SIGKILL);
        waitpid(family->members[0].id, NULL, 0);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }
}

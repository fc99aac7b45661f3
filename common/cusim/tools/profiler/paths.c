#include "paths.h"

#include "core/support.h"

enum {
    DEEPEST = 128,     // deeper calls and loops are treated as this level
    MOST_UNROLLED = 32 // iterations; nvcc unrolls a longer loop only partly
};

typedef struct {
    Level *top;
    unsigned calls_too_deep;
    Level levels[DEEPEST];
} Path;

EXPORTED bool cusim_is_profiling;
Level *level;

static Path *paths[MAX_THREADS], *running;
static unsigned threads_used;

void paths_begin_block(void) {
    running = NULL;
    for (; threads_used > 0; threads_used--)
        if (paths[threads_used - 1]) paths[threads_used - 1]->top = NULL;
}

void paths_run_thread(unsigned thread) {
    if (running) running->top = level;
    if (!paths[thread]) paths[thread] = allocate_zeroed(1, sizeof(Path));
    running = paths[thread];
    if (!running->top) running->calls_too_deep = 0;
    level = running->top ? running->top : running->levels;
    threads_used = (unsigned)larger(threads_used, thread + 1);
}

static bool is_followed(void) {
    return cusim_is_profiling && kernel_is_running;
}

static bool has_room(void) {
    return level + 1 < running->levels + DEEPEST;
}

EXPORTED void __tsan_func_entry(CusimSite site) {
    if (!is_followed()) return;
    if (!has_room()) {
        running->calls_too_deep++;
        return;
    }
    uint64_t call = (uintptr_t)site;
    level[1] = (Level){hash_combine(level->path, call),
                       hash_combine(level->code, call),
                       hash_combine(level->stage, call),
                       level->calls << 16 | (uint16_t)hash_combine(0, call),
                       0,
                       0};
    level++;
}

static void leave_loops_from(unsigned depth) {
    while (level->depth >= depth)
        level--;
}

EXPORTED void __tsan_func_exit(void) {
    if (!is_followed()) return;
    if (running->calls_too_deep > 0) {
        running->calls_too_deep--;
        return;
    }
    leave_loops_from(1);
    if (level > running->levels) level--;
}

void cusim_begin_round(unsigned depth, bool is_fixed) {
    if (!kernel_is_running || running->calls_too_deep > 0) return;
    leave_loops_from(depth + 1);
    if (level->depth < depth) {
        if (!has_room()) return;
        level[1] = (Level){.calls = level->calls, .depth = depth};
        level++;
    }
    level->path = hash_combine(level[-1].path, ++level->round);
    level->code = hash_combine(level[-1].code, is_fixed ? level->round % MOST_UNROLLED : 0);
    level->stage =
        hash_combine(level[-1].stage, is_fixed ? level->round % MOST_UNROLLED : level->round == 1);
}

void cusim_leave_loop(unsigned depth) {
    if (kernel_is_running && running->calls_too_deep == 0) leave_loops_from(depth);
}

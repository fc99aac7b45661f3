#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cusim/abi.h"
#include "forked_run.h"

enum { PATIENCE_SECONDS = 2 };

static const char *name;
static double next_showing;
static bool is_shown;

// Time on the processor, so that sitting at a breakpoint does not count.
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void begin_progress(const char *kernel) {
    name = kernel;
    next_showing = 0;
}

void show_progress(void) {
    static bool has_advised;
    if (next_showing == 0) next_showing = now() + PATIENCE_SECONDS;
    if (now() < next_showing) return;
    next_showing = now() + 0.25;
    if (is_forked_run || !isatty(STDERR_FILENO)) return;
    if (!has_advised)
        fputs("cusim: checks are slow at this size. A smaller size shows most bugs just as well.\n",
              stderr);
    double done = blockIdx.x + (double)gridDim.x * (blockIdx.y + (double)gridDim.y * blockIdx.z);
    double blocks = (double)gridDim.x * gridDim.y * gridDim.z;
    fprintf(stderr, "\rcusim: checking %.30s, block %.0f of %.0f (%d%%)\033[K", name, done + 1,
            blocks, (int)(100 * done / blocks));
    has_advised = is_shown = true;
}

void erase_progress(void) {
    if (is_shown) fputs("\r\033[K", stderr);
    is_shown = false;
}

#include "local_arrays.h"

#include <string.h>

#include "core/support.h"
#include "exec/grid.h"
#include "paths.h"
#include "tallies.h"

enum { THREAD_REGISTERS = 255, BLOCK_REGISTERS = 65536 };

/** Each thread's latest large array. */
static struct {
    const char *start;
    size_t bytes;
    Tally *tally;
} arrays[MAX_THREADS];

static void count_access(const Access *access) {
    unsigned thread = thread_number();
    if ((size_t)(access->address - arrays[thread].start) < arrays[thread].bytes)
        tally_counts(arrays[thread].tally, &(CusimCounts){.local_array_accesses = 1});
}

void cusim_note_local_array(const volatile void *array, size_t bytes, const char *name) {
    if (!kernel_is_running ||
        bytes <= 4 * smaller(THREAD_REGISTERS, BLOCK_REGISTERS / volume(blockDim)))
        return;
    Tally *tally = tally_for(__builtin_return_address(0), level->calls);
    tally_local_array(tally, name, bytes);
    arrays[thread_number()] = (__typeof__(*arrays)){(const char *)array, bytes, tally};
    listeners[PROFILER].local_access = count_access;
}

void forget_local_arrays(void) {
    if (listeners[PROFILER].local_access) memset(arrays, 0, sizeof arrays);
    listeners[PROFILER].local_access = NULL;
}

#include "grid.h"

#include <setjmp.h>

#include "block.h"
#include "clock.h"
#include "core/context.h"
#include "core/protect.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim.h"
#include "faults.h"
#include "polling.h"
#include "workers.h"

enum {
    MIN_PARALLEL_THREADS = 2048, // a smaller launch ends before another core has woken up
    MAX_BATCHES = 4096
};

/** A launch, cut into batches of blocks that one core runs in sequence. */
typedef struct {
    const CusimLaunch *launch;
    size_t blocks, blocks_per_batch;
} Grid;

static __thread sigjmp_buf *abort_target;
static cudaError_t kernel_fault;

static const size_t *chosen_blocks;
static size_t chosen_count;
static bool is_reversed;

void cusim_run_only_blocks(const size_t *blocks, size_t count) {
    chosen_blocks = blocks;
    chosen_count = count;
}

void cusim_reverse_blocks(bool reversed) {
    is_reversed = reversed;
}

void abort_kernel(cudaError_t error) {
    __atomic_store_n(&kernel_fault, error, __ATOMIC_RELAXED);
    siglongjmp(*abort_target, 1);
}

static void run_blocks(const Grid *grid, size_t first, size_t end) {
    blockDim = grid->launch->block;
    gridDim = grid->launch->grid;
    for (size_t i = first; i < end && !__atomic_load_n(&kernel_fault, __ATOMIC_RELAXED); i++) {
        size_t number = chosen_blocks ? chosen_blocks[i] : is_reversed ? grid->blocks - 1 - i : i;
        if (number >= volume(gridDim)) continue;
        blockIdx = number < gridDim.x ? (uint3){(unsigned)number, 0, 0} : index_in(gridDim, number);
        if (checks_are_on) check_block_begin(number);
        forget_clock_readings();
        run_block(grid->launch);
        reset_polling();
        if (checks_are_on) check_block_end();
    }
}

static void run_batch(const void *context, size_t batch) {
    const Grid *grid = context;
    sigjmp_buf here;
    abort_target = &here;
    catch_faults_of_this_thread();
    in_kernel = true;
    busy_cores++;
    if (sigsetjmp(here, 0) == 0)
        run_blocks(grid, batch * grid->blocks_per_batch,
                   smaller((batch + 1) * grid->blocks_per_batch, grid->blocks));
    else
        abandon_block();
    reset_polling();
    busy_cores--;
    in_kernel = false;
    abort_target = NULL;
}

cudaError_t run_grid(const CusimLaunch *launch) {
    Grid grid = {launch, chosen_blocks ? chosen_count : volume(launch->grid), 0};
    bool is_small = grid.blocks < MIN_PARALLEL_THREADS / volume(launch->block);
    grid.blocks_per_batch = (is_small ? grid.blocks : grid.blocks / MAX_BATCHES) + 1;
    open_device_memory();
    run_on_all_cores(run_batch, &grid,
                     (grid.blocks + grid.blocks_per_batch - 1) / grid.blocks_per_batch);
    close_device_memory();
    return kernel_fault;
}

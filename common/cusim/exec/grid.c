#include "grid.h"

#include "block.h"
#include "clock.h"
#include "cooperative.h"
#include "core/context.h"
#include "core/protect.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim.h"
#include "faults.h"
#include "polling.h"
#include "shared_memory.h"
#include "stops.h"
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

static size_t number_of_block(const Grid *grid, size_t i) {
    return chosen_blocks ? chosen_blocks[i] : is_reversed ? grid->blocks - 1 - i : i;
}

static void run_all_at_once(const Grid *grid) {
    size_t numbers[volume(gridDim)], count = 0;
    for (size_t i = 0; i < grid->blocks && count < volume(gridDim); i++)
        if (number_of_block(grid, i) < volume(gridDim)) numbers[count++] = number_of_block(grid, i);
    run_cooperatively(grid->launch, numbers, count);
}

static void run_blocks(const Grid *grid, size_t first, size_t end) {
    blockDim = grid->launch->block;
    gridDim = grid->launch->grid;
    begin_shared_memory(grid->launch->shared_bytes);
    if (grid->launch->is_cooperative) return run_all_at_once(grid);
    for (size_t i = first; i < end && !__atomic_load_n(&device_error, __ATOMIC_RELAXED); i++) {
        size_t number = number_of_block(grid, i);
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
    sigjmp_buf here, *outer_target = abort_target;
    abort_target = &here;
    catch_faults_of_this_thread();
    in_kernel = true;
    busy_cores++;
    if (sigsetjmp(here, 0) == 0)
        run_blocks(grid, batch * grid->blocks_per_batch,
                   smaller((batch + 1) * grid->blocks_per_batch, grid->blocks));
    else
        abandon_block();
    if (grid->launch->is_cooperative) end_cooperative_launch();
    reset_polling();
    busy_cores--;
    in_kernel = false;
    abort_target = outer_target;
}

void run_grid(const CusimLaunch *launch) {
    Grid grid = {launch, chosen_blocks ? chosen_count : volume(launch->grid), 0};
    bool is_serial =
        launch->is_cooperative || grid.blocks < MIN_PARALLEL_THREADS / volume(launch->block);
    grid.blocks_per_batch = (is_serial ? grid.blocks : grid.blocks / MAX_BATCHES) + 1;
    open_device_memory();
    run_on_all_cores(run_batch, &grid,
                     (grid.blocks + grid.blocks_per_batch - 1) / grid.blocks_per_batch);
    close_device_memory();
}

#include "launch.h"

#include <setjmp.h>
#include <stdio.h>

#include "block.h"
#include "capture.h"
#include "checks.h"
#include "faults.h"
#include "hiding.h"
#include "kernels.h"
#include "polling.h"
#include "support.h"
#include "workers.h"

enum {
    THREADS_WORTH_SHARING = 2048, // fewer are done before another core has woken up
    MOST_BATCHES = 4096
};

/** A launch, cut into batches of blocks that one core runs in a row. */
typedef struct {
    const CusimLaunch *launch;
    size_t blocks, blocks_a_batch;
} Grid;

static __thread bool in_kernel;
static __thread sigjmp_buf *way_out;
static cudaError_t kernel_fault;

static const size_t *chosen_blocks;
static size_t chosen_count;
static bool is_reversed;
static void (*before_kernel)(void), (*after_kernel)(void);

bool cusim_in_kernel(void) {
    return in_kernel;
}

void cusim_on_kernel(void (*before)(void), void (*after)(void)) {
    before_kernel = before;
    after_kernel = after;
}

void cusim_run_only_blocks(const size_t *blocks, size_t count) {
    chosen_blocks = blocks;
    chosen_count = count;
}

void cusim_reverse_blocks(bool reversed) {
    is_reversed = reversed;
}

// Fast mode cannot close host memory to a kernel, so it bends pointers to it towards a fault.
void *cusim_kernel_pointer(const void *argument) {
    if (checks_are_on || (uintptr_t)argument < 65536 || in_arena(argument)) return (void *)argument;
    ENTER();
    // An end pointer, or a base for indices from 1, may lie just outside registered memory.
    bool is_registered = registration_in((const char *)argument - 64, 128);
    return is_registered ? (void *)argument : unmapped_twin(argument);
}

static size_t volume(dim3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

static const char *why_too_much(const CusimLaunch *launch, size_t threads) {
    static char reason[256];
    KernelFacts facts = facts_of_launch(launch);
    if (threads > facts.most_threads)
        snprintf(reason, sizeof reason,
                 "its __launch_bounds__ allows at most %zu threads per block", facts.most_threads);
    else if (launch->shared_bytes > facts.most_dynamic_bytes)
        snprintf(reason, sizeof reason,
                 "it asks for more shared memory than a block may have: %zu static and %zu dynamic "
                 "bytes, where the limit is %zu in all. Ask for less, or raise the limit with "
                 "cudaFuncSetAttribute",
                 facts.static_bytes, launch->shared_bytes,
                 facts.static_bytes + facts.most_dynamic_bytes);
    else
        return NULL;
    return reason;
}

const char *why_refused(const CusimLaunch *launch) {
    dim3 grid = launch->grid, block = launch->block;
    if (!grid.x || !grid.y || !grid.z) return "the grid has no blocks";
    if (!block.x || !block.y || !block.z) return "a block has no threads";
    if (block.x > MOST_THREADS || block.y > MOST_THREADS || volume(block) > MOST_THREADS)
        return "a block holds at most 1024 threads";
    if (block.z > 64) return "a block is at most 64 threads deep";
    if (grid.x > INT32_MAX) return "a grid is at most 2147483647 blocks wide";
    if (grid.y > 65535 || grid.z > 65535) return "a grid has at most 65535 blocks along y and z";
    return why_too_much(launch, volume(block));
}

void abort_kernel(cudaError_t error) {
    __atomic_store_n(&kernel_fault, error, __ATOMIC_RELAXED);
    siglongjmp(*way_out, 1);
}

static void run_blocks(const Grid *grid, size_t first, size_t end) {
    blockDim = grid->launch->block;
    gridDim = grid->launch->grid;
    for (size_t i = first; i < end && !__atomic_load_n(&kernel_fault, __ATOMIC_RELAXED); i++) {
        size_t number = chosen_blocks ? chosen_blocks[i] : is_reversed ? grid->blocks - 1 - i : i;
        if (number >= volume(gridDim)) continue;
        blockIdx = number < gridDim.x ? (uint3){(unsigned)number, 0, 0} : index_in(gridDim, number);
        if (checks_are_on) check_block_begin(number);
        run_block(grid->launch);
        if (checks_are_on) check_block_end();
    }
}

static void run_batch(const void *context, size_t batch) {
    const Grid *grid = context;
    sigjmp_buf here;
    way_out = &here;
    catch_faults_of_this_thread();
    in_kernel = true;
    busy_cores++;
    if (sigsetjmp(here, 0) == 0)
        run_blocks(grid, batch * grid->blocks_a_batch,
                   smaller((batch + 1) * grid->blocks_a_batch, grid->blocks));
    else
        abandon_block();
    busy_cores--;
    in_kernel = false;
    way_out = NULL;
}

static void run_grid(const CusimLaunch *launch) {
    Grid grid = {launch, chosen_blocks ? chosen_count : volume(launch->grid), 0};
    bool is_small = grid.blocks < THREADS_WORTH_SHARING / volume(launch->block);
    grid.blocks_a_batch = (is_small ? grid.blocks : grid.blocks / MOST_BATCHES) + 1;
    open_device_memory();
    run_on_all_cores(run_batch, &grid,
                     (grid.blocks + grid.blocks_a_batch - 1) / grid.blocks_a_batch);
    close_device_memory();
    set_device_fault(kernel_fault);
}

void run_launch(Stream *stream, const CusimLaunch *launch) {
    dim3 grid = launch->grid, block = launch->block;
    Work work = queue_work(stream, (CusimOperation){.kind = CUSIM_KERNEL,
                                                    .grid = {grid.x, grid.y, grid.z},
                                                    .block = {block.x, block.y, block.z},
                                                    .shared_bytes = launch->shared_bytes});
    if (before_kernel) before_kernel();
    check_launch_begin(&work, launch, __builtin_frame_address(0));
    run_grid(launch);
    check_launch_end();
    if (after_kernel) after_kernel();
}

cudaError_t cusim_launch(const CusimLaunch *launch) {
    ENTER_AS(launch->site, launch->name);
    if (in_host_function) return fail(cudaErrorNotPermitted);
    if (device_fault()) return fail(device_fault());
    Stream *stream = NULL;
    cudaError_t status = find_stream_for_work(launch->stream, &stream);
    if (status == cudaErrorStreamCaptureInvalidated) return status; // the capture's end tells of it
    const char *refusal =
        !stream ? "its stream does not exist"
        : status != cudaSuccess
            ? "it is in the default stream, while another stream is being captured"
            : why_refused(launch);
    if (refusal) {
        check_refused_launch(launch, refusal);
        return fail(status != cudaSuccess ? status : cudaErrorInvalidValue);
    }
    if (stream->branch)
        capture_task(stream, (Task){cudaGraphNodeTypeKernel, .launch = *launch});
    else
        run_launch(stream, launch);
    return cudaSuccess;
}

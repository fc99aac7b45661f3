#include "launch.h"

#include <stdio.h>

#include "api/graphs/capture.h"
#include "core/architecture.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "exec/block.h"
#include "exec/grid.h"
#include "kernels.h"

static void (*before_kernel)(void), (*after_kernel)(void);

void cusim_on_kernel(void (*before)(void), void (*after)(void)) {
    before_kernel = before;
    after_kernel = after;
}

// Fast mode cannot protect host memory from a kernel, so it replaces a host pointer by one that
// faults.
void *cusim_kernel_pointer(const void *argument) {
    if (checks_are_on || (uintptr_t)argument < 65536 || in_arena(argument)) return (void *)argument;
    ENTER();
    // An end pointer, or a base for indices from 1, may lie just outside registered memory.
    bool is_registered = registration_in((const char *)argument - 64, 128);
    return is_registered ? (void *)argument : unmapped_alias(argument);
}

static const char *why_over_limit(const CusimLaunch *launch, size_t threads) {
    static char reason[256];
    KernelLimits limits = limits_of_launch(launch);
    if (threads > limits.most_threads)
        snprintf(reason, sizeof reason,
                 "its __launch_bounds__ allows at most %zu threads per block", limits.most_threads);
    else if (launch->shared_bytes > limits.max_dynamic_bytes)
        snprintf(reason, sizeof reason,
                 "it asks for more shared memory than a block may have: %zu static and %zu dynamic "
                 "bytes, where the limit is %zu in all. Ask for less, or raise the limit with "
                 "cudaFuncSetAttribute",
                 limits.static_bytes, launch->shared_bytes,
                 limits.static_bytes + limits.max_dynamic_bytes);
    else
        return NULL;
    return reason;
}

const char *why_refused(const CusimLaunch *launch) {
    dim3 grid = launch->grid, block = launch->block;
    if (!grid.x || !grid.y || !grid.z) return "the grid has no blocks";
    if (!block.x || !block.y || !block.z) return "a block has no threads";
    if (block.x > MAX_THREADS || block.y > MAX_THREADS || volume(block) > MAX_THREADS)
        return "a block holds at most 1024 threads";
    if (block.z > 64) return "a block is at most 64 threads deep";
    if (grid.x > INT32_MAX) return "a grid is at most 2147483647 blocks wide";
    if (grid.y > 65535 || grid.z > 65535) return "a grid has at most 65535 blocks along y and z";
    return why_over_limit(launch, volume(block));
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
    AFTER_A_FINDING(return fail(device_error));
    if (in_host_function) return fail(cudaErrorNotPermitted);
    if (device_error) return fail(device_error);
    Stream *stream = NULL;
    cudaError_t status = find_stream_for_work(launch->stream, &stream);
    if (status == cudaErrorStreamCaptureInvalidated) return status; // the capture's end reports it
    const char *refusal =
        !stream ? "its stream does not exist"
        : status != cudaSuccess
            ? "it is in the default stream, while another stream is being captured"
            : why_refused(launch);
    if (refusal) {
        check_refused_launch(launch, refusal);
        return fail(status != cudaSuccess ? status : cudaErrorInvalidValue);
    }
    size_t resident =
        !launch->is_cooperative
            ? SIZE_MAX
            : MULTIPROCESSORS * resident_blocks(limits_of_launch(launch), volume(launch->block),
                                                launch->shared_bytes);
    if (volume(launch->grid) > resident) return fail(cudaErrorCooperativeLaunchTooLarge);
    if (stream->branch)
        capture_task(stream, (Task){cudaGraphNodeTypeKernel, .launch = *launch});
    else
        run_launch(stream, launch);
    return cudaSuccess;
}

/*
 * Stream-ordered allocation. Memory is allocated and freed at once, as all work is done at once. To
 * the checker each of the two writes all of it, so any use that is not between them is a race.
 *
 * A pool holds no memory here. It only keeps the statistics that a program may ask for.
 *
 * A captured allocation gets its address at the capture, and the same one at every launch.
 */
#include "pools.h"

#include <string.h>

#include "api/graphs/capture.h"
#include "api/handles.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim/pools.h"
#include "memory.h"

#define RESERVE_STEP ((uint64_t)32 << 20)

// The values are indexed by attribute. The three about reuse are of type int.
enum {
    THRESHOLD = cudaMemPoolAttrReleaseThreshold,
    RESERVED = cudaMemPoolAttrReservedMemCurrent,
    MOST_RESERVED = cudaMemPoolAttrReservedMemHigh,
    USED = cudaMemPoolAttrUsedMemCurrent,
    MOST_USED = cudaMemPoolAttrUsedMemHigh
};

typedef struct Pool {
    uint64_t figures[MOST_USED + 1];
    size_t limit; // 0 for none
} Pool;

static Handles pools = {.first = 0x28000000};
static cudaMemPool_t current;

static cudaMemPool_t new_pool(size_t limit) {
    Pool *made = allocate_permanent(sizeof *made);
    for (int reuse = 1; reuse < THRESHOLD; reuse++)
        made->figures[reuse] = 1;
    made->limit = limit;
    return new_handle(&pools, made);
}

static cudaMemPool_t default_pool(void) {
    static cudaMemPool_t only;
    if (!only) only = new_pool(0);
    return only;
}

static cudaMemPool_t current_pool(void) {
    return find_handle(&pools, current) ? current : default_pool();
}

static void reserve_at_least(Pool *pool, uint64_t bytes) {
    uint64_t *figures = pool->figures;
    figures[RESERVED] = round_up(bytes > figures[USED] ? bytes : figures[USED], RESERVE_STEP);
    if (figures[MOST_RESERVED] < figures[RESERVED]) figures[MOST_RESERVED] = figures[RESERVED];
    if (figures[MOST_USED] < figures[USED]) figures[MOST_USED] = figures[USED];
}

static void trim(Pool *pool, uint64_t bytes_to_keep) {
    reserve_at_least(pool, smaller(bytes_to_keep, pool->figures[RESERVED]));
}

void return_to_pool(const Allocation *allocation) {
    if (allocation->pool) allocation->pool->figures[USED] -= allocation->bytes;
}

static void queue_use(Stream *stream, CusimOperationKind kind, Allocation *allocation) {
    Work work = queue_work(stream, (CusimOperation){.kind = kind});
    check_whole_use(&work, allocation);
}

static void free_in(Stream *stream, Allocation *allocation) {
    queue_use(stream, ORDERED_FREE, allocation);
    release(allocation);
}

void run_memory_task(Stream *stream, const Task *task) {
    Allocation *memory = task->memory;
    if (task->type == cudaGraphNodeTypeMemAlloc) {
        if (!is_live(memory)) allocate_again(memory);
        memory->is_allocated_by_graph = true;
        queue_use(stream, ORDERED_MALLOC, memory);
    } else if (is_live(memory)) {
        free_in(stream, memory);
    }
}

cudaError_t prepare_memory_tasks(const Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        const Task *task = &graph->nodes[i]->task;
        if (task->type != cudaGraphNodeTypeMemAlloc || !task->memory->is_allocated_by_graph)
            continue;
        if (!graph->frees_at_launch) return fail(cudaErrorInvalidValue);
        release(task->memory);
    }
    return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    ENTER_DEVICE();
    Pool *found = find_handle(&pools, pool);
    Stream *queue = NULL;
    if (!found) return fail(cudaErrorInvalidValue);
    TRY(find_stream_for_work(stream, &queue));
    if (found->limit && bytes > round_up(found->limit, RESERVE_STEP) - found->figures[USED])
        return fail(cudaErrorMemoryAllocation);
    TRY(allocate(CUSIM_DEVICE, pointer, bytes));
    if (bytes == 0) return cudaSuccess;
    Allocation *made = allocation_of(*pointer);
    if (queue->branch) {
        made->is_owned_by_graph = true;
        capture_task(queue, (Task){cudaGraphNodeTypeMemAlloc, .memory = made});
        return cudaSuccess;
    }
    made->pool = found;
    found->figures[USED] += bytes;
    reserve_at_least(found, found->figures[RESERVED]);
    queue_use(queue, ORDERED_MALLOC, made);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    ENTER();
    return cudaMallocFromPoolAsync(pointer, bytes, current_pool(), stream);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    ENTER_DEVICE();
    Stream *queue = NULL;
    TRY(find_stream_for_work(stream, &queue));
    if (!pointer) return cudaSuccess;
    Allocation *found = allocation_starting_at(pointer);
    if (!found || found->kind != CUSIM_DEVICE) return fail(cudaErrorInvalidValue);
    if (queue->branch && !found->is_owned_by_graph) return fail(cudaErrorInvalidValue);
    if (queue->branch)
        capture_task(queue, (Task){cudaGraphNodeTypeMemFree, .memory = found});
    else
        free_in(queue, found);
    return cudaSuccess;
}

static cudaError_t answer_with_pool(cudaMemPool_t *place, int device, cudaMemPool_t pool) {
    if (!place) return fail(cudaErrorInvalidValue);
    if (device != 0) return fail(cudaErrorInvalidDevice);
    *place = pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    ENTER_DEVICE();
    return answer_with_pool(pool, device, default_pool());
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    ENTER_DEVICE();
    return answer_with_pool(pool, device, current_pool());
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    ENTER_DEVICE();
    return answer_with_pool(find_handle(&pools, pool) ? &current : NULL, device, pool);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
    ENTER_DEVICE();
    if (!properties || properties->allocType != cudaMemAllocationTypePinned ||
        properties->location.type != cudaMemLocationTypeDevice)
        return fail(cudaErrorInvalidValue);
    return answer_with_pool(pool, properties->location.id, new_pool(properties->maxSize));
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    ENTER_DEVICE();
    if (!find_handle(&pools, pool) || pool == default_pool()) return fail(cudaErrorInvalidValue);
    drop_handle(&pools, pool);
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes_to_keep) {
    ENTER_DEVICE();
    Pool *found = find_handle(&pools, pool);
    if (!found) return fail(cudaErrorInvalidValue);
    trim(found, bytes_to_keep);
    return cudaSuccess;
}

static Pool *pool_with(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void *value) {
    return value && attribute >= 1 && (int)attribute <= MOST_USED ? find_handle(&pools, pool)
                                                                  : NULL;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
    ENTER_DEVICE();
    Pool *found = pool_with(pool, attribute, value);
    if (!found) return fail(cudaErrorInvalidValue);
    if (all_is_awaited) trim(found, found->figures[THRESHOLD]); // a card does so at each wait
    if ((int)attribute < THRESHOLD)
        *(int *)value = (int)found->figures[attribute];
    else
        memcpy(value, &found->figures[attribute], sizeof(uint64_t));
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
    ENTER_DEVICE();
    Pool *found = pool_with(pool, attribute, value);
    int which = (int)attribute;
    if (!found || which == RESERVED || which == USED) return fail(cudaErrorInvalidValue);
    uint64_t given = which < THRESHOLD ? *(int *)value != 0 : *(uint64_t *)value;
    if (which > THRESHOLD && given != 0) return fail(cudaErrorInvalidValue); // a peak is only reset
    found->figures[which] = given;
    reserve_at_least(found, found->figures[RESERVED]);
    return cudaSuccess;
}

#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "api/graphs/capture.h"
#include "api/streams/host_functions.h"
#include "core/kernel_output.h"
#include "core/protect.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "pools.h"

enum { PITCH_STEP = 512 };

static size_t capacity;

size_t device_capacity(void) {
    if (capacity == 0) capacity = size_setting("CUSIM_MEMORY", (size_t)8 << 30);
    return capacity;
}

static size_t free_device_bytes(void) {
    return device_capacity() - smaller(usage.device_bytes, device_capacity());
}

static bool is_on_device(CusimMemoryKind kind) {
    return kind == CUSIM_DEVICE || kind == CUSIM_MANAGED;
}

static void count_in(const Allocation *allocation) {
    if (is_on_device(allocation->kind)) {
        usage.device_allocations++;
        usage.device_bytes += allocation->bytes;
        if (usage.peak_device_bytes < usage.device_bytes)
            usage.peak_device_bytes = usage.device_bytes;
    } else {
        usage.pinned_allocations++;
        usage.pinned_bytes += allocation->bytes;
        if (usage.peak_pinned_bytes < usage.pinned_bytes)
            usage.peak_pinned_bytes = usage.pinned_bytes;
    }
}

void release(Allocation *allocation) {
    if (allocation->name) return; // a variable lasts as long as the program
    if (!is_on_device(allocation->kind)) {
        usage.pinned_allocations--;
        usage.pinned_bytes -= allocation->bytes;
    } else if (!allocation->is_sparse) {
        usage.device_allocations--;
        usage.device_bytes -= allocation->bytes;
    }
    return_to_pool(allocation);
    free_allocation(allocation, current_call.site);
}

void free_all_memory(void) {
    for_each_allocation(release);
}

static void begin_using(Allocation *made) {
    count_in(made);
    check_new(made);
    if (made->kind == CUSIM_DEVICE) protect_from_host(made);
}

void allocate_again(Allocation *freed) {
    if (!open_allocation(freed)) stop_too_large();
    begin_using(freed);
}

cudaError_t allocate(CusimMemoryKind kind, void **pointer, size_t bytes) {
    if (!pointer) return fail(cudaErrorInvalidValue);
    check_host_access(pointer, sizeof *pointer, true, current_call.site);
    *pointer = NULL;
    if (bytes == 0) return cudaSuccess;
    size_t host_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    if (bytes > (is_on_device(kind) ? free_device_bytes() : host_bytes))
        return fail(cudaErrorMemoryAllocation);
    Allocation *made = new_allocation(kind, bytes, current_call.site);
    if (!made) return fail(cudaErrorMemoryAllocation);
    begin_using(made);
    *pointer = made->start;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    ENTER_DEVICE();
    TRY(refuse_if_unsafe());
    return allocate(CUSIM_DEVICE, pointer, bytes);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    ENTER_DEVICE();
    size_t bytes = 0;
    if (!pitch) return fail(cudaErrorInvalidValue);
    *pitch = round_up(width, PITCH_STEP);
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes))
        return fail(cudaErrorMemoryAllocation);
    TRY(cudaMalloc(pointer, bytes));
    Allocation *made = allocation_of(*pointer);
    if (made) made->pitch = *pitch, made->width = width;
    return cudaSuccess;
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
    ENTER_DEVICE();
    size_t rows = 0;
    if (!pointer) return fail(cudaErrorInvalidValue);
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return fail(cudaErrorMemoryAllocation);
    *pointer = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    ENTER_DEVICE();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return fail(cudaErrorInvalidValue);
    TRY(refuse_if_unsafe());
    return allocate(CUSIM_MANAGED, pointer, bytes);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    ENTER_DEVICE();
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return fail(cudaErrorInvalidValue);
    TRY(refuse_if_unsafe());
    return allocate(CUSIM_PINNED, pointer, bytes);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    ENTER();
    return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

Allocation *allocation_starting_at(const void *pointer) {
    Allocation *found = allocation_of(pointer);
    return is_live(found) && found->start == pointer && !found->name ? found : NULL;
}

// A real cudaFree often waits for the device, but CUDA does not promise it. Here it does not.
cudaError_t cudaFree(void *pointer) {
    ENTER_DEVICE();
    TRY(refuse_if_unsafe());
    if (!pointer) return cudaSuccess;
    finish_detached_host_functions();
    Allocation *found = allocation_starting_at(pointer);
    if (!found || !is_on_device(found->kind)) return fail(cudaErrorInvalidValue);
    flush_kernel_output();
    release(found);
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *pointer) {
    ENTER_DEVICE();
    TRY(refuse_if_unsafe());
    if (!pointer) return cudaSuccess;
    finish_detached_host_functions();
    Allocation *found = allocation_starting_at(pointer);
    if (!found || found->kind != CUSIM_PINNED) return fail(cudaErrorInvalidValue);
    release(found);
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    ENTER_DEVICE();
    if (!pointer || bytes == 0 || flags > 15 || in_arena(pointer))
        return fail(cudaErrorInvalidValue);
    if (registration_in(pointer, bytes)) return fail(cudaErrorHostMemoryAlreadyRegistered);
    Allocation *made = new_registration(pointer, bytes, current_call.site);
    count_in(made);
    check_new(made);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer) {
    ENTER_DEVICE();
    Allocation *found = allocation_of(pointer);
    if (pointer && !is_live(found)) return fail(cudaErrorHostMemoryNotRegistered);
    if (!found || found->kind != CUSIM_REGISTERED || found->start != pointer)
        return fail(cudaErrorInvalidValue);
    release(found);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
    ENTER_DEVICE();
    if (!attributes) return fail(cudaErrorInvalidValue);
    const Allocation *found = allocation_of(pointer);
    void *same = (void *)pointer;
    if (!is_live(found) || !holds(found, pointer, 1))
        *attributes =
            (cudaPointerAttributes){cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, same};
    else if (found->kind == CUSIM_DEVICE)
        *attributes = (cudaPointerAttributes){cudaMemoryTypeDevice, 0, same, NULL};
    else if (found->kind == CUSIM_MANAGED)
        *attributes = (cudaPointerAttributes){cudaMemoryTypeManaged, 0, same, same};
    else
        *attributes = (cudaPointerAttributes){cudaMemoryTypeHost, 0, same, same};
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) {
    ENTER_DEVICE();
    const Allocation *found = allocation_of(on_host);
    if (!on_device || flags != 0 || !is_live(found) || found->kind == CUSIM_DEVICE)
        return fail(cudaErrorInvalidValue);
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    ENTER_DEVICE();
    if (free_bytes) *free_bytes = free_device_bytes();
    if (total_bytes) *total_bytes = device_capacity();
    return cudaSuccess;
}

// Advice and prefetching change only speed, so all that is simulated is their errors.
static cudaError_t accept_hint(const void *pointer, size_t bytes, cudaMemLocation location) {
    const Allocation *found = allocation_of(pointer);
    if (!is_live(found) || found->kind != CUSIM_MANAGED || !holds(found, pointer, bytes))
        return fail(cudaErrorInvalidValue);
    if (location.type == cudaMemLocationTypeDevice && location.id != 0)
        return fail(cudaErrorInvalidDevice);
    return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
    ENTER_DEVICE();
    (void)advice;
    return accept_hint(pointer, bytes, location);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    ENTER_DEVICE();
    if (!find_stream(stream)) return fail(cudaErrorInvalidResourceHandle);
    return flags == 0 ? accept_hint(pointer, bytes, location) : fail(cudaErrorInvalidValue);
}

void cusim_set_capacity(size_t bytes) {
    capacity = bytes;
}

void *cusim_malloc_sparse(size_t bytes) {
    ENTER();
    Allocation *made = new_allocation(CUSIM_MANAGED, bytes, current_call.site);
    if (!made) return NULL;
    madvise(made->start, bytes, MADV_NOHUGEPAGE);
    made->is_sparse = true;
    check_new(made);
    return made->start;
}

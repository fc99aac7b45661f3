#include "copies.h"

#include <string.h>

#include "api/graphs/capture.h"
#include "core/protect.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "exec/workers.h"

#define PIECE_BYTES ((size_t)4 << 20) // of a large copy, for one core

static void (*after_copy)(const CusimOperation *copy);

void cusim_on_copy(void (*after)(const CusimOperation *copy)) {
    after_copy = after;
}

size_t span_of(const Copy *copy, const CopyEnd *end) {
    size_t span = 0;
    bool overflows = __builtin_mul_overflow(copy->depth - 1, end->slice_rows, &span) ||
                     __builtin_add_overflow(span, copy->height - 1, &span) ||
                     __builtin_mul_overflow(span, end->pitch, &span) ||
                     __builtin_add_overflow(span, copy->width, &span);
    return overflows ? SIZE_MAX : span;
}

static bool is_device(const CopyEnd *end) {
    return end->allocation && end->allocation->kind == CUSIM_DEVICE;
}

static bool is_device_or_managed(const CopyEnd *end) {
    return is_device(end) || (end->allocation && end->allocation->kind == CUSIM_MANAGED);
}

// CUDA infers the direction from the pointers. It refuses `kind` only if that claims pageable
// memory to be on the device.
static bool end_is_valid(const Copy *copy, const CopyEnd *end) {
    if (!end->allocation)
        return end->start && !is_declared_device(copy, end) && !in_arena(end->start);
    return is_live(end->allocation) && holds(end->allocation, end->start, span_of(copy, end));
}

static bool find_ends(Copy *copy) {
    copy->to.allocation = allocation_of(copy->to.start);
    copy->from.allocation = allocation_of(copy->from.start);
    if (end_is_valid(copy, &copy->to) && (copy->is_memset || end_is_valid(copy, &copy->from)))
        return true;
    check_refused_copy(copy);
    return false;
}

static bool rows_fit(const Copy *copy, const CopyEnd *end) {
    return end->pitch >= copy->width && (copy->depth == 1 || end->slice_rows >= copy->height);
}

cudaError_t accept_copy(Copy *copy) {
    if ((unsigned)copy->kind > cudaMemcpyDefault) return fail(cudaErrorInvalidMemcpyDirection);
    if (!rows_fit(copy, &copy->to) || (!copy->is_memset && !rows_fit(copy, &copy->from)))
        return fail(copy->is_memset ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue);
    if (!find_ends(copy)) return fail(cudaErrorInvalidValue);
    check_accepted_copy(copy);
    return cudaSuccess;
}

static CusimOperationKind kind_of(const Copy *copy) {
    if (copy->is_memset) return CUSIM_MEMSET;
    if (is_device_or_managed(&copy->to))
        return is_device_or_managed(&copy->from) ? CUSIM_DEVICE_COPY : CUSIM_UPLOAD;
    return is_device_or_managed(&copy->from) ? CUSIM_DOWNLOAD : CUSIM_HOST_COPY;
}

static void move_piece(const void *context, size_t piece) {
    const Copy *copy = context;
    size_t at = piece * PIECE_BYTES, bytes = smaller(PIECE_BYTES, copy->width - at);
    for (size_t row = 0; row < row_count(copy); row++) {
        char *to = row_at(copy, &copy->to, row) + at;
        if (!copy->is_memset)
            memmove(to, row_at(copy, &copy->from, row) + at, bytes);
        else if (copy->value_bytes == 1)
            memset(to, copy->value, bytes);
        else
            for (size_t i = 0; i < bytes; i++) // a GPU is little-endian
                to[i] = (char)((unsigned)copy->value >> 8 * (i & (copy->value_bytes - 1)));
    }
}

static size_t longest_row = SIZE_MAX;

void cusim_skip_copies_over(size_t bytes) {
    longest_row = bytes;
}

static void move_bytes(const Copy *copy) {
    if (copy->width > longest_row) return;
    size_t pieces = (copy->width + PIECE_BYTES - 1) / PIECE_BYTES;
    open_device_memory();
    run_on_all_cores(move_piece, copy, pieces);
    close_device_memory();
}

// Whether the call returns only when the work is done. The others may return sooner, the blocking
// ones too: an upload from pageable memory has by then only reached the driver's own buffer.
static bool host_waits_for(const Copy *copy, bool is_async) {
    switch (kind_of(copy)) {
    case CUSIM_HOST_COPY:
        return true;
    case CUSIM_DOWNLOAD:
        return !is_async;
    case CUSIM_UPLOAD:
        return !is_async && (copy->from.allocation || !is_device(&copy->to));
    default: // a memset, or a copy within the device
        return !is_async && !(is_device(&copy->to) && (copy->is_memset || is_device(&copy->from)));
    }
}

static void run_copy(Stream *stream, const Copy *copy) {
    CusimOperation operation = {.kind = kind_of(copy),
                                .bytes = copy->width * row_count(copy),
                                .pageable = !copy->is_memset &&
                                            (!copy->to.allocation || !copy->from.allocation),
                                .source = copy->from.start,
                                .destination = copy->to.start};
    Work work = queue_work(stream, operation);
    check_copy(&work, copy);
    move_bytes(copy);
    check_copied(&work, copy);
    if (after_copy) after_copy(&operation);
}

void run_graph_copy(Stream *stream, Copy copy) {
    if (find_ends(&copy))
        run_copy(stream, &copy);
    else if (!device_error)
        device_error = cudaErrorIllegalAddress;
}

static cudaError_t submit(Copy copy, cudaStream_t handle, bool is_async) {
    AFTER_A_FINDING(return fail(device_error));
    if (in_host_function) return fail(cudaErrorNotPermitted);
    if (device_error) return fail(device_error);
    Stream *stream = NULL;
    TRY((is_async ? find_stream_for_work : find_uncaptured_stream)(handle, &stream));
    bool is_empty = copy.width == 0 || copy.height == 0 || copy.depth == 0;
    if (is_empty && (unsigned)copy.kind <= cudaMemcpyDefault) return cudaSuccess;
    TRY(accept_copy(&copy));
    if (stream->branch) {
        capture_task(stream, (Task){node_type_of(&copy), .copy = copy});
        return cudaSuccess;
    }
    if (!is_async && kind_of(&copy) == CUSIM_UPLOAD) wait_for_stream(stream);
    run_copy(stream, &copy);
    if (host_waits_for(&copy, is_async))
        wait_for(&stream->clock);
    else if (kind_of(&copy) == CUSIM_DOWNLOAD && !copy.to.allocation)
        wait_implicitly(&stream->clock);
    return cudaSuccess;
}

Copy copy_of(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
             size_t height, cudaMemcpyKind kind) {
    return (Copy){.to = {to, to_pitch, height, NULL},
                  .from = {(char *)from, from_pitch, height, NULL},
                  .width = width,
                  .height = height,
                  .depth = 1,
                  .kind = kind};
}

Copy memset_of(void *to, size_t pitch, int value, size_t width, size_t height) {
    Copy made = copy_of(to, pitch, NULL, 0, width, height, cudaMemcpyDefault);
    made.is_memset = true;
    made.value = value;
    made.value_bytes = 1;
    return made;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    ENTER();
    return submit(copy_of(to, bytes, from, bytes, bytes, 1, kind), NULL, false);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    ENTER();
    return submit(copy_of(to, bytes, from, bytes, bytes, 1, kind), stream, true);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
    ENTER();
    return submit(copy_of(to, to_pitch, from, from_pitch, width, height, kind), NULL, false);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    ENTER();
    return submit(copy_of(to, to_pitch, from, from_pitch, width, height, kind), stream, true);
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    ENTER();
    return submit(memset_of(to, bytes, value, bytes, 1), NULL, false);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    ENTER();
    return submit(memset_of(to, bytes, value, bytes, 1), stream, true);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    ENTER();
    return submit(memset_of(to, pitch, value, width, height), NULL, false);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    ENTER();
    return submit(memset_of(to, pitch, value, width, height), stream, true);
}

// A single row needs no pitch.
static CopyEnd end_in_volume(cudaPitchedPtr volume, cudaPos at, cudaExtent extent) {
    bool is_one_row = extent.height == 1 && extent.depth == 1;
    return (CopyEnd){(char *)volume.ptr + (at.z * volume.ysize + at.y) * volume.pitch + at.x,
                     is_one_row && volume.pitch == 0 ? extent.width : volume.pitch, volume.ysize,
                     NULL};
}

bool read_3d_copy(Copy *copy, const cudaMemcpy3DParms *given) {
    if (!given || given->srcArray || given->dstArray || !given->srcPtr.ptr || !given->dstPtr.ptr)
        return false;
    cudaExtent extent = given->extent;
    *copy = (Copy){.to = end_in_volume(given->dstPtr, given->dstPos, extent),
                   .from = end_in_volume(given->srcPtr, given->srcPos, extent),
                   .width = extent.width,
                   .height = extent.height,
                   .depth = extent.depth,
                   .kind = given->kind};
    return true;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *given) {
    ENTER();
    Copy copy;
    return read_3d_copy(&copy, given) ? submit(copy, NULL, false) : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *given, cudaStream_t stream) {
    ENTER();
    Copy copy;
    return read_3d_copy(&copy, given) ? submit(copy, stream, true) : fail(cudaErrorInvalidValue);
}

static Copy memset_of_volume(cudaPitchedPtr to, int value, cudaExtent extent) {
    Copy made = memset_of(to.ptr, to.pitch, value, extent.width, extent.height);
    made.to.slice_rows = to.ysize;
    made.depth = extent.depth;
    return made;
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
    ENTER();
    return submit(memset_of_volume(to, value, extent), NULL, false);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
    ENTER();
    return submit(memset_of_volume(to, value, extent), stream, true);
}

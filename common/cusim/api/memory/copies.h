/* A copy or a memset, in the one form that all their calls share. */
#ifndef CUSIM_COPIES_H
#define CUSIM_COPIES_H

#include "api/streams/queues.h"
#include "core/allocations.h"
#include "cusim/volumes.h"

/** One end of a copy. */
typedef struct {
    char *start;
    size_t pitch, slice_rows; /**< From one row to the next in bytes, and one slice to the next. */
    Allocation *allocation;   /**< NULL for pageable host memory. */
} CopyEnd;

/** `depth` slices of `height` rows of `width` bytes. A memset has no source. */
typedef struct Copy {
    CopyEnd to, from;
    size_t width, height, depth;
    cudaMemcpyKind kind;
    bool is_memset;
    int value;
    size_t value_bytes; /**< 1, but for a graph's memset node. */
} Copy;

/** Whether the call says that this end of the copy is in device memory. */
static inline bool is_declared_device(const Copy *copy, const CopyEnd *end) {
    cudaMemcpyKind one_way = end == &copy->to ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    return copy->is_memset || copy->kind == cudaMemcpyDeviceToDevice || copy->kind == one_way;
}

static inline size_t row_count(const Copy *copy) {
    return copy->height * copy->depth;
}

/** Where a row starts. They count on through the slices, and their addresses ascend. */
static inline char *row_at(const Copy *copy, const CopyEnd *end, size_t row) {
    return end->start + (row / copy->height * end->slice_rows + row % copy->height) * end->pitch;
}

/** From the first byte that the copy touches at this end to the last. */
size_t span_of(const Copy *copy, const CopyEnd *end);

Copy copy_of(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
             size_t height, cudaMemcpyKind kind);
Copy memset_of(void *to, size_t pitch, int value, size_t width, size_t height);

/** False where the parameters make no sense. */
bool read_3d_copy(Copy *copy, const cudaMemcpy3DParms *given);

/** Finds the allocations of a copy that is not empty, or fails as CUDA does. */
cudaError_t accept_copy(Copy *copy);

/** Queues and runs a graph's copy, whose memory may have been freed since it was accepted. */
void run_graph_copy(Stream *stream, Copy copy);

#endif

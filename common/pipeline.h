/**
 * @file
 * The pipeline of step 08, as functions for the labs that run other kernels through it.
 *
 * Each chunk is downloaded in one copy, so the host finishes queueing early and can do other work.
 */
#pragma once

#include "budget.h"
#include "device.h"

#define PIPELINE_STREAMS 2 /**< One chunk is downloaded while the next is uploaded. */

/** Streams, each with its own device buffers. */
typedef struct {
    cudaStream_t streams[PIPELINE_STREAMS];  /**< The queues. */
    DeviceVectors buffers[PIPELINE_STREAMS]; /**< One set for each. */
    size_t chunk;                            /**< Elements in a buffer. */
} Pipeline;

/** One chunk on its way through a pipeline. */
typedef struct {
    size_t start;        /**< Its first element in the host's vectors. */
    size_t count;        /**< Its length. */
    DeviceVectors d;     /**< Where it is on the device. */
    cudaStream_t stream; /**< The stream to launch its kernel in. */
} Chunk;

/** Makes a pipeline for vectors of `n` elements. It obeys `--chunk` and `--device-mem`. */
static inline Pipeline make_pipeline(const Options *options, size_t n) {
    Pipeline pipeline;
    size_t preferred = min_size(4 * MEGA, divide_rounding_up(n, 8));
    pipeline.chunk = chunk_that_fits(options, n, preferred, PIPELINE_STREAMS);
    for (int s = 0; s < PIPELINE_STREAMS; s++) {
        CUDA_CHECK(cudaStreamCreate(&pipeline.streams[s]));
        pipeline.buffers[s] = make_device_vectors(pipeline.chunk);
    }
    return pipeline;
}

/** Sets the pipeline's buffers and the output `h.c` to NaN before a run. */
static inline void poison_pipeline(const Pipeline *pipeline, Vectors h) {
    for (int s = 0; s < PIPELINE_STREAMS; s++)
        poison_device_vectors(pipeline->buffers[s], pipeline->chunk);
    poison_output(h);
}

/** Queues the upload of the chunk that begins at `start`, in the stream whose turn it is. */
static inline Chunk queue_upload(const Pipeline *pipeline, Vectors h, size_t start) {
    size_t s = start / pipeline->chunk % PIPELINE_STREAMS;
    Chunk chunk = {start, min_size(pipeline->chunk, h.n - start), pipeline->buffers[s],
                   pipeline->streams[s]};
    size_t bytes = chunk.count * sizeof(float);
    CUDA_CHECK(
        cudaMemcpyAsync(chunk.d.a, h.a + start, bytes, cudaMemcpyHostToDevice, chunk.stream));
    CUDA_CHECK(
        cudaMemcpyAsync(chunk.d.b, h.b + start, bytes, cudaMemcpyHostToDevice, chunk.stream));
    return chunk;
}

/** Queues the download of a chunk's output. */
static inline void queue_download(Vectors h, Chunk chunk) {
    CUDA_CHECK(cudaMemcpyAsync(h.c + chunk.start, chunk.d.c, chunk.count * sizeof(float),
                               cudaMemcpyDeviceToHost, chunk.stream));
}

/** Frees a pipeline's streams and buffers. */
static inline void free_pipeline(const Pipeline *pipeline) {
    for (int s = 0; s < PIPELINE_STREAMS; s++) {
        CUDA_CHECK(cudaStreamDestroy(pipeline->streams[s]));
        free_device_vectors(pipeline->buffers[s]);
    }
}

/** Pins a, b and c, stopping at the first failure. Returns how many of them it pinned. */
static inline int pin_vectors(Vectors h) {
    float *vectors[] = {h.a, h.b, h.c};
    for (int k = 0; k < 3; k++) {
        if (cudaHostRegister(vectors[k], h.n * sizeof(float), cudaHostRegisterDefault) ==
            cudaSuccess)
            continue;
        explain_pinning_failure(cudaGetLastError());
        return k;
    }
    return 3;
}

/** Undoes pin_vectors(), given what it returned. */
static inline void unpin_vectors(Vectors h, int pinned) {
    float *vectors[] = {h.a, h.b, h.c};
    for (int k = 0; k < pinned; k++)
        CUDA_CHECK(cudaHostUnregister(vectors[k]));
}

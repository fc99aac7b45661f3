// The fused kernels, recorded once as a CUDA graph. Each token then costs the host one call.
#pragma once
#include "3-fused.cuh"

// A graph keeps the kernels' arguments. So the position and the token must be in device memory.
static cudaGraphExec_t capture_step(const State *s, bool overlaps) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    CUDA_CHECK(cudaStreamCreate(&stream));
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    forward_fused(s, {stream, overlaps}); // nothing runs yet
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    return ready;
}

static void step_graph(State *s) {
    if (!s->graph) s->graph = capture_step(s, false);
    CUDA_CHECK(cudaGraphLaunch(s->graph, 0));
}

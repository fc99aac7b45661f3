// The same graph, but each kernel starts early, and loads weights while the previous one finishes.
#pragma once
#include "4-graph.cuh"

// Code that was built for an older card does not wait, even on Hopper. So we ask about the code.
// A graph can hold such launches from CUDA 12.3 on.
static bool can_overlap(void) {
    cudaFuncAttributes code;
    CUDA_CHECK(cudaFuncGetAttributes(&code, sample));
    return code.ptxVersion >= 90 && CUDART_VERSION >= 12030;
}

static void step_overlap(State *s) {
    if (!s->graph) s->graph = capture_step(s, can_overlap());
    CUDA_CHECK(cudaGraphLaunch(s->graph, 0));
}

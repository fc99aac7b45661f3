// The download's node depends on the memset, and not on the child graph that does the work.
#include "../graph.h"

static __global__ void count_up(float *v) {
    v[threadIdx.x] += (float)threadIdx.x; // NOTE
}

int main() {
    float *h = pinned(64), *d = on_device(64);
    cudaGraph_t graph = new_graph(), child = new_graph();
    cudaGraphNode_t clear, work, down;
    void *arguments[] = {&d};
    cudaKernelNodeParams kernel = {(void *)count_up, dim3(1), dim3(64), 0, arguments, NULL};
    cudaMemsetParams zeros = {d, 0, 0, sizeof(float), 64, 1};
    OK(cudaGraphAddKernelNode(&work, child, NULL, 0, &kernel)); // NOTE
    OK(cudaGraphAddMemsetNode(&clear, graph, NULL, 0, &zeros));
    OK(cudaGraphAddChildGraphNode(&work, graph, &clear, 1, child));
    OK(cudaGraphAddMemcpyNode1D(&down, graph, &clear, 1, h, d, 256, D2H)); // BUG stream-race
    OK(cudaGraphLaunch(runnable(graph), 0));
    OK(cudaDeviceSynchronize());
    return differs(h, 64, 1);
}
// SAYS a missing dependency

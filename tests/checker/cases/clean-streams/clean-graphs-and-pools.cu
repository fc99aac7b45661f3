// Correct: graphs, and memory that is allocated in a stream, with every use in order.
#include "../graph.h"

static __global__ void bump(float *v, float by) {
    v[threadIdx.x] += by * (float)threadIdx.x;
}

static __global__ void add(float *to, const float *from) {
    to[threadIdx.x] += from[threadIdx.x];
}

static int fork_and_join(void) {
    float *a = uploaded(32), *b = uploaded(32), *h = pinned(32);
    cudaStream_t side = non_blocking_stream(), trunk = capturing_stream();
    order(trunk, side);
    for (int by = 1; by <= 2; by++) // each node keeps its own arguments
        bump<<<1, 32, 0, trunk>>>(a, (float)by);
    bump<<<1, 32, 0, side>>>(b, 10);
    order(side, trunk);
    add<<<1, 32, 0, trunk>>>(a, b);
    OK(cudaMemcpyAsync(h, a, 32 * sizeof(float), D2H, trunk));
    cudaGraph_t graph = captured(trunk);
    cudaGraphExec_t twice;
    OK(cudaGraphInstantiate(&twice, graph, NULL, NULL, 0));
    OK(cudaGraphDestroy(graph));
    if (device_differs(a, 32, 1)) return 1; // nothing has run yet
    OK(cudaGraphLaunch(twice, trunk));
    OK(cudaGraphLaunch(twice, side)); // launches of one graph take turns, in any streams
    OK(cudaGraphExecDestroy(twice));
    OK(cudaStreamSynchronize(side));
    return differs(h, 32, 1 + 3 + 11 + 3 + 21);
}

// Each node is added before the one that it depends on.
static int long_chain_backwards(void) {
    float *d = uploaded(2), by = 1;
    void *arguments[] = {&d, &by};
    cudaKernelNodeParams kernel = {(void *)bump, dim3(1), dim3(2), 0, arguments, NULL};
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node = NULL, later = NULL;
    for (int k = 0; k < 5000; k++, later = node) {
        OK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &kernel));
        if (later) OK(cudaGraphAddDependencies(graph, &node, &later, NULL, 1));
    }
    OK(cudaGraphLaunch(runnable(graph), 0));
    return device_differs(d, 2, 5001);
}

// The program never names the kernel's address: it takes that from the captured node.
static __global__ void set_all(float *v, float value) {
    v[threadIdx.x] = value * (float)threadIdx.x;
}

static int new_arguments_for_a_captured_node(void) {
    float *d = uploaded(8), value = 7;
    cudaStream_t s = capturing_stream();
    set_all<<<1, 8, 0, s>>>(d, 3);
    cudaGraph_t graph = captured(s);
    cudaGraphExec_t set = runnable(graph);
    cudaGraphNode_t node;
    cudaKernelNodeParams kernel;
    size_t count = 1;
    OK(cudaGraphGetNodes(graph, &node, &count));
    OK(cudaGraphKernelNodeGetParams(node, &kernel));
    void *arguments[] = {&d, &value};
    kernel.kernelParams = arguments;
    OK(cudaGraphExecKernelNodeSetParams(set, node, &kernel));
    OK(cudaGraphLaunch(set, s));
    return device_differs(d, 8, 7);
}

static int memory_handed_between_streams(void) {
    cudaStream_t owner = non_blocking_stream(), user = non_blocking_stream();
    float h[3][32];
    for (int round = 0; round < 3; round++) {
        float *d;
        OK(cudaMallocAsync(&d, sizeof h[0], owner));
        order(owner, user);
        set_all<<<1, 32, 0, user>>>(d, (float)round);
        OK(cudaMemcpyAsync(h[round], d, sizeof h[0], D2H, user));
        order(user, owner);
        OK(cudaFreeAsync(d, owner));
    }
    OK(cudaStreamSynchronize(owner));
    return differs(h[0], 32, 0) || differs(h[2], 32, 2);
}

int main() {
    return fork_and_join() || long_chain_backwards() || new_arguments_for_a_captured_node() ||
           memory_handed_between_streams();
}

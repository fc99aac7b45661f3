// Graphs that are built node by node: their shape, what they compute, and changing them.
#include "../conformance.h"

static __global__ void append_digit(int *number, int digit) {
    number[threadIdx.x] = number[threadIdx.x] * 10 + digit;
}

static void count_call(void *calls) {
    ++*(int *)calls;
}

static void launch_and_show(const char *question, cudaGraphExec_t runnable, const int *values) {
    MUST(cudaGraphLaunch(runnable, 0));
    MUST(cudaDeviceSynchronize());
    show_ints(question, values, 4);
}

static void ask_shape(cudaGraph_t graph, cudaGraphNode_t kernel) {
    cudaGraphNode_t nodes[8], twin;
    cudaGraphNodeType type;
    cudaGraph_t clone;
    size_t count = 8;
    SHOW(cudaGraphGetNodes(graph, nodes, &count));
    SHOW_NUMBER(count);
    SHOW(cudaGraphGetRootNodes(graph, NULL, &count));
    SHOW_NUMBER(count);
    SHOW(cudaGraphGetEdges(graph, NULL, NULL, NULL, &count));
    SHOW_NUMBER(count);
    SHOW(cudaGraphNodeGetDependencies(kernel, NULL, NULL, &count));
    SHOW_NUMBER(count);
    SHOW(cudaGraphNodeGetDependentNodes(kernel, NULL, NULL, &count));
    SHOW_NUMBER(count);
    SHOW(cudaGraphDebugDotPrint(graph, "/dev/null", 0));
    SHOW(cudaGraphClone(&clone, graph));
    SHOW(cudaGraphNodeFindInClone(&twin, kernel, clone));
    SHOW(cudaGraphNodeGetType(twin, &type));
    SHOW_NUMBER(type);
    SHOW(cudaGraphDestroyNode(twin));
    MUST(cudaGraphGetEdges(clone, NULL, NULL, NULL, &count));
    show_number("edges without the kernel", count);
    SHOW(cudaGraphDestroy(clone));
}

static void ask_cycles_and_children(cudaGraph_t child, cudaGraphExec_t other, const int *values) {
    cudaGraph_t graph, inner;
    cudaGraphNode_t first, second;
    cudaGraphExec_t runnable;
    cudaGraphExecUpdateResultInfo outcome;
    MUST(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphAddEmptyNode(&first, graph, NULL, 0));
    SHOW(cudaGraphAddChildGraphNode(&second, graph, &first, 1, child));
    SHOW(cudaGraphChildGraphNodeGetGraph(second, &inner));
    show_status("an edge twice", cudaGraphAddDependencies(graph, &first, &second, NULL, 1));
    SHOW(cudaGraphAddDependencies(graph, &second, &first, NULL, 1));
    show_status("a cycle", cudaGraphInstantiate(&runnable, graph, 0));
    SHOW(cudaGraphRemoveDependencies(graph, &second, &first, NULL, 1));
    SHOW(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
    launch_and_show("as a child", runnable, values);
    show_status("update to another shape", cudaGraphExecUpdate(other, graph, &outcome));
    SHOW_NUMBER(outcome.result);
    MUST(cudaGraphExecDestroy(runnable));
    MUST(cudaGraphDestroy(graph));
}

void ask_graphs(void) {
    int *d_values = device_zeros(4), *values = NULL, digit = 1, calls = 0, other_calls = 0;
    MUST(cudaMallocHost(&values, 4 * sizeof(int)));
    void *arguments[] = {&d_values, &digit};
    cudaKernelNodeParams launch = {(void *)append_digit, dim3(1), dim3(2), 0, arguments, NULL};
    cudaMemsetParams fill = {d_values, 0, 300, sizeof(int), 4, 1};
    cudaHostNodeParams host = {count_call, &calls};
    cudaMemcpy3DParms copy;
    cudaGraph_t graph;
    cudaGraphNode_t set, kernel, down, call, unused;
    cudaGraphExec_t runnable;
    cudaGraphExecUpdateResultInfo outcome;

    SHOW(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphAddMemsetNode(&set, graph, NULL, 0, &fill));
    SHOW(cudaGraphAddKernelNode(&kernel, graph, &set, 1, &launch));
    SHOW(cudaGraphAddMemcpyNode1D(&down, graph, &kernel, 1, values, d_values, 16,
                                  cudaMemcpyDefault));
    SHOW(cudaGraphAddHostNode(&call, graph, &down, 1, &host));
    digit = 2;
    SHOW(cudaGraphInstantiate(&runnable, graph, NULL, NULL, 0));
    SHOW(cudaGraphUpload(runnable, 0));
    launch_and_show("as built", runnable, values);
    ask_shape(graph, kernel);

    SHOW(cudaGraphExecKernelNodeSetParams(runnable, kernel, &launch));
    SHOW(cudaGraphMemsetNodeGetParams(set, &fill));
    fill.value++;
    SHOW(cudaGraphExecMemsetNodeSetParams(runnable, set, &fill));
    SHOW(cudaGraphHostNodeGetParams(call, &host));
    host.userData = &other_calls;
    SHOW(cudaGraphExecHostNodeSetParams(runnable, call, &host));
    SHOW(
        cudaGraphExecMemcpyNodeSetParams1D(runnable, down, values, d_values, 4, cudaMemcpyDefault));
    launch_and_show("changed in the executable graph", runnable, values);
    SHOW(cudaGraphMemcpyNodeGetParams(down, &copy));
    SHOW_NUMBER(copy.extent.width);
    SHOW(cudaGraphExecMemcpyNodeSetParams(runnable, down, &copy));
    SHOW(cudaGraphNodeSetEnabled(runnable, kernel, 0));
    launch_and_show("without the kernel", runnable, values);
    MUST(cudaGraphNodeSetEnabled(runnable, kernel, 1));

    SHOW(cudaGraphKernelNodeGetParams(kernel, &launch));
    launch.blockDim.x++;
    SHOW(cudaGraphKernelNodeSetParams(kernel, &launch));
    SHOW(cudaGraphMemsetNodeSetParams(set, &fill));
    SHOW(cudaGraphMemcpyNodeSetParams(down, &copy));
    SHOW(cudaGraphHostNodeSetParams(call, &host));
    SHOW(cudaGraphExecUpdate(runnable, graph, &outcome));
    launch_and_show("updated from the graph", runnable, values);
    ask_cycles_and_children(graph, runnable, values);
    SHOW_NUMBER(calls);
    SHOW_NUMBER(other_calls);

    SHOW(cudaGraphAddMemcpyNode(&unused, graph, &call, 1, &copy));
    fill.elementSize = 3;
    show_status("elements of 3 bytes", cudaGraphAddMemsetNode(&unused, graph, NULL, 0, &fill));
    SHOW(cudaGraphExecDestroy(runnable));
    SHOW(cudaGraphDestroy(graph));
    MUST(cudaFreeHost(values));
    MUST(cudaFree(d_values));
}

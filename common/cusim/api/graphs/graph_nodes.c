/* Giving nodes their tasks by hand: adding them, changing them, and reading them back. */
#include <stdlib.h>

#include "api/device/launch.h"
#include "api/device/signatures.h"
#include "core/report.h"
#include "graphs.h"

/** Where a task goes: into a new node of `graph`, or else into `node`. Either may be missing. */
typedef struct {
    Node *node;
    Graph *graph;
    cudaGraphNode_t *handle;
    const cudaGraphNode_t *needs;
    size_t count;
} Target;

static Target new_node(CUSIM_NEW_NODE) {
    return (Target){NULL, find_graph(graph, PLAIN_GRAPH), node, needs, count};
}

static Target old_node(cudaGraphNode_t node) {
    return (Target){.node = find_node(node)};
}

static Target twin_in(cudaGraphExec_t runnable, cudaGraphNode_t node) {
    const Graph *copy = find_graph(runnable, EXECUTABLE_GRAPH);
    const Node *original = find_node(node);
    return (Target){.node = copy && original ? find_copy_of(original, copy) : NULL};
}

static cudaError_t put(Target target, const char *name, Task task) {
    task.call = (Call){current_call.site, name};
    if (target.node && target.node->task.type == task.type) {
        set_task(target.node, &task);
        return cudaSuccess;
    }
    NodeSet needs = {0};
    bool is_valid = target.graph && target.handle &&
                    read_nodes(&needs, target.graph, target.needs, target.count);
    if (is_valid) *target.handle = add_node(target.graph, &task, &needs)->handle;
    clear_nodes(&needs);
    return is_valid ? cudaSuccess : fail(cudaErrorInvalidValue);
}

static const Task *task_of(cudaGraphNode_t node, cudaGraphNodeType type) {
    const Node *found = find_node(node);
    return found && found->task.type == type ? &found->task : NULL;
}

// cudaGraphKernelNodeGetParams gives the node's handle in place of its arguments' addresses.
static cudaError_t put_kernel(Target target, const cudaKernelNodeParams *given) {
    if (!given) return fail(cudaErrorInvalidValue);
    if (given->extra)
        stop_unsupported(current_call.site, "a kernel node's `extra` is not simulated");
    const Task *model = task_of((cudaGraphNode_t)given->kernelParams, cudaGraphNodeTypeKernel);
    if (model && model->launch.kernel != given->func)
        stop_unsupported(current_call.site, "a node's new kernel needs new kernelParams too");
    CusimLaunch launch = model ? model->launch : (CusimLaunch){.kernel = given->func};
    if (!model) TRY(bind_arguments(&launch, given->kernelParams));
    launch.site = current_call.site;
    launch.grid = given->gridDim;
    launch.block = given->blockDim;
    launch.shared_bytes = given->sharedMemBytes;
    cudaError_t status =
        why_refused(&launch)
            ? fail(cudaErrorInvalidValue)
            : put(target, launch.name, (Task){cudaGraphNodeTypeKernel, .launch = launch});
    if (!model) free((void *)launch.arguments);
    return status;
}

static cudaError_t put_copy(Target target, Copy copy) {
    if (row_count(&copy) == 0 || copy.width == 0) return fail(cudaErrorInvalidValue);
    TRY(accept_copy(&copy));
    return put(target, copy.is_memset ? "the memset" : "the copy",
               (Task){node_type_of(&copy), .copy = copy});
}

static cudaError_t put_memcpy(Target target, const cudaMemcpy3DParms *given) {
    Copy copy;
    return read_3d_copy(&copy, given) ? put_copy(target, copy) : fail(cudaErrorInvalidValue);
}

static cudaError_t put_memset(Target target, const cudaMemsetParams *given) {
    size_t each = given ? given->elementSize : 0, bytes = 0;
    if ((each != 1 && each != 2 && each != 4) || (uintptr_t)given->dst % each != 0 ||
        __builtin_mul_overflow(given->width, each, &bytes))
        return fail(cudaErrorInvalidValue);
    Copy copy = memset_of(given->dst, given->height == 1 ? bytes : given->pitch, (int)given->value,
                          bytes, given->height);
    copy.value_bytes = each;
    return put_copy(target, copy);
}

static cudaError_t put_host_function(Target target, const cudaHostNodeParams *given) {
    if (!given || !given->fn) return fail(cudaErrorInvalidValue);
    return put(target, "the host function", (Task){cudaGraphNodeTypeHost, .host = *given});
}

// Each kind of node has the same three calls.
#define CALLS(Kind, Parameters, put_task)                                                          \
    cudaError_t cudaGraphAdd##Kind##Node(CUSIM_NEW_NODE, const Parameters *given) {                \
        ENTER_DEVICE();                                                                            \
        return put_task(new_node(node, graph, needs, count), given);                               \
    }                                                                                              \
    cudaError_t cudaGraph##Kind##NodeSetParams(cudaGraphNode_t node, const Parameters *given) {    \
        ENTER_DEVICE();                                                                            \
        return put_task(old_node(node), given);                                                    \
    }                                                                                              \
    cudaError_t cudaGraphExec##Kind##NodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node, \
                                                   const Parameters *given) {                      \
        ENTER_DEVICE();                                                                            \
        return put_task(twin_in(runnable, node), given);                                           \
    }

CALLS(Kernel, cudaKernelNodeParams, put_kernel)
CALLS(Memcpy, cudaMemcpy3DParms, put_memcpy)
CALLS(Memset, cudaMemsetParams, put_memset)
CALLS(Host, cudaHostNodeParams, put_host_function)

cudaError_t cudaGraphAddMemcpyNode1D(CUSIM_NEW_NODE, void *to, const void *from, size_t bytes,
                                     cudaMemcpyKind kind) {
    ENTER_DEVICE();
    return put_copy(new_node(node, graph, needs, count),
                    copy_of(to, bytes, from, bytes, bytes, 1, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t bytes,
                                               cudaMemcpyKind kind) {
    ENTER_DEVICE();
    return put_copy(twin_in(runnable, node), copy_of(to, bytes, from, bytes, bytes, 1, kind));
}

cudaError_t cudaGraphAddChildGraphNode(CUSIM_NEW_NODE, cudaGraph_t child) {
    ENTER_DEVICE();
    Task task = {cudaGraphNodeTypeGraph, .child = find_graph(child, PLAIN_GRAPH)};
    if (!task.child || child == graph) return fail(cudaErrorInvalidValue);
    return put(new_node(node, graph, needs, count), "a child graph", task);
}

cudaError_t cudaGraphAddEmptyNode(CUSIM_NEW_NODE) {
    ENTER_DEVICE();
    return put(new_node(node, graph, needs, count), "empty",
               (Task){.type = cudaGraphNodeTypeEmpty});
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                    unsigned is_enabled) {
    ENTER_DEVICE();
    Node *counterpart = twin_in(runnable, node).node;
    if (!counterpart || counterpart->task.type > cudaGraphNodeTypeMemset)
        return fail(cudaErrorInvalidValue);
    counterpart->is_disabled = !is_enabled;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *found) {
    ENTER_DEVICE();
    const Task *task = task_of(node, cudaGraphNodeTypeKernel);
    if (!task || !found) return fail(cudaErrorInvalidValue);
    const CusimLaunch *launch = &task->launch;
    *found = (cudaKernelNodeParams){(void *)launch->kernel,         launch->grid,  launch->block,
                                    (unsigned)launch->shared_bytes, (void **)node, NULL};
    return cudaSuccess;
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *found) {
    ENTER_DEVICE();
    const Task *task = task_of(node, cudaGraphNodeTypeMemcpy);
    if (!task || !found) return fail(cudaErrorInvalidValue);
    const Copy *copy = &task->copy;
    *found = (cudaMemcpy3DParms){
        .srcPtr = {copy->from.start, copy->from.pitch, copy->width, copy->from.slice_rows},
        .dstPtr = {copy->to.start, copy->to.pitch, copy->width, copy->to.slice_rows},
        .extent = {copy->width, copy->height, copy->depth},
        .kind = copy->kind};
    return cudaSuccess;
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *found) {
    ENTER_DEVICE();
    const Task *task = task_of(node, cudaGraphNodeTypeMemset);
    if (!task || !found) return fail(cudaErrorInvalidValue);
    const Copy *copy = &task->copy;
    *found = (cudaMemsetParams){copy->to.start,
                                copy->to.pitch,
                                (unsigned)copy->value,
                                (unsigned)copy->value_bytes,
                                copy->width / copy->value_bytes,
                                copy->height};
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *found) {
    ENTER_DEVICE();
    const Task *task = task_of(node, cudaGraphNodeTypeHost);
    if (!task || !found) return fail(cudaErrorInvalidValue);
    *found = task->host;
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
    ENTER_DEVICE();
    const Task *task = task_of(node, cudaGraphNodeTypeGraph);
    if (!task || !child) return fail(cudaErrorInvalidValue);
    *child = task->child->handle;
    return cudaSuccess;
}

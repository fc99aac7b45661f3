/* Graphs as data: nodes, what each of them does, and which others it needs. */
#ifndef CUSIM_RUNTIME_GRAPHS_H
#define CUSIM_RUNTIME_GRAPHS_H

#include "api/calls.h"
#include "api/memory/copies.h"
#include "core/allocations.h"
#include "cusim/graphs.h"

typedef struct Graph Graph;

/** What a node does. */
typedef struct {
    cudaGraphNodeType type;
    Call call; /**< The call that gave the node this task. */
    union {
        CusimLaunch launch;
        Copy copy;
        cudaHostNodeParams host;
        Graph *child;
        Allocation *memory;
    };
} Task;

/** Nodes of one graph, by their indices in it, in ascending order. */
typedef struct {
    size_t *places;
    size_t count;
} NodeSet;

/** A destroyed node keeps its index, so a node has the same index in a copy of its graph. */
typedef struct {
    Task task; /**< The node owns a kernel's arguments, and a child. */
    Graph *graph;
    size_t place;
    NodeSet needs;
    cudaGraphNode_t handle;
    Stream *queue; /**< In an executable graph. */
    bool is_destroyed, is_disabled;
} Node;

typedef enum { PLAIN_GRAPH, EXECUTABLE_GRAPH } GraphKind;

struct Graph {
    Node **nodes;
    size_t count;
    void *handle, *copied_from;
    bool is_owned; /**< By a node or a capture, so that the program may not destroy it. */
    bool is_running;
    bool frees_at_launch; /**< What its last launch allocated, if the program has not. */
    size_t *order;        /**< In an executable graph: each node comes after those that it needs. */
    Clock finished;       /**< What its latest launch ends with. */
};

static inline cudaGraphNodeType node_type_of(const Copy *copy) {
    return copy->is_memset ? cudaGraphNodeTypeMemset : cudaGraphNodeTypeMemcpy;
}

/** What a handle stands for, or NULL. */
Graph *find_graph(const void *handle, GraphKind kind);
Node *find_node(cudaGraphNode_t handle);

Graph *new_graph(GraphKind kind);
Graph *copy_graph(const Graph *graph, GraphKind kind);
void free_graph(Graph *graph);

/** The node that was copied from `original`, in `copy` or in a child of it. Or NULL. */
Node *find_copy_of(const Node *original, const Graph *copy);

/** Both give the node a deep copy of the task, including a kernel's arguments or a child graph. */
Node *add_node(Graph *graph, const Task *task, const NodeSet *needs);
void set_task(Node *node, const Task *task);

bool has_node(const NodeSet *set, size_t place);

/** Adds the nodes of `more` that `set` lacks. */
void join_nodes(NodeSet *set, const NodeSet *more);
void clear_nodes(NodeSet *set);

/** Adds the program's list to `set`. False if one is not the graph's, or comes twice. */
bool read_nodes(NodeSet *set, const Graph *graph, const cudaGraphNode_t *handles, size_t count);

#endif

/* What a program may ask about the shape of a graph. */
#include <stdlib.h>

#include "base/file.h"
#include "graphs.h"

/** A list for the program to read: `*count` is its room, and with no `nodes` it only counts. */
typedef struct {
    cudaGraphNode_t *nodes;
    size_t room, found;
} Listing;

static void list(Listing *listing, const Node *node) {
    if (listing->nodes && listing->found < listing->room)
        listing->nodes[listing->found] = node->handle;
    listing->found++;
}

static cudaError_t end_listing(const Listing *listing, size_t *count) {
    for (size_t i = listing->found; listing->nodes && i < listing->room; i++)
        listing->nodes[i] = NULL;
    if (!listing->nodes || listing->found < listing->room) *count = listing->found;
    return cudaSuccess;
}

static cudaError_t list_nodes(const Graph *graph, const Node *other,
                              bool (*is_wanted)(const Node *each, const Node *other),
                              cudaGraphNode_t *nodes, size_t *count) {
    if (!graph || !count) return fail(cudaErrorInvalidValue);
    Listing listing = {nodes, *count, 0};
    for (size_t i = 0; i < graph->count; i++)
        if (!graph->nodes[i]->is_destroyed && (!is_wanted || is_wanted(graph->nodes[i], other)))
            list(&listing, graph->nodes[i]);
    return end_listing(&listing, count);
}

static bool is_root(const Node *each, const Node *unused) {
    (void)unused;
    return each->needs.count == 0;
}

static bool needs(const Node *each, const Node *other) {
    return has_node(&each->needs, other->place);
}

static bool is_needed_by(const Node *each, const Node *other) {
    return has_node(&other->needs, each->place);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    ENTER_DEVICE();
    return list_nodes(find_graph(graph, PLAIN_GRAPH), NULL, NULL, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    ENTER_DEVICE();
    return list_nodes(find_graph(graph, PLAIN_GRAPH), NULL, is_root, nodes, count);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count) {
    ENTER_DEVICE();
    (void)edges;
    const Node *found = find_node(node);
    return list_nodes(found ? found->graph : NULL, found, is_needed_by, nodes, count);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count) {
    ENTER_DEVICE();
    (void)edges;
    const Node *found = find_node(node);
    return list_nodes(found ? found->graph : NULL, found, needs, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
    ENTER_DEVICE();
    (void)edges;
    const Graph *found = find_graph(graph, PLAIN_GRAPH);
    if (!found || !count || !from != !to) return fail(cudaErrorInvalidValue);
    Listing starts = {from, *count, 0}, ends = {to, *count, 0};
    for (size_t i = 0; i < found->count; i++)
        for (size_t k = 0; k < found->nodes[i]->needs.count; k++) {
            list(&starts, found->nodes[found->nodes[i]->needs.places[k]]);
            list(&ends, found->nodes[i]);
        }
    end_listing(&starts, count);
    return end_listing(&ends, count);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
    ENTER_DEVICE();
    const Node *found = find_node(node);
    if (!found || !type) return fail(cudaErrorInvalidValue);
    *type = found->task.type;
    return cudaSuccess;
}

// Nodes have the numbers that findings give them.
static void print_node(Text *text, const Node *node) {
    append_text(text, "  %zu [label=\"%zu: ", node->place + 1, node->place + 1);
    for (const char *letter = node->task.call.name; *letter; letter++)
        append_text(text, *letter == '"' || *letter == '\\' ? "\\%c" : "%c", *letter);
    append_text(text, "\"];\n");
    for (size_t i = 0; i < node->needs.count; i++)
        append_text(text, "  %zu -> %zu;\n", node->needs.places[i] + 1, node->place + 1);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    ENTER_DEVICE();
    (void)flags;
    const Graph *found = find_graph(graph, PLAIN_GRAPH);
    if (!found || !path) return fail(cudaErrorInvalidValue);
    Text text = {0};
    append_text(&text, "digraph dot {\n");
    for (size_t i = 0; i < found->count; i++)
        if (!found->nodes[i]->is_destroyed) print_node(&text, found->nodes[i]);
    append_text(&text, "}\n");
    bool is_written = write_file(path, text.bytes, text.length);
    free(text.bytes);
    return is_written ? cudaSuccess : fail(cudaErrorOperatingSystem);
}

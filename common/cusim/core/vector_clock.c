#include "vector_clock.h"

#include <string.h>

#include "support.h"

enum { BRANCHES = 4 };

// The root holds the number of stream 0, its children those of streams 1 to 4, and so on, level by
// level.
typedef struct ClockNode {
    uint32_t number, holders;
    uint64_t serial;
    uint64_t covers; // the serial of the node that this one was last found to cover
    struct ClockNode *children[BRANCHES];
} Node;

static Node *spare_nodes;

static Node *held(Node *node) {
    if (node) node->holders++;
    return node;
}

static void let_go(Node *node) {
    if (!node || --node->holders > 0) return;
    for (int i = 0; i < BRANCHES; i++)
        let_go(node->children[i]);
    node->children[0] = spare_nodes;
    spare_nodes = node;
}

static Node *new_node(uint32_t number, const Node *covered) {
    static uint64_t last_serial;
    Node *made = spare_nodes ? spare_nodes : allocate_permanent(sizeof *made);
    spare_nodes = made->children[0];
    *made = (Node){number, 1, ++last_serial, covered ? covered->serial : 0, {0}};
    return made;
}

// The branches from the root to a stream's node, as digits from the lowest up, and then a 1.
static uint64_t path_to(uint32_t stream) {
    uint64_t path = 1;
    for (; stream > 0; stream = (stream - 1) / BRANCHES)
        path = path * BRANCHES + (stream - 1) % BRANCHES;
    return path;
}

bool clock_covers(const Clock *clock, Ticket ticket) {
    const Node *node = clock->root;
    for (uint64_t path = path_to(ticket.stream); node && path > 1; path /= BRANCHES)
        node = node->children[path % BRANCHES];
    return ticket.number <= (node ? node->number : 0);
}

static Node *raised(Node *node, uint64_t path, uint32_t number) {
    Node *made = new_node(path == 1 ? number : node ? node->number : 0, node);
    for (unsigned i = 0; i < BRANCHES; i++) {
        Node *child = node ? node->children[i] : NULL;
        bool is_on_the_way = path > 1 && path % BRANCHES == i;
        made->children[i] = is_on_the_way ? raised(child, path / BRANCHES, number) : held(child);
    }
    return made;
}

static bool same_contents(const Node *x, const Node *y) {
    return x->number == y->number && memcmp(x->children, y->children, sizeof x->children) == 0;
}

static Node *joined(Node *x, Node *y) {
    if (!y || x == y || (x && x->covers == y->serial)) return held(x);
    if (!x || y->covers == x->serial) return held(y);
    Node *made = new_node(x->number > y->number ? x->number : y->number, y);
    for (int i = 0; i < BRANCHES; i++)
        made->children[i] = joined(x->children[i], y->children[i]);
    Node *same = same_contents(made, y) ? y : same_contents(made, x) ? x : NULL;
    if (!same) return made;
    let_go(made);
    same->covers = (same == x ? y : x)->serial;
    return held(same);
}

static void replace_root(Clock *clock, Node *root) {
    let_go(clock->root);
    clock->root = root;
}

void raise_clock(Clock *clock, Ticket ticket) {
    if (!clock_covers(clock, ticket))
        replace_root(clock, raised(clock->root, path_to(ticket.stream), ticket.number));
}

void join_clock(Clock *clock, const Clock *other) {
    replace_root(clock, joined(clock->root, other->root));
}

void set_clock(Clock *clock, const Clock *other) {
    replace_root(clock, held(other->root));
}

void clear_clock(Clock *clock) {
    replace_root(clock, NULL);
}

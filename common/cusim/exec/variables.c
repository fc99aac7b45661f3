#include "variables.h"

#include <pthread.h>
#include <string.h>

#include "core/allocations.h"
#include "core/architecture.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"

enum { PAGE = 4096 };

typedef struct {
    const void *key;
    Allocation *allocation;
} Variable;

// Kernels on several cores may come here at once, while their launch holds the runtime's lock.
static pthread_mutex_t variables_lock = PTHREAD_MUTEX_INITIALIZER;
static Variable *variables;
static size_t variable_count;

static Allocation *new_variable(const char *name, CusimMemoryKind kind, const CusimShape *shape,
                                CusimSite site) {
    Allocation *made = new_allocation(kind, shape->bytes, site);
    if (!made) stop_too_large();
    made->name = name;
    made->row_length = shape->row_length;
    made->element_bytes = shape->element_bytes;
    made->element_alignment = shape->element_alignment;
    check_new(made);
    return made;
}

// Skips pages of zeros, so that a large array takes no memory until it is used.
static void copy_initial_value(char *to, const char *from, size_t bytes) {
    static const char zeros[PAGE];
    for (size_t at = 0; at < bytes; at += PAGE) {
        size_t piece = smaller(PAGE, bytes - at);
        if (memcmp(from + at, zeros, piece) != 0) memcpy(to + at, from + at, piece);
    }
}

void *find_variable(const void *initial, const CusimShape *shape, const char *name,
                    CusimMemoryKind kind, bool is_constant, CusimSite site) {
    pthread_mutex_lock(&variables_lock);
    size_t at = 0;
    while (at < variable_count && variables[at].key != initial)
        at++;
    if (at == variable_count) {
        Allocation *made = new_variable(name, kind, shape, site);
        made->is_constant = is_constant;
        if (kind != CUSIM_SHARED) copy_initial_value(made->start, initial, shape->bytes);
        APPEND(variables, variable_count, (Variable){initial, made});
    }
    void *start = variables[at].allocation->start;
    pthread_mutex_unlock(&variables_lock);
    return start;
}

void *cusim_variable(const void *initial, const CusimShape *shape, const char *name,
                     CusimMemoryKind kind, bool is_constant) {
    return find_variable(initial, shape, name, kind, is_constant, __builtin_return_address(0));
}

Allocation *dynamic_shared_memory(void) {
    static Allocation *only;
    if (!only)
        only = new_variable("extern __shared__", CUSIM_SHARED,
                            &(CusimShape){.bytes = MAX_SHARED_BYTES}, NULL);
    return only;
}

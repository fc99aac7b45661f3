/*
 * malloc and new in a kernel. The rewriter sends device code's malloc and free here, and the linker
 * every new and delete. The memory is the host's, but only as much as the card's heap would hold.
 */
#include <malloc.h>
#include <stdlib.h>

#include "core/allocations.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "kernel_heap.h"

size_t kernel_heap_bytes = 8 << 20;
static ptrdiff_t used_bytes;

static void count(ptrdiff_t bytes) {
    __atomic_add_fetch(&used_bytes, bytes, __ATOMIC_RELAXED);
}

static bool fits(size_t bytes) {
    ptrdiff_t used = __atomic_load_n(&used_bytes, __ATOMIC_RELAXED);
    size_t limit = kernel_heap_bytes;
    return bytes <= limit - smaller(limit, used > 0 ? (size_t)used : 0);
}

static void *taken(void *start) {
    count((ptrdiff_t)malloc_usable_size(start));
    check_kernel_block(start);
    return start;
}

static void *given_back(void *start) {
    if (cusim_in_kernel() && !in_arena(start)) count(-(ptrdiff_t)malloc_usable_size(start));
    return start;
}

void *cusim_malloc(size_t bytes) {
    if (!cusim_in_kernel()) return malloc(bytes);
    return fits(bytes) ? taken(malloc(bytes)) : NULL;
}

void cusim_free(void *start) {
    free(given_back(start));
}

// With no exceptions to throw, a kernel's `new` gives NULL.
#define WRAP_NEW(name)                                                                             \
    void *__real_##name(size_t bytes);                                                             \
    EXPORTED void *__wrap_##name(size_t bytes) {                                                   \
        return cusim_in_kernel() ? cusim_malloc(bytes) : __real_##name(bytes);                     \
    }
// Each form of `delete` may stand for the plain one, so the size that some get is left out.
#define WRAP_DELETE(name, plain)                                                                   \
    void __real_##plain(void *start);                                                              \
    EXPORTED void __wrap_##name(void *start) {                                                     \
        (cusim_in_kernel() ? cusim_free : __real_##plain)(start);                                  \
    }

WRAP_NEW(_Znwm)
WRAP_NEW(_Znam)
WRAP_DELETE(_ZdlPv, _ZdlPv)
WRAP_DELETE(_ZdlPvm, _ZdlPv)
WRAP_DELETE(_ZdaPv, _ZdaPv)
WRAP_DELETE(_ZdaPvm, _ZdaPv)

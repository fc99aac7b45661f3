#include "host_heap.h"

#include <errno.h>
#include <pthread.h>
#include <search.h>

#include "core/support.h"
#include "findings.h"

// glibc's own allocator.
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t each);
void *__libc_realloc(void *start, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *start);

static pthread_mutex_t tree_lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static __thread volatile bool in_tree; // stops the recursion when tsearch calls malloc

static void lock_tree(void) {
    pthread_mutex_lock(&tree_lock);
    in_tree = true;
}

static void unlock_tree(void) {
    in_tree = false;
    pthread_mutex_unlock(&tree_lock);
}

__attribute__((constructor)) static void survive_fork(void) {
    pthread_atfork(lock_tree, unlock_tree, unlock_tree);
}

// Overlapping or adjacent blocks compare equal, so an empty key finds the block around it.
static int compare_blocks(const void *left, const void *right) {
    const HeapBlock *x = left, *y = right;
    return x->start + x->bytes < y->start ? -1 : x->start > y->start + y->bytes;
}

static HeapBlock *find(const void *address) {
    HeapBlock **found = tfind(&(HeapBlock){address, 0, false}, &tree, compare_blocks);
    return found ? *found : NULL;
}

HeapBlock heap_block_at(const void *address) {
    lock_tree();
    const HeapBlock *found = find(address);
    HeapBlock block = found ? *found : (HeapBlock){0};
    unlock_tree();
    return block;
}

static void *remember(void *start, size_t bytes) {
    HeapBlock *block = start && !in_tree ? __libc_malloc(sizeof *block) : NULL;
    if (!block) return start;
    *block = (HeapBlock){start, bytes, false};
    lock_tree();
    // An overlapping block is stale. This happens when cusim is loaded as a shared library, where
    // it does not see every free.
    HeapBlock **found = NULL;
    while ((found = tsearch(block, &tree, compare_blocks)) && *found != block) {
        HeapBlock *stale = *found;
        tdelete(stale, &tree, compare_blocks);
        __libc_free(stale);
    }
    if (!found) __libc_free(block);
    unlock_tree();
    return start;
}

static void forget(void *start, CusimSite site) {
    if (!start || in_tree) return;
    const Allocation *allocation = in_arena(start) ? allocation_of(start) : NULL;
    if (allocation) {
        Report report = error_at(site, "device-pointer-on-host",
                                 "free or delete is given memory that CUDA allocated");
        add_origin(&report, allocation);
        stop_at_finding(&report, "Usual cause: free in place of cudaFree or cudaFreeHost.");
    }
    lock_tree();
    HeapBlock *block = find(start);
    if (block) tdelete(block, &tree, compare_blocks);
    unlock_tree();
    __libc_free(block);
}

EXPORTED void *malloc(size_t bytes) {
    return remember(__libc_malloc(bytes), bytes);
}

EXPORTED void *calloc(size_t count, size_t each) {
    return remember(__libc_calloc(count, each), count * each);
}

EXPORTED void *realloc(void *start, size_t bytes) {
    forget(start, __builtin_return_address(0));
    return remember(__libc_realloc(start, bytes), bytes);
}

EXPORTED void *aligned_alloc(size_t alignment, size_t bytes) {
    return remember(__libc_memalign(alignment, bytes), bytes);
}

EXPORTED int posix_memalign(void **start, size_t alignment, size_t bytes) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0) return EINVAL;
    void *made = aligned_alloc(alignment, bytes);
    if (made) *start = made;
    return made ? 0 : ENOMEM;
}

EXPORTED void free(void *start) {
    forget(start, __builtin_return_address(0));
    __libc_free(start);
}

void check_kernel_block(const void *start) {
    lock_tree();
    HeapBlock *block = find(start);
    if (block) block->is_from_kernel = true;
    unlock_tree();
}

// The linker redirects to here the calls of malloc that the rewriter did not replace.
EXPORTED void *__wrap_malloc(size_t bytes) {
    void *start = malloc(bytes);
    if (kernel_is_running) check_kernel_block(start);
    return start;
}

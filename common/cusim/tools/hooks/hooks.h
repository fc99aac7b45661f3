/* What every hook needs: finding its caller, and passing an access on to the listeners. */
#ifndef CUSIM_HOOKS_H
#define CUSIM_HOOKS_H

#include "exec/convergence.h"
#include "listeners.h"

/** The instruction that called a hook, and the lowest address of the caller's stack. */
typedef struct {
    CusimSite site;
    const char *stack;
} Caller;

// gcc does not instrument the copy of a struct that is an argument or a return value. So cusimcc
// makes it call a copy constructor, which is instrumented. copiers.ld puts all of those between
// these two symbols, and an access inside one is attributed to its caller.
extern const char cusim_first_copier[] __attribute__((visibility("default")));
extern const char cusim_end_of_copiers[] __attribute__((visibility("default")));

static inline Caller caller_from(const Frame *hook) {
    const Frame *call = hook;
    while (call->site < cusim_end_of_copiers && call->site >= cusim_first_copier)
        call = call->outer;
    return (Caller){call->site, (const char *)hook};
}

#define CALLER caller_from(__builtin_frame_address(0))

/** The allocation that each call site accessed last. It will probably access the same one again. */
enum { CACHED_SITES = 1024 };
extern Allocation *allocation_cache[CACHED_SITES];

/** Returns the site's cached allocation if it contains the access, and otherwise NULL. */
static inline Allocation *cached_allocation_at(const void *address, size_t bytes, CusimSite site) {
    Allocation *last = allocation_cache[(uintptr_t)site % CACHED_SITES];
    return is_live(last) && holds(last, address, bytes) ? last : NULL;
}

/** Reports an aligned 4-byte access to all the listeners. */
void on_word_access(const char *address, Mode mode, Caller caller);

/** Reports that a library function is about to read or write these bytes. */
void on_range(const void *address, size_t bytes, Mode mode, Caller caller);

#endif

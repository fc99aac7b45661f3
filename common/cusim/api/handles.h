/* A handle is a number and not a pointer, so that a stale or invalid one can be detected. */
#ifndef CUSIM_HANDLES_H
#define CUSIM_HANDLES_H

#include <stdint.h>

#include "calls.h"
#include "core/support.h"

typedef struct {
    void *object; /**< NULL once it is destroyed. */
    CusimSite made_at;
} Handled;

/** The objects of one kind. */
typedef struct {
    uintptr_t first; /**< The first one's handle. Each kind has a range of its own. */
    Handled *objects;
    size_t count;
} Handles;

static inline void *new_handle(Handles *handles, void *object) {
    APPEND(handles->objects, handles->count, (Handled){object, current_call.site});
    return (void *)(handles->first + handles->count - 1);
}

/** The object behind a handle, or NULL if there is none. */
static inline void *find_handle(const Handles *handles, const void *handle) {
    size_t at = (uintptr_t)handle - handles->first;
    return at < handles->count ? handles->objects[at].object : NULL;
}

static inline void drop_handle(Handles *handles, const void *handle) {
    if (find_handle(handles, handle))
        handles->objects[(uintptr_t)handle - handles->first].object = NULL;
}

#endif

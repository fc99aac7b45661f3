#include "shared_memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/architecture.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "stops.h"
#include "variables.h"

enum { ALIGNMENT = 1024 };

typedef struct {
    const void *key;
    char *start;
    size_t bytes;
    uint32_t address; /**< 0 until this launch needs one. */
} Variable;

/** On the heap, since dlopen has room for only a few hundred bytes of the runtime's per thread. */
typedef struct {
    Variable *variables; /**< The first is the dynamic shared memory. */
    size_t count;
    uint32_t used_bytes;
} Window;

static __thread Window *window;
static pthread_key_t freed_with_thread;

static void free_window(void *unused) {
    (void)unused;
    for (size_t i = 0; !checks_are_on && i < window->count; i++)
        free(window->variables[i].start);
    free(window->variables);
    free(window);
    window = NULL;
}

__attribute__((constructor(101))) static void make_key(void) {
    pthread_key_create(&freed_with_thread, free_window);
}

static char *allocate_aligned(size_t bytes) {
    char *start = aligned_alloc(ALIGNMENT, round_up(bytes + 1, ALIGNMENT));
    if (!start) stop_too_large();
    return start;
}

// In fast mode each core runs a block of its own. The checks run one block at a time.
static void make_window(void) {
    window = allocate_zeroed(1, sizeof *window);
    char *start =
        checks_are_on ? dynamic_shared_memory()->start : allocate_aligned(MAX_SHARED_BYTES);
    APPEND(window->variables, window->count, (Variable){.start = start});
    pthread_setspecific(freed_with_thread, window);
}

void begin_shared_memory(size_t dynamic_bytes) {
    if (!window) make_window();
    window->variables[0].bytes = dynamic_bytes;
    for (size_t i = 0; window->used_bytes && i < window->count; i++)
        window->variables[i].address = 0;
    window->used_bytes = 0;
}

void *cusim_dynamic_shared(void) {
    if (!window) make_window();
    return window->variables[0].start;
}

void *cusim_shared_variable(const void *key, const CusimShape *shape, const char *name) {
    if (!window) make_window();
    for (size_t i = window->count; i-- > 1;)
        if (window->variables[i].key == key) return window->variables[i].start;
    char *start = checks_are_on ? find_variable(key, shape, name, CUSIM_SHARED, false,
                                                __builtin_return_address(0))
                                : allocate_aligned(shape->bytes);
    APPEND(window->variables, window->count, (Variable){key, start, shape->bytes, 0});
    return start;
}

// How far `offset` lies outside a variable.
static uint64_t distance(int64_t offset, const Variable *variable) {
    return offset < 0 ? (uint64_t)-offset : (uint64_t)offset - smaller(offset, variable->bytes);
}

// An address that is out of bounds belongs to the nearest variable, so that the checker names it.
static Variable *nearest_variable(const volatile char *address) {
    for (size_t i = window->count; i-- > 0;)
        if ((size_t)(address - window->variables[i].start) < window->variables[i].bytes)
            return &window->variables[i];
    Variable *nearest = window->variables;
    for (Variable *each = nearest + 1; each < window->variables + window->count; each++)
        if (distance(address - each->start, each) < distance(address - nearest->start, nearest))
            nearest = each;
    return nearest;
}

bool cusim_is_shared(const volatile void *address) {
    const Variable *variable = nearest_variable(address);
    return distance((const volatile char *)address - variable->start, variable) == 0;
}

// A gap after each variable keeps an overrun out of the next.
uint32_t cusim_to_shared(const volatile void *address) {
    Variable *variable = nearest_variable(address);
    if (!variable->address) {
        variable->address = window->used_bytes + ALIGNMENT;
        window->used_bytes = variable->address + (uint32_t)round_up(variable->bytes, ALIGNMENT);
    }
    return variable->address + (uint32_t)((const volatile char *)address - variable->start);
}

// A card also accepts a generic address of shared memory here, since it ignores the upper bits.
void *cusim_from_shared(uint64_t address) {
    if (address >> 32 && cusim_is_shared((void *)address)) return (void *)address;
    char *found = NULL;
    uint64_t least = UINT64_MAX;
    for (const Variable *each = window->variables;
         least > 0 && each < window->variables + window->count; each++) {
        int32_t offset = (int32_t)((uint32_t)address - each->address);
        if (!each->address || distance(offset, each) >= least) continue;
        least = distance(offset, each);
        found = each->start + offset;
    }
    if (least > 0 && !checks_are_on) abort_with(cudaErrorIllegalAddress);
    return found;
}

void save_shared_memory(Text *copy) {
    copy->length = 0;
    for (size_t i = 0; i < window->count; i++)
        append_bytes(copy, window->variables[i].start, window->variables[i].bytes);
}

void restore_shared_memory(const Text *copy) {
    const Variable *each = window->variables;
    for (size_t at = 0; at < copy->length; at += each++->bytes)
        memcpy(each->start, copy->bytes + at, each->bytes);
}

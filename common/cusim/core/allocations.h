/*
 * Every piece of memory that CUDA knows about.
 *
 * All but registered memory lies in the arena, one huge reservation of addresses. Each allocation
 * sits in the middle of a slot of its own, and slots are used again only when the arena is full.
 * So an out-of-bounds address still shows which allocation it was meant for, even a freed one.
 *
 * The rest of a slot is unmapped, so that an access there faults. That costs two of the 65,530
 * mappings that Linux allows. So after a few thousand, slots are packed: small, and fully mapped.
 */
#ifndef CUSIM_ALLOCATIONS_H
#define CUSIM_ALLOCATIONS_H

#include "cusim/abi.h"

typedef struct Allocation {
    char *start;
    size_t bytes;
    CusimMemoryKind kind;
    const char *name;    /**< Of a variable; NULL for what a call allocated. */
    size_t row_length;   /**< Of a variable with several dimensions. */
    bool is_sparse;      /**< From cusim_malloc_sparse(). */
    size_t pitch, width; /**< Of a row, in bytes, from cudaMallocPitch; otherwise 0. */
    bool is_constant;    /**< Whether it is a __constant__ variable. */
    /** Of a variable's type without its extents. Otherwise 0, and for `extern __shared__` too. */
    size_t element_bytes, element_alignment;
    CusimSite made_at, freed_at;
    uintptr_t slot_start, slot_end;
    bool is_packed;
    bool is_owned_by_graph;     /**< A graph allocates it at each launch, so it keeps its slot. */
    bool is_allocated_by_graph; /**< A launch has done so, and nothing has freed it since. */
    struct Pool *pool;          /**< The pool that cudaMallocAsync took it from. */
    struct Allocation *previous, *next; /**< Among the live ones, or among the free slots. */
    struct Shadow *shadow;              /**< The checker's records. */
} Allocation;

extern uintptr_t arena_start, arena_bytes;

static inline bool in_arena(const void *address) {
    return (uintptr_t)address - arena_start < arena_bytes;
}

static inline bool is_live(const Allocation *allocation) {
    return allocation && !allocation->freed_at;
}

static inline bool holds(const Allocation *allocation, const void *address, size_t bytes) {
    size_t offset = (uintptr_t)address - (uintptr_t)allocation->start;
    return offset <= allocation->bytes && bytes <= allocation->bytes - offset;
}

/** The bytes from its start that can be used without a fault, unless its slot is packed. */
size_t mapped_bytes(size_t bytes);

/** Maps zeroed memory in a new slot. Returns NULL if there is no room. */
Allocation *new_allocation(CusimMemoryKind kind, size_t bytes, CusimSite site);
Allocation *new_registration(void *start, size_t bytes, CusimSite site);

/** Makes a freed allocation live again. Returns false if there is no room. */
bool open_allocation(Allocation *allocation);

/** The record stays valid memory, since a checker may have it cached. */
void free_allocation(Allocation *allocation, CusimSite site);

/** The allocation, live or freed, that `address` belongs to. NULL for plain host memory. */
Allocation *allocation_of(const void *address);

/** A registration that shares a byte with the range, or NULL. */
Allocation *registration_in(const void *start, size_t bytes);

/** False where `address` is certainly not registered. Needs no lock. */
bool may_be_registered(const void *address);

/** Calls `visit`, which may free what it is given, on each live allocation. */
void for_each_allocation(void (*visit)(Allocation *allocation));

/** An address where any access faults. Nearby pointers get nearby aliases. */
void *unmapped_alias(const void *address);

#endif

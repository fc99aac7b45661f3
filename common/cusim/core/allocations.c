#include "allocations.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protect.h"
#include "ranges.h"
#include "report.h"
#include "support.h"
#include "tool_events.h"

// Emulators and kernels for other processors may offer far fewer addresses.
#ifdef __x86_64__
#define LARGEST_ARENA ((size_t)1 << 45)
#else
#define LARGEST_ARENA ((size_t)1 << 37)
#endif
#define HUGE_PAGE ((size_t)2 << 20)

enum {
    WIDE_SLOTS = 128, // these share half the arena, so that an index off by 2^32 stays in its slot
    MAX_UNPACKED = 4096,
    PACKED_GAP = 64 << 10
};

/** Allocations, linked in the order in which they were added. */
typedef struct {
    Allocation *first, *last;
    size_t count;
} List;

typedef struct {
    Range range;
    Allocation *allocation;
} Registration;

uintptr_t arena_start, arena_bytes;
static uintptr_t arena_used;

static Allocation **slots;
static size_t slot_count, unpacked_count;
static List live, free_slots[2]; // the second holds the packed ones
static Ranges registrations = {.each = sizeof(Registration)};

static void add_to(List *list, Allocation *allocation) {
    allocation->previous = list->last;
    allocation->next = NULL;
    *(list->last ? &list->last->next : &list->first) = allocation;
    list->last = allocation;
    list->count++;
}

static void remove_from(List *list, Allocation *allocation) {
    *(allocation->previous ? &allocation->previous->next : &list->first) = allocation->next;
    *(allocation->next ? &allocation->next->previous : &list->last) = allocation->previous;
    list->count--;
}

static void *map_closed(void *at, size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
    return mmap(at, bytes, PROT_NONE, flags, -1, 0);
}

static size_t wide_gap(void) {
    return round_up(arena_bytes / WIDE_SLOTS / 4, HUGE_PAGE);
}

static void reserve_arena(void) {
    if (arena_bytes) return;
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    size_t bytes = smaller(LARGEST_ARENA, limit.rlim_cur / 2);
    void *start = MAP_FAILED;
    while (bytes > 8 * HUGE_PAGE && (start = map_closed(NULL, bytes)) == MAP_FAILED)
        bytes /= 2;
    if (start == MAP_FAILED) stop_too_large();
    arena_start = round_up((uintptr_t)start, HUGE_PAGE);
    arena_bytes = bytes - HUGE_PAGE;
    arena_used = 2 * wide_gap(); // for unmapped_alias()
}

// A GPU maps memory in 2 MiB pages, which is why a small overrun goes unnoticed there.
size_t mapped_bytes(size_t bytes) {
    return round_up(bytes + 1, HUGE_PAGE);
}

// The arena's end is kept for packed slots, so that a small arena too holds many allocations.
static Allocation *fresh_slot(size_t bytes, bool is_packed) {
    size_t gap = is_packed                 ? PACKED_GAP
                 : slot_count < WIDE_SLOTS ? wide_gap()
                                           : smaller(wide_gap(), 8 * HUGE_PAGE);
    size_t start = round_up(arena_used + gap, is_packed ? PACKED_GAP : HUGE_PAGE);
    size_t end = start + (is_packed ? round_up(bytes, PACKED_GAP) : mapped_bytes(bytes)) + gap;
    if (end > arena_bytes - (is_packed ? 0 : arena_bytes / 8)) return NULL;
    Allocation *slot = allocate_permanent(sizeof *slot);
    *slot = (Allocation){.start = (char *)(arena_start + start),
                         .slot_start = arena_start + arena_used,
                         .slot_end = arena_start + end,
                         .is_packed = is_packed};
    arena_used = end;
    APPEND(slots, slot_count, slot);
    return slot;
}

// Takes the one that has been free for longest. Those too small go to the back.
static Allocation *used_slot(size_t bytes, bool is_packed) {
    List *list = &free_slots[is_packed];
    for (size_t left = list->count; left > 0; left--) {
        Allocation *slot = list->first;
        remove_from(list, slot);
        if ((is_packed ? bytes : mapped_bytes(bytes)) < slot->slot_end - (uintptr_t)slot->start)
            return slot;
        add_to(list, slot);
    }
    return NULL;
}

static Allocation *find_slot(size_t bytes) {
    // Packing goes on until many have been freed, since each run of packed slots is a mapping.
    static bool is_crowded;
    is_crowded = unpacked_count >= (is_crowded ? MAX_UNPACKED / 2 : MAX_UNPACKED);
    for (int is_packed = is_crowded; is_packed < 2; is_packed++) {
        Allocation *slot = fresh_slot(bytes, is_packed);
        if (slot || (slot = used_slot(bytes, is_packed))) return slot;
    }
    return is_crowded ? used_slot(bytes, false) : NULL;
}

static bool open_slot(const Allocation *slot) {
    void *start = slot->is_packed ? (void *)slot->slot_start : slot->start;
    size_t bytes = slot->is_packed ? slot->slot_end - slot->slot_start : mapped_bytes(slot->bytes);
    if (mprotect(start, bytes, PROT_READ | PROT_WRITE) != 0) return false;
    // Huge pages are quicker to touch, to open and to close. The checks would rather save memory.
    bool huge = !checks_are_on && !slot->is_packed && slot->bytes >= HUGE_PAGE;
    madvise(start, bytes, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return true;
}

bool open_allocation(Allocation *allocation) {
    if (!open_slot(allocation)) return false;
    allocation->freed_at = NULL;
    unpacked_count += !allocation->is_packed;
    add_to(&live, allocation);
    return true;
}

Allocation *new_allocation(CusimMemoryKind kind, size_t bytes, CusimSite site) {
    reserve_arena();
    Allocation *made = bytes <= arena_bytes ? find_slot(bytes) : NULL;
    if (!made) return NULL;
    *made = (Allocation){.start = made->start,
                         .bytes = bytes,
                         .kind = kind,
                         .made_at = site,
                         .slot_start = made->slot_start,
                         .slot_end = made->slot_end,
                         .is_packed = made->is_packed};
    if (open_allocation(made)) return made;
    made->freed_at = site;
    add_to(&free_slots[made->is_packed], made);
    return NULL;
}

Allocation *new_registration(void *start, size_t bytes, CusimSite site) {
    Allocation *made = allocate_permanent(sizeof *made);
    *made = (Allocation){.start = start, .bytes = bytes, .kind = CUSIM_REGISTERED, .made_at = site};
    put_range(&registrations, &(Registration){range_of(start, bytes), made}.range);
    add_to(&live, made);
    return made;
}

void free_allocation(Allocation *allocation, CusimSite site) {
    allocation->freed_at = site;
    allocation->is_allocated_by_graph = false;
    check_free(allocation);
    remove_from(&live, allocation);
    if (allocation->kind == CUSIM_REGISTERED) {
        erase_range(&registrations, range_of(allocation->start, allocation->bytes));
        return;
    }
    if (!allocation->is_owned_by_graph) add_to(&free_slots[allocation->is_packed], allocation);
    if (allocation->is_packed) {
        madvise(allocation->start, allocation->bytes, MADV_DONTNEED);
        return;
    }
    stop_protecting(allocation);
    map_closed(allocation->start, mapped_bytes(allocation->bytes));
    unpacked_count--;
}

Allocation *registration_in(const void *start, size_t bytes) {
    const Registration *found = find_range(&registrations, range_of(start, bytes));
    return found ? found->allocation : NULL;
}

bool may_be_registered(const void *address) {
    return may_hold(&registrations, address);
}

Allocation *allocation_of(const void *address) {
    if (!in_arena(address)) return registration_in(address, 1);
    size_t low = 0, high = slot_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)address < slots[middle]->slot_start)
            high = middle;
        else if ((uintptr_t)address >= slots[middle]->slot_end)
            low = middle + 1;
        else
            return slots[middle];
    }
    return NULL;
}

void for_each_allocation(void (*visit)(Allocation *allocation)) {
    for (Allocation *each = live.first, *next = NULL; each; each = next) {
        next = each->next;
        visit(each);
    }
}

void *unmapped_alias(const void *address) {
    reserve_arena();
    return (void *)(arena_start + (uintptr_t)address % wide_gap());
}

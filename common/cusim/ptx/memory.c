/* Loads, stores and atomics. Their cache hints change nothing. */
#include "core/tool_events.h"
#include "exec/polling.h"
#include "instructions.h"
#include "numbers.h"

static size_t register_bytes(const Ptx *ptx) {
    PtxType type = ptx->instruction->types[0];
    return (size_t)type.bits * type.count / 8;
}

// An access with a memory order is an atomic to the race checker, as it is in cuda::atomic.
static bool is_ordered(const Ptx *ptx) {
    return HAS(ptx, volatile) || HAS(ptx, relaxed) || HAS(ptx, acquire) || HAS(ptx, release);
}

static void begin_atomic(const Ptx *ptx, const char *address, size_t bytes, CusimAtomicKind kind) {
    if (HAS(ptx, release) || HAS(ptx, acq_rel)) cusim_fence(HAS(ptx, cta));
    check_atomic(address, bytes, kind, ptx->place.site, __builtin_frame_address(0));
}

void ptx_cvta(Ptx *ptx) {
    uint64_t address = get(ptx, 1);
    if (ptx->instruction->is_shared[0])
        address =
            HAS(ptx, to) ? cusim_to_shared((void *)address) : (uintptr_t)cusim_from_shared(address);
    set_result(ptx, address);
}

void ptx_ld(Ptx *ptx) {
    const char *from = get_address(ptx, 1, ptx->instruction->is_shared[0]);
    size_t each = register_bytes(ptx), count = operand_of(ptx, 0)->count;
    require_aligned(from, each * count, "a load", ptx->place.site);
    if (is_ordered(ptx)) {
        poll_at(from, each * count, ptx->place.site);
        begin_atomic(ptx, from, each * count, CUSIM_ATOMIC_SETTLES);
    } else {
        check_lane_access(PTX_INSTRUCTION, from, each * count, false, ptx->place.site);
    }
    PtxType type = ptx->instruction->types[0];
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        memcpy(&value, from + i * each, each);
        set_part(ptx, 0, i, type.kind == SIGNED ? (uint64_t)integer_from(type, value) : value);
    }
}

void ptx_st(Ptx *ptx) {
    char *to = get_address(ptx, 0, ptx->instruction->is_shared[0]);
    size_t each = register_bytes(ptx), count = operand_of(ptx, 1)->count;
    require_aligned(to, each * count, "a store", ptx->place.site);
    if (is_ordered(ptx))
        begin_atomic(ptx, to, each * count, CUSIM_ATOMIC_SWAPS);
    else
        check_lane_access(PTX_INSTRUCTION, to, each * count, true, ptx->place.site);
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * each, &(uint64_t){get_part(ptx, 1, i)}, each);
}

static uint64_t updated(const Ptx *ptx, uint64_t old, uint64_t value) {
    PtxType type = ptx->instruction->types[0];
    uint64_t sums = 0;
    value = low_bits(value, type.bits * type.count);
    for (unsigned part = 0; type.kind == FLOATING && part < type.count; part++)
        sums |= float_bits(type, float_from(type, old, part) + float_from(type, value, part),
                           CUSIM_ROUND_NEAREST, false)
                << part * type.bits;
    bool is_less =
        type.kind == SIGNED ? integer_from(type, value) < integer_from(type, old) : value < old;
    if (HAS(ptx, add)) return type.kind == FLOATING ? sums : old + value;
    if (HAS(ptx, min) || HAS(ptx, max)) return is_less == HAS(ptx, min) ? value : old;
    if (HAS(ptx, inc)) return old >= value ? 0 : old + 1;
    if (HAS(ptx, dec)) return old == 0 || old > value ? value : old - 1;
    if (HAS(ptx, cas)) return old == value ? get(ptx, 3) : old;
    return HAS(ptx, and)   ? old & value
           : HAS(ptx, or)  ? old | value
           : HAS(ptx, xor) ? old ^ value
                           : value;
}

static bool swap_if_equal(void *address, uint64_t old, uint64_t value, size_t bytes) {
    if (bytes == 2) return __sync_bool_compare_and_swap((uint16_t *)address, old, value);
    if (bytes == 4) return __sync_bool_compare_and_swap((uint32_t *)address, old, value);
    return __sync_bool_compare_and_swap((uint64_t *)address, old, value);
}

// `index` is that of the address. The elements of a vector are updated one by one.
static void update(const Ptx *ptx, size_t index) {
    char *address = get_address(ptx, index, ptx->instruction->is_shared[0]);
    size_t each = register_bytes(ptx), count = operand_of(ptx, index + 1)->count;
    bool swaps = HAS(ptx, exch) || HAS(ptx, cas);
    bool settles = HAS(ptx, min) || HAS(ptx, max) || HAS(ptx, and) || HAS(ptx, or);
    require_aligned(address, each * count, "an atomic", ptx->place.site);
    if (swaps || get(ptx, index + 1) == 0) poll_at(address, each, ptx->place.site);
    begin_atomic(ptx, address, each * count,
                 swaps     ? CUSIM_ATOMIC_SWAPS
                 : settles ? CUSIM_ATOMIC_SETTLES
                           : CUSIM_ATOMIC_COUNTS);
    for (size_t i = 0; i < count; i++, address += each) {
        uint64_t old = 0;
        do
            memcpy(&old, address, each);
        while (!swap_if_equal(address, old, updated(ptx, old, get_part(ptx, index + 1, i)), each));
        if (index > 0) set_part(ptx, 0, i, old);
    }
}

void ptx_atom(Ptx *ptx) {
    update(ptx, 1);
}

void ptx_red(Ptx *ptx) {
    update(ptx, 0);
}

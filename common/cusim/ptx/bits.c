/* Instructions that move, pack and combine bits. */
#include "core/support.h"
#include "instructions.h"
#include "numbers.h"

// An instruction on the operands a, b, c and d, whose type has `bits` bits.
#define OPERATION(name, result)                                                                    \
    void ptx_##name(Ptx *ptx) {                                                                    \
        __attribute__((unused)) uint64_t a = get(ptx, 1), b = get(ptx, 2), c = get(ptx, 3),        \
                                         d = get(ptx, 4);                                          \
        unsigned bits = ptx->instruction->types[0].bits;                                           \
        set_result(ptx, low_bits(result, bits));                                                   \
    }

static uint64_t shifted_right(PtxType type, uint64_t value, uint32_t count) {
    int64_t extended = integer_from(type, value);
    if (type.kind == SIGNED) return (uint64_t)(extended >> smaller(count, 63));
    return count < 64 ? (uint64_t)extended >> count : 0;
}

static uint64_t extracted(PtxType type, uint64_t value, uint8_t first, uint8_t length) {
    PtxType field = {type.kind, (uint8_t)smaller(length, 64), 0, 1};
    return length ? (uint64_t)integer_from(field, shifted_right(type, value, first)) : 0;
}

static uint64_t inserted(uint64_t field, uint64_t into, uint8_t first, uint8_t length) {
    uint64_t mask = first < 64 ? low_bits(UINT64_MAX, length) << first : 0;
    return (into & ~mask) | (field << first % 64 & mask);
}

// Each digit of `choices` picks one of eight bytes. Its top bit asks for that byte's sign instead.
static uint64_t permuted(uint64_t bytes, uint64_t choices) {
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++, choices >>= 4) {
        uint64_t byte = bytes >> 8 * (choices & 7) & 255;
        result |= (choices & 8 ? 255 * (byte >> 7) : byte) << 8 * i;
    }
    return result;
}

// Bit number 4a + 2b + c of the truth table is the result for the bits a, b and c.
static uint64_t looked_up(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

OPERATION(and, (a & b))
OPERATION(or, a | b)
OPERATION(xor, a ^ b)
OPERATION(not, ~a)
OPERATION(shl, (uint32_t)b < 64 ? a << (uint32_t)b : 0)
OPERATION(shr, shifted_right(ptx->instruction->types[0], a, (uint32_t)b))
OPERATION(bfe, extracted(ptx->instruction->types[0], a, (uint8_t)b, (uint8_t)c))
OPERATION(bfi, inserted(a, b, (uint8_t)c, (uint8_t)d))
OPERATION(popc, (uint64_t)__builtin_popcountll(low_bits(a, bits)))
OPERATION(prmt, permuted(b << 32 | (uint32_t)a, c))
OPERATION(lop3, looked_up(a, b, c, d))
OPERATION(selp, get_predicate(ptx, 3) ? a : b)

// With a vector on either side, it packs or unpacks, lowest bits first.
void ptx_mov(Ptx *ptx) {
    PtxType type = ptx->instruction->types[0];
    unsigned bits = type.bits * type.count;
    size_t sources = operand_of(ptx, 1)->count, results = operand_of(ptx, 0)->count;
    uint64_t whole = 0;
    for (size_t i = 0; i < sources; i++)
        whole |= low_bits(get_part(ptx, 1, i), bits / sources) << i * bits / sources;
    for (size_t i = 0; i < results; i++)
        set_part(ptx, 0, i, low_bits(whole >> i * bits / results, bits / results));
}

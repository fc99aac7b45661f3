/* What the simulator keeps in a CUtensorMap, whose real contents NVIDIA does not publish. */
#ifndef CUSIM_PTX_TENSOR_MAP_H
#define CUSIM_PTX_TENSOR_MAP_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_RANK = 5, TENSOR_MAP_MARK = 0x544d4150 };

typedef struct {
    uint32_t mark;
    uint8_t rank, element_bytes, swizzle_bytes;
    bool fills_with_nan;
    char *start;
    uint64_t sizes[MAX_RANK], strides[MAX_RANK]; /**< The strides are in bytes. */
    uint16_t box[MAX_RANK], steps[MAX_RANK];
} TensorMap;

/**
 * TMA and wgmma exchange the 16-byte pieces within each span of 32, 64 or 128 bytes, by the bits of
 * the address from 128 up. A span of 16 is no swizzle.
 */
static inline uintptr_t swizzled(uintptr_t address, unsigned span) {
    return address ^ (address >> 3 & (span - 16));
}

#endif

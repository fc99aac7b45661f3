#include "matrices.h"

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t Words __attribute__((vector_size(16), aligned(4), may_alias));

// cusim_decode() for four halves or four bfloat16, each in the upper bits of its word.
static inline Floats decode_upper(Words words, bool is_half) {
    if (!is_half) return (Floats)(words & 0xffff0000);
    Words size = words & 0x7fff0000, not_finite = (Words)((size & 0x7c000000) == 0x7c000000);
    return (Floats)((words & 0x80000000) | size >> 3 | (not_finite & 0x7f800000)) * 0x1p112F;
}

// All first values of the words come first, then all second ones, and so on. That changes the order
// of k, but alike for both factors.
static void unpack(const Factor *factor, float *values) {
    PtxType type = factor->type;
    size_t count = (size_t)factor->count * factor->word_count;
    for (size_t i = 0; type.bits == 16 && i < count; i += 4) {
        Words words = *(const Words *)&factor->words[i];
        *(Floats *)&values[i] = decode_upper(words << 16, type.fraction == 10);
        *(Floats *)&values[count + i] = decode_upper(words, type.fraction == 10);
    }
    for (unsigned part = 0; type.bits != 16 && part < 32 / type.bits; part++)
        for (size_t i = 0; i < count; i++)
            *values++ = type.kind == FLOATING
                            ? (float)float_from(type, factor->words[i], part)
                            : (float)integer_from(type, factor->words[i] >> part * type.bits);
}

// Four rows by eight columns of sums stay in the processor's registers.
void multiply_matrices(float *product, const Factor *a, const Factor *b) {
    size_t m = a->count, n = b->count, k = a->word_count * 32 / a->type.bits;
    float left[k * m], right[k * n];
    unpack(a, left);
    unpack(b, right);
    for (size_t row = 0; row < m; row += 4)
        for (size_t column = 0; column < n; column += 8) {
            Floats sums[4][2] = {{{0}}};
            for (size_t i = 0; i < k; i++) {
                const Floats *across = (const Floats *)&right[i * n + column];
#pragma GCC unroll 4
                for (size_t r = 0; r < 4; r++) {
                    sums[r][0] += left[i * m + row + r] * across[0];
                    sums[r][1] += left[i * m + row + r] * across[1];
                }
            }
#pragma GCC unroll 4
            for (size_t r = 0; r < 4; r++) {
                *(Floats *)&product[(row + r) * n + column] = sums[r][0];
                *(Floats *)&product[(row + r) * n + column + 4] = sums[r][1];
            }
        }
}

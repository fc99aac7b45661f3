// Random sizes and arrays of floats, which depend only on the seed.
#include "runtime.h"

#include <string.h>

enum { BATCH_FLOATS = 4096 };

#define ONE_BITS 0x3f800000U
#define QUARTER_BITS 0x3e800000U
#define SIGN_MASK 0x80000000U
#define FRACTION_MASK 0x007fffffU

static uint64_t state;

void harness_seed(uint64_t seed) {
    state = seed;
}

// SplitMix64, by Steele, Lea and Flood.
uint64_t harness_random(void) {
    state += 0x9e3779b97f4a7c15U;
    uint64_t bits = state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

size_t harness_between(size_t low, size_t high) {
    return low + harness_random() % (high - low + 1);
}

static bool is_prime(size_t number) {
    for (size_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0) return false;
    return number >= 2;
}

size_t harness_prime_between(size_t low, size_t high) {
    size_t number = harness_between(low, high);
    while (!is_prime(number))
        number++;
    return number;
}

// Each float has the bits of `fixed_bits`, and random bits where `random_mask` is set.
static float *filled(size_t count, HarnessMemory memory, uint32_t fixed_bits,
                     uint32_t random_mask) {
    float *array = harness_alloc(count * sizeof(float), memory);
    uint32_t batch[BATCH_FLOATS];
    for (size_t done = 0; done < count; done += BATCH_FLOATS) {
        size_t length = count - done < BATCH_FLOATS ? count - done : BATCH_FLOATS;
        for (size_t i = 0; i < length; i++)
            batch[i] = fixed_bits | ((uint32_t)harness_random() & random_mask);
        harness_checked_copy(array + done, batch, length * sizeof(float));
    }
    return array;
}

// The lowest bit is always set, so a product or a sum with a larger value must be rounded.
float *harness_floats(size_t count, HarnessMemory memory) {
    return filled(count, memory, ONE_BITS | 1, FRACTION_MASK);
}

float *harness_small_floats(size_t count, HarnessMemory memory) {
    return filled(count, memory, QUARTER_BITS | 1, FRACTION_MASK);
}

float *harness_output(size_t count, HarnessMemory memory) {
    return filled(count, memory, HARNESS_UNWRITTEN_BITS, 0);
}

float *harness_signed_floats(size_t count, float largest, HarnessMemory memory) {
    const float special[] = {0, largest, -largest, 1, -1, 1 / largest};
    float *array = filled(count, memory, ONE_BITS, SIGN_MASK | FRACTION_MASK);
    for (size_t i = 5; i < count; i += 16)
        array[i] = special[i / 16 % (sizeof special / sizeof *special)];
    return array;
}

void *harness_repeat(const void *element, size_t bytes, size_t count) {
    size_t total = bytes * count;
    char *array = harness_alloc(total, HARNESS_PAGEABLE);
    if (count > 0) memcpy(array, element, bytes);
    for (size_t done = bytes; done < total; done *= 2)
        memcpy(array + done, array, done < total - done ? done : total - done);
    return array;
}

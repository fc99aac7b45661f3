// Conversions and shifts in the shapes that programs give them, with values in and out of range.
#include <cstdint>
#include <cuda_fp16.h>
#include <limits.h>

#include "expect.h"

typedef unsigned Index;
template <class T> struct Wrapper { T value; };
struct Pixel {
    unsigned char level;
    __device__ void set(int given) {
        level = given;
    }
};

__host__ __device__ int truncated(float x) {
    return (int)x;
}
__host__ __device__ unsigned low_bits(int count) {
    return (1U << count) - 1;
}
__host__ __device__ constexpr int rounded(double x) {
    return int(x + 0.5) << int(x);
}
__device__ auto deduced(float x) {
    return (int)x * 0.5F;
}

__global__ void conversions(float large, float negative, float nan, half *out) {
    EXPECT((int)large == INT_MAX && (int)-large == INT_MIN && (int)nan == 0 &&
           (unsigned)negative == 0);
    EXPECT(Index(negative) == 0 && (unsigned int)(large * 2) == UINT_MAX && int(large) == INT_MAX);
    EXPECT((std::uint32_t)negative == 0 && (size_t)floorf(negative) == 0 &&
           truncated(large) == INT_MAX);
    int a = large, *pointer = &a, b = nan, array[2] = {1, 2};
    auto same = large + (int)negative;
    const int &alias = array[(int)-negative];
    array[1] = a = *pointer = large;
    EXPECT(a == INT_MAX && b == 0 && same == large && alias == INT_MAX &&
           deduced(negative) == -0.5F);
    int2 made = make_int2(large, nan);
    Pixel pixel;
    pixel.set(large);
    b -= large, array[0] /= nan;
    EXPECT(made.x == INT_MAX && made.y == 0 && pixel.level == 255 && b == INT_MIN && array[0] == 0);
    auto clamp = [](float x) -> int { return x; };
    auto halve = [](float x) { return (int)x / 2.0F; };
    for (int i = negative; i < (int)nan; i++)
        EXPECT(clamp(large) == INT_MAX && halve(3.5F) == 1.5F);
    *out = (int)negative * 0.5F;
    float4 whole = make_float4((int)large, 0, 0, 0);
    char sized[rounded(1.75)];
    EXPECT((float)*out == -0.5F && whole.x == 2147483648.0F && sizeof sized == 4 &&
           sizeof(int) * (int)-negative == 4);
}

// nvcc assumes that no shift is too long: it takes `1 << count == 0` for false, whatever the count.
// A volatile count, and a volatile copy of such a result, make the GPU do the shift.
template <class T> __device__ T computed(T value) {
    volatile T copy = value;
    return copy;
}

__global__ void shifts(unsigned word, int given) {
    volatile int count = given;
    EXPECT(word << count == 0 && word >> count == 0 && (int)word >> count == -1 &&
           computed(low_bits(count)) == ~0U);
    EXPECT((count < 32 ? word << count : 7) == 7 && 1ULL << count >> count == 1 &&
           computed(1ULL << 2 * count) == 0);
    EXPECT(Wrapper<Wrapper<unsigned>>{{word}}.value.value >> count == 0 &&
           (word << (count - 32) | word >> count) == word);
    EXPECT(count <= 32 && word >> count >= 0U + (count < 5) &&
           static_cast<Wrapper<int> *>(nullptr) == 0);
    volatile unsigned changing = word;
    changing >>= count;
    EXPECT(changing == 0);
}

int main(int argc, char **) {
    Buffer<half> out(1);
    conversions<<<1, 1>>>(3e9F, -1.5F, NAN, out);
    shifts<<<1, 1>>>(0x80000001, 32);
    // The host's results are its own, whatever they are. They must only not stop the program.
    volatile unsigned on_host = truncated(3e9F * argc) + low_bits(32 * argc) + (int)(NAN * argc);
    return report_checks() + on_host * 0;
}

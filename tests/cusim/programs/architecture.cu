// Whatever __CUDA_ARCH__ chooses has the device's value in kernels, and the host's on the host.
// FLAGS --extended-lambda
#include <type_traits>

#include "expect.h"

#ifdef __CUDA_ARCH__
#define SIDE 2
#define DEVICE_ONLY __device__
#define IN_CONSTANT_MEMORY __constant__
constexpr int in_branches = 2;
const float real = 2;
typedef double Number;
enum { ENUMERATOR = 2, NEXT };
struct Whole {
    static constexpr int value = 2;
    int items[2];
};
__device__ int other_keywords() {
    return 2;
}
#else
#define SIDE 1
#define DEVICE_ONLY
#define IN_CONSTANT_MEMORY
constexpr int in_branches = 1;
const float real = 1;
typedef float Number;
enum { ENUMERATOR = 1, NEXT };
struct Whole {
    static constexpr int value = 1;
    int items[1];
};
int other_keywords() {
    return 1;
}
#endif

constexpr int by_macro = SIDE, unaffected = 7;
static const int derived = by_macro * 10;
constexpr bool on_device =
#if __CUDA_ARCH__ >= 700
    true;
#else
    false;
#endif
namespace config {
enum class Tile { SIZE = SIDE };
using Chosen = std::conditional_t<on_device, long long, char>;
} // namespace config
struct Settings {
    static constexpr int width = SIDE;
    int passed;
    __host__ __device__ int scaled() const {
        return passed * width;
    }
};
struct Padded {
    char bytes[SIDE];
};
template <class T> struct Traits { static constexpr int lanes = SIDE; };
template <> struct Traits<char> { static constexpr int lanes = 9; };

__device__ int initialized = SIDE, from_constant = derived;
__constant__ int listed[2] = {SIDE, in_branches};
IN_CONSTANT_MEMORY const int portable_table[] = {5, 6};

__host__ __device__ constexpr int side() {
    return SIDE;
}
__host__ __device__ int uses_constant() {
    return derived;
}
__host__ __device__ Number widest(Number x) {
    return x / 3;
}
template <int N = SIDE> __device__ int by_default() {
    return N;
}
__device__ int default_argument(int x = by_macro) {
    return x;
}
DEVICE_ONLY int either_side() {
    return SIDE;
}
constexpr int from_function = side();

__global__ void __launch_bounds__(32 * SIDE) check(Settings settings, int index) {
    __shared__ int tile[side()][by_macro];
    tile[1][index] = 1;
    EXPECT(in_branches == 2 && real == 2 && sizeof(Number) == 8 && ENUMERATOR == 2 && NEXT == 3);
    EXPECT(by_macro == 2 && unaffected == 7 && derived == 20 && on_device && from_function == 2);
    EXPECT((int)config::Tile::SIZE == 2 && std::is_same<config::Chosen, long long>::value);
    EXPECT(Settings::width == 2 && settings.scaled() == 6 && Whole::value == 2 &&
           sizeof(Padded) == 2);
    EXPECT(Traits<int>::lanes == 2 && Traits<char>::lanes == 9 && sizeof tile == 16 * tile[1][1]);
    EXPECT(initialized == 2 && from_constant == 20 && listed[0] + listed[1] == 4 &&
           portable_table[index] == 6);
    EXPECT(uses_constant() == 20 && widest(1) == 1.0 / 3 && by_default() == 2 &&
           default_argument() == 2);
    EXPECT(other_keywords() == 2 && either_side() == 2);
}

template <class F> __global__ void run(F f) {
    EXPECT(f() == 22);
}

int main() {
    check<<<1, 1>>>({3}, 1);
    run<<<1, 1>>>([] __device__ { return SIDE + derived; });
    bool host_is_right = in_branches == 1 && sizeof(Number) == 4 && derived == 10 && !on_device &&
                         Settings{3}.scaled() == 3 && side() == 1 && uses_constant() == 10 &&
                         other_keywords() == 1 && either_side() == 1 && sizeof(Whole) == 4;
    return report_checks() || !host_is_right;
}

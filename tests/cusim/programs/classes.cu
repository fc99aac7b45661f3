// Classes, declarations and statements, as ordinary C++ kernels have them.
#include <initializer_list>
#include <new>
#include <stdint.h>
#include <utility>

#include "expect.h"

namespace geometry {
struct Vector {
    float x = 0, y{0};
    Vector() = default;
    __host__ __device__ constexpr Vector(float x, float y) : x{x}, y(y) {
    }
    __host__ __device__ explicit Vector(float both) : Vector(both, both) {
    }
    __device__ Vector &operator+=(const Vector &other) {
        return x += other.x, y += other.y, *this;
    }
    __device__ Vector operator-() const noexcept {
        return {-x, -y};
    }
    __device__ float operator[](int i) const {
        return i ? y : x;
    }
    __device__ explicit operator bool() const {
        return x != 0 || y != 0;
    }
    __device__ Vector operator<<(int by) const {
        return {x + by, y};
    }
    friend __device__ bool operator==(Vector a, Vector b) {
        return a.x == b.x && a.y == b.y;
    }
    friend __device__ bool operator<(Vector a, Vector b);
    static __device__ Vector unit();
    __device__ float dot(Vector other = Vector(1)) const &;
};
__device__ bool operator<(Vector a, Vector b) {
    return a.x < b.x;
}
__device__ Vector Vector::unit() {
    return Vector(1, 0);
}
__device__ float Vector::dot(Vector other) const & {
    return x * other.x + y * other.y;
}
inline __device__ Vector operator+(Vector a, const Vector &b) {
    return a += b;
}
inline namespace v2 {
__constant__ float scale = 2;
}
} // namespace geometry
namespace geo = geometry;
__device__ float3 operator*(float s, float3 v) {
    return {s * v.x, s * v.y, s * v.z};
}
__device__ constexpr float operator""_half(unsigned long long x) {
    return x / 2.0F;
}

struct Shape {
    __device__ virtual ~Shape() {
    }
    __device__ virtual int corners() const = 0;
};
struct Tagged {
    int tag = 7;
};
class Square final : public Shape, protected Tagged {
    int *destroyed;

  public:
    __device__ Square(int *flag) : destroyed(flag) {
    }
    __device__ ~Square() override {
        ++*destroyed;
    }
    __device__ int corners() const override {
        return 4 + tag;
    }
};
struct Base {
    int id;
    __device__ Base(int given) : id(given) {
    }
    __device__ int get() const {
        return id;
    }
};
struct Derived : Base {
    using Base::Base;
};
struct Owner {
    int *value;
    __device__ Owner(int x) : value(new int(x)) {
    }
    __device__ Owner(Owner &&other) : value(other.value) {
        other.value = nullptr;
    }
    __device__ ~Owner() {
        delete value;
    }
    __device__ int *operator->() = delete;
};
__device__ Owner make_owner(int x) {
    Owner made(x);
    return made;
}

__global__ void classes(geo::Vector given) {
    using geo::Vector;
    Vector a(1, 2), b{3, 4}, c = {5, 6}, zero, copies[2]{a, b};
    EXPECT(a + b == Vector(4, 6) && (-c)[1] == -6 && !zero && a < b && copies[1].dot() == 7);
    EXPECT(Vector::unit().dot(given) * geo::scale == 6 && (a << 2).x == 3 &&
           (2 * float3{1, 2, 3}).z == 6);
    int destroyed = 0;
    {
        Square local(&destroyed);
        const Shape &shape = local;
        EXPECT(shape.corners() == 11);
    }
    Shape *on_heap = new Square(&destroyed);
    delete on_heap;
    EXPECT(destroyed == 2 && 5_half == 2.5F);
    int (Base::*method)() const = &Base::get;
    int Base::*field = &Base::id;
    Derived derived(3);
    EXPECT((derived.*method)() == 3 && (&derived)->*field == 3);
    Owner first = make_owner(4), second(std::move(first));
    alignas(Base) char space[sizeof(Base)];
    EXPECT(!first.value && *second.value == 4 && (new (space) Base(8))->id == 8);
    struct Local {
        int x;
        __device__ int next() {
            return ++x;
        }
    } local{1};
    struct {
        int x;
        __device__ int twice() {
            return 2 * x;
        }
    } unnamed{2}, copy = unnamed;
    EXPECT(local.next() == 2 && copy.twice() == 4);
}

constexpr int START = 4;
enum Color : uint8_t { RED, GREEN = 5 };
enum class Mode { OFF, ON };
typedef struct {
    int low, high;
} Range;
__device__ int increment(int x) {
    return x + 1;
}
__device__ int by_name(START), by_number(5), by_sum(START + 1),
    negative(-START), braced{6}, equal = 7;
__device__ float by_cast(float(START) / 8);
__device__ Color color(GREEN);
__device__ Mode mode(Mode::ON);
__device__ size_t by_size(sizeof(Range));
static __device__ __constant__ Range ranges[] = {{1, 2}, {3, 4}};
__constant__ const float weights[2][2] = {{1, 2}, {3, 4}};
__device__ const char *greeting = "hello", letters[] = "abc";
__device__ int *address = &equal;
__device__ int (*operation)(int) = increment;
__device__ volatile unsigned flag;
__device__ struct { int x, y; } point = {1, 2};
alignas(16) __device__ float aligned[4];
float __device__ keyword_second = 1.5F;
namespace {
__device__ geo::Vector hidden;
}
__device__ int takes_range(Range), takes_nothing();
__device__ int takes_range(Range range) {
    return range.high;
}
__device__ int takes_nothing() {
    return 1;
}
__device__ __forceinline__ void swap(int &a, int &b) {
    int old = a;
    a = b, b = old;
}
[[nodiscard]] static __device__ __noinline__ int scaled(int x, int by = START) {
    return x * by;
}
__device__ Range split(int x) {
    return {x / 10, x % 10};
}
__device__ int sum(std::initializer_list<int> list) {
    int total = 0;
    for (int each : list)
        total += each;
    return total;
}

__global__ void declarations(const __grid_constant__ Range given) {
    EXPECT(by_name == 4 && by_number == 5 && by_sum == 5 && negative == -4 && braced == 6 &&
           *address == 7);
    EXPECT(by_cast == 0.5F && color == GREEN && mode == Mode::ON && by_size == 8 &&
           keyword_second == 1.5F);
    EXPECT(ranges[1].low == 3 && weights[1][0] == 3 && greeting[1] == 'e' && sizeof letters == 4);
    EXPECT(operation(1) == 2 && !flag && point.y == 2 && (uintptr_t)aligned % 16 == 0 && !hidden);
    auto [tens, ones] = split(42);
    auto &[x, y] = point;
    swap(tens, ones), swap(x, y);
    EXPECT(tens == 2 && point.x == 2 && takes_range(given) + takes_nothing() == 10 &&
           scaled(2) == 8);
    union {
        float real;
        uint32_t bits;
    } pun = {1.0F};
    struct Bits {
        unsigned low : 4, high : 4;
    } bits{1, 2};
    bits.low <<= given.low;
    static int calls(START);
    static const int table[] = {1'000, 0b11, 0x1p2F > 3};
    EXPECT(pun.bits == 0x3f800000 && bits.low == 2 && ++calls == 5 && table[given.low] == 3 &&
           sum({1, 2}) == 3);
    if (int rest = given.high % 2; rest > 0) EXPECT(rest == 1);
    Range designated = {.low = 1, .high = 2};
    EXPECT(designated.high == 2 && ({
                                       int inner = 2;
                                       inner * 2;
                                   }) == 4);
}

__global__ void jumps(int choice) {
    switch (choice) {
    case 0:
        __shared__ int in_case[2];
        extern __shared__ int dynamic[];
        in_case[0] = dynamic[0] = 1;
        [[fallthrough]];
    case 1:
        in_case[1] = dynamic[1] = 2;
        for (int i = 0; i < in_case[1]; i++)
            choice += dynamic[1];
        break;
    default:
        return;
    }
    if (choice == 5) goto done;
    __shared__ int skipped, also_skipped[1];
    static int visits;
    also_skipped[0] = ++visits;
    EXPECT(also_skipped[0] == 1);
done:
    skipped = choice;
    EXPECT([] { return skipped; }() >= 4 && visits == 1);
}

// The compiler may not assume that pointers of different types point to different memory.
typedef int *IntPointer;
template <class To, class From> __device__ To pointer_as(From from) {
    return (To)from;
}
__device__ __noinline__ short through_typedef(short *v, short *same) {
    v[0] = 1;
    *(IntPointer)same = 0;
    return v[0];
}
__device__ __noinline__ short through_template(short *v, short *same) {
    v[0] = 1;
    *pointer_as<IntPointer>(same) = 0;
    return v[0];
}
__device__ __noinline__ short through_void(short *v, void *same) {
    v[0] = 1;
    *static_cast<IntPointer>(same) = 0;
    return v[0];
}

__global__ void punning(short *v, short *same) {
    EXPECT(through_typedef(v, same) == 0 && through_template(v, same) == 0 &&
           through_void(v, same) == 0);
    float kept = v[0];
    asm volatile("" : "+f"(kept)::"memory");
    EXPECT(kept == 0);
}

int main() {
    Buffer<short> shorts(2);
    classes<<<1, 1>>>({3, 4});
    declarations<<<1, 1>>>({1, 9});
    jumps<<<1, 1, 8>>>(0);
    jumps<<<1, 1, 8>>>(1);
    punning<<<1, 1>>>(shorts, shorts);
    return report_checks();
}

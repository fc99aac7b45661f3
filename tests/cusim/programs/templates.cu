// Templates, lambdas and launches, as ordinary C++ kernels have them.
// FLAGS --extended-lambda
#include <initializer_list>
#include <stdint.h>
#include <type_traits>
#include <utility>

#include "expect.h"

template <class Op> __device__ float apply(Op op, float x) {
    return op(x);
}
template <class Op> __device__ float apply_twice(const Op &op, float x) {
    return apply(op, apply(op, x));
}
template <class F, class G> __device__ auto compose(F f, G g) {
    return [=](auto x) { return f(g(x)); };
}
template <class F> struct Holder {
    F function;
    __device__ int operator()(int x) {
        return function(x);
    }
};
template <class F> __host__ __device__ int call_anywhere(F f) {
    return f();
}

__device__ int helper_with_lambda(int by) {
    auto add = [by](int x) { return x + by; };
    auto copy = add;
    return Holder<decltype(copy)>{copy}(1);
}

__global__ void lambdas(float by) {
    auto plus = [by](float x) { return x + by; };
    auto square = [](auto x) { return x * x; };
    EXPECT(apply(plus, 7) == 10 && apply_twice(plus, 1) == 7 && apply(square, 3) == 9);
    EXPECT(compose(plus, square)(2.0F) == 7 && helper_with_lambda(4) == 5);
    int calls = 0;
    auto count = [&calls, next = 10]() mutable { return calls++, next++; };
    EXPECT(call_anywhere(count) == 10 && count() == 10 && count() == 11 && calls == 3);
    int (*pointer)(int) = [](int x) -> int { return -x; };
    EXPECT(pointer(2) == -2 && [&] { return calls; }() == 3);
    auto factorial = [](auto self, int n) -> int { return n < 2 ? 1 : n * self(self, n - 1); };
    EXPECT(factorial(factorial, 5) == 120);
    auto sum = [](auto... each) { return (each + ... + 0); };
    constexpr auto three = [] { return 3; };
    int sized[three()] = {sum(1, 2, 3)};
    EXPECT(sized[0] == 6 && sizeof sized == 12);
}

template <class... Ts> struct Overloaded : Ts... { using Ts::operator()...; };
template <class T> __device__ T total(T last) {
    return last;
}
template <class T, class... Rest> __device__ T total(T first, Rest... rest) {
    return first + total<T>(rest...);
}
template <int N> struct Fibonacci {
    static constexpr int value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value;
};
template <> struct Fibonacci<1> { static constexpr int value = 1; };
template <> struct Fibonacci<0> {
    enum { value = 0 };
};
template <class T> constexpr T pi = T(3.25);
template <class T, int N> struct Array {
    T items[N];
    __host__ __device__ T &operator[](int i) {
        return items[i];
    }
    template <int I> __device__ T get() const {
        return items[I];
    }
    __device__ T *begin() {
        return items;
    }
    __device__ T *end() {
        return items + N;
    }
};
template <class T> using Pair = Array<T, 2>;
template <class T> struct Box {
    T value;
    __device__ Box(T given) : value(given) {
    }
};
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> __device__ int kind(T) {
    return 1;
}
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> __device__ int kind(T) {
    return 2;
}
template <class T> __device__ auto halved(T x) -> decltype(x / 2) {
    if constexpr (std::is_integral_v<T>)
        return x >> 1;
    else
        return x * 0.5F;
}
template <size_t... I> __device__ int sum_of(std::index_sequence<I...>) {
    return (int(I) + ...);
}
template <template <class, int> class Container, auto Length> __device__ int bytes() {
    return sizeof(Container<char, Length>);
}
template <class T, int N> __device__ constexpr int length_of(T (&)[N]) {
    return N;
}
template <class T> __device__ decltype(auto) first(T &&range) {
    return std::forward<T>(range)[0];
}
template <class Derived> struct Doubling {
    __device__ int twice() {
        return 2 * static_cast<Derived *>(this)->once();
    }
};
struct Seven : Doubling<Seven> {
    __device__ int once() {
        return 7;
    }
};
template <bool B = (1 < 2), int S = (8 >> 1)> __device__ int defaults() {
    return B + S;
}

template <class T> __global__ void templates(Array<T, 3> given) {
    EXPECT(total(1, 2, 3) == 6 && Fibonacci<10>::value == 55 && pi<float> == 3.25F && pi<int> == 3);
    Pair<Pair<T>> nested{{{{1, 2}}, {{3, 4}}}};
    EXPECT(nested[1].template get<0>() == 3 && Box(2.5).value == 2.5 && kind(1) + kind(1.0) == 3);
    for (auto &each : given)
        each *= 2;
    first(given) = 9;
    EXPECT(given[0] == 9 && given[2] == 6 && halved(5) == 2 && halved(5.0F) == 2.5F);
    EXPECT(sum_of(std::make_index_sequence<4>()) == 6 && bytes<Array, 5>() == 5 && defaults() == 5);
    auto whole = [](int) { return 1; };
    auto real = [](float) { return 2; };
    Overloaded<decltype(whole), decltype(real)> either{whole, real};
    EXPECT(either(1) == 1 && either(1.0F) == 2 && Seven().twice() == 14 &&
           length_of(given.items) == 3);
}

template <class T> struct SharedMemory {
    __device__ operator T *() {
        extern __shared__ __align__(16) unsigned char raw[];
        return reinterpret_cast<T *>(raw);
    }
};
template <class T, int N> __device__ T *scratch() {
    static __shared__ T storage[N];
    return storage;
}
struct Add {
    template <class T> __device__ T operator()(T a, T b) const {
        return a + b;
    }
};

template <class T, int Threads, class Op = Add>
__global__ void __launch_bounds__(Threads, 2) reduce(T expected, Op op = Op()) {
    __shared__ typename std::remove_const<T>::type partial[Threads], result;
    __shared__ Array<Pair<T>, Threads> pairs;
    T *dynamic = SharedMemory<T>();
    scratch<T, Threads>()[threadIdx.x] = dynamic[threadIdx.x] = pairs[threadIdx.x][1] = threadIdx.x;
    partial[threadIdx.x] = op(dynamic[threadIdx.x], scratch<T, Threads>()[threadIdx.x]);
#pragma unroll
    for (int step = Threads / 2; step > 0; step >>= 1) {
        __syncthreads();
        if (threadIdx.x < step)
            partial[threadIdx.x] = op(partial[threadIdx.x], partial[threadIdx.x + step]);
    }
    if (threadIdx.x == 0) EXPECT((result = partial[0]) == expected);
}

template <class T> __global__ void optional(T *out, const T *in, T scale, int *count) {
    EXPECT(out && !in && scale == 0 && !count);
}
template <class T> __global__ void sized(T value, int2 size, size_t zero) {
    EXPECT(value + size.x + size.y + zero == 6);
}
template <class... Ts> __global__ void variadic(int expected, Ts... each) {
    EXPECT((each + ...) == expected);
}
template <class... Ts> void forward_launch(Ts &&...each) {
    variadic<<<1, 1>>>(std::forward<Ts>(each)...);
}
template <class F> __global__ void run(F f, int expected) {
    EXPECT(f(threadIdx.x) == expected);
}
template <int (*Function)(int)> __global__ void run_fixed() {
    EXPECT(Function(1) == 2);
}
__global__ void overloaded(int x) {
    EXPECT(x == 1);
}
__global__ void overloaded(const float *x, int y = 2) {
    EXPECT(*x == 0 && y == 2);
}
__global__ void converted(const float *data, double real, bool flag = true) {
    EXPECT(*data == 0 && real == 3 && flag);
}
template <class T> __global__ void specialized(T) {
    EXPECT(sizeof(T) == 1);
}
template <> __global__ void specialized<int>(int x) {
    EXPECT(x == 4);
}
template __global__ void specialized<char>(char);
namespace outer::inner {
template <int A, int B> static __global__ void difference() {
    EXPECT(A - B == 1);
}
} // namespace outer::inner
extern "C" __global__ void unmangled(void) {
    EXPECT(blockDim.y == 2);
}

struct Scaler {
    int factor;
    void launch() const {
        run<<<1, 1>>>([*this] __device__(int i) { return i + factor; }, factor);
    }
};

int main() {
    Buffer<float> buffer(4);
    lambdas<<<1, 1>>>(3);
    templates<<<1, 1>>>(Array<int, 3>{{1, 2, 3}});
    reduce<float, 8><<<1, 8, 8 * sizeof(float)>>>(56);
    reduce<int, 4><<<1, 4, 4 * sizeof(int), 0>>>(12, Add{});
    optional<<<1, 1>>>(buffer.data, (const float *)0, 0.0F, 0);
    optional<<<1, 1>>>(static_cast<float *>(buffer), (const float *)nullptr, 0.0F, NULL);
    optional<float><<<1, 1>>>(buffer, 0, 0, 0);
    sized<<<1, 1>>>(0, make_int2(2, 4), 0);
    forward_launch(6, 1, 2L, 3.0F);
    int offset = 5;
    auto named = [=] __device__(int i) { return i + offset; };
    auto anywhere = [offset] __host__ __device__(int i) { return i * offset; };
    run<<<1, 1>>>(named, 5);
    run<<<1, 1>>>(anywhere, anywhere(0));
    Scaler{3}.launch();
    run_fixed<helper_with_lambda><<<1, 1>>>();
    overloaded<<<1, 1>>>(1);
    overloaded<<<1, 1>>>(buffer.data);
    converted<<<1, 1>>>(buffer, 3, offset > 0);
    converted<<<1, 1>>>(buffer.data, 3);
    specialized<<<1, 1>>>(4), specialized<<<1, 1>>>('c');
    ::outer::inner::difference<(4 >> 1), 1><<<(2 >> 1), 1 << 0>>>();
    auto *chosen = offset ? unmangled : nullptr;
    (*chosen)<<<{1, 1}, dim3{1, 2}>>>();
    return report_checks();
}

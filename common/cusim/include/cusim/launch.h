/*
 * What a launch becomes. The rewriter turns `kernel<<<grid, block>>>(a, b)` into
 *
 *     cusim::launch(cusim_here(), "kernel", ADDRESS, CALL, grid, block)(a, b)
 *
 * ADDRESS is a lambda that gives the kernel's address, if the name stands for a single function;
 * the arguments are then converted to its parameter types. CALL is a lambda that calls the kernel
 * by name, which lets the compiler deduce template arguments, fill in defaults and inline it.
 */
#ifndef CUSIM_LAUNCH_H
#define CUSIM_LAUNCH_H

#include <type_traits>

#include "abi.h"
#include "keywords.h"

static constexpr int warpSize = 32;

// The compilers disagree on where a lambda takes an attribute.
#ifdef __clang__
#define CUSIM_MUTABLE_UNCHECKED CUSIM_UNCHECKED mutable
#else
#define CUSIM_MUTABLE_UNCHECKED mutable CUSIM_UNCHECKED
#endif

namespace cusim {

// As on a GPU, a kernel gets the bytes of each argument: no constructor or destructor runs for it.
template <class T> struct Bytes { alignas(T) unsigned char bytes[sizeof(T)]; };

// An object with a copy constructor or a destructor is passed as a pointer to the caller's copy.
template <class T>
constexpr bool is_plain =
    std::is_trivially_copy_constructible<T>::value &&std::is_trivially_destructible<T>::value;

template <class T, bool = is_plain<T>> struct Argument {
    using Passed = T;
    T value;
    CUSIM_UNCHECKED Argument(T &given) : value(given) {
    }
    CUSIM_UNCHECKED Passed &pass() {
        return value;
    }
};

#ifdef __CUSIM_CHECKS__
template <class T> struct Argument<T &, true> {
    using Passed = T &;
    T &value;
    CUSIM_UNCHECKED Argument(T &given) : value(given) {
        cusim_note_reference((const void *)__builtin_addressof(given), sizeof(T));
    }
    CUSIM_UNCHECKED Passed pass() {
        return value;
    }
};

// Only the type tells how wide the loads of a struct are.
template <class T, class = std::enable_if_t<std::is_object<T>::value>, size_t = sizeof(T)>
CUSIM_INLINE void note_elements(T *given, int) {
    cusim_note_elements((const void *)given, sizeof(T), alignof(T));
}
#endif
template <class T> CUSIM_INLINE void note_elements(T, long) {
}

template <class T> struct Argument<T *, true> {
    using Passed = T *;
    T *value;
    CUSIM_UNCHECKED Argument(T *given)
        : value(std::is_function<T>::value ? given
                                           : (T *)cusim_kernel_pointer((const void *)given)) {
        note_elements(given, 0);
    }
    CUSIM_UNCHECKED Passed &pass() {
        return value;
    }
};

template <class T> struct Argument<T, false> {
    using Passed = T &;
    Bytes<T> value;
    CUSIM_UNCHECKED Argument(T &given) : value(*(Bytes<T> *)__builtin_addressof(given)) {
    }
    CUSIM_UNCHECKED Passed pass() {
        return *(T *)&value;
    }
};

template <class Thread> CUSIM_UNCHECKED void run_threads(const void *arguments) {
#ifdef __CUSIM_CHECKS__
    Bytes<Thread> thread;
    cusim_copy(&thread, arguments, sizeof thread);
    (*(Thread *)&thread)();
#else
    const Thread bound = *(const Thread *)arguments;
    if (cusim_block_has_waited) return Thread(bound)();

    // In this shape, the compiler can keep threadIdx.x in a register while a small kernel runs.
    size_t width = blockDim.x;
#pragma GCC unroll 4
    for (size_t x = threadIdx.x; x < width; x++) {
        threadIdx.x = (unsigned)x;
        Thread thread = bound;
        thread();
        if (cusim_block_has_waited) return;
    }
    threadIdx.x = (unsigned)width - 1;
#endif
}

template <class Call, class... T>
CUSIM_UNCHECKED void start(CusimLaunch launch, Call call, Argument<T>... arguments) {
    auto thread = [=]() CUSIM_MUTABLE_UNCHECKED { call(arguments.pass()...); };
    launch.run = run_threads<decltype(thread)>;
    launch.arguments = &thread;
    launch.argument_bytes = sizeof thread;
    cusim_launch(&launch);
}

// Stands for CALL where the kernel is an expression, which must be evaluated only once.
struct ByAddress {};

template <class Call, class Kernel> struct Launcher {
    CusimLaunch launch;
    Call call;
    Kernel kernel;
    template <class... T> void operator()(T... arguments) {
        start<Call, T...>(launch, call, arguments...);
    }
};

template <bool...> struct Flags {};
template <bool... Each>
constexpr bool all_of = std::is_same<Flags<true, Each...>, Flags<Each..., true>>::value;

template <class Call, class... Parameter> struct Launcher<Call, void (*)(Parameter...)> {
    CusimLaunch launch;
    Call call;
    void (*kernel)(Parameter...);

    void operator()(Parameter... arguments) {
        launch.kernel = (const void *)kernel;
        constexpr bool by_name =
            all_of<is_plain<Parameter>...> && !std::is_same<Call, ByAddress>::value;
        auto chosen = choose(std::integral_constant<bool, by_name>());
        start<decltype(chosen), Parameter...>(launch, chosen, arguments...);
    }
    // Fewer arguments than parameters: the rest have defaults.
    template <class... T, class = std::enable_if_t<sizeof...(T) < sizeof...(Parameter)>>
    void operator()(T... arguments) {
        launch.kernel = (const void *)kernel;
        start<Call, T...>(launch, call, arguments...);
    }
    Call choose(std::true_type) {
        return call;
    }
    auto choose(std::false_type) {
        return (void (*)(typename Argument<Parameter>::Passed...))(void (*)())kernel;
    }
};

template <class... Parameter> auto address(int, void (*kernel)(Parameter...)) {
    return kernel;
}
template <class Address> auto address_if_known(Address &of, int) -> decltype(of(0)) {
    return of(0);
}
template <class Address> int address_if_known(Address &, long) {
    return 0;
}

template <class Address, class Call>
auto launch(CusimSite site, const char *name, Address of, Call call, dim3 grid, dim3 block,
            size_t shared_bytes = 0, cudaStream_t stream = 0) {
    auto kernel = address_if_known(of, 0);
    return Launcher<Call, decltype(kernel)>{
        {site, name, nullptr, grid, block, shared_bytes, stream, nullptr, nullptr, 0, false},
        call,
        kernel};
}

#ifdef __CUSIM_CAPABILITY__
static const bool has_architecture = (cusim_use_architecture(__CUSIM_CAPABILITY__), true);
#endif
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
static const bool per_thread_streams = (cusim_use_per_thread_streams(), true);
#endif

} // namespace cusim

#endif

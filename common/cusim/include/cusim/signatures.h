/*
 * cudaLaunchKernel and a graph's kernel node get only a kernel's address, and the addresses of its
 * arguments. So the types of its parameters are noted at the moment when they would be lost: the
 * rewriter turns `(void *)kernel` into `(void *)(cusim::AnyAddress)kernel`.
 */
#ifndef CUSIM_SIGNATURES_H
#define CUSIM_SIGNATURES_H

#include <new>

#include "launch.h"
#include "launch_attributes.h"

namespace cusim {

template <class... Parameter> struct Signature {
    using Kernel = void (*)(typename Argument<Parameter>::Passed...);

    CUSIM_UNCHECKED static auto thread(Kernel kernel, Argument<Parameter>... arguments) {
        return [=]() CUSIM_MUTABLE_UNCHECKED { kernel(arguments.pass()...); };
    }
    CUSIM_UNCHECKED static void bind(void *to, const void *kernel, void **arguments) {
        struct Next { // unlike a call's arguments, those in braces are evaluated in order
            CUSIM_UNCHECKED Next(void *place, Kernel called, Argument<Parameter>... each) {
                new (place) auto(thread(called, each...));
            }
        };
        (void)arguments, Next{to, (Kernel)kernel, *(Parameter *)*arguments++...};
    }
    static void note(const void *kernel) {
        using Thread = decltype(thread(nullptr, *(Argument<Parameter> *)kernel...));
        cusim_note_signature(kernel, sizeof(Thread), bind, run_threads<Thread>);
    }
};

// A host function may be cast too, and may have parameters that a kernel cannot have.
template <class... Parameter>
constexpr bool suit_a_kernel = all_of<!std::is_reference<Parameter>::value...>;

struct AnyAddress {
    void *address;

    template <class T> CUSIM_UNCHECKED AnyAddress(T &&given) : address((void *)given) {
        note(given, 0);
    }
    CUSIM_UNCHECKED operator void *() const {
        return address;
    }
    template <class... Parameter, class = std::enable_if_t<suit_a_kernel<Parameter...>>>
    CUSIM_UNCHECKED static void note(void (*kernel)(Parameter...), int) {
        Signature<Parameter...>::note((const void *)kernel);
    }
    template <class T> static void note(T &, long) {
    }
};

// A captured launch tells the program its kernel's address with no cast at all.
template <class Kernel> Kernel noted(Kernel kernel) {
    AnyAddress::note(kernel, 0);
    return kernel;
}

} // namespace cusim

template <class... Parameter>
CUSIM_INLINE cudaError_t cudaLaunchKernel(void (*kernel)(Parameter...), dim3 grid, dim3 block,
                                          void **arguments, size_t shared_bytes = 0,
                                          cudaStream_t stream = 0) {
    cusim::Signature<Parameter...>::note((const void *)kernel);
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class... Parameter>
CUSIM_INLINE cudaError_t cudaLaunchCooperativeKernel(void (*kernel)(Parameter...), dim3 grid,
                                                     dim3 block, void **arguments,
                                                     size_t shared_bytes = 0,
                                                     cudaStream_t stream = 0) {
    cusim::Signature<Parameter...>::note((const void *)kernel);
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                       stream);
}

template <class... Parameter>
CUSIM_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                            void (*kernel)(Parameter...),
                                            std::common_type_t<Parameter>... arguments) {
    void *addresses[] = {(void *)__builtin_addressof(arguments)..., nullptr};
    cusim::Signature<Parameter...>::note((const void *)kernel);
    return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
}

#endif

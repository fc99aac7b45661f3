/* Warp matrix functions (wmma). ptx/wmma.c does the work. */
#ifndef CUSIM_MMA_H
#define CUSIM_MMA_H

#include "cuda_bf16.h"
#include "cusim/wmma.h"

#ifdef CUSIM_SYNC_H
// clang-format off
namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a { static constexpr CusimFragmentUse use = CUSIM_MATRIX_A; };
struct matrix_b { static constexpr CusimFragmentUse use = CUSIM_MATRIX_B; };
struct accumulator { static constexpr CusimFragmentUse use = CUSIM_ACCUMULATOR; };
enum layout_t { mem_row_major, mem_col_major };
namespace precision { struct tf32; }

template <class T, unsigned Fraction> struct stored_as { using type = T; static constexpr unsigned fraction = Fraction; };
template <class T> struct element : stored_as<T, 0> {
    static_assert(std::is_integral<T>::value, "the simulator does not have wmma for this type");
};
template <> struct element<float> : stored_as<float, 23> {};
template <> struct element<precision::tf32> : stored_as<float, 10> {};
template <> struct element<__half> : stored_as<__half, 10> {};
template <> struct element<__nv_bfloat16> : stored_as<__nv_bfloat16, 7> {};

template <class Use, int M, int N, int K, class T, class Layout = void> struct __align__(8) fragment {
    static_assert(M * N == 256 && M % 8 == 0 && N % 8 == 0 && (K == 16 || (K == 8 && M == 16)),
                  "wmma's shapes are 16x16x16, 32x8x16 and 8x32x16, and 16x16x8 for tf32");
    static_assert((Use::use == CUSIM_ACCUMULATOR) == std::is_void<Layout>::value,
                  "matrix_a and matrix_b need row_major or col_major, and an accumulator takes neither");
    using element_type = T;
    using storage_element_type = typename element<T>::type;
    static constexpr int num_elements = Use::use == CUSIM_ACCUMULATOR ? 8
                                        : std::is_same<T, __half>::value ? 16
                                        : (Use::use == CUSIM_MATRIX_A ? M : N) * K / 32;
    static constexpr int num_storage_elements = num_elements;
    static constexpr CusimFragment type = {Use::use, M, N, K, num_elements, 8 * sizeof(storage_element_type),
                                           element<T>::fraction, std::is_signed<storage_element_type>::value};
    storage_element_type x[num_elements];
};
#if __cplusplus < 201703L
template <class Use, int M, int N, int K, class T, class L> constexpr CusimFragment fragment<Use, M, N, K, T, L>::type;
#endif

template <class Fragment>
CUSIM_UNCHECKED inline void fill_fragment(Fragment &part, typename Fragment::storage_element_type value) {
    for (int i = 0; i < Fragment::num_elements; i++) __builtin_memcpy((void *)&part.x[i], &value, sizeof value);
}

template <class Use, int M, int N, int K, class T, class Layout>
CUSIM_INLINE void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &part, const typename element<T>::type *matrix,
                                   unsigned stride) {
    static_assert(Use::use != CUSIM_ACCUMULATOR, "loading an accumulator needs mem_row_major or mem_col_major");
    cusim_wmma_move(&part.type, part.x, (void *)matrix, stride, std::is_same<Layout, col_major>::value, false);
}

template <int M, int N, int K, class T>
CUSIM_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T> &part, const T *matrix, unsigned stride, layout_t layout) {
    cusim_wmma_move(&part.type, part.x, (void *)matrix, stride, layout == mem_col_major, false);
}

template <int M, int N, int K, class T>
CUSIM_INLINE void store_matrix_sync(T *matrix, const fragment<accumulator, M, N, K, T> &part, unsigned stride, layout_t layout) {
    cusim_wmma_move(&part.type, (void *)part.x, matrix, stride, layout == mem_col_major, true);
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
CUSIM_INLINE void mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                           const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c,
                           bool saturates = false) {
    static const CusimFragment *const types[] = {
        &fragment<accumulator, M, N, K, D>::type, &fragment<matrix_a, M, N, K, T, LayoutA>::type,
        &fragment<matrix_b, M, N, K, T, LayoutB>::type, &fragment<accumulator, M, N, K, C>::type};
    cusim_wmma_multiply(types, d.x, a.x, b.x, c.x, saturates);
}

CUSIM_UNCHECKED inline float __float_to_tf32(float x) {
    return cusim_decode(19, 10, cusim_encode(19, 10, x, CUSIM_ROUND_AWAY, false));
}

} // namespace wmma
} // namespace nvcuda
// clang-format on
#endif

#endif

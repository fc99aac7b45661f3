/* Floats of 8 bits: e4m3 and e5m2, alone and in twos and fours. They have only conversions. */
#ifndef CUSIM_CUDA_FP8_H
#define CUSIM_CUDA_FP8_H

#include "cuda_bf16.h"

#ifdef __cplusplus
// clang-format off
typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

#define CUSIM_HOW __nv_saturation_t saturation, __nv_fp8_interpretation_t format
CUSIM_PURE __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, CUSIM_HOW) {
    return (__nv_fp8_storage_t)cusim_encode(8, 3 - format, x, CUSIM_ROUND_NEAREST, saturation);
}
CUSIM_PURE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, CUSIM_HOW) { return __nv_cvt_double_to_fp8(x, saturation, format); }
CUSIM_PURE __nv_fp8_storage_t __nv_cvt_halfraw_to_fp8(__half_raw x, CUSIM_HOW) { return __nv_cvt_float_to_fp8(__half(x), saturation, format); }
CUSIM_PURE __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_fp8(__nv_bfloat16_raw x, CUSIM_HOW) { return __nv_cvt_float_to_fp8(__nv_bfloat16(x), saturation, format); }
CUSIM_PURE __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 a, CUSIM_HOW) {
    return (__nv_fp8x2_storage_t)(__nv_cvt_float_to_fp8(a.y, saturation, format) << 8 | __nv_cvt_float_to_fp8(a.x, saturation, format));
}
CUSIM_PURE __nv_fp8x2_storage_t __nv_cvt_halfraw2_to_fp8x2(__half2_raw a, CUSIM_HOW) { return __nv_cvt_float2_to_fp8x2(__half22float2(a), saturation, format); }
CUSIM_PURE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
    return __half(cusim_decode(8, 3 - format, x));
}
CUSIM_PURE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t a, __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(a & 255, format).x, __nv_cvt_fp8_to_halfraw(a >> 8, format).x};
}

namespace cusim {

template <__nv_fp8_interpretation_t Format> struct Float8 {
    __nv_fp8_storage_t __x;
    Float8() = default;
    template <class T, class = decltype((double)(float)T())>
    CUSIM_MEMBER explicit Float8(T x) : __x(__nv_cvt_double_to_fp8((std::conditional_t<std::is_class<T>::value, float, double>)x, __NV_SATFINITE, Format)) {}
    template <class T, class = std::enable_if_t<std::is_constructible<T, float>::value && !std::is_same<T, Float8>::value>>
    CUSIM_MEMBER explicit operator T() const { return T(cusim_decode(8, 3 - Format, __x)); }
};

template <__nv_fp8_interpretation_t Format> struct Float8x2 {
    __nv_fp8x2_storage_t __x;
    Float8x2() = default;
    template <class T, class = decltype(T::y)>
    CUSIM_MEMBER explicit Float8x2(T a) : __x(__nv_cvt_float2_to_fp8x2({(float)a.x, (float)a.y}, __NV_SATFINITE, Format)) {}
    CUSIM_MEMBER explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, Format); }
    CUSIM_MEMBER explicit operator float2() const { return __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x, Format)); }
};

template <__nv_fp8_interpretation_t Format> struct Float8x4 {
    __nv_fp8x4_storage_t __x;
    Float8x4() = default;
    template <class Two> CUSIM_MEMBER Float8x4(Two low, Two high) : __x((unsigned)Float8x2<Format>(high).__x << 16 | Float8x2<Format>(low).__x) {}
    CUSIM_MEMBER explicit Float8x4(float4 a) : Float8x4(float2{a.x, a.y}, float2{a.z, a.w}) {}
    CUSIM_MEMBER float part(int i) const { return cusim_decode(8, 3 - Format, __x >> 8 * i & 255); }
    CUSIM_MEMBER explicit operator float4() const { return {part(0), part(1), part(2), part(3)}; }
};

} // namespace cusim

typedef cusim::Float8<__NV_E4M3> __nv_fp8_e4m3;
typedef cusim::Float8<__NV_E5M2> __nv_fp8_e5m2;
typedef cusim::Float8x2<__NV_E4M3> __nv_fp8x2_e4m3;
typedef cusim::Float8x2<__NV_E5M2> __nv_fp8x2_e5m2;
typedef cusim::Float8x4<__NV_E4M3> __nv_fp8x4_e4m3;
typedef cusim::Float8x4<__NV_E5M2> __nv_fp8x4_e5m2;
// clang-format on
#endif

#endif

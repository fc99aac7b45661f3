/* Vector types such as int2, float4 and dim3, with CUDA's sizes and alignments. */
#ifndef CUSIM_VECTORS_H
#define CUSIM_VECTORS_H

#define CUSIM_MAKER static inline __attribute__((always_inline))

// Programs move other types as a vector of two or four, so the optimiser must allow for that.
#define CUSIM_WIDE(bytes) __attribute__((aligned(bytes), may_alias))

// clang-format off
#define CUSIM_VECTORS(name, T)                                                                     \
    typedef struct name##1 { T x; } name##1;                                                       \
    typedef struct CUSIM_WIDE(2 * sizeof(T)) name##2 { T x, y; } name##2;                          \
    typedef struct name##3 { T x, y, z; } name##3;                                                 \
    typedef struct CUSIM_WIDE(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                        \
        T x, y, z, w;                                                                              \
    } name##4;                                                                                     \
    CUSIM_MAKER name##1 make_##name##1(T x) { return (name##1){x}; }                       \
    CUSIM_MAKER name##2 make_##name##2(T x, T y) { return (name##2){x, y}; }               \
    CUSIM_MAKER name##3 make_##name##3(T x, T y, T z) { return (name##3){x, y, z}; }       \
    CUSIM_MAKER name##4 make_##name##4(T x, T y, T z, T w) { return (name##4){x, y, z, w}; }
// clang-format on

CUSIM_VECTORS(char, signed char)
CUSIM_VECTORS(uchar, unsigned char)
CUSIM_VECTORS(short, short)
CUSIM_VECTORS(ushort, unsigned short)
CUSIM_VECTORS(int, int)
CUSIM_VECTORS(uint, unsigned)
CUSIM_VECTORS(long, long)
CUSIM_VECTORS(ulong, unsigned long)
CUSIM_VECTORS(longlong, long long)
CUSIM_VECTORS(ulonglong, unsigned long long)
CUSIM_VECTORS(float, float)
CUSIM_VECTORS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {
    }
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {
    }
    constexpr operator uint3() const {
        return uint3{x, y, z};
    }
#endif
} dim3;

#endif

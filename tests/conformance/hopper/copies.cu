// cp.async, mbarriers, named barriers and TMA. Every wait gives up after a while.
// FLAGS -arch=sm_90a
#include "words.h"

#include <cudaTypedefs.h>

enum { SOURCE_HALVES = 16384, TILE_WORDS = 1024 };

static __device__ void init(uint64_t *barrier, int count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(barrier)),
                 "r"(count));
}

static __device__ uint32_t test(uint64_t *barrier, int parity) {
    uint32_t is_done = 0;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2;"
                 "selp.b32 %0, 1, 0, p; }"
                 : "=r"(is_done)
                 : "r"(shared_address(barrier)), "r"(parity)
                 : "memory");
    return is_done;
}

static __device__ uint32_t wait(uint64_t *barrier, int parity) {
    for (int tries = 0; tries < MAX_TRIES; tries++)
        if (test(barrier, parity)) return 1;
    return 0;
}

static __device__ void expect(uint64_t *barrier, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(barrier)),
                 "r"(bytes)
                 : "memory");
}

// Half number i holds i.
static uint16_t *counting_halves(void) {
    static uint16_t halves[SOURCE_HALVES];
    for (int i = 0; i < SOURCE_HALVES; i++)
        halves[i] = (uint16_t)i;
    uint16_t *d_halves = (uint16_t *)device_zeros(SOURCE_HALVES / 2);
    MUST(cudaMemcpy(d_halves, halves, sizeof halves, cudaMemcpyHostToDevice));
    return d_halves;
}

static __global__ void copy_in_groups(uint32_t *words, const uint16_t *source) {
    __shared__ __align__(16) uint32_t tile[32][16];
    __shared__ uint64_t barrier;
    uint32_t t = threadIdx.x, to = shared_address(tile[t]);
    const uint16_t *from = source + 32 * t;
    if (t == 0) init(&barrier, 32);
    for (int i = 0; i < 16; i++)
        tile[t][i] = ~0U;
    __syncthreads();
    asm volatile(
        "{ .reg .pred p; setp.ne.b32 p, %3, 0;"
        "cp.async.ca.shared.global [%0], [%1], 4; cp.async.ca.shared.global [%0+8], [%1+16], 8;"
        "cp.async.commit_group;"
        "cp.async.cg.shared.global.L2::128B [%0+16], [%1], 16, %2;"
        "cp.async.cg.shared.global [%0+32], [%1+32], 16, p;"
        "cp.async.commit_group; cp.async.wait_group 1; }" ::"r"(to),
        "l"(from), "r"((t + 5) % 17), "r"(t % 2)
        : "memory");
    words[512 + t] = tile[t][2];
    asm volatile("cp.async.wait_all; cp.async.cg.shared.global [%0+48], [%1+48], 16;"
                 "cp.async.mbarrier.arrive.noinc.shared.b64 [%2];" ::"r"(to),
                 "l"(from), "r"(shared_address(&barrier))
                 : "memory");
    words[544 + t] = wait(&barrier, 0);
    for (int i = 0; i < 16; i++)
        words[16 * t + i] = tile[t ^ 1][i];
}

// One thread takes an mbarrier through four phases, and tests both parities after each step.
static __global__ void count_phases(uint32_t *words) {
    __shared__ uint64_t barrier;
    uint32_t at = shared_address(&barrier);
    uint64_t token = 0;
    // NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes only a bare string
#define STEP(text)                                                                                 \
    asm volatile(text : "+l"(token) : "r"(at) : "memory");                                         \
    *words++ = 2 * test(&barrier, 1) + test(&barrier, 0);
    // NOLINTEND(bugprone-macro-parentheses)
    STEP("mbarrier.init.shared.b64 [%1], 3;")
    STEP("mbarrier.arrive.shared.b64 %0, [%1];")
    STEP("mbarrier.arrive.shared.b64 %0, [%1], 2;")
    STEP("mbarrier.arrive_drop.shared.b64 %0, [%1];")
    STEP("mbarrier.arrive.release.cta.shared::cta.b64 %0, [%1], 2;")
    STEP("mbarrier.arrive.shared.b64 %0, [%1], 2;")
    asm volatile("{ .reg .pred p; mbarrier.try_wait.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                 : "=r"(*words++)
                 : "r"(at), "l"(token)
                 : "memory");
    STEP("mbarrier.expect_tx.shared.b64 [%1], 16;")
    STEP("mbarrier.arrive.shared.b64 %0, [%1], 2;")
}

// Warp 0 hands a value to warp 2 and goes on. Warp 1 takes no part.
static __global__ void hand_over(uint32_t *words) {
    __shared__ uint32_t values[32];
    uint32_t warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int round = 0; round < 3 && warp != 1; round++) {
        if (warp == 2) {
            values[lane] = scrambled(lane + round);
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("barrier.sync 1, 64;" ::: "memory");
            words[32 * round + lane] = values[31 - lane];
            asm volatile("barrier.arrive 2, 64;" ::: "memory");
        }
    }
}

static __global__ void copy_in_bulk(uint32_t *words, const uint16_t *source) {
    __shared__ __align__(16) uint32_t tile[64];
    __shared__ uint64_t barrier;
    init(&barrier, 1);
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    expect(&barrier, sizeof tile);
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], "
                 "256, [%2];" ::"r"(shared_address(tile)),
                 "l"(source + 8), "r"(shared_address(&barrier))
                 : "memory");
    words[0] = wait(&barrier, 0);
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1+32], 64;"
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(words + 4),
                 "r"(shared_address(tile))
                 : "memory");
}

void ask_async_copies(void) {
    uint16_t *source = counting_halves();
    show_words("cp.async", 16, 32, copy_in_groups, source);
    show_words("mbarrier", 9, 1, count_phases);
    show_words("named barriers", 2, 96, hand_over);
    show_words("cp.async.bulk", 8, 1, copy_in_bulk, source);
    MUST(cudaFree(source));
}

typedef struct {
    const char *name;
    CUtensorMapDataType type;
    cuuint64_t sizes[3], strides[2];
    cuuint32_t box[3], steps[3];
    int swizzle, fills_with_nan, start[3], offset, bytes;
} Box;

// Answers whether the load ended, then the first half of each 16 bytes, and then the whole tile.
static __global__ void load_box(uint32_t *words, const __grid_constant__ CUtensorMap map, Box box) {
    __shared__ __align__(1024) uint32_t tile[TILE_WORDS];
    __shared__ uint64_t barrier;
    for (int i = 0; i < TILE_WORDS; i++)
        tile[i] = ~0U;
    init(&barrier, 1);
    asm volatile("fence.proxy.async; prefetch.tensormap [%0];" ::"l"(&map) : "memory");
    expect(&barrier, box.bytes);
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(tile) + box.offset),
                 "l"(&map), "r"(box.start[0]), "r"(box.start[1]), "r"(box.start[2]),
                 "r"(shared_address(&barrier))
                 : "memory");
    words[0] = wait(&barrier, 0);
    for (int i = 0; i < TILE_WORDS; i++) {
        if (i % 4 == 0) words[1 + i / 4] = tile[i] & 0xffff;
        words[TILE_WORDS + i] = tile[i];
    }
}

static __global__ void store_box(uint32_t *, const __grid_constant__ CUtensorMap map, Box box) {
    __shared__ __align__(1024) uint32_t tile[TILE_WORDS];
    for (int i = 0; i < TILE_WORDS; i++)
        tile[i] = scrambled(i);
    asm volatile("fence.proxy.async;"
                 "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%1, {%2, %3, %4}], [%0];"
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"r"(
                     shared_address(tile) + box.offset),
                 "l"(&map), "r"(box.start[0]), "r"(box.start[1]), "r"(box.start[2])
                 : "memory");
}

static __global__ void read_all(uint32_t *words, const uint16_t *source) {
    for (int i = (int)threadIdx.x; i < SOURCE_HALVES; i += 32)
        words[i] = source[i];
}

#define HALVES CU_TENSOR_MAP_DATA_TYPE_FLOAT16
#define FLOATS CU_TENSOR_MAP_DATA_TYPE_FLOAT32
// clang-format off
static const Box boxes[] = {
    {"plain",          HALVES, {256, 32, 2}, {512, 16384}, {24, 8, 2},  {1, 1, 1}, 0, 0, {8, 3, 0},   0,   768},
    {"swizzle 32",     HALVES, {256, 32, 2}, {512, 16384}, {16, 32, 1}, {1, 1, 1}, 1, 0, {0, 0, 0},   0,   1024},
    {"swizzle 64",     HALVES, {256, 32, 2}, {512, 16384}, {32, 16, 1}, {1, 1, 1}, 2, 0, {0, 0, 1},   0,   1024},
    {"swizzle 128",    HALVES, {256, 32, 2}, {512, 16384}, {64, 16, 1}, {1, 1, 1}, 3, 0, {64, 1, 0},  0,   2048},
    {"at offset 128",  HALVES, {256, 32, 2}, {512, 16384}, {64, 16, 1}, {1, 1, 1}, 3, 0, {0, 0, 0},   128, 2048},
    {"narrow rows",    HALVES, {256, 32, 2}, {512, 16384}, {32, 8, 1},  {1, 1, 1}, 3, 0, {0, 0, 0},   0,   512},
    {"past the end",   HALVES, {43, 5, 2},   {96, 512},    {64, 8, 1},  {1, 1, 1}, 3, 0, {8, 2, 1},   0,   1024},
    {"before the start", HALVES, {256, 32, 2}, {512, 16384}, {16, 4, 2}, {1, 1, 1}, 0, 0, {-8, -1, -1}, 0, 256},
    {"NaN in halves",  HALVES, {12, 2, 1},   {32, 64},     {16, 4, 1},  {1, 1, 1}, 0, 1, {0, 0, 0},   0,   128},
    {"NaN in floats",  FLOATS, {6, 2, 1},    {32, 64},     {8, 4, 1},   {1, 1, 1}, 0, 1, {0, 0, 0},   0,   128},
    {"every third row", FLOATS, {128, 32, 2}, {512, 16384}, {8, 10, 1}, {1, 3, 1}, 0, 0, {4, 1, 0},   0,   128},
    {"refused: a stride of 8",   HALVES, {4, 32, 2},   {8, 256},     {8, 8, 1},   {1, 1, 1}, 0, 0, {0}, 0, 0},
    {"refused: a row of 8",      HALVES, {256, 32, 2}, {512, 16384}, {4, 8, 1},   {1, 1, 1}, 0, 0, {0}, 0, 0},
    {"refused: wider than 128",  HALVES, {256, 32, 2}, {512, 16384}, {128, 8, 1}, {1, 1, 1}, 3, 0, {0}, 0, 0},
    {"refused: 257 rows",        HALVES, {256, 32, 2}, {512, 16384}, {8, 257, 1}, {1, 1, 1}, 0, 0, {0}, 0, 0},
    {"refused: a size of 0",     HALVES, {256, 0, 2},  {512, 16384}, {8, 8, 1},   {1, 1, 1}, 0, 0, {0}, 0, 0},
};
// clang-format on

void ask_tma(void) {
    PFN_cuTensorMapEncodeTiled_v12000 encode = NULL;
    MUST(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encode, 12000,
                                          cudaEnableDefault));
    for (const Box &box : boxes) {
        uint16_t *source = counting_halves();
        CUtensorMap map;
        CUresult status =
            encode(&map, box.type, 3, source, box.sizes, box.strides, box.box, box.steps,
                   CU_TENSOR_MAP_INTERLEAVE_NONE, (CUtensorMapSwizzle)box.swizzle,
                   CU_TENSOR_MAP_L2_PROMOTION_NONE, (CUtensorMapFloatOOBfill)box.fills_with_nan);
        show_number(box.name, status);
        if (box.bytes) show_words("  loaded", 41, 1, load_box, map, box);
        if (box.bytes && box.start[0] >= 0) {
            store_box<<<1, 1>>>(NULL, map, box);
            show_words("  stored", 0, 32, read_all, source);
        }
        MUST(cudaFree(source));
    }
}

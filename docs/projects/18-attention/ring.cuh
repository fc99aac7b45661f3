// Hopper's parts of attention: a ring of keys and values as in chapter 17, and the two products.
#pragma once
#include "rows.cuh"
#include "tensor_map.h"

const int WARPGROUP = 4 * WARP, RING_KEYS = 128, STAGES = 3;

struct Maps {
    CUtensorMap q, k, v;
    Problem all;
};

// A box has 64 columns, so a size of 128 needs two of them side by side.
template <int SIZE> struct __align__(1024) Ring {
    static const int CONSUMERS = SIZE == 64 ? 3 : 2; // warpgroups: as many as the registers allow
    static const int QUERIES = 64 * CONSUMERS, THREADS = (CONSUMERS + 1) * WARPGROUP;
    static const int REGISTERS = SIZE == 64 ? 160 : 240; // of a consumer. The producer keeps 24
    half q[SIZE / BOX_COLS][QUERIES][BOX_COLS];
    half k[STAGES][SIZE / BOX_COLS][RING_KEYS][BOX_COLS];
    half v[STAGES][SIZE / BOX_COLS][RING_KEYS][BOX_COLS];
    uint64_t full[STAGES], empty[STAGES];
};

template <int SIZE> static __device__ void init_ring(Ring<SIZE> &ring) {
    if (threadIdx.x < STAGES) {
        init_barrier(&ring.full[threadIdx.x], 1);
        init_barrier(&ring.empty[threadIdx.x], 4 * ring.CONSUMERS);
    }
    __syncthreads();
}

// The tiles of keys that `count` queries from `first` on can see.
static __device__ int steps_for(int first, int count, int length) {
    return tiles_along(min(first + count, length), RING_KEYS);
}

// The queries arrive together with the first stage.
template <int SIZE> static __device__ void produce(Ring<SIZE> &ring, const Maps &maps, Work work) {
    for (int step = 0; step < steps_for(work.first, ring.QUERIES, maps.all.length); step++) {
        int s = step % STAGES;
        if (step >= STAGES) wait_for_phase(&ring.empty[s], step / STAGES - 1);
        arrive_expecting(&ring.full[s], 2 * sizeof ring.k[s] + (step == 0 ? sizeof ring.q : 0));
        for (int box = 0; box < SIZE / BOX_COLS; box++) {
            int col = box * BOX_COLS;
            if (step == 0)
                load_box(ring.q[box], &maps.q, work.head, work.first, col, &ring.full[s]);
            load_box(ring.k[s][box], &maps.k, work.head, step * RING_KEYS, col, &ring.full[s]);
            load_box(ring.v[s][box], &maps.v, work.head, step * RING_KEYS, col, &ring.full[s]);
        }
    }
}

template <int SIZE>
static __device__ void start_scores(float (&scores)[RING_KEYS / 8][4], Ring<SIZE> &ring, int step) {
    wait_for_phase(&ring.full[step % STAGES], step / STAGES);
    uint64_t q = descriptor_of(ring.q[0][warpgroup_number() * 64]),
             k = descriptor_of(ring.k[step % STAGES][0][0]);
    fence_wgmma();
#pragma unroll
    for (int depth = 0; depth < SIZE; depth += 16) {
        int box = depth / BOX_COLS, col = depth % BOX_COLS; // a descriptor counts 8 halves as 1
        wgmma(scores, q + (box * ring.QUERIES * BOX_COLS + col) / 8,
              k + (box * RING_KEYS * BOX_COLS + col) / 8, depth > 0);
    }
    commit_wgmma();
}

template <int SIZE>
static __device__ void start_mixing(Rows<SIZE> &rows, uint32_t weights[][4], Ring<SIZE> &ring,
                                    int step) {
    uint64_t v = descriptor_of(ring.v[step % STAGES][0][0], sizeof ring.v[0][0]);
    fence_wgmma();
#pragma unroll
    for (int i = 0; i < RING_KEYS / 16; i++)
        wgmma_from_registers(rows.mixed, weights[i], v + 16 * i * BOX_COLS / 8);
    commit_wgmma();
}

template <int SIZE> static __device__ void release(Ring<SIZE> &ring, int step) {
    if (threadIdx.x % WARP == 0) arrive(&ring.empty[step % STAGES]);
}

// CONSUME is what each consumer does for its `steps` tiles of keys. The last warpgroup produces.
template <int SIZE, void CONSUME(Rows<SIZE> &, Ring<SIZE> &, int query, int steps)>
__global__ void __launch_bounds__(Ring<SIZE>::THREADS, 1)
    attention_on_hopper(const __grid_constant__ Maps maps) {
    extern __shared__ __align__(1024) char memory[];
    Ring<SIZE> &ring = *(Ring<SIZE> *)memory;
    Work work = work_of_block(maps.all, ring.QUERIES);
    init_ring(ring);

    if (warpgroup_number() == ring.CONSUMERS) {
        shrink_registers<24>();
        if (threadIdx.x % WARPGROUP == 0) produce(ring, maps, work);
    } else {
        grow_registers<Ring<SIZE>::REGISTERS>();
        Rows<SIZE> rows;
        int query = work.first + threadIdx.x / WARP * 16;
        CONSUME(rows, ring, query,
                steps_for(work.first + warpgroup_number() * 64, 64, maps.all.length));
        store_rows(head_of(maps.all, work.head), rows, query);
    }
}

template <int SIZE> static void launch_ring(void (*kernel)(const Maps), const Problem *p) {
    Maps maps = {tensor_map_of(p->q, p->heads, p->length, SIZE, Ring<SIZE>::QUERIES),
                 tensor_map_of(p->k, p->heads, p->length, SIZE, RING_KEYS),
                 tensor_map_of(p->v, p->heads, p->length, SIZE, RING_KEYS), *p};
    launch_with_shared(kernel, blocks_for(p, Ring<SIZE>::QUERIES), Ring<SIZE>::THREADS,
                       sizeof(Ring<SIZE>), maps);
}

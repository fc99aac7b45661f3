// Correct: every form of statement survives the marks that checks put on loops and variables.
// FLAGS -Xcompiler -Wall,-Wextra,-Werror,-Wno-unused-function
// clang-format off
#include "../case.h"

#define ADD_ONE(x) do { x += 1; } while (0)

template <class A, class B> struct Pair {
    A a;
    B b;
};

template <int N> __host__ __device__ int count_up() {
    int count = 0, k = 0;
    while (true)
        switch (++k / (N + 1)) {
        case 0: count++; break;
        default: return count;
        }
}

__global__ void forms(float *v, int n) {
    struct Local {
        int x, y[2];
    };
    struct Local local, *pointer;
    Pair<int, Pair<int, float>> nested, others[2];
    int total = 0, steps[3] = {1, 2, 3};
    if (n > 0)
#pragma unroll
        for (int k = 0; k < 4; k++)
#pragma unroll 1
            for (int j = 0, end = 2; j < end; j++) ADD_ONE(total);
    else
        do total--; while (total > 0);
    for (int step : steps) total += step;
    for (int k = 0; k << 1 < 4; k++) {}
    switch (n) {
    case 1:
        int late;
        late = 5;
        total += late;
        break;
    default:
        for (int k = 0; k != 3; k++)
            if (k == 2) goto done;
    }
done:
    pointer = &local;
    pointer->x = nested.b.a = others[1].a = 1;
    auto sum_to = [](int end) { int sum = 0; for (int k = 1; k <= end; k++) sum += k; return sum; };
    total += sum_to(3) + count_up<2>() + local.x + nested.b.a + others[1].a;
    v[threadIdx.x] *= total;
}

int main() {
    float *v = uploaded(8);
    forms<<<1, 8>>>(v, 2);
    return device_differs(v, 8, 8 + 6 + 6 + count_up<2>() + 3);
}

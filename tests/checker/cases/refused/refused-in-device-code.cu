// Device code has host variables, arrays of variable length, exceptions and unknown atomics.
// SAYS the kernel `variables` uses `fallback`, which is a host variable
// SAYS has an array whose length is not known when it is compiled
// SAYS there is no atomicAdd for `unsigned long`
// SAYS It exists for int, unsigned int, unsigned long long, float, double.
float fallback = 0, *d_table;
const float weights[3] = {1, 2, 1};
namespace settings {
static int width = 4;
}
struct Totals {
    static int count;
};
int Totals::count;

__global__ void variables(float *v) {
    if (v[0] < 0) v[0] = fallback; // REFUSED
    v[1] = d_table[1];             // REFUSED
    v[2] = weights[threadIdx.x];   // REFUSED
    v[3] = settings::width;        // REFUSED
    Totals::count++;               // REFUSED
}

template <class T> __device__ void scratch(int count) {
    T one, rows[4][count]; // REFUSED
}

__global__ void arrays(int count) {
    float copies[count]; // REFUSED
    const int width = blockDim.x;
    unsigned char row[width + 2]; // REFUSED
    scratch<float>(count);
}

__global__ void exceptions(int *v) {
    if (v[0] < 0) throw v[0]; // REFUSED
    // clang-format off
    try { v[1] = 1; } catch (...) { } // REFUSED
    // clang-format on
}

__global__ void atomics(void *p) {
    atomicAdd((size_t *)p, 1);          // REFUSED
    atomicAdd((long long *)p, 1);       // REFUSED
    atomicAdd((char *)p, 1);            // REFUSED
    atomicAdd((volatile int *)p, 1);    // REFUSED
    atomicMax((float *)p, 1.0F);        // REFUSED
    atomicOr((float *)p, 1.0F);         // REFUSED
    atomicSub((float *)p, 1.0F);        // REFUSED
    atomicInc((int *)p, 9);             // REFUSED
    atomicCAS((float *)p, 0.0F, 1.0F);  // REFUSED
    atomicExch_block((double *)p, 1.0); // REFUSED
}

int main() {
}

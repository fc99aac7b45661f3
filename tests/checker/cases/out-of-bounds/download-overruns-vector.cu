// A download is one element longer than the std::vector that receives it.
#include "../case.h"
#include <vector>

int main() {
    float *d = uploaded(101);
    std::vector<float> h(100);
    OK(cudaMemcpy(h.data(), d, 101 * sizeof(float), D2H)); // BUG out-of-bounds
    return differs(h.data(), 100, 1);
}

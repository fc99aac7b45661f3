// Plain sm_90 lacks wgmma, as for nvcc.
// FLAGS -arch=sm_90
// SAYS instruction-of-a-newer-card.cu:5: error: `wgmma.fence.sync.aligned` needs sm_90a
__global__ void fence(void) {
    asm volatile("wgmma.fence.sync.aligned;");
}

int main() {
    fence<<<1, 128>>>();
}

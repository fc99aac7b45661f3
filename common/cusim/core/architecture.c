#include "architecture.h"

#include "cusim/abi.h"

static int chosen;

void cusim_use_architecture(int capability) {
    if (capability > chosen) chosen = capability;
}

int compute_capability(void) {
    return chosen ? chosen : 80;
}

size_t shared_bytes_limit(void) {
    int capability = compute_capability();
    if (capability < 80) return capability == 75 ? 64 << 10 : 96 << 10;
    if (capability == 80 || capability == 87) return 163 << 10;
    return capability < 90 || capability >= 120 ? 99 << 10 : MAX_SHARED_BYTES;
}

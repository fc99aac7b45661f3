// Correct: the kernel is in a second CUDA file, and the reference in a C file.
// FLAGS parts/scale.cu parts/reference.c -Iparts -DFACTOR=3 -Xcompiler -Wall --use_fast_math -lm
#include "../case.h"
#include "parts/scale.h"

int main() {
    float *d = uploaded(300);
    scale_on_device(d, 300);
    scale<<<2, 256>>>(d, 300);
    return downloaded(d + 299) != scale_on_host(scale_on_host(299));
}

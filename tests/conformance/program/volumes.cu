// Allocations, memsets and copies in three dimensions.
#include "../conformance.h"

#include <string.h>

void ask_volumes(void) {
    int cube[3][3][3], ramp[2][2][2] = {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}};
    cudaExtent whole = make_cudaExtent(3 * sizeof(int), 3, 3);
    cudaPitchedPtr d_cube;
    SHOW(cudaMalloc3D(&d_cube, whole));
    SHOW_NUMBER(d_cube.xsize);
    SHOW_NUMBER(d_cube.ysize);
    SHOW(cudaMemset3D(d_cube, 0, whole));
    SHOW(cudaMemset3DAsync(d_cube, 0xff, make_cudaExtent(sizeof(int), 1, 2), 0));

    cudaMemcpy3DParms copy;
    memset(&copy, 0, sizeof copy);
    SHOW(cudaMemcpy3D(NULL));
    copy.srcPtr = make_cudaPitchedPtr(ramp, sizeof ramp[0][0], 2, 2);
    copy.dstPtr = d_cube;
    copy.dstPos = make_cudaPos(sizeof(int), 1, 1);
    copy.extent = make_cudaExtent(2 * sizeof(int), 2, 2);
    copy.kind = cudaMemcpyHostToDevice;
    SHOW(cudaMemcpy3DAsync(&copy, 0));
    copy.srcPtr = d_cube;
    copy.dstPtr = make_cudaPitchedPtr(cube, sizeof cube[0][0], 3, 3);
    copy.dstPos = make_cudaPos(0, 0, 0);
    copy.extent = whole;
    copy.kind = cudaMemcpyDeviceToHost;
    SHOW(cudaMemcpy3D(&copy));
    show_ints("a corner copied into a cube", &cube[0][0][0], 27);
    copy.dstPtr.pitch = sizeof(int);
    show_status("a pitch below the width", cudaMemcpy3D(&copy));
    MUST(cudaFree(d_cube.ptr));
}

// 05-honest-stopwatch: a stopwatch that lies (find the bug, about 20 minutes, 10 points)
//
// kernel_msec should say how many milliseconds a kernel takes once its data is on the device and it
// is warm. upload() puts the data there, and must be called once, first. launch() queues the kernel
// in the default stream, and may be called more than once; its first call is slow.
//
// The function below has three mistakes. With one of them it does not even give a number. Fix it.
//
// Check it with `make homework`. Stuck? `make hint EX=05-honest-stopwatch`.
#include "common.h"

typedef void Action(void);

float kernel_msec(Action *upload, Action *launch) {
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    // BEGIN SOLUTION
    upload();
    launch(); // the cold run
    CUDA_CHECK(cudaEventRecord(start));
    launch();
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    // STARTER: CUDA_CHECK(cudaEventRecord(start));
    // STARTER: upload();
    // STARTER: launch();
    // STARTER: CUDA_CHECK(cudaEventRecord(stop));
    // END SOLUTION

    float msec = 0;
    CUDA_CHECK(cudaEventElapsedTime(&msec, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return msec;
}

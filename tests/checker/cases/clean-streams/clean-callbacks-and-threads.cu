// Correct: host functions start threads or raise flags, which is all the waiting that is needed.
// SIMULATOR ONLY: a host function waits for a thread that calls CUDA, which may deadlock
#include "../twice.h"

#include <atomic>
#include <semaphore.h>
#include <thread>

static std::atomic<int> wrong(-1);

static void CUDART_CB start_reader(cudaStream_t, cudaError_t, void *h) {
    std::thread([h] { wrong = differs((float *)h, 256, 2); }).detach();
}

static void CUDART_CB start_and_join_reader(void *h) {
    std::thread([h] {
        OK(cudaFree(on_device(1)));
        wrong = differs((float *)h, 256, 4);
    }).join();
}

static void CUDART_CB raise_flag(void *flag) {
    *(std::atomic<bool> *)flag = true;
}

static void CUDART_CB post(void *semaphore) {
    sem_post((sem_t *)semaphore);
}

static void CUDART_CB call_cuda(void *status) {
    float *d;
    *(cudaError_t *)status = cudaMalloc(&d, 1024);
}

// It is not atomic: the stream must run one at a time, whichever threads queued them.
static void CUDART_CB count_slowly(void *count) {
    int before = *(int *)count;
    std::this_thread::yield();
    *(int *)count = before + 1;
}

static void double_and_download(float *d, float *h, cudaStream_t s) {
    twice<<<1, 256, 0, s>>>(d, 256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s));
}

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s = blocking_stream();
    double_and_download(d, h, s);
    OK(cudaStreamAddCallback(s, start_reader, h, 0));
    while (wrong == -1)
        std::this_thread::yield();
    if (wrong) return 1;

    double_and_download(d, h, s);
    OK(cudaLaunchHostFunc(s, start_and_join_reader, h));
    OK(cudaStreamSynchronize(s));

    std::atomic<bool> arrived(false);
    double_and_download(d, h, s);
    OK(cudaLaunchHostFunc(s, raise_flag, &arrived));
    while (!arrived)
        std::this_thread::yield();
    if (wrong || differs(h, 256, 8)) return 1;

    sem_t posted;
    sem_init(&posted, 0, 0);
    double_and_download(d, h, s);
    OK(cudaLaunchHostFunc(s, post, &posted));
    sem_wait(&posted);
    if (differs(h, 256, 16)) return 1;

    int count = 0;
    auto queue_many = [&] {
        for (int k = 0; k < 100; k++)
            OK(cudaLaunchHostFunc(s, count_slowly, &count));
    };
    std::thread second(queue_many);
    queue_many();
    second.join();

    cudaError_t status = cudaSuccess;
    OK(cudaLaunchHostFunc(s, call_cuda, &status));
    OK(cudaStreamSynchronize(s));
    OK(cudaGetLastError());
    return count != 200 || status != cudaErrorNotPermitted;
}

// A graph frees its scratch memory while its other branch may still use it.
#include "../case.h"

int main() {
    cudaStream_t trunk, side;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    float *scratch;
    OK(cudaStreamCreate(&trunk));
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&event));
    OK(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&scratch, 256 * sizeof(float), trunk));
    OK(cudaEventRecord(event, trunk));
    OK(cudaStreamWaitEvent(side, event));
    OK(cudaMemsetAsync(scratch, 0, 256 * sizeof(float), side)); // NOTE
    OK(cudaFreeAsync(scratch, trunk));                          // BUG stream-race
    OK(cudaEventRecord(event, side));
    OK(cudaStreamWaitEvent(trunk, event));
    OK(cudaStreamEndCapture(trunk, &graph));
    OK(cudaGraphInstantiate(&runnable, graph, 0));
    OK(cudaGraphLaunch(runnable, trunk));
    OK(cudaStreamSynchronize(trunk));
}

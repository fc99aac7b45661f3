#include "layers.h"

void append_token_row(const float *table, const int *tokens, int *position, float *cache, int width,
                      cudaStream_t stream);

enum { VOCABULARY = 3, LENGTH = 5 };

static void require_success(cudaError_t status) {
    if (status != cudaSuccess)
        harness_fail("the step could not be made into a graph: %s", cudaGetErrorString(status));
}

// The text starts at position 0, or goes on from a later one.
static void expect_rows(size_t width, bool is_replayed) {
    const float *table = harness_floats(VOCABULARY * width, HARNESS_PAGEABLE);
    float *want = harness_output(LENGTH * width, HARNESS_PAGEABLE);
    int tokens[LENGTH], start = width % 2;
    for (int at = 0; at < LENGTH; at++) {
        tokens[at] = at ? (tokens[at - 1] + (int)harness_between(1, 2)) % VOCABULARY : 1;
        memcpy(&want[at * width], &table[tokens[at] * width], width * sizeof(float));
    }
    const float *d_table = (float *)harness_upload(table, VOCABULARY * width * sizeof(float));
    const int *d_tokens = (int *)harness_upload(tokens, sizeof tokens);
    int *d_position = (int *)harness_upload(&start, sizeof start);
    float *d_cache = device_output(LENGTH * width);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    require_success(cudaStreamCreate(&stream));

    harness_case("width = %zu, positions %d to %d%s", width, start, LENGTH - 1,
                 is_replayed ? ", one graph for all of them" : "");
    if (is_replayed) {
        require_success(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        append_token_row(d_table, d_tokens, d_position, d_cache, (int)width, stream);
        require_success(cudaStreamEndCapture(stream, &graph));
        require_success(cudaGraphInstantiateWithFlags(&ready, graph, 0));
        for (int at = start; at < LENGTH; at++)
            require_success(cudaGraphLaunch(ready, stream));
        require_success(cudaGraphExecDestroy(ready));
        require_success(cudaGraphDestroy(graph));
    } else {
        for (int at = start; at < LENGTH; at++)
            append_token_row(d_table, d_tokens, d_position, d_cache, (int)width, stream);
    }
    const float *got = (float *)harness_download(d_cache, LENGTH * width * sizeof(float));
    expect_floats("cache", &got[start * width], &want[start * width], (LENGTH - start) * width, 0);
    int position = *(int *)harness_download(d_position, sizeof(int));
    if (position != LENGTH) harness_fail("*position ends as %d, and not as %d", position, LENGTH);
    require_success(cudaStreamDestroy(stream));
}

static void check_direct(void) {
    expect_rows(harness_prime_between(300, 600), false);
}

static void check_replayed(void) {
    harness_allow(HARNESS_ANY_SPREAD);
    expect_rows(1, true);
    expect_rows(64, true);
}

static void check_wide(void) {
    expect_rows(harness_prime_between(60000, 70000), true);
    harness_reverse_order();
    expect_rows(5000, true);
}

const HarnessCheck harness_checks[] = {
    {"direct", check_direct},
    {"replayed", check_replayed},
    {"wide", check_wide},
    {NULL, NULL},
};

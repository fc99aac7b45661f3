// Step 08: pinned memory and streams, to download one chunk while the next is uploaded.
#include "common.h"

static const Usage usage = {"Adds in chunks from pageable memory, from pinned, then on streams.",
                            256 * MEGA,
                            TAKES_BASICS | TAKES_STREAMS | TAKES_CHUNK | TAKES_DEVICE_MEM};

#define BLOCK 256
#define DEFAULT_STREAMS 2
#define DEFAULT_CHUNK (16 * MEGA)
#define DOWNLOAD_PIECE (128 * KILO)

__global__ void vec_add(const float *a, const float *b, float *c, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

// Nothing orders the work of two streams, so each needs buffers of its own.
typedef struct {
    cudaStream_t stream;
    DeviceVectors d;
} Slot;

static Slot make_slot(size_t chunk) {
    Slot slot;
    CUDA_CHECK(cudaStreamCreate(&slot.stream));
    CUDA_CHECK(cudaMalloc(&slot.d.a, chunk * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&slot.d.b, chunk * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&slot.d.c, chunk * sizeof(float)));
    return slot;
}

static void free_slot(Slot slot) {
    CUDA_CHECK(cudaStreamDestroy(slot.stream));
    free_device_vectors(slot.d);
}

// On many hosts, one long download slows the upload beside it. Short ones disturb it less.
static void download_in_pieces(float *h_c, const float *d_c, size_t count, size_t piece,
                               cudaStream_t stream) {
    for (size_t i = 0; i < count; i += piece) {
        size_t bytes = min_size(piece, count - i) * sizeof(float);
        CUDA_CHECK(cudaMemcpyAsync(h_c + i, d_c + i, bytes, cudaMemcpyDeviceToHost, stream));
    }
}

// The loop of step 07, but the host only queues the work, and gives the streams chunks in turn.
// A stream runs its queue in order, so a chunk cannot overwrite the one before it in its slot.
static void add_in_chunks(Vectors h, const Slot *slots, unsigned streams, size_t chunk,
                          Timeline *timeline) {
    size_t piece = streams > 1 ? DOWNLOAD_PIECE : chunk; // one stream has no upload to disturb
    for (size_t k = 0, start = 0; start < h.n; k++, start += chunk) {
        size_t count = min_size(chunk, h.n - start), bytes = count * sizeof(float);
        cudaStream_t stream = slots[k % streams].stream;
        DeviceVectors d = slots[k % streams].d;

        timeline_mark(timeline, stream);
        CUDA_CHECK(cudaMemcpyAsync(d.a, h.a + start, bytes, cudaMemcpyHostToDevice, stream));
        CUDA_CHECK(cudaMemcpyAsync(d.b, h.b + start, bytes, cudaMemcpyHostToDevice, stream));
        timeline_mark(timeline, stream);
        vec_add<<<divide_rounding_up(count, BLOCK), BLOCK, 0, stream>>>(d.a, d.b, d.c, count);
        CUDA_CHECK_LAUNCH();
        timeline_mark(timeline, stream);
        download_in_pieces(h.c + start, d.c, count, piece, stream);
        timeline_mark(timeline, stream);
        show_progress("adding", start + count, h.n);
    }
    CUDA_CHECK(cudaDeviceSynchronize()); // the only wait: after it we may read h.c
}

static TimedRun time_run(int timer, const char *name, Vectors h, const Slot *slots,
                         unsigned streams, size_t chunk) {
    poison_output(h);
    for (unsigned s = 0; s < streams; s++)
        poison_device_vectors(slots[s].d, chunk);

    TimedRun run;
    timeline_begin(&run.timeline);
    ELAPSED_TIME_BEGIN(timer);
    add_in_chunks(h, slots, streams, chunk, &run.timeline);
    run.usec = ELAPSED_TIME_END(timer, name);
    timeline_end(&run.timeline);
    return run;
}

// Pinned pages stay where they are, so the device can copy them without the CPU's help.
static bool pin(float *vector, size_t n) {
    if (cudaHostRegister(vector, n * sizeof(float), cudaHostRegisterDefault) == cudaSuccess)
        return true;
    explain_pinning_failure(cudaGetLastError());
    return false;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits_host(&options);
    unsigned streams = options.streams ? options.streams : DEFAULT_STREAMS;
    // Nothing overlaps the first upload or the last download, so we want many small chunks.
    size_t preferred = min_size(DEFAULT_CHUNK, divide_rounding_up(n, 8));
    size_t chunk = chunk_that_fits(&options, n, preferred, streams);
    printf("vecSize = %zu\nstreams = %u\n", n, streams);
    print_plan(n, chunk, streams);
    print_launch(divide_rounding_up(chunk, BLOCK), BLOCK);

    Slot slots[MAX_STREAMS];
    for (unsigned s = 0; s < streams; s++)
        slots[s] = make_slot(chunk);
    Vectors h = make_vectors(n, options.seed);

    time_run(0, "pageable, one stream", h, slots, 1, chunk);
    require_sum(h, "pageable memory");

    float *vectors[] = {h.a, h.b, h.c};
    int pinned = 0;
    ELAPSED_TIME_BEGIN(1);
    while (pinned < 3 && pin(vectors[pinned], n))
        pinned++;
    ELAPSED_TIME_END(1, "pinning, which the next two leave out");

    TimedRun serial = time_run(2, "pinned, one stream", h, slots, 1, chunk);
    require_sum(h, "pinned memory");
    TimedRun pipelined = time_run(3, "pinned, pipelined", h, slots, streams, chunk);
    print_overlap(&serial, &pipelined, divide_rounding_up(n, chunk), streams);

    while (pinned > 0)
        CUDA_CHECK(cudaHostUnregister(vectors[--pinned]));
    for (unsigned s = 0; s < streams; s++)
        free_slot(slots[s]);

    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}

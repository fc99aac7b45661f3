/**
 * @file
 * Checking that a size fits in host and device memory, before anything is allocated.
 */
#pragma once

#include "backend.h"
#include "options.h"

/** Host and device bytes: what a program needs for one element, or what is free. */
typedef struct {
    size_t host;   /**< In host memory. */
    size_t device; /**< In device memory. */
} Budget;

/** Returns the free host and device memory. */
static inline Budget free_memory(void) {
    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    Budget budget = {available_host_bytes(), free_bytes};
    return budget;
}

/** Returns whether device memory comes out of the host's: the simulator, or an integrated GPU. */
static inline bool device_shares_host_memory(void) {
    return on_simulator() || device_attribute(cudaDevAttrIntegrated);
}

/** Returns the bytes for `n` elements. A device without its own memory adds to the host's. */
static inline Budget memory_needed(size_t n, Budget per_element) {
    Budget needed = {n * per_element.host, n * per_element.device};
    if (device_shares_host_memory()) needed.host += needed.device;
    return needed;
}

/** Returns how many elements of `element_bytes` fit, with a little left for everything else. */
static inline size_t elements_in(size_t free_bytes, size_t element_bytes) {
    return element_bytes == 0 ? SIZE_MAX : (free_bytes - free_bytes / 64) / element_bytes;
}

/** Exits with the memory that `n` elements need, the memory that is free, and a size that fits. */
static inline void refuse_size(size_t n, Budget per_element, Budget room, size_t largest) {
    Budget needed = memory_needed(n, per_element);
    bool device_is_short = n > elements_in(room.device, per_element.device);
    bool chunks_would_do = n <= elements_in(room.host, per_element.host);

    fflush(stdout);
    fprintf(stderr, "error: %s elements need %s of %s memory, and %s is free.\n",
            format_size(n).text, format_bytes(device_is_short ? needed.device : needed.host).text,
            device_is_short ? "device" : "host",
            format_bytes(device_is_short ? room.device : room.host).text);
    if (!device_is_short && needed.host > n * per_element.host)
        fprintf(stderr, "  The %s keeps the device's vectors in host memory too.\n",
                on_simulator() ? "simulator" : "integrated GPU");
    if (largest > 0)
        fprintf(stderr, "  Sizes up to %s fit, with a little to spare.\n",
                format_size(round_size_down(largest)).text);
    if (chunks_would_do)
        fprintf(stderr, "  Step 07 adds in chunks: make step07 && ./step07 %s\n",
                format_size(n).text);
    else if (device_is_short)
        fprintf(stderr, "  Step 07 adds in chunks, but needs %s of host memory, and %s is free.\n",
                format_bytes(n * per_element.host).text, format_bytes(room.host).text);
    exit(EXIT_FAILURE);
}

/**
 * Returns the size to run, for a program that needs `per_element` bytes on each side.
 *
 * A size that was asked for and does not fit is refused. A default size shrinks, with a note.
 */
static inline size_t fit_size(const Options *options, Budget per_element) {
    Budget room = free_memory(), one = memory_needed(1, per_element);
    size_t largest =
        min_size(elements_in(room.host, one.host), elements_in(room.device, one.device));
    size_t n = options->size;

    // The user did not ask for the default size, so it leaves some memory for other programs.
    while (!options->size_text && n > 1 && n > largest / 8 * 7)
        n /= 2;
    if (n > largest) refuse_size(n, per_element, room, largest);
    if (n != options->size)
        printf("note = the default size %s does not fit in memory here; using %s\n",
               format_size(options->size).text, format_size(n).text);
    return n;
}

/** Returns the size to run, for a program with all three vectors on both sides. */
static inline size_t size_that_fits(const Options *options) {
    Budget per_element = {BYTES_PER_ADDITION, BYTES_PER_ADDITION};
    return fit_size(options, per_element);
}

/** Returns the size to run, for a program that sends the vectors through the device in chunks. */
static inline size_t size_that_fits_host(const Options *options) {
    Budget per_element = {BYTES_PER_ADDITION, 0};
    return fit_size(options, per_element);
}

/** Prints what `n` elements of all three vectors need on each side, and what is free. */
static inline void print_budget(size_t n) {
    Budget per_element = {BYTES_PER_ADDITION, BYTES_PER_ADDITION};
    Budget needed = memory_needed(n, per_element), room = free_memory();
    printf("device memory = %s needed, %s free\n", format_bytes(needed.device).text,
           format_bytes(room.device).text);
    const char *remark =
        on_simulator() ? " (the simulator's device is in it)" : " (the integrated GPU's is in it)";
    printf("host memory = %s needed, %s free%s\n", format_bytes(needed.host).text,
           format_bytes(room.host).text, device_shares_host_memory() ? remark : "");
}

/** Returns the host memory that will be left once three vectors of `n` elements are made. */
static inline size_t host_bytes_left(size_t n) {
    size_t host_bytes = available_host_bytes();
    return host_bytes - min_size(host_bytes, n * BYTES_PER_ADDITION);
}

/**
 * Returns how much of the device's `free_bytes` we may use for chunks.
 *
 * It is limited by `--device-mem`, and by host_bytes_left() if the device shares the host's memory.
 */
static inline size_t usable_device_bytes(const Options *options, size_t free_bytes, size_t n) {
    if (options->device_bytes) free_bytes = min_size(free_bytes, options->device_bytes);
    return device_shares_host_memory() ? min_size(free_bytes, host_bytes_left(n)) : free_bytes;
}

/** Returns `--chunk` or else `preferred`, given that a chunk of `largest` elements would fit. */
static inline size_t pick_chunk(const Options *options, size_t n, size_t preferred,
                                size_t largest) {
    if (largest == 0)
        exit_with_error(EXIT_FAILURE, "there is too little device memory for a chunk of even one "
                                      "element; raise --device-mem, or free some memory");
    if (!options->chunk) return min_size(min_size(preferred, n), largest);

    size_t chunk = min_size(options->chunk, n);
    if (chunk > largest)
        exit_with_error(
            EXIT_FAILURE,
            "a chunk of %s elements does not fit: each set of buffers needs %s of device "
            "memory, and there is room for %s.\n  Try --chunk %s, or leave it out.",
            format_size(chunk).text, format_bytes(chunk * BYTES_PER_ADDITION).text,
            format_bytes(largest * BYTES_PER_ADDITION).text,
            format_size(round_size_down(largest)).text);
    return chunk;
}

/** Chooses a chunk as step 07 does, but with the room shared among `sets` sets of buffers. */
static inline size_t chunk_that_fits(const Options *options, size_t n, size_t preferred,
                                     size_t sets) {
    size_t room = usable_device_bytes(options, free_memory().device, n);
    return pick_chunk(options, n, preferred, (room - room / 10) / BYTES_PER_ADDITION / sets);
}

/** Like chunk_that_fits(), where every set of device buffers comes with two pinned ones. */
static inline size_t staging_chunk_that_fits(const Options *options, size_t n, size_t preferred,
                                             size_t sets) {
    Budget per_element = {sets * 2 * sizeof(float), sets * BYTES_PER_ADDITION};
    size_t largest = elements_in(host_bytes_left(n), memory_needed(1, per_element).host);
    size_t chunk = chunk_that_fits(options, n, min_size(preferred, largest + (largest == 0)), sets);
    if (chunk > largest)
        exit_with_error(EXIT_FAILURE,
                        "the staging buffers need %s of host memory, and the vectors leave %s.\n"
                        "  Try a smaller --chunk, or fewer --threads.",
                        format_bytes(memory_needed(chunk, per_element).host).text,
                        format_bytes(host_bytes_left(n)).text);
    return chunk;
}

/** Returns half of a chunk that the device refused, with a note. Exits at one element. */
static inline size_t halve_chunk(size_t chunk) {
    if (chunk == 1)
        exit_with_error(EXIT_FAILURE, "the device refuses even the smallest allocation");
    printf("note = the device refused chunks of %zu elements; trying half\n", chunk);
    return divide_rounding_up(chunk, 2);
}

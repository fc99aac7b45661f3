// The vector add in SYCL, timed cold and warm at a tiny size and at a large one.
// Build and run it with: make sycl
#include <chrono>
#include <cstdio>
#include <cstring>
#include <limits>
#include <vector>

#include <sycl/sycl.hpp>

using Vector = std::vector<float>;

static void vec_add(sycl::queue &queue, const Vector &a, const Vector &b, Vector &c) {
    sycl::range<1> size(c.size());
    sycl::buffer<float> a_buffer(a.data(), size);
    sycl::buffer<float> b_buffer(b.data(), size);
    sycl::buffer<float> c_buffer(c.data(), size);

    queue.submit([&](sycl::handler &handler) {
        sycl::accessor d_a(a_buffer, handler, sycl::read_only);
        sycl::accessor d_b(b_buffer, handler, sycl::read_only);
        sycl::accessor d_c(c_buffer, handler, sycl::write_only, sycl::no_init);

        handler.parallel_for(size, [=](sycl::id<1> i) { d_c[i] = d_a[i] + d_b[i]; });
    });
} // c_buffer's destructor runs here: it waits for the kernel, and writes the result back to c.

static size_t count_wrong(const Vector &a, const Vector &b, const Vector &c) {
    size_t wrong_count = 0;
    for (size_t i = 0; i < c.size(); i++) {
        if (c[i] != a[i] + b[i]) wrong_count++;
    }
    return wrong_count;
}

// Returns whether every element was right.
static bool time_one_run(sycl::queue &queue, size_t n, const char *label) {
    Vector a(n), b(n), c(n, std::numeric_limits<float>::quiet_NaN());
    for (size_t i = 0; i < n; i++) {
        a[i] = (float)i;
        b[i] = 0.5f * (float)i;
    }

    auto start = std::chrono::steady_clock::now();
    vec_add(queue, a, b, c);
    std::chrono::duration<double, std::micro> usec = std::chrono::steady_clock::now() - start;

    std::printf("%s run = %.0f usec\n", label, usec.count());
    return count_wrong(a, b, c) == 0;
}

// Only a process's first kernel is cold, so each size gets a process of its own.
int main(int argc, char **argv) try {
    if (argc != 2 || (std::strcmp(argv[1], "small") != 0 && std::strcmp(argv[1], "large") != 0)) {
        std::fprintf(stderr, "usage: %s small|large    (10 or 10,000,000 elements)\n", argv[0]);
        return 2;
    }
    size_t n = std::strcmp(argv[1], "small") == 0 ? 10 : 10000000;

    sycl::queue queue; // on the best device there is: a GPU, if SYCL has a driver for one
    std::printf("device = %s\n", queue.get_device().get_info<sycl::info::device::name>().c_str());
    std::printf("vecSize = %zu\n", n);

    bool passed = time_one_run(queue, n, "cold") && time_one_run(queue, n, "warm");
    std::printf("result = %s\n", passed ? "PASS" : "FAIL");
    return passed ? 0 : 1;
} catch (const sycl::exception &error) {
    std::fprintf(stderr, "SYCL error: %s\n", error.what());
    std::fprintf(stderr, "If there is no device, see docs/sycl.md#run-it\n");
    return 1;
}

// cusimcc as a compiler, and the simulator at its limits.
#include "cusim.h"
#include "support.h"

TestSuite(cusimcc, .timeout = 300);

static const char FILL[] =
    "__global__ void fill(char *v) { v[blockIdx.x * 1024 + threadIdx.x] = 1; }\n"
    "int main() {\n"
    "    char *d;\n"
    "    if (cudaMalloc(&d, 4 << 20)) return 3;\n"
    "    fill<<<4096, 1024>>>(d);\n"
    "    return cudaFree(d);\n"
    "}\n";

// Runs in the scratch folder, where `cusimcc` is the one that was built.
static CommandResult run_there(const char *command) {
    return run_command("PATH=%s/build/cusim/bin:$PATH; cd %s && %s", shell_quote(project_root()),
                       shell_quote(scratch_dir()), command);
}

static CommandResult run_with(const char *source, const char *command) {
    write_file(scratch_path("x.cu"), source);
    return run_there(command);
}

Test(cusimcc, a_syntax_error_is_at_the_users_line) {
    static const char *const mistakes[] = {
        "int x = ;",    "k<<<1, 1>>(0);",        "k<<<1>>>(0);",       "<<<1, 1>>>(0);",
        "k<<<1, 1>>>;", "missing<<<1, 1>>>(0);", "k<<<1, 1>>>(0, 1);", "k<<<1, nowhere>>>(0);"};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        CommandResult result =
            run_with(format_text("__device__ int a,\n b[2] = {1,\n 2};\n"
                                 "__global__ void k(int) { __shared__ int\n s[2]; }\n"
                                 "int main() { k<<<1,\n 1>>>(\n0);\n%s\n}\n",
                                 mistakes[i]),
                     "cusimcc x.cu");
        assert_status(result, 1);
        assert_contains(result.err, "x.cu:9:");
    }
}

Test(cusimcc, a_launch_inside_a_string_stays_text) {
    CommandResult result =
        run_with("int main() { puts(\"k<<<1, 1>>>() __shared__\"); puts(R\"x(\")<<<)x\"); }",
                 "cusimcc x.cu -run");
    cr_assert_str_eq(result.out, "k<<<1, 1>>>() __shared__\n\")<<<\n", "%s",
                     describe_result(result));
}

Test(cusimcc, takes_a_makefiles_flags_and_separate_compilation) {
    write_file(scratch_path("my file.cu"),
               "__device__ int total = START;\n__device__ void add() { total++; }\n");
    CommandResult result = run_with(
        "extern __device__ int total;\n__device__ void add();\n"
        "__global__ void k() { add(); printf(\"%d\\n\", total); }\n"
        "int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n",
        "cusimcc -dc -DSTART=41 -arch=sm_86 -std=c++11 -O3 -gencode arch=compute_80,code=sm_80 -G "
        "-Xptxas -v -Xcompiler=-Wall,-fPIC 'my file.cu' x.cu && cusimcc 'my file.o' x.o -lcudart "
        "-lm && ./a.out");
    cr_assert_str_eq(result.out, "42\n", "%s", describe_result(result));
}

static const char LIBRARY[] =
    "__device__ int calls;\n"
    "__global__ void __launch_bounds__(64) reverse(int *v) {\n"
    "    __shared__ int large[8000];\n"
    "    extern __shared__ int small[];\n"
    "    large[threadIdx.x] = small[threadIdx.x] = v[threadIdx.x];\n"
    "    int *own = new int(small[threadIdx.x]); __syncthreads();\n"
    "    v[threadIdx.x] = large[3 - threadIdx.x] + *own; delete own;\n"
    "    if (atomicAdd(&calls, 1) == 3) printf(\"%s %d\\n\", \"last\", large[3]);\n}\n"
    "extern \"C\" int run(int *v, int threads) {\n"
    "    cudaFuncAttributes facts; cudaFuncGetAttributes(&facts, reverse);\n"
    "    if (facts.maxThreadsPerBlock != 64) return 9;\n"
    "    if (!v) cudaMalloc(&v, 16), cudaMemset(v, 0, 16);\n"
    "    reverse<<<1, threads, 256>>>(v);\n"
    "    return cudaDeviceSynchronize();\n}\n";

Test(cusimcc, a_shared_library_uses_the_card_of_its_program) {
    write_file(scratch_path("lib.cu"), LIBRARY);
    CommandResult result =
        run_with("extern \"C\" int run(int *, int);\n"
                 "int main(int argc, char **) {\n"
                 "    int *d, h[4] = {1, 2, 3, 7};\n"
                 "    cudaMalloc(&d, 16), cudaMemcpy(d, h, 16, cudaMemcpyDefault);\n"
                 "    return run(d, 3 + argc) || cudaFree(d);\n}\n",
                 "cusimcc -shared lib.cu -o libk.so && cusimcc x.cu ./libk.so && ./a.out");
    cr_assert_str_eq(result.out, "last 7\n", "%s", describe_result(result));
    assert_contains(run_there("./a.out one-too-many").err, "lib.cu:5: error: out-of-bounds");
    assert_contains(run_there("cusimcc --fast -shared lib.cu -o libk.so && ./a.out").err,
                    "all with --fast");
}

// As Python's ctypes does.
Test(cusimcc, a_program_that_knows_no_cuda_can_load_a_shared_library) {
    write_file(scratch_path("load.c"),
               "#include <dlfcn.h>\n"
               "int main(void) {\n"
               "    int (*run)(int *, int) = dlsym(dlopen(\"./libk.so\", RTLD_NOW), \"run\");\n"
               "    return run(0, 4);\n}\n");
    CommandResult result = run_with(
        LIBRARY,
        "cc load.c -ldl && for mode in --fast -g; do cusimcc $mode -Xcompiler -fPIC -c x.cu && "
        "cusimcc $mode --shared x.o -o libk.so && ./a.out; done");
    cr_assert_str_eq(result.out, "last 0\nlast 0\n", "%s", describe_result(result));
}

Test(cusimcc, takes_the_steps_of_a_makefile_that_links_for_the_device) {
    write_file(scratch_path("main.c"),
               "int run(int *, int);\nint main(void) { return run(0, 4); }\n");
    CommandResult result = run_with(
        LIBRARY,
        "cusimcc -m 64 -t0 --threads 2 -keep -dc x.cu && cusimcc -dlink x.o && "
        "cusimcc -lib x.o a_dlink.o -o libk.a && cusimcc main.c -L. -lk -lnvToolsExt -run");
    cr_assert_str_eq(result.out, "last 0\n", "%s", describe_result(result));
}

Test(cusimcc, lists_a_files_headers_and_puts_its_object_in_a_folder) {
    write_file(scratch_path("own.h"), "");
    CommandResult result =
        run_with("#include \"own.h\"\nint p = P;\n",
                 "mkdir obj && cusimcc -MM x.cu && cusimcc -DP=4 -odir obj -c x.cu && ls obj");
    cr_assert_str_eq(result.out, "x.o: x.cu own.h\nx.o\n", "%s", describe_result(result));
}

// Optimised by the rules of C++, the store would be dropped.
Test(cusimcc, fast_mode_lets_a_kernel_use_memory_as_two_types) {
    CommandResult result = run_with(
        "__device__ __noinline__ short twice(short *v, void *same) {\n"
        "    v[0] = 1; *(int *)same = 0; return v[0];\n}\n"
        "__global__ void k(short *v, void *same) { printf(\"%d\", twice(v, same)); }\n"
        "int main() { short *d; cudaMalloc(&d, 4); k<<<1, 1>>>(d, d); cudaDeviceSynchronize(); }\n",
        "cusimcc --fast x.cu -run");
    cr_assert_str_eq(result.out, "0", "%s", describe_result(result));
}

Test(cusimcc, bad_usage_names_the_cause_and_destroys_nothing) {
    assert_contains(run_with(FILL, "cusimcc x.cu -o ./x.cu").err, "would overwrite");
    cr_assert_str_eq(read_file(scratch_path("x.cu")), FILL);
    assert_contains(run_there("cusimcc").err, "no input file");
    assert_contains(run_there("cusimcc y.cu").err, "No such file");
    assert_contains(run_there("cusimcc x.cu --cube").err, "unknown flag --cube");
    assert_contains(run_there("cusimcc x.cu --cubin").err, "a GPU's machine code");
    assert_contains(run_there("cusimcc x.cu -lcufft").err, "cuFFT");
}

Test(cusimcc, the_card_has_the_size_that_is_asked_for) {
    assert_status(run_with(FILL, "cusimcc --fast x.cu && CUSIM_MEMORY=4M ./a.out"), 0);
    assert_status(run_there("CUSIM_MEMORY=3M ./a.out"), 3);
    assert_contains(run_there("CUSIM_MEMORY=lots ./a.out").err, "CUSIM_MEMORY=lots");
}

Test(cusimcc, a_program_too_large_to_check_is_told_what_to_do) {
    static const char *const limits[] = {"CUSIM_CHECK_MEMORY=8M", "HOST_MEMORY=50M",
                                         "ulimit -v 80000;"};
    assert_status(run_with(FILL, "cusimcc x.cu && (ulimit -v 1000000; ./a.out)"), 0);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        CommandResult result = run_there(format_text("%s ./a.out", limits[i]));
        assert_status(result, CUSIM_EXIT_UNSUPPORTED);
        assert_contains(result.err, "error: too-large");
        assert_contains(result.err, "--fast");
    }
}

Test(cusimcc, fast_mode_keeps_device_memory_from_the_host) {
    CommandResult result = run_with("int main() {\n int *d; cudaMalloc(&d, 4);\n return *d + 1; }",
                                    "cusimcc --fast x.cu && exec ./a.out");
    assert_status(result, 139);
    assert_contains(result.err, "x.cu:3: error: device-pointer-on-host");
}

// The second run takes all protection keys first, and so stands for a processor that has none.
Test(cusimcc, fast_mode_opens_device_memory_to_many_launches_and_then_closes_it) {
    assert_status(
        run_with("#include <sys/mman.h>\n"
                 "static void take_keys(int count, char **) {\n"
                 "    while (count > 1 && pkey_alloc(0, 0) >= 0) {}\n}\n"
                 "auto early __attribute__((section(\".preinit_array\"))) = take_keys;\n"
                 "__global__ void k(int *d) { atomicAdd(d, 1); }\n"
                 "int main() {\n"
                 "    int *d[20], sum = 0;\n"
                 "    for (int *&each : d) cudaMalloc(&each, 4), cudaMemset(each, 0, 4);\n"
                 "    for (int i = 0; i < 1000; i++) k<<<64, 64>>>(d[i % 20]);\n"
                 "    cudaMemcpy(&sum, d[7], 4, cudaMemcpyDeviceToHost);\n"
                 "    for (int i = 0; i < 1000 && sum == 50 * 4096; i++)\n"
                 "        k<<<1, 1>>>(d[0]), ++*(volatile int *)d[19];\n}\n",
                 "cusimcc --fast x.cu"),
        0);
    assert_contains(run_there("./a.out").err, "x.cu:13: error: device-pointer-on-host");
    assert_contains(run_there("./a.out without").err, "x.cu:13: error: device-pointer-on-host");
}

// The loop over a row of threads is unrolled, and each copy of the kernel in it must fault.
Test(cusimcc, fast_mode_refuses_a_misaligned_float4_from_any_thread) {
#ifndef __x86_64__
    cr_skip_test("this CPU does not fault on a misaligned access");
#endif
    assert_status(run_with("__global__ void k(float4 *to, const float *from, unsigned guilty) {\n"
                           "    unsigned i = threadIdx.x;\n"
                           "    to[i] = *(const float4 *)&from[4 * i + (i == guilty)];\n}\n"
                           "int main(int, char **argv) {\n"
                           "    float4 *d; cudaMalloc(&d, 1024);\n"
                           "    k<<<1, 7>>>(d, (float *)(d + 8), atoi(argv[1]));\n"
                           "    puts(cudaGetErrorName(cudaDeviceSynchronize()));\n}\n",
                           "cusimcc --fast x.cu"),
                  0);
    for (int guilty = 0; guilty < 7; guilty++)
        cr_assert_str_eq(run_there(format_text("./a.out %d", guilty)).out,
                         "cudaErrorMisalignedAddress\n", "thread %d", guilty);
    cr_assert_str_eq(run_there("./a.out 7").out, "cudaSuccess\n");
}

Test(cusimcc, fast_mode_runs_blocks_on_every_core) {
    if (strcmp(run_command("nproc").out, "1\n") == 0) cr_skip_test("there is one core");
    // The first block waits for the last, which only another core can run.
    assert_status(run_with("__device__ int done;\n"
                           "__global__ void k() {\n"
                           "    if (blockIdx.x == 15) atomicExch(&done, 1);\n"
                           "    while (blockIdx.x == 0 && !atomicAdd(&done, 0)) {}\n}\n"
                           "int main() { k<<<16, 256>>>(); return cudaDeviceSynchronize(); }\n",
                           "cusimcc --fast x.cu && timeout 60 ./a.out"),
                  0);
}

Test(cusimcc, a_kernels_output_waits_for_the_host_to_wait) {
    CommandResult result = run_with("__global__ void k(int i) { printf(\"k%d \", i); }\n"
                                    "int main() { k<<<1, 1>>>(1); printf(\"host \");\n"
                                    "    cudaDeviceSynchronize(); k<<<1, 1>>>(2); }\n",
                                    "cusimcc x.cu -run");
    cr_assert_str_eq(result.out, "host k1 k2 ");
    assert_contains(result.err, "cudaDeviceSynchronize");
}

Test(cusimcc, fast_mode_refuses_what_the_checks_refuse) {
    CommandResult result = run_with("static inline int one() { return 1; }\n"
                                    "__global__ void k(int *v) {\n"
                                    "    __shared__ int first[8192];\n"
                                    "    __shared__ int second[8192];\n"
                                    "    v[0] = one() + first[v[1]] + second[v[2]];\n}\n",
                                    "cusimcc --fast -c x.cu");
    assert_status(result, 1);
    assert_contains(result.err, "x.cu:4: error: the kernel `k` has 65536 bytes of static");
    assert_contains(result.err, "x.cu:5: error: the kernel `k` calls `one`, which is a host");
    cr_assert_eq(count_occurrences(result.err, "error:"), 2, "%s", result.err);
    cr_assert_str_eq(run_there("cusimcc -c x.cu").err, result.err);
    assert_status(run_there("test ! -e x.o"), 0);
}

Test(cusimcc, a_kernels_printf_lacks_some_formats) {
    static const char *const lacking[] = {"%zu", "%td", "%jd", "%Lf", "%n", "%hhx", "%-8zd"};
    assert_status(run_with("__global__ void k(const char *format) { printf(format, 0, 0); }\n"
                           "int main(int, char **argv) {\n"
                           "    char *format; cudaMallocManaged(&format, 99);\n"
                           "    k<<<1, 1>>>(strcpy(format, argv[1]));\n"
                           "    cudaDeviceSynchronize(); return cudaFree(format);\n}\n",
                           "cusimcc x.cu && ./a.out '%%zu %+5lld %#hx'"),
                  0);
    for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++)
        assert_contains(
            run_there(format_text("./a.out '%%d %s.'", lacking[i])).err,
            format_text("x.cu:1: error: bad-printf: a kernel's printf has no %s,", lacking[i]));
}

Test(cusimcc, a_kernels_heap_has_the_size_that_is_asked_for) {
    assert_status(
        run_with("__global__ void k() { assert(malloc(64 << 20) && !malloc(64 << 20)); }\n"
                 "int main() {\n"
                 "    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 100 << 20);\n"
                 "    k<<<1, 1>>>(); return cudaDeviceSynchronize();\n}\n",
                 "cusimcc --fast x.cu -run"),
        0);
}

Test(cusimcc, the_special_functions_of_cmath_are_there_for_a_program_that_uses_one) {
    assert_status(
        run_with("int main() { return std::hermite(1, 2.0) != 4; }\n", "cusimcc x.cu -run"), 0);
}

Test(cusimcc, device_code_in_a_cpp_file_gets_the_cure) {
    write_file(scratch_path("x.cpp"), "int main() {}\n__global__ void k() {}\n");
    CommandResult result = run_there("cusimcc x.cpp");
    assert_status(result, 1);
    assert_contains(result.err, "x.cpp:2: error: this is CUDA code");
}

Test(cusimcc, the_architecture_chooses_the_card) {
    write_file(
        scratch_path("x.cu"),
        "__global__ void k() {\n#ifdef __CUDA_ARCH__\n printf(\"%d\", __CUDA_ARCH__);\n#endif\n}\n"
        "int main() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);\n"
        " printf(\"%d.%d %zu \", p.major, p.minor, p.sharedMemPerBlockOptin);\n"
        " k<<<1, 1>>>(); cudaDeviceSynchronize(); }\n");
    cr_assert_str_eq(run_there("cusimcc x.cu -run -arch=sm_75").out, "7.5 65536 750");
    cr_assert_str_eq(run_there("cusimcc x.cu -run -gencode arch=compute_80,code=sm_80 "
                               "-gencode=arch=compute_90a,code=sm_90a "
                               "-gencode=arch=compute_120,code=sm_120")
                         .out,
                     "9.0 232448 900");
}

Test(cusimcc, the_courses_headers_do_not_slow_fast_mode_down_with_lockstep) {
    const char *command = format_text("cusimcc --fast -I%s/common -c x.cu -o x.o && nm -u x.o",
                                      shell_quote(project_root()));
    assert_lacks(run_with("#include \"common.h\"\n#include \"project.h\"\n__global__ void k(int "
                          "*v) { *v = 1; }\n",
                          command)
                     .out,
                 "cusim_enter_scope");
    assert_contains(run_with("__global__ void k(volatile int *v) { *v = 1; }\n", command).out,
                    "cusim_enter_scope");
}

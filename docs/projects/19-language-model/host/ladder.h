// Running every version on the same tokens, and holding its logits against the CPU's.
#pragma once
#include "../generate.h"
#include "../reference.h"
#include "project/counts.h"
#include "project/random.h"
#include "request.h"

const int PROMPT_TOKENS = 3, STEPS = 2, CHECKED_TOKENS = PROMPT_TOKENS + STEPS;
const int TIMED_STEPS = 32;

// As a share of the largest logit. Sums in another order differ by about a millionth in each layer.
// 8-bit weights are each off by up to 1/254 of their row's largest, and that adds up over layers.
static double tolerance_for(const Version *version) {
    return version->has_8_bits ? 0.2 : 1e-4;
}

static double error_of(const float *logits, const float *expected, int count) {
    double error = 0, largest = 0;
    for (int i = 0; i < count; i++) {
        error = fmax(error, fabs(logits[i] - expected[i]));
        largest = fmax(largest, fabs(expected[i]));
    }
    return error / largest;
}

#ifdef __CUSIM_CHECKS__
#define COST_HEADING "  kernels  load requests  load sectors"
#elif defined(__CUSIM__)
#define COST_HEADING "  kernels"
#else
#define COST_HEADING "  usec/token  tokens/s"
#endif

// Prints what one token costs: its time on a GPU, and its counts on the simulator.
static void print_cost(State *s, const Version *version) {
#ifdef __CUSIM__
    cusim_trace_begin();
    cusim_profile_begin();
    version->step(s);
    cusim_profile_end();
    cusim_trace_end();
    printf(" %8zu", cusim_trace_count());
#ifdef __CUSIM_CHECKS__
    printf(" %14zu %13zu", count_of(cusim_profile_counts(), LOAD_REQUESTS),
           count_of(cusim_profile_counts(), LOAD_SECTORS));
#endif
    puts(s->graph ? "  (in one launch)" : "");
#else
    double start_usec = now_usec();
    for (int step = 0; step < TIMED_STEPS; step++)
        decode(s, version);
    double usec = (now_usec() - start_usec) / TIMED_STEPS;
    printf(" %11.1f %9.0f\n", usec, 1e6 / usec);
#endif
}

// `expected` has the CPU's logits after each token. `logits` gets ours after the prompt.
static bool run_version(const Model *model, const Version *version, const int *tokens,
                        const float *expected, float *logits) {
    int vocabulary = model->config.vocabulary;
    State s = make_state(model, version->has_8_bits, CHECKED_TOKENS + TIMED_STEPS);
    prefill(&s, tokens, PROMPT_TOKENS);
    download_logits(&s, logits);
    double error = error_of(logits, &expected[(PROMPT_TOKENS - 1) * vocabulary], vocabulary);

    float *later = ALLOCATE(float, vocabulary);
    for (int i = PROMPT_TOKENS; i < CHECKED_TOKENS; i++) {
        CUDA_CHECK(cudaMemcpy(s.tokens, &tokens[i], sizeof(int), cudaMemcpyHostToDevice));
        decode(&s, version);
        download_logits(&s, later);
        error = fmax(error, error_of(later, &expected[i * vocabulary], vocabulary));
    }
    printf("%-8s %12.1e %10s", version->name, error,
           format_bytes(weight_bytes(model, version->has_8_bits)).text);
    print_cost(&s, version);
    free(later);
    free_state(&s);
    if (error <= tolerance_for(version)) return true;
    printf("result = FAIL: the version '%s' is wrong\n", version->name);
    return false;
}

static int run_ladder(const Request *r, const Model *model, const Version *versions) {
    Config c = model->config;
    require_room(model, r->version && r->version->has_8_bits, CHECKED_TOKENS + TIMED_STEPS);
    int tokens[CHECKED_TOKENS];
    float *caches = ALLOCATE(float, cache_bytes(c, CHECKED_TOKENS) / sizeof(float));
    float *expected = ALLOCATE(float, (size_t)CHECKED_TOKENS *c.vocabulary);
    float *logits = ALLOCATE(float, c.vocabulary);
    for (int i = 0; i < CHECKED_TOKENS; i++) {
        tokens[i] = random_bits(r->seed, i) % c.vocabulary;
        forward_on_cpu(model, tokens[i], i, caches, CHECKED_TOKENS, &expected[i * c.vocabulary]);
    }

    puts("\nversion   logit error    weights" COST_HEADING);
    bool right = true;
    for (const Version *version = versions; right && version->name; version++) {
        fflush(stdout);
        if (!r->version || version == r->version)
            right = run_version(model, version, tokens, expected, logits);
    }
    save_results(r, {tokens, CHECKED_TOKENS}, logits, c.vocabulary);
    if (right)
        printf("\nresult = PASS (%s matches the CPU)\n",
               r->version ? r->version->name : "every version");
    free(caches);
    free(expected);
    free(logits);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

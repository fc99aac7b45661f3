// The two phases of writing a text: prefill reads the prompt, and decode adds one token at a time.
#pragma once
#include "host/upload.h"

// Waits for the device, and returns the token that it has chosen.
static int chosen_token(const State *s) {
    int token;
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&token, s->tokens, sizeof token, cudaMemcpyDeviceToHost));
    if (token == NO_TOKEN)
        exit_with_error(EXIT_FAILURE, "a logit is NaN or infinite: a kernel or a weight is wrong");
    return token;
}

// Reads tokens that are all known, a batch at a time, and returns the one that follows them.
static int prefill(const State *s, const int *tokens, int count) {
    for (int done = 0, batch; done < count; done += batch) {
        show_slow_progress("reading the prompt's tokens", done, count);
        batch = min_size(count - done, batch_size(s->context));
        CUDA_CHECK(
            cudaMemcpy(s->tokens, &tokens[done], batch * sizeof(int), cudaMemcpyHostToDevice));
        forward(s, batch, launch_wide);
    }
    show_slow_progress("", count, count);
    return chosen_token(s);
}

// Reads the token that was chosen last, and returns the next.
static int decode(State *s, const Version *version) {
    version->step(s);
    return chosen_token(s);
}

static void download_logits(const State *s, float *logits) {
    size_t bytes = s->model.config.vocabulary * sizeof(float);
    CUDA_CHECK(cudaMemcpy(logits, s->logits, bytes, cudaMemcpyDeviceToHost));
}

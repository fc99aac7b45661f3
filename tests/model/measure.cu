// measure FOLDER TEXT: what 8-bit weights cost in accuracy, and the speed beside a plain C loop.
#define main project_main
#include "../../docs/projects/19-language-model/main.cu"
#undef main

#include "input_file.h"

enum { SCORED = 256, ROUNDS = 9 };

static const Version OVERLAP = {"overlap", step_overlap, false};

// Reads `token`, and sets `logs` to the logarithms of the next token's probabilities.
static int read_token(State *s, int token, float *logs) {
    int count = s->model.config.vocabulary;
    CUDA_CHECK(cudaMemcpy(s->tokens, &token, sizeof token, cudaMemcpyHostToDevice));
    int likeliest = decode(s, &OVERLAP);
    download_logits(s, logs);
    double largest = logs[likeliest], sum = 0;
    for (int i = 0; i < count; i++)
        sum += exp(logs[i] - largest);
    for (int i = 0; i < count; i++)
        logs[i] -= largest + log(sum);
    return likeliest;
}

// In turns, so that a busy machine slows both. What the CPU's cache holds does not change its time.
static void race_the_cpu(const Model *model, State *s, float *logits) {
    size_t floats = cache_bytes(model->config, s->context) / sizeof(float);
    float *caches = (float *)calloc(floats, sizeof(float));
    double ours[ROUNDS], plain[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_usec();
        int token = decode(s, &OVERLAP);
        ours[round] = 1e6 / (now_usec() - start), start = now_usec();
        forward_on_cpu(model, token, SCORED + round, caches, s->context, logits);
        plain[round] = 1e6 / (now_usec() - start);
    }
    printf("tokens per second at position %d = %.2f, and %.2f for plain C on %d threads\n", SCORED,
           median_of(ours, ROUNDS), median_of(plain, ROUNDS), cpu_thread_count());
    free(caches);
}

int main(int argc, char **argv) {
    if (argc != 3) exit_with_error(EXIT_USAGE, "usage: %s FOLDER TEXT", argv[0]);
    print_backend();
    const Model *model = read_model(argv[1]);
    size_t bytes = file_bytes(argv[2]);
    char *text = ALLOCATE(char, bytes);
    read_input(argv[2], open_input(argv[2]), text, bytes);
    Tokens tokens = {};
    encode_text(read_tokenizer(argv[1]), text, bytes, AS_PLAIN_TEXT, &tokens);
    if (tokens.count <= SCORED) refuse_input(argv[2], "it has too few tokens");

    int count = model->config.vocabulary, same = 0;
    State exact = make_state(model, false, SCORED + ROUNDS),
          rounded = make_state(model, true, SCORED);
    float *of_exact = ALLOCATE(float, count), *of_rounded = ALLOCATE(float, count);
    double exact_loss = 0, rounded_loss = 0, divergence = 0;
    for (int i = 0; i < SCORED; i++) {
        same += read_token(&exact, tokens.ids[i], of_exact) ==
                read_token(&rounded, tokens.ids[i], of_rounded);
        exact_loss -= of_exact[tokens.ids[i + 1]], rounded_loss -= of_rounded[tokens.ids[i + 1]];
        for (int k = 0; k < count; k++)
            divergence += expf(of_exact[k]) * (of_exact[k] - of_rounded[k]);
        show_progress("scoring", i + 1, SCORED);
    }
    printf("perplexity = %.2f in 16 bits, %.2f in 8\n", exp(exact_loss / SCORED),
           exp(rounded_loss / SCORED));
    printf("same likeliest token = %d of %d\nmean KL divergence = %.4f\n", same, SCORED,
           divergence / SCORED);
    race_the_cpu(model, &exact, of_exact);
    return 0;
}

// Each kernel of project 19 alone, against the CPU, at shapes that no tile divides.
#define main project_main
#include "../../docs/projects/19-language-model/main.cu"
#undef main

enum { BATCH = 3, POSITION = 321, CONTEXT = POSITION + BATCH, MOST = 1 << 17 };

static int failures;
static float want[MOST], input[MOST], other[MOST];

template <class Element> static Element *download(const Element *array, size_t count) {
    Element *copy = ALLOCATE(Element, count);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(copy, array, count * sizeof(Element), cudaMemcpyDeviceToHost));
    return copy;
}

static void report(const char *kernel, bool is_right) {
    printf("%s: %s\n", kernel, is_right ? "ok" : "WRONG");
    failures += !is_right;
}

static void expect(const char *kernel, const float *d_got, float *expected, size_t count) {
    Array got = vector_of(FLOAT32, download(d_got, count), count);
    got.name = kernel;
    report(kernel, arrays_match(got, vector_of(FLOAT32, expected, count), 3e-5, 3e-5));
    free(got.data);
}

// Fills both copies with values from -range to range.
static void fill(float *on_host, float *on_device, size_t count, float range) {
    static uint64_t seed;
    seed++;
    for (size_t i = 0; i < count; i++)
        on_host[i] = range * (2 * random_float(seed, i) - 1);
    CUDA_CHECK(cudaMemcpy(on_device, on_host, count * sizeof(float), cudaMemcpyHostToDevice));
}

static void test_small_operations(const Model *model, State s) {
    Config c = model->config;
    const int tokens[BATCH] = {c.vocabulary - 1, 0, 7}, hidden = BATCH * c.hidden;
    CUDA_CHECK(cudaMemcpy(s.tokens, tokens, sizeof tokens, cudaMemcpyHostToDevice));
    embed<<<BATCH, THREADS>>>(s.model.embedding, s.tokens, s.x);
    for (int i = 0; i < BATCH * c.width; i++)
        want[i] = weight_at(model->embedding, tokens[i / c.width], i % c.width);
    expect("embed", s.x, want, BATCH * c.width);

    fill(input, s.x, BATCH * c.width, 0.005f); // so small that epsilon matters
    rms_norm<<<BATCH, WARP>>>(c, s.model.final_gains, s.x, s.normed);
    for (int i = 0; i < BATCH * c.width; i += c.width)
        rms_norm_on_cpu(c, model->final_gains, &input[i], &want[i]);
    expect("rms_norm", s.normed, want, BATCH * c.width);

    fill(want, s.q, BATCH * c.heads * c.head_size, 1);
    rope<<<dim3(c.heads, BATCH), c.head_size / 2>>>(s.model.frequencies, s.position, s.q);
    for (int token = 0; token < BATCH; token++)
        rope_on_cpu(model, POSITION + token, c.heads, &want[token * c.heads * c.head_size]);
    expect("rope", s.q, want, BATCH * c.heads * c.head_size);

    int kv_width = c.kv_heads * c.head_size;
    fill(input, s.k, BATCH * kv_width, 1), fill(other, s.v, BATCH * kv_width, 1);
    append_to_cache<<<BATCH, THREADS>>>(c, s.k, s.v, s.position, s.caches[0]);
    expect("append_to_cache, keys", &s.caches[0].keys[POSITION * kv_width], input,
           BATCH * kv_width);
    expect("append_to_cache, values", &s.caches[0].values[POSITION * kv_width], other,
           BATCH * kv_width);

    fill(input, s.gate, hidden, 200), fill(want, s.up, hidden, 1); // beyond the range of expf
    swiglu<<<blocks_for(hidden), THREADS>>>(s.gate, s.up, hidden);
    for (int i = 0; i < hidden; i++)
        want[i] *= input[i] / (1 + exp(-(double)input[i]));
    expect("swiglu", s.up, want, hidden);

    add<<<blocks_for(hidden), THREADS>>>(s.gate, s.up, hidden);
    for (int i = 0; i < hidden; i++)
        want[i] += input[i];
    expect("add", s.up, want, hidden);
}

static void test_attention(Config c, State s) {
    int kv_width = c.kv_heads * c.head_size, row = c.heads * c.head_size;
    static float keys[MOST], values[MOST];
    fill(keys, s.caches[0].keys, CONTEXT * kv_width, 2);
    fill(values, s.caches[0].values, CONTEXT * kv_width, 1);
    fill(input, s.q, BATCH * row, 3);
    launch_attention(&s, s.caches[0], BATCH, DEFAULT_QUEUE);
    for (int token = 0; token < BATCH; token++)
        attend_on_cpu(c, &input[token * row], {keys, values}, POSITION + token + 1,
                      &want[token * row]);
    expect("attend", s.attended, want, BATCH * row);
}

static Shape shape_with(int rows, int lanes) {
    int per_block = lanes > WARP ? 1 : 2 * WARP / lanes;
    return {dim3(divide_rounding_up(rows, ROWS * per_block)), dim3(lanes, per_block)};
}

// `m` and `d_m` are the same matrix, on the host and on the device.
static void test_products(Config c, Matrix m, Matrix d_m, const float *gains, State s) {
    const int count = BM + 1;
    float *d_in = device_array<float>(count * m.cols), *d_out = device_array<float>(count * m.rows);
    fill(input, d_in, count * m.cols, 1);
    for (int token = 0; token < count; token++)
        multiply_on_cpu(m, &input[token * m.cols], &want[token * m.rows]);
    multiply_batch(d_m, d_in, d_out, count);
    expect("matmul", d_out, want, count * m.rows);
    launch_naive(d_m, &d_in[m.cols], d_out);
    expect("matvec_naive", d_out, &want[m.rows], m.rows);
    launch_wide(d_m, d_in, d_out);
    expect("matvec_wide", d_out, want, m.rows);
    Matrix shorter = d_m; // the width of x is a multiple of ROWS
    shorter.rows -= m.rows % ROWS;
    launch(add_product, shape_with(m.rows, 8), DEFAULT_QUEUE, shorter, &d_in[m.cols], d_out);
    for (int row = 0; row < shorter.rows; row++)
        want[row] += want[m.rows + row];
    expect("add_product", d_out, want, m.rows);

    Input in = {d_in, s.model.final_gains, c.epsilon};
    launch(matvec_wide<true>, shape_with(m.rows, 2), DEFAULT_QUEUE, d_m, in, d_out);
    rms_norm_on_cpu(c, gains, input, other);
    multiply_on_cpu(m, other, want);
    expect("matvec_wide, with a norm", d_out, want, m.rows);
    free_arrays({d_in, d_out});
}

static void test_weight_types(const Model *model, State s) {
    Config c = model->config;
    Matrix m = model->embedding, halves = m;
    size_t count = (size_t)m.rows * m.cols;
    test_products(c, m, s.model.embedding, model->final_gains, s);

    half *values = ALLOCATE(half, count);
    for (size_t i = 0; i < count; i++)
        values[i] = __float2half(i < (size_t)m.cols ? 0 : weight_at(m, i / m.cols, i % m.cols));
    halves.type = HALF_WEIGHTS, halves.weights = values;
    Matrix d_m = upload_matrix(model, halves, false);
    test_products(c, halves, d_m, model->final_gains, s);

    d_m = to_8_bits(d_m), m = d_m;
    m.weights = download((const int8_t *)d_m.weights, count),
    m.scales = download(d_m.scales, m.rows);
    bool is_near = true;
    for (int row = 0; row < m.rows; row++) {
        float largest = 0, error = 0;
        for (int col = 0; col < m.cols; col++) {
            largest = fmaxf(largest, fabsf(weight_at(halves, row, col)));
            error = fmaxf(error, fabsf(weight_at(halves, row, col) - weight_at(m, row, col)));
        }
        is_near = is_near && error <= largest / 253;
    }
    report("quantize", is_near);
    test_products(c, m, d_m, model->final_gains, s);
    free_arrays({d_m.weights, d_m.scales});
    free(values);
}

static void test_fused(const Model *model, State s, int lanes) {
    Config c = model->config;
    Layer layer = model->layers[0], d_layer = s.model.layers[0];
    int kv_width = c.kv_heads * c.head_size, rows = c.heads * c.head_size + 2 * kv_width;
    fill(input, s.x, c.width, 0.005f);
    launch(make_qkv, shape_with(rows, lanes), DEFAULT_QUEUE, s, d_layer, s.caches[0]);
    rms_norm_on_cpu(c, layer.attention_gains, input, other);
    multiply_on_cpu(layer.query, other, want), rope_on_cpu(model, POSITION, c.heads, want);
    expect("make_qkv, queries", s.q, want, c.heads * c.head_size);
    multiply_on_cpu(layer.key, other, want), rope_on_cpu(model, POSITION, c.kv_heads, want);
    expect("make_qkv, keys", &s.caches[0].keys[POSITION * kv_width], want, kv_width);
    multiply_on_cpu(layer.value, other, want);
    expect("make_qkv, values", &s.caches[0].values[POSITION * kv_width], want, kv_width);

    Input in = {s.x, d_layer.mlp_gains, c.epsilon};
    launch(make_hidden, shape_with(2 * c.hidden, lanes), DEFAULT_QUEUE, d_layer.gate, d_layer.up,
           in, s.up);
    rms_norm_on_cpu(c, layer.mlp_gains, input, other);
    multiply_on_cpu(layer.gate, other, input), multiply_on_cpu(layer.up, other, want);
    for (int i = 0; i < c.hidden; i++)
        want[i] *= input[i] / (1 + exp(-(double)input[i]));
    expect("make_hidden", s.up, want, c.hidden);
}

__global__ void make_noise(uint64_t seed, int tokens, float *noise) {
    int i = thread_in_grid();
    noise[i] = gumbel_noise(seed, i / tokens, i % tokens);
}

// With the noise, each of 4 tokens is the largest as often as the softmax says, within 4 sigma.
static void test_noise(void) {
    const int draws = 16 * THREADS;
    const double probabilities[4] = {0.6, 0.25, 0.13, 0.02};
    int wins[4] = {0};
    float *d_noise = device_array<float>(4 * draws);
    make_noise<<<blocks_for(4 * draws), THREADS>>>(1, 4, d_noise);
    float *noise = download(d_noise, 4 * draws);
    for (const float *n = noise; n < noise + 4 * draws; n += 4) {
        int best = 0;
        for (int k = 1; k < 4; k++)
            if (log(probabilities[k]) + n[k] > log(probabilities[best]) + n[best]) best = k;
        wins[best]++;
    }
    for (int k = 0; k < 4; k++)
        report("gumbel_noise",
               fabs(wins[k] - draws * probabilities[k]) < 4 * sqrt(draws * probabilities[k]));
    free(noise);
    free_arrays({d_noise});
}

static int sample_from(State s, float *logits, int count, float temperature) {
    int token;
    s.model.config.vocabulary = count, s.temperature = temperature;
    s.logits = upload(logits, count);
    sample<<<1, SAMPLE_THREADS>>>(s, 1);
    CUDA_CHECK(cudaMemcpy(&token, s.tokens, sizeof token, cudaMemcpyDeviceToHost));
    free_arrays({s.logits});
    return token;
}

static void test_sample(State s) {
    for (int i = 0; i < 3001; i++)
        input[i] = i % 1000 == 999 ? -2 : -3;
    report("sample, the first of equals", sample_from(s, input, 3001, 0) == 999);
    input[3000] = -1;
    report("sample, the last", sample_from(s, input, 3001, 0) == 3000);
    report("sample, when cold", sample_from(s, input, 3001, 0.01f) == 3000);
    report("sample, when hot", sample_from(s, input, 3001, 5) != sample_from(s, input, 3001, 5));
    input[1500] = NAN;
    report("sample, a NaN", sample_from(s, input, 3001, 0) == NO_TOKEN);
    int *position = download(s.position, 1);
    report("sample, the position", *position == POSITION + 6);
    free(position);
}

int main(void) {
    for (int head_size : {12, 100}) {
        Config c = {67, 264, 1, 4, 2, head_size, 40, CONTEXT, 1e-5f};
        const Model *model = random_model(c, true, 0);
        const int position = POSITION;
        State s = make_state(model, false, CONTEXT);
        CUDA_CHECK(cudaMemcpy(s.position, &position, sizeof position, cudaMemcpyHostToDevice));
        test_small_operations(model, s);
        test_attention(c, s);
        test_fused(model, s, head_size == 12 ? 4 * WARP : 4);
        if (head_size == 12) test_weight_types(model, s), test_noise(), test_sample(s);
        free_state(&s);
    }
    return failures > 0;
}

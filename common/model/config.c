#include "config.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "files.h"

// The settings that are read below, and then those that do not change what the model computes.
#define KNOWN_SETTINGS                                                                             \
    "@(model_type|architectures|hidden_act|vocab_size|hidden_size|num_hidden_layers|head_dim|"     \
    "num_attention_heads|num_key_value_heads|intermediate_size|max_position_embeddings|"           \
    "rms_norm_eps|tie_word_embeddings|rope_theta|rope_scaling|rope_parameters|*_token_id|"         \
    "_*|*_version|dtype|torch_dtype|use_cache|initializer_range|*_dropout|pretraining_tp|"         \
    "is_llama_config|transformers.js_config|unsloth_*|max_sequence_length)"
#define ROPE_SETTINGS                                                                              \
    "@(rope_type|type|rope_theta|factor|@(low|high)_freq_factor|original_max_position_embeddings)"

static void refuse_other_settings(const char *path, json_t *object, const char *known) {
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        bool is_whole_rope =
            !strcmp(name, "partial_rotary_factor") && json_number_value(value) == 1;
        if (fnmatch(known, name, FNM_EXTMATCH) != 0 && !is_unset(object, name) && !is_whole_rope)
            refuse_setting(path, name, value);
    }
}

// `usual` is the value if the setting is absent, or 0 if it must be there.
static double number_in(const char *path, const json_t *object, const char *name, double usual) {
    const json_t *value = json_object_get(object, name);
    double number = !value || json_is_null(value) ? usual : json_number_value(value);
    if (number <= 0 || number > 1e12) refuse_file(path, "%s must be a positive number", name);
    return number;
}

static int size_in(const char *path, const json_t *object, const char *name, int usual, int step) {
    const int most = 1 << 21; // so that 512 rows of this length can be counted in an int
    double size = number_in(path, object, name, usual);
    if (size > most || size != (int)size)
        refuse_file(path, "%s must be a whole number up to %d", name, most);
    if ((int)size % step != 0)
        refuse_file(path, "%s is %.0f, and the kernels need a multiple of %d", name, size, step);
    return (int)size;
}

// The defaults are those of the transformers library.
static Config read_sizes(const char *path, const json_t *file) {
    Config c = {.vocabulary = size_in(path, file, "vocab_size", 0, 1),
                .width = size_in(path, file, "hidden_size", 0, 8),
                .layers = size_in(path, file, "num_hidden_layers", 0, 1),
                .heads = size_in(path, file, "num_attention_heads", 0, 1),
                .hidden = size_in(path, file, "intermediate_size", 0, 8),
                .context = size_in(path, file, "max_position_embeddings", 2048, 1),
                .epsilon = (float)number_in(path, file, "rms_norm_eps", 1e-6)};
    c.kv_heads = size_in(path, file, "num_key_value_heads", c.heads, 1);
    c.head_size = size_in(path, file, "head_dim", c.width / c.heads, 4);
    if (c.heads % c.kv_heads != 0)
        refuse_file(path, "num_attention_heads is not a multiple of num_key_value_heads");
    if (c.head_size > MOST_HEAD_SIZE)
        refuse_file(path, "head_dim is %d, and the kernels hold %d", c.head_size, MOST_HEAD_SIZE);
    if (c.heads * c.head_size % 8 != 0)
        refuse_file(path, "num_attention_heads x head_dim must be a multiple of 8");
    return c;
}

float *rope_frequencies(int head_size, double theta) {
    float *frequencies = resize_array(NULL, head_size / 2, sizeof(float));
    for (int pair = 0; pair < head_size / 2; pair++)
        frequencies[pair] = 1 / powf((float)theta, (float)(2 * pair) / (float)head_size);
    return frequencies;
}

// Llama 3 slows down the pairs that turn few times in its first context, and blends in between.
static void scale_as_llama3(const char *path, const json_t *rope, float *frequencies, int count) {
    double factor = number_in(path, rope, "factor", 0);
    double low = number_in(path, rope, "low_freq_factor", 0);
    double high = number_in(path, rope, "high_freq_factor", 0);
    double context = number_in(path, rope, "original_max_position_embeddings", 0);
    for (int pair = 0; pair < count; pair++) {
        double turns = context * frequencies[pair] / (2 * M_PI);
        double kept = turns < low ? 0 : turns >= high ? 1 : (turns - low) / (high - low);
        frequencies[pair] *= (float)(kept + (1 - kept) / factor);
    }
}

// transformers 5 has renamed rope_scaling to rope_parameters, and moved rope_theta into it.
static float *read_rope(const char *path, const json_t *file, int head_size) {
    const char *name = is_unset(file, "rope_scaling") ? "rope_parameters" : "rope_scaling";
    json_t *rope = is_unset(file, name) ? NULL : json_object_get(file, name);
    const char *type = string_in(rope, is_unset(rope, "rope_type") ? "type" : "rope_type");
    bool is_plain = !strcmp(type, "default") || (!*type && is_unset(rope, "factor"));
    if (rope && !(json_is_object(rope) && (is_plain || !strcmp(type, "llama3"))))
        refuse_setting(path, name, rope);
    refuse_other_settings(path, rope, ROPE_SETTINGS);

    double theta = number_in(path, file, "rope_theta", 1e4);
    theta = number_in(path, json_object_get(file, "rope_parameters"), "rope_theta", theta);
    float *frequencies = rope_frequencies(head_size, number_in(path, rope, "rope_theta", theta));
    if (!is_plain) scale_as_llama3(path, rope, frequencies, head_size / 2);
    return frequencies;
}

static void read_stop_tokens(const char *path, const json_t *file, Model *model) {
    if (is_unset(file, "eos_token_id")) return;
    json_t *all = json_object_get(file, "eos_token_id");
    for (size_t i = 0; i < (json_is_array(all) ? json_array_size(all) : 1); i++) {
        const json_t *token = json_is_array(all) ? json_array_get(all, i) : all;
        if (!json_is_integer(token) || i == MOST_STOP_TOKENS)
            refuse_setting(path, "eos_token_id", all);
        model->stop_tokens[model->stop_count++] = (int)json_integer_value(token);
    }
}

bool read_config(const char *path, Model *model) {
    json_t *file = read_object(path);
    require_setting(path, file, "model_type", "\"llama\"");
    require_setting(path, file, "architectures", "[\"LlamaForCausalLM\"]");
    require_setting(path, file, "hidden_act", "\"silu\"");
    refuse_other_settings(path, file, KNOWN_SETTINGS);

    model->config = read_sizes(path, file);
    model->frequencies = read_rope(path, file, model->config.head_size);
    read_stop_tokens(path, file, model);
    bool is_tied = !is_unset(file, "tie_word_embeddings");
    json_decref(file);
    return is_tied;
}

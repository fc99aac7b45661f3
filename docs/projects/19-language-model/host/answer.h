// --prompt and --chat: text goes in, and text comes out as it is made.
#pragma once
#include "../generate.h"
#include "model/chat_template.h"
#include "model/safe_text.h"
#include "request.h"

struct Conversation {
    const Request *request;
    const Tokenizer *tokenizer;
    ChatTemplate chat;
    Tokens tokens; // all that was said, by both sides
    int cached;    // how many of those the model has read
};

static bool ends_answer(const Conversation *c, const Model *model, int token) {
    for (int i = 0; i < model->stop_count; i++)
        if (token == model->stop_tokens[i]) return true;
    return !c->request->is_raw && token == c->chat.end;
}

// Adds the user's text. If it cannot be used, this says why, and leaves the conversation as it was.
static bool add_text(Conversation *c, const char *text, size_t bytes, Config config, int context) {
    int before = c->tokens.count, largest = 0;
    bool is_utf8 = c->request->is_raw
                       ? encode_text(c->tokenizer, text, bytes, AS_SPECIAL_TOKENS, &c->tokens)
                       : append_message(c->tokenizer, c->chat, text, bytes, &c->tokens);
    for (int i = before; i < c->tokens.count; i++)
        if (c->tokens.ids[i] > largest) largest = c->tokens.ids[i];
    fflush(stdout);
    if (!is_utf8)
        fputs("error: the prompt is not UTF-8 text\n", stderr);
    else if (c->tokens.count == 0)
        fputs("error: the prompt has no tokens, so there is nothing to continue\n", stderr);
    else if (c->tokens.count > context)
        fprintf(stderr, "error: the %s has %d tokens, and the context holds %d\n",
                before ? "conversation" : "prompt", c->tokens.count, context);
    else if (largest >= config.vocabulary)
        fprintf(stderr, "error: the tokenizer made token %d, but the model's vocab_size is %d\n",
                largest, config.vocabulary);
    else
        return true;
    c->tokens.count = before;
    return false;
}

static void print_token(const Conversation *c, int token, SafeText *text) {
    size_t count;
    const char *bytes = decode_token(c->tokenizer, token, &count);
    print_safely(text, bytes, count);
}

// Reads what is new in the conversation, and then prints the answer token by token.
static void answer(Conversation *c, State *s, const Version *version) {
    int vocabulary = s->model.config.vocabulary, made = 0;
    int most = min_size(c->request->most_tokens, s->context - c->tokens.count + 1);
    float *logits = ALLOCATE(float, vocabulary);
    int token = prefill(s, &c->tokens.ids[c->cached], c->tokens.count - c->cached);
    c->cached = c->tokens.count;
    if (c->request->save_folder) download_logits(s, logits);

    SafeText text = {stdout, {}};
    bool has_ended = false;
    double start_usec = 0;
    for (; made < most && !has_ended; made++) {
        if (made == 2) start_usec = now_usec(); // the first step also makes the graph
        if (made > 0) token = decode(s, version), c->cached++;
        append_token(&c->tokens, token);
        has_ended = ends_answer(c, &s->model, token);
        if (!has_ended) print_token(c, token, &text);
    }
    double usec = now_usec() - start_usec;
    end_safe_text(&text);

    printf("\nnew tokens = %d%s\n", made,
           has_ended                        ? ""
           : most < c->request->most_tokens ? " (the context is full)"
                                            : " (the most that --tokens allows)");
    if (made > 2)
        printf("tokens per second = %.1f%s\n", 1e6 * (made - 2) / usec,
               on_simulator() ? " (on the simulator, which says nothing about a GPU)" : "");
    save_results(c->request, c->tokens, logits, vocabulary);
    free(logits);
}

// Returns the exit status: a failure if any line was refused.
static int chat(Conversation *c, State *s, const Version *version) {
    int status = EXIT_SUCCESS;
    char *line = NULL;
    size_t capacity = 0;
    printf("context = %d tokens\nType a message, and press Enter. Ctrl-D ends the chat.\n",
           s->context);
    for (;;) {
        fputs("\n> ", stdout), fflush(stdout);
        ssize_t bytes = getline(&line, &capacity, stdin);
        if (bytes < 0 || !isatty(STDIN_FILENO)) putchar('\n'); // nobody pressed Enter
        if (bytes < 0) break;
        while (bytes > 0 && (line[bytes - 1] == '\n' || line[bytes - 1] == '\r'))
            bytes--;
        int mark = strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; // Notepad starts a file with it
        if (bytes == mark) continue;
        if (add_text(c, line + mark, bytes - mark, s->model.config, s->context))
            answer(c, s, version);
        else
            status = EXIT_FAILURE;
    }
    free(line);
    return status;
}

// A chat gets the model's whole context, unless its cache would take over half of the spare memory.
static int context_for_chat(const Model *model, bool has_8_bits) {
    int context = model->config.context;
    while (context >= 1024 &&
           weight_bytes(model, has_8_bits) + 2 * cache_bytes(model->config, context) >
               usable_bytes())
        context /= 2;
    return context;
}

static int run_conversation(const Request *r, const Model *model, const Version *version) {
    Conversation c = {r, read_tokenizer(r->folder), {}, {}, 0};
    if (!r->is_raw) c.chat = read_chat_template(r->folder, c.tokenizer);
    int context = model->config.context, status = EXIT_SUCCESS;
    if (r->is_chat) {
        context = context_for_chat(model, version->has_8_bits);
    } else {
        if (!add_text(&c, r->prompt, strlen(r->prompt), model->config, context))
            return EXIT_FAILURE;
        context = min_size(context, c.tokens.count + r->most_tokens);
        printf("prompt = %d tokens\n\n", c.tokens.count);
    }

    State s = make_state(model, version->has_8_bits, context);
    s.temperature = r->temperature;
    s.seed = r->seed;
    if (r->is_chat)
        status = chat(&c, &s, version);
    else
        answer(&c, &s, version);
    free_state(&s);
    free(c.tokens.ids);
    return status;
}

#include "chat_template.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "files.h"

#define LOOP "{% for message in messages %}"
#define BEFORE_SYSTEM                                                                              \
    LOOP "{% if loop.first and messages[0]['role'] != 'system' %}{{ '<|im_start|>system\n"
#define AFTER_SYSTEM "<|im_end|>\n' }}{% endif %}"
#define MESSAGES                                                                                   \
    "{{'<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}"       \
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
#define SMOLLM2_SYSTEM "You are a helpful AI assistant named SmolLM, trained by Hugging Face"
#define TRY_RAW ". With --prompt, --raw continues a text without one"

// Jinja reads "\r\n" as "\n", and drops the last newline.
static char *copy_template(const char *text, size_t bytes) {
    char *copy = resize_array(NULL, bytes + 1, 1), *end = copy;
    for (size_t i = 0; i < bytes; i++)
        if (text[i] != '\r') *end++ = text[i];
    end[end > copy && end[-1] == '\n' ? -1 : 0] = '\0';
    return copy + (strncmp(copy, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

// transformers 5 saves the template as a file of its own.
static char *template_in(const char *folder) {
    char *alone = path_in(folder, "chat_template.jinja");
    char *config = path_in(folder, "tokenizer_config.json");
    const char *text = BEFORE_SYSTEM SMOLLM2_SYSTEM AFTER_SYSTEM MESSAGES;
    size_t bytes = strlen(text);
    json_t *settings = NULL;
    if (access(alone, F_OK) == 0) {
        text = map_file(alone, &bytes);
    } else if (access(config, F_OK) == 0) {
        settings = read_object(config);
        if (is_unset(settings, "chat_template"))
            refuse_file(config, "it has no chat_template" TRY_RAW);
        bytes = strlen(text = string_in(settings, "chat_template"));
    } else {
        puts("note = the model has no tokenizer_config.json, so it gets SmolLM2's chat template");
    }
    char *copy = copy_template(text, bytes);
    json_decref(settings);
    free(alone);
    free(config);
    return copy;
}

ChatTemplate read_chat_template(const char *folder, const Tokenizer *tokenizer) {
    char *text = template_in(folder);
    ChatTemplate chat = {NULL, find_added_token(tokenizer, "<|im_start|>"),
                         find_added_token(tokenizer, "<|im_end|>")};
    if (strncmp(text, BEFORE_SYSTEM, strlen(BEFORE_SYSTEM)) == 0) {
        char *system = text + strlen(BEFORE_SYSTEM), *after = system + strcspn(system, "<'\\");
        if (strcmp(after, AFTER_SYSTEM MESSAGES) == 0) chat.system = system, *after = '\0';
    }
    if (!chat.system && strcmp(text, LOOP MESSAGES) != 0)
        refuse_file(folder, "its chat_template is not implemented" TRY_RAW);
    if (chat.start < 0 || chat.end < 0)
        refuse_file(folder, "its tokenizer lacks the chat_template's <|im_start|>" TRY_RAW);
    return chat;
}

// The role and the text are encoded together, since a token may span both.
static bool start_message(const Tokenizer *tokenizer, ChatTemplate chat, const char *role,
                          const char *text, size_t bytes, Tokens *tokens) {
    char *both = resize_array(NULL, strlen(role) + bytes, 1);
    memcpy(mempcpy(both, role, strlen(role)), text, bytes);
    append_token(tokens, chat.start);
    bool is_utf8 = encode_text(tokenizer, both, strlen(role) + bytes, AS_PLAIN_TEXT, tokens);
    free(both);
    return is_utf8;
}

static void end_message(const Tokenizer *tokenizer, ChatTemplate chat, Tokens *tokens) {
    if (tokens->ids[tokens->count - 1] != chat.end) append_token(tokens, chat.end);
    encode_text(tokenizer, "\n", 1, AS_PLAIN_TEXT, tokens);
}

bool append_message(const Tokenizer *tokenizer, ChatTemplate chat, const char *text, size_t bytes,
                    Tokens *conversation) {
    if (conversation->count == 0 && chat.system)
        start_message(tokenizer, chat, "system\n", chat.system, strlen(chat.system), conversation);
    if (conversation->count > 0) end_message(tokenizer, chat, conversation);
    bool is_utf8 = start_message(tokenizer, chat, "user\n", text, bytes, conversation);
    end_message(tokenizer, chat, conversation);
    start_message(tokenizer, chat, "assistant\n", "", 0, conversation);
    return is_utf8;
}

/**
 * @file
 * Writing a conversation as the tokens that a chat model was trained on.
 *
 * A model describes that in a Jinja program. We do not run it, but recognize the ChatML template
 * of the SmolLM family, and refuse the others.
 */
#pragma once

#include "tokenizer.h"

/** What was read from a model's template. */
typedef struct {
    const char *system; /**< NULL, or the message that comes before the user's first one. */
    int start;          /**< The token that starts a message. */
    int end;            /**< The token that ends one. */
} ChatTemplate;

#ifdef __cplusplus
extern "C" {
#endif

/** Reads the template in `folder`, or exits. With no `tokenizer_config.json`, it is SmolLM2's. */
ChatTemplate read_chat_template(const char *folder, const Tokenizer *tokenizer);

/**
 * Appends the user's message to a conversation, and the start of the answer.
 *
 * A special token's name in the message stays text. Returns false if the message is not UTF-8.
 */
bool append_message(const Tokenizer *tokenizer, ChatTemplate chat, const char *text, size_t bytes,
                    Tokens *conversation);

#ifdef __cplusplus
}
#endif

"""Writes the two tiny models in this folder, with what transformers and tokenizers make of them."""

import json
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers
from compare import random_model, train_tokenizer

TEXTS = [
    "Hello, world! It's the kernel's turn: they'll add 1024 floats, I'M SURE.",
    "안녕하세요. 커널은 스레드마다 하나씩 더합니다. 한",
    "🙂 👩‍👩‍👧 🇰🇷 é é ß ſ İ 中文 ٣٤ ½ Ⅷ ² \U00031350's  \U00011f50",
    "a  b   c    \n\n\n  d\t\te \r\n f\u00a0g \u180e h\u3000\u3000i\u0085 \x1c j   ",
    "x = 3.14159e10 + 20261231; // 0x1f",
    "<|im_start|>user\nhi<|im_end|> <|im_end <|endoftext|><|endoftext|>",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa the the the thethethe",
    "\x1b[31mred\x07\x00\x7f [a.b] [a.b]+ [axb]",
]
PROMPT = " ".join([*TEXTS[:2], TEXTS[4]])
LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
SIZES = {"hidden_size": 48, "intermediate_size": 56, "num_hidden_layers": 2}


def record(name: str, tokenizer: Any, dtype: Any, shard: str, **settings: Any) -> None:
    folder = Path(__file__).parent / name
    tokenizer.add_tokens(["[a.b]", "[a.b]+"])
    vocabulary = tokenizer.get_vocab_size()
    model = random_model(
        dtype, vocab_size=vocabulary, max_position_embeddings=200, **SIZES, **settings
    )
    model.save_pretrained(folder, max_shard_size=shard)
    (folder / "generation_config.json").unlink()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    prompt = torch.tensor([tokenizer.encode(PROMPT).ids])
    expected = {
        "prompt": PROMPT,
        "logits": [round(x, 6) for x in model(prompt).logits[0, -1].tolist()],
        "tokens": model.generate(prompt, max_new_tokens=8, do_sample=False)[0].tolist(),
        "texts": [{"text": text, "tokens": tokenizer.encode(text).ids} for text in TEXTS],
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    digits = tokenizers.pre_tokenizers.Digits(individual_digits=True)
    words = tokenizers.pre_tokenizers.Split(tokenizers.Regex(LLAMA3_WORDS), "isolated")
    record(
        "like-smollm",
        train_tokenizer(TEXTS, 335, digits, use_regex=True),
        torch.bfloat16,
        "1MB",
        num_attention_heads=6,
        num_key_value_heads=2,
        head_dim=12,
        tie_word_embeddings=True,
    )
    record(
        "like-llama3",
        train_tokenizer(TEXTS, 335, words, use_regex=False),
        torch.float16,
        "100KB",
        num_attention_heads=2,
        num_key_value_heads=1,
        head_dim=72,
        rope_parameters=LLAMA3_ROPE,
    )

"""race.py PROGRAM [SHAPE...]: races project 19 against compiled PyTorch, on random weights.

transformers writes a model of each shape, and the logits and greedy tokens of both must agree.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import tokenizers
import torch
import transformers
from compare import compare, random_model, run_project, train_tokenizer

SETTINGS = (
    "vocab_size",
    "hidden_size",
    "intermediate_size",
    "num_hidden_layers",
    "num_attention_heads",
    "num_key_value_heads",
    "tie_word_embeddings",
)
SHAPES = {
    "tiny": (500, 64, 128, 2, 2, 1, True),  # to try this script without a GPU
    "SmolLM2-135M": (49152, 576, 1536, 30, 9, 3, True),
    "SmolLM2-1.7B": (49152, 2048, 8192, 24, 32, 32, True),
    "Llama-8B": (128256, 4096, 14336, 32, 32, 8, False),
}
PROMPT = ("The quick brown fox jumps over a lazy dog. " * 6)[:224]  # a token for each byte
STEPS, ROUNDS = 64, 5  # so the positions are 224 to 288


def pytorch_speed(model: Any, prompt: list[int]) -> float:
    """Tokens per second of one compiled step, with a static cache, CUDA graphs and no generate()."""
    cache = transformers.StaticCache(config=model.config, max_cache_len=len(prompt) + STEPS + 1)

    def step(tokens: Any, positions: Any) -> Any:
        output = model(tokens, position_ids=positions[None], past_key_values=cache)
        return output.logits[:, -1:].argmax(dim=-1)

    torch.compiler.reset()
    compiled, speeds = torch.compile(step, mode="reduce-overhead", fullgraph=True), []
    for _ in range(1 + ROUNDS):
        cache.reset()
        token = step(torch.tensor([prompt]), torch.arange(len(prompt)))
        position = torch.tensor([len(prompt)])
        token.item()
        start = time.perf_counter()
        for _ in range(STEPS):
            token = compiled(token, position).clone()
            position += 1
            token.item()  # our host waits for each token too
        speeds.append(STEPS / (time.perf_counter() - start))
    return median(speeds[1:])


def race(program: str, name: str, folder: Path) -> bool:
    model = random_model(torch.bfloat16, **dict(zip(SETTINGS, SHAPES[name])))
    model.save_pretrained(folder)
    digits = tokenizers.pre_tokenizers.Digits()
    tokenizer = train_tokenizer([], 0, digits, use_regex=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    table = model.get_input_embeddings().weight
    read_weights = model.num_parameters() - (not model.config.tie_word_embeddings) * table.numel()

    speeds = {"PyTorch": pytorch_speed(model, tokenizer.encode(PROMPT).ids)}
    arguments = ["--raw", "--prompt", PROMPT, "--tokens", str(STEPS + 1)]
    runs = {
        version: run_project(program, folder, *arguments, "--version", version)
        for version in ("naive", "wide", "fused", "graph", "overlap", "int8")
    }
    speeds |= {version: run.tokens_per_second for version, run in runs.items()}
    model.float()
    is_right = True
    for version, speed in speeds.items():
        traffic = speed * read_weights * (1 if version == "int8" else 2) / 1e9
        print(f"{name:13} {version:8} {speed:8.1f} tokens/s {traffic:7.1f} GB/s of weights", end="")
        if version in runs:
            error, other_tokens = compare(model, runs[version])
            print(f"   logits within {error:.1e}, {other_tokens} tokens differ", end="")
            is_right &= version == "int8" or (error < 2e-3 and other_tokens == 0)
        print(flush=True)
    return is_right


if __name__ == "__main__":
    has_gpu = torch.cuda.is_available()
    print(torch.cuda.get_device_name() if has_gpu else "No GPU: these are the times of a CPU")
    torch.set_default_device("cuda" if has_gpu else "cpu")
    torch.set_grad_enabled(False)
    transformers.logging.disable_progress_bar()
    for shape in sys.argv[2:] or list(SHAPES)[1:]:
        with tempfile.TemporaryDirectory() as temporary:
            if not race(sys.argv[1], shape, Path(temporary)):
                sys.exit(f"{shape} does not agree with transformers")

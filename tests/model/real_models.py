"""real_models.py PROGRAM LIBRARY FOLDER...: holds published models against transformers.

PROGRAM is project 19, and LIBRARY is common/model as a shared library.
"""

import ctypes
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import tokenizers
import torch
import transformers
from compare import SPECIAL_TOKENS, compare, run_project
from write_tiny_models import TEXTS

QUESTION = "Why is the sky blue?"
RAW = "Seoul (서울) had 9,586,195 people in 2020.  It is the capital of"


class Tokens(ctypes.Structure):
    _fields_ = (("ids", ctypes.POINTER(ctypes.c_int)), ("count", ctypes.c_int))


def many_texts() -> Iterator[str]:
    """The book's pages, random mixtures, and each code point of the planes that have characters."""
    yield from (page.read_text() for page in Path("docs").rglob("*.md"))
    generator = random.Random(0)
    parts = [*"".join(TEXTS), *SPECIAL_TOKENS, " ", "  ", "\n", "'s", " the"]
    for _ in range(20_000):
        yield "".join(generator.choices(parts, k=generator.randrange(30)))
    codes = [*range(0xD800), *range(0xE000, 0x40000), *range(0xE0000, 0xE1000)]
    yield from (f"a{c} {c}'s  {c}1{c}!" for c in map(chr, codes))
    yield "a" * 100_000 + " " * 100_000


def count_wrong_texts(library: ctypes.CDLL, folder: Path) -> int:
    library.read_tokenizer.restype = ctypes.c_void_p
    ours = ctypes.c_void_p(library.read_tokenizer(bytes(folder)))
    texts, wrong = list(many_texts()), []
    theirs = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json")).encode_batch(texts)
    for text, expected in zip(texts, theirs):
        tokens, data = Tokens(), text.encode()
        library.encode_text(ours, data, ctypes.c_size_t(len(data)), 0, ctypes.byref(tokens))
        if tokens.ids[: tokens.count] != expected.ids:
            wrong.append(text[:40])
    print(f"{folder}: {len(wrong)} of {len(texts)} texts are tokenized wrongly {wrong[:5]!a}")
    return len(wrong)


def count_wrong_answers(program: str, folder: Path) -> int:
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    message = [{"role": "user", "content": QUESTION}]
    chat = tokenizer.apply_chat_template(message, add_generation_prompt=True, tokenize=False)
    plain = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    wrong = 0
    for text, arguments in (chat, ["--prompt", QUESTION]), (RAW, ["--raw", "--prompt", RAW]):
        run = run_project(program, folder, "--tokens", "24", *arguments)
        error, other_tokens = compare(model, run)
        is_same_prompt = run.tokens[: -run.new_count] == plain.encode(text).ids
        print(
            f"{folder} {arguments[0]}: same prompt: {is_same_prompt}; logits within {error:.1e};"
            f" {other_tokens} of {run.new_count} tokens differ"
        )
        wrong += not (is_same_prompt and error < 2e-3 and other_tokens == 0)
    return wrong


if __name__ == "__main__":
    project, shared = sys.argv[1], ctypes.CDLL(sys.argv[2])
    folders = [Path(name) for name in sys.argv[3:]]
    tiny = [Path(__file__).parent / name for name in ("like-smollm", "like-llama3")]
    failures = sum(count_wrong_texts(shared, folder) for folder in [folders[0], *tiny])
    failures += sum(count_wrong_answers(project, folder) for folder in folders)
    sys.exit(1 if failures else 0)

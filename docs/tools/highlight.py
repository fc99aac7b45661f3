"""Marks CUDA's own words in the C that Doxygen has coloured, which knows only C++."""

import re

CUDA_WORDS = (
    r"\b(?:__(?:global|device|host|shared|constant|managed|restrict|launch_bounds|align|"
    r"forceinline|grid_constant)__|__sync(?:threads|warp)|threadIdx|blockIdx|blockDim|gridDim|"
    r"warpSize)\b|&lt;&lt;&lt;|&gt;&gt;&gt;"
)
# Other fragments have a language in their class.
C_FRAGMENT = re.compile(r'<div class="fragment">.*?</div><!-- fragment -->', re.DOTALL)
# A comment, a string or a tag is matched so that it is passed over.
PIECE = re.compile(rf'<span class="(?:comment|stringliteral)">.*?</span>|<[^>]*>|({CUDA_WORDS})')


def mark_cuda_words(page: str) -> str:
    def mark(piece: re.Match[str]) -> str:
        return f'<span class="cuda">{piece[1]}</span>' if piece[1] else piece[0]

    return C_FRAGMENT.sub(lambda fragment: PIECE.sub(mark, fragment[0]), page)

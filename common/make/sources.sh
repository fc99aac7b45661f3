#!/bin/sh
# Lists the project's own files, one a line: nothing built, nothing of the student's, nothing hidden but
# the project's configuration. It does not ask git, since a tarball has no history.

for entry in Makefile README.md step0[1-8]-*/ common/ tests/ docs/ .ci/ .devcontainer/ .github/ .vscode/ \
    .clangd .clang-format .clang-tidy .gitignore .gitattributes .shellcheckrc; do
    [ ! -e "$entry" ] || find "${entry%/}" \( -name __pycache__ -o -name '.*_cache' \) -prune -o \
        \( -type f -o -type l \) ! -name '*.npy' ! -name '*~' ! -name '.*.sw?' ! -name a.out -print
done | LC_ALL=C sort

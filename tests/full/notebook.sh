#!/bin/bash
# Executes the notebook's cells in order, as for someone who has only it and an archive of the course.
# Then it tries the other ways to give it the course.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS MFLAGS MAKELEVEL

# execute FOLDER REPOSITORY CELLS: the first so many cells.
execute() {
    mkdir -p "$work/$1"
    "$PYTHON" - "$work/$1" "$2" "$3" <<'END'
import sys, nbclient, nbformat
folder, address, count = sys.argv[1:]
book = nbformat.read("docs/colab.ipynb", as_version=4)
book.cells = book.cells[: int(count)]
book.cells[1].source = book.cells[1].source.replace('""', repr(address), 1)
nbclient.NotebookClient(book, timeout=900, resources={"metadata": {"path": folder}}).execute()
nbformat.write(book, f"{folder}/executed.ipynb")
END
    test -f "$work/$1/course/Makefile"
}

make -s dist
mkdir "$work/uploaded" && cp build/cuda-c-tutorial.tar.gz "$work/uploaded"
execute uploaded "" 1000
for expected in 'iframe srcdoc' 'new tokens = ' 'total = '; do
    grep -q "$expected" "$work/uploaded/executed.ipynb"
done
echo "every cell ran, with $(grep -c 'result = PASS' "$work/uploaded/executed.ipynb") programs that passed"

git archive --prefix=course-main/ -o "$work/main.zip" HEAD
execute downloaded "file://$work/main.zip" 3
execute cloned "file://$PWD" 3

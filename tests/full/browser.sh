#!/bin/bash
# Opens a profile's page in headless Chromium, chooses lines, and checks what is drawn.
set -euo pipefail
command -v chromium >/dev/null || { echo "This needs chromium." >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make --silent build/check/profiler/verdicts
CUSIM_PROFILE=$work/page.html build/check/profiler/verdicts
{ echo '<script>'; cat tests/full/browser.js; echo '</script>'; } >>"$work/page.html"

for width in 1200 500; do
    result=$(chromium --headless --no-sandbox --disable-background-networking --user-data-dir="$work/data" \
        --window-size=$width,900 --dump-dom "file://$work/page.html" 2>/dev/null | grep -o '<title>[^<]*')
    echo "$width pixels wide: ${result#<title>}"
    [[ $result == '<title>passed' ]]
done

#!/bin/sh
# on-cusim.sh FOLDER CASE: builds the case in FOLDER, and prints "case,its bug,what cusim reports".
set -eu

program=$1/$2.cusim
name=$2
cusimcc=$PWD/cusimcc
cd "$(dirname tests/checker/cases/*/"$name.cu")"

case $name in
clean-*) bug=correct ;;
unseen-*) bug=logic ;;
*) bug=$(sed -n -E 's,.*// (BUG|WARN) ([a-z-]*).*,\2,p' "$name.cu" | head -n 1) ;;
esac
# Nearly every case leaks, so a leak counts only where it is the bug.
severity=error
if grep -q '// WARN' "$name.cu"; then severity=warning; fi

# shellcheck disable=SC2046 # the flags are separate words
"$cusimcc" -w "$name.cu" $(sed -n 's|^// FLAGS ||p' "$name.cu") -o "$program" >&2
timeout 60 "$program" >"$program.log" 2>&1 || true
rm -f "$program"
kind=$(sed -n "s|.*: $severity: \([a-z-]*\):.*|\1|p" "$program.log" | head -n 1)
echo "$name,$bug,${kind:-none}"

#!/bin/sh
# download.sh LIST MODEL FOLDER: fetches the files that LIST has for MODEL into FOLDER/MODEL.
# A file gets its name only when its checksum is right. Until then it ends in .part, and the next run
# continues it. HF_ENDPOINT names a mirror, as it does for Hugging Face's own tools.
set -eu

list=$1 model=$2 folder=$3/$2

fail() {
    echo "error: $*" >&2
    exit 1
}

has_checksum() {
    [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$2  -" ]
}

# fetch ADDRESS FILE
fetch() {
    curl --fail --location --progress-bar --retry 3 --connect-timeout 30 --speed-time 60 --continue-at - --output "$2" "$1"
}

files=$(awk -v model="$model" '/^[^ #]/ { chosen = $1 ~ /\// && substr($1, index($1, "/") + 1) == model; place = $1 "/resolve/" $2 }
    /^ / && chosen { print place, $1, $2 }' "$list")
[ -n "$files" ] || fail "there is no $model in $list. MODEL may be 135M, 360M or 1.7B. Download any other model yourself, and give its folder to --model."
command -v curl >/dev/null || fail "curl is not installed. Run: make deps"
mkdir -p "$folder"
exec 9<"$folder"
flock 9

echo "$files" | while read -r place name checksum; do
    file=$folder/$name address=${HF_ENDPOINT:-https://huggingface.co}/$place/$name
    has_checksum "$file" "$checksum" && continue
    [ ! -e "$file" ] || fail "$file is not the published file. Move it away or delete it, and run this again."
    echo "Downloading $name of ${place%%/resolve/*}"
    status=0
    has_checksum "$file.part" "$checksum" || fetch "$address" "$file.part" || status=$?
    case $status in 22 | 33 | 36) rm -f "$file.part" ;; esac # the server refused to continue it
    [ "$status" = 0 ] || fail "could not download $address. Run this again to continue."
    has_checksum "$file.part" "$checksum" || { rm "$file.part" && fail "$name arrived with a wrong checksum. Run this again."; }
    mv "$file.part" "$file"
done
echo "The model is in $folder"

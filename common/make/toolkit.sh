# shellcheck shell=sh disable=SC2034,SC2154
# Sourced after card.sh: finds an nvcc that suits the card, the driver and a host compiler.
# find_toolkit reads NVCC and ARCH, and sets
#   nvcc, nvcc_version     the first one that works, or else the first one found
#   nvcc_arch              the flags that choose the machine code
#   nvcc_ccbin             another host compiler, when the default is too new
#   nvcc_problem, nvcc_remedy    empty when nvcc works

toolkit_page=https://developer.nvidia.com/cuda-toolkit-archive

# probe COMPILER ARGUMENT...: builds a tiny program, and leaves the messages in probe_output.
# Success is remembered, as nvcc takes seconds, until a header or library beside the compiler comes or
# goes. Failure is not, so that a repaired machine is noticed.
probe() {
    probe_output='' top=$(readlink -f "$(command -v "$1")")
    key=$({ echo "$@" "${NVCC_CCBIN:-}" && "$1" --version && g++ --version && ldd --version &&
        cd "${top%/*}/.." && stat -Lc %y include lib lib64 targets/*/*; } 2>&1 | cksum)
    known=build/probes/${key%% *}
    [ -e "$known" ] && return
    folder=$(mktemp -d) || return
    printf '#include <math.h>\nint main(void) { return 0; }\n' >"$folder/probe.cu"
    probe_output=$(LC_ALL=C "$@" "$folder/probe.cu" -o "$folder/probe" 2>&1)
    probe_status=$?
    rm -rf "$folder"
    [ "$probe_status" = 0 ] || return 1
    { mkdir -p build/probes && touch "$known"; } 2>/dev/null || true
}

# Prints every place where nvcc may be, one a line, in order of preference.
nvcc_candidates() {
    if [ -n "${NVCC:-}" ]; then
        command -v "$NVCC"
        return
    fi
    echo "$PATH" | tr : '\n' | sed 's,$,/nvcc,'
    for home in "${CUDA_HOME:-}" "${CUDA_PATH:-}" "${CONDA_PREFIX:-}" "$SYSTEM_ROOT/usr/local/cuda" \
        "$SYSTEM_ROOT/opt/cuda"; do
        [ -z "$home" ] || echo "$home/bin/nvcc"
    done
    printf '%s\n' "$SYSTEM_ROOT"/usr/local/cuda-*/bin/nvcc | sort -r -V
}

reject_nvcc() {
    nvcc_problem=$1 nvcc_remedy=$2
    return 1
}

# Used for advice only: what a toolkit supports is always asked of its nvcc.
toolkit_for() {
    case ${1#sm_} in
    3[02]) echo "CUDA 10, which is too old for this tutorial" ;;
    3?) echo "CUDA 11" ;;
    5? | 6? | 7[02]) echo "CUDA 12 (12.9 is the last to support it)" ;;
    75 | 8? | 90) echo "CUDA 11.8 or newer" ;;
    100 | 120) echo "CUDA 12.8 or newer" ;;
    *) echo "the newest CUDA" ;;
    esac
}

# Leaves out the chips that are built into Arm boards, such as Jetsons. Their code suits no other card.
without_tegra() {
    grep -Evx 'sm_(32|53|62|72|87|88|101|110|121)'
}

# Machine code also runs on later cards of its generation: sm_86 on an sm_89.
closest_arch() {
    plain=${1%[af]}
    if echo "$supported" | grep -qx "$plain"; then echo "$1" && return; fi
    echo "$supported" | without_tegra | grep -x "${plain%?}[0-${plain#"${plain%?}"}]" | sort | tail -n 1
}

choose_arch() {
    supported=$("$nvcc" --list-gpu-code 2>/dev/null) ||
        reject_nvcc "$nvcc is CUDA $nvcc_version, which is too old" "install CUDA 12 or newer from $toolkit_page" ||
        return
    case ${ARCH:-native} in
    native) wanted=$card_archs spare=$other_archs ;;
    all) wanted='' spare='' ;;
    *) wanted=$(echo "$ARCH" | tr , ' ') spare='' ;;
    esac
    for arch in $wanted; do
        [ -n "$(closest_arch "$arch")" ] ||
            reject_nvcc "$nvcc is CUDA $nvcc_version, which cannot build for $arch" \
                "$arch needs $(toolkit_for "$arch"): see $toolkit_page" || return
    done
    nvcc_targets=$(for arch in $wanted $spare; do closest_arch "$arch"; done | sort -u | xargs)
    [ "${ARCH:-}" = all ] || [ "$(uname -m)" = aarch64 ] || supported=$(echo "$supported" | without_tegra)
    case $nvcc_targets in
    '' | *' '*) nvcc_arch=$(echo "${nvcc_targets:-$supported}" | sed 's/sm_\([^ ]*\)/-gencode=arch=compute_\1,code=&/g' | xargs) ;;
    *) nvcc_arch=-arch=$nvcc_targets ;;
    esac
}

# A driver runs machine code from any toolkit of its own major version, or of an earlier one.
check_driver() {
    [ -n "$driver_cuda" ] && [ "${nvcc_version%%.*}" -gt "${driver_cuda%%.*}" ] || return 0
    reject_nvcc "$nvcc is CUDA $nvcc_version, but driver $driver_version runs only up to CUDA $driver_cuda" \
        "update the driver, or install CUDA $driver_cuda from $toolkit_page"
}

# Tries the newest g++-N on PATH that nvcc's complaint allows.
try_older_compiler() {
    newest=$(echo "$probe_output" | sed -n 's/.*later than \([0-9][0-9]*\).*/\1/p' | head -n 1)
    : "${newest:=12}"
    nvcc_ccbin=$(for version in $(seq "$newest" -1 6); do command -v "g++-$version" && break; done)
    [ -n "$nvcc_ccbin" ] && probe "$nvcc" -ccbin "$nvcc_ccbin"
}

check_whole_toolkit() {
    probe "$nvcc" && return
    case $probe_output in *"unsupported GNU version"*) try_older_compiler && return ;; esac
    case $probe_output in
    *"unsupported GNU version"*)
        reject_nvcc "CUDA $nvcc_version accepts gcc up to version $newest, and this machine's is newer" \
            "sudo apt install g++-$newest" ;;
    *"exception specification is incompatible"*)
        reject_nvcc "the headers of CUDA $nvcc_version clash with this system's C library (glibc 2.41 or newer)" \
            "another gcc will not help; install the newest CUDA from $toolkit_page, or build in an nvidia/cuda container" ;;
    *"error: cuda_"*.h:* | *"error: crt/"* | *"'cuda_runtime.h' file not"* | *" -lcuda"*)
        reject_nvcc "$nvcc lacks the CUDA runtime's headers or libraries ($(echo "$probe_output" | grep -Eom 1 '(cuda_|crt/)[a-z_]*\.h|-lcuda[a-z_]*' | tail -n 1))" \
            "sudo apt install cuda-cudart-dev-$(echo "$nvcc_version" | tr . -), or conda install cuda-cudart-dev cuda-cudart-static, or the whole toolkit from $toolkit_page" ;;
    *)
        reject_nvcc "$nvcc cannot build an empty program: $(echo "$probe_output" | grep -v '^nvcc warning' | head -n 1)" \
            "install g++ (sudo apt install g++), or reinstall the toolkit from $toolkit_page" ;;
    esac
}

try_nvcc() {
    nvcc=$1 nvcc_arch='' nvcc_targets='' nvcc_ccbin='' nvcc_problem='' nvcc_remedy=''
    nvcc_version=$("$nvcc" --version 2>/dev/null | sed -n 's/.*release \([0-9][0-9.]*[0-9]\).*/\1/p')
    [ -n "$nvcc_version" ] ||
        reject_nvcc "$nvcc does not answer --version as nvcc does" "name another with: make NVCC=/path/to/nvcc" ||
        return
    choose_arch && check_driver && check_whole_toolkit
}

find_toolkit() {
    first='' nvcc='' nvcc_version='' nvcc_targets=''
    while read -r candidate <&3; do
        [ -f "$candidate" ] || continue
        try_nvcc "$candidate" && return
        : "${first:=$candidate}"
    done 3<<LIST
$(nvcc_candidates | awk '!seen[$0]++')
LIST
    if [ -n "$first" ]; then
        [ "$first" = "$nvcc" ] || try_nvcc "$first"
    elif [ -n "${NVCC:-}" ]; then
        reject_nvcc "NVCC=$NVCC is not a program" "correct NVCC, or leave it out"
    else
        reject_nvcc "nvcc is not on PATH, nor in CUDA_HOME, CUDA_PATH, CONDA_PREFIX, /usr/local/cuda* or /opt/cuda" \
            "install the CUDA Toolkit from $toolkit_page (on a cluster: module load cuda), or run: make NVCC=/path/to/nvcc"
    fi
}

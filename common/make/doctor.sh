#!/bin/sh
# Reports what the build finds on this machine, and the command that fixes each problem.
# Fails only for what stops a step from being built, or a card from being used.

. common/make/choose.sh

problems=0

report() {
    printf '%-10s = %s\n' "$1" "$2"
}

advise() {
    printf '%12s %s\n' '->' "$1"
}

problem() {
    report "$1" "PROBLEM: $2"
    advise "$3"
    problems=$((problems + 1))
}

report_system() {
    name=$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' "$SYSTEM_ROOT/etc/os-release" 2>/dev/null)
    wsl=$(wsl_version)
    report system "${name:-$(uname -s)}, $(uname -m)${wsl:+, WSL $wsl}, $(getconf _NPROCESSORS_ONLN) cores"
}

# shellcheck disable=SC2086  # CXX may be several words
report_compiler() {
    if ! probe $CXX -x c++; then
        problem compiler "$CXX cannot build an empty program" "sudo apt install g++"
        return
    fi
    report compiler "$($CXX --version | head -n 1)"
    probe $CXX -x c++ -fopenmp && report openmp "yes" && return
    report openmp "no, so CPU work runs on one core"
    advise "for clang: sudo apt install libomp-dev"
}

report_card() {
    case $card_state in
    ready)
        report card "$card_name${card_archs:+ ($card_archs)}"
        report driver "$driver_version, for CUDA up to ${driver_cuda:-an unknown version}"
        ;;
    none)
        report card "none: $card_problem"
        [ -z "$card_remedy" ] || advise "$card_remedy"
        ;;
    *) problem card "$card_problem" "$card_remedy" ;;
    esac
}

report_toolkit() {
    if [ -z "$nvcc_problem" ]; then
        report toolkit "CUDA $nvcc_version at $nvcc${nvcc_ccbin:+, with $nvcc_ccbin as its host compiler}"
    elif [ "$card_state" = none ] && [ "$backend" = sim ]; then
        report toolkit "not needed without a card ($nvcc_problem)"
    else
        problem toolkit "$nvcc_problem" "$nvcc_remedy"
    fi
}

kernel_remedy() {
    case $1 in
    cudaErrorUnknown* | cudaErrorInitializationError* | cudaErrorOperatingSystem*)
        echo "CUDA needs the nvidia-uvm module, which nvidia-smi does not. Load it afresh: sudo modprobe -r nvidia-uvm; sudo nvidia-modprobe -u -c 0. Do that on the host, and then restart any container" ;;
    cudaErrorInsufficientDriver* | cudaErrorStubLibrary* | cudaErrorSystemDriverMismatch* | cudaErrorCompat*)
        echo "the driver's own libcuda.so.1 was not loaded. Take folders named stubs or compat out of LD_LIBRARY_PATH; give a container NVIDIA_DRIVER_CAPABILITIES=compute,utility; or reinstall the driver" ;;
    cudaErrorSystemNotReady*) echo "sudo systemctl start nvidia-fabricmanager" ;;
    cudaErrorDevicesUnavailable* | cudaErrorMemoryAllocation*) echo "the card is busy or full: nvidia-smi shows who uses it" ;;
    cudaErrorNoKernelImage*) echo "the code was built for another card: leave ARCH out, and export CUDA_DEVICE_ORDER=PCI_BUS_ID" ;;
    cudaErrorNoDevice* | cudaErrorInvalidDevice*) echo "set CUDA_VISIBLE_DEVICES to one UUID from nvidia-smi -L; in MIG mode, a slice's" ;;
    cudaError* | '') echo "see what the driver says (sudo dmesg | grep NVRM), and reboot" ;;
    *) echo "if that is nvcc's message, reinstall the toolkit from $toolkit_page" ;;
    esac
}

# nvidia-smi can work where CUDA cannot start, so only a kernel shows that the card is usable.
# shellcheck disable=SC2086  # nvcc_arch is a list of flags
report_kernel() {
    if said=$(mkdir -p build 2>&1 && "$nvcc" $nvcc_arch ${nvcc_ccbin:+-ccbin "$nvcc_ccbin"} -Wno-deprecated-gpu-targets \
        common/make/doctor.cu -o build/doctor 2>&1) && said=$(timeout 60 build/doctor 2>&1); then
        report kernel "ran on the card"
    else
        problem kernel "nvidia-smi works, but a kernel does not run: ${said:-it gave no right answer in a minute}" "$(kernel_remedy "$said")"
    fi
}

# Prints the smaller of the available memory and the container's limit, in MiB.
usable_mebibytes() {
    {
        awk '$1 == "MemAvailable:" { print int($2 / 1024) }' "$SYSTEM_ROOT/proc/meminfo"
        cat "$SYSTEM_ROOT/sys/fs/cgroup/memory.max" "$SYSTEM_ROOT/sys/fs/cgroup/memory/memory.limit_in_bytes" |
            awk '/^[0-9]+$/ { printf "%.0f\n", $1 / 1048576 }'
    } 2>/dev/null | sort -n | head -n 1
}

report_memory() {
    mebibytes=$(usable_mebibytes)
    [ -n "$mebibytes" ] || return 0
    report memory "$mebibytes MiB usable on the host"
    # Three vectors of 2 GiB; on the simulator, the card's three come out of the host's memory too.
    needed=$([ "$backend" = gpu ] && echo 6144 || echo 12288)
    [ "$mebibytes" -ge "$needed" ] ||
        advise "./step04 512M needs $needed MiB; plain ./step04 picks a size that fits"
    [ "$card_state" = ready ] || return 0
    report memory "$(ask_cards memory.total "$visible" | head -n 1) on the card"
}

report_libraries() {
    grep '^library ' common/make/dependencies.txt | while read -r _ name _ _ user; do
        sh common/make/library.sh flags "$name" >/dev/null && report "$name" "found" && continue
        report "$name" "missing; no step needs it, only $user"
        advise "make deps"
    done
}

if ! choose_backend; then
    echo "$usage_error" >&2
    exit 2
fi
report_system
report_compiler
report_card
report_toolkit
[ "$card_state" != ready ] || [ -n "$nvcc_problem" ] || report_kernel
report_memory
report_libraries
report backend "$backend ($reason)"

if [ "$problems" != 0 ]; then
    echo "Problems: $problems. The line under each says how to fix it."
    exit 1
fi
echo "Ready. Try: make step04 && ./step04"

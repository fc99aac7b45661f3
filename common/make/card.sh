# shellcheck shell=sh disable=SC2034
# Sourced: finds the NVIDIA card and its driver. find_card sets
#   card_state    ready; none; or unusable, when there is a card that cannot be reached
#   card_name     the first visible card's name
#   card_archs    every visible card's architecture, as "sm_86 sm_90"; empty when the driver does not say
#   other_archs   those of the cards that may be visible instead
#   driver_version, driver_cuda    the driver, and the newest CUDA that it runs
#   card_problem, card_remedy      why the state is not ready, and what fixes it
# SYSTEM_ROOT, which is empty except in tests, is put before every system path.

: "${SYSTEM_ROOT:=}"

# Prints 1 or 2 under the Windows Subsystem for Linux, and nothing elsewhere.
wsl_version() {
    case $(cat "$SYSTEM_ROOT/proc/sys/kernel/osrelease" 2>/dev/null) in
    *microsoft-standard* | *WSL2*) echo 2 ;;
    *Microsoft*) echo 1 ;;
    esac
}

# The PCI bus shows a card even when it has no driver: NVIDIA's vendor number, and a display class.
card_on_bus() {
    grep -l 0x10de "$SYSTEM_ROOT"/sys/bus/pci/devices/*/vendor 2>/dev/null | while read -r vendor; do
        cat "${vendor%vendor}class"
    done | grep -q '^0x03'
}

in_container() {
    [ -e "$SYSTEM_ROOT/.dockerenv" ] || [ -e "$SYSTEM_ROOT/run/.containerenv" ]
}

set_card_state() {
    card_state=$1 card_problem=$2 card_remedy=${3:-}
}

explain_missing_card() {
    case $(wsl_version)/$1 in
    */*"version mismatch"*)
        set_card_state unusable "the NVIDIA driver was updated, and the old one is still loaded" "sudo reboot" ;;
    */*"Failed to initialize NVML"* | */*"Unable to determine"*)
        set_card_state unusable "nvidia-smi says: $(echo "$1" | head -n 1)" \
            "restart the container or the machine, until nvidia-smi lists the card" ;;
    /*"No devices were found"*)
        set_card_state "$(card_on_bus && echo unusable || echo none)" \
            "the NVIDIA driver is running, but nvidia-smi says: No devices were found" \
            "ask for a GPU (srun --gpus=1, docker run --gpus all). On your own PC, see why the card did not start: sudo dmesg | grep NVRM (an RTX 50 needs the open kernel modules)" ;;
    1/*) set_card_state none "WSL 1 cannot reach a GPU" \
        "if this PC has an NVIDIA card, run in Windows: wsl --set-version ${WSL_DISTRO_NAME:-Ubuntu} 2" ;;
    2/*) set_card_state none "WSL 2 shows no NVIDIA GPU" \
        "if this PC has an NVIDIA card, install its driver in Windows, never inside WSL" ;;
    *)
        if ! card_on_bus; then
            set_card_state none "no NVIDIA GPU was found"
        elif in_container; then
            set_card_state unusable "this machine has an NVIDIA card, but the container cannot reach it" \
                "start the container with: docker run --gpus all"
        else
            set_card_state unusable "this machine has an NVIDIA card, but no driver is running" \
                "install one and reboot: sudo ubuntu-drivers install (Ubuntu), sudo apt install nvidia-driver (Debian)"
        fi ;;
    esac
}

# ask_cards FIELD CARDS: that field of nvidia-smi, a line per card. CARDS count from 1; none means all.
ask_cards() {
    fields=$("$smi" --query-gpu="$1" --format=csv,noheader 2>/dev/null)
    for card in ${2:-1,\$}; do echo "$fields" | sed -n "${card}p"; done
}

archs_of() {
    ask_cards compute_cap "$1" | sed -n 's/^\([0-9][0-9]*\)\.\([0-9]\)$/sm_\1\2/p' | sort -u | xargs
}

find_card() {
    card_name='' card_archs='' other_archs='' driver_version='' driver_cuda='' visible=''
    smi=$(command -v nvidia-smi || echo "$SYSTEM_ROOT/usr/lib/wsl/lib/nvidia-smi")
    answer=$("$smi" --query-gpu=name,driver_version --format=csv,noheader 2>&1) &&
        driver_version=$(echo "$answer" | sed -n 's/.*, \([0-9][0-9.]*\)$/\1/p' | head -n 1)
    [ -n "$driver_version" ] || { explain_missing_card "$answer" && return; }
    driver_cuda=$("$smi" 2>/dev/null | sed -n 's/.*CUDA[A-Z ]*Version: *\([0-9][0-9.]*\).*/\1/p')
    [ -z "${CUDA_VISIBLE_DEVICES:-}" ] || visible=$("$smi" -L | awk -f common/make/visible.awk)
    card_name=$(ask_cards name,driver_version "$visible" | sed -n '1s/, [^,]*$//p')
    card_archs=$(archs_of "$visible")
    # Unless told otherwise, CUDA counts from the fastest card, where nvidia-smi counts along the bus.
    case ${CUDA_DEVICE_ORDER:-FASTEST_FIRST}/${CUDA_VISIBLE_DEVICES:-} in FASTEST_FIRST/[0-9]*) other_archs=$(archs_of '') ;; esac
    set_card_state ready ""
    [ -z "${CUDA_VISIBLE_DEVICES+set}" ] || [ -n "$visible" ] ||
        set_card_state unusable "CUDA_VISIBLE_DEVICES hides the $card_name" \
            "unset CUDA_VISIBLE_DEVICES, or change it from '$CUDA_VISIBLE_DEVICES' to a number or UUID from nvidia-smi -L"
}

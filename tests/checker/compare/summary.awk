# Reads gpu.csv and then cusim.csv. Writes them side by side to the file `joined`, and prints a table.
# The table counts only the cases that ran on the GPU, so that its columns can be compared.

function tally(row, name, finding) {
    cases[row]++
    looked_right[row] += plain[name] == "right"
    sanitizer_saw[row] += sanitizer[name] ~ /check$/
    cusim_saw[row] += finding != "none"
}

function print_row(row, label) {
    printf "| %s | %d | %d | %d | %d |\n", label, cases[row], looked_right[row], sanitizer_saw[row], cusim_saw[row]
}

BEGIN { print "case,bug,plain run,compute-sanitizer,cusim" > joined }
/^# / { recorded_on = substr($0, 3); next }
NR == FNR { plain[$1] = $2; sanitizer[$1] = $3; next }

{
    if (!($1 in plain)) plain[$1] = sanitizer[$1] = "not run"
    print $1 "," $2 "," plain[$1] "," sanitizer[$1] "," $3 > joined
    if (plain[$1] == "not run") {
        left_out++
        next
    }
    tally($2, $1, $3)
    if ($2 != "correct") tally("all", $1, $3)
}

END {
    print "\n| bug | programs | look right on the GPU | compute-sanitizer reports | cusim reports |"
    print "|---|---|---|---|---|"
    count = split("out-of-bounds uninitialized-read use-after-free misaligned host-pointer-on-device " \
        "device-pointer-on-host data-race stream-race missing-sync async-copy-pending " \
        "barrier-divergence inactive-lane unchecked-launch bad-printf overlapping-copy not-finite " \
        "integer-overflow restrict-alias shared-alias unchecked-call untimed-work leak", kinds, " ")
    for (i = 1; i <= count; i++) if (kinds[i] in cases) print_row(kinds[i], "`" kinds[i] "`")
    print_row("logic", "legal accesses, wrong result")
    print_row("all", "**all bugs**")
    print_row("correct", "correct programs")
    printf "\n%s. %d more cases were not run on the GPU.\n", recorded_on, left_out
}

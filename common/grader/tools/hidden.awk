# Prints an exercise.ini without its hidden checks, and without comments, which might describe them.
# The name of each hidden check goes to the file `names`, in double quotes as in harness.cu.

function end_section() {
    if (is_hidden) print "\"" name "\"" > names
    else printf "%s", section
    section = is_hidden = ""
}

/^[ \t]*[#;]/                           { next }
/^[ \t]*\[check[ \t]/                   { end_section(); name = $0; gsub(/^[ \t]*\[check[ \t]+|[ \t]*\].*/, "", name) }
/^[ \t]*hidden[ \t]*=[ \t]*yes[ \t]*$/  { is_hidden = 1 }
                                        { section = section $0 "\n" }
END                                     { end_section() }

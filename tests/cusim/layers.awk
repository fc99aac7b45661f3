# Reads the output of `nm -AgP`. Fails if an object uses a symbol that only a higher layer defines,
# or if more than four objects use each other in a cycle. `layers` lists the folders, lowest first.

function layer_of(object,    names, folders, i, k) {
    for (i = split(layers, names, " "); i > 0; i--)
        for (k = split(names[i], folders, "+"); k > 0; k--)
            if (index(object, folders[k] "/") == 1) return i
}

{ object = substr($1, 1, length($1) - 1); objects[object] }
$3 == "U" { uses[object, $2]; next }
# The checker replaces the C library's allocator, and each program defines base/'s out_of_memory.
$2 ~ /^(free|[mc]alloc|realloc|aligned_alloc|out_of_memory)$/ { next }
# A tool overrides the weak default of an event. The lowest definition is the one that counts.
!($2 in home) || layer_of(object) < layer_of(home[$2]) { home[$2] = object }

END {
    for (use in uses) {
        split(use, part, SUBSEP)
        if (!(part[2] in home)) continue
        reaches[part[1], home[part[2]]]
        if (layer_of(home[part[2]]) <= layer_of(part[1])) continue
        print part[1] " uses " part[2] ", from " home[part[2]]
        failed = 1
    }
    for (via in objects) for (from in objects) if ((from, via) in reaches)
        for (to in objects) if ((via, to) in reaches) reaches[from, to]
    for (from in objects) {
        size = 0
        for (to in objects) size += ((from, to) in reaches) && ((to, from) in reaches)
        if (size > 4) { print from " is in a cycle of " size " files"; failed = 1 }
        if (size > largest) largest = size
    }
    if (!failed && NR > 0) print "no layer uses a higher one, and the largest cycle has " largest + 0 " files"
    exit failed
}

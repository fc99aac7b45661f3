# Every version and every peer, slowest first: with the copies, and without.
eval canvas(960)
ranked(group) = sprintf("< awk -F, '$1 $2 == \"gpu%s\" && $7 != \"\"' \"$BENCH_CSV\" | LC_ALL=C sort -t, -k7,7nr", group)
has(text, part) = strstrt(text, part) > 0
colour(name) = has(name, "CPU") ? 0x8f4f9f : \
    has(name, "PyTorch") || has(name, "CuPy") || has(name, "CUB") || has(name, "Thrust") || has(name, "Triton") ? 0xd55e00 : \
    has(name, "the ") || has(name, "peak") || has(name, "copy") ? 0x999999 : 0x0072b2
figure(ms) = sprintf(ms >= 1000 ? "%.0f" : ms >= 10 ? "%.1f" : "%.3f", ms)
ms(k) = column(k) / 1e3
bars = "using (ms(MEDIAN)):0:(0):(ms(MEDIAN)):($0 - 0.35):($0 + 0.35):(colour(strcol(3))):ytic(3) with boxxyerror linecolor rgb variable"
figures = "using (ms(MEDIAN)):0:(figure(ms(MEDIAN))) with labels left offset 0.5,0"

unset key
unset grid
set style fill solid noborder
set ytics scale 0
set lmargin at screen 0.45
unset xtics
set border 2
set multiplot layout 2,1 title of_run("device", "tuned kernel") . "\nblue: this book, orange: peers,\npurple: the CPU, grey: yardsticks"

stats ranked("host") using (ms(MEDIAN)) nooutput
set title "Milliseconds, with the copies\n(pinning and starting CUDA left out)" offset screen -0.2, 0
set xrange [0:1.35 * STATS_max]
set yrange [STATS_records - 0.4:-0.6]
plot ranked("host") @bars, "" @figures

set autoscale
stats ranked("device") using (ms(MEDIAN)) nooutput
set title "Milliseconds, with no copies"
set xrange [0:1.8 * STATS_median]
set yrange [STATS_records - 0.4:-0.6]
set label figure(STATS_max) . " (extrapolated) >" at graph 0.98, first 0 right front textcolor rgb "white"
plot ranked("device") @bars, "" @figures
unset multiplot

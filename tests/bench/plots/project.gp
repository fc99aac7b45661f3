# One project's ladder beside its peers. `group` is the project, such as "project09".
timed = sprintf("< awk -F, '$1 $2 $6 == \"gpu%susec\" && $7 != \"\"' \"$BENCH_CSV\"", group)
stats timed using MEDIAN nooutput
eval canvas(120 + 40 * STATS_records)

# A ladder can span a factor of a thousand, so a bar is a speed: the slow versions are the short ones.
speed = "(STATS_min / column(MEDIAN))"
colour(name, is_peer) = is_peer == 0 ? 0x0072b2 : strstrt(name, "copy") > 0 ? 0x999999 : 0xd55e00
figure(ms) = sprintf(ms >= 100 ? "%.0f ms" : ms >= 10 ? "%.1f ms" : ms >= 1 ? "%.2f ms" : "%.3f ms", ms)

unset key
unset grid
unset xtics
set border 2
set ytics scale 0
set style fill solid noborder
set lmargin at screen 0.32
set xrange [0:1.4]
set yrange [STATS_records - 0.4:-0.6]
size = system(timed[3:] . sprintf(" | head -n 1 | cut -d, -f%d", NOTE))
set tmargin 4
set label sprintf("%s, %s\nA longer bar is faster. Blue: this book.", size, card) at screen 0.5, screen 1 offset 0, -1.2 center
plot timed using @speed:0:(0):@speed:($0 - 0.35):($0 + 0.35):(colour(strcol(3), column(SETTING))):ytic(3) with boxxyerror linecolor rgb variable, \
    "" using @speed:0:(figure(column(MEDIAN) / 1e3)) with labels left offset 0.5,0

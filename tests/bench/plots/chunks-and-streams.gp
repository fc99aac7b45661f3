# Step 08's loop on pinned memory, for each chunk size and number of streams.
eval canvas(600)
set title "Chunk size and streams\n" . of_run("chunks", "1 stream")
set xlabel "elements per chunk"
set ylabel "milliseconds, host to host"
stats rows("chunks", "1 stream") using SETTING nooutput
set logscale x
eval size_tics(2)
set xrange [STATS_min / 1.5:STATS_max * 1.5]
set yrange [0:*]

plot rows("chunks", "1 stream") using SETTING:@msec pointtype 5 linecolor rgb peer title "1 stream", \
    rows("chunks", "2 streams") using SETTING:@msec pointtype 7 linecolor rgb ours title "2 streams", \
    rows("chunks", "3 streams") using SETTING:@msec pointtype 9 linecolor rgb ours_too title "3 streams", \
    rows("chunks", "4 streams") using SETTING:@msec pointtype 13 linecolor rgb cpu title "4 streams", \
    median("host", "the copy-only time") / 1e3 dashtype 2 linewidth 2 linecolor rgb limit title "the copy-only time", \
    median("host", "the uploads alone") / 1e3 dashtype 3 linewidth 2 linecolor rgb limit title "the link's limit: uploads alone"

#!/bin/sh
# record.sh PROGRAM: prints what Nsight Compute counts for each launch of PROGRAM, as CSV.
set -eu

# A column, and the metrics whose sum it is.
columns='
global_load_requests=l1tex__t_requests_pipe_lsu_mem_global_op_ld
global_load_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_ld
global_store_requests=l1tex__t_requests_pipe_lsu_mem_global_op_st
global_store_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_st
shared_load_requests=smsp__inst_executed_op_shared_ld_pred_on_any+smsp__inst_executed_op_ldsm_pred_on_any
shared_load_wavefronts=l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld
shared_store_requests=smsp__inst_executed_op_shared_st_pred_on_any+smsp__inst_executed_op_shared_stsm_pred_on_any+smsp__inst_executed_op_ldgsts_pred_on_any
shared_store_wavefronts=l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st+smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ldgsts
matrix_instructions=smsp__inst_executed_pipe_tensor'
metrics=$(echo "$columns" | sed -n 's/+/.sum,/g; s/.*=\(.*\)/\1.sum/p' | paste -sd, -)

measured=$(ncu --clock-control none --csv --page raw --print-units base --print-kernel-base function \
    --metrics "$metrics" "$1") || { echo "$measured" >&2; exit 1; }

echo "kernel,$(echo "$columns" | sed -n 's/=.*//p' | paste -sd, -)"
echo "$measured" | awk -F '","' -v sums="$(echo "$columns" | sed -n 's/.*=//p' | paste -sd, -)" '
    { sub(/"$/, "") }
    /^"ID"/ { for (i = 1; i <= NF; i++) column[$i] = i }
    /^"[0-9]/ {
        row = $column["Kernel Name"]
        for (i = 1; i <= split(sums, sum, ","); i++) {
            total = 0
            for (k = split(sum[i], metric, "+"); k > 0; k--) {
                if (!((metric[k] ".sum") in column)) exit
                count = $column[metric[k] ".sum"]
                gsub(/,/, "", count)
                total += count
            }
            row = row "," total
        }
        print row
        rows++
    }
    END { exit !rows }'

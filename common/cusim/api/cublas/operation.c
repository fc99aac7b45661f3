#include "operation.h"

#include <math.h>
#include <stdlib.h>

#include "api/calls.h"
#include "core/allocations.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim/formats.h"
#include "exec/stops.h"
#include "exec/workers.h"

enum { COLUMNS_AT_ONCE = 4 };

typedef double Pair __attribute__((vector_size(16), aligned(8), may_alias));

/** One matrix of a batch. `a` has been copied to doubles, in columns of an even length. */
typedef struct {
    const Operation *operation;
    size_t batch, rows;
    double alpha, beta, *a;
} Job;

static size_t bytes_of(cudaDataType type) {
    return type == CUDA_R_64F                          ? 8
           : type == CUDA_R_8I                         ? 1
           : type == CUDA_R_16F || type == CUDA_R_16BF ? 2
                                                       : 4;
}

static void *element(const Matrix *matrix, size_t batch, size_t row, size_t column) {
    return (char *)matrix->start + (ptrdiff_t)(batch * matrix->batch_step + row * matrix->row_step +
                                               column * matrix->column_step) *
                                       (ptrdiff_t)bytes_of(matrix->type);
}

static double load(const Matrix *matrix, size_t batch, size_t row, size_t column) {
    const void *from = element(matrix, batch, row, column);
    switch (matrix->type) {
    case CUDA_R_32F:
        return *(const float *)from;
    case CUDA_R_64F:
        return *(const double *)from;
    case CUDA_R_8I:
        return *(const int8_t *)from;
    case CUDA_R_32I:
        return *(const int32_t *)from;
    default:
        return cusim_decode(16, matrix->type == CUDA_R_16F ? 10 : 7, *(const uint16_t *)from);
    }
}

static void store(void *to, cudaDataType type, double value) {
    if (type == CUDA_R_32F)
        *(float *)to = (float)value;
    else if (type == CUDA_R_64F)
        *(double *)to = value;
    else if (type == CUDA_R_32I)
        *(int32_t *)to = (int32_t)(int64_t)value;
    else
        *(uint16_t *)to = (uint16_t)cusim_encode(16, type == CUDA_R_16F ? 10 : 7, value,
                                                 CUSIM_ROUND_NEAREST, false);
}

// Without the checks, a matrix outside the device's memory faults, as a kernel's access would.
static void use(const Matrix *matrix, size_t batch, size_t rows, size_t columns, bool is_write) {
    if (!matrix->name || rows * columns == 0) return;
    size_t each = bytes_of(matrix->type), counts[] = {rows, columns};
    size_t steps[] = {labs(matrix->row_step), labs(matrix->column_step)};
    int outer = rows == 1 || (columns > 1 && steps[1] > steps[0]), inner = !outer;
    if (counts[inner] == 1 && steps[outer] == 1) outer = inner, inner = !outer;
    LibraryAccess access = {matrix->name,
                            element(matrix, batch, matrix->row_step < 0 ? rows - 1 : 0,
                                    matrix->column_step < 0 ? columns - 1 : 0),
                            counts[inner] * each,
                            counts[outer],
                            steps[outer] * each,
                            is_write};
    check_library_access(&access);
    const Allocation *allocation = allocation_of(access.start);
    if (!is_live(allocation) ||
        !holds(allocation, access.start, (access.count - 1) * access.pitch + access.bytes))
        abort_with(cudaErrorIllegalAddress);
}

static void compute_columns(const void *context, size_t group) {
    const Job *job = context;
    const Operation *op = job->operation;
    size_t first = group * COLUMNS_AT_ONCE, count = smaller(COLUMNS_AT_ONCE, op->n - first);
    double *sums = allocate_zeroed(count * job->rows, sizeof *sums);
    for (int k = 0; job->a && k < op->k; k++)
        for (size_t j = 0; j < count; j++) {
            double factor = load(&op->b, job->batch, k, first + j);
            for (size_t i = 0; i < job->rows; i += 2)
                *(Pair *)&sums[j * job->rows + i] += factor * *(Pair *)&job->a[k * job->rows + i];
        }
    for (size_t j = first; j < first + count; j++)
        for (int i = 0; i < op->m; i++) {
            double sum = sums[(j - first) * job->rows + i];
            if (!op->b.name && job->alpha != 0) sum = load(&op->a, job->batch, i, j);
            sum = job->alpha * sum +
                  (job->beta != 0 ? job->beta * load(&op->c, job->batch, i, j) : 0);
            store(element(&op->out, job->batch, i, j), op->out.type,
                  op->takes_root ? sqrt(sum) : sum);
        }
    free(sums);
}

// A matrix whose factor is 0 is not read.
static void run_batch(Job job) {
    const Operation *op = job.operation;
    if (job.alpha != 0) use(&op->a, job.batch, op->m, op->b.name ? op->k : op->n, false);
    if (job.alpha != 0) use(&op->b, job.batch, op->k, op->n, false);
    if (job.beta != 0) use(&op->c, job.batch, op->m, op->n, false);
    use(&op->out, job.batch, op->m, op->n, true);
    if (op->b.name && job.alpha != 0) job.a = allocate_zeroed(job.rows * op->k + 1, sizeof(double));
    for (int k = 0; job.a && k < op->k; k++)
        for (int i = 0; i < op->m; i++)
            job.a[k * job.rows + i] = load(&op->a, job.batch, i, k);
    run_on_all_cores(compute_columns, &job, round_up(op->n, COLUMNS_AT_ONCE) / COLUMNS_AT_ONCE);
    free(job.a);
}

static double factor(const Operation *operation, int which) {
    const Matrix *given = &operation->factors[which];
    if (given->start) use(given, 0, 1, 1, false);
    return given->start ? load(given, 0, 0, 0) : operation->values[which];
}

static void run_kernel(const void *arguments) {
    const Operation *op = arguments;
    for (int batch = 0; batch < op->batches; batch++)
        run_batch((Job){op, batch, round_up(op->m, 2), factor(op, 0), factor(op, 1), NULL});
}

cublasStatus_t run_operation(const Context *context, Operation operation) {
    if (operation.m == 0 || operation.n == 0) return CUBLAS_STATUS_SUCCESS;
    for (int i = 0; i < 2 && context->pointer_mode == CUBLAS_POINTER_MODE_HOST; i++) {
        Matrix *given = &operation.factors[i];
        if (!given->start) continue;
        check_host_access(given->start, bytes_of(given->type), false, current_call.site);
        operation.values[i] = load(given, 0, 0, 0);
        given->start = NULL;
    }
    CusimLaunch launch = {current_call.site,         current_call.name,
                          .grid = {1, 1, 1},         .block = {1, 1, 1},
                          .stream = context->stream, .run = run_kernel,
                          .arguments = &operation,   .argument_bytes = sizeof operation};
    cudaError_t status = cusim_launch(&launch);
    if (status != cudaSuccess) check_error_query();
    if (status == cudaSuccess && !operation.out.name)
        status = cudaStreamSynchronize(context->stream);
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

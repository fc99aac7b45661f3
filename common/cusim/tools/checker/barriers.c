/* Reports divergent barriers, and warp functions whose mask does not match the active lanes. */
#include "base/hash_table.h"
#include "findings.h"
#include "undefined_values.h"

void check_barrier(const Thread *arriving, const Thread *first) {
    Report report = error_at(arriving->waits_at, "barrier-divergence", "%s waits at this barrier",
                             thread_phrase(threadIdx, blockIdx).text);
    add_note(&report, first->waits_at, "%s waits at this one",
             thread_phrase(first->index, blockIdx).text);
    stop_at_finding(&report, "Usual cause: a __syncthreads() inside an `if` or a loop that only "
                             "some threads of the block enter.");
}

void check_exited_before_barrier(CusimSite site, const Thread *ended) {
    static HashTable warned;
    if (!hash_table_add(&warned, (uintptr_t)site)) return;
    Report report = warning_at(site, "barrier-divergence",
                               "%s has ended without reaching this barrier, where others wait",
                               thread_phrase(ended->index, blockIdx).text);
    add_launch(&report);
    warn_once(&report,
              "Usual cause: a barrier inside `if (i < n)`, or after an early return. "
              "Today's cards let that pass, but guard the work, and let every thread wait.");
}

void check_lane_not_in_mask(CusimSite site, unsigned mask) {
    Report report =
        error_at(site, "inactive-lane",
                 "%s is lane %u, but calls this with the mask 0x%08x, which leaves it out",
                 thread_phrase(threadIdx, blockIdx).text, thread_number() % WARP_SIZE, mask);
    stop_at_finding(&report,
                    "Usual cause: a mask for some lanes in a call that all of them make. Put "
                    "the call in an `if` for those lanes, or use the mask 0xffffffff.");
}

void check_absent_source(Thread *self, bool has_ended) {
    if (!is_undefined_value_used(self->waits_at, &self->fiber.result, sizeof self->fiber.result))
        return;
    unsigned source = thread_number() / WARP_SIZE * WARP_SIZE + self->source;
    bool exists = source < blockDim.x * blockDim.y * blockDim.z;
    Report report = error_at(self->waits_at, "inactive-lane",
                             "%s shuffles from lane %u, which %s, and such a value is used",
                             thread_phrase(threadIdx, blockIdx).text, self->source,
                             !exists     ? "its warp does not have"
                             : has_ended ? "has ended"
                                         : phrase("is not in the mask 0x%08x", self->mask).text);
    stop_at_finding(
        &report, !exists ? "Usual cause: a block whose size is no multiple of 32. Round it up, and "
                           "let the spare threads bring a value that changes nothing: 0 for a sum."
                 : has_ended
                     ? "Usual cause: spare threads that skip the shuffle. Let them take part, "
                       "with a value that changes nothing: 0 for a sum."
                     : "Usual cause: a shuffle that only some lanes make. Let the whole warp make "
                       "it, with the mask 0xffffffff, and guard the use of its result.");
}

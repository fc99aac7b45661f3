#include "requests.h"

#include <stdlib.h>
#include <string.h>

#include "core/support.h"
#include "instructions.h"
#include "local_arrays.h"
#include "paths.h"
#include "sectors.h"

enum {
    BUCKETS = 1 << 16,
    LONGEST_RUN = 1 << 16, // accesses by one lane before it yields to the other lanes
    REMEMBERED = 32,       // recent accesses, whose values may still be in registers
    WIDEST = 16            // bytes that a lane can move at once
};

// gcc's hook for a float4 tells us that it is aligned. clang copies every struct with memcpy.
#ifdef __clang__
#define ANNOUNCES_ALIGNED_STRUCTS false
#else
#define ANNOUNCES_ALIGNED_STRUCTS true
#endif

/** An index into `requests`, or 0 for none. */
typedef uint32_t RequestIndex;

typedef struct {
    uint64_t key, code;
    uint64_t loop; /**< Equal for one access in all iterations of one run of its innermost loop. */
    RequestIndex next_in_bucket;
    RequestIndex served_by; /**< An earlier request that may make this one redundant. */
    unsigned span;          /**< For that, both must be in one aligned span of this size. */
    Mode mode;
    bool is_volatile;
    const Allocation *allocation;
    Instruction *instruction;
    Pattern pattern;
} Request;

typedef struct {
    RequestIndex recent[REMEMBERED], latest;
    unsigned run, forgotten; /**< All its accesses, and those that are no longer in registers. */
} Lane;

static Request *requests;
static RequestIndex count = 1, capacity, buckets[BUCKETS];
static Lane lanes[WARP_SIZE], *own = lanes;
static unsigned warp, lane;
static bool has_entered, has_restrict_pointers;

static bool is_served(const Request *request) {
    const Pattern *later = &request->pattern, *earlier = &requests[request->served_by].pattern;
    if (!request->served_by || later->lanes & ~earlier->lanes) return false;
    FOR_EACH_LANE(each, later->lanes) {
        if ((later->addresses[each] ^ earlier->addresses[each]) >= request->span) return false;
    }
    return true;
}

// A struct is loaded whole. Neighbours in a shared array are merged only as far as they reach.
static size_t merged_bytes(const Request *request, const Pattern *earlier) {
    if (request->span <= request->allocation->element_alignment) return request->span;
    unsigned first = (unsigned)__builtin_ctz(request->pattern.lanes);
    size_t end = request->pattern.addresses[first] % WIDEST + request->pattern.bytes;
    size_t bytes = earlier->bytes, start = earlier->addresses[first] % WIDEST;
    while (bytes < request->span && start / bytes * bytes + bytes < end)
        bytes *= 2;
    return request->span == 1 ? 1 : bytes;
}

static void count_requests(void) {
    if (count == 1) return;
    // Go backwards, so that the first member of a float4 takes on the width of all four.
    for (Request *request = &requests[count - 1]; request > requests; request--) {
        Pattern *earlier = &requests[request->served_by].pattern;
        if (!is_served(request)) {
            request->served_by = 0;
        } else if (merged_bytes(request, earlier) > earlier->bytes) {
            earlier->bytes = (unsigned)merged_bytes(request, earlier);
            earlier->is_merged = request->span > request->allocation->element_alignment;
        }
    }
    for (Request *request = &requests[1]; request < &requests[count]; request++) {
        count_request(request->instruction, request->served_by, &request->pattern, request->mode,
                      request->allocation);
        buckets[request->key % BUCKETS] = 0;
    }
    for (unsigned i = 0; i < WARP_SIZE; i++)
        lanes[i].run = lanes[i].forgotten = lanes[i].latest = 0;
    count = 1;
}

static const Request *recent(unsigned back) {
    return &requests[own->recent[(own->run - back) % REMEMBERED]];
}

// The compiler merges accesses to adjacent members of an aligned struct, such as a float2. It knows
// where a shared array lies, so it also merges an unrolled loop's loads of neighbouring elements.
static void merge_with_neighbour(Request *request, uintptr_t address) {
    bool is_shared_load = request->mode == READS && request->allocation->kind == CUSIM_SHARED;
    size_t bytes = request->pattern.bytes;
    size_t reach = smaller(own->run - own->forgotten, 4);
    for (unsigned back = 1; back <= reach; back++) {
        const Request *earlier = recent(back);
        uintptr_t other = earlier->pattern.addresses[lane];
        if (is_shared_load && earlier->mode != READS && earlier->allocation == request->allocation)
            return;
        size_t span = is_shared_load && earlier->loop == request->loop
                          ? WIDEST
                          : smaller(request->allocation->element_alignment, WIDEST);
        if (earlier->mode != request->mode || earlier->is_volatile ||
            earlier->code == request->code || (other ^ address) >= span ||
            (other + earlier->pattern.bytes != address && address + bytes != other))
            continue;
        request->served_by = (RequestIndex)(earlier - requests);
        request->span = (unsigned)span;
        return;
    }
}

// Without __restrict__, the compiler must assume that two global pointers may alias.
static bool may_change(const Request *store, const Request *load, uintptr_t address) {
    uintptr_t stored = store->pattern.addresses[lane];
    if (store->allocation == load->allocation)
        return stored < address + load->pattern.bytes && address < stored + store->pattern.bytes;
    return !has_restrict_pointers && store->allocation->kind != CUSIM_SHARED &&
           load->allocation->kind != CUSIM_SHARED;
}

// The compiler keeps a loaded or stored value in a register, until that instruction runs again.
static void find_value_in_register(Request *load, uintptr_t address) {
    for (unsigned back = 1; back <= smaller(own->run - own->forgotten, REMEMBERED); back++) {
        const Request *earlier = recent(back);
        if (earlier->pattern.addresses[lane] == address &&
            earlier->pattern.bytes == load->pattern.bytes && earlier->mode != UPDATES &&
            !earlier->is_volatile) {
            while (--back > 0)
                if (recent(back)->code == earlier->code) return;
            load->served_by = (RequestIndex)(earlier - requests);
            load->span = 1;
            return;
        }
        if (earlier->mode != READS && may_change(earlier, load, address)) return;
    }
}

static RequestIndex open_request(uint64_t key, const Access *access, uintptr_t address,
                                 unsigned bytes) {
    if (count >= capacity)
        requests = reallocate(requests, (capacity = 2 * count) * sizeof *requests);
    Request *request = &requests[count];
    request->key = key;
    request->code = key - level->path + level->code;
    request->loop = key - level->path + (level->depth ? level[-1].path : level->path);
    request->next_in_bucket = buckets[key % BUCKETS];
    request->served_by = 0;
    request->mode = mode_of(access->action);
    request->is_volatile = access->is_volatile || access->origin != COMPILED_CODE;
    request->allocation = access->allocation;
    request->instruction =
        instruction_for(hash_combine(key - level->path, level->stage), access->site);
    request->pattern.lanes = 0;
    request->pattern.bytes = bytes;
    request->pattern.origin = access->origin;
    request->pattern.is_merged = false;
    if (request->mode == READS && !request->is_volatile) find_value_in_register(request, address);
    if (request->mode != UPDATES && !request->is_volatile && !request->served_by)
        merge_with_neighbour(request, address);
    return buckets[key % BUCKETS] = count++;
}

// A lane can reach the same key twice only in a loop that is written with goto.
static inline bool is_open(RequestIndex number, uint64_t key) {
    return requests[number].key == key && !(requests[number].pattern.lanes >> lane & 1);
}

static RequestIndex find_request(uint64_t key, const Access *access, uintptr_t address,
                                 unsigned bytes) {
    RequestIndex oldest = 0;
    for (RequestIndex each = buckets[key % BUCKETS]; each; each = requests[each].next_in_bucket) {
        if (is_open(each, key))
            oldest = each;
        else if (requests[each].key == key)
            break;
    }
    return oldest ? oldest : open_request(key, access, address, bytes);
}

static inline uint64_t key_at(CusimSite site, bool is_shared, bool is_read, size_t offset) {
    uint64_t what = 4 * offset + 2 * (size_t)is_shared + is_read;
    return level->path + (uintptr_t)site + (what << 32);
}

static inline uint64_t key_of(const Access *access, size_t offset) {
    return key_at(access->site, access->allocation->kind == CUSIM_SHARED, access->action == READS,
                  offset);
}

static inline void join(RequestIndex number, uintptr_t address) {
    requests[number].pattern.lanes |= 1U << lane;
    requests[number].pattern.addresses[lane] = address;
    own->recent[own->run++ % REMEMBERED] = own->latest = number;
}

// A struct is copied in pieces as wide as its alignment, which we know only from its array's type.
static unsigned piece_of(const Access *access) {
    const Allocation *array = access->allocation;
    size_t piece = access->alignment;
    if (piece == 1) piece = ANNOUNCES_ALIGNED_STRUCTS || access->bytes > WIDEST ? 4 : WIDEST;
    // An array of structs may also be read through a cast, as float4.
    if (array->element_bytes == access->bytes &&
        (access->alignment == 1 || array->element_alignment >= 8))
        piece = array->element_alignment;
    size_t bits = piece | access->bytes | (uintptr_t)access->address | WIDEST;
    return (unsigned)(bits & -bits);
}

__attribute__((noinline)) static void add_in_pieces(const Access *access) {
    if (own->run >= LONGEST_RUN) cusim_yield();
    if (own->run >= LONGEST_RUN) count_requests();
    unsigned piece = piece_of(access);
    for (size_t offset = 0; offset < access->bytes; offset += piece) {
        uintptr_t address = (uintptr_t)access->address + offset;
        join(find_request(key_of(access, offset), access, address, piece), address);
    }
}

// TMA makes no requests, but it moves bytes. The others come to on_warp_access().
static void on_unit_access(const Access *access) {
    if (access->origin != ASYNC_UNIT || access->allocation->kind == CUSIM_SHARED) return;
    bool is_load = access->action == READS;
    size_t is_new = touch_sector((uintptr_t)access->address / SECTOR_BYTES, is_load);
    tally_counts(tally_for(access->site, level->calls),
                 is_load ? &(CusimCounts){.global_load_bytes = access->bytes,
                                          .distinct_load_sectors = is_new}
                         : &(CusimCounts){.global_store_bytes = access->bytes,
                                          .distinct_store_sectors = is_new});
}

// Fast path: a lane usually makes the same sequence of accesses as the lane before it.
static inline bool joins_next(uint64_t key, const char *address, size_t bytes) {
    RequestIndex next = own->latest + 1;
    if (next >= count || own->run >= LONGEST_RUN || requests[next].pattern.bytes != bytes ||
        !is_open(next, key))
        return false;
    join(next, (uintptr_t)address);
    return true;
}

static void on_access(const Access *access) {
    if (!access->allocation || access->allocation->is_constant) return;
    if (access->origin > PTX_INSTRUCTION && access->origin != ASYNC_COPY)
        return on_unit_access(access);
    if (!joins_next(key_of(access, 0), access->address, access->bytes)) add_in_pieces(access);
}

static void on_shared_word_read(const char *address, Allocation *array, CusimSite site) {
    if (!joins_next(key_at(site, true, true, 0), address, 4))
        add_in_pieces(&(Access){address, 4, site, array, NULL, READS, 4, false, COMPILED_CODE});
}

static void on_warp_access(const WarpAccess *access) {
    Pattern pattern = {
        UINT32_MAX >> (WARP_SIZE - access->lane_count), access->bytes, access->origin, false, {0}};
    memcpy(pattern.addresses, access->addresses, sizeof pattern.addresses);
    const Allocation *allocation = allocation_of(access->addresses[0]);
    if (allocation)
        tally_request(tally_for(access->site, level->calls),
                      cost_of_request(&pattern, access->is_write, allocation), &pattern,
                      allocation);
}

static void on_counted_work(const CusimCounts *counts, CusimSite site) {
    tally_counts(tally_for(site, level->calls), counts);
}

void cusim_enter_kernel(const char *name, const char *signature, bool has_restrict) {
    if (!kernel_is_running) return;
    *level = (Level){0}; // ignore the simulator's own calls, which differ among threads
    if (has_entered) return;
    has_entered = true;
    has_restrict_pointers = has_restrict;
    tally_launch(name, signature, __builtin_return_address(0));
}

static void begin_launch(const Work *work, const CusimLaunch *launch) {
    (void)work, (void)launch;
    has_entered = false;
}

static void begin_block(size_t number) {
    (void)number;
    paths_begin_block();
}

static void run_thread(unsigned thread) {
    if (thread / WARP_SIZE != warp) count_requests();
    warp = thread / WARP_SIZE;
    lane = thread % WARP_SIZE;
    own = &lanes[lane];
    paths_run_thread(thread);
}

static void forget_values(void) {
    own->forgotten = own->run;
}

static void open_barrier(CusimSite site) {
    count_requests();
    tally_barrier(site);
}

static void end_launch(void) {
    count_requests();
    forget_instructions();
    forget_sectors();
    forget_local_arrays();
}

const Listener request_listener = {.launch_begins = begin_launch,
                                   .block_begins = begin_block,
                                   .thread_runs = run_thread,
                                   .access = on_access,
                                   .shared_word_read = on_shared_word_read,
                                   .warp_access = on_warp_access,
                                   .counted_work = on_counted_work,
                                   .thread_syncs = forget_values,
                                   .barrier_opens = open_barrier,
                                   .block_ends = count_requests,
                                   .launch_ends = end_launch};

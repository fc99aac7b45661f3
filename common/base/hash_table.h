/* Hash functions, and a hash table from 64-bit keys to pointers. */
#ifndef BASE_HASH_TABLE_H
#define BASE_HASH_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; /**< NULL in an empty slot. */
} HashSlot;

/** Open addressing with linear probing. A table of all zeros is empty. */
typedef struct {
    HashSlot *slots;
    size_t capacity, count; /**< The capacity is 0 or a power of two. */
} HashTable;

/** Mixes one more value into a hash. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash + value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static inline uint64_t hash_string(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = hash_combine(hash, (unsigned char)*text);
    return hash;
}

/** The slot that holds `key`, or else the empty slot where it belongs. */
static inline HashSlot *hash_table_slot(const HashTable *table, uint64_t key) {
    size_t index = hash_combine(0, key) & (table->capacity - 1);
    while (table->slots[index].value && table->slots[index].key != key)
        index = (index + 1) & (table->capacity - 1);
    return &table->slots[index];
}

/** The value stored under `key`, or NULL. */
static inline void *hash_table_get(const HashTable *table, uint64_t key) {
    return table->count ? hash_table_slot(table, key)->value : NULL;
}

/** Stores `value`, which must not be NULL, under `key`. It replaces an earlier value. */
void hash_table_put(HashTable *table, uint64_t key, void *value);

/**
 * For a table that is only a set: adds `key`, and returns whether it was new.
 * If this were inline, gcc 15.3 would take a caller's static table for a constant.
 */
bool hash_table_add(HashTable *table, uint64_t key);

/** The value stored under `key`. If there is none, it stores a new one of so many zero bytes. */
void *hash_table_obtain(HashTable *table, uint64_t key, size_t bytes);

/** Empties the table. The second also frees the values. */
void hash_table_clear(HashTable *table);
void hash_table_free_values(HashTable *table);

#endif

#include "hash_table.h"

#include <stdlib.h>

#include "memory.h"

static void grow(HashTable *table) {
    HashTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 64;
    table->slots = allocate_zeroed(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value) *hash_table_slot(table, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void hash_table_put(HashTable *table, uint64_t key, void *value) {
    if (2 * table->count >= table->capacity) grow(table);
    HashSlot *slot = hash_table_slot(table, key);
    if (!slot->value) table->count++;
    *slot = (HashSlot){key, value};
}

bool hash_table_add(HashTable *table, uint64_t key) {
    if (hash_table_get(table, key)) return false;
    hash_table_put(table, key, table); // any value but NULL
    return true;
}

void hash_table_clear(HashTable *table) {
    free(table->slots);
    *table = (HashTable){0};
}

void *hash_table_obtain(HashTable *table, uint64_t key, size_t bytes) {
    void *value = hash_table_get(table, key);
    if (!value) hash_table_put(table, key, value = allocate_zeroed(1, bytes));
    return value;
}

void hash_table_free_values(HashTable *table) {
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i].value);
    hash_table_clear(table);
}

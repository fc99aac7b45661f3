#include "list.h"

#include "memory.h"

void add_item(List *list, const char *item) {
    list->items = reallocate(list->items, (list->count + 2) * sizeof *list->items);
    list->items[list->count++] = item;
    list->items[list->count] = NULL;
}

void add_items(List *list, const char *const *items) {
    while (items && *items)
        add_item(list, *items++);
}

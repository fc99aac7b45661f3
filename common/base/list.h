/* A list of strings, such as a command line. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

/** `items` ends in NULL, as execv() expects. The list does not own the strings. */
typedef struct {
    const char **items;
    size_t count;
} List;

void add_item(List *list, const char *item);

/** Adds the strings of an array that ends in NULL. The array itself may be NULL. */
void add_items(List *list, const char *const *items);

#define ADD(list, ...) add_items(list, (const char *const[]){__VA_ARGS__, NULL})

#endif

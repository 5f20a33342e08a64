#ifndef _SEARCH_H
#define _SEARCH_H

#include <cxgo.h>
#include <cxgo/word.h>
#include <features.h>
#include <stddef.h>

typedef enum { FIND, ENTER } ACTION;
typedef enum { preorder, postorder, endorder, leaf } VISIT;

typedef struct __go_type("csearch.Entry") entry {
    char *key;
    __cxgo_word data;
} ENTRY;

int hcreate(size_t size) __go("csearch.Hcreate");
ENTRY *hsearch(ENTRY item, ACTION action) __go("csearch.Hsearch");
void hdestroy(void) __go("csearch.Hdestroy");

void *tsearch(__cxgo_word key, void **root, int (*compare)(__cxgo_word, __cxgo_word)) __go("csearch.Tsearch");
void *tfind(__cxgo_word key, void *const *root, int (*compare)(__cxgo_word, __cxgo_word)) __go("csearch.Tfind");
void *tdelete(__cxgo_word key, void **root, int (*compare)(__cxgo_word, __cxgo_word)) __go("csearch.Tdelete");
void twalk(__kept const void *root, void (*visit)(const void *, VISIT, int)) __go("csearch.Twalk");

void *lfind(__kept const void *key, __kept const void *base, size_t *count, size_t size, int (*compare)(const void *, const void *)) __go("csearch.Lfind");
void *lsearch(__kept const void *key, __kept void *base, size_t *count, size_t size, int (*compare)(const void *, const void *)) __go("csearch.Lsearch");

void insque(__kept void *element, __kept void *previous) __go("csearch.Insque");
void remque(__kept void *element) __go("csearch.Remque");

#ifdef __USE_GNU
struct __go_type("csearch.Table") hsearch_data {
    long __private[2];
};

int hcreate_r(size_t size, struct hsearch_data *table) __go("csearch.HcreateR");
int hsearch_r(ENTRY item, ACTION action, ENTRY **result, struct hsearch_data *table) __go("csearch.HsearchR");
void hdestroy_r(struct hsearch_data *table) __go("csearch.HdestroyR");
void tdestroy(__kept void *root, void (*release)(__cxgo_word)) __go("csearch.Tdestroy");
#endif

#endif

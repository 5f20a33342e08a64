/* BSD's intrusive lists. A link that points back holds the address of the
   pointer to its element, so the first element needs no special case. */
#ifndef _SYS_QUEUE_H
#define _SYS_QUEUE_H

#define __QUEUE_WALK(item, first, next) for ((item) = (first); (item); (item) = (next))

/* Puts item where slot points, before what was there. */
#define __QUEUE_SPLICE(slot, item, next) ((item)->next = (slot), (slot) = (item))

/* Singly linked, with a head only. */
#define SLIST_HEAD(name, type) struct name { struct type *slh_first; }
#define SLIST_HEAD_INITIALIZER(head) {0}
#define SLIST_ENTRY(type) struct { struct type *sle_next; }
#define SLIST_FIRST(head) ((head)->slh_first)
#define SLIST_NEXT(item, link) ((item)->link.sle_next)
#define SLIST_EMPTY(head) (!SLIST_FIRST(head))
#define SLIST_FOREACH(item, head, link) __QUEUE_WALK(item, SLIST_FIRST(head), SLIST_NEXT(item, link))
#define SLIST_INIT(head) ((void)(SLIST_FIRST(head) = 0))
#define SLIST_INSERT_HEAD(head, item, link) ((void)__QUEUE_SPLICE(SLIST_FIRST(head), item, link.sle_next))
#define SLIST_INSERT_AFTER(other, item, link) ((void)__QUEUE_SPLICE(SLIST_NEXT(other, link), item, link.sle_next))
#define SLIST_REMOVE_HEAD(head, link) ((void)(SLIST_FIRST(head) = SLIST_NEXT(SLIST_FIRST(head), link)))
#define SLIST_REMOVE(head, item, type, link) do { \
        struct type **__slot = &SLIST_FIRST(head); \
        while (*__slot != (item)) __slot = &SLIST_NEXT(*__slot, link); \
        *__slot = SLIST_NEXT(*__slot, link); \
    } while (0)

/* Singly linked, with a tail. */
#define STAILQ_HEAD(name, type) struct name { struct type *stqh_first, **stqh_last; }
#define STAILQ_HEAD_INITIALIZER(head) {0, &(head).stqh_first}
#define STAILQ_ENTRY(type) struct { struct type *stqe_next; }
#define STAILQ_FIRST(head) ((head)->stqh_first)
#define STAILQ_NEXT(item, link) ((item)->link.stqe_next)
#define STAILQ_EMPTY(head) (!STAILQ_FIRST(head))
#define STAILQ_FOREACH(item, head, link) __QUEUE_WALK(item, STAILQ_FIRST(head), STAILQ_NEXT(item, link))
#define STAILQ_INIT(head) ((void)(STAILQ_FIRST(head) = 0, (head)->stqh_last = &STAILQ_FIRST(head)))
#define __STAILQ_INSERT(head, slot, item, link) do { \
        if (!STAILQ_NEXT(__QUEUE_SPLICE(slot, item, link.stqe_next), link)) (head)->stqh_last = &STAILQ_NEXT(item, link); \
    } while (0)
#define STAILQ_INSERT_HEAD(head, item, link) __STAILQ_INSERT(head, STAILQ_FIRST(head), item, link)
#define STAILQ_INSERT_TAIL(head, item, link) __STAILQ_INSERT(head, *(head)->stqh_last, item, link)
#define STAILQ_INSERT_AFTER(head, other, item, link) __STAILQ_INSERT(head, STAILQ_NEXT(other, link), item, link)
#define __STAILQ_CUT(head, slot, link) do { if (!((slot) = STAILQ_NEXT(slot, link))) (head)->stqh_last = &(slot); } while (0)
#define STAILQ_REMOVE_HEAD(head, link) __STAILQ_CUT(head, STAILQ_FIRST(head), link)
#define STAILQ_REMOVE(head, item, type, link) do { \
        struct type **__slot = &STAILQ_FIRST(head); \
        while (*__slot != (item)) __slot = &STAILQ_NEXT(*__slot, link); \
        __STAILQ_CUT(head, *__slot, link); \
    } while (0)
#define STAILQ_CONCAT(head, rest) do { \
        if ((*(head)->stqh_last = STAILQ_FIRST(rest))) (head)->stqh_last = (rest)->stqh_last; \
        STAILQ_INIT(rest); \
    } while (0)

#define SIMPLEQ_HEAD STAILQ_HEAD
#define SIMPLEQ_HEAD_INITIALIZER STAILQ_HEAD_INITIALIZER
#define SIMPLEQ_ENTRY STAILQ_ENTRY
#define SIMPLEQ_FIRST STAILQ_FIRST
#define SIMPLEQ_NEXT STAILQ_NEXT
#define SIMPLEQ_EMPTY STAILQ_EMPTY
#define SIMPLEQ_FOREACH STAILQ_FOREACH
#define SIMPLEQ_INIT STAILQ_INIT
#define SIMPLEQ_INSERT_HEAD STAILQ_INSERT_HEAD
#define SIMPLEQ_INSERT_TAIL STAILQ_INSERT_TAIL
#define SIMPLEQ_INSERT_AFTER STAILQ_INSERT_AFTER
#define SIMPLEQ_REMOVE_HEAD STAILQ_REMOVE_HEAD
#define SIMPLEQ_REMOVE STAILQ_REMOVE

/* Doubly linked, with a head only. */
#define LIST_HEAD(name, type) struct name { struct type *lh_first; }
#define LIST_HEAD_INITIALIZER(head) {0}
#define LIST_ENTRY(type) struct { struct type *le_next, **le_prev; }
#define LIST_FIRST(head) ((head)->lh_first)
#define LIST_NEXT(item, link) ((item)->link.le_next)
#define LIST_EMPTY(head) (!LIST_FIRST(head))
#define LIST_FOREACH(item, head, link) __QUEUE_WALK(item, LIST_FIRST(head), LIST_NEXT(item, link))
#define LIST_INIT(head) ((void)(LIST_FIRST(head) = 0))
#define __LIST_INSERT(slot, item, link) do { \
        (item)->link.le_prev = (slot); \
        if (LIST_NEXT(__QUEUE_SPLICE(*(item)->link.le_prev, item, link.le_next), link)) \
            LIST_NEXT(item, link)->link.le_prev = &LIST_NEXT(item, link); \
    } while (0)
#define LIST_INSERT_HEAD(head, item, link) __LIST_INSERT(&LIST_FIRST(head), item, link)
#define LIST_INSERT_AFTER(other, item, link) __LIST_INSERT(&LIST_NEXT(other, link), item, link)
#define LIST_INSERT_BEFORE(other, item, link) __LIST_INSERT((other)->link.le_prev, item, link)
#define LIST_REMOVE(item, link) do { \
        __typeof__(item) __gone = (item); \
        if ((*__gone->link.le_prev = LIST_NEXT(__gone, link))) LIST_NEXT(__gone, link)->link.le_prev = __gone->link.le_prev; \
    } while (0)

/* Doubly linked, with a tail. A head and an entry have one layout, which walking backwards relies on. */
#define TAILQ_HEAD(name, type) struct name { struct type *tqh_first, **tqh_last; }
#define TAILQ_HEAD_INITIALIZER(head) {0, &(head).tqh_first}
#define TAILQ_ENTRY(type) struct { struct type *tqe_next, **tqe_prev; }
#define TAILQ_FIRST(head) ((head)->tqh_first)
#define TAILQ_NEXT(item, link) ((item)->link.tqe_next)
#define __TAILQ_OWNER(slot, name) (*((struct name *)(slot))->tqh_last)
#define TAILQ_LAST(head, name) __TAILQ_OWNER((head)->tqh_last, name)
#define TAILQ_PREV(item, name, link) __TAILQ_OWNER((item)->link.tqe_prev, name)
#define TAILQ_EMPTY(head) (!TAILQ_FIRST(head))
#define TAILQ_FOREACH(item, head, link) __QUEUE_WALK(item, TAILQ_FIRST(head), TAILQ_NEXT(item, link))
#define TAILQ_FOREACH_REVERSE(item, head, name, link) __QUEUE_WALK(item, TAILQ_LAST(head, name), TAILQ_PREV(item, name, link))
#define TAILQ_INIT(head) ((void)(TAILQ_FIRST(head) = 0, (head)->tqh_last = &TAILQ_FIRST(head)))
/* The link that points back at item's own. */
#define __TAILQ_BACK(head, item, link) (*(TAILQ_NEXT(item, link) ? &TAILQ_NEXT(item, link)->link.tqe_prev : &(head)->tqh_last))
#define __TAILQ_SPLICE(slot, item, link) ((item)->link.tqe_prev = (slot), __QUEUE_SPLICE(*(item)->link.tqe_prev, item, link.tqe_next))
#define __TAILQ_INSERT(head, slot, item, link) \
    ((void)(__TAILQ_SPLICE(slot, item, link), __TAILQ_BACK(head, item, link) = &TAILQ_NEXT(item, link)))
#define TAILQ_INSERT_HEAD(head, item, link) __TAILQ_INSERT(head, &TAILQ_FIRST(head), item, link)
#define TAILQ_INSERT_TAIL(head, item, link) __TAILQ_INSERT(head, (head)->tqh_last, item, link)
#define TAILQ_INSERT_AFTER(head, other, item, link) __TAILQ_INSERT(head, &TAILQ_NEXT(other, link), item, link)
#define TAILQ_INSERT_BEFORE(other, item, link) \
    ((void)(__TAILQ_SPLICE((other)->link.tqe_prev, item, link), TAILQ_NEXT(item, link)->link.tqe_prev = &TAILQ_NEXT(item, link)))
#define TAILQ_REMOVE(head, item, link) \
    ((void)(__TAILQ_BACK(head, item, link) = (item)->link.tqe_prev, *(item)->link.tqe_prev = TAILQ_NEXT(item, link)))
#define TAILQ_CONCAT(head, rest, link) do { \
        if ((*(head)->tqh_last = TAILQ_FIRST(rest))) { \
            TAILQ_FIRST(rest)->link.tqe_prev = (head)->tqh_last; \
            (head)->tqh_last = (rest)->tqh_last; \
        } \
        TAILQ_INIT(rest); \
    } while (0)

#endif

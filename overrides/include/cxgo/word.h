/* A `void *` that is a Go `uintptr` wherever it appears, even where `__word` cannot be written. */
#ifndef _CXGO_WORD_H
#define _CXGO_WORD_H

typedef void *__cxgo_word;

#endif

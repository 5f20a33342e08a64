#ifndef _SETJMP_H
#define _SETJMP_H

#include <cxgo.h>
#include <features.h>

typedef struct __go_type("libc.JmpBuf") __jmp_buf_tag {
    unsigned long __words[25];
} jmp_buf[1];

int setjmp(jmp_buf) __role("set_jump");
int _setjmp(jmp_buf) __role("set_jump");
_Noreturn void longjmp(jmp_buf, int) __go("libc.Longjmp");
_Noreturn void _longjmp(jmp_buf, int) __go("libc.Longjmp");

#ifdef __USE_POSIX
typedef struct __jmp_buf_tag sigjmp_buf[1];

int sigsetjmp(sigjmp_buf, int) __role("set_jump");
_Noreturn void siglongjmp(sigjmp_buf, int) __go("libc.Siglongjmp");
struct __jmp_buf_tag *__save_mask(sigjmp_buf, int) __go("libc.SaveMask") __into(1);
#define sigsetjmp(buffer, save) setjmp(__save_mask(buffer, save))
#endif

#endif

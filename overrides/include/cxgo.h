/* Attributes that map C declarations onto Go. See docs/overrides.md. */
#ifndef _CXGO_H
#define _CXGO_H

#define __go(name) __attribute__((__go__(name), __go_borrows__))
#define __go_type(name) __attribute__((__go__(name)))
#define __role(name) __attribute__((__go_role__(name)))
#define __prints __attribute__((__go_prints__))
#define __test(name) __attribute__((__go_test__(name)))
#define __with_errno(name) __attribute__((__go_errno__(name)))
#define __unavailable(why) __attribute__((__go_unavailable__(why)))

#define __text __attribute__((__go_text__))
#define __view __attribute__((__go_view__))
#define __into(n) __attribute__((__go_into__(n)))
#define __sized(n) __attribute__((__go_sized__(n)))
#define __byte __attribute__((__go_byte__))
#define __optional __attribute__((__go_optional__))
#define __kept __attribute__((__go_kept__))
#define __word __attribute__((__go_word__))
#define __receiver __attribute__((__go_receiver__))

#endif

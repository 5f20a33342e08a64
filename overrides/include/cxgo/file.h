#ifndef _CXGO_FILE_H
#define _CXGO_FILE_H

#include <cxgo.h>

typedef struct __go_type("stdio.File") _IO_FILE FILE;

#endif

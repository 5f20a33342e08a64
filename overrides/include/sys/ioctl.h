#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H

#include <cxgo.h>
#include <features.h>

#define TIOCGWINSZ 0x5413
#define FIONREAD 0x541B
#define FIONBIO 0x5421
#define FIONCLEX 0x5450
#define FIOCLEX 0x5451

struct __go_type("csys.Winsize") winsize {
    unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel;
};

int ioctl(int fd, unsigned long request, ...) __go("csys.Ioctl");

#endif

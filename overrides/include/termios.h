#ifndef _TERMIOS_H
#define _TERMIOS_H

#include <cxgo.h>
#include <features.h>
#include <cxgo/types.h>

#define NCCS 32
#define VINTR 0
#define VQUIT 1
#define VERASE 2
#define VKILL 3
#define VEOF 4
#define VTIME 5
#define VMIN 6
#define VSTART 8
#define VSTOP 9
#define VSUSP 10
#define VEOL 11
#define VREPRINT 12
#define VDISCARD 13
#define VWERASE 14
#define VLNEXT 15
#define VEOL2 16

#define IGNBRK 01
#define BRKINT 02
#define IGNPAR 04
#define PARMRK 010
#define INPCK 020
#define ISTRIP 040
#define INLCR 0100
#define IGNCR 0200
#define ICRNL 0400
#define IXON 02000
#define IXANY 04000
#define IXOFF 010000
#define IUCLC 01000
#define IUTF8 040000
#define IMAXBEL 020000

#define OPOST 01
#define ONLCR 04
#define OLCUC 02
#define OFILL 0100
#define OFDEL 0200
#define TABDLY 014000
#define TAB0 0
#define TAB3 014000
#define XTABS 014000
#define OCRNL 010
#define ONOCR 020
#define ONLRET 040

#define CSIZE 060
#define CS5 0
#define CS6 020
#define CS7 040
#define CS8 060
#define CSTOPB 0100
#define CREAD 0200
#define PARENB 0400
#define PARODD 01000
#define HUPCL 02000
#define CLOCAL 04000
#define CRTSCTS 020000000000

#define ISIG 01
#define ICANON 02
#define ECHO 010
#define ECHOE 020
#define ECHOK 040
#define ECHONL 0100
#define NOFLSH 0200
#define TOSTOP 0400
#define ECHOCTL 01000
#define ECHOPRT 02000
#define ECHOKE 04000
#define FLUSHO 010000
#define PENDIN 040000
#define IEXTEN 0100000

#define B0 0
#define B300 07
#define B50 01
#define B75 02
#define B110 03
#define B134 04
#define B150 05
#define B200 06
#define B600 010
#define B1800 012
#define B460800 010004
#define B921600 010007
#define B1200 011
#define B2400 013
#define B4800 014
#define B9600 015
#define B19200 016
#define B38400 017
#define B57600 010001
#define B115200 010002
#define B230400 010003
#define B500000 010005
#define B576000 010006
#define B1000000 010010
#define B1152000 010011
#define B1500000 010012
#define B2000000 010013
#define B2500000 010014
#define B3000000 010015
#define B3500000 010016
#define B4000000 010017
#define CBAUD 010017

#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2
#define TCIFLUSH 0
#define TCOFLUSH 1
#define TCIOFLUSH 2

typedef unsigned char cc_t;
typedef unsigned int speed_t, tcflag_t;

struct __go_type("csys.Termios") termios {
    tcflag_t c_iflag, c_oflag, c_cflag, c_lflag;
    cc_t c_line, c_cc[NCCS];
    speed_t c_ispeed, c_ospeed;
};

int tcgetattr(int fd, struct termios *settings) __go("csys.Tcgetattr");
int tcsetattr(int fd, int when, const struct termios *settings) __go("csys.Tcsetattr");
int tcdrain(int fd) __go("csys.Tcdrain");
int tcflush(int fd, int queue) __go("csys.Tcflush");
void cfmakeraw(__receiver struct termios *settings) __go(".MakeRaw");
speed_t cfgetispeed(__receiver const struct termios *settings) __go(".Speed");
speed_t cfgetospeed(__receiver const struct termios *settings) __go(".Speed");
int cfsetispeed(__receiver struct termios *settings, speed_t speed) __go(".SetInputSpeed");
int cfsetospeed(__receiver struct termios *settings, speed_t speed) __go(".SetSpeed");
int cfsetspeed(__receiver struct termios *settings, speed_t speed) __go(".SetSpeed");

#ifdef __USE_MISC
#define CTRL(c) ((c) & 037)
#endif

#endif

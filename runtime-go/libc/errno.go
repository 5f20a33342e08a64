package libc

// Error numbers, which are Linux's on every platform, and their messages.

import (
	"strconv"
	"strings"
	"sync/atomic"
)

// The values of errno.
const (
	EPERM           = 1
	ENOENT          = 2
	ESRCH           = 3
	EINTR           = 4
	EIO             = 5
	ENXIO           = 6
	E2BIG           = 7
	ENOEXEC         = 8
	EBADF           = 9
	ECHILD          = 10
	EAGAIN          = 11
	ENOMEM          = 12
	EACCES          = 13
	EFAULT          = 14
	ENOTBLK         = 15
	EBUSY           = 16
	EEXIST          = 17
	EXDEV           = 18
	ENODEV          = 19
	ENOTDIR         = 20
	EISDIR          = 21
	EINVAL          = 22
	ENFILE          = 23
	EMFILE          = 24
	ENOTTY          = 25
	ETXTBSY         = 26
	EFBIG           = 27
	ENOSPC          = 28
	ESPIPE          = 29
	EROFS           = 30
	EMLINK          = 31
	EPIPE           = 32
	EDOM            = 33
	ERANGE          = 34
	EDEADLK         = 35
	ENAMETOOLONG    = 36
	ENOLCK          = 37
	ENOSYS          = 38
	ENOTEMPTY       = 39
	ELOOP           = 40
	ENOMSG          = 42
	EIDRM           = 43
	ECHRNG          = 44
	EL2NSYNC        = 45
	EL3HLT          = 46
	EL3RST          = 47
	ELNRNG          = 48
	EUNATCH         = 49
	ENOCSI          = 50
	EL2HLT          = 51
	EBADE           = 52
	EBADR           = 53
	EXFULL          = 54
	ENOANO          = 55
	EBADRQC         = 56
	EBADSLT         = 57
	EBFONT          = 59
	ENOSTR          = 60
	ENODATA         = 61
	ETIME           = 62
	ENOSR           = 63
	ENONET          = 64
	ENOPKG          = 65
	EREMOTE         = 66
	ENOLINK         = 67
	EADV            = 68
	ESRMNT          = 69
	ECOMM           = 70
	EPROTO          = 71
	EMULTIHOP       = 72
	EDOTDOT         = 73
	EBADMSG         = 74
	EOVERFLOW       = 75
	ENOTUNIQ        = 76
	EBADFD          = 77
	EREMCHG         = 78
	ELIBACC         = 79
	ELIBBAD         = 80
	ELIBSCN         = 81
	ELIBMAX         = 82
	ELIBEXEC        = 83
	EILSEQ          = 84
	ERESTART        = 85
	ESTRPIPE        = 86
	EUSERS          = 87
	ENOTSOCK        = 88
	EDESTADDRREQ    = 89
	EMSGSIZE        = 90
	EPROTOTYPE      = 91
	ENOPROTOOPT     = 92
	EPROTONOSUPPORT = 93
	ESOCKTNOSUPPORT = 94
	EOPNOTSUPP      = 95
	EPFNOSUPPORT    = 96
	EAFNOSUPPORT    = 97
	EADDRINUSE      = 98
	EADDRNOTAVAIL   = 99
	ENETDOWN        = 100
	ENETUNREACH     = 101
	ENETRESET       = 102
	ECONNABORTED    = 103
	ECONNRESET      = 104
	ENOBUFS         = 105
	EISCONN         = 106
	ENOTCONN        = 107
	ESHUTDOWN       = 108
	ETOOMANYREFS    = 109
	ETIMEDOUT       = 110
	ECONNREFUSED    = 111
	EHOSTDOWN       = 112
	EHOSTUNREACH    = 113
	EALREADY        = 114
	EINPROGRESS     = 115
	ESTALE          = 116
	EUCLEAN         = 117
	ENOTNAM         = 118
	ENAVAIL         = 119
	EISNAM          = 120
	EREMOTEIO       = 121
	EDQUOT          = 122
	ENOMEDIUM       = 123
	EMEDIUMTYPE     = 124
	ECANCELED       = 125
	ENOKEY          = 126
	EKEYEXPIRED     = 127
	EKEYREVOKED     = 128
	EKEYREJECTED    = 129
	EOWNERDEAD      = 130
	ENOTRECOVERABLE = 131
	ERFKILL         = 132
	EHWPOISON       = 133

	EWOULDBLOCK = EAGAIN
	EDEADLOCK   = EDEADLK
	ENOTSUP     = EOPNOTSUPP
)

var errorMessages = [...]string{
	0:               "Success\x00",
	EPERM:           "Operation not permitted\x00",
	ENOENT:          "No such file or directory\x00",
	ESRCH:           "No such process\x00",
	EINTR:           "Interrupted system call\x00",
	EIO:             "Input/output error\x00",
	ENXIO:           "No such device or address\x00",
	E2BIG:           "Argument list too long\x00",
	ENOEXEC:         "Exec format error\x00",
	EBADF:           "Bad file descriptor\x00",
	ECHILD:          "No child processes\x00",
	EAGAIN:          "Resource temporarily unavailable\x00",
	ENOMEM:          "Cannot allocate memory\x00",
	EACCES:          "Permission denied\x00",
	EFAULT:          "Bad address\x00",
	ENOTBLK:         "Block device required\x00",
	EBUSY:           "Device or resource busy\x00",
	EEXIST:          "File exists\x00",
	EXDEV:           "Invalid cross-device link\x00",
	ENODEV:          "No such device\x00",
	ENOTDIR:         "Not a directory\x00",
	EISDIR:          "Is a directory\x00",
	EINVAL:          "Invalid argument\x00",
	ENFILE:          "Too many open files in system\x00",
	EMFILE:          "Too many open files\x00",
	ENOTTY:          "Inappropriate ioctl for device\x00",
	ETXTBSY:         "Text file busy\x00",
	EFBIG:           "File too large\x00",
	ENOSPC:          "No space left on device\x00",
	ESPIPE:          "Illegal seek\x00",
	EROFS:           "Read-only file system\x00",
	EMLINK:          "Too many links\x00",
	EPIPE:           "Broken pipe\x00",
	EDOM:            "Numerical argument out of domain\x00",
	ERANGE:          "Numerical result out of range\x00",
	EDEADLK:         "Resource deadlock avoided\x00",
	ENAMETOOLONG:    "File name too long\x00",
	ENOLCK:          "No locks available\x00",
	ENOSYS:          "Function not implemented\x00",
	ENOTEMPTY:       "Directory not empty\x00",
	ELOOP:           "Too many levels of symbolic links\x00",
	ENOMSG:          "No message of desired type\x00",
	EIDRM:           "Identifier removed\x00",
	ECHRNG:          "Channel number out of range\x00",
	EL2NSYNC:        "Level 2 not synchronized\x00",
	EL3HLT:          "Level 3 halted\x00",
	EL3RST:          "Level 3 reset\x00",
	ELNRNG:          "Link number out of range\x00",
	EUNATCH:         "Protocol driver not attached\x00",
	ENOCSI:          "No CSI structure available\x00",
	EL2HLT:          "Level 2 halted\x00",
	EBADE:           "Invalid exchange\x00",
	EBADR:           "Invalid request descriptor\x00",
	EXFULL:          "Exchange full\x00",
	ENOANO:          "No anode\x00",
	EBADRQC:         "Invalid request code\x00",
	EBADSLT:         "Invalid slot\x00",
	EBFONT:          "Bad font file format\x00",
	ENOSTR:          "Device not a stream\x00",
	ENODATA:         "No data available\x00",
	ETIME:           "Timer expired\x00",
	ENOSR:           "Out of streams resources\x00",
	ENONET:          "Machine is not on the network\x00",
	ENOPKG:          "Package not installed\x00",
	EREMOTE:         "Object is remote\x00",
	ENOLINK:         "Link has been severed\x00",
	EADV:            "Advertise error\x00",
	ESRMNT:          "Srmount error\x00",
	ECOMM:           "Communication error on send\x00",
	EPROTO:          "Protocol error\x00",
	EMULTIHOP:       "Multihop attempted\x00",
	EDOTDOT:         "RFS specific error\x00",
	EBADMSG:         "Bad message\x00",
	EOVERFLOW:       "Value too large for defined data type\x00",
	ENOTUNIQ:        "Name not unique on network\x00",
	EBADFD:          "File descriptor in bad state\x00",
	EREMCHG:         "Remote address changed\x00",
	ELIBACC:         "Can not access a needed shared library\x00",
	ELIBBAD:         "Accessing a corrupted shared library\x00",
	ELIBSCN:         ".lib section in a.out corrupted\x00",
	ELIBMAX:         "Attempting to link in too many shared libraries\x00",
	ELIBEXEC:        "Cannot exec a shared library directly\x00",
	EILSEQ:          "Invalid or incomplete multibyte or wide character\x00",
	ERESTART:        "Interrupted system call should be restarted\x00",
	ESTRPIPE:        "Streams pipe error\x00",
	EUSERS:          "Too many users\x00",
	ENOTSOCK:        "Socket operation on non-socket\x00",
	EDESTADDRREQ:    "Destination address required\x00",
	EMSGSIZE:        "Message too long\x00",
	EPROTOTYPE:      "Protocol wrong type for socket\x00",
	ENOPROTOOPT:     "Protocol not available\x00",
	EPROTONOSUPPORT: "Protocol not supported\x00",
	ESOCKTNOSUPPORT: "Socket type not supported\x00",
	EOPNOTSUPP:      "Operation not supported\x00",
	EPFNOSUPPORT:    "Protocol family not supported\x00",
	EAFNOSUPPORT:    "Address family not supported by protocol\x00",
	EADDRINUSE:      "Address already in use\x00",
	EADDRNOTAVAIL:   "Cannot assign requested address\x00",
	ENETDOWN:        "Network is down\x00",
	ENETUNREACH:     "Network is unreachable\x00",
	ENETRESET:       "Network dropped connection on reset\x00",
	ECONNABORTED:    "Software caused connection abort\x00",
	ECONNRESET:      "Connection reset by peer\x00",
	ENOBUFS:         "No buffer space available\x00",
	EISCONN:         "Transport endpoint is already connected\x00",
	ENOTCONN:        "Transport endpoint is not connected\x00",
	ESHUTDOWN:       "Cannot send after transport endpoint shutdown\x00",
	ETOOMANYREFS:    "Too many references: cannot splice\x00",
	ETIMEDOUT:       "Connection timed out\x00",
	ECONNREFUSED:    "Connection refused\x00",
	EHOSTDOWN:       "Host is down\x00",
	EHOSTUNREACH:    "No route to host\x00",
	EALREADY:        "Operation already in progress\x00",
	EINPROGRESS:     "Operation now in progress\x00",
	ESTALE:          "Stale file handle\x00",
	EUCLEAN:         "Structure needs cleaning\x00",
	ENOTNAM:         "Not a XENIX named type file\x00",
	ENAVAIL:         "No XENIX semaphores available\x00",
	EISNAM:          "Is a named type file\x00",
	EREMOTEIO:       "Remote I/O error\x00",
	EDQUOT:          "Disk quota exceeded\x00",
	ENOMEDIUM:       "No medium found\x00",
	EMEDIUMTYPE:     "Wrong medium type\x00",
	ECANCELED:       "Operation canceled\x00",
	ENOKEY:          "Required key not available\x00",
	EKEYEXPIRED:     "Key has expired\x00",
	EKEYREVOKED:     "Key has been revoked\x00",
	EKEYREJECTED:    "Key was rejected by service\x00",
	EOWNERDEAD:      "Owner died\x00",
	ENOTRECOVERABLE: "State not recoverable\x00",
	ERFKILL:         "Operation not possible due to RF-kill\x00",
	EHWPOISON:       "Memory page has hardware error\x00",
}

// Errno returns the address of the calling thread's errno.
func Errno() *int32 {
	if singleThreaded {
		return &mainErrno
	}
	return threadErrno()
}

// SetErrno sets the calling thread's errno.
func SetErrno(code int32) {
	// Atomic, because goroutines that are not C threads share one errno.
	atomic.StoreInt32(Errno(), code)
}

// ErrorMessage returns the text that strerror gives for code.
func ErrorMessage(code int32) string {
	if isErrorNumber(code) {
		return Text(errorMessages[code])
	}
	return "Unknown error " + strconv.Itoa(int(code))
}

func isErrorNumber(code int32) bool {
	return uint32(code) < uint32(len(errorMessages)) && errorMessages[code] != ""
}

// errorNames lists the macros in the order of their values. Two values have none.
const errorNames = "" +
	"0 EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK EBUSY " +
	"EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK EPIPE " +
	"EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP - ENOMSG EIDRM ECHRNG EL2NSYNC EL3HLT EL3RST " +
	"ELNRNG EUNATCH ENOCSI EL2HLT EBADE EBADR EXFULL ENOANO EBADRQC EBADSLT - EBFONT ENOSTR ENODATA ETIME ENOSR " +
	"ENONET ENOPKG EREMOTE ENOLINK EADV ESRMNT ECOMM EPROTO EMULTIHOP EDOTDOT EBADMSG EOVERFLOW ENOTUNIQ EBADFD " +
	"EREMCHG ELIBACC ELIBBAD ELIBSCN ELIBMAX ELIBEXEC EILSEQ ERESTART ESTRPIPE EUSERS ENOTSOCK EDESTADDRREQ " +
	"EMSGSIZE EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT EOPNOTSUPP EPFNOSUPPORT EAFNOSUPPORT " +
	"EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED ECONNRESET ENOBUFS EISCONN ENOTCONN " +
	"ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN EHOSTUNREACH EALREADY EINPROGRESS ESTALE EUCLEAN " +
	"ENOTNAM ENAVAIL EISNAM EREMOTEIO EDQUOT ENOMEDIUM EMEDIUMTYPE ECANCELED ENOKEY EKEYEXPIRED EKEYREVOKED " +
	"EKEYREJECTED EOWNERDEAD ENOTRECOVERABLE ERFKILL EHWPOISON "

// ErrorName returns the macro for code, or else its number.
func ErrorName(code int32) string {
	if isErrorNumber(code) {
		return strings.Fields(errorNames)[code]
	}
	return strconv.Itoa(int(code))
}

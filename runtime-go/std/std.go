// Code generated from the bundled C headers. DO NOT EDIT.

// Package std holds the constants of the C library, with the values that they have on Linux.
package std

import "math"

// From <ar.h>.
const (
	SARMAG = 8
)

// From <cxgo/modes.h>.
const (
	S_IFBLK    = 24576
	S_IFCHR    = 8192
	S_IFDIR    = 16384
	S_IFIFO    = 4096
	S_IFLNK    = 40960
	S_IFMT     = 61440
	S_IFREG    = 32768
	S_IFSOCK   = 49152
	S_IRGRP    = 32
	S_IROTH    = 4
	S_IRUSR    = 256
	S_IRWXG    = 56
	S_IRWXO    = 7
	S_IRWXU    = 448
	S_ISGID    = 1024
	S_ISUID    = 2048
	S_ISVTX    = 512
	S_IWGRP    = 16
	S_IWOTH    = 2
	S_IWUSR    = 128
	S_IXGRP    = 8
	S_IXOTH    = 1
	S_IXUSR    = 64
	UTIME_NOW  = 1073741823
	UTIME_OMIT = 1073741822
)

// From <cxgo/multibyte.h>.
const (
	WEOF = 4294967295
)

// From <cxgo/status.h>.
const (
	WCONTINUED = 8
	WNOHANG    = 1
	WUNTRACED  = 2
)

// From <dirent.h>.
const (
	DT_BLK     = 6
	DT_CHR     = 2
	DT_DIR     = 4
	DT_FIFO    = 1
	DT_LNK     = 10
	DT_REG     = 8
	DT_SOCK    = 12
	DT_UNKNOWN = 0
	DT_WHT     = 14
	MAXNAMLEN  = 255
	NAME_MAX   = 255
	PATH_MAX   = 4096
)

// From <dlfcn.h>.
const (
	RTLD_GLOBAL   = 256
	RTLD_LAZY     = 1
	RTLD_LOCAL    = 0
	RTLD_NODELETE = 4096
	RTLD_NOLOAD   = 4
	RTLD_NOW      = 2
)

// From <endian.h>.
const (
	BIG_ENDIAN    = 4321
	BYTE_ORDER    = 1234
	LITTLE_ENDIAN = 1234
	PDP_ENDIAN    = 3412
)

// From <errno.h>.
const (
	E2BIG           = 7
	EACCES          = 13
	EADDRINUSE      = 98
	EADDRNOTAVAIL   = 99
	EADV            = 68
	EAFNOSUPPORT    = 97
	EAGAIN          = 11
	EALREADY        = 114
	EBADE           = 52
	EBADF           = 9
	EBADFD          = 77
	EBADMSG         = 74
	EBADR           = 53
	EBADRQC         = 56
	EBADSLT         = 57
	EBFONT          = 59
	EBUSY           = 16
	ECANCELED       = 125
	ECHILD          = 10
	ECHRNG          = 44
	ECOMM           = 70
	ECONNABORTED    = 103
	ECONNREFUSED    = 111
	ECONNRESET      = 104
	EDEADLK         = 35
	EDEADLOCK       = 35
	EDESTADDRREQ    = 89
	EDOM            = 33
	EDOTDOT         = 73
	EDQUOT          = 122
	EEXIST          = 17
	EFAULT          = 14
	EFBIG           = 27
	EHOSTDOWN       = 112
	EHOSTUNREACH    = 113
	EHWPOISON       = 133
	EIDRM           = 43
	EILSEQ          = 84
	EINPROGRESS     = 115
	EINTR           = 4
	EINVAL          = 22
	EIO             = 5
	EISCONN         = 106
	EISDIR          = 21
	EISNAM          = 120
	EKEYEXPIRED     = 127
	EKEYREJECTED    = 129
	EKEYREVOKED     = 128
	EL2HLT          = 51
	EL2NSYNC        = 45
	EL3HLT          = 46
	EL3RST          = 47
	ELIBACC         = 79
	ELIBBAD         = 80
	ELIBEXEC        = 83
	ELIBMAX         = 82
	ELIBSCN         = 81
	ELNRNG          = 48
	ELOOP           = 40
	EMEDIUMTYPE     = 124
	EMFILE          = 24
	EMLINK          = 31
	EMSGSIZE        = 90
	EMULTIHOP       = 72
	ENAMETOOLONG    = 36
	ENAVAIL         = 119
	ENETDOWN        = 100
	ENETRESET       = 102
	ENETUNREACH     = 101
	ENFILE          = 23
	ENOANO          = 55
	ENOBUFS         = 105
	ENOCSI          = 50
	ENODATA         = 61
	ENODEV          = 19
	ENOENT          = 2
	ENOEXEC         = 8
	ENOKEY          = 126
	ENOLCK          = 37
	ENOLINK         = 67
	ENOMEDIUM       = 123
	ENOMEM          = 12
	ENOMSG          = 42
	ENONET          = 64
	ENOPKG          = 65
	ENOPROTOOPT     = 92
	ENOSPC          = 28
	ENOSR           = 63
	ENOSTR          = 60
	ENOSYS          = 38
	ENOTBLK         = 15
	ENOTCONN        = 107
	ENOTDIR         = 20
	ENOTEMPTY       = 39
	ENOTNAM         = 118
	ENOTRECOVERABLE = 131
	ENOTSOCK        = 88
	ENOTSUP         = 95
	ENOTTY          = 25
	ENOTUNIQ        = 76
	ENXIO           = 6
	EOPNOTSUPP      = 95
	EOVERFLOW       = 75
	EOWNERDEAD      = 130
	EPERM           = 1
	EPFNOSUPPORT    = 96
	EPIPE           = 32
	EPROTO          = 71
	EPROTONOSUPPORT = 93
	EPROTOTYPE      = 91
	ERANGE          = 34
	EREMCHG         = 78
	EREMOTE         = 66
	EREMOTEIO       = 121
	ERESTART        = 85
	ERFKILL         = 132
	EROFS           = 30
	ESHUTDOWN       = 108
	ESOCKTNOSUPPORT = 94
	ESPIPE          = 29
	ESRCH           = 3
	ESRMNT          = 69
	ESTALE          = 116
	ESTRPIPE        = 86
	ETIME           = 62
	ETIMEDOUT       = 110
	ETOOMANYREFS    = 109
	ETXTBSY         = 26
	EUCLEAN         = 117
	EUNATCH         = 49
	EUSERS          = 87
	EWOULDBLOCK     = 11
	EXDEV           = 18
	EXFULL          = 54
)

// From <fcntl.h>.
const (
	AT_EACCESS            = 512
	AT_FDCWD              = -100
	AT_REMOVEDIR          = 512
	AT_SYMLINK_FOLLOW     = 1024
	AT_SYMLINK_NOFOLLOW   = 256
	FALLOC_FL_KEEP_SIZE   = 1
	FALLOC_FL_PUNCH_HOLE  = 2
	FD_CLOEXEC            = 1
	FNDELAY               = 2048
	FNONBLOCK             = 2048
	F_DUPFD               = 0
	F_DUPFD_CLOEXEC       = 1030
	F_GETFD               = 1
	F_GETFL               = 3
	F_GETLK               = 5
	F_OK                  = 0
	F_RDLCK               = 0
	F_SETFD               = 2
	F_SETFL               = 4
	F_SETLK               = 6
	F_SETLKW              = 7
	F_UNLCK               = 2
	F_WRLCK               = 1
	LOCK_EX               = 2
	LOCK_NB               = 4
	LOCK_SH               = 1
	LOCK_UN               = 8
	O_ACCMODE             = 3
	O_APPEND              = 1024
	O_CLOEXEC             = 524288
	O_CREAT               = 64
	O_DIRECTORY           = 65536
	O_DSYNC               = 4096
	O_EXCL                = 128
	O_FSYNC               = 1052672
	O_LARGEFILE           = 0
	O_NDELAY              = 2048
	O_NOCTTY              = 256
	O_NOFOLLOW            = 131072
	O_NONBLOCK            = 2048
	O_RDONLY              = 0
	O_RDWR                = 2
	O_RSYNC               = 1052672
	O_SYNC                = 1052672
	O_TRUNC               = 512
	O_WRONLY              = 1
	POSIX_FADV_DONTNEED   = 4
	POSIX_FADV_NOREUSE    = 5
	POSIX_FADV_NORMAL     = 0
	POSIX_FADV_RANDOM     = 1
	POSIX_FADV_SEQUENTIAL = 2
	POSIX_FADV_WILLNEED   = 3
	R_OK                  = 4
	SEEK_CUR              = 1
	SEEK_END              = 2
	SEEK_SET              = 0
	W_OK                  = 2
	X_OK                  = 1
)

// From <fenv.h>.
const (
	FE_ALL_EXCEPT = 61
	FE_DIVBYZERO  = 4
	FE_DOWNWARD   = 1024
	FE_INEXACT    = 32
	FE_INVALID    = 1
	FE_OVERFLOW   = 8
	FE_TONEAREST  = 0
	FE_TOWARDZERO = 3072
	FE_UNDERFLOW  = 16
	FE_UPWARD     = 2048
)

// From <float.h>.
const (
	DBL_DECIMAL_DIG  = 17
	DBL_DIG          = 15
	DBL_EPSILON      = 2.220446049250313e-16
	DBL_HAS_SUBNORM  = 1
	DBL_MANT_DIG     = 53
	DBL_MAX          = math.MaxFloat64 // 1.7976931348623157e308
	DBL_MAX_10_EXP   = 308
	DBL_MAX_EXP      = 1024
	DBL_MIN          = 2.2250738585072014e-308
	DBL_MIN_10_EXP   = -307
	DBL_MIN_EXP      = -1021
	DBL_NORM_MAX     = math.MaxFloat64 // 1.7976931348623157e308
	DBL_TRUE_MIN     = 5e-324
	DECIMAL_DIG      = 21
	FLT_DECIMAL_DIG  = 9
	FLT_DIG          = 6
	FLT_EPSILON      = 1.1920928955078125e-7
	FLT_EVAL_METHOD  = 0
	FLT_HAS_SUBNORM  = 1
	FLT_MANT_DIG     = 24
	FLT_MAX          = math.MaxFloat32 // 3.4028234663852886e38
	FLT_MAX_10_EXP   = 38
	FLT_MAX_EXP      = 128
	FLT_MIN          = 1.1754943508222875e-38
	FLT_MIN_10_EXP   = -37
	FLT_MIN_EXP      = -125
	FLT_NORM_MAX     = math.MaxFloat32 // 3.4028234663852886e38
	FLT_RADIX        = 2
	FLT_ROUNDS       = 1
	FLT_TRUE_MIN     = 1.401298464324817e-45
	LDBL_DECIMAL_DIG = 21
	LDBL_DIG         = 18
	LDBL_HAS_SUBNORM = 1
	LDBL_MANT_DIG    = 64
	LDBL_MAX_10_EXP  = 4932
	LDBL_MAX_EXP     = 16384
	LDBL_MIN_10_EXP  = -4931
	LDBL_MIN_EXP     = -16381
)

// From <fnmatch.h>.
const (
	FNM_CASEFOLD    = 16
	FNM_FILE_NAME   = 1
	FNM_LEADING_DIR = 8
	FNM_NOESCAPE    = 2
	FNM_NOMATCH     = 1
	FNM_PATHNAME    = 1
	FNM_PERIOD      = 4
)

// From <ftw.h>.
const (
	FTW_D     = 1
	FTW_DEPTH = 8
	FTW_DNR   = 2
	FTW_DP    = 5
	FTW_F     = 0
	FTW_MOUNT = 2
	FTW_NS    = 3
	FTW_PHYS  = 1
	FTW_SL    = 4
	FTW_SLN   = 6
)

// From <glob.h>.
const (
	GLOB_ABORTED  = 2
	GLOB_APPEND   = 32
	GLOB_BRACE    = 1024
	GLOB_DOOFFS   = 8
	GLOB_ERR      = 1
	GLOB_MARK     = 2
	GLOB_NOCHECK  = 16
	GLOB_NOESCAPE = 64
	GLOB_NOMAGIC  = 2048
	GLOB_NOMATCH  = 3
	GLOB_NOSORT   = 4
	GLOB_NOSPACE  = 1
	GLOB_ONLYDIR  = 8192
	GLOB_PERIOD   = 128
	GLOB_TILDE    = 4096
)

// From <langinfo.h>.
const (
	ABDAY_1    = 131072
	ABDAY_2    = 131073
	ABDAY_3    = 131074
	ABDAY_4    = 131075
	ABDAY_5    = 131076
	ABDAY_6    = 131077
	ABDAY_7    = 131078
	ABMON_1    = 131086
	ABMON_10   = 131095
	ABMON_11   = 131096
	ABMON_12   = 131097
	ABMON_2    = 131087
	ABMON_3    = 131088
	ABMON_4    = 131089
	ABMON_5    = 131090
	ABMON_6    = 131091
	ABMON_7    = 131092
	ABMON_8    = 131093
	ABMON_9    = 131094
	AM_STR     = 131110
	CODESET    = 14
	CRNCYSTR   = 262159
	DAY_1      = 131079
	DAY_2      = 131080
	DAY_3      = 131081
	DAY_4      = 131082
	DAY_5      = 131083
	DAY_6      = 131084
	DAY_7      = 131085
	D_FMT      = 131113
	D_T_FMT    = 131112
	ERA        = 131116
	MON_1      = 131098
	MON_10     = 131107
	MON_11     = 131108
	MON_12     = 131109
	MON_2      = 131099
	MON_3      = 131100
	MON_4      = 131101
	MON_5      = 131102
	MON_6      = 131103
	MON_7      = 131104
	MON_8      = 131105
	MON_9      = 131106
	NOEXPR     = 327681
	PM_STR     = 131111
	RADIXCHAR  = 65536
	THOUSEP    = 65537
	T_FMT      = 131114
	T_FMT_AMPM = 131115
	YESEXPR    = 327680
)

// From <limits.h>.
const (
	BC_BASE_MAX                   = 99
	BC_DIM_MAX                    = 2048
	BC_SCALE_MAX                  = 99
	BC_STRING_MAX                 = 1000
	BOOL_WIDTH                    = 1
	CHARCLASS_NAME_MAX            = 2048
	CHAR_BIT                      = 8
	CHAR_MAX                      = math.MaxInt8 // 127
	CHAR_MIN                      = math.MinInt8 // -128
	CHAR_WIDTH                    = 8
	EXPR_NEST_MAX                 = 32
	HOST_NAME_MAX                 = 64
	INT_MAX                       = math.MaxInt32 // 2147483647
	INT_MIN                       = math.MinInt32 // -2147483648
	INT_WIDTH                     = 32
	IOV_MAX                       = 1024
	LINE_MAX                      = 2048
	LLONG_MAX                     = math.MaxInt64 // 9223372036854775807
	LLONG_MIN                     = math.MinInt64 // -9223372036854775808
	LLONG_WIDTH                   = 64
	LOGIN_NAME_MAX                = 256
	LONG_BIT                      = 64
	LONG_LONG_MAX                 = math.MaxInt64 // 9223372036854775807
	LONG_LONG_MIN                 = math.MinInt64 // -9223372036854775808
	LONG_MAX                      = math.MaxInt64 // 9223372036854775807
	LONG_MIN                      = math.MinInt64 // -9223372036854775808
	LONG_WIDTH                    = 64
	MAX_CANON                     = 255
	MAX_INPUT                     = 255
	MB_LEN_MAX                    = 16
	NGROUPS_MAX                   = 65536
	NL_ARGMAX                     = 4096
	NZERO                         = 20
	PIPE_BUF                      = 4096
	PTHREAD_DESTRUCTOR_ITERATIONS = 4
	PTHREAD_KEYS_MAX              = 1024
	PTHREAD_STACK_MIN             = 16384
	RE_DUP_MAX                    = 32767
	SCHAR_MAX                     = math.MaxInt8 // 127
	SCHAR_MIN                     = math.MinInt8 // -128
	SCHAR_WIDTH                   = 8
	SEM_VALUE_MAX                 = 2147483647
	SHRT_MAX                      = math.MaxInt16 // 32767
	SHRT_MIN                      = math.MinInt16 // -32768
	SHRT_WIDTH                    = 16
	SSIZE_MAX                     = math.MaxInt64 // 9223372036854775807
	TTY_NAME_MAX                  = 32
	UCHAR_MAX                     = math.MaxUint8 // 255
	UCHAR_WIDTH                   = 8
	UINT_MAX                      = math.MaxUint32 // 4294967295
	UINT_WIDTH                    = 32
	ULLONG_MAX                    = math.MaxUint64 // 18446744073709551615
	ULLONG_WIDTH                  = 64
	ULONG_LONG_MAX                = math.MaxUint64 // 18446744073709551615
	ULONG_MAX                     = math.MaxUint64 // 18446744073709551615
	ULONG_WIDTH                   = 64
	USHRT_MAX                     = math.MaxUint16 // 65535
	USHRT_WIDTH                   = 16
	WORD_BIT                      = 32
)

// From <locale.h>.
const (
	LC_ADDRESS             = 9
	LC_ADDRESS_MASK        = 512
	LC_ALL                 = 6
	LC_ALL_MASK            = 8127
	LC_COLLATE             = 3
	LC_COLLATE_MASK        = 8
	LC_CTYPE               = 0
	LC_CTYPE_MASK          = 1
	LC_IDENTIFICATION      = 12
	LC_IDENTIFICATION_MASK = 4096
	LC_MEASUREMENT         = 11
	LC_MEASUREMENT_MASK    = 2048
	LC_MESSAGES            = 5
	LC_MESSAGES_MASK       = 32
	LC_MONETARY            = 4
	LC_MONETARY_MASK       = 16
	LC_NAME                = 8
	LC_NAME_MASK           = 256
	LC_NUMERIC             = 1
	LC_NUMERIC_MASK        = 2
	LC_PAPER               = 7
	LC_PAPER_MASK          = 128
	LC_TELEPHONE           = 10
	LC_TELEPHONE_MASK      = 1024
	LC_TIME                = 2
	LC_TIME_MASK           = 4
)

// From <malloc.h>.
const (
	M_ARENA_MAX      = -8
	M_MMAP_MAX       = -4
	M_MMAP_THRESHOLD = -3
	M_TOP_PAD        = -2
	M_TRIM_THRESHOLD = -1
)

// From <math.h>.
const (
	FP_ILOGB0      = -2147483648
	FP_ILOGBNAN    = -2147483648
	FP_INFINITE    = 1
	FP_NAN         = 0
	FP_NORMAL      = 4
	FP_SUBNORMAL   = 3
	FP_ZERO        = 2
	MATH_ERREXCEPT = 2
	MATH_ERRNO     = 1
	MAXFLOAT       = math.MaxFloat32 // 3.4028234663852886e38
	M_1_PI         = 0.3183098861837907
	M_1_PIf        = 0.31830987334251404
	M_2_PI         = 0.6366197723675814
	M_2_PIf        = 0.6366197466850281
	M_2_SQRTPI     = 1.1283791670955126
	M_2_SQRTPIf    = 1.128379225730896
	M_E            = math.E // 2.718281828459045
	M_Ef           = 2.7182817459106445
	M_LN10         = math.Ln10 // 2.302585092994046
	M_LN10f        = 2.3025851249694824
	M_LN2          = math.Ln2 // 0.6931471805599453
	M_LN2f         = 0.6931471824645996
	M_LOG10E       = math.Log10E // 0.4342944819032518
	M_LOG10Ef      = 0.4342944920063019
	M_LOG2E        = math.Log2E // 1.4426950408889634
	M_LOG2Ef       = 1.4426950216293335
	M_PI           = math.Pi // 3.141592653589793
	M_PI_2         = 1.5707963267948966
	M_PI_2f        = 1.5707963705062866
	M_PI_4         = 0.7853981633974483
	M_PI_4f        = 0.7853981852531433
	M_PIf          = 3.1415927410125732
	M_SQRT1_2      = 0.7071067811865476
	M_SQRT1_2f     = 0.7071067690849304
	M_SQRT2        = math.Sqrt2 // 1.4142135623730951
	M_SQRT2f       = 1.4142135381698608
)

// From <net/if.h>.
const (
	IFF_BROADCAST   = 2
	IFF_LOOPBACK    = 8
	IFF_MULTICAST   = 4096
	IFF_POINTOPOINT = 16
	IFF_RUNNING     = 64
	IFF_UP          = 1
	IFNAMSIZ        = 16
	IF_NAMESIZE     = 16
)

// From <netdb.h>.
const (
	AI_ADDRCONFIG  = 32
	AI_ALL         = 16
	AI_CANONNAME   = 2
	AI_NUMERICHOST = 4
	AI_NUMERICSERV = 1024
	AI_PASSIVE     = 1
	AI_V4MAPPED    = 8
	EAI_ADDRFAMILY = -9
	EAI_AGAIN      = -3
	EAI_BADFLAGS   = -1
	EAI_FAIL       = -4
	EAI_FAMILY     = -6
	EAI_MEMORY     = -10
	EAI_NODATA     = -5
	EAI_NONAME     = -2
	EAI_OVERFLOW   = -12
	EAI_SERVICE    = -8
	EAI_SOCKTYPE   = -7
	EAI_SYSTEM     = -11
	HOST_NOT_FOUND = 1
	NETDB_INTERNAL = -1
	NETDB_SUCCESS  = 0
	NI_DGRAM       = 16
	NI_MAXHOST     = 1025
	NI_MAXSERV     = 32
	NI_NAMEREQD    = 8
	NI_NOFQDN      = 4
	NI_NUMERICHOST = 1
	NI_NUMERICSERV = 2
	NO_ADDRESS     = 4
	NO_DATA        = 4
	NO_RECOVERY    = 3
	TRY_AGAIN      = 2
)

// From <netinet/in.h>.
const (
	INADDR_ANY           = 0
	INADDR_BROADCAST     = 4294967295
	INADDR_LOOPBACK      = 2130706433
	INADDR_NONE          = 4294967295
	INET6_ADDRSTRLEN     = 46
	INET_ADDRSTRLEN      = 16
	IN_LOOPBACKNET       = 127
	IPPROTO_ICMP         = 1
	IPPROTO_ICMPV6       = 58
	IPPROTO_IP           = 0
	IPPROTO_IPV6         = 41
	IPPROTO_RAW          = 255
	IPPROTO_TCP          = 6
	IPPROTO_UDP          = 17
	IPV6_ADD_MEMBERSHIP  = 20
	IPV6_DROP_MEMBERSHIP = 21
	IPV6_JOIN_GROUP      = 20
	IPV6_LEAVE_GROUP     = 21
	IPV6_MULTICAST_HOPS  = 18
	IPV6_MULTICAST_IF    = 17
	IPV6_MULTICAST_LOOP  = 19
	IPV6_UNICAST_HOPS    = 16
	IPV6_V6ONLY          = 26
	IP_ADD_MEMBERSHIP    = 35
	IP_DROP_MEMBERSHIP   = 36
	IP_HDRINCL           = 3
	IP_MULTICAST_IF      = 32
	IP_MULTICAST_LOOP    = 34
	IP_MULTICAST_TTL     = 33
	IP_TOS               = 1
	IP_TTL               = 2
	SOL_IP               = 0
	SOL_IPV6             = 41
)

// From <netinet/ip.h>.
const (
	IPTOS_LOWDELAY    = 16
	IPTOS_MINCOST     = 2
	IPTOS_RELIABILITY = 4
	IPTOS_THROUGHPUT  = 8
	IP_MAXPACKET      = 65535
)

// From <netinet/tcp.h>.
const (
	SOL_TCP          = 6
	TCP_CORK         = 3
	TCP_DEFER_ACCEPT = 9
	TCP_KEEPCNT      = 6
	TCP_KEEPIDLE     = 4
	TCP_KEEPINTVL    = 5
	TCP_MAXSEG       = 2
	TCP_NODELAY      = 1
	TCP_QUICKACK     = 12
	TCP_USER_TIMEOUT = 18
)

// From <nl_types.h>.
const (
	NL_CAT_LOCALE = 1
	NL_SETD       = 1
)

// From <poll.h>.
const (
	POLLERR    = 8
	POLLHUP    = 16
	POLLIN     = 1
	POLLNVAL   = 32
	POLLOUT    = 4
	POLLPRI    = 2
	POLLRDBAND = 128
	POLLRDNORM = 64
	POLLWRBAND = 512
	POLLWRNORM = 256
)

// From <pthread.h>.
const (
	PTHREAD_BARRIER_SERIAL_THREAD                = -1
	PTHREAD_CANCEL_ASYNCHRONOUS                  = 1
	PTHREAD_CANCEL_DEFERRED                      = 0
	PTHREAD_CANCEL_DISABLE                       = 1
	PTHREAD_CANCEL_ENABLE                        = 0
	PTHREAD_CREATE_DETACHED                      = 1
	PTHREAD_CREATE_JOINABLE                      = 0
	PTHREAD_EXPLICIT_SCHED                       = 1
	PTHREAD_INHERIT_SCHED                        = 0
	PTHREAD_MUTEX_ADAPTIVE_NP                    = 3
	PTHREAD_MUTEX_DEFAULT                        = 0
	PTHREAD_MUTEX_ERRORCHECK                     = 2
	PTHREAD_MUTEX_ERRORCHECK_NP                  = 2
	PTHREAD_MUTEX_FAST_NP                        = 0
	PTHREAD_MUTEX_NORMAL                         = 0
	PTHREAD_MUTEX_RECURSIVE                      = 1
	PTHREAD_MUTEX_RECURSIVE_NP                   = 1
	PTHREAD_MUTEX_ROBUST                         = 1
	PTHREAD_MUTEX_STALLED                        = 0
	PTHREAD_MUTEX_TIMED_NP                       = 0
	PTHREAD_ONCE_INIT                            = 0
	PTHREAD_PRIO_INHERIT                         = 1
	PTHREAD_PRIO_NONE                            = 0
	PTHREAD_PRIO_PROTECT                         = 2
	PTHREAD_PROCESS_PRIVATE                      = 0
	PTHREAD_PROCESS_SHARED                       = 1
	PTHREAD_RWLOCK_PREFER_READER_NP              = 0
	PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP = 2
	PTHREAD_RWLOCK_PREFER_WRITER_NP              = 1
	PTHREAD_SCOPE_PROCESS                        = 1
	PTHREAD_SCOPE_SYSTEM                         = 0
)

// From <regex.h>.
const (
	REG_BADBR    = 10
	REG_BADPAT   = 2
	REG_BADRPT   = 13
	REG_EBRACE   = 9
	REG_EBRACK   = 7
	REG_ECOLLATE = 3
	REG_ECTYPE   = 4
	REG_EEND     = 14
	REG_EESCAPE  = 5
	REG_ENOSYS   = -1
	REG_EPAREN   = 8
	REG_ERANGE   = 11
	REG_ERPAREN  = 16
	REG_ESIZE    = 15
	REG_ESPACE   = 12
	REG_ESUBREG  = 6
	REG_EXTENDED = 1
	REG_ICASE    = 2
	REG_NEWLINE  = 4
	REG_NOERROR  = 0
	REG_NOMATCH  = 1
	REG_NOSUB    = 8
	REG_NOTBOL   = 1
	REG_NOTEOL   = 2
	REG_STARTEND = 4
)

// From <sched.h>.
const (
	CPU_SETSIZE = 1024
	SCHED_FIFO  = 1
	SCHED_OTHER = 0
	SCHED_RR    = 2
)

// From <signal.h>.
const (
	BUS_ADRALN    = 1
	BUS_ADRERR    = 2
	BUS_OBJERR    = 3
	CLD_CONTINUED = 6
	CLD_DUMPED    = 3
	CLD_EXITED    = 1
	CLD_KILLED    = 2
	CLD_STOPPED   = 5
	CLD_TRAPPED   = 4
	FPE_FLTDIV    = 3
	FPE_FLTINV    = 7
	FPE_FLTOVF    = 4
	FPE_FLTRES    = 6
	FPE_FLTSUB    = 8
	FPE_FLTUND    = 5
	FPE_INTDIV    = 1
	FPE_INTOVF    = 2
	ILL_BADSTK    = 8
	ILL_COPROC    = 7
	ILL_ILLADR    = 3
	ILL_ILLOPC    = 1
	ILL_ILLOPN    = 2
	ILL_ILLTRP    = 4
	ILL_PRVOPC    = 5
	ILL_PRVREG    = 6
	MINSIGSTKSZ   = 2048
	NSIG          = 65
	POLL_ERR      = 4
	POLL_HUP      = 6
	POLL_IN       = 1
	POLL_MSG      = 3
	POLL_OUT      = 2
	POLL_PRI      = 5
	SA_INTERRUPT  = 536870912
	SA_NOCLDSTOP  = 1
	SA_NOCLDWAIT  = 2
	SA_NODEFER    = 1073741824
	SA_NOMASK     = 1073741824
	SA_ONESHOT    = 2147483648
	SA_ONSTACK    = 134217728
	SA_RESETHAND  = 2147483648
	SA_RESTART    = 268435456
	SA_SIGINFO    = 4
	SEGV_ACCERR   = 2
	SEGV_MAPERR   = 1
	SIGABRT       = 6
	SIGALRM       = 14
	SIGBUS        = 7
	SIGCHLD       = 17
	SIGCLD        = 17
	SIGCONT       = 18
	SIGFPE        = 8
	SIGHUP        = 1
	SIGILL        = 4
	SIGINT        = 2
	SIGIO         = 29
	SIGIOT        = 6
	SIGKILL       = 9
	SIGPIPE       = 13
	SIGPOLL       = 29
	SIGPROF       = 27
	SIGPWR        = 30
	SIGQUIT       = 3
	SIGRTMAX      = 64
	SIGRTMIN      = 34
	SIGSEGV       = 11
	SIGSTKFLT     = 16
	SIGSTKSZ      = 8192
	SIGSTOP       = 19
	SIGSYS        = 31
	SIGTERM       = 15
	SIGTRAP       = 5
	SIGTSTP       = 20
	SIGTTIN       = 21
	SIGTTOU       = 22
	SIGURG        = 23
	SIGUSR1       = 10
	SIGUSR2       = 12
	SIGVTALRM     = 26
	SIGWINCH      = 28
	SIGXCPU       = 24
	SIGXFSZ       = 25
	SIG_BLOCK     = 0
	SIG_SETMASK   = 2
	SIG_UNBLOCK   = 1
	SI_ASYNCIO    = -4
	SI_KERNEL     = 128
	SI_MESGQ      = -3
	SI_QUEUE      = -1
	SI_SIGIO      = -5
	SI_TIMER      = -2
	SI_TKILL      = -6
	SI_USER       = 0
	SS_DISABLE    = 2
	SS_ONSTACK    = 1
	TRAP_BRKPT    = 1
	TRAP_TRACE    = 2
)

// From <spawn.h>.
const (
	POSIX_SPAWN_RESETIDS   = 1
	POSIX_SPAWN_SETPGROUP  = 2
	POSIX_SPAWN_SETSID     = 128
	POSIX_SPAWN_SETSIGDEF  = 4
	POSIX_SPAWN_SETSIGMASK = 8
	POSIX_SPAWN_USEVFORK   = 64
)

// From <stdatomic.h>.
const (
	ATOMIC_BOOL_LOCK_FREE     = 2
	ATOMIC_CHAR16_T_LOCK_FREE = 2
	ATOMIC_CHAR32_T_LOCK_FREE = 2
	ATOMIC_CHAR8_T_LOCK_FREE  = 2
	ATOMIC_CHAR_LOCK_FREE     = 2
	ATOMIC_INT_LOCK_FREE      = 2
	ATOMIC_LLONG_LOCK_FREE    = 2
	ATOMIC_LONG_LOCK_FREE     = 2
	ATOMIC_POINTER_LOCK_FREE  = 2
	ATOMIC_SHORT_LOCK_FREE    = 2
	ATOMIC_WCHAR_T_LOCK_FREE  = 2
)

// From <stdint.h>.
const (
	INT16_MAX          = math.MaxInt16 // 32767
	INT16_MIN          = math.MinInt16 // -32768
	INT16_WIDTH        = 16
	INT32_MAX          = math.MaxInt32 // 2147483647
	INT32_MIN          = math.MinInt32 // -2147483648
	INT32_WIDTH        = 32
	INT64_MAX          = math.MaxInt64 // 9223372036854775807
	INT64_MIN          = math.MinInt64 // -9223372036854775808
	INT64_WIDTH        = 64
	INT8_MAX           = math.MaxInt8 // 127
	INT8_MIN           = math.MinInt8 // -128
	INT8_WIDTH         = 8
	INTMAX_MAX         = math.MaxInt64 // 9223372036854775807
	INTMAX_MIN         = math.MinInt64 // -9223372036854775808
	INTMAX_WIDTH       = 64
	INTPTR_MAX         = math.MaxInt64 // 9223372036854775807
	INTPTR_MIN         = math.MinInt64 // -9223372036854775808
	INTPTR_WIDTH       = 64
	INT_FAST16_MAX     = math.MaxInt64 // 9223372036854775807
	INT_FAST16_MIN     = math.MinInt64 // -9223372036854775808
	INT_FAST16_WIDTH   = 64
	INT_FAST32_MAX     = math.MaxInt64 // 9223372036854775807
	INT_FAST32_MIN     = math.MinInt64 // -9223372036854775808
	INT_FAST32_WIDTH   = 64
	INT_FAST64_MAX     = math.MaxInt64 // 9223372036854775807
	INT_FAST64_MIN     = math.MinInt64 // -9223372036854775808
	INT_FAST64_WIDTH   = 64
	INT_FAST8_MAX      = math.MaxInt8 // 127
	INT_FAST8_MIN      = math.MinInt8 // -128
	INT_FAST8_WIDTH    = 8
	INT_LEAST16_MAX    = math.MaxInt16 // 32767
	INT_LEAST16_MIN    = math.MinInt16 // -32768
	INT_LEAST16_WIDTH  = 16
	INT_LEAST32_MAX    = math.MaxInt32 // 2147483647
	INT_LEAST32_MIN    = math.MinInt32 // -2147483648
	INT_LEAST32_WIDTH  = 32
	INT_LEAST64_MAX    = math.MaxInt64 // 9223372036854775807
	INT_LEAST64_MIN    = math.MinInt64 // -9223372036854775808
	INT_LEAST64_WIDTH  = 64
	INT_LEAST8_MAX     = math.MaxInt8 // 127
	INT_LEAST8_MIN     = math.MinInt8 // -128
	INT_LEAST8_WIDTH   = 8
	PTRDIFF_MAX        = math.MaxInt64 // 9223372036854775807
	PTRDIFF_MIN        = math.MinInt64 // -9223372036854775808
	PTRDIFF_WIDTH      = 64
	SIG_ATOMIC_MAX     = 2147483647
	SIG_ATOMIC_MIN     = -2147483648
	SIG_ATOMIC_WIDTH   = 32
	SIZE_MAX           = math.MaxUint64 // 18446744073709551615
	SIZE_WIDTH         = 64
	UINT16_MAX         = math.MaxUint16 // 65535
	UINT16_WIDTH       = 16
	UINT32_MAX         = math.MaxUint32 // 4294967295
	UINT32_WIDTH       = 32
	UINT64_MAX         = math.MaxUint64 // 18446744073709551615
	UINT64_WIDTH       = 64
	UINT8_MAX          = math.MaxUint8 // 255
	UINT8_WIDTH        = 8
	UINTMAX_MAX        = math.MaxUint64 // 18446744073709551615
	UINTMAX_WIDTH      = 64
	UINTPTR_MAX        = math.MaxUint64 // 18446744073709551615
	UINTPTR_WIDTH      = 64
	UINT_FAST16_MAX    = math.MaxUint64 // 18446744073709551615
	UINT_FAST16_WIDTH  = 64
	UINT_FAST32_MAX    = math.MaxUint64 // 18446744073709551615
	UINT_FAST32_WIDTH  = 64
	UINT_FAST64_MAX    = math.MaxUint64 // 18446744073709551615
	UINT_FAST64_WIDTH  = 64
	UINT_FAST8_MAX     = math.MaxUint8 // 255
	UINT_FAST8_WIDTH   = 8
	UINT_LEAST16_MAX   = math.MaxUint16 // 65535
	UINT_LEAST16_WIDTH = 16
	UINT_LEAST32_MAX   = math.MaxUint32 // 4294967295
	UINT_LEAST32_WIDTH = 32
	UINT_LEAST64_MAX   = math.MaxUint64 // 18446744073709551615
	UINT_LEAST64_WIDTH = 64
	UINT_LEAST8_MAX    = math.MaxUint8 // 255
	UINT_LEAST8_WIDTH  = 8
	WCHAR_MAX          = math.MaxInt32 // 2147483647
	WCHAR_MIN          = math.MinInt32 // -2147483648
	WCHAR_WIDTH        = 32
	WINT_MAX           = math.MaxUint32 // 4294967295
	WINT_MIN           = 0
	WINT_WIDTH         = 32
)

// From <stdio.h>.
const (
	BUFSIZ       = 8192
	EOF          = -1
	FILENAME_MAX = 4096
	FOPEN_MAX    = 16
	L_ctermid    = 9
	L_tmpnam     = 20
	TMP_MAX      = 238328
)

// From <stdio_ext.h>.
const (
	FSETLOCKING_BYCALLER = 2
	FSETLOCKING_INTERNAL = 1
	FSETLOCKING_QUERY    = 0
)

// From <stdlib.h>.
const (
	EXIT_FAILURE = 1
	EXIT_SUCCESS = 0
	RAND_MAX     = 2147483647
)

// From <sys/auxv.h>.
const (
	AT_EGID   = 14
	AT_EUID   = 12
	AT_GID    = 13
	AT_HWCAP  = 16
	AT_HWCAP2 = 26
	AT_PAGESZ = 6
	AT_SECURE = 23
	AT_UID    = 11
)

// From <sys/epoll.h>.
const (
	EPOLLERR       = 8
	EPOLLET        = 2147483648
	EPOLLEXCLUSIVE = 268435456
	EPOLLHUP       = 16
	EPOLLIN        = 1
	EPOLLONESHOT   = 1073741824
	EPOLLOUT       = 4
	EPOLLPRI       = 2
	EPOLLRDHUP     = 8192
	EPOLLRDNORM    = 64
	EPOLLWRNORM    = 256
	EPOLL_CLOEXEC  = 524288
	EPOLL_CTL_ADD  = 1
	EPOLL_CTL_DEL  = 2
	EPOLL_CTL_MOD  = 3
)

// From <sys/eventfd.h>.
const (
	EFD_CLOEXEC   = 524288
	EFD_NONBLOCK  = 2048
	EFD_SEMAPHORE = 1
)

// From <sys/inotify.h>.
const (
	IN_ACCESS        = 1
	IN_ALL_EVENTS    = 4095
	IN_ATTRIB        = 4
	IN_CLOEXEC       = 524288
	IN_CLOSE         = 24
	IN_CLOSE_NOWRITE = 16
	IN_CLOSE_WRITE   = 8
	IN_CREATE        = 256
	IN_DELETE        = 512
	IN_DELETE_SELF   = 1024
	IN_DONT_FOLLOW   = 33554432
	IN_EXCL_UNLINK   = 67108864
	IN_IGNORED       = 32768
	IN_ISDIR         = 1073741824
	IN_MASK_ADD      = 536870912
	IN_MODIFY        = 2
	IN_MOVE          = 192
	IN_MOVED_FROM    = 64
	IN_MOVED_TO      = 128
	IN_MOVE_SELF     = 2048
	IN_NONBLOCK      = 2048
	IN_ONESHOT       = 2147483648
	IN_ONLYDIR       = 16777216
	IN_OPEN          = 32
	IN_Q_OVERFLOW    = 16384
	IN_UNMOUNT       = 8192
)

// From <sys/ioctl.h>.
const (
	FIOCLEX    = 21585
	FIONBIO    = 21537
	FIONCLEX   = 21584
	FIONREAD   = 21531
	TIOCGWINSZ = 21523
)

// From <sys/mman.h>.
const (
	MADV_DONTDUMP         = 16
	MADV_DONTNEED         = 4
	MADV_FREE             = 8
	MADV_HUGEPAGE         = 14
	MADV_NOHUGEPAGE       = 15
	MADV_NORMAL           = 0
	MADV_RANDOM           = 1
	MADV_SEQUENTIAL       = 2
	MADV_WILLNEED         = 3
	MAP_ANON              = 32
	MAP_ANONYMOUS         = 32
	MAP_FILE              = 0
	MAP_FIXED             = 16
	MAP_NORESERVE         = 16384
	MAP_POPULATE          = 32768
	MAP_PRIVATE           = 2
	MAP_SHARED            = 1
	MAP_STACK             = 131072
	MFD_CLOEXEC           = 1
	MREMAP_MAYMOVE        = 1
	MS_ASYNC              = 1
	MS_INVALIDATE         = 2
	MS_SYNC               = 4
	POSIX_MADV_DONTNEED   = 4
	POSIX_MADV_NORMAL     = 0
	POSIX_MADV_RANDOM     = 1
	POSIX_MADV_SEQUENTIAL = 2
	POSIX_MADV_WILLNEED   = 3
	PROT_EXEC             = 4
	PROT_NONE             = 0
	PROT_READ             = 1
	PROT_WRITE            = 2
)

// From <sys/param.h>.
const (
	DEV_BSIZE      = 512
	EXEC_PAGESIZE  = 4096
	HZ             = 100
	MAXHOSTNAMELEN = 64
	MAXPATHLEN     = 4096
	MAXSYMLINKS    = 20
	NBBY           = 8
	NCARGS         = 131072
	NGROUPS        = 65536
	NOFILE         = 256
)

// From <sys/prctl.h>.
const (
	PR_GET_NAME = 16
	PR_SET_NAME = 15
)

// From <sys/random.h>.
const (
	GRND_NONBLOCK = 1
	GRND_RANDOM   = 2
)

// From <sys/resource.h>.
const (
	PRIO_MAX        = 20
	PRIO_MIN        = -20
	PRIO_PGRP       = 1
	PRIO_PROCESS    = 0
	PRIO_USER       = 2
	RLIMIT_AS       = 9
	RLIMIT_CORE     = 4
	RLIMIT_CPU      = 0
	RLIMIT_DATA     = 2
	RLIMIT_FSIZE    = 1
	RLIMIT_MEMLOCK  = 8
	RLIMIT_NOFILE   = 7
	RLIMIT_NPROC    = 6
	RLIMIT_RSS      = 5
	RLIMIT_STACK    = 3
	RLIM_INFINITY   = 18446744073709551615
	RUSAGE_CHILDREN = -1
	RUSAGE_SELF     = 0
)

// From <sys/select.h>.
const (
	FD_SETSIZE = 1024
	NFDBITS    = 64
)

// From <sys/socket.h>.
const (
	AF_INET        = 2
	AF_INET6       = 10
	AF_LOCAL       = 1
	AF_UNIX        = 1
	AF_UNSPEC      = 0
	MSG_CTRUNC     = 8
	MSG_DONTROUTE  = 4
	MSG_DONTWAIT   = 64
	MSG_EOR        = 128
	MSG_MORE       = 32768
	MSG_NOSIGNAL   = 16384
	MSG_OOB        = 1
	MSG_PEEK       = 2
	MSG_TRUNC      = 32
	MSG_WAITALL    = 256
	PF_INET        = 2
	PF_INET6       = 10
	PF_LOCAL       = 1
	PF_UNIX        = 1
	PF_UNSPEC      = 0
	SCM_RIGHTS     = 1
	SHUT_RD        = 0
	SHUT_RDWR      = 2
	SHUT_WR        = 1
	SOCK_CLOEXEC   = 524288
	SOCK_DGRAM     = 2
	SOCK_NONBLOCK  = 2048
	SOCK_RAW       = 3
	SOCK_SEQPACKET = 5
	SOCK_STREAM    = 1
	SOL_SOCKET     = 1
	SOMAXCONN      = 4096
	SO_ACCEPTCONN  = 30
	SO_BROADCAST   = 6
	SO_DEBUG       = 1
	SO_DONTROUTE   = 5
	SO_ERROR       = 4
	SO_KEEPALIVE   = 9
	SO_LINGER      = 13
	SO_OOBINLINE   = 10
	SO_RCVBUF      = 8
	SO_RCVLOWAT    = 18
	SO_RCVTIMEO    = 20
	SO_REUSEADDR   = 2
	SO_REUSEPORT   = 15
	SO_SNDBUF      = 7
	SO_SNDLOWAT    = 19
	SO_SNDTIMEO    = 21
	SO_TYPE        = 3
)

// From <sys/stat.h>.
const (
	ACCESSPERMS = 511
	ALLPERMS    = 4095
	DEFFILEMODE = 438
	S_BLKSIZE   = 512
	S_IEXEC     = 64
	S_IREAD     = 256
	S_IWRITE    = 128
)

// From <sys/statvfs.h>.
const (
	ST_NOSUID = 2
	ST_RDONLY = 1
)

// From <sys/syscall.h>.
const (
	SYS_clock_gettime = 228
	SYS_futex         = 202
	SYS_getpid        = 39
	SYS_getrandom     = 318
	SYS_gettid        = 186
	SYS_read          = 0
	SYS_write         = 1
)

// From <sys/sysinfo.h>.
const (
	SI_LOAD_SHIFT = 16
)

// From <sys/time.h>.
const (
	ITIMER_PROF    = 2
	ITIMER_REAL    = 0
	ITIMER_VIRTUAL = 1
)

// From <sys/timerfd.h>.
const (
	TFD_CLOEXEC       = 524288
	TFD_NONBLOCK      = 2048
	TFD_TIMER_ABSTIME = 1
)

// From <sys/uio.h>.
const (
	UIO_MAXIOV = 1024
)

// From <sys/wait.h>.
const (
	WAIT_ANY    = -1
	WAIT_MYPGRP = 0
)

// From <sysexits.h>.
const (
	EX_CANTCREAT   = 73
	EX_CONFIG      = 78
	EX_DATAERR     = 65
	EX_IOERR       = 74
	EX_NOHOST      = 68
	EX_NOINPUT     = 66
	EX_NOPERM      = 77
	EX_NOUSER      = 67
	EX_OK          = 0
	EX_OSERR       = 71
	EX_OSFILE      = 72
	EX_PROTOCOL    = 76
	EX_SOFTWARE    = 70
	EX_TEMPFAIL    = 75
	EX_UNAVAILABLE = 69
	EX_USAGE       = 64
	EX__BASE       = 64
	EX__MAX        = 78
)

// From <syslog.h>.
const (
	LOG_ALERT    = 1
	LOG_AUTH     = 32
	LOG_AUTHPRIV = 80
	LOG_CONS     = 2
	LOG_CRIT     = 2
	LOG_CRON     = 72
	LOG_DAEMON   = 24
	LOG_DEBUG    = 7
	LOG_EMERG    = 0
	LOG_ERR      = 3
	LOG_FACMASK  = 1016
	LOG_FTP      = 88
	LOG_INFO     = 6
	LOG_KERN     = 0
	LOG_LOCAL0   = 128
	LOG_LOCAL1   = 136
	LOG_LOCAL2   = 144
	LOG_LOCAL3   = 152
	LOG_LOCAL4   = 160
	LOG_LOCAL5   = 168
	LOG_LOCAL6   = 176
	LOG_LOCAL7   = 184
	LOG_LPR      = 48
	LOG_MAIL     = 16
	LOG_NDELAY   = 8
	LOG_NEWS     = 56
	LOG_NOTICE   = 5
	LOG_NOWAIT   = 16
	LOG_ODELAY   = 4
	LOG_PERROR   = 32
	LOG_PID      = 1
	LOG_PRIMASK  = 7
	LOG_SYSLOG   = 40
	LOG_USER     = 8
	LOG_UUCP     = 64
	LOG_WARNING  = 4
)

// From <tar.h>.
const (
	AREGTYPE = 0
	BLKTYPE  = 52
	CHRTYPE  = 51
	CONTTYPE = 55
	DIRTYPE  = 53
	FIFOTYPE = 54
	LNKTYPE  = 49
	REGTYPE  = 48
	SYMTYPE  = 50
	TGEXEC   = 8
	TGREAD   = 32
	TGWRITE  = 16
	TMAGLEN  = 6
	TOEXEC   = 1
	TOREAD   = 4
	TOWRITE  = 2
	TSGID    = 1024
	TSUID    = 2048
	TSVTX    = 512
	TUEXEC   = 64
	TUREAD   = 256
	TUWRITE  = 128
	TVERSLEN = 2
)

// From <termios.h>.
const (
	B0        = 0
	B1000000  = 4104
	B110      = 3
	B115200   = 4098
	B1152000  = 4105
	B1200     = 9
	B134      = 4
	B150      = 5
	B1500000  = 4106
	B1800     = 10
	B19200    = 14
	B200      = 6
	B2000000  = 4107
	B230400   = 4099
	B2400     = 11
	B2500000  = 4108
	B300      = 7
	B3000000  = 4109
	B3500000  = 4110
	B38400    = 15
	B4000000  = 4111
	B460800   = 4100
	B4800     = 12
	B50       = 1
	B500000   = 4101
	B57600    = 4097
	B576000   = 4102
	B600      = 8
	B75       = 2
	B921600   = 4103
	B9600     = 13
	BRKINT    = 2
	CBAUD     = 4111
	CLOCAL    = 2048
	CREAD     = 128
	CRTSCTS   = 2147483648
	CS5       = 0
	CS6       = 16
	CS7       = 32
	CS8       = 48
	CSIZE     = 48
	CSTOPB    = 64
	ECHO      = 8
	ECHOCTL   = 512
	ECHOE     = 16
	ECHOK     = 32
	ECHOKE    = 2048
	ECHONL    = 64
	ECHOPRT   = 1024
	FLUSHO    = 4096
	HUPCL     = 1024
	ICANON    = 2
	ICRNL     = 256
	IEXTEN    = 32768
	IGNBRK    = 1
	IGNCR     = 128
	IGNPAR    = 4
	IMAXBEL   = 8192
	INLCR     = 64
	INPCK     = 16
	ISIG      = 1
	ISTRIP    = 32
	IUCLC     = 512
	IUTF8     = 16384
	IXANY     = 2048
	IXOFF     = 4096
	IXON      = 1024
	NCCS      = 32
	NOFLSH    = 128
	OCRNL     = 8
	OFDEL     = 128
	OFILL     = 64
	OLCUC     = 2
	ONLCR     = 4
	ONLRET    = 32
	ONOCR     = 16
	OPOST     = 1
	PARENB    = 256
	PARMRK    = 8
	PARODD    = 512
	PENDIN    = 16384
	TAB0      = 0
	TAB3      = 6144
	TABDLY    = 6144
	TCIFLUSH  = 0
	TCIOFLUSH = 2
	TCOFLUSH  = 1
	TCSADRAIN = 1
	TCSAFLUSH = 2
	TCSANOW   = 0
	TOSTOP    = 256
	VDISCARD  = 13
	VEOF      = 4
	VEOL      = 11
	VEOL2     = 16
	VERASE    = 2
	VINTR     = 0
	VKILL     = 3
	VLNEXT    = 15
	VMIN      = 6
	VQUIT     = 1
	VREPRINT  = 12
	VSTART    = 8
	VSTOP     = 9
	VSUSP     = 10
	VTIME     = 5
	VWERASE   = 14
	XTABS     = 6144
)

// From <threads.h>.
const (
	ONCE_FLAG_INIT      = 0
	TSS_DTOR_ITERATIONS = 4
)

// From <time.h>.
const (
	CLOCKS_PER_SEC           = 1000000
	CLOCK_BOOTTIME           = 7
	CLOCK_MONOTONIC          = 1
	CLOCK_MONOTONIC_COARSE   = 6
	CLOCK_MONOTONIC_RAW      = 4
	CLOCK_PROCESS_CPUTIME_ID = 2
	CLOCK_REALTIME           = 0
	CLOCK_REALTIME_COARSE    = 5
	CLOCK_THREAD_CPUTIME_ID  = 3
	TIMER_ABSTIME            = 1
	TIME_UTC                 = 1
)

// From <unistd.h>.
const (
	F_LOCK        = 1
	F_TEST        = 3
	F_TLOCK       = 2
	F_ULOCK       = 0
	STDERR_FILENO = 2
	STDIN_FILENO  = 0
	STDOUT_FILENO = 1
)

// From <values.h>.
const (
	BITSPERBYTE = 8
	CHARBITS    = 8
	DOUBLEBITS  = 64
	FLOATBITS   = 32
	INTBITS     = 32
	LONGBITS    = 64
	MAXDOUBLE   = math.MaxFloat64 // 1.7976931348623157e308
	MAXINT      = 2147483647
	MAXLONG     = 9223372036854775807
	MAXSHORT    = 32767
	MINDOUBLE   = 2.2250738585072014e-308
	MINFLOAT    = 1.1754943508222875e-38
	MININT      = -2147483648
	MINLONG     = -9223372036854775808
	MINSHORT    = -32768
	PTRBITS     = 64
	SHORTBITS   = 16
)

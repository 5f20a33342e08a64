//go:build !linux

package fd

import (
	"syscall"

	"cxgo-rs/runtime-go/libc"
)

func linuxErrno(errno syscall.Errno) int32 {
	if code, ok := platformErrors[errno]; ok {
		return code
	}
	if code, ok := namedErrors[errno]; ok {
		return code
	}
	return libc.EIO
}

var namedErrors = map[syscall.Errno]int32{
	syscall.EPERM:           libc.EPERM,
	syscall.ENOENT:          libc.ENOENT,
	syscall.ESRCH:           libc.ESRCH,
	syscall.EINTR:           libc.EINTR,
	syscall.ENXIO:           libc.ENXIO,
	syscall.E2BIG:           libc.E2BIG,
	syscall.ENOEXEC:         libc.ENOEXEC,
	syscall.EBADF:           libc.EBADF,
	syscall.ECHILD:          libc.ECHILD,
	syscall.EAGAIN:          libc.EAGAIN,
	syscall.ENOMEM:          libc.ENOMEM,
	syscall.EACCES:          libc.EACCES,
	syscall.EFAULT:          libc.EFAULT,
	syscall.EBUSY:           libc.EBUSY,
	syscall.EEXIST:          libc.EEXIST,
	syscall.EXDEV:           libc.EXDEV,
	syscall.ENODEV:          libc.ENODEV,
	syscall.ENOTDIR:         libc.ENOTDIR,
	syscall.EISDIR:          libc.EISDIR,
	syscall.EINVAL:          libc.EINVAL,
	syscall.ENFILE:          libc.ENFILE,
	syscall.EMFILE:          libc.EMFILE,
	syscall.ENOTTY:          libc.ENOTTY,
	syscall.ETXTBSY:         libc.ETXTBSY,
	syscall.EFBIG:           libc.EFBIG,
	syscall.ENOSPC:          libc.ENOSPC,
	syscall.ESPIPE:          libc.ESPIPE,
	syscall.EROFS:           libc.EROFS,
	syscall.EMLINK:          libc.EMLINK,
	syscall.EPIPE:           libc.EPIPE,
	syscall.EDOM:            libc.EDOM,
	syscall.ERANGE:          libc.ERANGE,
	syscall.EDEADLK:         libc.EDEADLK,
	syscall.ENAMETOOLONG:    libc.ENAMETOOLONG,
	syscall.ENOLCK:          libc.ENOLCK,
	syscall.ENOSYS:          libc.ENOSYS,
	syscall.ENOTEMPTY:       libc.ENOTEMPTY,
	syscall.ELOOP:           libc.ELOOP,
	syscall.EOVERFLOW:       libc.EOVERFLOW,
	syscall.EILSEQ:          libc.EILSEQ,
	syscall.ENOTSOCK:        libc.ENOTSOCK,
	syscall.EDESTADDRREQ:    libc.EDESTADDRREQ,
	syscall.EMSGSIZE:        libc.EMSGSIZE,
	syscall.EPROTOTYPE:      libc.EPROTOTYPE,
	syscall.ENOPROTOOPT:     libc.ENOPROTOOPT,
	syscall.EPROTONOSUPPORT: libc.EPROTONOSUPPORT,
	syscall.EOPNOTSUPP:      libc.EOPNOTSUPP,
	syscall.EAFNOSUPPORT:    libc.EAFNOSUPPORT,
	syscall.EADDRINUSE:      libc.EADDRINUSE,
	syscall.EADDRNOTAVAIL:   libc.EADDRNOTAVAIL,
	syscall.ENETDOWN:        libc.ENETDOWN,
	syscall.ENETUNREACH:     libc.ENETUNREACH,
	syscall.ENETRESET:       libc.ENETRESET,
	syscall.ECONNABORTED:    libc.ECONNABORTED,
	syscall.ECONNRESET:      libc.ECONNRESET,
	syscall.ENOBUFS:         libc.ENOBUFS,
	syscall.EISCONN:         libc.EISCONN,
	syscall.ENOTCONN:        libc.ENOTCONN,
	syscall.ETIMEDOUT:       libc.ETIMEDOUT,
	syscall.ECONNREFUSED:    libc.ECONNREFUSED,
	syscall.EHOSTDOWN:       libc.EHOSTDOWN,
	syscall.EHOSTUNREACH:    libc.EHOSTUNREACH,
	syscall.EALREADY:        libc.EALREADY,
	syscall.EINPROGRESS:     libc.EINPROGRESS,
	syscall.ESTALE:          libc.ESTALE,
	syscall.EDQUOT:          libc.EDQUOT,
	syscall.ECANCELED:       libc.ECANCELED,
}

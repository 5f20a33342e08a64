package cnetdb

import (
	"fmt"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

// Every case has AI_NUMERICHOST and AI_NUMERICSERV, so no resolver is asked.
func TestNumericAddresses(t *testing.T) {
	list := strings.Fields
	cases := oracle.Product(list("127.0.0.1 127.1 ::1 word"), list("8080 word"), list("0 2 10 99"), list("0 1 2"), list("1028 1036"))
	cases = append(cases, oracle.Product([]string{""}, list("80"), list("2 10"), list("1"), list("1028 1029 1030"))...)
	oracle.Lines(t, "#include <netdb.h>\n", `struct addrinfo hints = {atoi(f[4]), atoi(f[2]), atoi(f[3])}, *a = 0;
		int code = getaddrinfo(*f[0] ? f[0] : 0, f[1], &hints, &a); char host[99], port[9];
		if (code) fputs(gai_strerror(code), stdout);
		for (; a; a = a->ai_next) {
			getnameinfo(a->ai_addr, a->ai_addrlen, host, 99, port, 9, NI_NUMERICHOST | NI_NUMERICSERV);
			printf("%d %d %d %d %s %s\n", a->ai_family, a->ai_socktype, a->ai_protocol, a->ai_addrlen, host, port);
		}`, cases, func(f []string) (result string) {
		hints := Addrinfo{Ai_flags: int32(oracle.Number(f[4])), Ai_family: int32(oracle.Number(f[2])), Ai_socktype: int32(oracle.Number(f[3]))}
		var name *byte
		if f[0] != "" {
			name = libc.Intern(f[0])
		}
		var first *Addrinfo
		if code := Getaddrinfo(name, f[1], &hints, &first); code != 0 {
			return libc.Text(GaiStrerror(code))
		}
		defer Freeaddrinfo(first)
		for a := first; a != nil; a = a.Ai_next {
			host, port := make([]byte, 99), make([]byte, 9)
			Getnameinfo(a.Ai_addr, a.Ai_addrlen, host, 99, port, 9, 3)
			result += fmt.Sprintln(a.Ai_family, a.Ai_socktype, a.Ai_protocol, a.Ai_addrlen, libc.Text(host), libc.Text(port))
		}
		return result
	})
}

func TestGethostbynameOfANumber(t *testing.T) {
	host := Gethostbyname("127.0.0.1")
	if string(libc.Memory(*host.H_addr_list, 4)) != "\x7f\x00\x00\x01" || *libc.Tail(host.H_addr_list, 8) != nil {
		t.Errorf("got %+v", host)
	}
}

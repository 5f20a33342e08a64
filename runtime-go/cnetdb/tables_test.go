package cnetdb

import (
	"os"
	"path/filepath"
	"testing"

	"cxgo-rs/runtime-go/libc"
)

func TestServicesAndProtocols(t *testing.T) {
	servicesPath, protocolsPath = filepath.Join(t.TempDir(), "services"), filepath.Join(t.TempDir(), "protocols")
	os.WriteFile(servicesPath, []byte("# old 1/tcp\nclock 258/udp\nclock\t258/tcp timer # hours\n"), 0o600)
	os.WriteFile(protocolsPath, []byte("ip 0 IP\ntcp 6 TCP\n"), 0o600)
	if s := Getservbyname("timer", (*byte)(nil)); s == nil || s.S_port != 0x0201 || libc.Text(*s.S_aliases) != "timer" || *libc.Add(s.S_aliases, 1) != nil {
		t.Errorf("timer is %+v", s)
	}
	if s := Getservbyport(0x0201, "udp"); s == nil || libc.Text(s.S_proto) != "udp" || *s.S_aliases != nil {
		t.Errorf("port 258 is %+v", s)
	}
	if Getservbyname("hours", "tcp") != nil || Getservbyname("timer", "udp") != nil || Getprotobynumber(17) != nil {
		t.Error("found what is not there")
	}
	if p := Getprotobyname("TCP"); p == nil || p.P_proto != 6 || libc.Text(p.P_name) != "tcp" {
		t.Errorf("TCP is %+v", p)
	}
}

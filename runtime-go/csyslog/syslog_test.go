//go:build unix

package csyslog

import (
	"net"
	"strings"
	"testing"
)

func TestSendsWhatTheMaskAllows(t *testing.T) {
	t.Chdir(t.TempDir())
	loggerPaths = []string{"logger"}
	logger, err := net.ListenPacket("unixgram", loggerPaths[0])
	if err != nil {
		t.Fatal(err)
	}
	defer logger.Close()
	Open("tag", 0, 24)
	SetMask(0x0f)
	Log(7, "hidden")
	Log(3, "code %d", int32(5))
	packet := make([]byte, 99)
	size, _, _ := logger.ReadFrom(packet)
	if got := string(packet[:size]); !strings.HasPrefix(got, "<27>") || !strings.HasSuffix(got, " tag: code 5") {
		t.Errorf("got %q", got)
	}
}

package centropy

import "testing"

func TestFillsExactlyTheBuffer(t *testing.T) {
	var buffer [64]byte
	if Getentropy(&buffer, 32) != 0 || [32]byte(buffer[:]) == [32]byte{} || [32]byte(buffer[32:]) != [32]byte{} {
		t.Errorf("got %x", buffer)
	}
	if Getentropy(&buffer, 257) != -1 || Arc4randomUniform(1) != 0 || Arc4randomUniform(3) >= 3 {
		t.Error("a bound was ignored")
	}
}

package opus_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"testing"

	"example.com/opus"
	. "user/support"
)

const rate, channels, frame, lostFrame = 48000, 2, 960, 7

func loadSound(t testing.TB) []int16 {
	bytes := Load(t, "sound.pcm")
	sound := make([]int16, len(bytes)/2)
	binary.Decode(bytes, binary.NativeEndian, sound)
	return sound
}

func newCodec(t testing.TB, rate, channels, application int32) (*opus.Encoder, *opus.Decoder) {
	encoder, status := opus.EncoderCreate(rate, channels, application)
	Expect(t, status, opus.OK)
	t.Cleanup(encoder.Destroy)
	decoder, status := opus.DecoderCreate(rate, channels)
	Expect(t, status, opus.OK)
	t.Cleanup(decoder.Destroy)
	return encoder, decoder
}

func roundTrip(t *testing.T, section string, application, bitrate int32) {
	frames := slices.Collect(slices.Chunk(loadSound(t), frame*channels))
	AsInC(t, section, func(t *testing.T, out io.Writer) {
		encoder, decoder := newCodec(t, rate, channels, application)
		Expect(t, encoder.Ctl(opus.SetBitrateRequest, bitrate), opus.OK)
		packet, decoded := make([]byte, 1000), make([]int16, frame*channels)
		for number, sound := range frames {
			size := encoder.Encode(sound, frame, packet, int32(len(packet)))
			var finalRange uint32
			encoder.Ctl(opus.GetFinalRangeRequest, &finalRange)
			received := packet[:size]
			if number == lostFrame {
				received = nil
			}
			samples := decoder.Decode(received, int32(len(received)), decoded, frame, 0)
			bytes, _ := binary.Append(nil, binary.NativeEndian, decoded)
			fmt.Fprintf(out, "%d bytes: %08x, range %08x; %d samples: %08x\n",
				size, Checksum(packet[:size]), finalRange, samples, Checksum(bytes))
		}
	})
}

func TestSpeech(t *testing.T) { roundTrip(t, "speech", opus.ApplicationVoip, 12000) }

func TestMusic(t *testing.T) { roundTrip(t, "music", opus.ApplicationAudio, 96000) }

func TestRefusedRate(t *testing.T) {
	AsInC(t, "refused", func(t *testing.T, out io.Writer) {
		encoder, status := opus.EncoderCreate(44100, channels, opus.ApplicationAudio)
		Expect(t, encoder, nil)
		fmt.Fprintln(out, opus.Strerror(status))
	})
}

func TestShortOutputPanics(t *testing.T) {
	encoder, decoder := newCodec(t, rate, channels, opus.ApplicationAudio)
	sound, packet := loadSound(t), make([]byte, 1000)
	size := encoder.Encode(sound, frame, packet, 1000)
	Expect(t, PanicOf(func() { encoder.Encode(sound, frame, make([]byte, 10), 1000) }) != nil, true)
	// The second has room for the frame, but not for both of its channels.
	for _, length := range []int{frame - 1, frame*channels - 1} {
		memory := make([]int16, 2*frame*channels)
		Expect(t, PanicOf(func() { decoder.Decode(packet, size, memory[:length], frame, 0) }) != nil, true)
		Expect(t, slices.Equal(memory[length:], make([]int16, len(memory)-length)), true)
	}
}

func TestMemory(t *testing.T) {
	const shortestFrame = 20
	encoder, decoder := newCodec(t, 8000, 1, opus.ApplicationRestrictedLowdelay)
	sound := loadSound(t)
	StaysFlat(t, func(round int) {
		packet := make([]byte, 200)
		size := encoder.Encode(sound[round%1000:], shortestFrame, packet, 200)
		Expect(t, decoder.Decode(packet, size, make([]int16, shortestFrame), shortestFrame, 0), shortestFrame)
	})
}

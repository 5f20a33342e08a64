//go:build loops

package opus_test

import (
	"testing"

	"example.com/opus"
	. "user/support"
)

func BenchmarkFrames(b *testing.B) {
	const rounds = 100
	sound := loadSound(b)
	frames := len(sound) / (frame * channels)
	CompareLoops(b, rounds, func() (sum int64) {
		encoder, decoder := newCodec(b, rate, channels, opus.ApplicationAudio)
		packet, decoded := make([]byte, 1000), make([]int16, frame*channels)
		for round := range rounds {
			size := encoder.Encode(sound[round%frames*frame*channels:], frame, packet, 1000)
			decoder.Decode(packet, size, decoded, frame, 0)
			sum += int64(size) + int64(decoded[0])
		}
		return sum
	}, func() int64 { return opus.TimedLoop(sound, int32(frames), rounds) })
}

head -c 240000 >sound.raw
raw='--force-raw-format --endian=little --sign=signed'
for settings in '-0 --channels=1 --bps=16' '-5 -V --channels=2 --bps=16' '-8 --channels=2 --bps=24' \
    '--lax -e -l 16 -b 1024 -A gauss(0.2) --channels=3 --bps=8' '--channels=1 --bps=32'; do
    program -s -f $raw --sample-rate=44100 $settings -T TITLE=Tones -S 4x sound.raw -o sound.flac
    cksum sound.flac
    program -s -d -c $raw sound.flac | cmp - sound.raw
done
digest -s -a -c sound.flac
program -s -d --skip=1000 --until=9000 sound.flac -o part.wav
program -s part.wav
cksum part.wav part.flac
head -c 20000 sound.flac >short.flac
outcome -s -t short.flac

head -c 200000 >sound.raw
# These choose SILK, both coders and CELT in turn.
for settings in 'voip 16000 1 12000 -inbandfec -loss 10' 'voip 48000 2 32000 -framesize 10' \
    'audio 48000 2 128000 -cbr' 'restricted-lowdelay 24000 1 48000 -framesize 2.5 -complexity 3'; do
    program $settings sound.raw decoded.raw
    cksum decoded.raw
done
program -e audio 48000 1 20000 -framesize 60 sound.raw encoded
program -d 8000 2 encoded decoded.raw
cksum encoded decoded.raw

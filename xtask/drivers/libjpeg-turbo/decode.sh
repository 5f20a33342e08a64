images=$TREE/testimages
"$TREE/build/cjpeg-static" -progressive -sample 2x1 "$images/testorig.ppm" >progressive.jpg
for picture in "$images/testorig.jpg" "$images/testimgari.jpg" progressive.jpg; do
    for options in '' '-dct fast -nosmooth' '-dct float -bmp' '-scale 3/8 -targa' '-scale 13/8 -grayscale' \
        '-colors 64 -gif' '-colors 27 -onepass -dither ordered' '-rgb565 -bmp' '-crop 53x53+16+4' '-skip 15,31'; do
        digest $options "$picture"
    done
done
head -c 2500 progressive.jpg | summary
outcome "$images/testorig.ppm"

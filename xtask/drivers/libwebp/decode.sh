cat >picture.pam
for encoding in '-q 70 -alpha_q 50' '-q 30 -nostrong -noalpha' '-lossless' '-lossless -crop 0 0 12 10'; do
    "$TREE/examples/cwebp" -quiet $encoding picture.pam -o picture.webp
    for options in -pam '-ppm -nofancy -mt' '-yuv -nofilter' '-bmp -flip' '-tiff -incremental' \
        '-pam -dither 80 -alpha_dither' '-pam -crop 2 2 9 7 -resize 40 31' '-pgm -resize 7 5'; do
        digest -quiet $options picture.webp -o -
    done
done
digest -quiet -ppm "$TREE/examples/test.webp" -o -
head -c 2000 "$TREE/examples/test.webp" >short.webp
outcome short.webp -ppm -o short.ppm

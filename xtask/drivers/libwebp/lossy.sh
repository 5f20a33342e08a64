cat >picture.pam
for options in '' '-q 20 -m 0' '-q 95 -m 6 -sharp_yuv' '-m 2 -segments 1 -nostrong -noalpha' '-af -sns 90 -mt' \
    '-size 4000 -pass 4' '-preset drawing -alpha_filter best -alpha_q 40' '-crop 9 7 101 83 -resize 150 60' \
    '-low_memory -pre 2 -blend_alpha 0x336699'; do
    digest -quiet $options picture.pam -o -
done
digest -quiet "$TREE/examples/test.webp" -o -

cat >picture.pam
for options in '-z 0' '-z 4 -exact' '-lossless -mt' '-near_lossless 40 -m 3' '-z 9 -crop 20 20 48 40' \
    '-lossless -crop 0 0 12 10'; do
    digest -quiet $options picture.pam -o -
done
digest -quiet -lossless "$TREE/examples/test_ref.ppm" -o -

images=$TREE/testimages
for options in '' '-dct fast -sample 2x1 -optimize' '-dct float -quality 95 -sample 1x1' '-progressive -smooth 20' \
    '-arithmetic -restart 1' '-arithmetic -progressive -grayscale' "-scans $images/test.scan -sample 3x2" \
    "-rgb -icc $images/test1.icc" '-memdst -quality 10 -baseline'; do
    summary $options "$images/testorig.ppm"
done
digest "$images/vgl_6434_0018a.bmp"
outcome "$images/test.scan"

head -c 400000 >data
for options in '-q 0' '-q 1' '-q 2' '-q 4 -w 16' '-q 5' '-q 6 --large_window=26' '-q 9 -w 12'; do
    digest -c $options data
    program -d <out | cmp - data
done
# English text uses the built-in dictionary.
cat "$TREE/README.md" "$TREE/c/include/brotli/decode.h" >text
for quality in 10 11; do
    digest -c -q $quality text
    program -d <out | cmp - text
done
head -c 500 out | outcome -t

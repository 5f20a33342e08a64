cp -R "$TREE/examples" "$TREE/tests" .
for source in examples/*.a65 tests/*/*.s tests/*/*.asm tests/*/*.a65; do
    for options in '' '-R -w'; do
        : >binary
        : >labels
        summary $options -I "${source%/*}" -l labels -o binary "$source"
        cat binary labels | cksum
    done
done

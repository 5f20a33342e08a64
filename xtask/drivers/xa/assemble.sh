cp -R "$TREE/examples" "$TREE/tests" .
for source in examples/*.a65 tests/*/*.s tests/*/*.asm tests/*/*.a65; do
    # gcc's build crashes on some of these.
    [ "${source%/*}" != tests/pparity ] || continue
    for options in '' '-R -w'; do
        summary $options -I "${source%/*}" -l labels -o binary "$source"
        touch binary labels
        cat binary labels | cksum
        rm binary labels
    done
done

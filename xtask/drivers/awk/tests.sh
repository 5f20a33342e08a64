cp "$TREE"/testdir/[pt].* "$TREE"/testdir/test.* .
for test in p.*; do
    outcome -f "$test" test.countries test.countries
done
for test in t.*; do
    summary -f "$test" test.data
done
for test in "$TREE"/bugs-fixed/*.awk; do
    input=${test%.awk}.in
    [ -e "$input" ] || input=/dev/null
    outcome -f "$test" "$input"
done

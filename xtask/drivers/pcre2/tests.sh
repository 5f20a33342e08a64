# Perl's patterns, the API, UTF and Unicode properties, matching by DFA, the POSIX wrapper and serialisation.
cp "$TREE/testdata/testbtables" .
for number in 1 2 4 5 6 7 10 18 20; do
    digest -q "$TREE/testdata/testinput$number"
done

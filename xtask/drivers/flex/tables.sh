# With --preproc=0, flex writes a scanner as it is before m4.
for scanner in "$TREE/src/scan.l" "$TREE"/tests/*.l; do
    summary --preproc=0 -t "$scanner"
done

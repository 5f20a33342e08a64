for options in '' -Cf -CF -Cem '-R -i -v'; do
    summary $options -t "$TREE/tests/ccl.l"
done
digest -t "$TREE/src/scan.l"

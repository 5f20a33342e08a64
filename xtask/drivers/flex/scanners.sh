for options in '' -Cf -CF -Cem '-R -i -v'; do
    outcome $options -t "$TREE/tests/ccl.l" | cksum
done
digest -t "$TREE/src/scan.l"

cp -R "$TREE/tests" .
chmod -R go-w tests
for file in test2 test3 colors shade blanks tstlang sun soleq; do
    for options in '' -s -c -pp -n; do
        summary -r -q $options "tests/$file.rem" 1 aug 2007 12:00
    done
done
outcome absent.rem

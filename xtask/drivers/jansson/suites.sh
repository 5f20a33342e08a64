for test in "$TREE"/test/suites/encoding-flags/*/ "$TREE"/test/suites/valid/*/ "$TREE"/test/suites/invalid*/*/; do
    # It compares its result with the files in that folder.
    program "$test"
    basename "$test"
done

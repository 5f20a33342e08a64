# Runs the package's check scripts, whose names follow the variable that names the program under test.
run_checks() {
    export "$1=$PROGRAM"
    shift
    cd "$TREE/check"
    for name; do
        report=$(sh "./$name-check.sh" 2>&1) && status=0 || status=$?
        echo "$name: status $status"
        echo "$report" | sed -n '/^Difference/p'
        # These two need Ghostscript, and with its version 10 the PDF check fails for gcc's build too.
        [ $status = 0 ] || [ "$name" = postscript ] || [ "$name" = pdf ] || { echo "$report" >&2; exit 1; }
    done
}

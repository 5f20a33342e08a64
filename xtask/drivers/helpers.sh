# Precedes the corpus's scripts. Both builds run as `program`, since messages show that name.
mkdir -p ../bin
ln -sf "$PROGRAM" ../bin/program
PATH=${PWD%/*}/bin:$PATH
export LC_ALL=C TZ=UTC

# Runs the program, which has to succeed, and prints a checksum of its output. That stays in `out`.
digest() {
    program "$@" >out.new
    mv out.new out
    echo "$* -> $(cksum <out)"
}

# Runs the program, which may fail, and prints its output, its messages and its status.
outcome() {
    echo "== $*"
    status=0
    program "$@" 2>../messages || status=$?
    cat ../messages
    echo "status $status"
}

# The same, with a checksum in place of the output and the messages. Those stay in `../outcome`.
summary() {
    outcome "$@" >../outcome
    echo "$* -> $(cksum <../outcome), status $status"
}


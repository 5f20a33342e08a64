#!/bin/sh
# The compiler of a package's own build.

# One configuration serves both builds, so a probe has to satisfy cxgo-rs as well as gcc.
if [ -n "$CONFIGURING_FOR" ]; then
    case " $* " in *".c "*) gcc "$@" >/dev/null || exit ;; esac
    exec "$CONFIGURING_FOR" cc "$@"
fi

# Then gcc builds the package, and each object gets a line with the folder and the command that made it. The
# linker gathers these lines, so an executable lists just the files that it is made of.
note=$(mktemp)
trap 'rm -f "$note" "$note.s"' EXIT
{ printf '%s\0' "$PWD" "$@"; echo; } >"$note"
printf '.pushsection .commands\n.incbin "%s"\n.popsection\n' "$note" >"$note.s"
gcc "$@" -w -O0 -g0 "-Wa,$note.s" -lm

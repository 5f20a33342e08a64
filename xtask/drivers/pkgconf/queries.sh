export PKG_CONFIG_LIBDIR="$TREE/tests/lib1"
for file in "$PKG_CONFIG_LIBDIR"/*.pc; do
    package=$(basename "$file" .pc)
    # Its purpose is to exhaust memory.
    [ "$package" != billion-laughs ] || continue
    outcome --static --cflags --libs "$package"
    outcome --print-requires --print-provides --print-variables "$package"
done
outcome --list-all | sort
outcome --modversion 'foo >= 1.2' 'bar != 9'
outcome --exists --print-errors 'foo > 1.2.3'
outcome --define-variable=prefix=/opt --variable=libdir foo
outcome --digraph baz
outcome --msvc-syntax --libs baz
PKG_CONFIG_SYSROOT_DIR=/sysroot outcome --cflags baz

for archive in "$TREE"/test/archives/*/*.lzh "$TREE"/test/archives/*/*.lzs "$TREE"/test/archives/*/*.pma; do
    # Larger ones hold gigabytes of zeros.
    if [ "$(wc -c <"$archive")" -lt 100000 ]; then
        cp "$archive" archive
        summary t archive
        summary pq archive
    fi
done
outcome xw=copy "$TREE/test/archives/lha_unix114i/h2_subdir.lzh"
find copy -type f -exec cksum {} +
outcome t absent

mkdir store copy
"$PROGRAM"
# gcc's build of the tool reads what the program wrote.
for folder in store copy; do
    "$TREE/libraries/liblmdb/mdb_dump" -a $folder >dump
    cksum dump
done

# Each side reads the other's files, at levels that between them use every match finder.
head -c 1500000 >plain
for level in -5 1 3 5 7 10 14 16 18 19; do
    "$PROGRAM" $level 1 <plain >ours.zst
    zstd -dc ours.zst | cmp - plain
    cksum ours.zst
done
for level in --fast=5 -1 -7 -19; do
    zstd -c $level plain | "$PROGRAM" -d 1 | cmp - plain
done

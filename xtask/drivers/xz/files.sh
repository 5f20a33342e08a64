head -c 200000 >data
for options in -0 '-3 -C sha256' '-4e -C crc32' '-1 -F lzma' '-1 -T2 --block-size=50000' \
    '--x86 --delta=dist=2 --lzma2=dict=64k,mf=bt2,lc=1'; do
    digest -c $options data
    program -d -T2 <out | cmp - data
done
program -2 -k data
outcome -l -vv data.xz
for file in "$TREE"/tests/files/*.xz "$TREE"/tests/files/*.lz*; do
    summary -d -c "$file"
done

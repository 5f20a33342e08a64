mkdir -p top/empty top/deep/er/est top/.hidden
cp -R "$TREE/doc" "$TREE/debian" top
for size in 1 2 10 200 3000 40000; do
    head -c $size /dev/zero >"top/deep/file $size.dat"
done
ln -s ../doc top/deep/link
ln -s nowhere top/broken
ln -s .. top/deep/er/loop
mkfifo top/pipe
echo '*.dat' >top/deep/.gitignore
printf '*.1\n\tA manual page\n' >top/.info
find top -exec touch -h -d '2020-02-03 04:05' {} +
export TERM=xterm LS_COLORS='di=01;34:ln=01;36:or=31:*.dat=33'
for options in '' '-a -F -l' '-d -L 2' '-pugsD' '-h --du' '-J -s' '-X -p' '-H base -T title' '-C -Q -f' '-v -r' \
    '--sort=size --dirsfirst' '-P f*[0-9].dat --prune' '-I doc|deb*' '--gitignore --info' '--charset=utf-8' \
    '--timefmt=%Y-%j -D' '--filelimit 5'; do
    (set -f; outcome $options top)
done
printf 'a/b/c\na/b/d/\na/e\nf\n' | outcome --fromfile .
outcome absent

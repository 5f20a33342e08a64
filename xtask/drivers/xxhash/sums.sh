cat >data
# Each range of lengths has its own code.
for length in 0 1 3 4 8 9 16 17 100 128 129 240 241 1024 5000; do
    head -c $length data >part$length
done
for algorithm in 0 1 2 3; do
    outcome -H$algorithm data part*
done
program --tag -H2 part* >sums
program --little-endian part1 >>sums
echo changed >>part100
outcome -c sums

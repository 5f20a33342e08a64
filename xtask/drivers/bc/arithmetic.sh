cat >script.b <<'END'
define gcd(a, b) { if (b == 0) return a; return gcd(b, a % b); }
define void sieve(*marks[], n) {
    auto i, j
    for (i = 2; i * i <= n; i++) if (!marks[i]) for (j = i * i; j <= n; j += i) marks[j] = 1
}
define total(values[], n) { auto sum; while (n--) sum += values[n]; return sum; }
scale = 0; sieve(composite[], 3000); total(composite[], 3000)
gcd(2^300 - 1, 2^210 - 1); 7^2000 % 10^90; 3^900 / 11^200
scale = 150; 4 * a(1); e(2.5); l(10); s(1)^2 + c(1)^2; j(2, 1.5); sqrt(2); length(last); scale(last)
scale = 20; obase = 16; 1000 / 7; obase = 1000; 2^80; obase = 10; ibase = 2; 101.011; ibase = 1010
print "text\t", -1.50 * 3, "\n"
1 / 0
sqrt(-1)
missing(1)
1 + * 2
END
outcome -l <script.b
outcome -c -l script.b </dev/null
for test in array arrayp aryprm testfn; do
    outcome -l "$TREE/Test/$test.b" </dev/null
done

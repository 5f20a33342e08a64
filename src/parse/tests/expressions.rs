use super::{check, check_constants};

#[test]
fn conversions_are_explicit() {
    check(
        "long f(char c, unsigned u) { return c + u * 2; }",
        "return long:(Add unsigned int:c (Mul u unsigned int:2))",
    );
    check("void f(short s, float x) { s += x; s <<= 2L; s++; }", "(Add= s x); (Shl= s 2); (Add= s 1)");
    check(
        "int a[2]; void f(int *p) { p = 1 + a; 1[a]; p == 0; (*f)(&*p); }",
        "(Assign p (Add (Decay a) 1)); (Index a 1); (Eq p null); (Call f p)",
    );
    check("int g(int, ...); void f(char c, float x) { g(c, c, x); }", "(Call g int:c int:c double:x)");
}

#[test]
fn expressions_have_gccs_types() {
    check_constants(
        "struct { unsigned narrow : 31, full : 32; unsigned long wide : 40; } s;
         enum { SMALL = 1 }; enum big { BIG = 1L << 40 }; const char *text; void *any;",
        &[
            "IS(2147483648, long) && IS(0x80000000, unsigned) && IS(1ull + 1L, unsigned long long)",
            "IS(1u + 1L, long) && IS(1ul + 1LL, unsigned long long) && IS(1 << 1L, int)",
            "IS(+s.narrow, int) && IS(+s.full, unsigned) && IS(+(unsigned)s.narrow, unsigned)",
            "IS(+s.wide, unsigned _BitInt(40)) && IS(s.wide + 1L, long)",
            "IS(SMALL, int) && IS(BIG, unsigned long)",
            "IS(1 ? text : any, const void *) && IS(1 ? text : (void *)0, const char *)",
            "IS(L'a', int) && IS(u\"a\", unsigned short *) && IS(1.0f * 2.0i, _Complex double)",
            "IS(3wb, _BitInt(3)) && IS(true, _Bool) && IS(nullptr, typeof(nullptr))",
        ],
    );
}

#[test]
fn constants_have_gccs_values() {
    check_constants(
        "struct s { char c; int a[4]; }; static const int three = 3; int list[9];",
        &[
            "-7 / 2 == -3 && -7 % 2 == -1 && -1u >> 31 == 1 && (-1 < 0u) == 0 && (char)200 == -56",
            "(unsigned __int128)-1 / 2 == ((unsigned __int128)1 << 127) - 1",
            "0.1f != 0.1 && 0.1L != 0.1 && 0x1.8p1 == 3 && (int)-2.9 == -2 && 1'000 == 1e3",
            "(0 && 1 / 0) == 0 && (0 ?: 5) == 5 && three == 3 && \"abc\"[1] == 'b'",
            "(long)&((struct s *)0)->a[2] == 12 && &list[7] - &list[2] == 5",
            "__builtin_clz(1) == 31 && __builtin_bswap16(0x1234) == 0x3412",
            "__builtin_strlen(\"ab\") == 2 && __builtin_pow(2, 10) == 1024",
            "__builtin_isnan(__builtin_nan(\"\")) && __builtin_isinf_sign(-__builtin_inf()) == -1",
            "__builtin_mul_overflow_p(16, 8, (char)0) && !__builtin_constant_p(list[0])",
            "__real__((1 + 2i) * (3 + 4i)) == -5 && __imag__((-5 + 10i) / (1 + 2i)) == 2",
        ],
    );
}

#[test]
fn whole_macros_keep_their_names() {
    let macros = "#define ONE 1\n#define TWO (ONE + 1)\n#define SUM 1 + 2\n#define TWICE(x) x + x\n";
    check(&format!("{macros}int f = TWO;"), "(TWO (Add (ONE 1) 1))");
    check(&format!("{macros}int f[] = {{SUM, SUM * 3}};"), "{0=(SUM (Add 1 2)) 1=(Add 1 (Mul 2 3))}");
    check(&format!("{macros}int f = TWICE(ONE);"), "(Add (ONE 1) (ONE 1))");
    check("#define HERE __LINE__\nint f[] = {HERE,\nHERE};", "{0=(HERE 2) 1=3}");
    check("constexpr int size = 2 * 4; int f = size;", "(size 8)");
}

#[test]
fn reductions_evaluate_operands_once() {
    check(
        "int g(void); int f(int x) { return g() ?: x; }",
        "return ([var value (Call g)] (Conditional value value x))",
    );
    check(
        "double g(void); int f(void) { return __builtin_isnan(g()); }",
        "return ([var value (Call g)] (Ne value value))",
    );
    check(
        "int f(int *p, int n) { return __sync_add_and_fetch(p, n); }",
        "return ([var operand n] (Add (AtomicFetch p operand) operand))",
    );
    check(
        "int g(void); void f(void) { int a[] = {[0 ... 1] = g()}; }",
        "var element (Call g); var a {0=element 1=element}",
    );
}

#[test]
fn vectors_and_mixed_complex_go_by_parts() {
    check(
        "typedef int v __attribute__((vector_size(8))); v f(v a) { return a < 1; }",
        "return {0=(Negate (Lt (Index a 0) 1)) 1=(Negate (Lt (Index a 1) 1))}",
    );
    check(
        "_Complex double f(_Complex double z) { return z * 2.0; }",
        "return (MakeComplex (Mul (Real z) 2.0) (Mul (Imaginary z) 2.0))",
    );
    check("_Complex long double f(_Complex long double z) { return ~z; }", "return {0=z.0 1=(Negate z.1)}");
}

#[test]
fn variable_lengths_are_saved_where_they_are_written() {
    check(
        "long f(int n) { char a[n][2]; n++; return sizeof a; }",
        "var length unsigned long:n; var a; (Add= n 1); return long:(Mul length 2)",
    );
    check("void f(int n, int a[n][n]) {}", "var length unsigned long:n");
    check(
        "void f(int n) { sizeof(char[n]); }",
        "var length; ([(Assign length unsigned long:n)] (Mul length 1))",
    );
}

#[test]
fn cleanups_run_on_every_way_out() {
    let prefix = "void end(int *);\n#define OWN __attribute__((cleanup(end))) int\n";
    check(
        &format!("{prefix}int f(void) {{ OWN a; {{ OWN b; goto out; }} out: return a; }}"),
        "var a; block {var b; ([(Call end (AddressOf b))]); goto out}; out:; var result a; (Call end (AddressOf a)); return result",
    );
    check(
        &format!("{prefix}void f(int x) {{ for (OWN a;;) {{ OWN b; if (x) break; }} }}"),
        "block {var a; for {var b; if x {(Call end (AddressOf b)); break}; (Call end (AddressOf b))}; (Call end (AddressOf a))}",
    );
}

#[test]
fn only_empty_assembly_is_translated() {
    check(
        r#"void f(int x, int y) { asm volatile("" : "=r"(x) : "0"(y), "r"(y++) : "memory"); }"#,
        "(Assign x y); (Add= y 1); (Call __cxgo_barrier)",
    );
    check(r#"void f(void) { asm("cpuid"); }"#, "(Unsupported)");
    check("void g(int x) { int f(int y) { return x + y; } }", "return (Add (Unsupported) y)");
}

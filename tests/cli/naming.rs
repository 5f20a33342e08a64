//! `--naming go`, and the config's keys for names.

use crate::{GO_MOD, Sandbox, assert_contains};

const HEADER: &str = "#define IMG_MAX_WIDTH 64\ntypedef enum { IMG_RGB, IMG_GRAY_SCALE } img_mode_t;\n\
    typedef struct img_s { int user_id; img_mode_t color_mode; } img_t;\ntypedef long img_size;\n";
const SOURCE: &str = "#include \"img.h\"\n#define PAD_BYTES 2\nstatic int call_count;\n\
    static int clamp_width(int raw_width) { call_count++; return raw_width % IMG_MAX_WIDTH; }\n\
    img_size img_get_url(img_t *the_image, int N, int n) { return clamp_width(the_image->user_id + N - n) + PAD_BYTES; }\n";

fn assert_has_all(sandbox: &Sandbox, parts: &[&str]) {
    let go = sandbox.read("img.go");
    parts.iter().for_each(|part| assert_contains(&go, part));
    sandbox.shell("CGO_ENABLED=0 go vet .");
}

#[test]
fn a_library_exports_its_external_names() {
    let sandbox = Sandbox::new(&[GO_MOD, ("img.h", HEADER), ("img.c", SOURCE)]);
    sandbox.succeeds("img.c -o . --naming go");
    let types = ["type Img struct", "type ImgMode ", "UserID ", "ColorMode ImgMode"];
    let values = ["const ImgMaxWidth", "const padBytes", "ImgGrayScale", "var callCount"];
    let functions = ["func clampWidth(rawWidth int32)", "func ImgGetURL(theImage *Img, "];
    assert_has_all(&sandbox, &[&types[..], &values, &functions].concat());
}

#[test]
fn a_program_exports_no_function_and_keeps_clashing_names_apart() {
    let c = "#include <stdio.h>\nint my_value = 1, myValue = 2, MY_VALUE = 3;\nstruct s { int a_b, aB; } v = {4, 5};\n\
        int main(void) { int Len = 6, len = 7, TYPE = 8; printf(\"%d%d%d%d%d%d%d%d\", my_value, myValue, MY_VALUE, v.a_b, v.aB, Len, len, TYPE); }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("a.c", c)]);
    sandbox.succeeds("a.c -o . --naming go");
    assert_contains(&sandbox.read("a.go"), "var myValue int32");
    assert_eq!(sandbox.go_run("."), "12345678");
}

#[test]
fn the_runtimes_members_keep_their_names() {
    let c =
        "#include <getopt.h>\nstruct option all[] = {{\"x\", 1}};\nint f(void) { return all->has_arg; }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("img.c", c)]);
    for line in ["img.c -o . --naming go", "file img.c"] {
        sandbox.succeeds(line);
        assert_has_all(&sandbox, &[".Has_arg"]);
    }
}

#[test]
fn prefixes_rules_and_entries_shape_the_names() {
    let config = "naming: go\nstrip_prefix: [img]\ninitialisms: [pad]\nrename: [{regexp: '_get_', new: _}]\nidents:\n\
        - {name: img_s, rename: Picture, fields: [{name: user_id, rename: Owner}]}\n\
        - {name: img_size, alias: true}\n- {name: IMG_RGB, rename: Colour}\n- {name: call_count, rename: URL}\n\
        files:\n- name: img.c\n  idents: [{name: clamp_width, rename: clamp, fields: [{index: 0, rename: w}]}]\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", config), ("img.h", HEADER), ("img.c", SOURCE)]);
    sandbox.succeeds("");
    let parts = [
        "type Picture struct",
        "Owner ",
        "const MaxWidth",
        "Colour",
        "var URL ",
        "func clamp(w int32)",
        "func URL_(theImage *Picture",
        ") int64 {",
    ];
    assert_has_all(&sandbox, &parts);
}

#[test]
fn file_adds_one_go_file_with_cxgos_defaults() {
    let sandbox =
        Sandbox::new(&[GO_MOD, ("img.h", HEADER), ("img.c", SOURCE), ("b.c", "struct b { int n; };\n")]);
    sandbox.succeeds("file img.c");
    assert_has_all(&sandbox, &["package main\n", "\tuser_id "]);
    sandbox.succeeds("file b.c -o other.go -p lib --export-fields --donotedit");
    assert_eq!(sandbox.go_files("."), ["img.go", "other.go"]);
    assert_contains(&sandbox.read("other.go"), "DO NOT EDIT.\n\npackage lib\n\ntype b struct {\n\tN int32");
}

#[test]
fn a_rule_for_no_name_gets_a_warning() {
    let config = "files: [{name: a.c}]\nrename:\n- {old: one, new: two}\n- {old: two, new: three}\n- {old: one, new: x}\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", config), ("a.c", "int one;\n")]);
    assert_eq!(sandbox.warnings(""), ["cxgo.yml:5:9: warning: this pattern matches no name"]);
}

#[test]
fn a_function_of_a_struct_is_a_method_unless_its_address_is_taken() {
    let c = "#include <stdio.h>\nstruct stack { int top; };\nstatic void stack_push(struct stack *s, int n) { s->top += n; }\n\
        static void stack_pop(struct stack *s) { s->top--; }\nvoid (*hook)(struct stack *) = stack_pop;\n\
        int main(void) { struct stack s = {0}; stack_push(&s, 3); hook(&s); printf(\"%d\", s.top); }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("a.c", c)]);
    sandbox.succeeds("a.c -o . --naming go");
    for part in ["func (s *Stack) push(n int32)", "func stackPop(s *Stack)"] {
        assert_contains(&sandbox.read("a.go"), part);
    }
    assert_eq!(sandbox.go_run("."), "2");
}

#[test]
fn a_rename_that_clashes_is_an_error() {
    let config =
        "files: [{name: a.c}]\nidents:\n- {name: one, rename: Encoder}\n- {name: two, rename: Encoder}\n";
    let c = "struct one { int n; };\nint two(struct one *p) { return p->n; }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", config), ("a.c", c)]);
    assert_contains(&sandbox.exits(1, ""), "`Encoder`");
}

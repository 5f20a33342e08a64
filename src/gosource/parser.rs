//! Reads the declarations of a runtime package into the Go tree.
//!
//! It knows the part of Go that short helpers are written in. A function that needs more keeps its signature and
//! loses its body, and any other such declaration is left out. The package's own names become `Imported`.

use rustc_hash::FxHashSet;
use tree_sitter::{Node, Parser, Tree};

use crate::go::identifiers::is_predeclared;
use crate::go::*;
use crate::name;
use crate::name::Name;

pub struct Declared {
    pub kind: DeclKind,
    /// It is a function whose body means the same in any caller.
    pub is_movable: bool,
}

pub fn syntax(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_go::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}

pub fn declarations(package: Package, files: &[(&str, Tree)]) -> Vec<Declared> {
    let mut types = FxHashSet::default();
    for (text, tree) in files {
        let declarations =
            children(tree.root_node()).into_iter().filter(|node| node.kind() == "type_declaration");
        let names = declarations.flat_map(children).filter_map(|spec| spec.child_by_field_name("name"));
        types.extend(names.map(|name| &text[name.byte_range()]));
    }
    let mut found = Vec::new();
    for (text, tree) in files {
        for node in children(tree.root_node()) {
            let func = Func::new(name!("_"));
            Reader { package, text, types: &types, func, visible: Vec::new() }.declaration(node, &mut found);
        }
    }
    found
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

fn fields<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk()).filter(Node::is_named).collect()
}

struct Reader<'a> {
    package: Package,
    text: &'a str,
    types: &'a FxHashSet<&'a str>,
    func: Func,
    visible: Vec<LocalId>,
}

impl<'a> Reader<'a> {
    fn spelling(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn name(&self, node: Node, field: &str) -> Option<Name> {
        Some(Name::new(self.spelling(node.child_by_field_name(field)?)))
    }

    fn declaration(mut self, node: Node, found: &mut Vec<Declared>) {
        let fixed = |kind| Declared { kind, is_movable: false };
        match node.kind() {
            "function_declaration" | "method_declaration" => found.extend(self.function(node)),
            "type_declaration" => {
                found.extend(children(node).into_iter().filter_map(|spec| self.type_spec(spec)).map(fixed))
            }
            "const_declaration" => {
                for spec in children(node) {
                    let specs = self.constants(spec).unwrap_or_default();
                    found.extend(specs.into_iter().map(|spec| fixed(DeclKind::Const(vec![spec]))));
                }
            }
            "var_declaration" => {
                let specs = children(node).into_iter().flat_map(|spec| match spec.kind() {
                    "var_spec_list" => children(spec),
                    _ => vec![spec],
                });
                for spec in specs {
                    let ty = spec.child_by_field_name("type").and_then(|ty| self.ty(ty));
                    let variable = |name| ValueSpec { name, ty: ty.clone(), value: None, notes: None };
                    let names = fields(spec, "name").into_iter().map(|name| Name::new(self.spelling(name)));
                    found.extend(names.map(|name| fixed(DeclKind::Var(variable(name)))));
                }
            }
            _ => {}
        }
    }

    fn constants(&mut self, spec: Node) -> Option<Vec<ValueSpec>> {
        let values = self.exprs(spec.child_by_field_name("value")?)?;
        let ty = self.optional(spec, "type", |this, ty| this.ty(ty))?;
        let constant = |(name, value)| ValueSpec {
            name: Name::new(self.spelling(name)),
            ty: ty.clone(),
            value: Some(value),
            notes: None,
        };
        Some(fields(spec, "name").into_iter().zip(values).map(constant).collect())
    }

    /// `None` if the field is there and cannot be read.
    fn optional<T>(
        &mut self,
        node: Node,
        field: &str,
        read: impl FnOnce(&mut Self, Node) -> Option<T>,
    ) -> Option<Option<T>> {
        node.child_by_field_name(field).map_or(Some(None), |child| read(self, child).map(Some))
    }

    fn read_type_params(&mut self, node: Node) {
        let groups = node.child_by_field_name("type_parameters").map(children).unwrap_or_default();
        let names = groups.into_iter().flat_map(|group| fields(group, "name")).collect();
        self.set_type_params(names);
    }

    fn set_type_params(&mut self, names: Vec<Node>) {
        let param = |name| TypeParam { name: Name::new(self.spelling(name)), constraint: Type::any() };
        self.func.type_params = names.into_iter().map(param).collect();
    }

    fn type_spec(&mut self, spec: Node) -> Option<DeclKind> {
        self.read_type_params(spec);
        let name = TypeName { name: self.name(spec, "name")?, params: self.func.type_params.clone() };
        let ty = spec.child_by_field_name("type")?;
        Some(match (spec.kind(), ty.kind()) {
            ("type_alias", _) => DeclKind::Alias(name, self.ty(ty)?),
            (_, "struct_type") => {
                let mut members = Vec::new();
                for group in children(*children(ty).first()?) {
                    let (ty, names) = (self.ty(group.child_by_field_name("type")?)?, fields(group, "name"));
                    names.first()?;
                    let field =
                        |name| Field { name: Name::new(self.spelling(name)), ty: ty.clone(), notes: None };
                    members.extend(names.into_iter().map(field));
                }
                DeclKind::Struct(name, members)
            }
            _ => DeclKind::Defined(name, self.ty(ty)?),
        })
    }

    fn function(mut self, node: Node) -> Option<Declared> {
        self.func.name = self.name(node, "name")?;
        self.read_type_params(node);
        if let Some(receiver) = node.child_by_field_name("receiver") {
            let ty = children(receiver).first()?.child_by_field_name("type")?;
            let base = if ty.kind() == "pointer_type" { *children(ty).first()? } else { ty };
            self.set_type_params(
                base.child_by_field_name("type_arguments").map(children).unwrap_or_default(),
            );
            self.func.receiver = self.parameters(receiver)?.pop();
        }
        let params = node.child_by_field_name("parameters")?;
        let variadic = children(params).iter().any(|param| param.kind() == "variadic_parameter_declaration");
        let params = self.parameters(params)?;
        let results = match node.child_by_field_name("result") {
            Some(list) if list.kind() == "parameter_list" => {
                let visible = self.visible.len();
                let results = self.parameters(list)?;
                self.visible.truncate(visible);
                results.into_iter().map(|result| self.func.locals[result].ty.clone()).collect()
            }
            Some(ty) => vec![self.ty(ty)?],
            None => Vec::new(),
        };
        self.func.signature = Signature { variadic, ..Signature::new(params, results) };

        let comments = std::iter::successors(node.prev_sibling(), Node::prev_sibling)
            .take_while(|before| before.kind() == "comment");
        let directives =
            Vec::from_iter(comments.filter_map(|line| self.spelling(line).strip_prefix("//go:")));
        self.func.is_exempt_from_pointer_checks = directives.contains(&"nocheckptr");
        let body = node.child_by_field_name("body").and_then(|body| self.block(body));
        if self.func.receiver.is_some() {
            self.func.type_params.clear();
        }
        let is_movable = body.is_some() && directives.iter().all(|&directive| directive == "nocheckptr");
        Some(Declared { kind: Func { body: body.unwrap_or_default(), ..self.func }.into(), is_movable })
    }

    fn parameters(&mut self, list: Node) -> Option<Vec<LocalId>> {
        let mut params = Vec::new();
        for group in children(list) {
            let mut ty = self.ty(group.child_by_field_name("type")?)?;
            if group.kind() == "variadic_parameter_declaration" {
                ty = ty.slice();
            }
            let mut names = Vec::from_iter(fields(group, "name").into_iter().map(|name| self.spelling(name)));
            names.extend(names.is_empty().then_some("_"));
            params.extend(names.into_iter().map(|name| self.declare(name, ty.clone())));
        }
        Some(params)
    }

    fn declare(&mut self, name: &str, ty: Type) -> LocalId {
        let local = self.func.locals.push(Local::new(Name::new(name), ty));
        self.visible.push(local);
        local
    }

    fn local(&self, name: &str) -> Option<LocalId> {
        self.visible.iter().rev().copied().find(|&local| self.func.locals[local].name.as_str() == name)
    }

    /// The grammar cannot tell a type from an expression, so this reads both.
    fn ty(&self, node: Node) -> Option<Type> {
        let field = |name| self.ty(node.child_by_field_name(name)?);
        let instance = |generic: Type, arguments: Vec<Node>| {
            let Type::Imported(package, name, _) = generic else { return None };
            Some(Type::Imported(
                package,
                name,
                arguments.into_iter().map(|ty| self.ty(ty)).collect::<Option<_>>()?,
            ))
        };
        let text = self.spelling(node);
        match node.kind() {
            "identifier" | "type_identifier" => {
                let name = Name::new(text);
                let ty = Type::Named(name);
                let is_parameter = self.func.type_params.iter().any(|param| param.name == name);
                match self.local(text) {
                    Some(_) => None,
                    None if self.types.contains(text) => Some(Type::Imported(self.package, name, Vec::new())),
                    None => {
                        let is_basic =
                            ty.is_number() || ty.is_interface() || matches!(text, "bool" | "string");
                        (is_parameter || is_basic).then_some(ty)
                    }
                }
            }
            "qualified_type" | "selector_expression" => (text == "unsafe.Pointer").then(Type::unsafe_pointer),
            "parenthesized_type" | "parenthesized_expression" | "type_elem" => {
                self.ty(*children(node).first()?)
            }
            "pointer_type" => Some(self.ty(*children(node).first()?)?.pointer()),
            "unary_expression" if text.starts_with('*') => Some(field("operand")?.pointer()),
            "slice_type" => Some(field("element")?.slice()),
            "array_type" => {
                let length: u64 = self.spelling(node.child_by_field_name("length")?).parse().ok()?;
                Some(Type::Array(length.into(), Box::new(field("element")?)))
            }
            "generic_type" => instance(field("type")?, children(node.child_by_field_name("type_arguments")?)),
            "index_expression" => instance(field("operand")?, fields(node, "index")),
            _ => None,
        }
    }

    fn block(&mut self, block: Node) -> Option<Vec<Stmt>> {
        let visible = self.visible.len();
        let stmts =
            children(block).into_iter().flat_map(children).map(|stmt| self.stmt(stmt).map(Stmt::from));
        let stmts = stmts.collect();
        self.visible.truncate(visible);
        stmts
    }

    fn stmt(&mut self, node: Node) -> Option<StmtKind> {
        let field = |name| node.child_by_field_name(name);
        Some(match node.kind() {
            "return_statement" => {
                let values = children(node).first().map_or(Some(Vec::new()), |&list| self.exprs(list))?;
                let count = self.func.signature.result_types(&self.func.locals).len();
                (values.len() == count).then_some(StmtKind::Return(values))?
            }
            "expression_statement" => StmtKind::Expr(self.expr(*children(node).first()?)?),
            "assignment_statement" => {
                let (mut targets, mut values) = (self.exprs(field("left")?)?, self.exprs(field("right")?)?);
                match self.spelling(field("operator")?).strip_suffix('=')? {
                    "" => StmtKind::Assign(targets, values),
                    operator => StmtKind::Update(binary_op(operator)?, targets.pop()?, values.pop()?),
                }
            }
            "short_var_declaration" => {
                let [name] = children(field("left")?)[..] else { return None };
                let value = self.exprs(field("right")?)?.pop()?;
                let ty = value.ty(&self.func.locals).known()?.clone();
                StmtKind::Declare {
                    local: self.declare(self.spelling(name), ty),
                    value: Some(value),
                    typed: true,
                }
            }
            "if_statement" if field("initializer").is_none() => {
                let (condition, then) = (self.expr(field("condition")?)?, self.block(field("consequence")?)?);
                let otherwise = self.optional(node, "alternative", |this, other| match other.kind() {
                    "block" => this.block(other),
                    _ => Some(vec![this.stmt(other)?.into()]),
                })?;
                StmtKind::branch(condition, then, otherwise.unwrap_or_default())
            }
            _ => return None,
        })
    }

    fn exprs(&mut self, list: Node) -> Option<Vec<Expr>> {
        children(list).into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, node: Node) -> Option<Expr> {
        if let Some(ty) = self.ty(node) {
            return Some(Expr::Type(ty));
        }
        let (text, field) = (self.spelling(node), |name| node.child_by_field_name(name));
        Some(match node.kind() {
            "int_literal" | "float_literal" | "rune_literal" | "interpreted_string_literal" => {
                Expr::literal(text)
            }
            "true" | "false" | "nil" => Expr::Name(Name::new(text)),
            "identifier" => match self.local(text) {
                Some(local) => Expr::Local(local),
                None if is_predeclared(text) => Expr::Name(Name::new(text)),
                None => Expr::Imported(self.package, Name::new(text)),
            },
            "parenthesized_expression" => self.expr(*children(node).first()?)?,
            "unary_expression" => {
                let op = match self.spelling(field("operator")?) {
                    "-" => UnaryOp::Negate,
                    "^" => UnaryOp::Complement,
                    "!" => UnaryOp::Not,
                    "*" => UnaryOp::Deref,
                    "&" => UnaryOp::Address,
                    _ => return None,
                };
                self.expr(field("operand")?)?.unary(op)
            }
            "binary_expression" => {
                let op = binary_op(self.spelling(field("operator")?))?;
                self.expr(field("left")?)?.binary(op, self.expr(field("right")?)?)
            }
            "selector_expression" => match self.spelling(field("operand")?) {
                "unsafe" => Expr::Imported(Package::unsafe_(), self.name(node, "field")?),
                _ => Expr::Select(Box::new(self.expr(field("operand")?)?), self.name(node, "field")?),
            },
            "index_expression" => match (self.expr(field("operand")?)?, self.expr(field("index")?)?) {
                (generic, Expr::Type(argument)) => generic.instance(argument),
                (base, index) => base.index(index),
            },
            "slice_expression" if field("capacity").is_none() => {
                let mut bound =
                    |name| self.optional(node, name, |this, bound| this.expr(bound).map(Box::new));
                let (low, high) = (bound("start")?, bound("end")?);
                Expr::Slice(Box::new(self.expr(field("operand")?)?), low, high)
            }
            "type_conversion_expression" => {
                let (callee, operand) = (field("type")?, self.expr(field("operand")?)?);
                match self.ty(callee) {
                    Some(ty) => operand.convert(ty),
                    None => self.instance(callee.child_by_field_name("type")?, callee)?.call([operand]),
                }
            }
            "call_expression" => {
                let mut arguments = self.exprs(field("arguments")?)?;
                match self.instance(field("function")?, node)? {
                    Expr::Type(ty) => arguments.pop()?.convert(ty),
                    callee => callee.call(arguments),
                }
            }
            "composite_literal" => {
                let element = |element: Node| {
                    let (key, value) = match element.kind() {
                        "keyed_element" => {
                            (Key::Field(self.name(element, "key")?), element.child_by_field_name("value")?)
                        }
                        _ => (Key::None, element),
                    };
                    Some(Element { key, value: self.expr(*children(value).first()?)? })
                };
                let elements = children(field("body")?).into_iter().map(element).collect::<Option<_>>()?;
                Expr::Composite(self.ty(field("type")?)?, elements)
            }
            _ => return None,
        })
    }

    /// A function or a type, with the type arguments that `holder` has.
    fn instance(&mut self, generic: Node, holder: Node) -> Option<Expr> {
        let generic = match generic.kind() {
            "type_identifier" if self.ty(generic).is_none() => {
                Expr::Imported(self.package, Name::new(self.spelling(generic)))
            }
            _ => self.expr(generic)?,
        };
        let Some(arguments) = holder.child_by_field_name("type_arguments") else { return Some(generic) };
        let arguments = children(arguments).into_iter().map(|ty| self.ty(ty)).collect::<Option<_>>()?;
        Some(match generic {
            Expr::Type(Type::Imported(package, name, _)) => {
                Expr::Type(Type::Imported(package, name, arguments))
            }
            function => Expr::Instance(Box::new(function), arguments),
        })
    }
}

fn binary_op(spelling: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    let all = [
        Add, Sub, Mul, Div, Rem, Shl, Shr, And, AndNot, Or, Xor, Eq, Ne, Lt, Le, Gt, Ge, LogicalAnd,
        LogicalOr,
    ];
    all.into_iter().find(|op| op.spelling() == spelling)
}

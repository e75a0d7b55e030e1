//! Expressions: their children in the order in which they run, and how each child is used.

use syn::{BinOp, Expr};

use super::callees::qualifier;
use super::reader::Reader;
use super::standard;
use crate::model::impls::last_name;
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Form, Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::source::{Range, words};

impl Reader<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Node {
        self.argument(expr, &Ty::Unknown)
    }

    /// `given` is the type of its parameter, if it is a closure that has one.
    pub(super) fn argument(&mut self, expr: &Expr, given: &Ty) -> Node {
        let range = Range::of(expr);
        let mut node = match expr {
            Expr::Closure(closure) => self.closure(closure, range, given),
            _ => self.untyped(expr, range),
        };
        node.range = range;
        let guess = std::mem::take(&mut node.ty);
        node.ty = self.known_ty(range, guess.clone());
        self.unless_varying(node, &guess).used(Usage::Value)
    }

    pub(super) fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn untyped(&mut self, expr: &Expr, range: Range) -> Node {
        let node = |kind, children| Node::new(kind, range, children);
        match expr {
            Expr::Lit(literal) => {
                node(Kind::Constant, vec![]).typed(standard::literal(&literal.lit))
            }
            Expr::Path(path) => self.path(path, range),
            Expr::Call(call) => self.call(call, range),
            Expr::MethodCall(call) => self.method_call(call, range),
            Expr::Macro(call) => self.macro_call(&call.mac),
            Expr::Binary(binary) => self.binary(binary, range),
            Expr::Struct(literal) => self.struct_literal(literal, range),
            Expr::Paren(inner) => self.around(Kind::Paren, &inner.expr, Ty::clone),
            Expr::Try(inner) => self.around(Kind::Try, &inner.expr, |ty| match ty.name() {
                "Option" | "Result" => ty.part(0),
                _ => Ty::Unknown,
            }),
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => {
                self.around(Kind::Deref, expr, |ty| ty.pointee().cloned().unwrap_or_default())
            }
            Expr::Unary(unary) if matches!(*unary.expr, Expr::Lit(_)) => {
                self.untyped(&unary.expr, range)
            }
            Expr::Unary(unary) => {
                self.around(Kind::Operation, &unary.expr, |ty| standard::arithmetic(ty, ty))
            }
            Expr::Cast(cast) => {
                let ty = self.items.ty(&cast.ty, &self.types);
                self.around(Kind::Operation, &cast.expr, |_| ty)
            }
            Expr::Reference(borrow) => {
                let is_mutable = borrow.mutability.is_some();
                let usage = if is_mutable { Usage::Changed } else { Usage::Borrowed };
                let inner = self.expr(&borrow.expr).used(usage);
                let ty = inner.ty.clone().reference(is_mutable);
                node(Kind::Borrow, vec![inner]).typed(ty)
            }
            Expr::Field(field) => {
                let base = self.expr(&field.base);
                let ty = self.field_ty(base.ty.peeled(), self.text(&field.member));
                node(Kind::Field, vec![base]).typed(ty.unwrap_or_default())
            }
            Expr::Index(index) => {
                let children = self.all([&*index.expr, &*index.index]);
                let ty = standard::element(children[0].ty.peeled(), &children[1].ty);
                node(Kind::Index, children).typed(ty)
            }
            Expr::Assign(assign) => {
                let mut value = self.expr(&assign.right);
                let place = assigned(self.expr(&assign.left));
                let mut form = Form::Other;
                if let Some(takes_all) = as_pattern(&assign.left) {
                    (value, form) = (self.matched(value, takes_all, false), Form::Destructuring);
                }
                Node { form, ..node(Kind::Assign, vec![value, place]).typed(Ty::UNIT) }
            }
            Expr::Tuple(tuple) if tuple.elems.is_empty() => {
                node(Kind::Constant, vec![]).typed(Ty::UNIT)
            }
            Expr::Tuple(tuple) => {
                let parts = self.all(&tuple.elems);
                let ty = Ty::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
                Node { form: Form::Constructor, ..node(Kind::Operation, parts).typed(ty) }
            }
            Expr::Array(array) => collection(self.all(&array.elems), range),
            Expr::Repeat(repeat) => collection(self.all([&*repeat.expr]), range),
            Expr::Range(bounds) => {
                let ends = self.all(bounds.start.iter().chain(&bounds.end).map(|end| &**end));
                let ty = Ty::Named("Range".into(), vec![common_ty(&ends)]);
                node(Kind::Operation, ends).typed(ty)
            }
            Expr::Return(exit) => {
                node(Kind::Return, self.all(exit.expr.as_deref())).typed(Ty::Inert)
            }
            Expr::Break(exit) => {
                node(Kind::Break(self.target(exit.label.as_ref())), self.all(exit.expr.as_deref()))
                    .typed(Ty::Inert)
            }
            Expr::Continue(exit) => {
                node(Kind::Continue(self.target(exit.label.as_ref())), vec![]).typed(Ty::Inert)
            }
            Expr::Const(block) => {
                // No pass looks inside it, so a copy of it must be as good as the original.
                let text = self.text(&block.block);
                if words(text).any(|word| ["static", "struct", "enum", "fn"].contains(&word)) {
                    let why = RefusalReason::Unsupported("an item in a `const` block");
                    self.body.obstacles.push(why.at(range));
                }
                node(Kind::Constant, vec![])
            }
            Expr::Infer(_) => node(Kind::Constant, vec![]),
            _ => self.control_flow(expr, range),
        }
    }

    fn control_flow(&mut self, expr: &Expr, range: Range) -> Node {
        let node = |kind, children| Node::new(kind, range, children);
        let plain = |reader: &mut Self, block| reader.block(block, None, Range::of(block));
        match expr {
            Expr::Block(block) => {
                self.within(range, block.label.as_ref(), false, |reader, label| {
                    reader.block(&block.block, label, range)
                })
            }
            // No pass may take it for a plain block, and open it up.
            Expr::Unsafe(block) => {
                let inner = plain(self, &block.block);
                let ty = inner.ty.clone();
                Node { form: Form::Unsafe, ..node(Kind::Operation, vec![inner]).typed(ty) }
            }
            Expr::Let(test) => {
                let value = self.expr(&test.expr);
                let pattern = self.pattern(&test.pat, &value.ty);
                let shape = pattern.shape();
                let value =
                    self.matched(value, shape.empties && shape.fails_on_none, shape.has_ref);
                node(Kind::Test, vec![pattern, value]).typed(Ty::named("bool"))
            }
            Expr::If(branch) => {
                let mut children = self.scoped(|reader| {
                    vec![reader.expr(&branch.cond), plain(reader, &branch.then_branch)]
                });
                children
                    .extend(branch.else_branch.as_ref().map(|(_, otherwise)| self.expr(otherwise)));
                let ty = common_ty(&children[1..]);
                node(Kind::If, children).typed(ty)
            }
            Expr::Match(choice) => {
                let value = self.expr(&choice.expr);
                let arms: Vec<Node> =
                    choice.arms.iter().map(|arm| self.arm(arm, &value.ty)).collect();
                let shapes = || arms.iter().map(|arm| arm.children[0].shape());
                let value = self.matched(
                    value,
                    shapes().all(|shape| shape.empties),
                    shapes().any(|shape| shape.has_ref),
                );
                let ty = common_ty(&arms);
                node(Kind::Match, [value].into_iter().chain(arms).collect()).typed(ty)
            }
            Expr::Loop(repeat) => {
                self.within(range, repeat.label.as_ref(), true, |reader, label| {
                    node(Kind::Loop(label), vec![plain(reader, &repeat.body)])
                })
            }
            Expr::While(repeat) => {
                self.within(range, repeat.label.as_ref(), true, |reader, label| {
                    node(
                        Kind::Loop(label),
                        vec![reader.expr(&repeat.cond), plain(reader, &repeat.body)],
                    )
                    .typed(Ty::UNIT)
                })
            }
            Expr::ForLoop(repeat) => {
                let iterable = self.expr(&repeat.expr);
                self.within(range, repeat.label.as_ref(), true, |reader, label| {
                    let pattern = reader.irrefutable(&repeat.pat, &standard::item(&iterable.ty));
                    node(Kind::For(label), vec![pattern, iterable, plain(reader, &repeat.body)])
                        .typed(Ty::UNIT)
                })
            }
            _ => {
                if let Expr::Await(future) = expr {
                    return self.around(Kind::Operation, &future.base, |_| Ty::Unknown);
                }
                self.body
                    .obstacles
                    .push(RefusalReason::Unsupported("this kind of expression").at(range));
                match expr {
                    Expr::Async(block) => node(Kind::Operation, vec![plain(self, &block.block)]),
                    _ => node(Kind::Constant, vec![]),
                }
            }
        }
    }

    fn around(&mut self, kind: Kind, inner: &Expr, ty: impl FnOnce(&Ty) -> Ty) -> Node {
        let inner = self.expr(inner);
        let ty = ty(&inner.ty);
        Node::new(kind, inner.range, vec![inner]).typed(ty)
    }

    /// Reads a loop or a block that `break` can leave.
    fn within(
        &mut self,
        range: Range,
        label: Option<&syn::Label>,
        is_loop: bool,
        read: impl FnOnce(&mut Self, Option<String>) -> Node,
    ) -> Node {
        let label = label.map(|label| label.name.to_string());
        self.targets.push((range.start, label.clone(), is_loop));
        let node = self.scoped(|reader| read(reader, label));
        self.targets.pop();
        node
    }

    fn target(&self, label: Option<&syn::Lifetime>) -> usize {
        let wanted = label.map(ToString::to_string);
        let found =
            self.targets.iter().rfind(
                |(_, label, is_loop)| {
                    if wanted.is_some() { *label == wanted } else { *is_loop }
                },
            );
        found.map_or(0, |(start, ..)| *start)
    }

    fn arm(&mut self, arm: &syn::Arm, ty: &Ty) -> Node {
        self.scoped(|reader| {
            let mut children = vec![reader.pattern(&arm.pat, ty)];
            children.extend(arm.guard.as_ref().map(|(_, guard)| reader.expr(guard)));
            let body = reader.expr(&arm.body);
            let ty = body.ty.clone();
            children.push(body);
            Node::new(Kind::Arm, Range::of(arm), children).typed(ty)
        })
    }

    fn field_ty(&self, base: &Ty, member: &str) -> Option<Ty> {
        if let Ty::Tuple(parts) = base {
            return parts.get(member.parse::<usize>().ok()?).cloned();
        }
        // From outside its module, a private field gives way to one behind a `Deref`.
        let is_inside = self.types.scopes.starts_with(&self.items.definition(base.name())?.scopes);
        (is_inside || !self.items.impls.has(base.name(), "Deref")).then_some(())?;
        let fields = self.items.fields(base, base.name())?;
        fields.into_iter().find(|(name, _)| name == member).map(|(_, ty)| ty)
    }

    fn binary(&mut self, binary: &syn::ExprBinary, range: Range) -> Node {
        let (left, right) = (self.expr(&binary.left), self.expr(&binary.right));
        let truth = Ty::named("bool");
        let (kind, ty, children) = match binary.op {
            BinOp::And(_) => (Kind::And, truth, vec![left, right]),
            BinOp::Or(_) => (Kind::Or, truth, vec![left, right]),
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Le(_)
            | BinOp::Gt(_)
            | BinOp::Ge(_) => (
                Kind::Operation,
                truth,
                vec![left.used(Usage::Compared), right.used(Usage::Compared)],
            ),
            _ if self.text(&binary.op).ends_with('=') => {
                (Kind::Update, Ty::UNIT, vec![right, left.used(Usage::Changed)])
            }
            BinOp::Shl(_) | BinOp::Shr(_) if right.ty.peeled().is_number() => {
                (Kind::Operation, standard::arithmetic(&left.ty, &left.ty), vec![left, right])
            }
            _ => (Kind::Operation, standard::arithmetic(&left.ty, &right.ty), vec![left, right]),
        };
        let form = Form::Binary(self.text(&binary.op).to_owned());
        Node { form, ..Node::new(kind, range, children).typed(ty) }
    }

    fn struct_literal(&mut self, literal: &syn::ExprStruct, range: Range) -> Node {
        let mut children = Vec::new();
        for field in &literal.fields {
            let shorthand =
                field.colon_token.is_none().then(|| self.text(&field.member).to_owned());
            children.push(Node { shorthand, ..self.expr(&field.expr) });
        }
        // `..base` moves only the fields that are missing.
        children.extend(literal.rest.as_ref().map(|base| self.expr(base).used(Usage::Borrowed)));
        let node = Node::new(Kind::Operation, range, children);
        Node { form: Form::Struct, ..node.typed(self.constructed(&literal.path)) }
    }

    /// The type that a constructor builds, if it is one of the file's.
    pub(super) fn constructed(&self, path: &syn::Path) -> Ty {
        let has_variant = |ty: &Ty| {
            let owners = self.items.variants.get(&last_name(path));
            owners.is_some_and(|owners| owners.iter().any(|name| name == ty.name()))
        };
        if path.is_ident("Self") {
            return self.types.self_ty.clone();
        }
        let meant = [Some(path.clone()), qualifier(path)].into_iter().flatten();
        match meant.map(|path| self.items.path_ty(&path, &self.types)).find(has_variant) {
            Some(ty) if path.segments[0].ident == "Self" => ty,
            Some(ty) => self.items.definition(ty.name()).map_or(Ty::Unknown, |found| {
                let arguments = vec![Ty::Unknown; found.generics.type_params().count()];
                Ty::Named(ty.name().to_owned(), arguments)
            }),
            None => Ty::Unknown,
        }
    }

    fn closure(&mut self, closure: &syn::ExprClosure, range: Range, given: &Ty) -> Node {
        let first_own = self.body.vars.len();
        let children = self.scoped(|reader| {
            let mut children: Vec<Node> =
                closure.inputs.iter().map(|input| reader.irrefutable(input, given)).collect();
            children.push(reader.expr(&closure.body));
            children
        });
        let mut owns_observable = false;
        for child in &children {
            child.each(&mut |node| {
                let captured = node.local().filter(|&var| var < first_own);
                let may_move = closure.capture.is_some() || node.usage != Usage::Compared;
                owns_observable |=
                    may_move && captured.is_some_and(|var| self.body.vars[var].has_observable_drop);
            });
        }
        Node::new(Kind::Closure, range, children).typed(if owns_observable {
            Ty::Unknown
        } else {
            Ty::Inert
        })
    }
}

/// Marks the places on the left of `=`, which may be several, as in `(a, b) = …`.
fn assigned(mut place: Node) -> Node {
    if place.kind == Kind::Operation {
        place.children = place.children.into_iter().map(assigned).collect();
    }
    place.used(Usage::Assigned)
}

fn collection(elements: Vec<Node>, range: Range) -> Node {
    let ty = Ty::Slice(Box::new(common_ty(&elements)));
    Node::new(Kind::Operation, range, elements).typed(ty)
}

/// The best that is known of a type that all of `nodes` have.
pub(super) fn common_ty(nodes: &[Node]) -> Ty {
    // A block that ends in a statement has any type, if that statement never ends.
    let says_little = |node: &Node| match &node.ty {
        Ty::Inert => true,
        ty => *ty == Ty::UNIT && node.branch_values().iter().all(|value| value.ty != Ty::UNIT),
    };
    let finishing = || nodes.iter().filter(|node| node.finishes());
    let has_better = finishing().any(|node| !says_little(node));
    let types =
        || finishing().filter(|node| !(has_better && says_little(node))).map(|node| &node.ty);
    let best = types().find(|ty| ty.is_settled()).or_else(|| types().find(|ty| !ty.is_vague()));
    // A `Box<u8>` beside a `Box<dyn Trait>` becomes one.
    let may_coerce = |best: &Ty| best.name() == "Box" && types().any(|ty| ty != best);
    best.filter(|best| !may_coerce(best)).cloned().unwrap_or_default()
}

/// If `left` is a pattern, as in `_ = guard` or `(a, _) = pair`, whether it takes the whole value.
fn as_pattern(left: &Expr) -> Option<bool> {
    let all =
        |parts: Vec<&Expr>| Some(parts.into_iter().all(|part| as_pattern(part) != Some(false)));
    match left {
        Expr::Infer(_) | Expr::Range(_) => Some(false),
        Expr::Paren(inner) => as_pattern(&inner.expr),
        Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
            all(elems.iter().collect())
        }
        // The type may have a `Drop` of its own, or fields that are not named.
        Expr::Call(_) | Expr::Struct(_) => Some(false),
        _ => None,
    }
}

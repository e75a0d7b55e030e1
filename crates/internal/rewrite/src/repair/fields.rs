//! A repair, for a `&mut` to a struct that is used again after a call has borrowed from it: each
//! field is borrowed apart, so that the frame need not hold the whole.
//!
//! ```text
//!                                   let (left, right) = (&mut node.left, &mut node.right);
//! CALL mirror(&mut node.left);      CALL mirror(&mut *left);
//! CALL mirror(&mut node.right);     CALL mirror(&mut *right);
//! ```

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::{Names, Range, words};
use crate::stdlib::methods;

struct Splitter<'a> {
    setting: Setting<'a>,
    vars: &'a mut Vec<Var>,
    whole: VarId,
    /// The names that a new variable may not have.
    taken: Names,
}

/// Splits `whole` around the code at `at`. Returns whether it could.
pub(crate) fn split_fields(body: &mut Body, setting: Setting, whole: VarId, at: Range) -> bool {
    let Some(var) = body.vars.get(whole) else { return false };
    if var.is_mutable || setting.items.may_run_deref(&var.ty) {
        return false;
    }
    let mut taken = Names::default();
    for name in body.vars.iter().map(|var| &var.name).chain(&body.free_names) {
        taken.avoid(name);
    }
    Splitter { setting, vars: &mut body.vars, whole, taken }.descend(&mut body.root, at)
}

impl Splitter<'_> {
    /// Splits in the outermost block around `at` whose rest needs only fields.
    fn descend(&mut self, node: &mut Node, at: Range) -> bool {
        let holds = |child: &Node| child.any(&|part| part.range == at);
        let Some(index) = node.children.iter().rposition(holds) else { return false };
        let rest = &node.children[index..];
        let is_ready =
            rest[0].mentions(self.whole) && rest.iter().all(|part| self.needs_only_fields(part));
        match node.kind {
            Kind::Block(_) if is_ready => {
                let statements = self.split(&mut node.children[index..]);
                node.children.splice(index..index, statements);
                true
            }
            Kind::Arm if is_ready && rest.len() == 1 && rest[0].kind != Kind::Block(None) => {
                let value = node.children.remove(index);
                let ty = value.ty.clone();
                node.children
                    .push(Node::written(Kind::Block(None), "{ $ }", vec![value]).typed(ty));
                self.descend(&mut node.children[index], at)
            }
            _ => self.descend(&mut node.children[index], at),
        }
    }

    fn is_field(&self, node: &Node) -> bool {
        node.kind == Kind::Field && node.children[0].local() == Some(self.whole)
    }

    fn needs_only_fields(&self, node: &Node) -> bool {
        match node.kind {
            Kind::Local(var) | Kind::Bind(var, _) => var != self.whole,
            _ if self.is_field(node) => !node.ty.is_vague(),
            _ => node.children.iter().all(|child| self.needs_only_fields(child)),
        }
    }

    fn member(&self, field: &Node) -> String {
        words(field.range.text(self.setting.source)).last().unwrap_or("").to_owned()
    }

    /// Gives each field in `code` a variable, and returns their declarations.
    fn split(&mut self, code: &mut [Node]) -> Vec<Node> {
        let range = Range::empty(code[0].range.start);
        let mut uses: Vec<Node> = Vec::new();
        for node in &*code {
            node.each(&mut |part| uses.extend(self.is_field(part).then(|| part.clone())));
        }
        let (mut members, mut statements) = (Vec::<(String, VarId)>::new(), Vec::new());
        for field in &uses {
            let member = self.member(field);
            if members.iter().any(|(known, _)| *known == member) {
                continue;
            }
            let is_changed =
                uses.iter().any(|other| self.member(other) == member && self.may_change(other));
            let (template, usage) =
                if is_changed { ("&mut $", Usage::Changed) } else { ("&$", Usage::Borrowed) };
            let ty = field.ty.clone().reference(is_changed);
            let var = self.variable(&member, ty.clone());
            let borrow = Node::written(Kind::Borrow, template, vec![field.clone().used(usage)]);
            let statement = Node::declaration(Node::name_pattern(var), borrow.typed(ty));
            statements.push(Node { range, ..statement });
            members.push((member, var));
        }
        for node in code {
            self.replace(node, "*$", &members);
        }
        statements
    }

    fn may_change(&self, field: &Node) -> bool {
        match field.usage {
            Usage::Borrowed | Usage::Compared => false,
            Usage::Value => self.setting.items.is_copy(&field.ty) != Some(true),
            _ => true,
        }
    }

    fn variable(&mut self, member: &str, ty: Ty) -> VarId {
        let qualified = format!("{}_{member}", self.vars[self.whole].name.trim_start_matches("r#"));
        let is_name = syn::parse_str::<syn::Ident>(member).is_ok();
        let name = self.taken.fresh(&[if is_name { member } else { &qualified }, &qualified]);
        self.vars.push(Var { name, ty, ..Var::default() });
        self.vars.len() - 1
    }

    /// `template` is how a field is written where `node` stands.
    fn replace(&self, node: &mut Node, template: &str, members: &[(String, VarId)]) {
        if self.is_field(node) {
            let member = self.member(node);
            let Some(&(_, var)) = members.iter().find(|(known, _)| *known == member) else {
                return;
            };
            let local = Node::new(Kind::Local(var), node.range, Vec::new());
            let place =
                Node::written(Kind::Deref, template, vec![local.typed(self.vars[var].ty.clone())]);
            *node = place.typed(node.ty.clone()).used(node.usage);
            return;
        }
        let first = self.template_within(node);
        for (index, child) in node.children.iter_mut().enumerate() {
            self.replace(child, if index == 0 { first } else { "*$" }, members);
        }
    }

    /// How to write a field that is the first child of `parent`.
    fn template_within(&self, parent: &Node) -> &'static str {
        let is_copy = |field: &Node| self.setting.items.is_copy(&field.ty) != Some(false);
        match &parent.kind {
            _ if parent.callee.is_some() => "*$",
            Kind::Field | Kind::Index => "$",
            Kind::Method(name)
                if !is_copy(&parent.children[0])
                    && methods::OF_CONTENTS.has(name)
                    && self.setting.items.lacks(name) =>
            {
                "$"
            }
            Kind::Method(_) | Kind::Try | Kind::Macro(..) => "(*$)",
            _ if parent.template.as_ref().is_some_and(|template| template.starts_with("$.")) => {
                "(*$)"
            }
            _ => "*$",
        }
    }
}

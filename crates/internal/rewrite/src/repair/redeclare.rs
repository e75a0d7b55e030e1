//! Declares a variable again in another form, at the start of its scope.
//!
//! ```text
//! Some((lock, log)) => { … }       Some((lock, log)) => { let lock = Some(lock); let log = log; … }
//! ```
//!
//! The observable variables that were declared after it are declared again too, to keep the order of
//! their drops.

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, VarId};
use crate::source::Range;

/// The statements in which a variable is in scope.
pub(crate) struct Scope<'a> {
    block: &'a mut Node,
    /// The first of them.
    start: usize,
    /// The variables that have been declared with it and since, in order.
    declared: Vec<VarId>,
    pub(crate) vars: &'a mut Vec<Var>,
}

/// Runs `change` on the scope of `var`, and keeps the outcome only if that returns true.
pub(crate) fn in_scope_of(
    body: &mut Body,
    setting: Setting,
    var: VarId,
    mut change: impl FnMut(Scope) -> bool,
) -> bool {
    let (mut root, mut vars) = (body.root.clone(), body.vars.clone());
    let mut change = |block: &mut Node, start, declared| {
        change(Scope { block, start, declared, vars: &mut vars })
    };
    let around = |kind, inner: Node| Node::new(kind, inner.range, vec![inner]);
    let parameters: Vec<VarId> = body.parameters.iter().map(|parameter| parameter.var).collect();
    let mut is_done = false;
    if parameters.contains(&var) {
        if leaks(setting, &root) {
            // The body's last temporaries are dropped before the parameters.
            root = around(Kind::Block(None), around(Kind::Statement, around(Kind::Return, root)));
        }
        is_done = body.parameters.iter().all(|parameter| parameter.pattern.is_none())
            && change(&mut root, 0, parameters);
    }
    root.each_mut(&mut |node| {
        let declares = |child: &Node| child.children.len() > 1 && child.bindings().contains(&var);
        let code = match node.kind {
            _ if is_done => return,
            Kind::Block(_) => {
                if let Some(index) = node.children.iter().position(declares) {
                    is_done = change(node, index + 1, node.children[index].bindings());
                }
                return;
            }
            Kind::If => 1,
            Kind::Loop(_) | Kind::For(_) | Kind::Arm => node.children.len() - 1,
            _ => return,
        };
        let (declared, code) = (node.children[0].bindings(), &mut node.children[code]);
        // Its last temporaries would be dropped after the new variables, and not before them.
        if declared.contains(&var) && !leaks(setting, code) && !code.ty.is_reference() {
            if code.kind != Kind::Block(None) {
                let ty = code.ty.clone();
                *code = around(Kind::Block(None), std::mem::take(code)).typed(ty);
            }
            is_done = change(code, 0, declared);
        }
    });
    if is_done {
        (body.root, body.vars) = (root, vars);
    }
    is_done
}

impl Scope<'_> {
    pub(crate) fn code(&mut self) -> &mut [Node] {
        &mut self.block.children[self.start..]
    }

    /// Lets the scope start `count` statements later.
    pub(crate) fn skip(&mut self, count: usize) {
        let bindings: Vec<VarId> = self.code()[..count].iter().flat_map(Node::bindings).collect();
        self.declared.extend(bindings);
        self.start += count;
    }

    /// A use of `var` for a new declaration.
    pub(crate) fn local(&self, var: VarId) -> Node {
        Node::new(Kind::Local(var), self.place(), Vec::new()).typed(self.vars[var].ty.clone())
    }

    fn place(&self) -> Range {
        let last = self.start.checked_sub(1).map(|last| &self.block.children[last]);
        Range::empty(last.map_or(self.block.range.start, |last| last.range.end))
    }

    /// Puts `let var = value;` before the statements.
    pub(crate) fn declare(&mut self, var: VarId, value: Node) {
        let declaration = Node::declaration(Node::name_pattern(var), value);
        self.block.children.insert(self.start, Node { range: self.place(), ..declaration });
        self.start += 1;
    }

    /// Declares again each observable variable that came after `var`. Returns whether it could.
    pub(crate) fn keep_order_after(mut self, var: VarId) -> bool {
        let later = self.declared.iter().copied().skip_while(|&other| other != var).skip(1);
        let later: Vec<VarId> = later.filter(|&old| self.vars[old].has_observable_drop).collect();
        for old in later {
            let is_namesake =
                |&other: &VarId| other != old && self.vars[other].name == self.vars[old].name;
            if self.vars[old].name == "self" || self.declared.iter().any(is_namesake) {
                return false;
            }
            let new = self.vars.len();
            self.vars.push(Var { annotation: None, printed: None, ..self.vars[old].clone() });
            self.declare(new, self.local(old));
            for node in self.code() {
                node.each_mut(&mut |node| {
                    if node.local() == Some(old) {
                        node.kind = Kind::Local(new);
                    }
                });
            }
        }
        // A block with no call is printed as it was written.
        self.block.has_call()
    }
}

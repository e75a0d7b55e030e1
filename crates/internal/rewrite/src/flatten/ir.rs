//! Statements in which every recursive call stands alone. Code without a call stays a [`Node`].

use std::rc::Rc;

use super::labels::CallName;
use crate::model::tree::{Kind, Node, Target, Usage, VarId};
use crate::source::Range;

/// A place at which a call may stop and later go on. A statement has an even one before it, and a
/// call has the next odd one after it. They rise through the text.
pub(crate) type ResumePoint = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    /// The variables of the pattern or parameter list that leads into it.
    pub(crate) bindings: Vec<VarId>,
    pub(crate) stmts: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub(crate) point: ResumePoint,
    pub(crate) sink: Sink,
    pub(crate) action: Action,
}

/// Where a statement's value goes.
#[derive(Clone, Debug)]
pub(crate) enum Sink {
    Discard,
    /// A pattern, and any type to write after it.
    Let(Rc<Node>, Option<String>),
    Assign(VarId),
    /// It is the value of its block.
    Value,
    Return,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Expression(Rc<Node>),
    /// A whole statement of the source.
    Verbatim(Rc<Node>),
    /// A comment, or a blank line if it is empty.
    Comment {
        text: String,
        ends_line: bool,
    },
    /// `let name;`
    Declare(VarId),
    Call(Rc<Call>),
    Compound(Rc<Head>, Vec<Block>),
    /// Goes on in the frame of this point. This and the rest appear only once code is cut.
    Jump(ResumePoint),
    /// `let name = name;`, which moves a variable from its frame back into its scope.
    Rebind(VarId),
    /// Checks that a variable has the type of its other declarations.
    Tie(VarId),
    /// Takes a view again.
    View(Rc<Node>),
    /// Takes back what was lent.
    Reclaim(Rc<Node>),
    /// Takes the result of the call that just returned.
    Receive(Rc<Call>),
}

#[derive(Debug)]
pub(crate) struct Call {
    /// The callee, by its place in the group.
    pub(crate) member: usize,
    pub(crate) range: Range,
    /// The arguments of the parameters that vary.
    pub(crate) arguments: Vec<Node>,
    pub(crate) lent: Vec<Lent>,
    pub(crate) result: VarId,
    pub(crate) name: CallName,
}

/// A value that waits on the stack of a [`crate::model::body::Loan`] while a call runs.
#[derive(Debug)]
pub(crate) struct Lent {
    /// None for a part that is taken out of another value.
    pub(crate) var: Option<VarId>,
    pub(crate) push: Node,
    /// The code that takes it off the stack again.
    pub(crate) pop: String,
}

impl Call {
    /// The arguments, and then the pushes of what is lent.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.arguments.iter().chain(self.lent.iter().map(|lent| &lent.push))
    }

    /// The variables that those pushes read.
    pub(crate) fn pushed_variables(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.lent.iter().for_each(|lent| lent.push.each(&mut |node| vars.extend(node.local())));
        vars
    }
}

#[derive(Debug)]
pub(crate) enum Head {
    /// With one block, or two if there is an `else`.
    If(Node),
    /// With a block for each arm.
    Match(Node, Vec<Arm>),
    Loop {
        target: Target,
        label: Option<String>,
        condition: Option<Node>,
    },
    Block(Label),
    /// `let pattern: type = value else`.
    LetElse(Box<Node>, Option<String>, Node),
}

#[derive(Debug)]
pub(crate) enum Label {
    None,
    Written(Target, String),
    /// The rest of a loop whose call has returned, which `break` leaves.
    Loop(Target),
    /// The rest of one round of such a loop, which `continue` leaves.
    Round(Target),
}

#[derive(Debug)]
pub(crate) struct Arm {
    pub(crate) comments: Vec<String>,
    pub(crate) pattern: Node,
    pub(crate) guard: Option<Node>,
}

impl Label {
    /// The jump that leaves a block with this label.
    pub(crate) fn exit(&self) -> Option<Kind> {
        match *self {
            Self::None => None,
            Self::Written(target, _) | Self::Loop(target) => Some(Kind::Break(target)),
            Self::Round(target) => Some(Kind::Continue(target)),
        }
    }
}

impl Stmt {
    pub(crate) fn new(sink: Sink, action: Action) -> Self {
        Self { point: 0, sink, action }
    }

    pub(crate) fn of(action: Action) -> Self {
        Self::new(Sink::Discard, action)
    }

    pub(crate) fn compound(sink: Sink, head: Head, blocks: Vec<Block>) -> Self {
        Self::new(sink, Action::Compound(Rc::new(head), blocks))
    }

    pub(crate) fn block(sink: Sink, label: Label, stmts: Vec<Self>) -> Self {
        Self::compound(sink, Head::Block(label), vec![Block { bindings: Vec::new(), stmts }])
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        if let Action::Compound(_, blocks) = &self.action { blocks } else { &[] }
    }

    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.action, Action::Comment { .. })
    }

    /// Whether it is `return`, with no value.
    pub(crate) fn is_bare_return(&self) -> bool {
        matches!((&self.sink, &self.action), (Sink::Return, Action::Expression(value)) if value.template.as_deref() == Some("()"))
    }

    pub(crate) fn has_call(&self) -> bool {
        matches!(self.action, Action::Call(_))
            || self.blocks().iter().any(|block| block.stmts.iter().any(Self::has_call))
    }

    /// The code of the statement itself, without that of its blocks.
    pub(crate) fn nodes(&self) -> Vec<&Node> {
        let mut nodes: Vec<&Node> = match &self.action {
            Action::Expression(node)
            | Action::Verbatim(node)
            | Action::View(node)
            | Action::Reclaim(node) => vec![node],
            Action::Call(call) => call.nodes().collect(),
            Action::Compound(head, _) => match &**head {
                Head::If(condition) => vec![condition],
                Head::Match(value, arms) => {
                    let of_arms =
                        arms.iter().flat_map(|arm| [&arm.pattern].into_iter().chain(&arm.guard));
                    [value].into_iter().chain(of_arms).collect()
                }
                Head::Loop { condition, .. } => condition.iter().collect(),
                Head::Block(_) => Vec::new(),
                Head::LetElse(pattern, _, value) => vec![value, pattern],
            },
            _ => Vec::new(),
        };
        if let Sink::Let(pattern, _) = &self.sink {
            nodes.push(pattern);
        }
        nodes
    }

    /// The variables that it adds to its block.
    pub(crate) fn declared(&self) -> Vec<VarId> {
        match (&self.sink, &self.action) {
            (Sink::Let(pattern, _), _) => pattern.bindings(),
            (_, Action::Verbatim(node) | Action::View(node) | Action::Reclaim(node)) => {
                node.bindings()
            }
            (_, Action::Declare(var) | Action::Rebind(var)) => vec![*var],
            (_, Action::Call(call) | Action::Receive(call)) => vec![call.result],
            (_, Action::Compound(head, _)) => match &**head {
                Head::LetElse(pattern, ..) => pattern.bindings(),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Whether control can reach its end, given that a call goes on elsewhere.
    pub(crate) fn finishes(&self) -> bool {
        let any_block = || self.blocks().iter().any(|block| finishes(&block.stmts));
        let has = |jump: Kind| has_jump(&self.blocks()[0].stmts, &jump);
        match &self.action {
            _ if matches!(self.sink, Sink::Return) => false,
            Action::Call(_) | Action::Jump(_) => false,
            Action::Expression(node) | Action::Verbatim(node) => node.finishes(),
            Action::Compound(head, blocks) => match &**head {
                Head::If(_) => blocks.len() == 1 || any_block(),
                Head::Match(..) => any_block(),
                Head::Loop { target, condition, .. } => {
                    condition.is_some() || has(Kind::Break(*target))
                }
                Head::Block(label) => any_block() || label.exit().is_some_and(has),
                Head::LetElse(..) => true,
            },
            _ => true,
        }
    }
}

pub(crate) fn finishes(stmts: &[Stmt]) -> bool {
    stmts.iter().all(Stmt::finishes)
}

pub(crate) fn each_stmt<'a>(stmts: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in stmts {
        visit(stmt);
        stmt.blocks().iter().for_each(|block| each_stmt(&block.stmts, visit));
    }
}

pub(crate) fn each_node<'a>(stmts: &'a [Stmt], visit: &mut impl FnMut(&'a Node)) {
    each_stmt(stmts, &mut |stmt| stmt.nodes().into_iter().for_each(|node| node.each(visit)));
}

/// Whether `stmts` hold this `break` or `continue`, outside any later round of its own loop.
pub(crate) fn has_jump(stmts: &[Stmt], jump: &Kind) -> bool {
    stmts.iter().any(|stmt| {
        if let Action::Compound(head, _) = &stmt.action
            && let Head::Loop { target, .. } = **head
            && (*jump == Kind::Break(target) || *jump == Kind::Continue(target))
        {
            return false;
        }
        stmt.nodes().iter().any(|node| node.any(&|node| node.kind == *jump))
            || stmt.blocks().iter().any(|block| has_jump(&block.stmts, jump))
    })
}

/// Whether `stmts` give `var` a new value.
pub(crate) fn assigns(stmts: &[Stmt], var: VarId) -> bool {
    let mut found = false;
    each_stmt(stmts, &mut |stmt| {
        found |= matches!(stmt.sink, Sink::Assign(assigned) if assigned == var)
    });
    each_node(stmts, &mut |node| {
        found |= node.local() == Some(var) && node.usage == Usage::Assigned
    });
    found
}

//! Which values are temporaries with a loud drop, and how long Rust lets them live.

use super::flattener::Setting;
use crate::tree::{Kind, Node, Usage};

/// Whether `node` makes a loud value that its parent only looks at.
pub(super) fn is_temporary(setting: Setting, node: &Node) -> bool {
    let is_value = match node.kind {
        Kind::Pattern(_) | Kind::Paren => false,
        // Any other path is a static, or a constant that has no destructor.
        Kind::Constant => {
            setting.items.implements(node.ty.name(), "Drop") && !setting.is_static(node)
        }
        _ => !node.is_place(),
    };
    is_value
        && !matches!(node.usage, Usage::Value | Usage::Assigned)
        && setting.items.is_loud(&node.ty)
}

/// Whether a loud temporary inside `node` is still alive when `node` has its value.
pub(crate) fn leaks(setting: Setting, node: &Node) -> bool {
    let is_late = setting.edition.has_late_temporaries();
    let children = &node.children;
    match &node.kind {
        Kind::Closure | Kind::And | Kind::Or | Kind::Loop(_) | Kind::For(_) => false,
        Kind::Let(_) | Kind::Statement => false,
        Kind::If => is_late && children[0].kind == Kind::Test && leaks(setting, &children[0]),
        Kind::Match => holds(setting, &children[0]),
        Kind::Block(_) => is_late && children.last().is_some_and(|last| leaks(setting, last)),
        Kind::Macro(name, _) if is_own_statement(name) => false,
        _ => children.iter().any(|child| holds(setting, child)),
    }
}

/// Whether `node` is a loud temporary, or leaks one.
pub(super) fn holds(setting: Setting, node: &Node) -> bool {
    is_temporary(setting, node) || leaks(setting, node)
}

/// Whether the macro drops its arguments' temporaries before it ends.
pub(super) fn is_own_statement(name: &str) -> bool {
    !["vec", "write", "writeln", "matches", "try"].contains(&name)
}

/// Whether `let _ = value;` keeps a loud temporary to the end of its block, as in `&guard()`.
pub(super) fn extends(setting: Setting, value: &Node) -> bool {
    let children = &value.children;
    let any = |nodes: &[Node]| nodes.iter().any(|node| extends(setting, node));
    match value.kind {
        Kind::Borrow => {
            is_temporary(setting, children[0].root()) || extends(setting, children[0].root())
        }
        Kind::Operation => {
            let before_bracket = value.range.text(setting.source).split(['(', '{', '[']).next();
            let name = before_bracket.and_then(|path| path.rsplit("::").next()).unwrap_or("");
            !name.starts_with(char::is_lowercase) && any(children)
        }
        Kind::Paren | Kind::Block(_) | Kind::Arm => {
            children.last().is_some_and(|last| extends(setting, last))
        }
        Kind::If | Kind::Match => any(&children[1..]),
        _ => false,
    }
}

//! Asks for the types of variables and operands.
//!
//! ```text
//! child.len()      (*probe::<_, _, 7>(&(child), 0)).len()      error: probe 7 &Box<Rope>
//! ```
//!
//! A question without an answer is harmless: the passes then assume the worst.

use std::io;

use super::diagnostic::Oracle;
use super::questions::Questions;
use crate::model::facts::Facts;

use crate::model::body::Body;
use crate::model::tree::{Kind, Node, Usage};

use crate::source::Range;
use crate::source::Source;

impl Questions<Range> {
    /// Statements that ask for the types of the variables of `pattern`.
    fn about_variables(&mut self, body: &Body, pattern: &Node) -> String {
        let mut text = String::new();
        let mut asked = pattern.bindings();
        pattern.each(&mut |node| {
            if let Kind::Bind(var, _) = node.kind
                && let Some(index) = asked.iter().position(|&wanted| wanted == var)
            {
                asked.swap_remove(index);
                text += &format!("{}{}, 0);", self.probe(node.range), body.vars[var].name);
            }
        });
        text
    }

    /// `is_wanted` says that the node's own type matters, and that it can be put in brackets.
    fn about(&mut self, body: &Body, node: &Node, is_wanted: bool) {
        // What a method gives was only guessed from its name.
        let is_open = !node.ty.is_settled() || matches!(node.kind, Kind::Method(_));
        let is_probed = is_wanted && is_open && node.finishes();
        if is_probed {
            let start = format!("(*{}(", self.probe(node.range));
            self.insert(node.range.start, start);
        }
        let has_call = node.has_call();
        let scope = match node.kind {
            Kind::If => Some(1),
            Kind::Arm | Kind::For(_) | Kind::Loop(_) | Kind::Closure => {
                Some(node.children.len() - 1)
            }
            _ => None,
        };
        let is_closure = node.kind == Kind::Closure;
        for (index, child) in node.children.iter().enumerate() {
            let patterns = match scope {
                Some(scope) if scope != index => &[],
                Some(_) if is_closure => &node.children[..index],
                Some(_) => &node.children[..1],
                None => &[],
            };
            let variables: String =
                patterns.iter().map(|pattern| self.about_variables(body, pattern)).collect();
            // A closure with a return type must have a block.
            let has_braces = !variables.is_empty() || (is_closure && scope == Some(index));
            if has_braces {
                self.insert(child.range.start, format!("{{ {variables}"));
            }
            let is_expression = match child.kind {
                Kind::Operation
                | Kind::Method(_)
                | Kind::Field
                | Kind::Index
                | Kind::Deref
                | Kind::Try
                | Kind::Macro(..) => true,
                Kind::If | Kind::Match | Kind::Block(_) | Kind::Loop(_) => !matches!(
                    node.kind,
                    Kind::If
                        | Kind::Loop(_)
                        | Kind::For(_)
                        | Kind::Arm
                        | Kind::Statement
                        | Kind::Block(_)
                ),
                Kind::Local(_) | Kind::Constant => {
                    let is_made = child.kind == Kind::Constant && child.usage != Usage::Value;
                    (matches!(node.kind, Kind::Method(_)) && index == 0)
                        || (is_made && child.usage != Usage::Compared)
                }
                _ => false,
            };
            // The type of a chain such as `map(…).collect()` says what loop it stands for.
            let is_chain = matches!(child.kind, Kind::Method(_)) && has_call_in_function(child);
            // A probe hides the expected type from its operand, which a coercion may need.
            let may_coerce = child.usage == Usage::Value
                && !is_chain
                && !(is_closure && has_call)
                && (matches!(
                    node.kind,
                    Kind::Arm
                        | Kind::Block(_)
                        | Kind::Return
                        | Kind::Closure
                        | Kind::Break(_)
                        | Kind::Let(Some(_))
                ) || node.callee.is_some() && index > 0);
            let matters = has_call
                || child.usage != Usage::Value
                || matches!(child.kind, Kind::Field)
                || matches!(node.kind, Kind::Method(_));
            let is_statement = node.kind == Kind::Statement;
            let may_coerce = may_coerce && !body.deciding.iter().any(|it| it.at == child.range);
            self.about(
                body,
                child,
                is_expression
                    && matters
                    && !may_coerce
                    && !is_statement
                    && child.usage != Usage::Assigned,
            );
            if has_braces {
                self.insert(child.range.end, "}");
            }
        }
        if let Kind::Let(_) = node.kind {
            let variables = self.about_variables(body, &node.children[0]);
            self.insert(node.range.end, variables);
        }
        if is_probed {
            self.insert(node.range.end, "), 0))");
        }
    }
}

/// Whether `node` holds a closure with a call, or names a function that may recurse.
fn has_call_in_function(node: &Node) -> bool {
    node.any(&|inner| matches!(inner.kind, Kind::Closure | Kind::Constant) && inner.has_call())
}

/// Adds to `facts` the types of the variables, receivers and operands of `bodies`.
pub(crate) fn ask_types(
    source: &Source,
    oracle: &dyn Oracle,
    bodies: &[Body],
    facts: &mut Facts,
) -> io::Result<()> {
    let mut questions = Questions::default();
    bodies.iter().for_each(|body| questions.about(body, &body.root, false));
    let mut answers = questions.probed_types(source, oracle)?;
    answers.sort();
    answers.dedup();
    for answers in answers.chunk_by(|a, b| a.0 == b.0) {
        // Two builds may give two types, and then neither holds.
        if let [(subject, ty)] = answers {
            facts.types.extend(syn::parse_str(&without_closures(ty)).ok().map(|ty| (*subject, ty)));
        }
    }
    Ok(())
}

/// Writes `_` for each type that has no name, such as `{closure@input.rs:3:9}`, and leaves out the
/// name that follows the type of a function, as in `fn(u8) -> u8 {double}`.
fn without_closures(ty: &str) -> String {
    let mut parts = ty.split(['{', '}']).step_by(2);
    let mut written = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let before = written.trim_end();
        let wants_type = before.is_empty()
            || before.ends_with(['<', ',', '(', '[', '&'])
            || ["mut", "const", "->"].iter().any(|word| before.ends_with(word));
        if wants_type {
            written.push('_');
        }
        written.push_str(part);
    }
    written
}

#[cfg(test)]
mod tests {
    use super::without_closures;

    #[test]
    fn types_without_names_can_be_parsed() {
        assert_eq!(without_closures("Map<I, {closure@a.rs:3:9}>"), "Map<I, _>");
        assert_eq!(without_closures("&mut {closure@a.rs:3:9}"), "&mut _");
        assert_eq!(
            without_closures("Map<I, fn(u8) -> Vec<u8> {one}>"),
            "Map<I, fn(u8) -> Vec<u8> >"
        );
    }
}

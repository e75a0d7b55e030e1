//! A repair, for a `try!` whose error must leave one call and not the whole loop.
//!
//! ```text
//! try!(peek(text))        peek(text)?
//! ```

use crate::model::body::Body;
use crate::model::tree::Kind;

/// Returns whether there was any.
pub(crate) fn open_try_macros(body: &mut Body) -> bool {
    let mut opened = Vec::new();
    body.root.each_mut(&mut |node| {
        if matches!(&node.kind, Kind::Macro(name, _) if name == "try") && node.children.len() == 1 {
            (node.kind, node.template) = (Kind::Try, Some("$?".to_owned()));
            opened.push(node.range);
        }
    });
    body.error_macros.retain(|hidden| !opened.contains(&hidden.at));
    !opened.is_empty()
}

//! Turns each call that is left in a closure into an obstacle.

use crate::obstacle::Why;
use crate::tree::{Body, Kind};

pub(crate) fn open_closures(body: &mut Body) {
    let indirect_calls = &mut body.indirect_calls;
    body.root.each_mut(&mut |node| {
        let why = match node.kind {
            Kind::Closure => Why::InClosure,
            Kind::Constant => Why::AsValue,
            _ => return,
        };
        node.each_mut(&mut |inner| {
            let callee = inner.callee.take();
            indirect_calls.extend(callee.map(|callee| (callee, why.clone().at(inner.range))));
        });
    });
}

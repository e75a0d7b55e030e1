//! Refuses a function that may take a raw pointer to one of its own variables. A variable that
//! waits is moved into a frame or freed, and no borrow checker would notice the pointer.
//!
//! ```text
//! let row = vec![n; 4];
//! rows(n - 1, row.as_ptr())          `row` is borrowed in a statement that has a raw pointer
//! rows(n - 1, address(&row))         `row` is lent to a call that may lead to one
//! ```

use std::collections::HashMap;

use super::other_builds::{is_from_another_crate, path_of};
use super::pointer_sources::{SourcePointers, names_pointer};
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::obstacle::RefusalReason;
use crate::model::scopes::{Meaning, Scope, Space};
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::{Range, flat_tokens, tokens_of};
use crate::stdlib::{Property, STANDARD_CRATES, has, is_standard_name, methods};

/// `calls` are the places in `body` that may call code with a raw pointer.
pub(crate) fn refuse_raw_pointers(
    source: &str,
    items: &Items,
    sight: &SourcePointers,
    calls: &[Range],
    body: &mut Body,
) {
    let (holders, found, exposed) = Default::default();
    let mut search = Search { source, items, body, sight, calls, holders, found, exposed };
    // In a loop, a variable may be given a borrow below the place where it is used.
    let mut known = None;
    while known.replace(search.holders.len()) != Some(search.holders.len()) {
        search.visit(&body.root);
    }
    // A pointer may have been made before the call, into anything that the function comes to own.
    let may_read = |node: &Node| search.has_pointer(node) || search.is_out_of_sight(node);
    let may_meet_pointer = sight.has_any && (!calls.is_empty() || body.root.any(&may_read));
    if may_meet_pointer {
        search.exposed = (0..body.vars.len()).collect();
    }
    body.root.each(&mut |node| search.visit_unsafe(node));
    let Search { found, exposed, .. } = search;
    body.may_meet_pointer = may_meet_pointer;
    body.root.each(&mut |node| {
        if node.form == Form::Unsafe && node.has_call() {
            let why = RefusalReason::Unsupported("an `unsafe` block with a recursive call in it");
            body.obstacles.push(why.at(node.range));
        }
    });
    for var in exposed {
        let var = &mut body.vars[var];
        var.must_live |= !var.ty.is_reference() && items.is_copy(&var.ty) != Some(true);
        var.has_observable_drop |= var.must_live;
    }
    if let Some((owner, at)) = found {
        let name = match owner {
            Owner::Variable(var) => body.vars[var].name.clone(),
            Owner::Temporary(at) => {
                at.text(source).split_whitespace().collect::<Vec<_>>().join(" ")
            }
        };
        body.obstacles.push(RefusalReason::RawPointer(name).at(at));
    }
}

/// Memory that belongs to one call of the function.
#[derive(Clone, Copy)]
enum Owner {
    Variable(VarId),
    Temporary(Range),
}

struct Search<'a> {
    source: &'a str,
    items: &'a Items<'a>,
    body: &'a Body,
    sight: &'a SourcePointers,
    calls: &'a [Range],
    /// Each variable that may borrow the function's own memory, with the owner of that.
    holders: HashMap<VarId, Owner>,
    found: Option<(Owner, Range)>,
    /// The variables whose memory other code may have kept a pointer to. They can move, but must live on.
    exposed: Vec<VarId>,
}

/// The nodes of one statement, condition or value, without those of the blocks in it.
fn own_nodes<'n>(node: &'n Node, nodes: &mut Vec<&'n Node>, inner: &mut Vec<&'n Node>) {
    nodes.push(node);
    for child in &node.children {
        if matches!(node.kind, Kind::Block(_)) && child.is_statement() {
            inner.push(child);
        } else {
            own_nodes(child, nodes, inner);
        }
    }
}

impl Search<'_> {
    fn visit(&mut self, node: &Node) {
        let (mut nodes, mut inner) = (Vec::new(), Vec::new());
        own_nodes(node, &mut nodes, &mut inner);
        // The statements of a block come before its value, and a pattern before its block.
        self.note_holders(&nodes);
        inner.into_iter().for_each(|statement| self.visit(statement));
        self.note_holders(&nodes);
        let borrowed = nodes.iter().find_map(|node| Some((self.borrowed(node)?, node.range)));
        let bound = nodes.iter().filter_map(|node| match node.kind {
            Kind::Bind(var, _) => Some(var),
            _ => node.local().filter(|_| node.usage == Usage::Assigned),
        });
        let bound: Vec<VarId> = bound.collect();
        let has_pointer = (borrowed.is_some() || self.sight.has_any)
            && nodes.iter().any(|node| self.has_pointer(node));
        if has_pointer {
            self.found = self.found.or(borrowed);
        }
        let makers: Vec<&&Node> = nodes.iter().filter(|node| self.may_make_pointer(node)).collect();
        if has_pointer || !makers.is_empty() {
            // What made the pointer may have given back its owner.
            self.exposed.extend(bound);
        }
        let lent = makers.iter().find_map(|node| Some((self.lent(node)?, node.range)));
        self.found = self.found.or(lent);
        for node in nodes.iter().filter(|node| self.is_out_of_sight(node)).collect::<Vec<_>>() {
            let mut lent = Vec::new();
            node.each(&mut |part| lent.extend(self.borrowed(part)));
            for owner in lent {
                if self.gives_handle(node, &nodes) {
                    self.found = self.found.or(Some((owner, node.range)));
                }
                if let Owner::Variable(var) = owner {
                    self.exposed.push(var);
                }
            }
        }
    }

    /// An `unsafe` block can make a borrow outlive its owner. So it may borrow the function's own
    /// memory only to skip a check, as `get_unchecked` does.
    fn visit_unsafe(&mut self, block: &Node) {
        if block.form != Form::Unsafe {
            return;
        }
        let only_skips_check = |name: &str| methods::UNCHECKED.has(name) && self.items.lacks(name);
        let may_do_more = |node: &Node| match &node.kind {
            Kind::Method(name) => {
                let receiver = node.children[0].ty.peeled();
                !only_skips_check(name) || self.is_unseen(receiver) || receiver.is_vague()
            }
            Kind::Field => self.items.definition(node.children[0].ty.peeled().name()).is_none(),
            Kind::Macro(..) => true,
            _ => {
                node.form == Form::Call
                    && !path_of(node, self.source).last().is_some_and(only_skips_check)
            }
        };
        if block.any(&may_do_more) {
            let mut found = self.found;
            block.each(&mut |node| {
                let receiver = node
                    .local()
                    .filter(|_| node.usage == Usage::Receiver && node.ty.is_primitive());
                let owner = self.borrowed(node).or(receiver.map(Owner::Variable));
                found = found.or(owner.map(|owner| (owner, node.range)));
            });
            self.found = found;
        }
    }

    /// Whether `node` itself may call code that has a raw pointer.
    fn may_make_pointer(&self, node: &Node) -> bool {
        let is_own = |at: &Range| {
            node.range.contains(*at) && !node.children.iter().any(|child| child.range.contains(*at))
        };
        self.calls.iter().any(is_own) || (self.sight.has_unsafe && self.calls_stranger(node))
    }

    /// Whether `node` calls a free function that is neither written out here nor a harmless standard one.
    fn calls_stranger(&self, node: &Node) -> bool {
        if node.form != Form::Call {
            return false;
        }
        let function = &self.items.functions[self.body.function];
        let scopes = [&function.scopes[..], &[Scope::of(function.block)]].concat();
        let path: Vec<String> = path_of(node, self.source).map(str::to_owned).collect();
        let is_strange = |meaning: &Meaning| match meaning {
            Meaning::Foreign(path) => {
                let is_standard =
                    path.iter().take(2).any(|name| STANDARD_CRATES.contains(&&**name));
                path.iter().any(|name| methods::MAKING_POINTER.has(name)) || !is_standard
            }
            _ => matches!(meaning, Meaning::Unknown),
        };
        let is_free = !path.iter().any(|name| name.starts_with(char::is_uppercase));
        is_free
            && path != ["drop"]
            && self.items.paths.meanings(&scopes, &path, Space::Values).iter().any(is_strange)
    }

    /// The function's own memory whose address `call` is given.
    fn lent(&self, call: &Node) -> Option<Owner> {
        if call.callee.is_some() {
            // A loop can lend only what is borrowed on the spot. Any other borrow does not compile.
            let is_lent = |child: &&Node| child.kind == Kind::Borrow || child.usage != Usage::Value;
            return call.children.iter().map(Node::bare).filter(is_lent).find_map(|child| {
                let place = if child.kind == Kind::Borrow { &child.children[0] } else { child };
                let ty = &place.root().ty;
                let owner =
                    place.root().local().map_or(Owner::Temporary(place.range), Owner::Variable);
                (!ty.is_reference() && !matches!(ty.name(), "Rc" | "Arc")).then_some(owner)
            });
        }
        let carried = |child: &Node| {
            let is_plain = child.usage == Usage::Value && !self.may_hold_borrow(&child.ty);
            // A method may borrow even a number.
            let receiver = child.local().filter(|_| {
                matches!(child.usage, Usage::Receiver | Usage::Compared) && child.ty.is_primitive()
            });
            let inner = || if is_plain { None } else { self.lent(child) };
            self.borrowed(child).or(receiver.map(Owner::Variable)).or_else(inner)
        };
        // A format string or a `for` calls with no node of its own.
        let own = || self.borrowed(call).filter(|_| call.children.is_empty());
        // A function value is not lent to itself.
        let is_value = call.kind == Kind::Operation && self.is_callback(call);
        call.children.iter().skip(usize::from(is_value)).find_map(carried).or_else(own)
    }

    fn may_hold_borrow(&self, ty: &Ty) -> bool {
        ty.any(&|part| match part {
            Ty::Number | Ty::Tuple(_) | Ty::Slice(_) => false,
            _ => {
                !part.is_primitive() && !has(part.name(), Property::Data) || part.is_shared_guard()
            }
        })
    }

    /// Whether `node` calls a function, or coerces to a type, of which neither the source nor the
    /// standard library is known to be the home.
    fn is_out_of_sight(&self, node: &Node) -> bool {
        match node.kind {
            Kind::Let(Some(_)) => {
                self.is_unseen(&node.children[0].ty)
                    && node.children.get(1).is_some_and(|value| value.ty.is_reference())
            }
            Kind::Operation if node.form == Form::Struct => node.ty.is_vague(),
            _ if self.is_callback(node) => self.items.is_excerpt || self.sight.has_any,
            Kind::Method(_) => {
                node.callee.is_none() && self.is_unseen(node.children[0].ty.peeled())
            }
            _ => {
                node.callee.is_none()
                    && is_from_another_crate(node, self.source, self.items)
                    && !node.is_opaque_macro()
            }
        }
    }

    /// Whether `node` calls a function value, or a method of a generic or `dyn` type.
    fn is_callback(&self, node: &Node) -> bool {
        let Some(first) = node.children.first().filter(|_| node.callee.is_none()) else {
            return false;
        };
        match node.kind {
            Kind::Method(_) => matches!(first.ty.peeled(), Ty::Param(..) | Ty::Dyn),
            _ => node.kind == Kind::Operation && first.usage == Usage::Receiver,
        }
    }

    fn is_unseen(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Named(name, _) if !ty.is_primitive() && !is_standard_name(name) && !self.items.types.contains_key(name))
    }

    /// Whether what `node` gives may be a raw pointer in all but name.
    fn gives_handle(&self, node: &Node, statement: &[&Node]) -> bool {
        let lasts = || {
            statement.iter().any(|part| part.callee.is_some() || matches!(part.kind, Kind::Let(_)))
        };
        let takes_borrow = || node.children.iter().any(|field| field.kind == Kind::Borrow);
        matches!(node.kind, Kind::Let(_))
            || (node.form == Form::Struct && takes_borrow() && lasts())
            || (node.form == Form::Call && self.is_unseen(&node.ty) && self.sight.has_unsafe)
    }

    fn note_holders(&mut self, nodes: &[&Node]) {
        let Some(owner) = nodes.iter().find_map(|node| self.borrowed(node)) else { return };
        for node in nodes {
            let var = match node.kind {
                Kind::Bind(var, _) => var,
                Kind::Local(var) if node.usage.may_change() => var,
                _ => continue,
            };
            // The lifetimes in a parameter's type are too long for a borrow of the function's own.
            let is_parameter = self.body.parameters.iter().any(|parameter| parameter.var == var);
            if !is_parameter && self.may_hold_borrow(&self.body.vars[var].ty) {
                self.holders.entry(var).or_insert(owner);
            }
        }
    }

    /// The function's own memory whose address `node` may give away.
    fn borrowed(&self, node: &Node) -> Option<Owner> {
        if node.kind == Kind::Borrow
            && let Some(var) = node.children[0].bare().local()
        {
            return Some(Owner::Variable(var));
        }
        let (owner, ty) = match node.local() {
            Some(var) => (Owner::Variable(var), &self.body.vars[var].ty),
            None if node.is_place() || node.kind == Kind::Constant => return None,
            None if !self.sight.has_any => return None,
            None => (Owner::Temporary(node.range), &node.ty),
        };
        let is_borrowed = match node.usage {
            Usage::Borrowed | Usage::Changed => true,
            Usage::Receiver | Usage::Matched => {
                self.items.is_copy(ty) != Some(true)
                    || matches!(ty, Ty::Slice(_) | Ty::Named(..))
                        && !ty.is_primitive()
                        && !self.items.holds_raw_pointer(ty)
            }
            Usage::Value | Usage::Compared | Usage::Assigned => false,
        };
        // What an `Rc` points at stays where it is, and lives as long as it did.
        let is_own =
            !ty.is_reference() && *ty != Ty::RAW_POINTER && !matches!(ty.name(), "Rc" | "Arc");
        if is_borrowed && is_own { Some(owner) } else { self.holders.get(&node.local()?).copied() }
    }

    fn has_pointer(&self, node: &Node) -> bool {
        if node.callee.is_some() || matches!(node.kind, Kind::Block(_) | Kind::Item) {
            return false;
        }
        let mut text = node.range.text(self.source).to_owned();
        for child in node.children.iter().filter(|_| !node.is_opaque_macro()) {
            let inner = child.range.start - node.range.start..child.range.end - node.range.start;
            text.replace_range(inner.clone(), &" ".repeat(inner.len()));
        }
        let mut tokens = tokens_of(&text);
        tokens.extend(self.items.macro_rules_within(&tokens).into_iter().flat_map(flat_tokens));
        self.items.holds_raw_pointer(&node.ty) || names_pointer(&tokens)
    }
}

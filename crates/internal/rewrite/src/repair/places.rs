//! A repair, for `&mut` parameters that only change places. They stay outside the loop in an array,
//! and each call is given their indices.
//!
//! ```text
//!                                  let mut places = [from, to];
//!                                  let [from, to] = places.get_disjoint_mut([from_index, to_index])…
//! CALL shift(n - 1, to, from);     CALL shift(n - 1, to_index, from_index);
//! ```

use super::loans::parameter_for;
use super::prologue::{prepend, variable, written_with};
use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Shape, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;
use crate::source::Range;

/// Does so for the parameter that gets the argument at `at`. Returns whether it could.
pub(crate) fn index_places(body: &mut Body, setting: Setting, at: Range) -> bool {
    let Some(first) = parameter_for(body, setting, at) else { return false };
    let Some(indices) = exchanged(body, first).filter(|_| !setting.items.is_excerpt) else {
        return false;
    };
    let views: Vec<VarId> = indices.iter().map(|&index| body.parameters[index].var).collect();
    let names: Vec<String> = views.iter().map(|&var| body.vars[var].name.clone()).collect();
    let places = variable(body, setting, &["places"], Ty::Inert);
    body.vars[places].is_mutable = true;
    body.outer.push((places, format!("[{}]", names.join(", "))));

    let mut numbers = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let wish = format!("{}_index", name.trim_start_matches("r#"));
        let number = variable(body, setting, &[&wish], Ty::named("usize"));
        body.starts.push((number, place.to_string()));
        body.parameters[indices[place]].var = number;
        body.vars[views[place]].is_lent = true;
        numbers.push(number);
    }
    let ty = body.vars[views[0]].ty.clone();
    body.root.each_mut(&mut |call| {
        for &index in indices.iter().filter(|_| call.callee.is_some()) {
            let argument = &mut call.children[index];
            if let Some(place) = views.iter().position(|&view| is_same(argument, view, &ty)) {
                let number = Node::new(Kind::Local(numbers[place]), argument.range, Vec::new());
                *argument = number.typed(Ty::named("usize"));
            }
        }
    });

    let list = format!("[{}]", vec!["$"; views.len()].join(", "));
    let value = format!("$.get_disjoint_mut({list}).unwrap().map(|place| &mut **place)");
    let value = written_with(body, &value, &[&[places], &numbers[..]].concat());
    let views = views.into_iter().map(Node::name_pattern).collect();
    prepend(body, Node::written(Kind::Pattern(Shape::default()), &list, views), value);
    true
}

/// The parameters that change places with `first`, if each call is given just those, in some order.
fn exchanged(body: &Body, first: usize) -> Option<Vec<usize>> {
    let ty = &body.vars[body.parameters[first].var].ty;
    let is_candidate = |index: usize| {
        let (parameter, var) = (&body.parameters[index], &body.vars[body.parameters[index].var]);
        matches!(var.ty, Ty::RefMut(_))
            && parameter.type_name == body.parameters[first].type_name
            && !(var.is_mutable || parameter.is_self || parameter.pattern.is_some())
            && !body.is_view(index)
    };
    let mut calls = Vec::new();
    body.root.each(&mut |node| calls.extend(node.callee.map(|_| node)));
    let mut indices = vec![first];
    let mut done = 0;
    while let Some(&index) = indices.get(done) {
        is_candidate(index).then_some(())?;
        for call in &calls {
            let mut parameters = body.parameters.iter();
            let given = parameters.position(|own| is_same(&call.children[index], own.var, ty))?;
            indices.extend((!indices.contains(&given)).then_some(given));
        }
        done += 1;
    }
    indices.sort_unstable();
    (indices.len() > 1).then_some(indices)
}

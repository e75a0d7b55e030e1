//! Finds the groups of functions that call one another in a circle.
//!
//! ```text
//! main → expr → term → atom → expr      [expr, term, atom]
//!        gcd → gcd                      [gcd]
//! ```

use proc_macro2::TokenTree;

use crate::model::body::Body;
use crate::model::items::{FunctionId, Items};
use crate::source::{Range, tokens_of};

/// The functions that might be recursive, going by names alone. Only these are worth reading.
pub(crate) fn suspects(source: &str, items: &Items) -> Vec<FunctionId> {
    // A name is a vertex between its users and its functions, which keeps the graph small when
    // many functions share a name. The first function of the name stands for it.
    let count = items.functions.len();
    let mut edges = vec![Vec::new(); 2 * count];
    for (id, function) in items.functions.iter().enumerate() {
        edges[count + items.named(&function.name)[0]].push(id);
        let mut tokens = tokens_of(Range::of(function.block).text(source));
        let mut expanded = Vec::new();
        while let Some(token) = tokens.pop() {
            let TokenTree::Ident(word) = token else { continue };
            let word = word.to_string();
            let is_formatting =
                word.starts_with("write") || word == "format" || word == "to_string";
            let meanings = items.impls.meanings(word.clone());
            let names = meanings.iter().map(String::as_str).chain(is_formatting.then_some("fmt"));
            edges[id].extend(
                names.filter_map(|name| items.named(name).first()).map(|first| count + first),
            );
            if let Some(rules) = items.macros.get(&word).filter(|_| !expanded.contains(&word)) {
                tokens.extend(crate::source::flat_tokens(rules.clone()));
                expanded.push(word);
            }
        }
    }
    let mut found: Vec<_> =
        circles(&edges).into_iter().flatten().filter(|&id| id < count).collect();
    found.sort_unstable();
    found
}

/// Those of `bodies` that could be in a circle, whatever their unknown types turn out to be.
pub(crate) fn narrowed(items: &Items, bodies: &[Body]) -> Vec<FunctionId> {
    let mut edges = vec![Vec::new(); items.functions.len()];
    for body in bodies {
        edges[body.function] = [callees(body), body.doubtful_calls.clone()].concat();
    }
    let mut found = circles(&edges).concat();
    found.sort_unstable();
    found
}

/// Whether `group` has a circle even without the calls that are only guessed at.
pub(crate) fn is_certain(group: &[Body]) -> bool {
    let certain = |body: &Body| {
        let mut found = Vec::new();
        body.root.each(&mut |node| found.extend(node.callee));
        let indirect = body.indirect_calls.iter().filter(|(_, obstacle)| !obstacle.why.is_guess());
        found.extend(indirect.map(|(callee, _)| callee));
        found
            .iter()
            .filter_map(|&id| group.iter().position(|member| member.function == id))
            .collect()
    };
    !circles(&group.iter().map(certain).collect::<Vec<_>>()).is_empty()
}

fn callees(body: &Body) -> Vec<FunctionId> {
    let mut found = Vec::new();
    body.root.each(&mut |node| found.extend(node.callee));
    found.extend(body.indirect_calls.iter().map(|(callee, _)| callee));
    found
}

/// The recursive groups among `bodies`, in the order of the file. Calls that leave a group become
/// ordinary code.
pub(crate) fn groups(items: &Items, bodies: Vec<Body>) -> Vec<Vec<Body>> {
    let mut edges = vec![Vec::new(); items.functions.len()];
    let mut by_function: Vec<Option<Body>> = items.functions.iter().map(|_| None).collect();
    for body in bodies {
        let id = body.function;
        edges[id] = callees(&body);
        by_function[id] = Some(body);
    }
    let start = |id: &FunctionId| items.functions[*id].range.start;
    let mut groups = Vec::new();
    for mut members in circles(&edges) {
        members.sort_by_key(start);
        let mut group: Vec<Body> =
            members.iter().filter_map(|&id| by_function[id].take()).collect();
        for body in &mut group {
            body.root.each_mut(&mut |node| {
                node.callee = node.callee.filter(|callee| members.contains(callee))
            });
            body.deciding.retain(|argument| members.contains(&argument.callee));
            body.indirect_calls.retain(|(callee, _)| members.contains(callee));
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| start(&group[0].function));
    groups
}

/// The strongly connected components that hold a circle, by Kosaraju's two searches.
pub(crate) fn circles(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    let mut seen = vec![false; edges.len()];
    let order: Vec<usize> =
        (0..edges.len()).flat_map(|start| finish_order(edges, start, &mut seen)).collect();
    seen.fill(false);
    let components = order.into_iter().rev().map(|start| finish_order(&reversed, start, &mut seen));
    let is_circle = |component: &Vec<usize>| match component[..] {
        [] => false,
        [only] => edges[only].contains(&only),
        _ => true,
    };
    components.filter(is_circle).collect()
}

/// The unseen vertices that `start` reaches, in the order in which a search leaves them.
fn finish_order(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut order = Vec::new();
    if std::mem::replace(&mut seen[start], true) {
        return order;
    }
    let mut path = vec![(start, edges[start].iter())];
    while let Some((vertex, targets)) = path.last_mut() {
        if let Some(&next) = targets.find(|&&next| !seen[next]) {
            seen[next] = true;
            path.push((next, edges[next].iter()));
        } else {
            order.push(*vertex);
            path.pop();
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_circles_are_groups() {
        let mut found = circles(&[vec![1], vec![2], vec![1, 3], vec![3], vec![]]);
        found.iter_mut().for_each(|circle| circle.sort_unstable());
        found.sort();
        assert_eq!(found, [vec![1, 2], vec![3]]);
    }
}

//! A name for what each call computes. The calls of one `match` arm are all named in the same way.
//!
//! ```text
//! height(&node.left), height(&node.right)       left, right        by their arguments
//! let low = sort(a); let high = sort(a);        low, high          by where they go
//! term(parser), factor(parser)                  term, factor       by their functions
//! fib(n - 1) + fib(n - 2)                       first, second
//! ```

use std::collections::{HashMap, HashSet};

use crate::model::body::Body;
use crate::model::items::FunctionId;
use crate::model::setting::Setting;
use crate::model::tree::{Form, Kind, Node};
use crate::model::ty::Ty;
use crate::source::{Range, words};

pub(crate) const ORDINALS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

#[derive(Clone, Debug, Default)]
pub(crate) struct CallName {
    pub(crate) label: String,
    /// The variant in the pattern of the `match` arm that the call is in, if any.
    pub(crate) case: String,
}

struct Site {
    range: Range,
    case: String,
    /// Whether its value is the caller's, so that it needs no name of its own.
    is_tail: bool,
    /// By its argument, by where it goes, and by its function.
    names: [Option<String>; 3],
}

/// By the range of each call.
pub(super) fn call_names(
    setting: Setting,
    body: &Body,
    is_alone: bool,
) -> HashMap<Range, CallName> {
    let mut finder = Finder { setting, body, is_alone, sites: Vec::new() };
    finder.visit(&body.root, None, "", true);
    let mut by_case: HashMap<(&str, bool), Vec<&Site>> = HashMap::new();
    for site in &finder.sites {
        by_case.entry((&site.case, site.is_tail)).or_default().push(site);
    }
    let mut found = HashMap::new();
    for (&(case, is_tail), sites) in &by_case {
        let has_others = is_tail && is_alone && by_case.contains_key(&(case, false));
        for (site, label) in sites.iter().zip(labels(sites)) {
            let label = match &*label {
                "result" if has_others => "tail".to_owned(),
                nth if has_others && ORDINALS.contains(&nth) => format!("{nth}_tail"),
                _ => label,
            };
            found.insert(site.range, CallName { label, case: case.to_owned() });
        }
    }
    found
}

fn labels(sites: &[&Site]) -> Vec<String> {
    let all_by = |way: usize| {
        let names: Vec<String> = sites.iter().filter_map(|site| site.names[way].clone()).collect();
        (HashSet::<&String>::from_iter(&names).len() == sites.len()).then_some(names)
    };
    let numbered = |(index, site): (usize, &&Site)| {
        let is_alike = |other: &&&Site| other.names[2] == site.names[2];
        let nth = sites[..index].iter().filter(is_alike).count();
        let ordinal =
            ORDINALS.get(nth).map_or(format!("result_{}", nth + 1), |&nth| nth.to_owned());
        match (&site.names[2], sites.iter().filter(is_alike).count()) {
            (Some(function), 1) => function.clone(),
            (Some(function), _) => format!("{ordinal}_{function}"),
            (None, 1) => "result".to_owned(),
            (None, _) => ordinal,
        }
    };
    (0..3).find_map(all_by).unwrap_or_else(|| sites.iter().enumerate().map(numbered).collect())
}

struct Finder<'a> {
    setting: Setting<'a>,
    body: &'a Body,
    is_alone: bool,
    sites: Vec<Site>,
}

impl<'a> Finder<'a> {
    /// `destination` is the variable or field that gets the value of `node`.
    fn visit(
        &mut self,
        node: &'a Node,
        destination: Option<&'a str>,
        case: &'a str,
        is_tail: bool,
    ) {
        let source = self.setting.source;
        let case = if node.kind == Kind::Arm { self.variant(node).unwrap_or(case) } else { case };
        let is_sum = matches!(node.form, Form::Binary(_));
        for (index, child) in node.children.iter().enumerate() {
            let destination = match (&node.kind, &node.children[..]) {
                (Kind::Paren | Kind::Try, _) => destination,
                (Kind::If | Kind::Match, _) if index > 0 => destination,
                (Kind::Arm | Kind::Block(_), all) if index + 1 == all.len() => destination,
                (Kind::Operation, [_]) if node.callee.is_none() => destination,
                (Kind::Operation, [_, other]) if is_sum && !other.has_call() => destination,
                (Kind::Let(_), [pattern, ..]) if pattern.shape().is_name => self.word_of(pattern),
                (Kind::Assign, [_, place]) => self.word_of(place),
                _ => field_name(source, node, index),
            };
            let is_tail = match node.kind {
                Kind::Return => true,
                Kind::If | Kind::Match => is_tail && index > 0,
                Kind::Arm | Kind::Block(None) => is_tail && index + 1 == node.children.len(),
                _ => false,
            };
            // Without a result, the last call is one of a series like the others.
            self.visit(child, destination, case, is_tail && child.ty != Ty::UNIT);
        }
        if let Some(callee) = node.callee {
            let usable = |name: Option<&str>| name.and_then(usable_name).map(str::to_owned);
            let names = match self.is_alone {
                true => [usable(self.subject(node, callee)), usable(destination), None],
                false => [None, None, usable(Some(&self.setting.items.functions[callee].name))],
            };
            self.sites.push(Site { range: node.range, case: case.to_owned(), is_tail, names });
        }
    }

    fn variant(&self, arm: &Node) -> Option<&'a str> {
        let path = arm.children[0].range.text(self.setting.source).split(['(', '{', '|']).next()?;
        words(path).last().filter(|name| self.setting.items.variants.contains_key(*name))
    }

    /// The word for the first argument that is not just the parameter's name again.
    fn subject(&self, call: &'a Node, callee: FunctionId) -> Option<&'a str> {
        let own = self.body.parameters.iter().map(|parameter| &self.body.vars[parameter.var].name);
        let is_new = |word: &&str| !own.clone().any(|name| name == word);
        let is_own = callee == self.body.function;
        call.children
            .iter()
            .filter_map(|argument| self.word_of(argument))
            .find(is_new)
            .filter(|_| is_own)
    }

    fn word_of(&self, node: &'a Node) -> Option<&'a str> {
        match &node.kind {
            Kind::Local(var) | Kind::Bind(var, _) => Some(&self.body.vars[*var].name),
            Kind::Field => words(node.range.text(self.setting.source)).last(),
            Kind::Operation if node.template.is_none() => None,
            Kind::Method(_)
            | Kind::Index
            | Kind::Deref
            | Kind::Try
            | Kind::Borrow
            | Kind::Paren
            | Kind::Pattern(_)
            | Kind::Operation => self.word_of(node.children.first()?),
            _ => None,
        }
    }
}

/// The field that the child at `index` gives a value to, if `node` is a struct.
pub(super) fn field_name<'a>(source: &'a str, node: &Node, index: usize) -> Option<&'a str> {
    let start = node.children[index].range.start;
    let before = source.get(node.range.start..start).filter(|_| node.form == Form::Struct)?;
    words(before.trim_end().strip_suffix(':')?).last().and_then(usable_name)
}

fn usable_name(name: &str) -> Option<&str> {
    let name = match name.trim_start_matches("r#").trim_start_matches('_') {
        "l" => "left",
        "r" => "right",
        name => name,
    };
    let is_usable = name.len() > 1
        && name.starts_with(char::is_lowercase)
        && syn::parse_str::<syn::Ident>(name).is_ok();
    is_usable.then_some(name)
}

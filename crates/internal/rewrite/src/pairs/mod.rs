//! Each pass alone, on the pairs of input and output in the files beside this one. No compiler is
//! asked. `UPDATE_SNAPSHOTS=1` rewrites the outputs, for a maintainer to read.

mod show;

use std::fs;

use self::show::Show;
use crate::analyse::{analyse, candidates};
use crate::cut::Member;
use crate::desugar::desugar;
use crate::emit::GroupNames;
use crate::flatten::flatten;
use crate::liveness::kept;
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::read::unchanged_parameters::unchanged_parameters;
use crate::repair::loosen_fields;
use crate::rewrite::{repaired, rewrite};
use crate::simplify::inline;
use crate::source::{Edition, Names, Range, Source, parse, splice};

/// Every input may use these.
const PRELUDE: &str = "
    struct Guard(u8); impl Drop for Guard { fn drop(&mut self) {} }
    impl Guard { fn peek(&self) -> u8 { 0 } }
    fn lock() -> Guard { Guard(0) }
    fn tick() -> u8 { 0 }
    struct Node { size: u8, left: Option<Box<Node>>, right: Option<Box<Node>>, kids: Vec<Node> }
";

const BETWEEN_PAIRS: &str = "\n\n====\n\n";
const BETWEEN_SIDES: &str = "\n----\n";

type Pass = fn(Setting, Vec<Body>) -> Result<String, Obstacle>;

fn output_of(input: &str, pass: Pass) -> String {
    let text = format!("{PRELUDE}{input}");
    let (source, syntax) = (Source::single("".into(), &text), parse(&text).unwrap());
    let mut items = Items::of(&syntax, Edition::E2024);
    let candidates = candidates(&source, &items);
    let mut groups = analyse(&source, &mut items, &candidates, None).unwrap();
    let Some(group) = groups.pop() else { return "no recursion".to_owned() };
    let refusal = |Obstacle { at, why }| {
        format!("refused at `{}`: {}", Range::text(at, &text), RefusalReason::reason(&why))
    };
    pass(Setting::new(&text, &text, &items, Edition::E2024), group).unwrap_or_else(refusal)
}

#[track_caller]
fn check(name: &str, pass: Pass) {
    let path = format!("{}/src/pairs/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let expected = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let pair = |pair: &str| {
        let input = pair.split(BETWEEN_SIDES).next().unwrap().trim();
        format!("{input}{BETWEEN_SIDES}{}", output_of(input, pass).trim_end())
    };
    let actual: Vec<String> = expected.split(BETWEEN_PAIRS).map(pair).collect();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, actual.join(BETWEEN_PAIRS) + "\n").unwrap();
    }
    for (actual, expected) in actual.iter().zip(expected.trim_end().split(BETWEEN_PAIRS)) {
        assert!(actual == expected, "expected\n{expected}\n\nbut got\n{actual}");
    }
}

fn root_of(setting: Setting, body: &Body) -> String {
    Show { source: setting.source, vars: &body.vars }.node(&body.root)
}

#[test]
fn read() {
    check("read", |setting, group| {
        let mut obstacles = group.iter().flat_map(|body| {
            body.indirect_calls.iter().map(|(_, obstacle)| obstacle).chain(&body.obstacles)
        });
        if let Some(obstacle) = obstacles.next() {
            return Err(obstacle.clone());
        }
        let described = |body: &Body| {
            let names =
                body.vars.iter().filter(|var| var.has_observable_drop).map(|var| var.name.as_str());
            format!(
                "{}\nobservable drops: [{}]\n",
                root_of(setting, body),
                names.collect::<Vec<_>>().join(", ")
            )
        };
        Ok(group.iter().map(described).collect())
    });
}

#[test]
fn unchanged() {
    check("unchanged_parameters", |setting, group| {
        let names = |indices: &Vec<usize>| {
            let names = group
                .iter()
                .zip(indices)
                .map(|(body, &index)| body.vars[body.parameters[index].var].name.as_str());
            names.collect::<Vec<_>>().join(" = ")
        };
        Ok(format!(
            "[{}]",
            unchanged_parameters(setting.items, &group)
                .iter()
                .map(names)
                .collect::<Vec<_>>()
                .join(", ")
        ))
    });
}

#[test]
fn desugaring() {
    check("desugar", |setting, mut group| {
        desugar(&mut group, setting);
        Ok(root_of(setting, &group[0]))
    });
}

#[test]
fn flattening() {
    check("flatten", |setting, group| {
        let flat = flatten(setting, &group, &Vec::new(), &group[0])?;
        Ok(Show { source: setting.source, vars: &flat.vars }.stmts(&flat.body.stmts))
    });
}

#[test]
fn liveness() {
    check("liveness", |setting, group| {
        let flat = flatten(setting, &group, &Vec::new(), &group[0])?;
        let mut calls: Vec<_> =
            kept(&flat, &[]).into_iter().filter(|(point, _)| point % 2 == 1).collect();
        calls.sort_by_key(|(point, _)| *point);
        let show = Show { source: setting.source, vars: &flat.vars };
        let line = |(_, kept): &(_, crate::liveness::Kept)| {
            let [saved, redone, uncertain] =
                [&kept.saved[..], &kept.redone, kept.uncertain.as_slice()]
                    .map(|vars| show.names(vars));
            format!("saved [{saved}], taken again [{redone}], perhaps moved [{uncertain}]\n")
        };
        Ok(calls.iter().map(line).collect())
    });
}

#[test]
fn repair() {
    check("repair", |setting, group| {
        let obstacle =
            Member::new(setting, &group, 0, &Vec::new(), &[0]).err().expect("an obstacle");
        let group = repaired(setting, &group, &obstacle).ok_or(obstacle)?;
        Ok(root_of(setting, &group[0]))
    });
}

#[test]
fn loosening_fields() {
    check("loose_fields", |setting, mut group| {
        loosen_fields(&mut group[0], setting);
        Ok(root_of(setting, &group[0]))
    });
}

#[test]
fn inlining() {
    check("inline", |setting, mut group| {
        let first = group[0].function;
        inline(setting, &mut group, &|function| function == first);
        Ok(group.iter().map(|body| root_of(setting, body) + "\n").collect())
    });
}

/// Each simplification has a sentence of its own.
#[test]
fn simplifying() {
    check("simplify", |setting, group| {
        Ok(rewrite(setting, &group, &GroupNames::default())?.explanation.join("\n"))
    });
}

#[test]
fn cutting() {
    check("cut", |setting, group| {
        let Member { flat, machine, .. } = Member::new(setting, &group, 0, &Vec::new(), &[0])?;
        let show = Show { source: setting.source, vars: &flat.vars };
        let frames = machine
            .frames
            .iter()
            .map(|(point, frame)| format!("at {point}:\n{}", show.stmts(&frame.stmts)));
        Ok(format!("entry:\n{}{}", show.stmts(&machine.entry), frames.collect::<String>()))
    });
}

#[test]
fn emitting() {
    check("emit", |setting, group| {
        let edits = rewrite(
            setting,
            &group,
            &GroupNames::new(setting.items, &group, &mut Names::default()),
        )?
        .edits;
        let changes = edits.into_iter().map(|edit| (edit.range, edit.text)).collect();
        let text = splice(setting.source, Range::new(PRELUDE.len(), setting.source.len()), changes);
        Ok(crate::print::indented(&text))
    });
}

//! Finds what a recipe costs, falling back on alternatives when something is sold out.

enum Recipe {
    Buy(u32),
    SoldOut(&'static str),
    Banned(&'static str),
    All(Vec<Recipe>),
    FirstOf(Vec<Recipe>),
}

#[derive(Debug, PartialEq)]
enum Problem {
    Missing(String),
    Illegal(&'static str),
}

fn obtain(mut recipe: &Recipe, notes: &mut Vec<String>) -> Result<u32, Problem> {
    /// A call that waits, and the place at which it goes on.
    enum Waiting<'a> {
        NextPart { cost: u32, parts_iter: std::slice::Iter<'a, Recipe> },
        ForPart { cost: u32, parts_iter: std::slice::Iter<'a, Recipe> },
        NextOption { missing: Vec<String>, options_iter: std::slice::Iter<'a, Recipe> },
        ForOption { missing: Vec<String>, options_iter: std::slice::Iter<'a, Recipe> },
    }
    let mut waiting = Vec::with_capacity(16);
    loop {
        // `None` when the next frame needs no result.
        let mut returned: Option<Result<u32, Problem>> = match recipe {
            Recipe::Buy(price) => Some(Ok(*price)),
            Recipe::SoldOut(name) => Some(Err(Problem::Missing(name.to_string()))),
            Recipe::Banned(name) => Some(Err(Problem::Illegal(name))),
            Recipe::All(parts) => {
                let cost = 0;
                let parts_iter = parts.iter();
                waiting.push(Waiting::NextPart { cost, parts_iter });
                None
            }
            Recipe::FirstOf(options) => {
                let missing = Vec::new();
                let options_iter = options.iter();
                waiting.push(Waiting::NextOption { missing, options_iter });
                None
            }
        };
        // Go back up, until a waiting call makes another.
        loop {
            match waiting.pop() {
                None => return returned.unwrap(),
                Some(Waiting::NextPart { cost, mut parts_iter }) => {
                    if let Some(part) = parts_iter.next() {
                        waiting.push(Waiting::ForPart { cost, parts_iter });
                        recipe = part;
                        break;
                    }
                    returned = Some(Ok(cost));
                }
                Some(Waiting::ForPart { mut cost, parts_iter }) => {
                    cost += match returned.unwrap() {
                        Ok(value) => value,
                        Err(error) => {
                            returned = Some(Err(error));
                            continue;
                        }
                    };
                    waiting.push(Waiting::NextPart { cost, parts_iter });
                    returned = None;
                }
                Some(Waiting::NextOption { missing, mut options_iter }) => {
                    if let Some(option) = options_iter.next() {
                        waiting.push(Waiting::ForOption { missing, options_iter });
                        recipe = option;
                        break;
                    }
                    returned = Some(Err(Problem::Missing(missing.join("/"))));
                }
                Some(Waiting::ForOption { mut missing, options_iter }) => {
                    match returned.unwrap() {
                        Err(Problem::Missing(name)) => {
                            notes.push(format!("no {name}"));
                            missing.push(name);
                        }
                        Ok(cost) if cost > 100 => notes.push(format!("{cost} is too dear")),
                        settled => {
                            returned = Some(settled);
                            continue;
                        }
                    };
                    waiting.push(Waiting::NextOption { missing, options_iter });
                    returned = None;
                }
            }
        }
    }
}

fn main() {
    use Recipe::*;
    let mut notes = Vec::new();
    if std::env::args().nth(1).as_deref() == Some("deep") {
        let chain = (0..200_000).fold(SoldOut("ore"), |r, _| FirstOf(vec![r]));
        let recipe = FirstOf(vec![chain, Buy(3)]);
        println!("{:?} {}", obtain(&recipe, &mut notes), notes.len());
        std::mem::forget(recipe);
        return;
    }
    let metal = || FirstOf(vec![SoldOut("tin"), Buy(500), SoldOut("zinc")]);
    for recipe in [
        FirstOf(vec![]),
        All(vec![Buy(1), metal(), Banned("ivory")]),
        All(vec![
            FirstOf(vec![All(vec![Buy(2), metal()]), Buy(7)]),
            Buy(1),
        ]),
        FirstOf(vec![metal(), Banned("ivory"), Buy(1)]),
    ] {
        println!("{:?} {notes:?}", obtain(&recipe, &mut notes));
        notes.clear();
    }
}

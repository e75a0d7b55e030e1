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
    /// A call that waits for the result of another.
    enum Waiting<PartsIter, Missing, OptionsIter> {
        ForPart { cost: u32, parts_iter: PartsIter },
        ForOption { missing: Missing, options_iter: OptionsIter },
    }
    let mut waiting = Vec::new();
    'call: loop {
        let mut returned: Result<u32, Problem> = match recipe {
            Recipe::Buy(price) => Ok(*price),
            Recipe::SoldOut(name) => Err(Problem::Missing(name.to_string())),
            Recipe::Banned(name) => Err(Problem::Illegal(name)),
            Recipe::All(parts) => {
                let cost = 0;
                let mut parts_iter = parts.iter();
                if let Some(part) = parts_iter.next() {
                    waiting.push(Waiting::ForPart { cost, parts_iter });
                    recipe = part;
                    continue 'call;
                }
                Ok(cost)
            }
            Recipe::FirstOf(options) => {
                let missing = Vec::new();
                let mut options_iter = options.iter();
                if let Some(option) = options_iter.next() {
                    waiting.push(Waiting::ForOption { missing, options_iter });
                    recipe = option;
                    continue 'call;
                }
                Err(Problem::Missing(missing.join("/")))
            }
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ForPart { mut cost, mut parts_iter } => 'body: {
                    cost += match returned {
                        Ok(value) => value,
                        Err(error) => break 'body Err(error),
                    };
                    if let Some(part) = parts_iter.next() {
                        waiting.push(Waiting::ForPart { cost, parts_iter });
                        recipe = part;
                        continue 'call;
                    }
                    Ok(cost)
                }
                Waiting::ForOption { mut missing, mut options_iter } => 'body: {
                    match returned {
                        Err(Problem::Missing(name)) => {
                            notes.push(format!("no {name}"));
                            missing.push(name);
                        }
                        Ok(cost) if cost > 100 => notes.push(format!("{cost} is too dear")),
                        settled => break 'body settled,
                    }
                    if let Some(option) = options_iter.next() {
                        waiting.push(Waiting::ForOption { missing, options_iter });
                        recipe = option;
                        continue 'call;
                    }
                    Err(Problem::Missing(missing.join("/")))
                }
            };
        }
        return returned;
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

//! Two functions that call each other.

use std::str::Chars;

use crate::stacks::{DEPTH, on_a_small_stack};

/// How deeply an item such as `[x,[x]]` is nested.
fn item(text: &mut Chars) -> Option<u64> {
    match text.next()? {
        'x' => Some(0),
        '[' => Some(list(text)? + 1),
        _ => None,
    }
}

fn list(text: &mut Chars) -> Option<u64> {
    let first = item(text)?;
    match text.next()? {
        ']' => Some(first),
        ',' => Some(list(text)?.max(first)),
        _ => None,
    }
}

fn item_by_loop(text: &mut Chars) -> Option<u64> {
    enum Call {
        Item,
        List,
    }
    enum Waiting {
        ItemForList,
        ListForItem,
        ListForRest { first: u64 },
    }
    let mut waiting = Vec::new();
    let mut call = Call::Item;
    'call: loop {
        let mut returned = match call {
            Call::Item => match text.next()? {
                'x' => 0,
                '[' => {
                    waiting.push(Waiting::ItemForList);
                    call = Call::List;
                    continue 'call;
                }
                _ => return None,
            },
            Call::List => {
                waiting.push(Waiting::ListForItem);
                call = Call::Item;
                continue 'call;
            }
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ItemForList => returned + 1,
                Waiting::ListForItem => match text.next()? {
                    ']' => returned,
                    ',' => {
                        waiting.push(Waiting::ListForRest { first: returned });
                        call = Call::List;
                        continue 'call;
                    }
                    _ => return None,
                },
                Waiting::ListForRest { first } => returned.max(first),
            };
        }
        return Some(returned);
    }
}

#[test]
fn agrees_with_the_recursion_on_every_short_text_and_reads_as_far() {
    assert_eq!(item(&mut "[x,[x]]".chars()), Some(2));
    for code in 0..4usize.pow(7) {
        let text: String = (0..7).map(|at| ['x', '[', ']', ','][(code >> (2 * at)) % 4]).collect();
        let [by_recursion, by_loop] = [item, item_by_loop].map(|item| {
            let mut rest = text.chars();
            (item(&mut rest), rest.as_str())
        });
        assert_eq!(by_loop, by_recursion, "{text}");
    }
}

#[test]
fn goes_deep() {
    on_a_small_stack(|| {
        let text = "[x,".repeat(DEPTH as usize) + "x" + &"]".repeat(DEPTH as usize);
        assert_eq!(item_by_loop(&mut text.chars()), Some(DEPTH));
    });
}

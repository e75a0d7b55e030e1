//! Writes random recursive functions that log their effects and their drops.

/// What the functions use. Any effect can be made to panic.
const PRELUDE: &str = r#"
#![allow(unused)]
use std::cell::{Cell, RefCell};
thread_local! {
    static LOG: RefCell<Vec<i64>> = RefCell::new(Vec::new());
    static FUSE: Cell<i64> = Cell::new(0);
}
fn log(id: i64) { LOG.with(|log| log.borrow_mut().push(id)); }
fn effect(id: u64) -> u64 {
    log(id as i64);
    if FUSE.with(|fuse| fuse.replace(fuse.get() - 1)) == 0 { std::panic::resume_unwind(Box::new(())); }
    LOG.with(|log| log.borrow().len() as u64 % 7)
}
fn mix(a: u64, b: u64) -> u64 { (a * 3 + b) % 101 }
fn check(value: u64) -> Result<u64, Fault> { if value % 5 == 4 { Err(Fault(value)) } else { Ok(value) } }
#[derive(Debug)] struct Fault(u64);
#[derive(Debug)] struct Guard(u64);
impl Drop for Guard { fn drop(&mut self) { log(-(self.0 as i64)); } }
fn guard(id: u64) -> Guard { effect(id); Guard(id) }
impl Guard {
    fn peek(&self) -> u64 { effect(self.0) }
    fn with(&self, value: u64) -> u64 { mix(effect(self.0), value) }
    fn spend(self, value: u64) -> u64 { mix(self.0, value) }
}
fn total(numbers: &[u64]) -> u64 { numbers.iter().fold(1, |sum, number| mix(sum, *number)) }
fn size(text: &str) -> u64 { text.bytes().fold(1, |sum, byte| mix(sum, byte as u64)) }
struct Watched(Vec<u64>);
impl Drop for Watched { fn drop(&mut self) { log(total(&self.0) as i64); } }
fn run<T: std::fmt::Debug>(name: &str, function: fn(u64, Guard, &mut u64) -> T) {
    print!("{}", name);
    for &(depth, fuse) in &[(0, -1), (1, -1), (2, -1), (3, -1), (3, 2), (3, 5), (3, 9), (3, 14), (3, 23)] {
        FUSE.with(|cell| cell.set(fuse));
        let mut state = 1;
        let call = std::panic::AssertUnwindSafe(|| function(depth, Guard(1), &mut state));
        let result = format!("{:?}", std::panic::catch_unwind(call).ok());
        let hash = LOG.with(|log| log.take()).iter().fold(0_i64, |hash, id| hash.wrapping_mul(1_000_003) ^ id);
        print!(" {} {} {}", result, state, hash);
    }
    println!();
}
"#;

#[derive(Clone, Copy, PartialEq)]
enum Returns {
    Nothing,
    Number,
    Fallible,
    Guard,
}

/// A last parameter that borrows from the caller, and the code that goes with it.
#[derive(Clone, Copy, Default)]
struct Borrow {
    parameter: &'static str,
    first_argument: &'static str,
    variables: &'static str,
    arguments: &'static [&'static str],
    reads: &'static [&'static str],
    write: &'static str,
}

const BORROWS: [Borrow; 3] = [
    Borrow {
        parameter: "text: &str",
        first_argument: "\"start\"",
        variables: "let own = format!(\"{n}{text}\"); let tail = &own[1..];",
        arguments: &["text", "&own", "tail", "\"plain\"", "&format!(\"{}{text}\", effect(7))"],
        reads: &["size(text)", "size(&own)", "size(tail)"],
        write: "",
    },
    Borrow {
        parameter: "out: &mut Vec<u64>",
        first_argument: "&mut Watched(vec![1]).0",
        variables: "let mut own = vec![n];",
        arguments: &["out", "&mut own", "&mut vec![effect(7)]"],
        reads: &["total(out)", "total(&own)"],
        write: "out.push(x); own.push(*state);",
    },
    Borrow {
        parameter: "items: &mut [u64]",
        first_argument: "&mut Watched((0..40).collect()).0",
        variables: "let half = items.len() / 2;",
        arguments: &["items", "&mut items[1..]", "&mut items[..half]", "&mut items[half..]"],
        reads: &["total(items)"],
        write: "items[half] += x;",
    },
];

#[derive(Default)]
struct Writer {
    random: u64,
    next_id: u64,
    /// The functions of the group, the one being written first.
    group: Vec<(String, Returns)>,
    numbers: Vec<String>,
    loops: Vec<String>,
    calls_left: u32,
    borrow: Borrow,
    /// Whether `return` and `?` would leave a closure.
    is_in_closure: bool,
}

/// A program of `count` recursive groups, which prints a line for each.
pub(crate) fn program(seed: u64, count: usize) -> String {
    let mut writer = Writer { random: seed, ..Writer::default() };
    let (mut functions, mut runs) = (String::new(), String::new());
    for index in 0..count {
        let size = if writer.below(5) == 0 { 2 } else { 1 };
        let kinds = [Returns::Nothing, Returns::Number, Returns::Fallible, Returns::Guard];
        writer.group = (0..size)
            .map(|member| (format!("f{index}_{member}"), kinds[writer.below(4)]))
            .collect();
        let borrow = BORROWS.get(writer.below(6)).filter(|_| size == 1);
        writer.borrow = borrow.copied().unwrap_or_default();
        for _ in 0..size {
            functions += &writer.function();
            writer.group.rotate_left(1);
        }
        let last = writer.borrow.first_argument;
        runs += &format!("run(\"f{index}\", |n, g, state| f{index}_0(n, g, state, {last}));\n");
    }
    format!("{PRELUDE}{functions}fn main() {{\n{runs}}}\n")
}

impl Writer {
    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ (self.random >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick(&mut self, choices: &[&str], otherwise: &str) -> String {
        choices.get(self.below(choices.len().max(1))).copied().unwrap_or(otherwise).to_owned()
    }

    fn can_try(&self) -> bool {
        self.group[0].1 == Returns::Fallible && !self.is_in_closure
    }

    /// The body of a closure, from which no jump leads out.
    fn enclosed(&mut self, depth: u32) -> String {
        let loops = std::mem::take(&mut self.loops);
        let was_in_closure = std::mem::replace(&mut self.is_in_closure, true);
        let body = self.number(depth);
        (self.loops, self.is_in_closure) = (loops, was_in_closure);
        body
    }

    fn id(&mut self) -> u64 {
        self.next_id += 1;
        self.next_id
    }

    fn function(&mut self) -> String {
        (self.next_id, self.calls_left, self.numbers) = (1, 3, vec!["x".to_owned()]);
        let (name, returns) = self.group[0].clone();
        let ty = ["()", "u64", "Result<u64, Fault>", "Guard"][returns as usize];
        let base = self.result("1".to_owned());
        let (before, call, after) =
            (self.statements(2), self.call(0, self.group.len() - 1), self.statements(2));
        let spend = ["x = owned.spend(x);\n", "if x % 2 == 0 { drop(owned); }\n", "", "", ""]
            [self.below(5)];
        let last = self.number(2);
        let Borrow { parameter, variables, .. } = self.borrow;
        format!(
            "fn {name}(n: u64, owned: Guard, state: &mut u64, {parameter}) -> {ty} {{\n\
             if n == 0 {{ return {base}; }}\n{variables}\nlet list = vec![n, 5];\n\
             let mut x = n;\n{before}{spend}x = {call};\n{after}{}\n}}\n",
            self.result(last)
        )
    }

    fn result(&mut self, number: String) -> String {
        match self.group[0].1 {
            Returns::Nothing => format!("log(({number}) as i64)"),
            Returns::Number => number,
            Returns::Fallible => format!("check({number})"),
            Returns::Guard => format!("guard(100 + {number})"),
        }
    }

    fn call(&mut self, depth: u32, member: usize) -> String {
        let (name, returns) = self.group[member].clone();
        let (number, last) = (self.number(depth), self.pick(self.borrow.arguments, ""));
        let call = format!("{name}(n - 1, guard(200 + {number}), state, {last})");
        match (returns, self.below(3)) {
            (Returns::Nothing, _) => format!("({{ {call}; *state }})"),
            (Returns::Number, _) => call,
            (Returns::Fallible, 0 | 1) if self.can_try() => {
                format!("{call}?")
            }
            (Returns::Fallible, _) => format!("{call}.unwrap_or(9)"),
            (Returns::Guard, 0) => format!("{call}.spend(1)"),
            (Returns::Guard, _) => format!("{call}.peek()"),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        let (id, pick) = (self.id(), self.below(self.numbers.len()));
        let Some(depth) = depth.checked_sub(1) else {
            return match self.below(7) {
                0 => format!("effect({id})"),
                1 => format!("guard({id}).peek()"),
                2 => "(*state)".to_owned(),
                3 | 4 => self.pick(self.borrow.reads, "x"),
                _ => self.numbers[pick].clone(),
            };
        };
        match self.below(19) {
            0..=3 if self.calls_left > 0 => {
                self.calls_left -= 1;
                let member = self.below(self.group.len());
                self.call(depth, member)
            }
            4 => format!("mix({}, {})", self.number(depth), self.number(depth)),
            5 => format!("({} + {})", self.number(depth), self.number(depth)),
            6 => format!("guard({id}).with({})", self.number(depth)),
            7 => format!("guard({id}).spend({})", self.number(depth)),
            8 => format!(
                "(if {} {} else {})",
                self.truth(depth),
                self.valued(depth),
                self.valued(depth)
            ),
            9 => format!(
                "(match {} % 3 {{ 0 => {}, _ => {} }})",
                self.number(depth),
                self.number(depth),
                self.valued(depth)
            ),
            10 => format!("({})", self.valued(depth)),
            11 if self.can_try() => format!("check({})?", self.number(depth)),
            12 => format!("{}.max({})", self.number(0), self.number(depth)),
            13 => format!(
                "(format!(\"{{}}{{n}}{{}}\", guard({id}).peek(), {}).len() as u64)",
                self.number(depth)
            ),
            14 => format!("list.iter().map(|i| i + {}).sum::<u64>()", self.enclosed(depth)),
            15 => format!("check(n).ok().map_or(3, |i| i + {})", self.enclosed(depth)),
            16 => format!("((0..3).any(|i: u64| i < {} % 3) as u64)", self.enclosed(depth)),
            17 => format!("(0..2).fold(n, |sum, _| mix(sum, {}))", self.enclosed(depth)),
            _ => self.number(0),
        }
    }

    fn truth(&mut self, depth: u32) -> String {
        let test = format!("{} % 2 == 0", self.number(depth));
        match self.below(4) {
            0 => format!("{test} && {} > 2", self.number(depth)),
            1 => format!("{test} || {} > 2", self.number(depth)),
            _ => test,
        }
    }

    fn valued(&mut self, depth: u32) -> String {
        let outer = self.numbers.len();
        let block = format!("{{\n{}{}\n}}", self.statements(depth), self.number(depth));
        self.numbers.truncate(outer);
        block
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.numbers.len();
        let block = format!("{{\n{}{}}}", self.statement(depth), self.statements(depth));
        self.numbers.truncate(outer);
        block
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.below(3)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let (id, inner) = (self.id(), depth.saturating_sub(1));
        let statement = match self.below(if depth == 0 { 5 } else { 13 }) {
            0 => format!("let _held{} = guard({id});", id % 2),
            1 => {
                let (name, value) =
                    (["y", "waiting", "returned"][self.below(3)], self.number(depth));
                self.numbers.push(name.to_owned());
                format!("let {name} = {value};")
            }
            2 => format!("x += {} % 5;", self.number(depth)),
            3 => format!("*state += {} % 5; {}", self.number(depth), self.borrow.write),
            4 if !self.loops.is_empty() => {
                let (jump, target) =
                    (["break", "continue"][self.below(2)], self.below(self.loops.len()));
                format!("if {} {{ {jump} {}; }}", self.truth(0), self.loops[target])
            }
            5 => format!("if {} {}", self.truth(inner), self.block(inner)),
            6 => {
                format!("if {} {} else {}", self.truth(inner), self.block(inner), self.block(inner))
            }
            7 | 8 => {
                let head = match self.below(4) {
                    3 => "for _item in &list".to_owned(),
                    0 => format!("for _ in 0..{} % 3", self.number(inner)),
                    1 => format!("for _item in vec![guard({id}), guard(300)]"),
                    _ => format!(
                        "while {{ round{id} += 1; round{id} < 3 }} && {} != 3",
                        self.number(0)
                    ),
                };
                self.loops.push(format!("'l{id}"));
                let body = self.block(inner);
                self.loops.pop();
                format!("let mut round{id} = 0_u8;\n'l{id}: {head} {body}")
            }
            9 if !self.is_in_closure => {
                let (condition, value) = (self.truth(inner), self.number(inner));
                format!("if {condition} {{ return {}; }}", self.result(value))
            }
            10 => format!(
                "if let 0..=3 = guard({id}).with({}) {} else {}",
                self.number(inner),
                self.block(inner),
                self.block(inner)
            ),
            11 if !self.is_in_closure => {
                let value = self.number(inner);
                format!(
                    "let Ok(_) = check({value}) else {{ return {}; }};",
                    self.result("2".to_owned())
                )
            }
            _ => format!("effect({});", self.number(depth)),
        };
        statement + "\n"
    }
}

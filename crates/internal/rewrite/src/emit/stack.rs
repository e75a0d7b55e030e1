//! What comes before the loop: the type of the frames, and the stack that holds them.

use super::field_types::FieldTypes;
use super::frames::{Layout, braces};
use super::parts::parts_declarations;
use super::plan::Plan;
use super::words::Words;
use crate::cut::Member;
use crate::flatten::ir;
use crate::model::body::Loan;
use crate::model::obstacle::Obstacle;
use crate::model::stage::Stage;
use crate::model::tree::VarId;
use crate::print::tree::{Expr, Stmt};
use crate::simplify::Form;

/// A `Vec` that starts empty is moved twice before it holds this many, and that would be most of the
/// time of a shallow call.
const FIRST_CAPACITY: usize = 16;

/// The attribute starts its loop anew for each call at the last shallow level, and in a bushy tree
/// most of those end at once. So the first four frames need no heap. They fill their array from its
/// end, which drops them in the right order. Once the `Vec` has room, it gets every frame.
const ROOMY_STACK: &str = "struct Stack<T>(Vec<T>, [Option<T>; 4], usize);
    #[allow(dead_code)]
    impl<T> Stack<T> {
        #[inline(always)]
        fn push(&mut self, iterative_frame: T) {
            if Vec::len(&self.0) != Vec::capacity(&self.0) {
                return Vec::push(&mut self.0, iterative_frame);
            }
            if !Vec::is_empty(&self.0) || self.2 == 0 {
                return Vec::push(&mut self.0, iterative_frame);
            }
            self.2 -= 1;
            self.1[self.2] = Some(iterative_frame);
        }
        #[inline(always)]
        fn pop(&mut self) -> Option<T> {
            if !Vec::is_empty(&self.0) || self.2 >= 4 {
                return Vec::pop(&mut self.0);
            }
            self.2 += 1;
            Option::take(&mut self.1[self.2 - 1])
        }
    }";

/// The most that one waiting call may hold, and the same where four of them are on the call stack.
const MAX_KIB: usize = 128;
const MAX_INLINE_KIB: usize = MAX_KIB / 4;

const SIZE_CHECK: &str = "{
    fn iterative_must_fit<T>(_: &Vec<T>) {
        const {
            std::assert!(std::mem::size_of::<T>() <= LIMIT << 10, \"`#[iterative]` cannot convert this: \
                over LIMIT KiB wait during a call, so put the large value in a `Box`\")
        }
    }
    iterative_must_fit(&$);
}";

struct Variant<'a> {
    name: &'a str,
    member: usize,
    vars: Vec<VarId>,
    is_positional: bool,
}

impl Plan<'_> {
    /// Each stack of what is lent, with the first function that has its parameter.
    pub(super) fn loans(&self) -> Vec<(&Member<'_>, &Loan)> {
        let mut loans: Vec<(&Member, &Loan)> = Vec::new();
        for member in &self.members {
            for loan in &member.body.loans {
                if loans.iter().all(|(_, known)| known.stack != loan.stack) {
                    loans.push((member, loan));
                }
            }
        }
        loans
    }

    pub(super) fn loan_declarations(&self) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        for (member, loan) in self.loans() {
            let name = &member.flat.vars[loan.parameter].name;
            if let Some(parts) = &loan.parts {
                stmts.extend(parts_declarations(loan, parts, name));
                continue;
            }
            stmts.push(Stmt::comment(format!("// What the waiting calls have lent as `{name}`.")));
            let stack = Expr::plain(format!("mut {}", loan.stack));
            stmts.push(Stmt::declare(stack, Expr::written("Vec::new()", [])));
            stmts.extend(self.size_check(Expr::plain(&loan.stack), MAX_KIB));
        }
        stmts
    }

    /// Each push makes copies on the call stack, and the attribute may not see how large they are.
    fn size_check(&self, list: Expr, kibibytes: usize) -> Option<Stmt> {
        let code = SIZE_CHECK.replace("LIMIT", &kibibytes.to_string());
        self.setting.items.is_excerpt.then(|| Stmt::Whole(Expr::written(&code, [list])))
    }

    fn variants(&self) -> Vec<Variant<'_>> {
        let mut variants = Vec::new();
        if self.names_start_fields {
            let vars = self.members[0].varying.clone();
            variants.push(Variant { name: "Start", member: 0, vars, is_positional: false });
        }
        for &(index, point) in &self.stacked {
            let mut saved = self.members[index].saved(point).to_vec();
            if self.unwinds {
                saved.reverse();
            }
            let (name, is_positional) =
                (&self.frame_names[&(index, point)], self.is_positional(index, point));
            variants.push(Variant { name, member: index, vars: saved, is_positional });
        }
        variants
    }

    fn frame_type(&self) -> Result<Expr, Obstacle> {
        let variants = self.variants();
        let held = variants.iter().flat_map(|it| it.vars.iter().map(|&var| (it.member, var)));
        let mut types = FieldTypes::of(self, held.collect())?;
        let (mut template, mut holes) = (String::new(), Vec::new());
        if matches!(self.form, Form::ProgramCounter) && !self.names_start_fields {
            let field = self.has_arguments().then(|| Expr::plain(types.add_parameter("Arguments")));
            template += "$,\n";
            holes.push(Expr::variant("Start", Vec::from_iter(field)));
        }
        let is_struct = self.layout() == Layout::Struct;
        for Variant { name, member: index, vars, is_positional } in &variants {
            if *is_positional {
                template += "$, // $\n";
                holes.push(Expr::variant(
                    name,
                    vars.iter().map(|&var| types.of_variable(*index, var)).collect(),
                ));
                let names = vars.iter().map(|&var| &*self.members[*index].flat.vars[var].name);
                holes.push(Expr::plain(names.collect::<Vec<_>>().join(", ")));
                continue;
            }
            let fields = vec!["$: $"; vars.len()];
            if is_struct {
                template = fields.join(",\n") + ",\n";
            } else {
                template += &format!("${},\n", braces(&fields.join(", ")));
                holes.push(Expr::plain(*name));
            }
            for &var in vars {
                let name = Expr::plain(&self.members[*index].flat.vars[var].name);
                holes.extend([name, types.of_variable(*index, var)]);
            }
        }
        holes.insert(0, Expr::plain(format!("{}{}", self.words.frame_type, types.generics())));
        let keyword = if is_struct { "struct" } else { "enum" };
        Ok(Expr::written(&format!("{keyword} $ {{\n{template}}}"), holes))
    }

    /// Whether some frame stands for the rest of a call that has not just made another.
    pub(crate) fn pushes_join(&self) -> bool {
        let is_join = |&(index, point): &(usize, _)| {
            self.members[index].machine.frames[&point].call.is_none()
        };
        self.form.pushes_joins() && self.stacked.iter().any(is_join)
    }

    fn has_unread_field(&self) -> bool {
        let is_unread = |member: &Member, vars: &[VarId], code: &[ir::Stmt]| {
            let used = member.used_by(code);
            vars.iter().any(|var| !used.contains(var))
        };
        self.members.iter().any(|member| {
            let mut frames = member.machine.frames.iter();
            frames.any(|(point, frame)| is_unread(member, member.saved(*point), &frame.stmts))
                || is_unread(member, &member.varying, &member.machine.entry)
        })
    }

    fn type_declaration(&self) -> Result<Vec<Stmt>, Obstacle> {
        let what = match self.form {
            Form::ProgramCounter => "A call, and the place at which it goes on.",
            _ if self.pushes_join() => "A call that waits, and the place at which it goes on.",
            _ if self.is_unit() => "A call that waits for another to end.",
            _ => "A call that waits for the result of another.",
        };
        let order = if self.unwinds { " Its fields are in drop order." } else { "" };
        let mut stmts = vec![Stmt::comment(format!("/// {what}{order}"))];
        // Clippy objects when three or more variants start with the same word.
        let starts_alike =
            |word: &str| self.stacked.iter().all(|frame| self.frame_names[frame].starts_with(word));
        let has_start = matches!(self.form, Form::ProgramCounter);
        if self.stacked.len() > 2 && !has_start && (starts_alike("For") || starts_alike("After")) {
            stmts.push(Stmt::Whole(Expr::plain("#[allow(clippy::enum_variant_names)]")));
        }
        if has_start && self.has_unread_field() {
            stmts.push(Stmt::Whole(Expr::plain(
                "#[allow(dead_code)] // Some fields are never read.",
            )));
        }
        stmts.push(Stmt::Whole(self.frame_type()?));
        Ok(stmts)
    }

    /// The declarations of the frames' type and of the stack.
    pub(super) fn stack_declarations(&self) -> Result<Vec<Stmt>, Obstacle> {
        let Words { stack_type, waiting, .. } = &self.words;
        let is_final = self.setting.goal.stage == Stage::Final;
        let frames = match is_final && !self.setting.items.is_excerpt {
            true => Expr::written(&format!("Vec::with_capacity({FIRST_CAPACITY})"), []),
            false => Expr::written("Vec::new()", []),
        };
        let (mut stmts, mut stack) = match self.layout() {
            Layout::Count if self.range().is_some() => return Ok(Vec::new()),
            Layout::Count => (Vec::new(), Expr::plain("0_usize")),
            Layout::Tuple => (Vec::new(), frames),
            _ => (self.type_declaration()?, frames),
        };
        let items = |code: &str| Stmt::Whole(Expr::written(&code.replace("Stack", stack_type), []));
        if self.is_stack_roomy() {
            stmts.push(items(ROOMY_STACK));
            let room = [Expr::written("[None, None, None, None]", []), Expr::plain("4")];
            stack = Expr::variant(stack_type, [stack].into_iter().chain(room).collect());
        } else if self.unwinds {
            stmts.push(Stmt::comment(
                "/// Drops the innermost call first, as the call stack would on a panic.",
            ));
            stmts.push(items("struct Stack<T>(Vec<T>);"));
            stack = Expr::variant(stack_type, vec![stack]);
        }
        if self.unwinds {
            // A `Vec` drops from first to last, and goes on if one of those drops panics.
            let reverse = self
                .setting
                .items
                .method_or_path("self.0.reverse()", "<[T]>::reverse(&mut self.0)");
            stmts.push(items(&format!(
                "impl<T> Drop for Stack<T> {{
                    fn drop(&mut self) {{
                        {reverse};
                    }}
                }}"
            )));
        }
        stmts.push(Stmt::declare(Expr::plain(format!("mut {waiting}")), stack));
        stmts.extend(match self.is_stack_roomy() {
            true => self.size_check(Expr::plain(format!("{waiting}.0")), MAX_INLINE_KIB),
            false => self.size_check(self.stack(), MAX_KIB),
        });
        Ok(stmts)
    }
}

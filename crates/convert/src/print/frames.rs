//! The type of the frames, and the stack that holds them.

use std::collections::HashMap;

use crate::ir::Point;
use crate::plan::Plan;
use crate::text::{Names, pascal_case};

impl Plan<'_> {
    /// Whether a frame holds anything whose drop can be observed.
    fn unwinds(&self) -> bool {
        self.members.iter().any(|member| {
            member
                .machine
                .frames
                .keys()
                .flat_map(|point| member.saved(*point))
                .any(|&var| member.flat.vars[var].is_loud)
        })
    }

    /// The `Vec` of frames.
    pub(super) fn stack(&self) -> String {
        format!("{}{}", self.words.waiting, if self.unwinds() { ".0" } else { "" })
    }

    /// A frame, as a value or a pattern.
    pub(super) fn frame(&self, member: usize, point: Point, fields: &str) -> String {
        format!(
            "{}::{}{}",
            self.words.frame_type,
            self.frame_names[&(member, point)],
            braces(fields)
        )
    }

    pub(super) fn call(&self, member: usize, arguments: &[String]) -> String {
        let list = if arguments.is_empty() {
            String::new()
        } else {
            format!("({})", arguments.join(", "))
        };
        format!("{}::{}{list}", self.words.call_type, self.variant(member))
    }

    /// The declarations of the frames' type and of the stack.
    pub(super) fn stack_declarations(&self) -> String {
        let crate::plan::Words { frame_type, stack_type, waiting, .. } = &self.words;
        let mut taken = Names::default();
        taken.fresh(&[frame_type]);
        let (mut parameters, mut type_of) = (Vec::new(), HashMap::new());
        let mut variants = String::new();
        for (index, member) in self.members.iter().enumerate() {
            for point in member.machine.frames.keys() {
                let mut fields = Vec::new();
                for &id in member.saved(*point) {
                    let var = &member.flat.vars[id];
                    let ty = type_of.entry((index, id)).or_insert_with(|| {
                        var.ty.written().unwrap_or_else(|| {
                            parameters.push(taken.fresh(&[&pascal_case(&var.name)]));
                            parameters[parameters.len() - 1].clone()
                        })
                    });
                    fields.push(format!("{}: {ty}", var.name));
                }
                if self.unwinds() {
                    fields.reverse();
                }
                variants += &format!(
                    "{}{},\n",
                    self.frame_names[&(index, *point)],
                    braces(&fields.join(", "))
                );
            }
        }
        let generics = if parameters.is_empty() {
            String::new()
        } else {
            format!("<{}>", parameters.join(", "))
        };
        let order = if self.unwinds() { " Its fields are in drop order." } else { "" };
        // Clippy objects when three or more variants start with the same word.
        let is_uniform = self.frame_names.len() > 2
            && self.frame_names.values().all(|name| name.starts_with("For"));
        let allow = if is_uniform { "#[allow(clippy::enum_variant_names)]\n" } else { "" };
        let frames = format!(
            "/// A call that waits for the result of another.{order}\n{allow}enum {frame_type}{generics} {{\n{variants}}}\n"
        );
        if !self.unwinds() {
            return format!("{frames}let mut {waiting} = Vec::new();\n");
        }
        format!(
            "{frames}/// Drops the innermost call first, as the call stack would on a panic.
            struct {stack_type}<T>(Vec<T>);
            impl<T> Drop for {stack_type}<T> {{
            fn drop(&mut self) {{
            while self.0.pop().is_some() {{}}
            }}
            }}
            let mut {waiting} = {stack_type}(Vec::new());\n"
        )
    }
}

fn braces(fields: &str) -> String {
    if fields.is_empty() { String::new() } else { format!(" {{ {fields} }}") }
}

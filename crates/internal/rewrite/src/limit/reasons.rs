//! Every reason to leave a recursion without a limit, with its way out.

#[derive(Clone, Debug)]
pub(super) enum Reason {
    /// The compiler's message about the expression.
    DoesNotFit(String),
    /// Its message about anything else.
    DoesNotCompile(String),
    /// The function that the expression calls.
    CallsItself(String),
    NoFunction,
    NoThreads,
    Constant,
    Asynchronous,
    Lazy,
    Destructor,
}

impl Reason {
    pub(super) fn reason(&self) -> String {
        match self {
            Self::DoesNotFit(message) if is_unknown_name(message) => {
                format!("the value of `--too-deep` does not compile here: {message}")
            }
            Self::DoesNotFit(message) => format!(
                "a circle of calls passes this function, and none on it can return the value of `--too-deep` ({message})"
            ),
            Self::DoesNotCompile(message) => format!("the limit would not compile ({message})"),
            Self::CallsItself(name) => {
                format!("the value of `--too-deep` may call `{name}`, and so go deeper still")
            }
            Self::NoFunction => {
                "a circle of calls has only closures, or functions that a macro writes".into()
            }
            Self::NoThreads => {
                "the depth is counted for each thread, and a `no_std` crate has no threads".into()
            }
            Self::Constant => "a `const fn` cannot count its calls".into(),
            Self::Asynchronous => {
                "`async` code may wait or change its thread, so a count for each thread would be wrong"
                    .into()
            }
            Self::Lazy => {
                "a closure may be kept, and make its calls after the function has returned"
                    .into()
            }
            Self::Destructor => "the fields are dropped after `drop` has returned".into(),
        }
    }

    pub(super) fn way_out(&self) -> String {
        match self {
            Self::DoesNotFit(message) if is_unknown_name(message) => {
                "define that name first, or write its full path"
            }
            Self::DoesNotFit(_) => {
                "give a `panic!(…)`, which fits every function; or name one recursion with `--function`, and give a value of its result type"
            }
            Self::CallsItself(_) => "give a value that needs no recursion",
            Self::NoFunction => {
                "move the call into a function that is written out, and limit that"
            }
            Self::Destructor => "give the type a loop with `--type`",
            Self::DoesNotCompile(_)
            | Self::NoThreads
            | Self::Constant
            | Self::Asynchronous
            | Self::Lazy => "pass the depth as a parameter, and test it at the start",
        }
        .to_owned()
    }
}

/// Whether the compiler says that a name means nothing.
fn is_unknown_name(message: &str) -> bool {
    ["cannot find", "failed to resolve", "no variant"]
        .iter()
        .any(|start| message.starts_with(start))
}

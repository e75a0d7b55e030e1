//! How a runner is started.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};

/// Long enough for a virtual machine to start and warm up on a busy computer.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<String>,
    /// How long it may be silent, besides the time that the work in hand needs.
    pub(crate) timeout: Duration,
    /// Whether it is this very program, which can be trusted to judge its own moves.
    pub(crate) is_this_program: bool,
}

impl Launch {
    pub(crate) fn this_program(timeout: Duration) -> Result<Self> {
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        Ok(Self {
            program: program.into(),
            arguments: vec!["runner".into()],
            timeout,
            is_this_program: true,
        })
    }

    /// Splits `command` as a shell would, but gives nothing else in it any special meaning.
    pub(crate) fn command(command: &str, timeout: Duration) -> Result<Self> {
        let words = shell_words::split(command).context("cannot split the command into words")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        Ok(Self {
            program: program.into(),
            arguments: arguments.to_vec(),
            timeout,
            is_this_program: false,
        })
    }
}

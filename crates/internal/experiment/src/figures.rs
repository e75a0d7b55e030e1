//! What a runner measures besides time, and says of itself. `None` is unmeasured, and never zero.

use hanoi_problem::Compiler;
use serde::{Deserialize, Serialize};

/// Peaks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Memory {
    pub stack_bytes: Option<u64>,
    pub heap_bytes: Option<u64>,
    pub allocations: Option<u64>,
}

impl Memory {
    /// Call stack and heap together.
    pub(crate) fn total_bytes(self) -> Option<u64> {
        Some(self.stack_bytes?.saturating_add(self.heap_bytes?))
    }
}

/// What a solver's hooks reported in one solution.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Operations {
    pub calls: u64,
    pub pushes: u64,
    pub peak_depth: u64,
    pub pops: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Environment {
    #[serde(flatten)]
    pub build: Build,
    #[serde(flatten)]
    pub machine: Machine,
}

/// How the solvers were compiled, and how they are set to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub compiler: String,
    pub profile: String,
    pub opt_level: String,
    pub flags: String,
    pub target: String,
    pub lto: Option<String>,
    pub codegen_units: Option<String>,
    /// The size of rayon's pool.
    pub threads: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The brand, which a virtual machine may give alike for several generations.
    pub cpu: String,
    /// Such as `family 25, model 1`.
    pub cpu_model: Option<String>,
    pub cores: usize,
    pub system: String,
}

/// A label for people, and the value if it is known.
pub type Fact = (&'static str, Option<String>);

impl Build {
    /// That of the versions of a function. Of a package's release profile, nothing is known.
    pub fn of(Compiler { version, target, flags, is_by_cargo }: Compiler) -> Self {
        let unless_by_cargo = |setting: &str| (!is_by_cargo).then(|| setting.to_owned());
        Self {
            compiler: version,
            profile: "release".to_owned(),
            opt_level: unless_by_cargo("3").unwrap_or_default(),
            flags: flags.to_owned(),
            target,
            lto: unless_by_cargo("off"),
            codegen_units: unless_by_cargo("1"),
            threads: None,
        }
    }

    /// Whether the code was compiled differently, as far as both builds say.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        let compiled = |build: &Self| Self { threads: None, ..build.clone() }.facts();
        let mut pairs = compiled(self).into_iter().zip(compiled(other));
        pairs.any(|((_, ours), (_, theirs))| ours.is_some() && theirs.is_some() && ours != theirs)
    }

    pub fn facts(&self) -> Vec<Fact> {
        let known = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        vec![
            ("Compiler", known(&self.compiler)),
            ("Target", known(&self.target)),
            ("Profile", known(&self.profile)),
            ("Optimisation level", known(&self.opt_level)),
            ("Link-time optimisation", self.lto.clone()),
            ("Codegen units", self.codegen_units.clone()),
            // A runner that names no profile is not built by Cargo, and may not know its flags.
            (
                "Compiler flags",
                known(&self.flags).or(known(&self.profile).map(|_| "none".to_owned())),
            ),
            ("Threads in the pool", self.threads.map(|threads| threads.to_string())),
        ]
    }
}

impl Machine {
    pub fn facts(&self) -> Vec<Fact> {
        vec![
            ("Processor", Some(self.cpu.clone())),
            ("Processor model", self.cpu_model.clone()),
            ("Cores", Some(self.cores.to_string())),
            ("System", Some(self.system.clone())),
        ]
    }
}

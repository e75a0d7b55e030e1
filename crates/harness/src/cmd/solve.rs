use std::io::Write;

use anyhow::{Result, ensure};
use hanoi_commands::args;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{show, written};
use hanoi_core::Disks;
use hanoi_transcript::{Format, Formatter, PegNames};

use crate::output::{Slice, Stdout, write_fastest};
use crate::solvers::{Catalog, YARDSTICK};

/// A named solver has to make the moves that it skips, and the specimen those that it counts.
const MOST_SILENT_DISKS: u8 = 30;

/// Print the moves for N disks
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  hanoi solve 3
  hanoi solve 3 --solver record-stack --format '{step}. {from} => {to}' --pegs 左,中,右
  hanoi solve 64 --skip 9223372036854775806 --take 3"
)]
pub(super) struct Args {
    /// The number of disks, from 0 to 64
    #[arg(value_name = "N")]
    disks: Disks,
    /// The solver to run [default: the fastest route]
    #[arg(long)]
    solver: Option<String>,
    /// A preset (sentence, arrow, pairs, csv, jsonl), or a template over {disk}, {from}, {to} and {step}
    #[arg(long, default_value = "sentence", allow_hyphen_values = true)]
    format: Format,
    /// The names of the pegs [default: those of the preset]
    #[arg(long, value_name = "SOURCE,SPARE,TARGET", allow_hyphen_values = true)]
    pegs: Option<PegNames>,
    /// Print only the number of moves
    #[arg(long)]
    count: bool,
    /// Leave out the first K moves
    #[arg(long, value_name = "K", default_value = "0", value_parser = args::moves)]
    skip: u64,
    /// Print at most M moves
    #[arg(long, value_name = "M", value_parser = args::moves)]
    take: Option<u64>,
    /// Copy the output into a pipe, where Linux would otherwise lend it the memory (vmsplice)
    #[arg(long)]
    plain_writes: bool,
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    let Args { disks, skip, .. } = args;
    let solver = args.solver.map(|name| catalog.find(&name)).transpose()?;
    let formatter = &Formatter::new(&args.format, args.pegs.as_ref())?;
    ensure!(skip <= disks.moves(), args::past_the_end("--skip", skip, disks));
    let end = skip.saturating_add(args.take.unwrap_or(u64::MAX));

    if args.count {
        let mut length = disks.moves();
        if let Some(specimen) = solver.filter(|solver| solver.name() == catalog.specimen.name()) {
            args::limit_disks(disks, MOST_SILENT_DISKS, "counting a wrong solver's moves")?;
            length = specimen.code.stream(disks, &mut |_| Ok(())).unwrap_or(length);
        }
        show(end.min(length) - skip)?;
        return Ok(Status::Fine);
    }

    let stepping = solver.filter(|solver| skip == 0 || solver.name() != YARDSTICK);
    ensure!(
        stepping.is_none() || skip >> MOST_SILENT_DISKS == 0,
        "a named solver has to make each move that it skips, so --skip must be below \
         2^{MOST_SILENT_DISKS}; leave out --solver to jump there at once"
    );
    let exact = Slice { disks, moves: skip..end.min(disks.moves()), formatter };
    let out = &mut Stdout::new(!args.plain_writes);
    let mut write = || {
        // Only the first slice has the header, so that slices join up into the whole.
        if skip == 0 {
            out.write_all(formatter.header().as_bytes())?;
        }
        match stepping {
            // A wrong solver may run past the end of the right solution, and is shown doing so.
            Some(solver) => Slice { moves: skip..end, ..exact }.write_from(solver, out)?,
            None => write_fastest(&exact, out)?,
        }
        out.flush()
    };
    written(write())?;
    Ok(Status::Fine)
}

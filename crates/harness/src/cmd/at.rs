use anyhow::{Context, Result};
use hanoi_closed_form::{move_at, towers_after};
use hanoi_commands::args;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::show;
use hanoi_core::{Disks, Peg};
use hanoi_referee::Terms;
use serde_json::{Map, json};

/// Show move K for N disks, and the pegs after it
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  hanoi at 5 11
  hanoi at 64 18446744073709551615 --json"
)]
pub(super) struct Args {
    /// The number of disks, from 0 to 64
    #[arg(value_name = "N")]
    disks: Disks,
    /// The number of the move, from 1; 0 is the starting position
    #[arg(value_name = "K", value_parser = args::moves)]
    number: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { disks, number, json }: Args) -> Result<Status> {
    let towers =
        towers_after(disks, number).with_context(|| args::past_the_end("move", number, disks))?;
    let made = move_at(disks, number);
    if json {
        let pegs = Peg::ALL.map(|peg| (peg.name().to_owned(), towers.disks_on(peg).collect()));
        show(json!({
            "disk": made.map(|made| made.disk),
            "from": made.map(|made| made.from.name()),
            "to": made.map(|made| made.to.name()),
            "pegs": Map::from_iter(pegs),
        }))?;
    } else {
        let heading = made.map_or("the starting position".to_owned(), |made| {
            format!("move {number} of {}: {made}", disks.moves())
        });
        show(format_args!("{heading}\n  {}", Terms::default().draw(&towers).join("\n  ")))?;
    }
    Ok(Status::Fine)
}

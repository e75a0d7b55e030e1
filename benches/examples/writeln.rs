//! The usual way to print a solution: recursion, `BufWriter` and `writeln!`. `scripts/speed.sh`
//! measures `hanoi solve` against it.

use std::io::{self, BufWriter, Write};

fn tower(disks: u8, [from, to, other]: [&str; 3], out: &mut impl Write) -> io::Result<()> {
    if disks > 0 {
        tower(disks - 1, [from, other, to], out)?;
        writeln!(out, "move {disks} from {from} to {to}")?;
        tower(disks - 1, [other, to, from], out)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let disks = std::env::args().nth(1).ok_or("give the number of disks")?.parse()?;
    let mut out = BufWriter::new(io::stdout().lock());
    tower(disks, ["left", "right", "mid"], &mut out)?;
    Ok(out.flush()?)
}

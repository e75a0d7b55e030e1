/// How a command that did its work came out.
pub enum Status {
    Fine,
    Failed,
}

impl Status {
    pub fn fine_if(passed: bool) -> Self {
        if passed { Self::Fine } else { Self::Failed }
    }
}

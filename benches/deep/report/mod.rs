//! A run's figures as CSV, SVG and Markdown.

mod charts;
mod csv;
mod files;
mod summary;

pub(crate) use files::files;
pub(crate) use summary::summary;

use super::{Failure, Setup};
#[derive(clap::Args)]
pub(super) struct Options {}
pub(super) fn execute(_: &Options, _: &Setup) -> Result<(), Failure> {
    Ok(())
}

//! The values of `rf-gen simulate --format`.

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SimulationFormat {
    #[default]
    Table,
    Json,
    Csv,
}

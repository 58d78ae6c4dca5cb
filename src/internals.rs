//! The private modules, for this project's own tests, benchmarks and fuzz targets. Nothing here is stable.

pub mod check {
    pub use crate::check::*;
}

#[cfg(feature = "cli")]
pub mod deep {
    pub use crate::deep::*;
}

pub mod model {
    pub use crate::model::*;
}

pub mod text {
    pub use crate::text::*;
}

#[cfg(feature = "cli")]
pub mod train {
    pub use crate::train::*;
}

#[cfg(feature = "cli")]
pub mod workspace {
    pub use crate::workspace::*;
}
